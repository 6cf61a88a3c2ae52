//! The store of the searches that come back to a state: it maps each state to its id and its record.

mod direct;
mod growth;

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::Hash;

use super::dense::repaid_from;
use super::pages::{PagedIds, directory_bytes};
use crate::meter::{Memory, Meter};
use crate::outcome::Halt;
use crate::problem::SearchProblem;
use crate::store::{Id, Link, Tree, Vacancy, check_owner, checked_index, hash_for, owner_of};

/// The size of a search that has outgrown the cache.
pub(crate) const CACHED: usize = 1 << 15;

pub(crate) struct Registry<S, R> {
    pub(crate) tree: Tree<S, R>,
    /// Replaces the tree's own index.
    pub(crate) dense: Option<PagedIds>,
    /// The size of the tree at which to try making `dense`.
    dense_from: usize,
    /// How many states fit before a table must grow, or `dense` be made or given up.
    pub(crate) capacity: usize,
    /// Whether look-ups in `dense` miss the cache, so that prefetching them pays.
    pub(crate) is_scattered: bool,
    /// How many states the last check of the dense index has taken in, and how many it has checked, so that it can pause.
    pub(crate) check_progress: (usize, usize),
}

/// A state's hash or dense index, whichever the registry uses.
type Key = usize;

/// Where a state is, or would go.
pub(crate) enum Place {
    Known(Id),
    New(Opening),
}

/// Holds until the registry changes.
pub(crate) struct Opening {
    key: Key,
    vacancy: Vacancy,
    /// Whether another state has its hash, and so may have its dense index.
    shares_hash: bool,
}

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    pub(crate) fn new<P: SearchProblem<State = S>>(problem: &P) -> Self {
        let dense_from = problem.dense_len().map_or(usize::MAX, |len| repaid_from(directory_bytes(len)));
        Self { dense_from, ..Self::hashing() }
    }

    /// A registry that never changes to an array.
    pub(crate) fn hashing() -> Self {
        Self {
            tree: Tree::default(),
            dense: None,
            dense_from: usize::MAX,
            capacity: 0,
            is_scattered: false,
            check_progress: (0, 0),
        }
    }

    /// The array, in a way that lets the compiler drop it for a problem with no dense index.
    #[inline(always)]
    pub(crate) fn dense<P: SearchProblem<State = S>>(&self, problem: &P) -> Option<&PagedIds> {
        problem.dense_len().and(self.dense.as_ref())
    }

    /// It also starts loading the key's slot.
    #[inline(always)]
    pub(crate) fn key<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Result<Key, Halt> {
        // A wrong index is reported whether or not the search grows large enough to use it.
        let index = problem.dense_len().map(|len| checked_index(problem, state, len)).transpose()?;
        if let (Some(index), Some(ids)) = (index, &self.dense) {
            ids.prefetch(index);
            return Ok(index);
        }
        let hash = hash_for(problem, state);
        self.tree.prefetch_slot(hash);
        Ok(hash as Key)
    }

    #[inline(always)]
    pub(crate) fn place<P: SearchProblem<State = S>>(&self, problem: &P, key: Key, state: &S) -> Place {
        let shares_hash = Cell::new(false);
        let found = match self.dense(problem) {
            Some(ids) => ids.reader()(key).ok_or(Vacancy(0)),
            None => self.tree.find_by(key as u32, |other| {
                let is_same = other == state;
                if !is_same {
                    shares_hash.set(true);
                }
                is_same
            }),
        };
        found.map_or_else(
            |vacancy| Place::New(Opening { key, vacancy, shares_hash: shares_hash.get() }),
            Place::Known,
        )
    }

    #[inline]
    pub(crate) fn find<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Result<Option<Id>, Halt> {
        Ok(match self.place(problem, self.key(problem, state)?, state) {
            Place::Known(id) => Some(id),
            Place::New(_) => None,
        })
    }

    /// Finds the place of a state that is no child, such as a start, and reserves capacity for it.
    #[inline]
    pub(crate) fn locate<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: &S,
        memory: &mut Memory,
    ) -> Result<Place, Halt> {
        self.reserve(problem, 1, memory)?;
        Ok(self.place(problem, self.key(problem, state)?, state))
    }

    /// Stores a new state, unless `enqueue` refuses its id. After a halt the state is still unknown, so that
    /// a search that went out of memory can repeat the expansion later.
    #[inline(always)]
    pub(crate) fn insert_if<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        Opening { key, vacancy, shares_hash }: Opening,
        (state, link): (Cow<'_, S>, Link<R>),
        meter: &mut Meter<'_, S>,
        enqueue: impl FnOnce(Id, &mut Meter<'_, S>) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let (id, heap_bytes) = (self.tree.len() as Id, problem.heap_bytes(&state));
        if shares_hash {
            check_owner(
                problem,
                owner_of(problem, &self.tree, key as u32, &state).map(|id| self.tree.state(id)),
                &state,
            )?;
        }
        let dense = problem.dense_len().and(self.dense.as_mut());
        let slot = dense.map(|ids| ids.slot(key, &mut meter.memory)).transpose()?;
        meter.reserve_bytes(heap_bytes)?;
        match (enqueue(id, meter), slot) {
            (Ok(true), Some(slot)) => {
                *slot = id + 1;
                self.tree.push(state.into_owned(), link);
            }
            (Ok(true), None) => self.tree.insert(vacancy, key as u32, state.into_owned(), link),
            (refusal, _) => {
                meter.release_bytes(heap_bytes);
                refusal?;
            }
        }
        Ok(())
    }

    /// Stores a new state, and returns its id.
    #[inline(always)]
    pub(crate) fn insert<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        opening: Opening,
        (state, parent, record): (S, Id, R),
        meter: &mut Meter<'_, S>,
    ) -> Result<Id, Halt> {
        self.insert_if(problem, opening, (Cow::Owned(state), Link { parent, record }), meter, |_, _| {
            Ok(true)
        })?;
        Ok(self.tree.len() as Id - 1)
    }

    /// Reserves capacity for `additional` more states. It may change what a key is.
    #[inline(always)]
    pub(crate) fn reserve<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        additional: usize,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        let fits = self.tree.len() + additional <= self.capacity;
        if fits { Ok(()) } else { self.grow(problem, additional, memory) }
    }
}
