//! Expanding a state of a [`Registry`]: its successors are collected, with their look-ups prefetched.

use std::hash::Hash;

use crate::engine::expand_at;
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::{Over, SearchProblem};
use crate::store::{Id, Registry, array_index, out_of_range};

/// The first children of a small state are counted only once they are stored. Most are duplicates, and counting each
/// would slow a search by more than these few kilobytes are worth.
const UNCOUNTED_CHILDREN: usize = 32;
const SMALL_HEAP_BYTES: usize = 256;

/// A step from the state that is being expanded.
pub(crate) struct Child<S, A, C> {
    pub(crate) action: A,
    pub(crate) state: S,
    pub(crate) cost: C,
    /// Its hash or its dense index, whichever the registry uses.
    pub(crate) key: usize,
}

type ChildOf<P> =
    Child<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    /// Expands `id`, whose `cost` an observer is told, fills `children` with the steps that `keeps` accepts, and reserves capacity to store them all.
    ///
    /// Where a look-up is cheap, a step to a known state is left out unless `matters` accepts that state's
    /// record and the step's cost. Otherwise the look-ups are prefetched, and left to `place`.
    #[inline(always)]
    pub(crate) fn expand<P: Over<S>>(
        &mut self,
        problem: &P,
        (id, cost): (Id, Option<P::Cost>),
        children: &mut Vec<Child<S, P::Action, P::Cost>>,
        meter: &mut Meter<'_, S>,
        mut keeps: impl FnMut(&S, P::Cost, &mut Meter<'_, S>) -> Result<bool>,
        mut matters: impl FnMut(&R, P::Cost) -> bool,
    ) -> Result {
        let (parent, generated, mut heap_bytes) = ((self.tree.state(id), cost), meter.stats.generated, 0);
        children.clear();
        let listed = match (problem.dense_len(), &self.array.ids) {
            (Some(len), Some(ids)) if !self.array.is_scattered => {
                let (number_at, links) = (ids.reader(), self.tree.values());
                gather(
                    problem,
                    parent,
                    meter,
                    (children, &mut heap_bytes),
                    &mut keeps,
                    #[inline(always)]
                    |state, cost| {
                        let index = array_index(problem, state)?;
                        if let Some(number) = number_at(index)
                            && let Some(link) = links.get(number.wrapping_sub(1) as usize)
                        {
                            return Ok(if matters(&link.record, cost) { Some(index) } else { None });
                        }
                        if index < len { Ok(Some(index)) } else { Err(out_of_range(index, len)) }
                    },
                )
            }
            _ => {
                // A step back to the parent is the commonest duplicate.
                self.tree.prefetch(self.tree.parent(id));
                gather(
                    problem,
                    parent,
                    meter,
                    (children, &mut heap_bytes),
                    &mut keeps,
                    #[inline(always)]
                    |state, _| Ok(Some(self.key(problem, state)?)),
                )
            }
        };
        // Those that are stored are counted again.
        meter.memory.release(heap_bytes);
        listed?;
        if self.array.is_scattered
            && let Some(ids) = self.dense(problem)
        {
            for child in &*children {
                self.tree.prefetch(ids.id(child.key).unwrap_or(0));
            }
        }
        self.check_sample(problem, id)?;
        if self.tree.len() + children.len() > self.capacity {
            self.grow_for(problem, children, ((meter.stats.generated - generated) as usize, meter))?;
        }
        Ok(())
    }

    /// Reserves capacity to store all `children`, whose keys it may change. After a halt the expansion no longer
    /// counts, and nor do its `generated` steps.
    #[cold]
    #[inline]
    fn grow_for<P: Over<S>>(
        &mut self,
        problem: &P,
        children: &mut [Child<S, P::Action, P::Cost>],
        (generated, meter): (usize, &mut Meter<'_, S>),
    ) -> Result {
        if let Err(halt) = self.grow(problem, children.len(), &mut meter.memory) {
            meter.take_back(generated);
            return Err(halt);
        }
        if problem.dense_len().is_some() {
            for child in children {
                child.key = self.key(problem, &child.state)?;
            }
        }
        Ok(())
    }
}

/// Adds to `children` the steps from `parent` that `keeps` accepts and `screen` gives a key, and counts their heap.
#[inline(always)]
fn gather<P: SearchProblem>(
    problem: &P,
    parent: (&P::State, Option<P::Cost>),
    meter: &mut Meter<'_, P::State>,
    (children, heap_bytes): (&mut Vec<ChildOf<P>>, &mut usize),
    keeps: &mut impl FnMut(&P::State, P::Cost, &mut Meter<'_, P::State>) -> Result<bool>,
    mut screen: impl FnMut(&P::State, P::Cost) -> Result<Option<usize>>,
) -> Result {
    let uncounted = if problem.heap_bytes(parent.0) <= SMALL_HEAP_BYTES { UNCOUNTED_CHILDREN } else { 0 };
    expand_at(
        problem,
        parent,
        meter,
        |_| false,
        #[inline(always)]
        move |action, state, cost, meter| {
            let Some(key) = (if keeps(&state, cost, meter)? { screen(&state, cost)? } else { None }) else {
                return Ok(());
            };
            if children.len() >= uncounted
                && let bytes @ 1.. = problem.heap_bytes(&state)
            {
                count_heap(bytes, heap_bytes, &mut meter.memory)?;
            }
            meter.memory.push(children, Child { action, state, cost, key })
        },
    )
}

/// For `Registry::expand`: it keeps every step.
#[inline(always)]
pub(crate) fn keep_all<S, C>(_: &S, _: C, _: &mut Meter<'_, S>) -> Result<bool> {
    Ok(true)
}

#[cold]
#[inline(never)]
fn count_heap(bytes: usize, total: &mut usize, memory: &mut Memory) -> Result {
    memory.take_for_states(bytes).map(|()| *total += bytes)
}
