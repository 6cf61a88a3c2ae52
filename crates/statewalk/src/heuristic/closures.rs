//! Heuristics made of closures.

use crate::heuristic::{ByRef, Heuristic};
use crate::problem::{Cost, SearchProblem};

/// Makes a heuristic of a function of the state alone. Write out the state's type if the closure calls its methods.
///
/// ```
/// use statewalk::{heuristic, prelude::*};
///
/// let problem = FnProblem::new(0, |&n| [n - 1, n + 1], |&n| n == 10);
/// let strategy = AStar::new(heuristic::from_state(|n: &i32| n.abs_diff(10)));
/// assert_eq!(strategy.solve(&problem)?.stats().expanded(), 10);
/// # Ok::<(), SearchError>(())
/// ```
pub fn from_state<S, C, F: Fn(&S) -> C>(estimate: F) -> FromState<F> {
    FromState(estimate)
}

/// As [`from_state`], for a function that gives `None` where it is certain that no goal can be reached.
///
/// ```
/// use statewalk::{heuristic, prelude::*};
///
/// // The numbers never end, but there is no path back from beyond the goal.
/// let problem = FnProblem::new(0, |&n| [n + 2, n + 4], |&n| n == 9);
/// let strategy = AStar::new(heuristic::try_from_state(|&n| 9_u32.checked_sub(n).map(|left| left / 4)));
/// assert!(strategy.solve(&problem)?.is_unsolvable());
/// # Ok::<(), SearchError>(())
/// ```
pub fn try_from_state<S, C, F: Fn(&S) -> Option<C>>(estimate: F) -> TryFromState<F> {
    TryFromState(estimate)
}

/// The heuristic of [`from_state`].
#[derive(Clone, Copy)]
pub struct FromState<F>(F);

impl<F> FromState<F> {
    /// As [`Heuristic::by_ref`], which could not tell what problem is meant.
    pub fn by_ref(&self) -> ByRef<'_, Self> {
        ByRef(self)
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::Cost> Heuristic<P> for FromState<F> {
    #[inline]
    fn estimate(&self, _problem: &P, state: &P::State) -> P::Cost {
        (self.0)(state)
    }
}

/// The heuristic of [`try_from_state`].
#[derive(Clone, Copy)]
pub struct TryFromState<F>(F);

impl<F> TryFromState<F> {
    /// As [`Heuristic::by_ref`], which could not tell what problem is meant.
    pub fn by_ref(&self) -> ByRef<'_, Self> {
        ByRef(self)
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> Option<P::Cost>> Heuristic<P> for TryFromState<F> {
    #[inline]
    fn estimate(&self, _problem: &P, state: &P::State) -> P::Cost {
        // Where there is no path to a goal, no estimate is too high or too low.
        (self.0)(state).unwrap_or_else(P::Cost::zero)
    }

    #[inline]
    fn try_estimate(&self, _problem: &P, state: &P::State) -> Option<P::Cost> {
        (self.0)(state)
    }
}

opaque_debug!(FromState<F> for F);

opaque_debug!(TryFromState<F> for F);
