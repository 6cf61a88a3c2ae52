//! What all rankings share, and the pair of two.

use std::ops::{Range, RangeTo};

/// Numbers some items `0..size`, with no gaps.
pub trait Ranking: Clone {
    /// What is numbered.
    type Item: PartialEq;

    /// Whether an item is its own index, or nearly.
    #[doc(hidden)]
    const IS_PLAIN: bool = false;

    /// Whether `rank` gives an index in range only for an item that `unrank` gives back, so that no search need check.
    #[doc(hidden)]
    const IS_CHECKED: bool = false;

    /// The number of items.
    fn size(&self) -> usize;

    /// The index of `item`. For a value that is not one of the items, it is meaningless.
    fn rank(&self, item: &Self::Item) -> usize;

    /// The item that has `index`. For an index that is not below the size, it is meaningless.
    fn unrank(&self, index: usize) -> Self::Item;

    /// Why `item` has no index below the size, in words, if the ranking can tell.
    #[doc(hidden)]
    fn why_unranked(&self, _item: &Self::Item) -> Option<String> {
        None
    }

    /// The ranking of each item of this with each of `other`, which counts fastest.
    ///
    /// # Errors
    /// If there are more pairs than a `usize` can count.
    fn and<B: Ranking>(self, other: B) -> Result<Product<Self, B>, IndexError> {
        self.size().checked_mul(other.size()).ok_or(IndexError::Overflow)?;
        Ok(Product(self, other))
    }
}

/// Why there is no [`Ranking`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// There are more items than a `usize` can count.
    #[error("there are too many arrangements to number in {} bits", usize::BITS)]
    Overflow,
    /// An argument is out of its range.
    #[error("the {what} must be from {least} to {most}, not {found}")]
    #[non_exhaustive]
    OutOfRange {
        /// The argument, in words.
        what: &'static str,
        /// Its value.
        found: usize,
        /// The least that it may be.
        least: usize,
        /// The most that it may be.
        most: usize,
    },
}

pub(super) fn require(what: &'static str, found: usize, least: usize, most: usize) -> Result<(), IndexError> {
    if (least..=most).contains(&found) {
        Ok(())
    } else {
        Err(IndexError::OutOfRange { what, found, least, most })
    }
}

impl Ranking for Range<usize> {
    type Item = usize;
    const IS_PLAIN: bool = true;

    #[inline]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn rank(&self, number: &usize) -> usize {
        number.wrapping_sub(self.start)
    }

    #[inline]
    fn unrank(&self, index: usize) -> usize {
        index.wrapping_add(self.start)
    }
}

/// The numbers below the end, which are their own ranks.
impl Ranking for RangeTo<usize> {
    type Item = usize;
    const IS_PLAIN: bool = true;

    #[inline]
    fn size(&self) -> usize {
        self.end
    }

    #[inline]
    fn rank(&self, &number: &usize) -> usize {
        number
    }

    #[inline]
    fn unrank(&self, index: usize) -> usize {
        index
    }
}

/// The pairs of two rankings' items, from [`Ranking::and`].
#[derive(Clone, Copy, Debug)]
pub struct Product<A, B>(A, B);

impl<A: Ranking, B: Ranking> Ranking for Product<A, B> {
    type Item = (A::Item, B::Item);

    #[inline]
    fn size(&self) -> usize {
        self.0.size() * self.1.size()
    }

    #[inline(always)]
    fn rank(&self, (first, second): &Self::Item) -> usize {
        self.0.rank(first).wrapping_mul(self.1.size()).wrapping_add(self.1.rank(second))
    }

    #[inline]
    fn unrank(&self, index: usize) -> Self::Item {
        let size = self.1.size().max(1);
        (self.0.unrank(index / size), self.1.unrank(index % size))
    }
}
