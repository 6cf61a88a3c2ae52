//! An undirected problem, searched from both ends.

use std::ops::Deref;

use crate::problem::{Adapter, Reversible, SearchProblem, Undirected};

/// Makes a problem [`Reversible`] and [`Undirected`], given that every step has a step back at the same cost.
/// A search that meets a step without one gives a [`OneWayStep`](crate::SearchError::OneWayStep).
///
/// Plans have the problem's own forward actions. It dereferences to the problem, and a method of that serves as a heuristic
/// in the form [`Inner(Maze::manhattan)`](crate::Inner).
///
/// ```
/// use statewalk::{BothEnds, prelude::*};
///
/// let line = FnProblem::with_actions(0, |&n| [("left", n - 1, 1), ("right", n + 1, 1)], |&n| n == 3);
/// let outcome = BidirectionalBfs::new().solve(&BothEnds::new(line, [3]))?;
/// assert_eq!(outcome.solution().unwrap().actions(), ["right"; 3]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct BothEnds<P: SearchProblem> {
    problem: P,
    goals: Vec<P::State>,
}

impl<P: SearchProblem> BothEnds<P> {
    /// `goals` are all the states for which [`is_goal`](SearchProblem::is_goal) holds.
    pub fn new(problem: P, goals: impl IntoIterator<Item = P::State>) -> Self {
        Self { problem, goals: goals.into_iter().collect() }
    }
}

impl<P: SearchProblem> Deref for BothEnds<P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.problem
    }
}

impl<P: SearchProblem> Undirected for BothEnds<P> {}

impl<P: SearchProblem> Reversible for BothEnds<P> {
    const IS_MIRRORED: bool = true;

    fn goals(&self, emit: impl FnMut(P::State)) {
        self.goals.iter().cloned().for_each(emit);
    }

    #[inline]
    fn predecessors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(state, emit);
    }
}

impl<P: SearchProblem> SearchProblem for BothEnds<P> {
    forward!([problem]: types, rules, successors, storage);
}

impl<P: SearchProblem> Adapter for BothEnds<P> {
    type Inner = P;

    fn inner(&self) -> &P {
        &self.problem
    }
}

opaque_debug!(BothEnds<P> { problem } for P: SearchProblem + std::fmt::Debug);
