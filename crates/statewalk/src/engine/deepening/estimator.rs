//! A heuristic as the depth-first strategies ask it, with or without carried data.
//! The trait is public only so that it can bound the strategies, and cannot be named outside.

use crate::heuristic::{Carrying, Heuristic};
use crate::problem::SearchProblem;

/// A state's estimate and data, or `None` if it leads to no goal.
pub(super) type Estimate<V, D> = Option<(V, D)>;

/// A heuristic as the engine asks it: as [`Carrying`] if it `CARRIES`, and otherwise with no data.
pub trait Estimator<P: SearchProblem, const CARRIES: bool> {
    type Data: Copy;

    fn of_start(&self, problem: &P, state: &P::State) -> Estimate<P::Cost, Self::Data>;

    fn of_child(
        &self,
        problem: &P,
        parent: (&P::State, P::Cost, &Self::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<P::Cost, Self::Data>;
}

impl<P: SearchProblem, H: Heuristic<P>> Estimator<P, false> for H {
    type Data = ();

    fn of_start(&self, problem: &P, state: &P::State) -> Estimate<P::Cost, ()> {
        Some((self.try_estimate(problem, state)?, ()))
    }

    #[inline(always)]
    fn of_child(
        &self,
        problem: &P,
        (parent, estimate, ()): (&P::State, P::Cost, &()),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<P::Cost, ()> {
        Some((self.estimate_child(problem, parent, estimate, action, child)?, ()))
    }
}

impl<P: SearchProblem, H: Carrying<P>> Estimator<P, true> for H {
    type Data = H::Data;

    fn of_start(&self, problem: &P, state: &P::State) -> Estimate<P::Cost, H::Data> {
        self.estimate_with_data(problem, state)
    }

    #[inline(always)]
    fn of_child(
        &self,
        problem: &P,
        (parent, _, data): (&P::State, P::Cost, &H::Data),
        action: &P::Action,
        child: &P::State,
    ) -> Estimate<P::Cost, H::Data> {
        self.estimate_from_data(problem, parent, data, action, child)
    }
}
