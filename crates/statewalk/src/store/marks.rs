//! A set of dense indices.

use crate::meter::Memory;
use crate::outcome::Halt;
use crate::store::out_of_range;

/// A byte is quicker to test than a bit, as long as the array stays in the cache.
const MAX_BYTE_MARKS: usize = 1 << 21;

pub(super) enum Marks {
    Bytes(Vec<bool>),
    Bits(Vec<u64>),
}

impl Marks {
    /// The size of the marks for `len` indices.
    #[inline]
    pub(super) fn bytes_for(len: usize) -> usize {
        if len <= MAX_BYTE_MARKS { len } else { len / 8 }
    }

    pub(super) fn new(len: usize, memory: &mut Memory) -> Result<Self, Halt> {
        match len {
            ..=MAX_BYTE_MARKS => memory.zeroed(len).map(Self::Bytes),
            _ => memory.zeroed(len.div_ceil(64)).map(Self::Bits),
        }
    }

    /// Whether it has a mark for each of `len` indices.
    pub(super) fn covers(&self, len: usize) -> bool {
        match self {
            Self::Bytes(bytes) => len <= bytes.len(),
            Self::Bits(words) => len.div_ceil(64) <= words.len(),
        }
    }

    /// Takes all marks off, given the indices that are `marked`.
    #[inline]
    pub(super) fn clear(&mut self, marked: impl Iterator<Item = usize>) {
        // Filling takes less time than visiting one mark in each cache line.
        let lines = marked.size_hint().0;
        match self {
            Self::Bytes(bytes) if lines > bytes.len() / 64 => bytes.fill(false),
            Self::Bits(words) if lines > words.len() / 8 => words.fill(0),
            Self::Bytes(bytes) => marked.for_each(|index| bytes[index] = false),
            Self::Bits(words) => marked.for_each(|index| words[index / 64] = 0),
        }
    }

    pub(super) fn free(self, memory: &mut Memory) {
        match self {
            Self::Bytes(bytes) => memory.free(bytes),
            Self::Bits(words) => memory.free(words),
        }
    }

    #[inline]
    pub(super) fn has(&self, index: usize) -> bool {
        match self {
            Self::Bytes(bytes) => bytes.get(index).is_some_and(|&mark| mark),
            Self::Bits(words) => words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1),
        }
    }
}

pub(crate) trait MarkArray {
    /// Unless `index` is marked, calls `store`, and marks it if that succeeds. `len` is the bound that the array
    /// was made for.
    fn insert(
        &mut self,
        index: usize,
        len: usize,
        store: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(), Halt>;
}

impl MarkArray for [bool] {
    #[inline(always)]
    fn insert(
        &mut self,
        index: usize,
        _: usize,
        store: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let len = self.len();
        let Some(mark) = self.get_mut(index) else { return Err(out_of_range(index, len)) };
        if !*mark {
            store()?;
            *mark = true;
        }
        Ok(())
    }
}

impl MarkArray for [u64] {
    #[inline(always)]
    fn insert(
        &mut self,
        index: usize,
        len: usize,
        store: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let Some(word) = self.get_mut(index / 64).filter(|_| index < len) else {
            return Err(out_of_range(index, len));
        };
        if *word >> (index % 64) & 1 == 0 {
            store()?;
            *word |= 1 << (index % 64);
        }
        Ok(())
    }
}

impl MarkArray for Marks {
    #[inline]
    fn insert(
        &mut self,
        index: usize,
        len: usize,
        store: impl FnOnce() -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        match self {
            Self::Bytes(bytes) => bytes[..].insert(index, len, store),
            Self::Bits(words) => words[..].insert(index, len, store),
        }
    }
}
