//! Two heuristics as one. Nest them for more.

use super::Heuristic;
use crate::cost::{capped_sum, larger};
use crate::{Cost, SearchProblem};

/// The larger of two estimates. It is admissible if both are.
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(A, B);

impl<A, B> Max<A, B> {
    /// The maximum of `first` and `second`.
    pub fn new(first: A, second: B) -> Self {
        Self(first, second)
    }
}

impl<P: SearchProblem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Max<A, B> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        combine(self.0.estimate(problem, state), self.1.estimate(problem, state), larger)
    }

    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(combine(self.0.try_estimate(problem, state)?, self.1.try_estimate(problem, state)?, larger))
    }
}

/// The sum of two estimates. It is admissible if both are, and each step's cost is split between them, so
/// that no part of it is counted twice. Where the sum overflows, it is the larger of the two.
#[derive(Clone, Copy, Debug)]
pub struct Sum<A, B>(A, B);

impl<A, B> Sum<A, B> {
    /// The sum of `first` and `second`.
    pub fn new(first: A, second: B) -> Self {
        Self(first, second)
    }
}

impl<P: SearchProblem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Sum<A, B> {
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        combine(self.0.estimate(problem, state), self.1.estimate(problem, state), capped_sum)
    }

    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(combine(self.0.try_estimate(problem, state)?, self.1.try_estimate(problem, state)?, capped_sum))
    }
}

/// Passes an invalid estimate on, so that the search reports it and the other cannot hide it.
fn combine<C: Cost>(first: C, second: C, operation: impl Fn(C, C) -> C) -> C {
    [first, second]
        .into_iter()
        .find(|estimate| !estimate.is_valid())
        .unwrap_or_else(|| operation(first, second))
}
