//! The arithmetic of numbers in a mixed radix, which most rankings come down to.

use super::IndexError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Radices<const K: usize> {
    pub(super) radices: [usize; K],
    /// What a step of each digit adds to the number. It is 0 for a radix of 1, so such a digit is ignored.
    weights: [usize; K],
    /// `u64::MAX` over each radix, if multiplying by that is exact. It is several times as fast as dividing.
    reciprocals: Option<[u64; K]>,
    pub(super) size: usize,
}

impl<const K: usize> Radices<K> {
    /// No radix may be 0.
    pub(super) fn new(radices: [usize; K]) -> Result<Self, IndexError> {
        let (mut weights, mut size) = ([0; K], 1_usize);
        for (weight, &radix) in weights.iter_mut().zip(&radices).rev() {
            *weight = if radix == 1 { 0 } else { size };
            size = size.checked_mul(radix).ok_or(IndexError::Overflow)?;
        }
        // A reciprocal is short by at most the radix in 2^64, and a number multiplies that error.
        let is_exact = radices.iter().all(|&radix| (size as u64).checked_mul(radix as u64).is_some());
        let reciprocals = is_exact.then(|| radices.map(|radix| u64::MAX / radix as u64));
        Ok(Self { radices, weights, reciprocals, size })
    }

    /// The number with these digits. `digit` is asked about each place in turn.
    #[inline(always)]
    pub(super) fn join(&self, mut digit: impl FnMut(usize) -> usize) -> usize {
        // A `fold` here is not always inlined.
        let mut number = 0_usize;
        for at in 0..K {
            number = number.wrapping_add(self.weights[at].wrapping_mul(digit(at)));
        }
        number
    }

    /// As `join`, for digits that are all below their radices, so that the last needs no weight.
    #[inline(always)]
    pub(super) fn join_in_range(&self, digits: [usize; K]) -> usize {
        (0..K).map(|at| if at + 1 == K { digits[at] } else { digits[at] * self.weights[at] }).sum()
    }

    #[inline(always)]
    pub(super) fn split(&self, mut number: usize) -> [usize; K] {
        let mut digits = [0; K];
        for at in (0..K).rev() {
            let above = match &self.reciprocals {
                _ if at == 0 => 0,
                Some(reciprocals) => {
                    ((u128::from(reciprocals[at]) * number.wrapping_add(1) as u128) >> 64) as usize
                }
                None => number / self.radices[at],
            };
            (digits[at], number) = (number.wrapping_sub(above.wrapping_mul(self.radices[at])), above);
        }
        digits
    }
}
