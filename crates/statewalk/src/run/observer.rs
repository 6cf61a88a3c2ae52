//! Callbacks that watch a search.

use std::any::Any;
use std::mem::ManuallyDrop;

use crate::meter::OnExpand;
use crate::outcome::{SolutionOf, Stats};
use crate::problem::SearchProblem;

type Callback<'a, T> = Option<Box<dyn FnMut(&T) + 'a>>;
type OnSolution<'a, P> = dyn FnMut(&SolutionOf<P>, Option<<P as SearchProblem>::Cost>) + 'a;

/// Watches a search: its progress, its solutions, and each state that it expands.
///
/// ```
/// use statewalk::{Observer, prelude::*};
///
/// let problem = FnProblem::new(0, |&n| [n + 1], |&n| n == 3);
/// let mut order = Vec::new();
/// let outcome = Dfs::new().solve_observed(&problem, &Limits::new(), &mut Observer::new().on_expand(|&n| order.push(n)))?;
/// assert!(outcome.is_solved());
/// assert_eq!(order, [0, 1, 2]);
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct Observer<'a, P: SearchProblem> {
    pub(crate) progress: Callback<'a, Progress<P::Cost>>,
    pub(crate) solution: Option<Box<OnSolution<'a, P>>>,
    pub(crate) expand: Option<Box<OnExpand<'a, P::State>>>,
}

impl<'a, P: SearchProblem> Observer<'a, P> {
    /// An observer that watches nothing.
    pub fn new() -> Self {
        Self { progress: None, solution: None, expand: None }
    }

    /// As `new`. It has nothing to drop, and a program that watches no search need not compile the code for that.
    #[inline(always)]
    pub(crate) fn none() -> ManuallyDrop<Self> {
        ManuallyDrop::new(Self::new())
    }

    /// Calls `callback` about ten times a second.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress<P::Cost>) + 'a) -> Self {
        self.progress = Some(Box::new(callback));
        self
    }

    /// Calls `callback` with each better solution, and with the final one.
    pub fn on_solution(self, mut callback: impl FnMut(&SolutionOf<P>) + 'a) -> Self {
        self.on_solution_with_bound(move |solution, _| callback(solution))
    }

    /// As `on_solution`, with the lower bound of a search that goes on.
    pub(crate) fn on_solution_with_bound(
        mut self,
        callback: impl FnMut(&SolutionOf<P>, Option<P::Cost>) + 'a,
    ) -> Self {
        self.solution = Some(Box::new(callback));
        self
    }

    /// Calls `callback` with each state that is expanded, in order. Searches on several threads do not.
    pub fn on_expand(self, mut callback: impl FnMut(&P::State) + 'a) -> Self {
        self.on_expand_with_cost(move |state, _| callback(state))
    }

    /// As [`on_expand`](Self::on_expand), which it replaces, with the cost so far: that of the path by which the search
    /// reached the state. It is `None` under the strategies that add up no costs: the kinds of BFS, DFS, iterative
    /// deepening, greedy search and the plain beam.
    pub fn on_expand_with_cost(mut self, mut callback: impl FnMut(&P::State, Option<P::Cost>) + 'a) -> Self {
        self.expand = Some(Box::new(move |state, cost| {
            callback(state, cost.and_then(<dyn Any>::downcast_ref).copied())
        }));
        self
    }
}

impl<P: SearchProblem> Default for Observer<'_, P> {
    fn default() -> Self {
        Self::new()
    }
}

opaque_debug!(Observer<'_, P> for P: SearchProblem);

/// How far a running search has come. `C` is the problem's cost.
#[derive(Clone, Copy, Debug)]
pub struct Progress<C> {
    pub(crate) stats: Stats,
    pub(crate) lower_bound: Option<C>,
}

impl<C: Copy> Progress<C> {
    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// A cost that no solution is below, if the strategy knows one.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }
}
