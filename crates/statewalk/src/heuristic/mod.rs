//! Estimates of the cost to a goal, and the ways to build and combine them.

mod carrying;
mod closures;
mod combine;

use std::sync::Arc;

pub use carrying::Carrying;
pub use closures::{FromState, TryFromState, from_state, try_from_state};
pub use combine::{Max, Sum};

use crate::problem::{Adapter, Cost, Inner, SearchProblem};

/// An estimate of the cheapest cost from a state to a goal.
///
/// A guarantee that rests on a heuristic needs it to be *admissible*: never above the true cost.
/// [`Checker`](crate::check::Checker) tests that.
///
/// Every `Fn(&P, &P::State) -> P::Cost` is a heuristic, so a method of the problem serves as it is. For a function of
/// the state alone, use [`from_state`].
/// Implement the trait to own tables, or to estimate incrementally. To share one heuristic among
/// strategies, use [`by_ref`](Self::by_ref) or an [`Arc`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{P}`",
    note = "pass a function of the problem and a state, as `fn(&{P}, &State) -> Cost`, or implement `Heuristic<{P}>`",
    note = "wrap a closure of the state alone in `heuristic::from_state`, and lend a heuristic with `.by_ref()`",
    note = "if the problem is wrapped, as by `BothEnds`, `up_to_symmetry` or an `Arc`, wrap its heuristic in `Inner`"
)]
pub trait Heuristic<P: SearchProblem> {
    /// The estimate for `state`.
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost;

    /// The estimate for `state`, or `None` if it is certain that no goal can be reached from there.
    #[inline]
    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(self.estimate(problem, state))
    }

    /// [`try_estimate`](Self::try_estimate) for the `child` that `action` leads to from `parent`.
    /// Override it where that is quicker to derive from the parent's estimate.
    #[inline(always)]
    fn estimate_child(
        &self,
        problem: &P,
        _parent: &P::State,
        _parent_estimate: P::Cost,
        _action: &P::Action,
        child: &P::State,
    ) -> Option<P::Cost> {
        self.try_estimate(problem, child)
    }

    /// Lends this heuristic to a strategy.
    fn by_ref(&self) -> ByRef<'_, Self>
    where
        Self: Sized,
    {
        ByRef(self)
    }
}

impl<P: SearchProblem, F: Fn(&P, &P::State) -> P::Cost> Heuristic<P> for F {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self(problem, state)
    }
}

/// The heuristic that knows nothing: every estimate is zero.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Zero {}

impl Zero {
    /// The heuristic.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: SearchProblem> Heuristic<P> for Zero {
    #[inline]
    fn estimate(&self, _problem: &P, _state: &P::State) -> P::Cost {
        P::Cost::zero()
    }
}

impl<P: Adapter, H: Heuristic<P::Inner>> Heuristic<P> for Inner<H> {
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.0.estimate(problem.inner(), state)
    }

    #[inline]
    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.0.try_estimate(problem.inner(), state)
    }

    #[inline]
    fn estimate_child(
        &self,
        problem: &P,
        parent: &P::State,
        estimate: P::Cost,
        action: &P::Action,
        child: &P::State,
    ) -> Option<P::Cost> {
        // A canonical form is not the state that the action leads to.
        if P::IS_UP_TO_SYMMETRY {
            self.try_estimate(problem, child)
        } else {
            self.0.estimate_child(problem.inner(), parent, estimate, action, child)
        }
    }
}

/// A borrowed heuristic, from [`Heuristic::by_ref`].
#[derive(Debug)]
pub struct ByRef<'a, H>(&'a H);

impl<H> Clone for ByRef<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for ByRef<'_, H> {}

/// Implements `Heuristic` for a pointer to one. The impl for every `Fn` rules out `&H` and `Box<H>`.
macro_rules! forward_heuristic {
    ([$($generics:tt)*] $pointer:ty, |$this:ident| $target:expr) => {
        impl<P: SearchProblem, $($generics)*> Heuristic<P> for $pointer {
            #[inline(always)]
            fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
                let $this = self;
                $target.estimate(problem, state)
            }

            #[inline(always)]
            fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
                let $this = self;
                $target.try_estimate(problem, state)
            }

            #[inline(always)]
            fn estimate_child(
                &self,
                problem: &P,
                parent: &P::State,
                parent_estimate: P::Cost,
                action: &P::Action,
                child: &P::State,
            ) -> Option<P::Cost> {
                let $this = self;
                $target.estimate_child(problem, parent, parent_estimate, action, child)
            }
        }
    };
}

forward_heuristic!([H: Heuristic<P>] ByRef<'_, H>, |this| *this.0);
forward_heuristic!([H: Heuristic<P> + ?Sized] Arc<H>, |this| **this);
forward_heuristic!([] &(dyn Heuristic<P> + '_), |this| **this);
forward_heuristic!([] Box<dyn Heuristic<P> + '_>, |this| **this);
forward_heuristic!([] &(dyn Heuristic<P> + Send + Sync + '_), |this| **this);
forward_heuristic!([] Box<dyn Heuristic<P> + Send + Sync + '_>, |this| **this);
