//! A* and Dijkstra's algorithm on ranks. An index has a cost and a parent, and its estimate travels in the queue.
//!
//! It takes a batch of states of one priority, screens all their steps with no branch to mispredict, and then follows
//! those that passed. A batch outlasts a pause, so that pausing changes no order.

use std::hash::Hash;

use super::{check_exhausted, check_successors, is_sampled, path_through};
use crate::engine::{checked_estimate, sift, starts};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::{Found, PathOf, Result, SearchError};
use crate::problem::{Cost, Over, SearchProblem, larger};
use crate::store::{
    Apart, Entry, FLAT, HASHED, Id, Layout, Link, NO_PARENT, PAGED, RankQueue, RankTree, UNSEEN, check_rank,
    state_at,
};

const BATCH_LEN: usize = 64;
/// A* takes at most this share of the states since it last came nearer to a goal. So it wastes little where one state
/// after another leads straight there.
const BATCH_SHARE: usize = 16;

/// Its methods are compiled for A*, which is `INFORMED`, and for Dijkstra's algorithm.
pub(crate) struct RankedSearch<S, C> {
    tree: Apart<RankTree<C>>,
    /// An entry's tie-break is its estimate.
    queue: Apart<RankQueue<C>>,
    /// Taken from the queue. Those from `next` on are not yet expanded.
    batch: Vec<Taken<S, C>>,
    next: usize,
    /// The first `promising` are the steps of the others that may improve a path. The rest is scratch space.
    steps: Vec<Step<C>>,
    promising: usize,
    /// The highest priority that has been first in the queue.
    pub(crate) highest_priority: C,
    /// The cheapest of the states with the smallest estimate that have been taken: its estimate, its cost and its index.
    nearest: Option<((C, C), Id)>,
    taken_since_nearest: usize,
    /// Whether a known index has been reached more cheaply, so that the queue may hold stale entries.
    has_improved: bool,
    has_overflowed: bool,
    pub(crate) is_started: bool,
}

struct Taken<S, C> {
    state: S,
    index: Id,
    cost: C,
    estimate: C,
}

#[derive(Clone, Copy)]
struct Step<C> {
    parent: Id,
    to: Id,
    /// Of the whole path.
    cost: C,
}

/// Why the loop has returned.
enum Exit {
    Goal(Id),
    Exhausted,
    /// The tree must choose its storage again.
    Grown,
}

impl<S: Clone + Eq + Hash, C: Cost> RankedSearch<S, C> {
    pub(crate) fn new() -> Self {
        let zero = C::zero();
        Self {
            tree: Apart::default(),
            queue: Apart::default(),
            batch: Vec::new(),
            next: 0,
            steps: Vec::new(),
            promising: 0,
            highest_priority: zero,
            nearest: None,
            taken_since_nearest: 0,
            has_improved: false,
            has_overflowed: false,
            is_started: false,
        }
    }

    /// Searches until it has the path to a goal, or has proved that there is none.
    pub(crate) fn solve<const INFORMED: bool, P: Over<S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Found<P> {
        if !self.is_started {
            meter.reserve(&mut self.batch, BATCH_LEN)?;
            self.steps.clear();
            starts(problem, meter, |start, meter| {
                check_rank(problem, &start)?;
                let to = problem.dense_index(&start) as Id;
                meter.memory.push(&mut self.steps, Step { parent: NO_PARENT, to, cost: C::zero() })
            })?;

            (self.promising, self.is_started) = (self.steps.len(), true);
        }
        loop {
            if self.tree.len >= self.tree.choice_holds_until {
                self.tree.choose(problem.dense_len().unwrap_or(0), &mut meter.memory);
            }
            let exit = match self.tree.layout() {
                FLAT => self.find_goal::<FLAT, INFORMED, P>(problem, heuristic, meter),
                PAGED => self.find_goal::<PAGED, INFORMED, P>(problem, heuristic, meter),
                _ => self.find_goal::<HASHED, INFORMED, P>(problem, heuristic, meter),
            };
            meter.set_stored(self.tree.len);
            match exit? {
                Exit::Goal(goal) if INFORMED => {
                    return self.path_to(problem, goal)?.check_heuristic(problem, heuristic).map(Some);
                }
                Exit::Goal(goal) => return self.path_to(problem, goal).map(Some),
                Exit::Exhausted => break,
                Exit::Grown => {}
            }
        }
        check_exhausted(problem, self.tree.iter().map(|(index, _)| index as Id), meter)?;
        if self.has_overflowed { Err(SearchError::CostOverflow.into()) } else { Ok(None) }
    }

    #[inline(never)]
    fn find_goal<const LAYOUT: Layout, const INFORMED: bool, P: Over<S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Exit> {
        while self.tree.len < self.tree.choice_holds_until {
            if let Some(goal) = self.expand_batch::<LAYOUT, INFORMED, P>(problem, meter)? {
                return Ok(Exit::Goal(goal));
            }
            self.relax::<LAYOUT, INFORMED, P>(problem, heuristic, meter)?;
            if !self.take_batch::<LAYOUT, INFORMED, P>(problem, &mut meter.memory)? {
                return Ok(Exit::Exhausted);
            }
        }
        Ok(Exit::Grown)
    }

    /// Takes the next few states of one priority. Returns false if the queue is empty.
    #[inline(always)]
    fn take_batch<const LAYOUT: Layout, const INFORMED: bool, P: Over<S>>(
        &mut self,
        problem: &P,
        memory: &mut Memory,
    ) -> Result<bool> {
        let most =
            if INFORMED { (1 + self.taken_since_nearest / BATCH_SHARE).min(BATCH_LEN) } else { BATCH_LEN };
        let Self { tree, queue, batch, next, .. } = self;
        let (is_exact, mut result) = (!INFORMED && !self.has_improved, Ok(()));
        let link_at = tree.reader::<LAYOUT>();
        batch.clear();
        *next = 0;
        // All are unranked at once, so that the problem's branches do not wait for the arithmetic.
        let priority = queue.take(
            most,
            INFORMED.then_some(tree.len),
            memory,
            #[inline(always)]
            |Entry { priority, tie_break: estimate, id: index }| {
                let cost = if is_exact { priority } else { link_at(index as usize).record };
                let total = if INFORMED { cost.checked_add(estimate).unwrap_or(cost) } else { cost };
                if is_exact || !total.precedes(priority) {
                    match state_at(problem, index) {
                        Ok(state) => batch.push(Taken { state, index, cost, estimate }),
                        Err(fault) => result = Err(fault),
                    }
                }
            },
        )?;
        self.highest_priority =
            priority.filter(|_| !batch.is_empty()).into_iter().fold(self.highest_priority, larger);
        result.map(|()| priority.is_some())
    }

    /// Generates the steps of the rest of the batch, unless it meets a goal, which then stays next.
    #[inline(always)]
    fn expand_batch<const LAYOUT: Layout, const INFORMED: bool, P: Over<S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>> {
        while self.next < self.batch.len() {
            match beside!(problem, self.expand_while_usual::<LAYOUT, INFORMED, P>(problem, meter))? {
                Some(goal) => return Ok(Some(goal)),
                None if self.next < self.batch.len() => self.expand_unusual(problem, &mut meter.memory)?,
                None => {}
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn expand_while_usual<const LAYOUT: Layout, const INFORMED: bool, P: Over<S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>> {
        let may_improve = self.tree.screen::<LAYOUT>(problem.dense_len().unwrap_or(0));
        let (slots, mut kept, mut rest) = (&mut self.steps[..], self.promising, &self.batch[self.next..]);
        let result = loop {
            let [Taken { state, index, cost, estimate }, later @ ..] = rest else { break Ok(None) };
            let (parent, before) = (*index, *cost);
            if INFORMED && self.nearest.is_none_or(|(nearest, _)| (*estimate, before).precedes(nearest)) {
                (self.nearest, self.taken_since_nearest) = (Some(((*estimate, before), parent)), 0);
            }
            let sifted = if problem.is_goal(state) {
                break Ok(Some(parent));
            } else if problem.is_dead_end(state) {
                meter.tick().map(|()| Some(kept))
            } else if is_sampled::<P>(meter.stats.expanded)
                && let Err(fault) = check_successors(problem, parent)
            {
                Err(fault)
            } else {
                sift(
                    problem,
                    (state, Some(before)),
                    meter,
                    (slots, kept),
                    #[inline(always)]
                    |_, next, step| {
                        let to = problem.dense_index(&next);
                        let cost = before.checked_add(step).filter(|_| step.is_valid())?;
                        Some((Step { parent, to: to as Id, cost }, may_improve(to, cost)?))
                    },
                )
            };
            match sifted {
                Ok(Some(count)) => (kept, rest) = (count, later),
                unusual => break unusual.map(|_| None),
            }
            self.taken_since_nearest += usize::from(INFORMED);
        };
        (self.promising, self.next) = (kept, self.batch.len() - rest.len());
        result
    }

    /// Generates the next state's steps again, with no screen, since one is a fault, overflows or found no space.
    #[cold]
    #[inline(never)]
    fn expand_unusual(&mut self, problem: &impl Over<S, Cost = C>, memory: &mut Memory) -> Result {
        let Taken { ref state, index: parent, cost: before, .. } = self.batch[self.next];
        check_successors(problem, parent)?;
        self.steps.truncate(self.promising);
        let mut result = Ok(());
        problem.successors(state, |_, next, step| {
            let to = problem.dense_index(&next) as Id;
            match before.checked_add(step) {
                _ if result.is_err() => {}
                _ if !step.is_valid() => result = Err(SearchError::InvalidCost.into()),
                Some(cost) => result = memory.push(&mut self.steps, Step { parent, to, cost }),
                None => self.has_overflowed |= self.tree.link(to).parent == UNSEEN,
            }
        });
        result?;
        (self.promising, self.next) = (self.steps.len(), self.next + 1);
        self.steps.resize(self.steps.capacity(), Step { parent, to: 0, cost: before });
        Ok(())
    }

    /// Queues the end of each promising step, if that is the first or the cheapest path there. A* goes from the last, so
    /// that the first successor leaves first among equals.
    #[inline(always)]
    fn relax<const LAYOUT: Layout, const INFORMED: bool, P: Over<S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let Self { tree, queue, steps, promising, has_improved, has_overflowed, .. } = self;
        // After a halt, the steps that were followed improve nothing.
        let steps = &steps[..*promising];
        for done in 0..steps.len() {
            let Step { parent, to, cost } = steps[if INFORMED { steps.len() - 1 - done } else { done }];
            let link = tree.slot::<LAYOUT>(to, &mut meter.memory)?;
            let is_new = link.parent == UNSEEN;
            if !(is_new | cost.precedes(link.record)) {
                continue;
            }
            let mut entry = Some(Entry { priority: cost, tie_break: C::zero(), id: to });
            if INFORMED {
                meter.keep_watch(done)?;
                let estimate = checked_estimate(heuristic.try_estimate(problem, &state_at(problem, to)?))?;
                entry = estimate
                    .and_then(|it| Some(Entry { priority: cost.checked_add(it)?, tie_break: it, id: to }));
                *has_overflowed |= estimate.is_some() && entry.is_none();
            }
            if let Some(entry) = entry {
                queue.push(entry, &mut meter.memory)?;
                *link = Link { parent, record: cost };
                tree.len += usize::from(is_new);
                *has_improved |= !is_new;
            }
        }
        *promising = 0;
        Ok(())
    }

    fn path_to<P: SearchProblem>(&self, problem: &P, index: Id) -> Result<PathOf<P>> {
        let mut indices: Vec<_> = self.tree.ancestors(index).collect();
        indices.reverse();
        path_through(problem, &indices)
    }

    /// The path to the cheapest of the states with the smallest estimate so far.
    pub(crate) fn nearest_path<P: SearchProblem>(&self, problem: &P) -> Option<PathOf<P>> {
        self.path_to(problem, self.nearest?.1).ok()
    }

    /// Forgets the search, and keeps the capacity.
    pub(crate) fn clear(&mut self, memory: &mut Memory) {
        self.tree.clear(memory);
        self.queue.clear();

        self.batch.clear();
        (self.next, self.promising, self.highest_priority, self.nearest) = (0, 0, C::zero(), None);
        (self.taken_since_nearest, self.has_improved, self.has_overflowed, self.is_started) =
            (0, false, false, false);
    }
}
