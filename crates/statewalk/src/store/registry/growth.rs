//! How a registry grows, and when it changes between hashing and an array.

use std::hash::Hash;

use crate::meter::Memory;
use crate::outcome::Halt;
use crate::problem::SearchProblem;
use crate::store::dense::allowed_from;
use crate::store::pages::{PagedIds, directory_bytes};
use crate::store::{CACHED, Id, Registry, hash_for};

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    /// Forgets the states, and keeps the capacity.
    #[inline]
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        self.tree.reset(memory);
        self.dense.iter_mut().for_each(PagedIds::clear);
        self.capacity = if self.dense_from == usize::MAX { self.tree.capacity() } else { 0 };
        (self.is_scattered, self.check_progress) = (false, (0, 0));
    }

    /// Prepares an empty registry for reuse on `problem`.
    pub(crate) fn fit<P: SearchProblem<State = S>>(&mut self, problem: &P, memory: &mut Memory) {
        if let Some(ids) = self.dense.take_if(|ids| problem.dense_len().is_none_or(|len| !ids.covers(len))) {
            ids.free(memory);
            self.tree.resume_index();
        }
        (self.dense_from, self.capacity) = (problem.dense_len().map_or(usize::MAX, |_| 0), 0);
    }

    #[inline(never)]
    pub(crate) fn grow<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        additional: usize,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        self.capacity = 0;
        let until = match problem.dense_len() {
            Some(len) => self.choose_look_up(problem, len, additional, memory)?,
            None => usize::MAX,
        };
        self.tree.reserve(additional, memory)?;
        self.capacity = self.tree.capacity().min(until);
        Ok(())
    }

    /// Changes to the array once it pays, and back where the indices lie too far apart. Returns the size of the
    /// tree up to which the choice holds.
    fn choose_look_up<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        len: usize,
        additional: usize,
        memory: &mut Memory,
    ) -> Result<usize, Halt> {
        let total = self.tree.len() + additional;
        if self.dense.is_none() {
            self.dense_from = self.dense_from.max(allowed_from(directory_bytes(len), memory));
            if total < self.dense_from {
                return Ok(self.dense_from);
            }
            // Without memory for the array, hashing still works.
            self.dense = PagedIds::of(problem, self.tree.states(), len, memory).ok();
            self.dense.iter().for_each(|_| self.tree.drop_index(memory));
        }
        match self.dense.as_ref().map(|ids| ids.spare_capacity(total, memory)) {
            Some(spare_capacity) if spare_capacity >= additional => {
                self.is_scattered = self.has_far_steps(problem);
                return Ok(self.tree.len().saturating_add(spare_capacity));
            }
            Some(_) => self.tree.rebuild_index(|state| hash_for(problem, state), memory)?,
            None => {}
        }
        self.dense.take().into_iter().for_each(|ids| ids.free(memory));
        // Far enough ahead for the failed tries to cost little.
        self.dense_from = total.saturating_mul(4);
        Ok(self.dense_from)
    }

    /// Whether the search has outgrown the cache, and its latest steps lead all over the array, as the moves of
    /// a puzzle with many pieces do and the steps on a board do not.
    fn has_far_steps<P: SearchProblem<State = S>>(&self, problem: &P) -> bool {
        const SAMPLES: usize = 32;
        let is_far = |&id: &usize| {
            let mut indices = self.tree.ancestry(id as Id).map(|state| problem.dense_index(state));
            indices.next().zip(indices.next()).is_some_and(|(index, parent)| index.abs_diff(parent) > CACHED)
        };
        let len = self.tree.len();
        len > CACHED && (len - SAMPLES..len).filter(is_far).count() > SAMPLES / 4
    }
}
