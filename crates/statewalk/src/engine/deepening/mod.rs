//! Iterative deepening: depth-first searches under a bound, which rises to the least value that passed it.
//! Branch and bound is one such search, under a bound that falls with each plan.

mod ancestors;
mod bounds;
mod estimator;
#[cfg(feature = "rayon")]
mod sharing;
mod stack;

use std::hash::Hash;

pub(crate) use estimator::Estimator;

use crate::engine::{checked_estimate, expand_at, starts};
use crate::meter::Meter;
use crate::outcome::{Found, PathOf, Result, SearchError, refuse_rewards};
use crate::problem::{Cost, Fits, is_below, is_less, smaller};
use crate::store::Route;
use ancestors::Ancestors;
use bounds::Bounds;
use stack::{Frame, Stack, discard};

/// `D` is the data that the heuristic carries. If `BELOW_BEST`, the bound is the best plan so far, which falls, in place
/// of a threshold that rises.
pub(crate) struct Deepening<S, A, C, D, const BELOW_BEST: bool> {
    stack: Stack<S, A, C, D>,
    /// Where nodes that own a heap are listed. Plain ones go straight into the stack, from a copy of their parent.
    children: Vec<Frame<S, A, C, D>>,
    checks_cycles: bool,
    ancestors: Ancestors<S, C>,
    bounds: Bounds<C>,
    /// Whether its costs are the problem's, and not a count of steps, so that an observer may see them.
    pub(crate) has_real_costs: bool,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, D: Copy, const BELOW_BEST: bool>
    Deepening<S, A, C, D, BELOW_BEST>
{
    pub(crate) fn new(checks_cycles: bool) -> Self {
        let mut bounds = Bounds::new(Cost::zero());
        // The first iteration's bound.
        bounds.learn(Cost::zero(), Cost::zero());
        let (stack, children, ancestors) = (Stack::new(), Vec::new(), Ancestors::new());
        Self { stack, children, checks_cycles, ancestors, bounds, has_real_costs: true }
    }

    /// No solution measures less.
    pub(crate) fn bound(&self) -> C {
        self.bounds.current
    }

    /// No solution that is still to be found measures less.
    pub(crate) fn least_untried(&self) -> Option<C> {
        self.stack.all_untried().map(Frame::total).reduce(smaller)
    }

    pub(crate) fn has_overflowed(&self) -> bool {
        self.bounds.has_overflowed && self.bounds.ceiling.is_none()
    }

    /// From now on, it looks only for plans below `cost`.
    pub(crate) fn set_ceiling(&mut self, cost: C) {
        self.bounds.ceiling = Some(cost);
    }

    /// Deepens until it has a plan, or knows that there is none.
    pub(crate) fn solve<P: Fits<S, A, C>, const CARRIES: bool>(
        &mut self,
        problem: &P,
        heuristic: &impl Estimator<P, CARRIES, Data = D>,
        meter: &mut Meter<'_, S>,
    ) -> Found<P> {
        loop {
            let plan = self.finish_iteration(problem, heuristic, meter)?;
            if plan.is_some() || !self.deepen(problem, heuristic, meter)? {
                return Ok(plan);
            }
        }
    }

    /// Begins the next iteration, or returns false if nothing passed the bound.
    pub(crate) fn deepen<P: Fits<S, A, C>, const CARRIES: bool>(
        &mut self,
        problem: &P,
        heuristic: &impl Estimator<P, CARRIES, Data = D>,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool> {
        if !BELOW_BEST {
            refuse_rewards::<C>()?;
        }
        let Some(current) =
            self.bounds.next.filter(|&next| BELOW_BEST || is_below(next, self.bounds.ceiling))
        else {
            return if self.has_overflowed() { Err(SearchError::CostOverflow.into()) } else { Ok(false) };
        };
        let mut bounds = Bounds::new(current);
        bounds.ceiling = self.bounds.ceiling;
        let listed = starts(problem, meter, |state, meter| {
            let Some((estimate, data)) = heuristic.of_start(problem, &state) else { return Ok(()) };
            checked_estimate(Some(estimate))?;
            if bounds.admit(BELOW_BEST, Cost::zero(), estimate) {
                let heap_bytes = problem.heap_bytes(&state);
                let start = Frame { state, action: None, cost: Cost::zero(), estimate, data, parent: 0 };
                meter.memory.push_owner(&mut self.stack.nodes, start, heap_bytes)?;
            }
            Ok(())
        });
        listed.inspect_err(|_| self.stack.trim(problem, &mut meter.memory))?;
        self.stack.next = 0..self.stack.nodes.len();
        meter.set_stored(self.stack.nodes.len());
        self.bounds = bounds;
        Ok(true)
    }

    /// Searches on within the current bound, until a goal or the iteration's end.
    pub(crate) fn finish_iteration<P: Fits<S, A, C>, const CARRIES: bool>(
        &mut self,
        problem: &P,
        heuristic: &impl Estimator<P, CARRIES, Data = D>,
        meter: &mut Meter<'_, S>,
    ) -> Found<P> {
        // A test of this in the loop would cost a twelfth.
        let dive = if self.checks_cycles {
            Self::dive::<P, _, CARRIES, true>
        } else {
            Self::dive::<P, _, CARRIES, false>
        };
        let Some(cost) = dive(self, problem, heuristic, meter)? else { return Ok(None) };
        let stored = self.stack.back_from(self.stack.next.start + 1).map(|node| (node.cost, node.estimate));
        let path = self.stack.path(problem, false)?.check_stored(problem, stored)?;
        self.bounds.ceiling = Some(cost);
        Ok(Some(path))
    }

    /// Stops when a goal is next, and returns its cost.
    #[inline(never)]
    fn dive<
        P: Fits<S, A, C>,
        H: Estimator<P, CARRIES, Data = D>,
        const CARRIES: bool,
        const CHECKS_CYCLES: bool,
    >(
        &mut self,
        problem: &P,
        heuristic: &H,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<C>> {
        while let Some(node) = self.stack.nodes.get(self.stack.next.start) {
            let is_below_best = |value| !BELOW_BEST || is_below(value, self.bounds.ceiling);
            let done = if !is_below_best(node.total()) {
                // A plan has ruled it out since it was listed.
                Ok(())
            } else if problem.is_goal(&node.state) && is_below_best(node.cost) {
                return Ok(Some(node.cost));
            } else if problem.is_dead_end(&node.state) {
                meter.tick()
            } else {
                self.expand::<P, CARRIES, CHECKS_CYCLES>(problem, heuristic, meter)
            };
            if let Err(halt) = done.and_then(|()| self.stack.advance(problem, &mut meter.memory)) {
                // The node is still next, and is expanded again.
                discard(problem, &mut self.children, 0, &mut meter.memory);
                self.stack.trim(problem, &mut meter.memory);
                return Err(halt);
            }
        }
        Ok(None)
    }

    /// Adds the next node's children within the bound to the stack.
    #[inline(always)]
    fn expand<P: Fits<S, A, C>, const CARRIES: bool, const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        heuristic: &impl Estimator<P, CARRIES, Data = D>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let Self { stack, children, ancestors, bounds, has_real_costs, .. } = self;
        let link = stack.next.start + 1;
        let owns_heap = std::mem::needs_drop::<Frame<S, A, C, D>>();
        let copy;
        let (parent, listed) = if owns_heap {
            (&stack.nodes[link - 1], &mut *children)
        } else {
            copy = stack.nodes[link - 1].clone();
            (&copy, &mut stack.nodes)
        };
        if CHECKS_CYCLES {
            ancestors.enter(problem, parent.parent, (link, &parent.state, parent.cost), &mut meter.memory)?;
        }
        expand_at(
            problem,
            (&parent.state, has_real_costs.then_some(parent.cost)),
            meter,
            |action| parent.action.as_ref().is_some_and(|previous| problem.undoes(action, previous)),
            #[inline(always)]
            |action, state, step, meter| {
                let cost = Route::via(0, parent.cost, step).cost()?;
                // Before the bound, which a cycle must not raise: an unsolvable search would never end.
                if CHECKS_CYCLES && let Some(before) = ancestors.cost_of(&state) {
                    let is_endless = C::IS_REWARD && cost.is_some_and(|cost| is_less(cost, before));
                    return if is_endless { Err(SearchError::RewardCycle.into()) } else { Ok(()) };
                }
                let Some(cost) = cost else {
                    bounds.has_overflowed = true;
                    return Ok(());
                };
                let known = (&parent.state, parent.estimate, &parent.data);
                let Some((estimate, data)) = heuristic.of_child(problem, known, &action, &state) else {
                    return Ok(());
                };
                checked_estimate(Some(estimate))?;
                if bounds.admit(BELOW_BEST, cost, estimate) {
                    let heap_bytes = problem.heap_bytes(&state);
                    let child = Frame { state, action: Some(action), cost, estimate, data, parent: link };
                    meter.memory.push_owner(listed, child, heap_bytes)?;
                }
                Ok(())
            },
        )?;
        let estimate = parent.estimate;
        stack.note(link, estimate);
        if owns_heap {
            meter.reserve(&mut stack.nodes, children.len())?;
            stack.nodes.append(children);
        }
        if stack.nodes.len() > stack.next.end {
            meter.set_stored(stack.nodes.len());
            if BELOW_BEST && stack.nodes.len() > stack.next.end + 1 {
                best_first(&mut stack.nodes[stack.next.end..]);
            }
        }
        Ok(())
    }

    /// The path to the smallest estimate that has been expanded.
    pub(crate) fn partial_path<P: Fits<S, A, C>>(&self, problem: &P) -> Option<PathOf<P>> {
        self.stack.path(problem, true).ok()
    }
}

/// Orders siblings by their totals, and keeps the order of ties.
#[inline(always)]
fn best_first<S: Clone, A: Clone, C: Cost, D: Copy>(siblings: &mut [Frame<S, A, C, D>]) {
    match siblings {
        [first, second] if second.total() < first.total() => std::mem::swap(first, second),
        [_, _] => {}
        // By `partial_cmp`, which is a total order as sorting needs. `precedes` need not be one.
        _ => siblings.sort_by(|a, b| a.total().partial_cmp(&b.total()).unwrap_or(std::cmp::Ordering::Equal)),
    }
}
