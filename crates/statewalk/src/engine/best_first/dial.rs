//! A* and Dijkstra's algorithm for the common case: plain states, and priorities that rise in small whole steps.
//!
//! This is Dial's algorithm. It works on the tables of the general loop, and hands the search over to that loop at
//! the first thing that is unusual. It is kept beside it because it takes about two thirds of the time.

use std::borrow::Cow;
use std::hash::Hash;
use std::hint::select_unpredictable;

use super::BestFirst;
use crate::cost::Cost;
use crate::dominance::Pruner;
use crate::engine::order::Order;
use crate::error::SearchError;
use crate::expansion::collect;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::open_list::Ring;
use crate::problem::SearchProblem;
use crate::store::{CACHED, Id, Link, Node, Route, Status};

/// More steps from a state than this are unusual, and so are more starts.
const MOST_STEPS: usize = 64;
/// A search with this many open states, and more than a quarter of all that it has, grows exponentially. Most of its
/// work then lies in the last bucket, where the exact order of ties decides.
const WIDE: usize = 1024;

pub(super) struct Dial<S, A, C> {
    ring: Ring,
    phase: Phase,
    /// Taken from the ring, and not yet expanded in full.
    current: Option<Id>,
    steps: Vec<(A, S, C)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Unstarted,
    Running,
    /// The general loop must queue the open states.
    Leaving,
    Over,
}

impl<S, A, C> Dial<S, A, C> {
    pub(super) fn new() -> Self {
        Self { ring: Ring::default(), phase: Phase::Unstarted, current: None, steps: Vec::new() }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.ring.clear();
        (self.phase, self.current) = (Phase::Unstarted, None);
    }
}

/// Why the inner loop has returned.
enum Exit {
    Goal(Id),
    /// The steps of the current state are listed, and a table must grow for them.
    Full,
    /// The steps of this state are listed, and some may be done.
    Unusual(Id),
    /// The ring is empty, or the general loop would be faster.
    Leave,
}

impl<S: Clone + Eq + Hash, A, C: Cost, O: Order<C>, X> BestFirst<S, A, C, O, X> {
    /// Runs a search that has started until a goal is first, or else until the general loop must go on.
    #[inline(always)]
    pub(crate) fn dial<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>, Halt>
    where
        X: Pruner<P, C>,
    {
        if const { !O::RISES || X::PRUNES || C::HAS_FLOATS || C::IS_REWARD || std::mem::needs_drop::<S>() } {
            return Ok(None);
        }
        if self.dial.phase == Phase::Unstarted {
            self.dial.phase = if self.fill_ring(meter)? { Phase::Running } else { Phase::Over };
        }
        let mut is_listed = false;
        while self.dial.phase == Phase::Running {
            let exit = if self.table.registry.is_dense(problem) {
                self.run::<true, P>(problem, heuristic, is_listed, meter)
            } else {
                self.run::<false, P>(problem, heuristic, is_listed, meter)
            };
            meter.set_stored(self.tree().len());
            match exit? {
                Exit::Goal(id) => return Ok(Some(id)),
                Exit::Full => {
                    self.table.registry.reserve(problem, self.dial.steps.len(), &mut meter.memory)?;
                    self.dial.ring.reserve(self.dial.steps.len(), &mut meter.memory)?;
                    is_listed = true;
                }
                Exit::Unusual(id) => self.finish_expansion(problem, heuristic, id, meter)?,
                Exit::Leave => self.dial.phase = Phase::Leaving,
            }
        }
        if self.dial.phase == Phase::Leaving {
            let highest = self.highest_priority;
            self.reorder(meter).map(|()| self.highest_priority = highest)?;
            self.dial.phase = Phase::Over;
        }
        Ok(None)
    }

    /// Queues the starts, if they suit the ring.
    #[inline(always)]
    fn fill_ring(&mut self, meter: &mut Meter<'_, S>) -> Result<bool, Halt> {
        let (ring, starts) = (&mut self.dial.ring, self.table.tree());
        let first = self.start_estimate.and_then(Cost::as_small_integer);
        let Some(first) = first.filter(|_| starts.len() <= MOST_STEPS) else { return Ok(false) };
        ring.begin(first, &mut meter.memory)?;
        ring.reserve(starts.len(), &mut meter.memory)?;
        Ok((0..).zip(starts.records()).all(|(id, start)| queue::<C, O>(ring, id, start.cost, start.estimate)))
    }

    /// `is_listed` says that the steps of the current state are.
    #[inline(never)]
    fn run<const DENSE: bool, P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        mut is_listed: bool,
        meter: &mut Meter<'_, S>,
    ) -> Result<Exit, Halt> {
        let (registry, Dial { ring, current, steps, .. }) = (&mut self.table.registry, &mut self.dial);
        let dense_len = problem.dense_len();
        let mut taken = current.take().or_else(|| ring.pop());
        let exit = 'search: loop {
            let Some(id) = taken else { break Ok(Exit::Leave) };
            let (state, parent) = (registry.tree.state(id).clone(), *registry.tree.record(id));
            if !parent.is_open() {
                taken = ring.pop();
                continue;
            }
            if !std::mem::take(&mut is_listed) {
                if O::USES_ESTIMATE {
                    let nearest = self.nearest.unwrap_or((id, parent.estimate));
                    let is_nearer = parent.estimate.precedes(nearest.1);
                    self.nearest = Some(select_unpredictable(is_nearer, (id, parent.estimate), nearest));
                }
                if problem.is_goal(&state) {
                    break Ok(Exit::Goal(id));
                }
                if is_too_large(problem, registry.tree.len(), ring.peak_len()) {
                    break Ok(Exit::Leave);
                }
                steps.clear();
                let listed = if problem.is_dead_end(&state) {
                    meter.tick()
                } else {
                    collect(problem, &state, meter, steps)
                };
                if let Err(halt) = listed {
                    break Err(halt);
                }
            }
            if steps.len() >= MOST_STEPS {
                break Ok(Exit::Unusual(id));
            }
            if !registry.has_room(steps.len()) || ring.room() < steps.len() {
                break Ok(Exit::Full);
            }
            // The dense index and the cost of a step's end, unless either is unusual.
            let arrival = |&(_, ref next, step): &(A, S, C)| {
                let index = dense_len
                    .map_or(Some(0), |len| Some(problem.dense_index(next)).filter(|&index| index < len));
                index.zip(parent.cost.checked_add(step).filter(|_| step.is_valid()))
            };
            // A bit for each step that may open a state, with the last step lowest. One branch on all of them is
            // mispredicted less often than one on each.
            let mut promising = (1_u64 << steps.len()) - 1;
            if DENSE {
                let may_open = registry.screen();
                for step in steps.iter() {
                    let Some((index, cost)) = arrival(step) else { break 'search Ok(Exit::Unusual(id)) };
                    promising = promising << 1 | u64::from(may_open(index, cost));
                }
                promising &= (1 << steps.len()) - 1;
            }
            // From the last, so that the first successor is the newest, which leaves first among close equals.
            while promising != 0 {
                let step @ (action, next, _) = &steps[steps.len() - 1 - promising.trailing_zeros() as usize];
                promising &= promising - 1;
                let Some((index, cost)) = arrival(step) else { break 'search Ok(Exit::Unusual(id)) };
                let opened = registry.open::<DENSE>(
                    (next, index, cost),
                    &mut meter.memory,
                    #[inline(always)]
                    |opened, known| {
                        let estimate = known.or_else(|| {
                            let estimate =
                                heuristic.estimate_child(problem, &state, parent.estimate, action, next);
                            estimate.filter(|_| problem.heap_bytes(next) == 0)
                        })?;
                        let record = Node { cost, estimate, status: Status::Open };
                        queue::<C, O>(ring, opened, cost, estimate).then_some(Link { parent: id, record })
                    },
                );
                match opened {
                    Ok(true) => {}
                    Ok(false) => break 'search Ok(Exit::Unusual(id)),
                    Err(halt) => break 'search Err(halt),
                }
            }
            registry.tree.record_mut(id).status = Status::Closed;
            taken = ring.pop();
        };
        *current = taken;
        if let Some(Ok((priority, _))) = taken.map(|id| self.open.order.rank(*registry.tree.record(id))) {
            self.highest_priority = priority;
        }
        exit
    }

    /// Lets the general rule deal with the children of `id`. Those that were opened already are no cheaper now.
    #[cold]
    fn finish_expansion<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        self.dial.phase = Phase::Leaving;
        let cost_here = self.table.node(id).cost;
        for (done, (_, next, step)) in self.dial.steps.drain(..).rev().enumerate() {
            meter.keep_watch(done)?;
            if !step.is_valid() {
                return Err(SearchError::InvalidCost.into());
            }
            let arrival = (Cow::Owned(next), Route::via(id, cost_here, step));
            self.table.reach_by(problem, heuristic, arrival, meter, &mut self.open)?;
        }
        self.table.close(id);
        Ok(())
    }
}

/// Whether the general loop would be faster: it sorts ties, and overlaps the cache misses of hashing.
#[inline(always)]
fn is_too_large(problem: &impl SearchProblem, stored: usize, open: usize) -> bool {
    (open >= WIDE && open > stored / 4) || (problem.dense_len().is_none() && stored > CACHED)
}

/// Returns false if the priority does not suit the ring. That of a closed state never does, as it would be lower.
#[inline(always)]
fn queue<C: Cost, O: Order<C>>(ring: &mut Ring, id: Id, cost: C, estimate: C) -> bool {
    let priority = cost.checked_add(estimate).and_then(Cost::as_small_integer).filter(|&key| ring.takes(key));
    let (Some(priority), Some(tie_break)) = (priority, estimate.as_small_integer()) else { return false };
    ring.push(id, priority, O::USES_ESTIMATE.then_some(tie_break));
    true
}
