//! What the bound of iterative deepening limits.

use std::marker::PhantomData;

use super::hints::{Estimate, Estimator};
use crate::cost::Cost;
use crate::halt::Halt;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::solution::Guarantee;

/// What the bound limits.
pub(crate) trait Measure<P: SearchProblem> {
    type Value: Cost;
    type Heuristic;
    /// What a state hands to its children.
    type Data: Copy;
    const GUARANTEE: Guarantee;
    /// Whether the bound is the best plan so far, which falls, in place of a threshold that rises.
    const IS_BELOW_BEST: bool = false;

    fn of_step(cost: P::Cost) -> Self::Value;
    fn estimate(
        heuristic: &Self::Heuristic,
        problem: &P,
        state: &P::State,
    ) -> Estimate<Self::Value, Self::Data>;
    fn estimate_child(
        heuristic: &Self::Heuristic,
        problem: &P,
        parent: (&P::State, Self::Value, &Self::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<Self::Value, Self::Data>;

    /// As `Path::check_stored`.
    fn check_estimates(
        path: Path<P>,
        _: &P,
        _: impl Iterator<Item = (Self::Value, Self::Value)> + Clone,
    ) -> Result<Path<P>, Halt> {
        Ok(path)
    }
}

/// The number of steps.
pub(crate) enum BySteps {}

impl<P: SearchProblem> Measure<P> for BySteps {
    type Value = u64;
    type Heuristic = ();
    type Data = ();
    const GUARANTEE: Guarantee = Guarantee::FewestSteps;

    fn of_step(_: P::Cost) -> u64 {
        1
    }

    fn estimate((): &(), _: &P, _: &P::State) -> Estimate<u64, ()> {
        Some((0, ()))
    }

    fn estimate_child(
        (): &(),
        _: &P,
        _: (&P::State, u64, &()),
        _: &P::Action,
        _: &P::State,
    ) -> Estimate<u64, ()> {
        Some((0, ()))
    }
}

/// The cost, plus a heuristic's estimate.
pub(crate) struct ByCost<H, const CARRIES: bool, const IS_BELOW_BEST: bool = false>(PhantomData<H>);

impl<P: SearchProblem, H: Estimator<P, CARRIES>, const CARRIES: bool, const IS_BELOW_BEST: bool> Measure<P>
    for ByCost<H, CARRIES, IS_BELOW_BEST>
{
    const IS_BELOW_BEST: bool = IS_BELOW_BEST;
    type Value = P::Cost;
    type Heuristic = H;
    type Data = H::Data;
    const GUARANTEE: Guarantee = Guarantee::Cheapest;

    #[inline(always)]
    fn of_step(cost: P::Cost) -> P::Cost {
        cost
    }

    fn estimate(heuristic: &H, problem: &P, state: &P::State) -> Estimate<P::Cost, H::Data> {
        H::of_start(heuristic, problem, state)
    }

    #[inline(always)]
    fn estimate_child(
        heuristic: &H,
        problem: &P,
        parent: (&P::State, P::Cost, &H::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<P::Cost, H::Data> {
        H::of_child(heuristic, problem, parent, action, child)
    }

    fn check_estimates(
        path: Path<P>,
        problem: &P,
        stored: impl Iterator<Item = (P::Cost, P::Cost)> + Clone,
    ) -> Result<Path<P>, Halt> {
        path.check_stored(problem, stored)
    }
}
