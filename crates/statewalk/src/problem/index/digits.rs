//! Numbers in a mixed radix.

use super::radices::Radices;
use super::ranking::{IndexError, Ranking, require};

/// The arrays of `K` digits, each below a radix of its own, in lexicographic order.
///
/// Where the number of digits is known only at run time, give the spare ones a radix of 1.
#[derive(Clone, Copy, Debug)]
pub struct Digits<const K: usize>(Radices<K>);

impl<const K: usize> Digits<K> {
    /// The digits with these `radices`.
    ///
    /// # Errors
    /// If a radix is 0 or above 256, or there are more arrays than a `usize` can count.
    pub fn new(radices: [usize; K]) -> Result<Self, IndexError> {
        radices.iter().try_for_each(|&radix| require("radix", radix, 1, 256))?;
        Radices::new(radices).map(Self)
    }
}

impl<const K: usize> Ranking for Digits<K> {
    type Item = [u8; K];

    #[inline]
    fn size(&self) -> usize {
        self.0.size
    }

    #[inline(always)]
    fn rank(&self, digits: &[u8; K]) -> usize {
        self.0.join(|at| digits[at].into())
    }

    #[inline]
    fn unrank(&self, index: usize) -> [u8; K] {
        self.0.split(index).map(|digit| digit as u8)
    }
}
