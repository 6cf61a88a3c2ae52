//! Two heuristics as one. Nest them for more.

use crate::heuristic::{Carrying, Heuristic};
use crate::problem::{Cost, SearchProblem, capped_sum, larger};

/// The larger of two estimates. It is admissible if both are.
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(A, B);

/// The sum of two estimates. It is admissible if both are, and each step's cost is split between them, so
/// that no part of it is counted twice. Where the sum overflows, it is the larger of the two.
#[derive(Clone, Copy, Debug)]
pub struct Sum<A, B>(A, B);

macro_rules! combine_by {
    ($combination:ident, $operation:ident) => {
        impl<A, B> $combination<A, B> {
            /// Combines `first` and `second`.
            pub fn new(first: A, second: B) -> Self {
                Self(first, second)
            }
        }

        impl<P: SearchProblem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for $combination<A, B> {
            #[inline]
            fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
                combine(self.0.estimate(problem, state), self.1.estimate(problem, state), $operation)
            }

            #[inline(always)]
            fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
                let first = self.0.try_estimate(problem, state)?;
                Some(combine(first, self.1.try_estimate(problem, state)?, $operation))
            }
        }

        impl<P: SearchProblem, A: Carrying<P>, B: Carrying<P>> Carrying<P> for $combination<A, B> {
            type Data = (A::Data, B::Data);

            fn estimate_with_data(&self, problem: &P, state: &P::State) -> Option<(P::Cost, Self::Data)> {
                let first = self.0.estimate_with_data(problem, state)?;
                let second = self.1.estimate_with_data(problem, state)?;
                Some((combine(first.0, second.0, $operation), (first.1, second.1)))
            }

            #[inline(always)]
            fn estimate_from_data(
                &self,
                problem: &P,
                parent: &P::State,
                data: &Self::Data,
                action: &P::Action,
                child: &P::State,
            ) -> Option<(P::Cost, Self::Data)> {
                let first = self.0.estimate_from_data(problem, parent, &data.0, action, child)?;
                let second = self.1.estimate_from_data(problem, parent, &data.1, action, child)?;
                Some((combine(first.0, second.0, $operation), (first.1, second.1)))
            }
        }
    };
}

combine_by!(Max, larger);
combine_by!(Sum, capped_sum);

/// Passes an invalid estimate on, so that the search reports it and the other cannot hide it.
#[inline(always)]
fn combine<C: Cost>(first: C, second: C, operation: impl Fn(C, C) -> C) -> C {
    match (first.is_valid(), second.is_valid()) {
        (false, _) => first,
        (_, false) => second,
        _ => operation(first, second),
    }
}
