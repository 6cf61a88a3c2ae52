//! Many queries on one set of tables.

mod kept;

use std::fmt;
use std::hash::Hash;

use self::kept::Kept;
use crate::cost::Cost;
use crate::detached::Detached;
use crate::error::SearchError;
use crate::limits::Limits;
use crate::outcome::Outcome;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::strategy::Reusable;

type Answer<S, A, C> = Outcome<Detached<S, A, C>>;

/// Runs strategy `T` on one query after another, and keeps its tables between them.
///
/// A query is any problem with states `S`, actions `A` and costs `C`. It is borrowed only during a call, and the
/// outcome is [`Detached`], so the map can change between queries. Once the tables are large enough, a query
/// allocates only its answer. Its plan and its counts are those of [`solve`](crate::SearchStrategy::solve), whatever
/// came before. To give the memory back, drop the searcher.
///
/// ```
/// use statewalk::{Searcher, prelude::*};
///
/// struct Query<'a> { tolls: &'a [u32], from: usize, to: usize }
/// # impl SearchProblem for Query<'_> {
/// #     type State = usize;
/// #     type Action = ();
/// #     type Cost = u32;
/// #     fn start(&self) -> usize { self.from }
/// #     fn is_goal(&self, &at: &usize) -> bool { at == self.to }
/// #     fn successors(&self, &at: &usize, mut emit: impl FnMut((), usize, u32)) {
/// #         [at + 1, at + 2].into_iter().filter(|&next| next < self.tolls.len()).for_each(|next| emit((), next, self.tolls[next]))
/// #     }
/// # }
///
/// let mut tolls = vec![1; 7];
/// let mut searcher = Searcher::new(AStar::new(|query: &Query, at: &usize| at.abs_diff(query.to) as u32 / 2));
///
/// let first = searcher.solve(&Query { tolls: &tolls, from: 0, to: 6 })?.into_solution().unwrap();
/// first.states().iter().for_each(|&at| tolls[at] = 9);
/// let second = searcher.solve(&Query { tolls: &tolls, from: 0, to: 6 })?.into_solution().unwrap();
/// assert_eq!((first.states(), second.states()), (&[0, 2, 4, 6][..], &[0, 1, 3, 5, 6][..]));
/// # Ok::<(), SearchError>(())
/// ```
///
/// Write the heuristic as a closure, a free function or a type. A method such as `Query::manhattan` belongs to one
/// lifetime of `Query<'a>`, and would keep the map borrowed for as long as the searcher lives.
pub struct Searcher<T, S: Clone + Eq + Hash, A: Clone, C: Cost> {
    strategy: T,
    kept: Kept<Detached<S, A, C>>,
}

impl<T, S: Clone + Eq + Hash, A: Clone, C: Cost> Searcher<T, S, A, C> {
    /// A searcher with no tables yet. [`Reusable`] lists the strategies that it takes.
    pub fn new(strategy: T) -> Self {
        Self { strategy, kept: Kept::new() }
    }

    /// As [`SearchStrategy::solve`](crate::SearchStrategy::solve). It abandons a paused query.
    ///
    /// Reading the clock would be much of a tiny search, so [`elapsed`](crate::Stats::elapsed) is zero.
    /// [`solve_within`](Self::solve_within) measures it.
    ///
    /// # Errors
    /// If the problem has a fault. The searcher is fit for the next query.
    pub fn solve<P>(&mut self, problem: &P) -> Result<Answer<S, A, C>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: Reusable<P>,
    {
        self.kept.solve_freely(&self.strategy, problem)
    }

    /// As [`solve`](Self::solve), until a limit is reached. A memory limit also counts the room that is kept, which
    /// is given up first if it takes more than the limit.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_within<P>(&mut self, problem: &P, limits: &Limits) -> Result<Answer<S, A, C>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: Reusable<P>,
    {
        self.kept.solve(&self.strategy, problem, limits)
    }

    /// As [`solve_within`](Self::solve_within), by another strategy, such as one whose heuristic captures this
    /// query's goal. The tables are made anew if it is of another kind than the last, as BFS is after A*.
    ///
    /// ```
    /// use statewalk::{Searcher, heuristic, prelude::*};
    ///
    /// let mut searcher = Searcher::new(AStar::new(heuristic::Zero::new()));
    /// for goal in [10, -20] {
    ///     let line = FnProblem::new(0, |&n| [n - 1, n + 1], |&n| n == goal);
    ///     let strategy = AStar::new(heuristic::from_state(|n: &i32| n.abs_diff(goal)));
    ///     assert_eq!(searcher.solve_by(&strategy, &line, &Limits::new())?.cost(), Some(goal.unsigned_abs()));
    /// }
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn solve_by<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
        limits: &Limits,
    ) -> Result<Answer<S, A, C>, SearchError> {
        self.kept.solve(strategy, problem, limits)
    }

    /// Works on a query for one frame, as [`Run::step`](crate::Run::step) does. After `None` the query is paused,
    /// and the next step goes on with it. After an outcome, the next step begins a new one.
    ///
    /// A paused query must be given the same problem each time, although as a new value. When its map or its ends
    /// change, [`abandon`](Self::abandon) it.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn step<P>(&mut self, problem: &P, frame: &Limits) -> Result<Option<Answer<S, A, C>>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: Reusable<P>,
    {
        self.kept.step(&self.strategy, problem, frame)
    }

    /// The [`partial_path`](Outcome::partial_path) of the paused query, which is `problem`.
    pub fn partial_path<P>(&self, problem: &P) -> Option<Path<Detached<S, A, C>>>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: Reusable<P>,
    {
        self.kept.partial_path::<P, T>(problem)
    }

    /// Gives up the paused query, if there is one.
    pub fn abandon(&mut self) {
        self.kept.is_paused = false;
    }
}

impl<T, S: Clone + Eq + Hash, A: Clone, C: Cost> fmt::Debug for Searcher<T, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("is_paused", &self.kept.is_paused).finish_non_exhaustive()
    }
}
