//! What the bound of iterative deepening limits, and how it rises.

use std::sync::Arc;

use super::hints::{Estimate, Estimator};
use crate::cost::{Cost, is_cheaper};
use crate::engine::incumbent::is_below;
use crate::problem::SearchProblem;
use crate::solution::Guarantee;

/// What the bound limits.
pub(crate) trait Measure<P: SearchProblem> {
    type Value: Cost;
    /// What a state hands to its children.
    type Data: Copy;
    const GUARANTEE: Guarantee;
    /// Whether the bound is the best plan so far, which falls, in place of a threshold that rises.
    const IS_BELOW_BEST: bool = false;

    fn of_step(cost: P::Cost) -> Self::Value;
    fn estimate(&self, problem: &P, state: &P::State) -> Estimate<Self::Value, Self::Data>;
    fn estimate_child(
        &self,
        problem: &P,
        parent: (&P::State, Self::Value, &Self::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<Self::Value, Self::Data>;
}

/// The number of steps.
pub(crate) struct BySteps;

impl<P: SearchProblem> Measure<P> for BySteps {
    type Value = u64;
    type Data = ();
    const GUARANTEE: Guarantee = Guarantee::FewestSteps;

    fn of_step(_: P::Cost) -> u64 {
        1
    }

    fn estimate(&self, _: &P, _: &P::State) -> Estimate<u64, ()> {
        Some((0, ()))
    }

    fn estimate_child(
        &self,
        _: &P,
        _: (&P::State, u64, &()),
        _: &P::Action,
        _: &P::State,
    ) -> Estimate<u64, ()> {
        Some((0, ()))
    }
}

/// The cost, plus a heuristic's estimate.
pub(crate) struct ByCost<H, const CARRIES: bool, const IS_BELOW_BEST: bool = false>(pub(crate) Arc<H>);

impl<P: SearchProblem, H: Estimator<P, CARRIES>, const CARRIES: bool, const IS_BELOW_BEST: bool> Measure<P>
    for ByCost<H, CARRIES, IS_BELOW_BEST>
{
    const IS_BELOW_BEST: bool = IS_BELOW_BEST;
    type Value = P::Cost;
    type Data = H::Data;
    const GUARANTEE: Guarantee = Guarantee::Cheapest;

    #[inline(always)]
    fn of_step(cost: P::Cost) -> P::Cost {
        cost
    }

    fn estimate(&self, problem: &P, state: &P::State) -> Estimate<P::Cost, H::Data> {
        H::of_start(&self.0, problem, state)
    }

    #[inline(always)]
    fn estimate_child(
        &self,
        problem: &P,
        parent: (&P::State, P::Cost, &H::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<P::Cost, H::Data> {
        H::of_child(&self.0, problem, parent, action, child)
    }
}

/// The bound of this iteration, and what has been learnt for the next.
#[derive(Clone, Copy)]
pub(super) struct Bounds<V> {
    pub(super) current: V,
    pub(super) next: Option<V>,
    /// Replaces those two in branch and bound: the cost of the best plan so far.
    pub(super) ceiling: Option<V>,
    pub(super) has_overflowed: bool,
}

impl<V: Cost> Bounds<V> {
    /// Whether a state is within the current bound. If not, it may set the next.
    #[inline(always)]
    pub(super) fn admit(&mut self, is_below_best: bool, cost: V, estimate: V) -> bool {
        match cost.with_estimate(estimate) {
            Some(total) if is_below_best => return is_below(total, self.ceiling),
            Some(total) if !is_cheaper(self.current, total) => return true,
            Some(total) if self.next.is_none_or(|next| total.precedes(next)) => self.next = Some(total),
            Some(_) => {}
            None => self.has_overflowed = true,
        }
        false
    }
}
