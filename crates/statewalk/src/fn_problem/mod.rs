//! A problem made of closures.

mod extras;
mod steps;

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::hashed_fields::estimate_heap_bytes;
use crate::problem::SearchProblem;
use steps::{ActionSteps, Steps, UnitSteps, WeightedSteps, in_parts};

/// A problem from a start, a closure that lists the next states, and a goal test.
///
/// The closure returns anything iterable. An array, or an iterator over one, does not allocate. Wrap a closure
/// in [`fn_mut`](crate::fn_mut) if it changes what it captures, and see [`try_search`](crate::try_search) if it can fail.
///
/// ```
/// use statewalk::prelude::*;
///
/// let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let knight = FnProblem::new((0, 0), |&(x, y)| jumps.map(|(dx, dy)| (x + dx, y + dy)), |&at| at == (7, 7));
/// assert_eq!(Bfs::new().solve(&knight)?.cost(), Some(6));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct FnProblem<S, F, G> {
    start: S,
    steps: F,
    is_goal: G,
}

impl<S, G: Fn(&S) -> bool> FnProblem<S, (), G> {
    /// A problem in which each step costs 1. `next` lists states, and the actions are `()`.
    pub fn new<F, I>(start: S, next: F, is_goal: G) -> FnProblem<S, UnitSteps<F>, G>
    where
        F: Fn(&S) -> I,
        I: IntoIterator<Item = S>,
    {
        FnProblem { start, steps: UnitSteps(next), is_goal }
    }

    /// A problem with costs. `next` lists `(state, cost)`, and the actions are `()`.
    pub fn weighted<F, I, C>(start: S, next: F, is_goal: G) -> FnProblem<S, WeightedSteps<F, C>, G>
    where
        F: Fn(&S) -> I,
        I: IntoIterator<Item = (S, C)>,
    {
        FnProblem { start, steps: WeightedSteps(next, PhantomData), is_goal }
    }

    /// A problem with actions and costs. `next` lists `(action, state, cost)`.
    pub fn with_actions<F, I, A, C>(start: S, next: F, is_goal: G) -> FnProblem<S, ActionSteps<F, A, C>, G>
    where
        F: Fn(&S) -> I,
        I: IntoIterator<Item = (A, S, C)>,
    {
        FnProblem { start, steps: ActionSteps(next, PhantomData), is_goal }
    }
}

impl<S: Clone + Eq + Hash, F: Steps<S>, G: Fn(&S) -> bool> SearchProblem for FnProblem<S, F, G> {
    type State = S;
    type Action = F::Action;
    type Cost = F::Cost;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, emit: impl FnMut(F::Action, S, F::Cost)) {
        self.steps.steps_from(state, in_parts::<S, F>(emit));
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        self.steps.dense_len()
    }

    #[inline]
    fn dense_index(&self, state: &S) -> usize {
        self.steps.dense_index(state).unwrap_or(usize::MAX)
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.steps.heap_bytes(state).unwrap_or_else(|| estimate_heap_bytes(state))
    }
}

impl<S: fmt::Debug, F, G> fmt::Debug for FnProblem<S, F, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnProblem").field("start", &self.start).finish_non_exhaustive()
    }
}
