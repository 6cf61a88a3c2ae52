//! A* and Dijkstra's algorithm for the common case: plain states, and priorities that rise in small whole steps.
//!
//! This is Dial's algorithm. It works on the tables of the general loop, and hands the search over to that loop at
//! the first thing that is unusual. It is kept beside it because it takes about two thirds of the time on a map.

use std::hash::Hash;

use super::lookahead::{LARGE, Lookahead, hash_at};
use super::nearest_from;
use crate::engine::{BestFirst, Child, Guide, Order, StoredSteps, collect, take_lowest};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::{PathOf, Result, SearchError};
use crate::problem::{Cost, Dominance, Fits, Over, SearchProblem, StepOf};
use crate::store::{Entry, Id, Link, Node, NodeStatus, Ring, hash_for, is_wide};

/// More steps from a state than this are unusual, and so are more starts.
const MOST_STEPS: usize = 64;

pub(super) struct Dial<S, A, C> {
    ring: Ring,
    ahead: Lookahead<S, A, C>,
    phase: Phase,
    /// Taken from the ring, and not yet expanded in full.
    current: Option<Id>,
    stored: StoredSteps<A, C>,
    /// How many states have been looked through for the nearest.
    scanned: usize,
}

#[derive(Clone, Copy)]
enum Phase {
    Unstarted,
    Running,
    /// The general loop must queue the open states.
    Leaving,
    Over,
}

impl<S: Clone + Eq + Hash, A, C: Cost> Dial<S, A, C> {
    #[inline]
    pub(super) fn new() -> Self {
        let (ring, ahead, stored) = (Ring::new(), Lookahead::new(), StoredSteps::new());
        Self { ring, ahead, phase: Phase::Unstarted, current: None, stored, scanned: 0 }
    }

    /// If so, the general loop has not queued anything.
    #[inline]
    pub(super) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.ring.clear();
        self.ahead.clear();
        (self.phase, self.current, self.scanned) = (Phase::Unstarted, None, 0);
    }
}

/// Why the inner loop has returned.
#[derive(Clone, Copy)]
enum Exit {
    Goal(Id),
    /// The steps of the current state are listed, and a table must grow for them.
    Full,
    /// The steps of this state are listed, and some may be done.
    Unusual(Id),
    /// The ring is empty, or the general loop would be faster.
    Leave,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> BestFirst<S, A, C> {
    /// Opens the starts, and runs the search until it comes to a goal, or else until the general loop must go on.
    #[inline(always)]
    pub(crate) fn dial<P: Fits<S, A, C>, O: Order<C>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        guide: &mut Guide<O, impl Heuristic<P>, D>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>> {
        if const { !suits::<P, O, D>() } {
            return self.start(problem, guide, meter).map(|()| None);
        }
        if matches!(self.dial.phase, Phase::Unstarted) {
            self.open_starts(problem, guide, meter)?;
            let suits = self.table.ceiling.is_none() && self.fill_ring::<O>(meter)?;
            (self.dial.phase, self.is_started) = (if suits { Phase::Running } else { Phase::Leaving }, true);
        }
        let (Guide { order, heuristic, .. }, mut is_listed) = (guide, false);
        while self.dial.is_running() {
            let mut exit = if self.table.registry.dense(problem).is_some() {
                self.dial.ahead.keep_only_current();
                // This loop has no registers to spare for the problem's fields.
                problem.run_beside(
                    problem,
                    #[inline(always)]
                    |_| self.expand_all::<true, false, P, O>(problem, heuristic, is_listed, meter),
                )
            } else if self.tree().len() + MOST_STEPS > LARGE {
                self.dial.stored.stop();
                beside!(problem, self.expand_all::<false, true, P, O>(problem, heuristic, is_listed, meter))
            } else {
                beside!(problem, self.expand_all::<false, false, P, O>(problem, heuristic, is_listed, meter))
            };
            meter.set_stored(self.tree().len());
            if matches!(exit, Ok(Exit::Full))
                && let Err(halt) = self.grow(problem, meter)
            {
                exit = Err(halt);
            }
            if !matches!(exit, Ok(Exit::Goal(_) | Exit::Full)) {
                self.note_progress();
            }
            match exit? {
                Exit::Goal(id) => return Ok(Some(id)),
                Exit::Full => is_listed = true,
                Exit::Unusual(id) => self.hand_over(problem, id, meter)?,
                Exit::Leave => self.dial.phase = Phase::Leaving,
            }
        }
        if matches!(self.dial.phase, Phase::Leaving) {
            self.reorder(order, meter)?;
            let (priority, tie_break) = (self.highest_priority, C::zero());
            self.current = self.table.listed.map(|id| Entry { priority, tie_break, id });
            self.dial.phase = Phase::Over;
        }
        Ok(None)
    }

    /// The path to a `goal` that either loop has come to, compared with the estimates if the order rests on them.
    #[inline(always)]
    pub(crate) fn plan<P: Fits<S, A, C>, O: Order<C>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        goal: Id,
    ) -> Result<PathOf<P>> {
        // Priorities never fall in Dial's loop, so only the goal's own estimate can be above the rest of the plan.
        if const { suits::<P, O, D>() }
            && self.dial.is_running()
            && self.table.node(goal).estimate == C::zero()
        {
            self.dial.stored.path_to(problem, self.table.tree(), goal)
        } else if const { O::USES_COST && O::USES_ESTIMATE } {
            self.table.path_to(problem, goal)
        } else {
            self.tree().path_to(problem, goal)
        }
    }

    /// Reserves capacity for the steps that are listed.
    fn grow(&mut self, problem: &impl Over<S>, meter: &mut Meter<'_, S>) -> Result {
        let (additional, memory) = (self.dial.ahead.steps.len() - self.dial.ahead.first, &mut meter.memory);
        if let Err(halt) = self.table.registry.reserve(problem, additional, memory) {
            meter.take_back(additional);
            return Err(halt);
        }
        self.dial.ring.reserve(additional, memory)?;
        self.dial.stored.reserve(additional, memory)
    }

    /// Queues the starts, if they suit the ring.
    #[inline(always)]
    fn fill_ring<O: Order<C>>(&mut self, meter: &mut Meter<'_, S>) -> Result<bool> {
        let (ring, starts) = (&mut self.dial.ring, self.table.tree());
        let (Some(least), ..=MOST_STEPS) = (self.start_estimate, starts.len()) else { return Ok(false) };
        let Some(first) = least.as_small_integer() else { return Ok(false) };
        ring.begin(first, &mut meter.memory)?;
        if starts.len() == 1 {
            self.dial.current = Some(0);
            return self.dial.stored.begin(&mut meter.memory).map(|()| true);
        }
        self.dial.stored.stop();
        queue_all(ring, starts.values(), O::USES_ESTIMATE, &mut meter.memory)
    }

    /// If `is_listed`, the lookahead already holds the current state's steps. `DENSE` says whether the array is in use.
    #[inline(always)]
    fn expand_all<const DENSE: bool, const AHEAD: bool, P: Fits<S, A, C>, O: Order<C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        mut is_listed: bool,
        meter: &mut Meter<'_, S>,
    ) -> Result<Exit> {
        let Dial { ring, ahead, current, stored, .. } = &mut self.dial;
        let registry = &mut self.table.registry;
        // So that the copy for an array is compiled to nothing for a problem that can have none.
        if DENSE && problem.dense_len().is_none() {
            return Ok(Exit::Leave);
        }
        let capacity =
            registry.capacity.min(stored.capacity()).min(if DENSE || AHEAD { usize::MAX } else { LARGE });
        if current.is_none() {
            *current = ring.pop();
        }
        while let Some(id) = *current {
            let (state, Link { parent, record: here }) =
                (registry.tree.state(id).clone(), registry.tree.values()[id as usize]);
            if !here.is_open() {
                *current = ring.pop();
                continue;
            }
            let is_ahead = AHEAD && ahead.is_next(id);
            if !std::mem::replace(&mut is_listed, false) {
                if !is_ahead && problem.is_goal(&state) {
                    return Ok(Exit::Goal(id));
                } else if is_wide(registry.tree.len(), ring.peak_len()) {
                    break;
                }
                ahead.steps.truncate(if AHEAD { ahead.first } else { 0 });
                if AHEAD && is_ahead {
                    registry.tree.prefetch(ring.prefetch_upcoming());
                    ahead.take_next(&registry.tree, (id, Some(here.cost)), meter)?;
                } else if problem.is_dead_end(&state) {
                    meter.tick()?;
                } else {
                    collect(problem, (&state, Some(here.cost)), meter, &mut ahead.steps)?;
                    if DENSE {
                        registry.check_sample(problem, id)?;
                    }
                }
            }
            let steps = &ahead.steps[if AHEAD { ahead.first } else { 0 }..];
            if steps.len() >= MOST_STEPS {
                return Ok(Exit::Unusual(id));
            } else if registry.tree.len() + steps.len() > capacity || ring.spare_capacity() < steps.len() {
                return Ok(Exit::Full);
            }
            let mut promising = 0_u64;
            if DENSE {
                let (may_open, mut earlier) = (registry.screen(), steps);
                while let [rest @ .., step] = earlier {
                    let Some((index, cost)) = arrival(problem, here.cost, step) else {
                        return Ok(Exit::Unusual(id));
                    };
                    (promising, earlier) = (promising << 1 | may_open(index, cost) as u64, rest);
                }
            }
            // Where states are hashed, the step back is the one that is cheap to rule out, unless its hash is at hand.
            let hashes = if is_ahead { ahead.hashes() } else { &[] };
            let before = registry.tree.states().get(parent as usize).unwrap_or(&state).clone();
            let (mut rest, mut done) = (steps.iter(), 0);
            while let Some(step @ (action, next, price)) =
                if DENSE { take_lowest(&mut promising, steps) } else { rest.next() }
            {
                let Some((index, cost)) = arrival(problem, here.cost, step) else {
                    return Ok(Exit::Unusual(id));
                };
                done += 1;
                let key = match hash_at(hashes, done - 1, &registry.tree) {
                    _ if DENSE => index,
                    Some(hash) => hash as usize,
                    None if !AHEAD && before == *next => continue,
                    None => hash_for(problem, next) as usize,
                };
                let is_usual = registry.open::<DENSE>(
                    problem,
                    (next, key, cost),
                    &mut meter.memory,
                    #[inline(always)]
                    |opened, known| {
                        let estimate = match known {
                            Some(estimate) => estimate,
                            None if problem.heap_bytes(next) != 0 => return None,
                            None => heuristic.estimate_child(problem, &state, here.estimate, action, next)?,
                        };
                        match known {
                            _ if !queue(ring, opened, (cost, estimate), O::USES_ESTIMATE) => return None,
                            _ if AHEAD => {}
                            None => stored.push(action, *price),
                            Some(_) => stored.replace(opened, action, *price),
                        }
                        Some(Link { parent: id, record: Node { cost, estimate, status: NodeStatus::Open } })
                    },
                );
                if !is_usual {
                    return Ok(Exit::Unusual(id));
                }
            }
            registry.tree.record_mut(id).status = NodeStatus::Closed;
            *current = ring.pop();
            if AHEAD
                && let Some(next) = *current
                && !ahead.is_next(next)
                && ahead.is_due(&registry.tree)
            {
                ahead.generate(problem, &registry.tree, (next, ring), meter)?;
            }
        }
        Ok(Exit::Leave)
    }

    /// Catches up with what the general loop notes at each state.
    #[cold]
    fn note_progress(&mut self) {
        let tree = self.table.tree();
        if let Some(id) = self.dial.current {
            self.highest_priority = tree.record(id).priority();
        }
        let scanned = std::mem::replace(&mut self.dial.scanned, tree.len());
        self.nearest = nearest_from(tree.values(), scanned, self.nearest);
    }

    /// Leaves the steps of `id` to the general loop. Those that were followed already are no cheaper now.
    #[cold]
    fn hand_over(&mut self, problem: &impl Over<S>, id: Id, meter: &mut Meter<'_, S>) -> Result {
        self.dial.phase = Phase::Leaving;
        self.grow(problem, meter)?;
        let (Lookahead { steps, first, .. }, table) = (&self.dial.ahead, &mut self.table);
        for step in &steps[*first..] {
            let (action, state, cost) = step.clone();
            if !cost.is_valid() {
                return Err(SearchError::InvalidCost.into());
            }
            let key = table.registry.key(problem, &state)?;
            meter.memory.push(&mut table.children, Child { action, state, cost, key })?;
        }
        table.listed = Some(id);
        Ok(())
    }
}

const fn suits<P: SearchProblem, O: Order<P::Cost>, D: Dominance<P>>() -> bool {
    O::IS_TOTAL
        && !D::PRUNES
        && !P::Cost::HAS_FLOATS
        && !P::Cost::IS_REWARD
        && !std::mem::needs_drop::<P::State>()
}

/// The dense index and the cost of a step's end, unless either is unusual.
#[inline(always)]
fn arrival<P: SearchProblem>(
    problem: &P,
    before: P::Cost,
    (_, next, step): &StepOf<P>,
) -> Option<(usize, P::Cost)> {
    let (index, len) =
        if let Some(len) = problem.dense_len() { (problem.dense_index(next), len) } else { (0, 1) };
    match before.checked_add(*step) {
        Some(cost) if index < len && step.is_valid() => Some((index, cost)),
        _ => None,
    }
}

/// Queues all `starts`, if they suit the ring.
#[inline(never)]
pub(crate) fn queue_all<C: Cost>(
    ring: &mut Ring,
    starts: &[Link<Node<C>>],
    breaks_ties: bool,
    memory: &mut Memory,
) -> Result<bool> {
    ring.reserve(starts.len(), memory)?;
    Ok((0..).zip(starts).all(|(id, start)| queue(ring, id, (C::zero(), start.record.estimate), breaks_ties)))
}

/// Returns false if the priority does not suit the ring. That of a closed state never does, as it would be lower.
#[inline(always)]
fn queue<C: Cost>(ring: &mut Ring, id: Id, (cost, estimate): (C, C), breaks_ties: bool) -> bool {
    let Some(total) = cost.checked_add(estimate) else { return false };
    match (total.as_small_integer(), estimate.as_small_integer()) {
        (Some(priority), Some(tie_break)) if ring.takes(priority) => {
            ring.push(id, priority, if breaks_ties { Some(tie_break) } else { None });
            true
        }
        _ => false,
    }
}
