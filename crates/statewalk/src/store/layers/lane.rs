//! What one thread holds while it expands a layer.

use crate::meter::Memory;
use crate::outcome::Result;

#[derive(Default)]
pub(crate) struct Lane {
    /// The keys to expand, of which `expanded` are done.
    pub(crate) parents: Vec<u128>,
    pub(crate) expanded: usize,
    /// The keys of their successors, in one of the two vectors.
    pub(super) narrow: Vec<u64>,
    pub(super) wide: Vec<u128>,
    /// How many new states it has marked in the bitmap, and their keys while they are few.
    pub(super) found: u64,
    pub(super) listed: Vec<u64>,
    /// The expansions until the next one that is checked.
    pub(crate) until_check: usize,
}

impl Lane {
    /// The number of successors that wait, for keys of so many `bits`.
    #[inline(always)]
    pub(crate) fn waiting(&self, bits: u32) -> usize {
        if bits > u64::BITS { self.wide.len() } else { self.narrow.len() }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: u128, bits: u32, memory: &mut Memory) -> Result {
        if bits > u64::BITS {
            memory.push(&mut self.wide, key)
        } else {
            memory.push(&mut self.narrow, key as u64)
        }
    }

    pub(crate) fn free(self, memory: &mut Memory) {
        [self.parents, self.wide].into_iter().for_each(|keys| memory.free(keys));
        [self.narrow, self.listed].into_iter().for_each(|keys| memory.free(keys));
    }
}
