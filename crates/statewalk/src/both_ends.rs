//! An undirected problem, searched from both ends.

use std::fmt;
use std::ops::Deref;

use crate::problem::{Reversible, SearchProblem, Undirected};

/// Makes a problem [`Reversible`] and [`Undirected`], given that every step has a step back at the same cost.
/// [`Checker::undirected`](crate::check::Checker::undirected) tests that.
///
/// Plans have the problem's own forward actions. It dereferences to the problem, so a method serves as a heuristic
/// in the form `|maze: &BothEnds<Maze>, state: &_| maze.manhattan(state)`.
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
    /// `goals` are all the states for which [`is_goal`](SearchProblem::is_goal) holds, as
    /// [`Checker::reversible`](crate::check::Checker::reversible) tests.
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
    fn goals(&self, emit: impl FnMut(P::State)) {
        self.goals.iter().cloned().for_each(emit);
    }

    /// The action that leads here is known only to the neighbour, so this lists the successors of each.
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::Action, P::State, P::Cost)) {
        let mut neighbours = indexmap::IndexSet::with_hasher(foldhash::fast::FixedState::default());
        self.problem.successors(state, |_, neighbour, _| {
            neighbours.insert(neighbour);
        });
        for neighbour in &neighbours {
            self.problem.successors(neighbour, |action, next, cost| {
                if next == *state {
                    emit(action, neighbour.clone(), cost);
                }
            });
        }
    }

    #[inline]
    fn predecessors_with_any_action(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(state, emit);
    }
}

impl<P: SearchProblem> SearchProblem for BothEnds<P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn starts(&self, emit: impl FnMut(P::State)) {
        self.problem.starts(emit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(state, emit);
    }

    fn dense_len(&self) -> Option<usize> {
        self.problem.dense_len()
    }

    fn dense_index(&self, state: &P::State) -> usize {
        self.problem.dense_index(state)
    }

    fn is_dead_end(&self, state: &P::State) -> bool {
        self.problem.is_dead_end(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    fn undoes(&self, action: &P::Action, previous: &P::Action) -> bool {
        self.problem.undoes(action, previous)
    }
}

impl<P: SearchProblem + fmt::Debug> fmt::Debug for BothEnds<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BothEnds").field("problem", &self.problem).finish_non_exhaustive()
    }
}
