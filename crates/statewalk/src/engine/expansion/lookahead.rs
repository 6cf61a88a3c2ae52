//! Generates the successors of several states before their turn, so that a large search waits for memory once for all
//! of them. Each state is still expanded and counted at its turn, so no order, count or limit changes.

use std::hash::Hash;

use super::append_steps;
use crate::engine::{Child, Step, finish};
use crate::meter::Meter;
use crate::outcome::{Halt, SearchError};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Node, Registry, Tree, checked_index, hash_for};

/// A search with fewer states fits the processor's second cache, and gains nothing.
const LARGE: usize = 1 << 13;
/// The most states in a batch, and about the most steps.
const PARENTS: usize = 96;
const STEPS: usize = 384;
/// A step's slot starts loading so many steps before its look-up, and the state in that slot so many. Spread out like
/// this, the waiting overlaps with the work on other steps.
const SLOT_LEAD: usize = 32;
const STATE_LEAD: usize = 12;
/// Better states may come first. After so many, the search has gone elsewhere, and what was generated is dropped.
const PATIENCE: u32 = 1024;

pub(crate) struct Lookahead<S, A, C> {
    /// Each with the position of its first step. The next to be expanded is the last.
    parents: Vec<(Id, usize)>,
    /// The steps of those parents, and from `first` on those of the state that is being expanded.
    pub(crate) steps: Vec<Step<S, A, C>>,
    pub(crate) first: usize,
    /// Of the steps that were generated ahead.
    pub(crate) hashes: Vec<u32>,
    /// The expansions since the last of these parents.
    waited: u32,
}

impl<S: Clone + Eq + Hash, A, C: Cost> Lookahead<S, A, C> {
    pub(crate) fn new() -> Self {
        Self { parents: Vec::new(), steps: Vec::new(), first: 0, hashes: Vec::new(), waited: 0 }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.parents.clear();
        self.first = 0;
        self.drop_current();
    }

    /// Drops the steps of the state that was expanded last.
    #[inline(always)]
    pub(crate) fn drop_current(&mut self) {
        self.steps.truncate(self.first);
        self.hashes.truncate(self.first);
    }

    /// Whether it has the steps of `id` at hand. If so, that state is not one that `generate` leaves.
    #[inline(always)]
    pub(crate) fn is_next(&self, id: Id) -> bool {
        !std::mem::needs_drop::<S>() && self.parents.last().is_some_and(|parent| parent.0 == id)
    }

    /// Whether to `generate` now. Call it after each expansion.
    #[inline(always)]
    pub(crate) fn is_due(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        registry: &Registry<S, Node<C>>,
    ) -> bool {
        if registry.tree.len() <= LARGE || registry.dense(problem).is_some() {
            return false;
        }
        self.waited += 1;
        let is_useless =
            |parent: &mut (Id, _)| self.waited > PATIENCE || !registry.tree.record(parent.0).is_open();
        while let Some((_, first)) = self.parents.pop_if(is_useless) {
            self.first = first;
        }
        self.parents.is_empty()
    }

    /// Generates the steps of the first `upcoming` states, except those that it `leaves`, and loads what their look-ups
    /// will read.
    #[inline(never)]
    pub(crate) fn generate<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        Registry { tree, .. }: &Registry<S, Node<C>>,
        upcoming: impl Iterator<Item = Id>,
        leaves: impl Fn(&S) -> bool,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        self.clear();
        self.waited = 0;
        meter.reserve(&mut self.parents, PARENTS)?;
        // No further than the meter's next poll, so that slow code and a limit on expansions see no work in advance.
        let steps_each = (meter.stats.generated / meter.stats.expanded.max(1)) as usize + 1;
        let count = PARENTS.min(STEPS / steps_each).min(meter.work_until_poll() / (steps_each + 2));
        self.parents.extend(upcoming.take(count).inspect(|&id| tree.prefetch(id)).map(|id| (id, 0)));
        self.parents.retain(|&(id, _)| tree.record(id).is_open() && !leaves(tree.state(id)));
        self.parents.reverse();
        problem.run_beside(
            #[inline(always)]
            || {
                for (id, first) in &mut self.parents {
                    *first = self.steps.len();
                    append_steps(problem, tree.state(*id), meter, &mut self.steps, |action, next, cost| {
                        (action, next, cost)
                    });
                }
            },
        );
        finish(meter)
            .and_then(|()| meter.reserve(&mut self.hashes, self.steps.len()))
            .inspect_err(|_| self.clear())?;
        self.hashes.extend(self.steps.iter().map(|(_, next, _)| hash_for(problem, next)));
        self.hashes.iter().rev().take(SLOT_LEAD).for_each(|&hash| tree.prefetch_probe(hash));
        self.hashes.iter().rev().take(STATE_LEAD).for_each(|&hash| tree.prefetch_match(hash));
        self.first = self.steps.len();
        Ok(())
    }

    /// Counts the expansion of `id`, which `is_next`, and makes its steps the current ones.
    #[inline(always)]
    pub(crate) fn take_next(
        &mut self,
        tree: &Tree<S, Node<C>>,
        (id, cost): (Id, Option<C>),
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        meter.expand_at(tree.state(id), cost)?;
        self.drop_current();
        (self.first, self.waited) = (self.parents.pop().map_or(0, |parent| parent.1), 0);
        meter.add_generated(self.steps.len() - self.first);
        for position in self.first..self.steps.len() {
            let hash_after = |lead| self.hashes.get(position.wrapping_sub(lead)).into_iter();
            hash_after(SLOT_LEAD).for_each(|&hash| tree.prefetch_probe(hash));
            hash_after(STATE_LEAD).for_each(|&hash| tree.prefetch_match(hash));
        }
        Ok(())
    }

    /// As `Registry::expand`, for the state that `is_next`.
    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        registry: &mut Registry<S, Node<C>>,
        (id, cost): (Id, Option<C>),
        children: &mut Vec<Child<S, A, C>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let generated = meter.stats.generated;
        children.clear();
        self.take_next(&registry.tree, (id, cost), meter)?;
        for ((action, state, cost), &hash) in self.steps.drain(self.first..).zip(&self.hashes[self.first..]) {
            problem.dense_len().map(|len| checked_index(problem, &state, len)).transpose()?;
            if !cost.is_valid() {
                return Err(SearchError::InvalidCost.into());
            }
            meter.memory.push(children, Child { action, state, cost, key: hash as usize })?;
        }
        registry.reserve_for(problem, children, generated, meter)
    }
}
