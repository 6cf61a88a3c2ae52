//! Heuristics that stand for another: pointers to one, and [`Inner`]. The impl for every `Fn` rules out `&H` and `Box<H>`.

use std::sync::Arc;

use crate::heuristic::{ByRef, Carrying, Heuristic};
use crate::problem::{Adapter, Inner, SearchProblem};

/// Implements `Heuristic` by asking `$target`, about the problem or its `$inner` one. Up to a symmetry it estimates each
/// child afresh, since a canonical form is not the state that the action leads to.
macro_rules! forward_heuristic {
    ([$($generics:tt)*] $wrapper:ty, |$this:ident| $target:expr $(, $inner:ident)?) => {
        impl<$($generics)*> Heuristic<P> for $wrapper {
            #[inline(always)]
            fn estimate(&$this, problem: &P, state: &P::State) -> P::Cost {
                $target.estimate(problem$(.$inner())?, state)
            }

            #[inline(always)]
            fn try_estimate(&$this, problem: &P, state: &P::State) -> Option<P::Cost> {
                $target.try_estimate(problem$(.$inner())?, state)
            }

            #[inline(always)]
            fn estimate_child(
                &$this, problem: &P, parent: &P::State, estimate: P::Cost, action: &P::Action, child: &P::State,
            ) -> Option<P::Cost> {
                match P::IS_UP_TO_SYMMETRY {
                    true => $this.try_estimate(problem, child),
                    false => $target.estimate_child(problem$(.$inner())?, parent, estimate, action, child),
                }
            }
        }
    };
}

/// The same for `Carrying`.
macro_rules! forward_carrying {
    ([$($generics:tt)*] $wrapper:ty, |$this:ident| $target:expr $(, $inner:ident)?) => {
        impl<$($generics)*> Carrying<P> for $wrapper {
            type Data = H::Data;

            #[inline(always)]
            fn estimate_with_data(&$this, problem: &P, state: &P::State) -> Option<(P::Cost, H::Data)> {
                $target.estimate_with_data(problem$(.$inner())?, state)
            }

            #[inline(always)]
            fn estimate_from_data(
                &$this, problem: &P, parent: &P::State, data: &H::Data, action: &P::Action, child: &P::State,
            ) -> Option<(P::Cost, H::Data)> {
                match P::IS_UP_TO_SYMMETRY {
                    true => $this.estimate_with_data(problem, child),
                    false => $target.estimate_from_data(problem$(.$inner())?, parent, data, action, child),
                }
            }
        }
    };
}

forward_heuristic!([P: Adapter, H: Heuristic<P::Inner>] Inner<H>, |self| self.0, inner);
forward_heuristic!([P: SearchProblem, H: Heuristic<P>] ByRef<'_, H>, |self| *self.0);
forward_heuristic!([P: SearchProblem, H: Heuristic<P> + ?Sized] Arc<H>, |self| **self);
forward_heuristic!([P: SearchProblem] &(dyn Heuristic<P> + '_), |self| **self);
forward_heuristic!([P: SearchProblem] Box<dyn Heuristic<P> + '_>, |self| **self);
forward_heuristic!([P: SearchProblem] &(dyn Heuristic<P> + Send + Sync + '_), |self| **self);
forward_heuristic!([P: SearchProblem] Box<dyn Heuristic<P> + Send + Sync + '_>, |self| **self);
forward_carrying!([P: Adapter, H: Carrying<P::Inner>] Inner<H>, |self| self.0, inner);
forward_carrying!([P: SearchProblem, H: Carrying<P>] ByRef<'_, H>, |self| *self.0);
forward_carrying!([P: SearchProblem, H: Carrying<P>] Arc<H>, |self| **self);
