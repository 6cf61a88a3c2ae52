//! Best-first search: always expand the open state that an [`Order`] ranks first.

mod dial;

use std::borrow::Cow;
use std::hash::Hash;

use self::dial::Dial;
use super::order::{ByCostAlone, Keyed, Order, Ranked};
use crate::cost::{Cost, is_cheaper, larger, refuse_rewards, smaller};
use crate::dominance::{NoPruning, Pruner};
use crate::error::SearchError;
use crate::expansion::starts;
use crate::halt::Halt;
use crate::heuristic::{Heuristic, Zero};
use crate::memory::Memory;
use crate::meter::Meter;
use crate::open_list::Entry;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Verdict;
use crate::store::{Id, Node, Policy, Route, StateTable, Tree};

/// `X` is the filter for dominated states.
pub(crate) struct BestFirst<S, A, C, O: Keyed<C>, X = NoPruning> {
    pruner: X,
    pub(crate) table: StateTable<S, A, C>,
    pub(crate) open: Ranked<C, O>,
    dial: Dial<S, A, C>,
    /// Taken from the open list, and not yet expanded in full.
    current: Option<Entry<O::Priority>>,
    /// The highest priority that has been first in the open list.
    pub(crate) highest_priority: O::Priority,
    /// The state with the smallest estimate that has been first in the open list.
    nearest: Option<(Id, C)>,
    /// The smallest estimate of a start.
    pub(crate) start_estimate: Option<C>,
    is_started: bool,
    /// Whether a pruned search halted while it expanded `current`. That state must be expanded in full, even if one of
    /// its own children has since superseded it: the child may not be stored yet.
    pub(crate) is_interrupted: bool,
}

impl<S: Clone + Eq + Hash, A, C: Cost, O: Order<C>> BestFirst<S, A, C, O> {
    pub(crate) fn new(problem: &impl SearchProblem<State = S, Action = A, Cost = C>, order: O) -> Self {
        Self::pruned(problem, order, NoPruning)
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost> BestFirst<S, A, C, ByCostAlone> {
    /// Expands every state that costs at most `bound`, and closes each once `on_settled` has accepted it.
    pub(crate) fn settle<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        bound: Option<C>,
        meter: &mut Meter<'_, S>,
        mut on_settled: impl FnMut(&StateTable<S, A, C>, Id, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.start(problem, &Zero::new(), meter)?;
        let is_within = |entry: &Entry<C>| bound.is_none_or(|bound| !is_cheaper(bound, entry.priority));
        while let Some(Entry { id, .. }) = self.peek(&mut meter.memory)?.filter(is_within) {
            self.expand(problem, &Zero::new(), id, meter)?;
            on_settled(&self.table, id, meter)?;
            self.close(id);
        }
        if bound.is_none() { self.check_none_is_lost(problem, meter) } else { Ok(()) }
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
            dial: Dial::new(),
            current: None,
            highest_priority: Cost::zero(),
            nearest: None,
            start_estimate: None,
            is_started: false,
            is_interrupted: false,
        }
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, Node<C>> {
        self.table.tree()
    }

    /// Forgets the search, and keeps the room.
    #[inline]
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        self.table.reset(memory);
        self.open.list.clear();
        self.dial.clear();
        (self.current, self.highest_priority, self.nearest) = (None, Cost::zero(), None);
        (self.start_estimate, self.is_started, self.is_interrupted) = (None, false, false);
    }

    /// Searches until a goal is first in the open list, or the list is empty.
    #[inline(never)]
    pub(crate) fn find_goal<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>, Halt>
    where
        X: Pruner<P, C>,
    {
        while let Some(Entry { id, .. }) = self.peek(&mut meter.memory)? {
            if problem.is_goal(self.table.state(id)) {
                return Ok(Some(id));
            }
            self.expand_and_close(problem, heuristic, id, meter)?;
        }
        Ok(None)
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
        if problem.is_dead_end(state) || (!self.is_interrupted && self.pruner.is_superseded(problem, state)) {
            meter.tick()?;
        } else {
            self.is_interrupted = X::PRUNES;
            self.expand(problem, heuristic, id, meter)?;
            self.is_interrupted = false;
        }
        self.close(id);
        Ok(())
    }

    /// The verdict of a search that has run out of states with no solution.
    pub(crate) fn exhausted<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<Verdict<P>, Halt> {
        self.table.registry.check_closed(problem, meter)?;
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
            self.note_starts();
        }
        Ok(())
    }

    #[inline]
    fn note_starts(&mut self) {
        self.start_estimate = self.tree().records().map(|start| start.estimate).reduce(smaller);
        self.is_started = true;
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
                if O::USES_ESTIMATE
                    && self.nearest.is_none_or(|(_, estimate)| node.estimate.precedes(estimate))
                {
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
        self.open.list.clear();
        (self.current, self.highest_priority) = (None, Cost::zero());
        let mut open = (0..).zip(self.table.tree().records()).filter(|(_, node)| node.is_open());
        open.try_for_each(|(id, &node)| self.open.queue(id, node, None, meter).map(drop))
    }

    /// The path to the state with the smallest estimate so far.
    pub(crate) fn partial_path<P: SearchProblem<State = S>>(&self, problem: &P) -> Option<Path<P>> {
        self.tree().path_to(problem, self.nearest?.0).ok()
    }

    /// For a search that has run out of states: the path to the cheapest of those with the smallest estimate.
    pub(crate) fn nearest_path<P: SearchProblem<State = S>>(&self, problem: &P) -> Option<Path<P>> {
        let rank = |node: &Node<C>| (node.estimate, node.cost);
        let nearer = |a: (Id, (C, C)), b: (Id, (C, C))| if b.1.precedes(a.1) { b } else { a };
        let (id, _) = (0..).zip(self.tree().records().map(rank)).reduce(nearer).filter(|_| !C::IS_REWARD)?;
        self.tree().path_to(problem, id).ok()
    }
}
