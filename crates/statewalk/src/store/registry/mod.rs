//! The store of the searches that come back to a state: it maps each state to its id and its record.

mod audit;
mod direct;
mod growth;

use std::borrow::Cow;
use std::hash::Hash;

use super::dense::{check_owner, checked_index, hash_for, out_of_range, owner_of, repaid_from};
use super::hash_index::Vacancy;
use super::paged_ids::PagedIds;
use super::table::Id;
use super::tree::{Link, Tree};
use crate::expansion::expand;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::problem::SearchProblem;

/// The size of a search that has outgrown the cache.
pub(crate) const CACHED: usize = 1 << 15;

pub(crate) struct Registry<S, R> {
    pub(crate) tree: Tree<S, R>,
    /// Replaces the tree's own index.
    dense: Option<PagedIds>,
    /// The size of the tree at which to try making `dense`.
    dense_from: usize,
    /// How many states fit before a table must grow, or `dense` be made or given up.
    capacity: usize,
    /// Whether look-ups in `dense` miss the cache, so that prefetching them pays.
    is_scattered: bool,
}

/// A step from the state that is being expanded.
pub(crate) struct Child<S, A, C> {
    pub(crate) action: A,
    pub(crate) state: S,
    pub(crate) cost: C,
    key: Key,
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
}

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    pub(crate) fn new<P: SearchProblem<State = S>>(problem: &P) -> Self {
        let dense_from = problem.dense_len().map_or(usize::MAX, |len| repaid_from(PagedIds::bytes_for(len)));
        Self { dense_from, ..Self::hashing() }
    }

    /// A registry that never changes to an array.
    pub(crate) fn hashing() -> Self {
        Self { tree: Tree::default(), dense: None, dense_from: usize::MAX, capacity: 0, is_scattered: false }
    }

    /// The array, in a way that lets the compiler drop it for a problem with no dense index.
    #[inline(always)]
    fn dense<P: SearchProblem<State = S>>(&self, problem: &P) -> Option<&PagedIds> {
        problem.dense_len().and(self.dense.as_ref())
    }

    /// It also starts loading the key's slot.
    #[inline(always)]
    pub(super) fn key<P: SearchProblem<State = S>>(&self, problem: &P, state: &S) -> Result<Key, Halt> {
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
        let found = match self.dense(problem) {
            Some(ids) => ids.reader()(key).ok_or(Vacancy(0)),
            None => self.tree.find(key as u32, state),
        };
        found.map_or_else(|vacancy| Place::New(Opening { key, vacancy }), Place::Known)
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

    /// Finds the place of a state that is no child, such as a start, and makes room for it.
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

    /// Expands `id`, fills `children` with the steps that `keeps` accepts, and makes room to store them all.
    ///
    /// Where a look-up is cheap, a step to a known state is left out unless `matters` accepts that state's
    /// record and the step's cost. Otherwise the look-ups are prefetched, and left to `place_child`.
    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        id: Id,
        children: &mut Vec<Child<S, P::Action, P::Cost>>,
        meter: &mut Meter<'_, S>,
        mut keeps: impl FnMut(&S, P::Cost, &mut Meter<'_, S>) -> Result<bool, Halt>,
        mut matters: impl FnMut(&R, P::Cost) -> bool,
    ) -> Result<(), Halt> {
        let (parent, mut heap_bytes) = (self.tree.state(id), 0);
        children.clear();
        let listed = match (problem.dense_len(), &self.dense) {
            (Some(len), Some(ids)) if !self.is_scattered => {
                let (id_at, links) = (ids.reader(), self.tree.values());
                gather(
                    problem,
                    parent,
                    meter,
                    children,
                    &mut heap_bytes,
                    &mut keeps,
                    #[inline(always)]
                    |state, cost| {
                        let index = problem.dense_index(state);
                        match id_at(index).and_then(|id| links.get(id as usize)) {
                            Some(link) => Ok(matters(&link.record, cost).then_some(index)),
                            None if index < len => Ok(Some(index)),
                            None => Err(out_of_range(index, len)),
                        }
                    },
                )
            }
            _ => {
                // A step back to the parent is the commonest duplicate.
                self.tree.prefetch(self.tree.parent(id));
                let listed = gather(
                    problem,
                    parent,
                    meter,
                    children,
                    &mut heap_bytes,
                    &mut keeps,
                    #[inline(always)]
                    |state, _| self.key(problem, state).map(Some),
                );
                if let Some(ids) = self.dense(problem) {
                    let known = children.iter().filter_map(|child| ids.reader()(child.key));
                    known.for_each(|id| self.tree.prefetch(id));
                }
                listed
            }
        };
        let listed = listed.and_then(|()| self.check_sample(problem, id));
        let ready = match listed {
            Ok(()) if self.tree.len() + children.len() > self.capacity => {
                self.grow_for(problem, children, &mut meter.memory)
            }
            _ => listed,
        };
        // Those that are stored are counted again.
        meter.memory.release(heap_bytes);
        ready.inspect_err(|_| children.clear())
    }

    /// The place of a child from the last `expand`.
    #[inline(always)]
    pub(crate) fn place_child<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        child: &Child<S, P::Action, P::Cost>,
    ) -> Place {
        self.place(problem, child.key, &child.state)
    }

    /// Stores a new state, unless `enqueue` refuses its id. After a halt the state is still unknown, so that
    /// a search that went out of memory can repeat the expansion later.
    #[inline(always)]
    pub(crate) fn insert_if<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        Opening { key, vacancy }: Opening,
        (state, link): (Cow<'_, S>, Link<R>),
        meter: &mut Meter<'_, S>,
        enqueue: impl FnOnce(Id, &mut Meter<'_, S>) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let (id, heap_bytes) = (self.tree.len() as Id, problem.heap_bytes(&state));
        if self.dense.is_none() {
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

    /// Makes room for `additional` more states. It may change what a key is.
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

/// Adds to `children` the steps from `parent` that `keeps` accepts and `screen` gives a key, and counts their heap.
#[inline(always)]
fn gather<P: SearchProblem>(
    problem: &P,
    parent: &P::State,
    meter: &mut Meter<'_, P::State>,
    children: &mut Vec<Child<P::State, P::Action, P::Cost>>,
    heap_bytes: &mut usize,
    keeps: &mut impl FnMut(&P::State, P::Cost, &mut Meter<'_, P::State>) -> Result<bool, Halt>,
    mut screen: impl FnMut(&P::State, P::Cost) -> Result<Option<Key>, Halt>,
) -> Result<(), Halt> {
    expand(
        problem,
        parent,
        meter,
        #[inline(always)]
        move |action, state, cost, meter| {
            if keeps(&state, cost, meter)?
                && let Some(key) = screen(&state, cost)?
            {
                let bytes = problem.heap_bytes(&state);
                meter.memory.push_owner(children, Child { action, state, cost, key }, bytes)?;
                *heap_bytes += bytes;
            }
            Ok(())
        },
    )
}

/// For `Registry::expand`: it keeps every step.
#[inline(always)]
pub(crate) fn keep_all<S, C>(_: &S, _: C, _: &mut Meter<'_, S>) -> Result<bool, Halt> {
    Ok(true)
}
