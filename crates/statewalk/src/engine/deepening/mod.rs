//! Iterative deepening: depth-first searches under a bound, which rises to the least value that passed it.
//! Branch and bound is one such search, under a bound that falls with each plan.

mod ancestors;
mod bounds;
mod hints;
mod measure;
#[cfg(feature = "rayon")]
mod sharing;
mod tree;

use std::sync::Arc;

pub(crate) use hints::{Estimator, Redundancy};
pub(crate) use measure::{ByCost, BySteps, Measure};

use super::incumbent::is_below;
use crate::cost::{Cost, is_same_sum, refuse_rewards, smaller};
use crate::error::SearchError;
use crate::expansion::{expand_except, starts};
use crate::halt::Halt;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Verdict;
use crate::solution::Solution;
use crate::store::{Route, checked_estimate};
use ancestors::Ancestors;
use bounds::Bounds;
use tree::{Node, Tree, discard};

pub(crate) struct Deepening<P: SearchProblem, M: Measure<P>, R> {
    heuristic: Arc<M::Heuristic>,
    rule: R,
    tree: Tree<P, M>,
    /// Where nodes that own a heap are listed. Plain ones go straight into the tree, from a copy of their parent.
    children: Vec<Node<P, M>>,
    checks_cycles: bool,
    ancestors: Ancestors<P, M::Value>,
    bounds: Bounds<M::Value>,
}

impl<P: SearchProblem, M: Measure<P>, R: Redundancy<P>> Deepening<P, M, R> {
    pub(crate) fn new(heuristic: Arc<M::Heuristic>, rule: R, checks_cycles: bool) -> Self {
        let mut bounds = Bounds::new(Cost::zero());
        // The first iteration's bound.
        bounds.learn(Cost::zero(), Cost::zero());
        let (tree, children, ancestors) = (Tree::new(), Vec::new(), Ancestors::new());
        Self { heuristic, rule, tree, children, checks_cycles, ancestors, bounds }
    }

    /// No solution measures less.
    pub(crate) fn bound(&self) -> M::Value {
        self.bounds.current
    }

    /// No solution that is still to be found measures less.
    pub(crate) fn least_untried(&self) -> Option<M::Value> {
        self.tree.all_untried().map(Node::total).reduce(smaller)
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
        let Some(current) = self.bounds.next() else {
            return if self.bounds.has_overflowed {
                Err(SearchError::CostOverflow.into())
            } else {
                Ok(false)
            };
        };
        let mut bounds = Bounds::new(current);
        let listed = starts(problem, meter, |state, meter| {
            let Some((estimate, data)) = M::estimate(&self.heuristic, problem, &state) else { return Ok(()) };
            checked_estimate(Some(estimate))?;
            if bounds.admit(M::IS_BELOW_BEST, Cost::zero(), estimate) {
                let heap_bytes = problem.heap_bytes(&state);
                let start = Node { state, action: None, cost: Cost::zero(), estimate, data, parent: 0 };
                meter.memory.push_owner(&mut self.tree.nodes, start, heap_bytes)?;
            }
            Ok(())
        });
        listed.inspect_err(|_| self.tree.trim(problem, &mut meter.memory))?;
        self.tree.next = 0..self.tree.nodes.len();
        meter.set_stored(self.tree.nodes.len());
        self.bounds = bounds;
        Ok(true)
    }

    /// Searches on within the current bound, until a goal or the iteration's end.
    pub(crate) fn finish_iteration(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<Solution<P>>, Halt> {
        // As an argument of its own, the compiler knows that it stays the same, and keeps its tables in registers.
        let heuristic = Arc::clone(&self.heuristic);
        let goal = match self.checks_cycles {
            true => self.dive::<true>(problem, &heuristic, meter)?,
            false => self.dive::<false>(problem, &heuristic, meter)?,
        };
        let Some(cost) = goal else { return Ok(None) };
        let path = Path::through(problem, self.tree.states_to(self.tree.next.start + 1))?;
        let path = M::check_estimates(path, problem, self.tree.estimates_from(self.tree.next.start + 1))?;
        self.bounds.ceiling = Some(cost);
        Ok(Some(Solution::new(path, M::GUARANTEE)))
    }

    /// Stops when a goal is next, and returns its cost. It is compiled with and without the check for cycles.
    #[inline(never)]
    fn dive<const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        heuristic: &M::Heuristic,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<M::Value>, Halt> {
        while let Some(node) = self.tree.nodes.get(self.tree.next.start) {
            let is_below_best = |value| !M::IS_BELOW_BEST || is_below(value, self.bounds.ceiling);
            let done = if !is_below_best(node.total()) {
                // A plan has ruled it out since it was listed.
                Ok(())
            } else if problem.is_goal(&node.state) && is_below_best(node.cost) {
                return Ok(Some(node.cost));
            } else if problem.is_dead_end(&node.state) {
                meter.tick()
            } else {
                self.expand::<CHECKS_CYCLES>(problem, heuristic, meter)
            };
            if let Err(halt) = done.and_then(|()| self.tree.advance(problem, &mut meter.memory)) {
                // The node is still next, and is expanded again.
                discard(problem, &mut self.children, 0, &mut meter.memory);
                self.tree.trim(problem, &mut meter.memory);
                return Err(halt);
            }
        }
        Ok(None)
    }

    /// Adds the next node's children within the bound to the tree.
    #[inline(always)]
    fn expand<const CHECKS_CYCLES: bool>(
        &mut self,
        problem: &P,
        heuristic: &M::Heuristic,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let Self { rule, tree, children, ancestors, bounds, .. } = self;
        let link = tree.next.start + 1;
        let owns_heap = std::mem::needs_drop::<Node<P, M>>();
        let copy;
        let (parent, listed) = if owns_heap {
            (&tree.nodes[link - 1], &mut *children)
        } else {
            copy = tree.nodes[link - 1].clone();
            (&copy, &mut tree.nodes)
        };
        if CHECKS_CYCLES {
            ancestors.enter(problem, parent.parent, (link, &parent.state, parent.cost), &mut meter.memory)?;
        }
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
                if CHECKS_CYCLES && let Some(before) = ancestors.cost_of(&state) {
                    let earns = |cost: M::Value| cost.precedes(before) && !is_same_sum(cost, before);
                    let is_endless = M::Value::IS_REWARD && cost.is_some_and(earns);
                    return if is_endless { Err(SearchError::RewardCycle.into()) } else { Ok(()) };
                }
                let Some(cost) = cost else {
                    bounds.has_overflowed = true;
                    return Ok(());
                };
                let known = (&parent.state, parent.estimate, &parent.data);
                let Some((estimate, data)) = M::estimate_child(heuristic, problem, known, &action, &state)
                else {
                    return Ok(());
                };
                checked_estimate(Some(estimate))?;
                if bounds.admit(M::IS_BELOW_BEST, cost, estimate) {
                    let heap_bytes = problem.heap_bytes(&state);
                    let child = Node { state, action: Some(action), cost, estimate, data, parent: link };
                    meter.memory.push_owner(listed, child, heap_bytes)?;
                }
                Ok(())
            },
        )?;
        let estimate = parent.estimate;
        tree.note(link, estimate);
        if owns_heap {
            meter.reserve(&mut tree.nodes, children.len())?;
            tree.nodes.append(children);
        }
        if tree.nodes.len() > tree.next.end {
            meter.set_stored(tree.nodes.len());
            if M::IS_BELOW_BEST && tree.nodes.len() > tree.next.end + 1 {
                best_first(&mut tree.nodes[tree.next.end..]);
            }
        }
        Ok(())
    }

    /// The path to the smallest estimate that has been expanded.
    pub(crate) fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        Path::through(problem, self.tree.states_to_nearest()).ok()
    }
}

/// Orders siblings by their totals, and keeps the order of ties.
#[inline(always)]
fn best_first<P: SearchProblem, M: Measure<P>>(siblings: &mut [Node<P, M>]) {
    match siblings {
        [first, second] if second.total() < first.total() => std::mem::swap(first, second),
        [_, _] => {}
        // By `partial_cmp`, which is a total order as sorting needs. `precedes` need not be one.
        _ => siblings.sort_by(|a, b| a.total().partial_cmp(&b.total()).unwrap_or(std::cmp::Ordering::Equal)),
    }
}
