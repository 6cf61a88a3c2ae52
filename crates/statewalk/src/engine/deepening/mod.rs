//! Iterative deepening: depth-first searches under a bound, which rises to the least value that passed it.
//! Branch and bound is one such search, under a bound that falls with each plan.

mod hints;
mod measure;
#[cfg(feature = "rayon")]
mod sharing;
mod trail;

pub(crate) use hints::{Estimator, Redundancy};
pub(crate) use measure::{ByCost, BySteps, Measure};

use super::incumbent::is_below;
use crate::cost::{Cost, is_same_sum, refuse_rewards, smaller};
use crate::error::SearchError;
use crate::expansion::{expand_except, starts};
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Verdict;
use crate::solution::Solution;
use crate::store::{Route, checked_estimate};
use measure::Bounds;
use trail::Trail;

/// A state within the bound that is still to be expanded.
struct Node<P: SearchProblem, M: Measure<P>> {
    state: P::State,
    /// `None` for a start.
    action: Option<P::Action>,
    cost: M::Value,
    estimate: M::Value,
    data: M::Data,
    /// Its ancestors are this many states at the beginning of the trail.
    depth: usize,
}

impl<P: SearchProblem, M: Measure<P>> Node<P, M> {
    #[inline(always)]
    fn total(&self) -> M::Value {
        self.cost.with_estimate(self.estimate).unwrap_or(self.cost)
    }
}

pub(crate) struct Deepening<P: SearchProblem, M: Measure<P>, R> {
    measure: M,
    rule: R,
    stack: Vec<Node<P, M>>,
    trail: Trail<P::State, M::Value>,
    bounds: Bounds<M::Value>,
}

impl<P: SearchProblem, M: Measure<P>, R: Redundancy<P>> Deepening<P, M, R> {
    pub(crate) fn new(measure: M, rule: R, checks_cycles: bool) -> Self {
        let bounds =
            Bounds { current: Cost::zero(), next: Some(Cost::zero()), ceiling: None, has_overflowed: false };
        Self { measure, rule, stack: Vec::new(), trail: Trail::new(checks_cycles), bounds }
    }

    /// No solution measures less.
    pub(crate) fn bound(&self) -> M::Value {
        self.bounds.current
    }

    /// No solution that is still to be found measures less.
    pub(crate) fn least_untried(&self) -> Option<M::Value> {
        self.stack.iter().map(Node::total).reduce(smaller)
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.bounds.has_overflowed
    }

    pub(crate) fn solve(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        loop {
            if let Some(solution) = self.finish_iteration(problem, meter)? {
                return Ok(Verdict::Solved(solution));
            }
            if !self.deepen(problem, meter)? {
                return Ok(Verdict::Unsolvable);
            }
        }
    }

    /// Begins the next iteration, or returns false if nothing passed the bound.
    pub(crate) fn deepen(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<bool, Halt> {
        if !M::IS_BELOW_BEST {
            refuse_rewards::<M::Value>()?;
        }
        let Some(current) = self.bounds.next else {
            return if self.bounds.has_overflowed {
                Err(SearchError::CostOverflow.into())
            } else {
                Ok(false)
            };
        };
        let mut bounds = Bounds { current, next: None, ceiling: None, has_overflowed: false };
        let listed = starts(problem, meter, |state, meter| {
            let Some((estimate, data)) = self.measure.estimate(problem, &state) else { return Ok(()) };
            checked_estimate(Some(estimate))?;
            if bounds.admit(M::IS_BELOW_BEST, Cost::zero(), estimate) {
                meter.reserve(&mut self.stack, 1)?;
                meter.reserve_bytes(problem.heap_bytes(&state))?;
                self.stack.push(Node { state, action: None, cost: Cost::zero(), estimate, data, depth: 0 });
            }
            Ok(())
        });
        listed.inspect_err(|_| discard(problem, self.stack.drain(..), &mut meter.memory))?;
        self.stack.reverse();
        meter.set_stored(self.stack.len());
        self.bounds = bounds;
        Ok(true)
    }

    /// Searches on within the current bound, until a goal or the end of the stack.
    pub(crate) fn finish_iteration(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<Solution<P>>, Halt> {
        let is_at_goal = match self.trail.checks_cycles() {
            true => self.dive::<true>(problem, meter)?,
            false => self.dive::<false>(problem, meter)?,
        };
        let Some(goal) = self.stack.last().filter(|_| is_at_goal) else { return Ok(None) };
        let states = self.trail.states()[..goal.depth].iter().chain([&goal.state]).cloned().collect();
        let path = Path::through(problem, states)?;
        self.bounds.ceiling = Some(goal.cost);
        Ok(Some(Solution::new(path, M::GUARANTEE)))
    }

    /// Returns whether a goal is on top of the stack. It is compiled with and without the check for cycles.
    #[inline(never)]
    fn dive<const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Halt> {
        let Some(mut node) = self.pop(problem, meter) else { return Ok(false) };
        loop {
            if problem.is_goal(&node.state) && (!M::IS_BELOW_BEST || is_below(node.cost, self.bounds.ceiling))
            {
                self.stack.push(node);
                return Ok(true);
            }
            let mut first_child = None;
            let done = match problem.is_dead_end(&node.state) {
                true => meter.tick().map(|()| false),
                false => self.expand::<CHECKS_CYCLES>(problem, &node, &mut first_child, meter).map(|()| true),
            };
            match done {
                Ok(true) => {
                    self.trail.put(problem, node.depth, node.state, &mut meter.memory);
                    self.trail.note(node.depth, node.estimate);
                }
                Ok(false) => meter.release_bytes(problem.heap_bytes(&node.state)),
                Err(halt) => {
                    self.stack.push(node);
                    return Err(halt);
                }
            }
            node = match first_child {
                Some(child) => child,
                None => match self.pop(problem, meter) {
                    Some(older) => older,
                    None => return Ok(false),
                },
            };
        }
    }

    /// The next untried state, without those that a plan has ruled out since they were stacked.
    #[inline(always)]
    fn pop(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Option<Node<P, M>> {
        loop {
            let node = self.stack.pop()?;
            if !M::IS_BELOW_BEST || is_below(node.total(), self.bounds.ceiling) {
                return Some(node);
            }
            meter.release_bytes(problem.heap_bytes(&node.state));
        }
    }

    /// Hands over the first child within the bound, and stacks the others. Branch and bound sorts them, and
    /// stacks the first too if another is better. After a halt, it can be repeated.
    #[inline(always)]
    fn expand<const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        parent: &Node<P, M>,
        first_child: &mut Option<Node<P, M>>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        if parent.depth >= self.trail.states().len() {
            self.trail.reserve(parent.depth, &mut meter.memory)?;
            meter.set_stored(parent.depth + 1 + self.stack.len());
        }
        if CHECKS_CYCLES {
            self.trail.backtrack(problem, parent.depth, &mut meter.memory);
            self.trail.add_member(problem, &parent.state, parent.cost, &mut meter.memory)?;
        }
        let older = self.stack.len();
        if let Err(halt) = self.generate::<CHECKS_CYCLES>(problem, parent, first_child, meter) {
            meter.release_bytes(first_child.take().map_or(0, |child| problem.heap_bytes(&child.state)));
            discard(problem, self.stack.drain(older..), &mut meter.memory);
            return Err(halt);
        }
        if self.stack.len() > older {
            // So that they are tried in the problem's order.
            self.stack[older..].reverse();
            if M::IS_BELOW_BEST {
                let others = &self.stack[older..];
                let is_beaten =
                    |first: &mut Node<P, _>| others.iter().any(|other| other.total() < first.total());
                if let Some(first) = first_child.take_if(is_beaten) {
                    self.stack.push(first);
                }
                best_last(&mut self.stack[older..]);
            }
            meter.set_stored(self.trail.states().len() + self.stack.len());
        }
        Ok(())
    }

    #[inline(always)]
    fn generate<const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        parent: &Node<P, M>,
        first_child: &mut Option<Node<P, M>>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let Self { measure, rule, stack, trail, bounds } = self;
        expand_except(
            problem,
            &parent.state,
            meter,
            |action| {
                parent.action.as_ref().is_some_and(|previous| {
                    problem.undoes(action, previous) || rule.is_redundant(problem, action, previous)
                })
            },
            #[inline(always)]
            |action, state, step, meter| {
                let cost = Route::via(0, parent.cost, M::of_step(step)).cost()?;
                // Before the bound, which a cycle must not raise: an unsolvable search would never end.
                if CHECKS_CYCLES && let Some(before) = trail.cost_of(&state) {
                    let earns = |cost: M::Value| cost.precedes(before) && !is_same_sum(cost, before);
                    let is_endless = M::Value::IS_REWARD && cost.is_some_and(earns);
                    return if is_endless { Err(SearchError::RewardCycle.into()) } else { Ok(()) };
                }
                let Some(cost) = cost else {
                    bounds.has_overflowed = true;
                    return Ok(());
                };
                let known = (&parent.state, parent.estimate, &parent.data);
                let Some((estimate, data)) = measure.estimate_child(problem, known, &action, &state) else {
                    return Ok(());
                };
                checked_estimate(Some(estimate))?;
                if bounds.admit(M::IS_BELOW_BEST, cost, estimate) {
                    let is_stacked = first_child.is_some();
                    if is_stacked {
                        // One more, to put back a first child whose expansion is halted.
                        meter.reserve(stack, 2)?;
                    }
                    meter.reserve_bytes(problem.heap_bytes(&state))?;
                    let child =
                        Node { state, action: Some(action), cost, estimate, data, depth: parent.depth + 1 };
                    if is_stacked { stack.push(child) } else { *first_child = Some(child) }
                }
                Ok(())
            },
        )
    }

    /// The path to the smallest estimate that has been expanded.
    pub(crate) fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        Path::through(problem, self.trail.to_nearest()).ok()
    }
}

/// Orders siblings so that the lowest total is on top, and keeps the order of ties.
#[inline(always)]
fn best_last<P: SearchProblem, M: Measure<P>>(siblings: &mut [Node<P, M>]) {
    match siblings {
        [below, top] if below.total() < top.total() => std::mem::swap(below, top),
        [_] | [_, _] => {}
        // By `partial_cmp`, which is a total order as sorting needs. `precedes` need not be one.
        _ => siblings.sort_by(|a, b| b.total().partial_cmp(&a.total()).unwrap_or(std::cmp::Ordering::Equal)),
    }
}

/// Drops nodes whose heap was counted.
#[inline(always)]
fn discard<P: SearchProblem, M: Measure<P>>(
    problem: &P,
    nodes: impl Iterator<Item = Node<P, M>>,
    memory: &mut Memory,
) {
    memory.release(nodes.map(|node| problem.heap_bytes(&node.state)).sum());
}
