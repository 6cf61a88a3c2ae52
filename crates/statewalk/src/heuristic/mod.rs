//! Estimates of the cost to a goal, and the ways to build and combine them.

mod carrying;
mod closures;
mod combine;
mod forward;

pub use carrying::Carrying;
pub use closures::{FromState, TryFromState, from_state, try_from_state};
pub use combine::{Max, Sum};

use crate::problem::{Cost, SearchProblem};

/// An estimate of the cheapest cost from a state to a goal.
///
/// A guarantee that rests on a heuristic needs it to be *admissible*: never above the true cost.
/// [`Checker`](crate::check::Checker) tests that.
///
/// Every `Fn(&P, &P::State) -> P::Cost` is a heuristic, so a method of the problem serves as it is. For a function of
/// the state alone, use [`from_state`].
/// Implement the trait to own tables, or to estimate incrementally. To share one heuristic among
/// strategies, use [`by_ref`](Self::by_ref) or an [`Arc`](std::sync::Arc).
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

/// A borrowed heuristic, from [`Heuristic::by_ref`].
#[derive(Debug)]
pub struct ByRef<'a, H>(&'a H);

impl<H> Clone for ByRef<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H> Copy for ByRef<'_, H> {}
