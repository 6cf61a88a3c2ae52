//! Best-first search: always expand the open state that an [`Order`] ranks first.

use std::borrow::Cow;
use std::hash::Hash;

use super::order::{Order, Ranked};
use crate::cost::{Cost, larger, refuse_rewards, smaller};
use crate::dominance::{NoPruning, Pruner};
use crate::error::SearchError;
use crate::expansion::starts;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::open_list::Entry;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Verdict;
use crate::solution::{Guarantee, Solution};
use crate::store::{Id, Node, Policy, Route, StateTable, Tree};

/// `X` is the filter for dominated states.
pub(crate) struct BestFirst<S, A, C, O: Order<C>, X = NoPruning> {
    pruner: X,
    pub(crate) table: StateTable<S, A, C>,
    pub(crate) open: Ranked<C, O>,
    /// Taken from the open list, and not yet expanded in full.
    current: Option<Entry<O::Priority>>,
    /// The highest priority that has been first in the open list.
    pub(crate) highest_priority: O::Priority,
    /// The state with the smallest estimate that has been first in the open list.
    nearest: Option<(Id, C)>,
    /// The smallest estimate of a start.
    pub(crate) start_estimate: Option<C>,
    is_started: bool,
}

impl<S: Clone + Eq + Hash, A, C: Cost, O: Order<C>> BestFirst<S, A, C, O> {
    pub(crate) fn new(problem: &impl SearchProblem<State = S, Action = A, Cost = C>, order: O) -> Self {
        Self::pruned(problem, order, NoPruning)
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost, O: Order<C>, X> BestFirst<S, A, C, O, X> {
    pub(crate) fn pruned(
        problem: &impl SearchProblem<State = S, Action = A, Cost = C>,
        order: O,
        pruner: X,
    ) -> Self {
        Self {
            pruner,
            table: StateTable::new(problem),
            open: Ranked::by(order),
            current: None,
            highest_priority: Cost::zero(),
            nearest: None,
            start_estimate: None,
            is_started: false,
        }
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, Node<C>> {
        self.table.tree()
    }

    /// Searches until a goal is first in the open list, and gives the path to it this `guarantee`.
    #[inline]
    pub(crate) fn solve<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
        guarantee: Guarantee,
    ) -> Result<Verdict<P>, Halt>
    where
        X: Pruner<P, C>,
    {
        self.start(problem, heuristic, meter)?;
        while let Some(Entry { id, .. }) = self.peek(&mut meter.memory)? {
            if problem.is_goal(self.table.state(id)) {
                return Ok(Verdict::Solved(Solution::new(self.table.path_to(problem, id)?, guarantee)));
            }
            self.expand_and_close(problem, heuristic, id, meter)?;
        }
        self.exhausted()
    }

    /// Expands the state that `peek` gave, unless it is a dead end or dominated, and closes it.
    #[inline(always)]
    pub(crate) fn expand_and_close<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt>
    where
        X: Pruner<P, C>,
    {
        let state = self.table.state(id);
        if problem.is_dead_end(state) || self.pruner.is_superseded(problem, state) {
            meter.tick()?;
        } else {
            self.expand(problem, heuristic, id, meter)?;
        }
        self.close(id);
        Ok(())
    }

    /// The verdict of a search that has run out of states with no solution.
    pub(crate) fn exhausted<P: SearchProblem>(&self) -> Result<Verdict<P>, Halt> {
        if self.table.has_overflowed() {
            Err(SearchError::CostOverflow.into())
        } else {
            Ok(Verdict::Unsolvable)
        }
    }

    /// For a search that has expanded all it could: fails if an overflow kept it from some state altogether.
    pub(crate) fn check_none_is_lost<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let suspects = if self.table.has_overflowed() { self.tree().states() } else { &[] };
        for (done, state) in suspects.iter().enumerate() {
            meter.keep_watch(done)?;
            let mut is_lost = false;
            problem.successors(state, |_, next, _| {
                is_lost |= matches!(self.table.registry.find(problem, &next), Ok(None))
            });
            if is_lost {
                return Err(SearchError::CostOverflow.into());
            }
        }
        Ok(())
    }

    /// Opens the starts, unless that is done.
    pub(crate) fn start<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt>
    where
        X: Pruner<P, C>,
    {
        if !self.is_started {
            if !O::TAKES_REWARDS {
                refuse_rewards::<C>()?;
            }
            starts(problem, meter, |start, meter| {
                if !self.pruner.admits(problem, &start, C::zero(), meter)? {
                    return Ok(());
                }
                self.table.reach_by(
                    problem,
                    heuristic,
                    (Cow::Owned(start), Route::start()),
                    meter,
                    &mut self.open,
                )
            })?;
            self.start_estimate = self.tree().records().map(|start| start.estimate).reduce(smaller);
            self.is_started = true;
        }
        Ok(())
    }

    /// The first open state. It stays the first until it is closed.
    #[inline(always)]
    pub(crate) fn peek(&mut self, memory: &mut Memory) -> Result<Option<Entry<O::Priority>>, Halt> {
        let (tree, list) = (self.table.tree(), &mut self.open.list);
        while self.current.is_none() {
            let Some(entry) = list.pop_live(|id| tree.record(id).is_open(), memory)? else { break };
            list.upcoming().into_iter().for_each(|id| tree.prefetch(id));
            let node = *tree.record(entry.id);
            if node.is_open() {
                self.current = Some(entry);
                self.highest_priority = larger(self.highest_priority, entry.priority);
                if self.nearest.is_none_or(|(_, estimate)| node.estimate.precedes(estimate)) {
                    self.nearest = Some((entry.id, node.estimate));
                }
            }
        }
        Ok(self.current)
    }

    /// Closes the state that `peek` gave.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: Id) {
        self.table.close(id);
        self.current = None;
    }

    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt>
    where
        X: Pruner<P, C>,
    {
        let (pruner, here) = (&mut self.pruner, X::PRUNES.then(|| self.table.node(id).cost));
        self.table.expand_by(
            problem,
            heuristic,
            id,
            meter,
            #[inline(always)]
            move |next, step, meter| match here.and_then(|here| here.checked_add(step)) {
                Some(cost) => {
                    pruner.admits(problem, next, if O::USES_COST { cost } else { C::zero() }, meter)
                }
                // The table deals with an overflow.
                None => Ok(true),
            },
            &mut self.open,
        )
    }

    /// Queues the open states anew, once the order has changed. After a halt, it can be repeated.
    pub(crate) fn reorder(&mut self, meter: &mut Meter<'_, S>) -> Result<(), Halt> {
        self.open.list.clear(&mut meter.memory);
        (self.current, self.highest_priority) = (None, Cost::zero());
        let mut open = (0..).zip(self.table.tree().records()).filter(|(_, node)| node.is_open());
        open.try_for_each(|(id, &node)| self.open.queue(id, node, None, meter).map(drop))
    }

    /// The path to the state with the smallest estimate so far.
    pub(crate) fn partial_path<P: SearchProblem<State = S>>(&self, problem: &P) -> Option<Path<P>> {
        self.table.path_to(problem, self.nearest?.0).ok()
    }
}
