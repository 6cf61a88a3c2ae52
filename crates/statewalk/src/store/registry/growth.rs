//! How a registry grows, and when it changes between hashing and an array.

use std::hash::Hash;

use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Over;
use crate::store::dense::{allowed_from, repaid_from};
use crate::store::hash_index::HashIndex;
use crate::store::pages::{PagedIds, directory_bytes};
use crate::store::{CACHED, Id, NO_PARENT, Registry, hash, out_of_range};

/// A registry's array over the dense index. It is not generic, so that a user's crate need not compile its rules.
#[derive(Default)]
pub(crate) struct Array {
    /// Replaces the tree's own index.
    pub(crate) ids: Option<PagedIds>,
    /// The size of the tree at which to try making `ids`.
    made_from: usize,
    /// Whether look-ups in `ids` miss the cache, so that prefetching them pays.
    pub(crate) is_scattered: bool,
}

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    /// Forgets the states, and keeps the capacity.
    #[inline]
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        self.tree.reset(memory);
        if let Some(ids) = &mut self.array.ids {
            ids.clear();
        }
        self.capacity = if self.array.made_from == usize::MAX { self.tree.capacity() } else { 0 };
        (self.array.is_scattered, self.checked) = (false, 0);
    }

    /// Prepares an empty registry for reuse on `problem`.
    pub(crate) fn fit(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        self.array.fit(self.tree.index_mut().0, problem.dense_len(), memory);
        self.capacity = 0;
    }

    #[inline(never)]
    pub(crate) fn grow(&mut self, problem: &impl Over<S>, additional: usize, memory: &mut Memory) -> Result {
        let mut until = usize::MAX;
        self.capacity = 0;
        if let Some(len) = problem.dense_len() {
            let (index, states, links) = self.tree.index_mut();
            let node = |id: Id| (problem.dense_index(&states[id as usize]), links[id as usize].parent);
            until = self.array.choose(index, (len, states.len(), additional), &node, memory)?;
        }
        self.tree.reserve(additional, memory)?;
        self.capacity = self.tree.capacity().min(until);
        Ok(())
    }
}

impl Array {
    /// For a dense index below `len`, if there is one.
    #[inline]
    pub(super) fn new(len: Option<usize>) -> Self {
        let made_from = if let Some(len) = len { repaid_from(directory_bytes(len)) } else { usize::MAX };
        Self { ids: None, made_from, is_scattered: false }
    }

    fn fit(&mut self, index: &mut HashIndex, len: Option<usize>, memory: &mut Memory) {
        if let Some(ids) = self.ids.take_if(|ids| len.is_none_or(|len| !ids.covers(len))) {
            ids.free(memory);
            index.is_dropped = false;
        }
        self.made_from = len.map_or(usize::MAX, |_| 0);
    }

    /// Changes to the array once it pays, and back where the indices lie too far apart. `node` gives the dense index and the
    /// parent of each `stored` state. Returns the size of the tree up to which the choice holds.
    fn choose(
        &mut self,
        index: &mut HashIndex,
        (len, stored, additional): (usize, usize, usize),
        node: &dyn Fn(Id) -> (usize, Id),
        memory: &mut Memory,
    ) -> Result<usize> {
        let total = stored + additional;
        if self.ids.is_none() {
            self.made_from = self.made_from.max(allowed_from(directory_bytes(len), memory));
            if total < self.made_from {
                return Ok(self.made_from);
            }
            let values = (0..stored as Id).map(|id| match node(id).0 {
                index if index < len => Ok((index, id + 1)),
                index => Err(out_of_range(index, len)),
            });
            // Without memory for the array, hashing still works.
            self.ids = PagedIds::filled(len, 0, (values, stored), memory).ok();
            self.ids.iter().for_each(|_| index.free(memory));
        }
        match self.ids.as_ref().map(|ids| ids.spare_capacity(total, memory)) {
            Some(spare_capacity) if spare_capacity >= additional => {
                self.is_scattered = has_far_steps(stored, node);
                return Ok(stored.saturating_add(spare_capacity));
            }
            Some(_) => index.rebuild(stored, |id| hash(&node(id).0), memory)?,
            None => {}
        }
        self.ids.take().into_iter().for_each(|ids| ids.free(memory));
        // Far enough ahead for the failed tries to cost little.
        self.made_from = total.saturating_mul(4);
        Ok(self.made_from)
    }
}

/// Whether the search has outgrown the cache, and its latest steps lead all over the array, as the moves of
/// a puzzle with many pieces do and the steps on a board do not.
fn has_far_steps(stored: usize, node: &dyn Fn(Id) -> (usize, Id)) -> bool {
    const SAMPLES: usize = 32;
    let is_far =
        |&(index, parent): &(usize, Id)| parent != NO_PARENT && index.abs_diff(node(parent).0) > CACHED;
    stored > CACHED
        && (stored - SAMPLES..stored).map(|id| node(id as Id)).filter(is_far).count() > SAMPLES / 4
}
