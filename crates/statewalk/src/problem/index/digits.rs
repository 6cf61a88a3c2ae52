//! Numbers in a mixed radix.

use super::ranking::{IndexError, Ranking, require};

/// The arrays of `K` digits, each below a radix of its own, in lexicographic order.
///
/// Where the number of digits is known only at run time, give the spare ones a radix of 1.
#[derive(Clone, Copy, Debug)]
pub struct Digits<const K: usize> {
    radices: [usize; K],
    /// What a step of each digit adds to the rank. It is 0 for a radix of 1, so such a digit is ignored.
    weights: [usize; K],
    size: usize,
}

impl<const K: usize> Digits<K> {
    /// The digits with these `radices`.
    ///
    /// # Errors
    /// If a radix is 0 or above 256, or there are more arrays than a `usize` can count.
    pub fn new(radices: [usize; K]) -> Result<Self, IndexError> {
        let (mut weights, mut size) = ([0; K], 1_usize);
        for (weight, &radix) in weights.iter_mut().zip(&radices).rev() {
            require("radix", radix, 1, 256)?;
            *weight = if radix == 1 { 0 } else { size };
            size = size.checked_mul(radix).ok_or(IndexError::Overflow)?;
        }
        Ok(Self { radices, weights, size })
    }
}

impl<const K: usize> Ranking for Digits<K> {
    type Item = [u8; K];

    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline(always)]
    fn rank(&self, digits: &[u8; K]) -> usize {
        (0..K).fold(0, |rank, at| rank.wrapping_add(self.weights[at].wrapping_mul(digits[at].into())))
    }

    #[inline]
    fn unrank(&self, mut index: usize) -> [u8; K] {
        let mut digits = [0; K];
        for (digit, &radix) in digits.iter_mut().zip(&self.radices).rev() {
            (*digit, index) = ((index % radix) as u8, index / radix);
        }
        digits
    }
}
