//! A set of dense indices, and the owners of a sample of them.

use super::dense::allowed_from;
use super::pages::PagedIds;
use crate::meter::Memory;
use crate::store::Id;

/// A byte is quicker to test than a bit, as long as the array stays in the cache.
const MAX_BYTE_MARKS: usize = 1 << 21;

pub(super) enum Marks {
    Bytes(Vec<bool>),
    Bits(Vec<u64>),
}

/// So many `MARKS` in one item of an array.
pub(crate) trait MarkWord: Copy {
    const MARKS: usize;

    fn has(self, mark: usize) -> bool;
    fn set(&mut self, mark: usize);
}

impl MarkWord for bool {
    const MARKS: usize = 1;

    #[inline(always)]
    fn has(self, _: usize) -> bool {
        self
    }

    #[inline(always)]
    fn set(&mut self, _: usize) {
        *self = true;
    }
}

impl MarkWord for u64 {
    const MARKS: usize = 64;

    #[inline(always)]
    fn has(self, mark: usize) -> bool {
        self >> mark & 1 == 1
    }

    #[inline(always)]
    fn set(&mut self, mark: usize) {
        *self |= 1 << mark;
    }
}

impl Marks {
    /// The size of the marks for `len` indices.
    #[inline]
    pub(super) fn bytes_for(len: usize) -> usize {
        if len <= MAX_BYTE_MARKS { len } else { len / 8 }
    }

    /// Puts the marks for `len` indices in `slot`, if so many `stored` states allow for them. Returns from how many states to ask again.
    pub(super) fn make(slot: &mut Option<Self>, len: usize, stored: usize, memory: &mut Memory) -> usize {
        let from = allowed_from(Self::bytes_for(len), memory);
        // Without memory for the array, hashing still works.
        *slot = match len {
            _ if stored < from => return from,
            ..=MAX_BYTE_MARKS => memory.zeroed(len).map(Self::Bytes).ok(),
            _ => memory.zeroed(len.div_ceil(64)).map(Self::Bits).ok(),
        };
        usize::MAX
    }

    /// Whether it has a mark for each of `len` indices.
    pub(super) fn covers(&self, len: usize) -> bool {
        match self {
            Self::Bytes(bytes) => len <= bytes.len(),
            Self::Bits(words) => len.div_ceil(64) <= words.len(),
        }
    }

    /// Takes all marks off, given the `index_of` each of the `count` that are set.
    #[inline]
    pub(super) fn clear(&mut self, count: usize, index_of: impl Fn(usize) -> usize) {
        // Filling takes less time than visiting one mark in each cache line.
        match self {
            Self::Bytes(bytes) if count > bytes.len() / 64 => bytes.fill(false),
            Self::Bits(words) if count > words.len() / 8 => words.fill(0),
            Self::Bytes(bytes) => (0..count).for_each(|mark| bytes[index_of(mark)] = false),
            Self::Bits(words) => (0..count).for_each(|mark| words[index_of(mark) / 64] = 0),
        }
    }

    pub(super) fn free(self, memory: &mut Memory) {
        match self {
            Self::Bytes(bytes) => memory.free(bytes),
            Self::Bits(words) => memory.free(words),
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, index: usize) -> bool {
        match self {
            Self::Bytes(bytes) => matches!(bytes.get(index), Some(true)),
            Self::Bits(words) => matches!(words.get(index / 64), Some(word) if word.has(index % 64)),
        }
    }

    /// Sets the `index_of` each of `count` states that is below `len`.
    pub(super) fn set_all(&mut self, (count, len): (usize, usize), index_of: &dyn Fn(usize) -> usize) {
        (0..count).map(index_of).filter(|&index| index < len).for_each(|index| self.set(index));
    }

    /// `index` must be below the bound that it was made for.
    pub(super) fn set(&mut self, index: usize) {
        match self {
            Self::Bytes(bytes) => bytes[index] = true,
            Self::Bits(words) => words[index / 64].set(index % 64),
        }
    }
}

/// Marks do not say which state has an index. This does, for a sample of the states, while they are being checked.
#[derive(Default)]
pub(crate) struct Owners {
    pub(crate) ids: Option<PagedIds>,
    /// How many states the check has entered, and how many it has checked, so that it can pause.
    pub(crate) entered: usize,
    pub(crate) checked: usize,
    /// Whether the check need not be made again after a later pause.
    pub(crate) has_passed: bool,
}

impl Owners {
    /// Enters `id` at an `index` below `len`, for a search of so many `stored` states. Returns false if memory is short.
    pub(crate) fn enter(
        &mut self,
        (id, index): (Id, usize),
        (len, stored): (usize, usize),
        memory: &mut Memory,
    ) -> bool {
        self.ids.take_if(|ids| !ids.covers(len)).into_iter().for_each(|ids| ids.free(memory));
        if self.ids.is_none() {
            self.ids = PagedIds::filled(len, 0, (std::iter::empty(), 0), memory).ok();
        }
        let ids = self.ids.as_mut().filter(|ids| index < len && ids.spare_capacity(stored, memory) > 0);
        ids.and_then(|ids| ids.slot(index, memory).ok())
            .map(|slot| (*slot, self.entered) = (id + 1, self.entered + 1))
            .is_some()
    }

    /// Forgets the sample, and keeps the capacity.
    pub(crate) fn clear(&mut self) {
        self.ids.iter_mut().for_each(PagedIds::clear);
        (self.entered, self.checked, self.has_passed) = (0, 0, false);
    }
}
