//! The store of the searches that come back to a state: it maps each state to its id and its record.

mod direct;
mod growth;

use std::hash::Hash;

use self::growth::Array;
use super::pages::PagedIds;
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Over;
use crate::store::{Apart, Id, Link, Tree, Vacancy, check_unowned, hash_for, index_of};

/// The size of a search that has outgrown the cache.
pub(crate) const CACHED: usize = 1 << 15;

pub(crate) struct Registry<S, R> {
    pub(crate) tree: Tree<S, R>,
    pub(crate) array: Apart<Array>,
    /// How many states fit before a table must grow, or the array be made or given up.
    pub(crate) capacity: usize,
    /// How many states the last check of the dense index has checked, so that it can pause.
    pub(crate) checked: usize,
}

/// A state's hash or dense index, whichever the registry uses.
type Key = usize;

/// Where a state is, or would go.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Known(Id),
    New(Opening),
}

/// Holds until the registry changes.
#[derive(Clone, Copy)]
pub(crate) struct Opening {
    key: Key,
    vacancy: Vacancy,
    /// Whether another state has its hash, and so may have its dense index.
    shares_hash: bool,
}

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    #[inline]
    pub(crate) fn new(problem: &impl Over<S>) -> Self {
        Self::below(problem.dense_len())
    }

    /// For dense indices below `len`. Without one, it never changes to an array.
    #[inline]
    pub(crate) fn below(len: Option<usize>) -> Self {
        Self { array: Apart::new(Array::new(len)), tree: Tree::default(), capacity: 0, checked: 0 }
    }

    /// The array, in a way that lets the compiler drop it for a problem with no dense index.
    #[inline(always)]
    pub(crate) fn dense(&self, problem: &impl Over<S>) -> Option<&PagedIds> {
        if problem.dense_len().is_some() { self.array.ids.as_ref() } else { None }
    }

    /// It also starts loading the key's slot.
    #[inline(always)]
    pub(crate) fn key(&self, problem: &impl Over<S>, state: &S) -> Result<Key> {
        let index = index_of(problem, state)?;
        if let Some(ids) = self.dense(problem) {
            ids.prefetch(index);
            return Ok(index);
        }
        let hash = hash_for(problem, state);
        self.tree.prefetch_slot(hash);
        Ok(hash as Key)
    }

    #[inline(always)]
    pub(crate) fn place(&self, problem: &impl Over<S>, key: Key, state: &S) -> Place {
        let mut shares_hash = false;
        let found = match self.dense(problem) {
            Some(ids) => ids.at(ids.position(key)).checked_sub(1).ok_or(Vacancy(ids.position(key))),
            None => self.tree.find_by(key as u32, |other| {
                let is_same = other == state;
                shares_hash |= !is_same;
                is_same
            }),
        };
        match found {
            Ok(id) => Place::Known(id),
            Err(vacancy) => Place::New(Opening { key, vacancy, shares_hash }),
        }
    }

    #[inline]
    pub(crate) fn find(&self, problem: &impl Over<S>, state: &S) -> Result<Option<Id>> {
        let place = self.place(problem, self.key(problem, state)?, state);
        Ok(if let Place::Known(id) = place { Some(id) } else { None })
    }

    /// Finds the place of a state that is no child, such as a start, and reserves capacity for it.
    #[inline]
    pub(crate) fn locate(&mut self, problem: &impl Over<S>, state: &S, memory: &mut Memory) -> Result<Place> {
        self.reserve(problem, 1, memory)?;
        Ok(self.place(problem, self.key(problem, state)?, state))
    }

    /// Does all that can fail in storing a new `state`, and counts its heap. After a halt the state is still unknown, so
    /// that a search that went out of memory can repeat the expansion later.
    #[inline(always)]
    pub(crate) fn prepare(
        &mut self,
        problem: &impl Over<S>,
        opening: &mut Opening,
        state: &S,
        memory: &mut Memory,
    ) -> Result {
        match (problem.dense_len(), &mut self.array.ids) {
            (Some(_), Some(ids)) => ids.make(opening.key, &mut opening.vacancy.0, memory)?,
            (Some(_), None) if opening.shares_hash => {
                check_unowned(problem, &self.tree, opening.key as u32, state)?
            }
            _ => {}
        }
        memory.take_for_states(problem.heap_bytes(state))
    }

    /// Stores a state that is prepared.
    #[inline(always)]
    pub(crate) fn store(&mut self, problem: &impl Over<S>, opening: Opening, state: S, link: Link<R>) {
        let id = self.tree.len() as Id;
        match (problem.dense_len(), &mut self.array.ids) {
            (Some(_), Some(ids)) => *ids.at_mut(opening.vacancy.0) = id + 1,
            _ => self.tree.index.fill(opening.vacancy, opening.key as u32, id),
        }
        self.tree.push(state, link);
    }

    /// Stores a new state, and returns its id.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        problem: &impl Over<S>,
        mut opening: Opening,
        (state, parent, record): (S, Id, R),
        memory: &mut Memory,
    ) -> Result<Id> {
        self.prepare(problem, &mut opening, &state, memory)?;
        self.store(problem, opening, state, Link { parent, record });
        Ok(self.tree.len() as Id - 1)
    }

    /// Reserves capacity for `additional` more states. It may change what a key is.
    #[inline(always)]
    pub(crate) fn reserve(
        &mut self,
        problem: &impl Over<S>,
        additional: usize,
        memory: &mut Memory,
    ) -> Result {
        let fits = self.tree.len() + additional <= self.capacity;
        if fits { Ok(()) } else { self.grow(problem, additional, memory) }
    }
}
