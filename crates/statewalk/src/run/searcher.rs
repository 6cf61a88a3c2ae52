//! Many queries on one set of tables.

use crate::meter::Limits;
use crate::outcome::{Answer, Outcome, SearchError};
use crate::problem::SearchProblem;
use crate::run::conclusion::solve;
use crate::run::{Holder, Observer, Run, Running, SearchStrategy, Tables, TablesOf};

/// Runs strategy `T` on one query after another, and reuses its tables.
///
/// A query is any problem with states `S`, actions `A` and costs `C`. It is borrowed only during a call, so the map can
/// change between queries. Its plan and its counts are those of [`solve`](SearchStrategy::solve), whatever came before.
///
/// It takes any strategy. With BFS, Dijkstra, greedy search and the kinds of A* from one end, a query allocates only its
/// answer once the tables are large enough. A strategy of your own gets that by [`Search::reuse`](crate::Search::reuse).
/// To give the memory back, drop the searcher.
///
/// ```
/// use statewalk::prelude::*;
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
pub struct Searcher<T, S, A, C> {
    strategy: T,
    /// One set, and one more for each run that has been under way beside another.
    spare: Vec<Tables<S, A, C>>,
}

impl<T, S, A, C> Searcher<T, S, A, C> {
    /// A searcher with no tables yet.
    pub fn new(strategy: T) -> Self {
        Self { strategy, spare: Vec::new() }
    }

    /// As [`SearchStrategy::solve`].
    ///
    /// # Errors
    /// If the problem has a fault. The searcher is fit for the next query.
    pub fn solve<P>(&mut self, problem: &P) -> Result<Answer<S, A, C>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: SearchStrategy<P>,
    {
        self.solve_within(problem, const { &Limits::new() })
    }

    /// As [`solve`](Self::solve), until a limit is reached. A memory limit also counts the tables that are reused, which
    /// are given up first if they take more than the limit.
    pub fn solve_within<P>(&mut self, problem: &P, limits: &Limits) -> Result<Answer<S, A, C>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: SearchStrategy<P>,
    {
        self.solve_observed(problem, limits, &mut Observer::none())
    }

    /// As [`solve_within`](Self::solve_within), and tells `observer` what happens on the way.
    pub fn solve_observed<P>(
        &mut self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Answer<S, A, C>, SearchError>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: SearchStrategy<P>,
    {
        solve_in(&mut self.spare, &self.strategy, problem, limits, observer)
    }

    /// As [`solve_within`](Self::solve_within), by another strategy, such as one whose heuristic captures this
    /// query's goal. The tables are made anew if it is of another kind than the last, as BFS is after A*.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let mut searcher = Searcher::new(AStar::new(heuristic::Zero::new()));
    /// for goal in [10, -20] {
    ///     let line = FnProblem::new(0, |&n| [n - 1, n + 1], |&n| n == goal);
    ///     let strategy = AStar::new(heuristic::from_state(|n: &i32| n.abs_diff(goal)));
    ///     assert_eq!(searcher.solve_by(&strategy, &line, &Limits::new())?.cost(), Some(goal.unsigned_abs()));
    /// }
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn solve_by<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        strategy: &impl SearchStrategy<P>,
        problem: &P,
        limits: &Limits,
    ) -> Result<Answer<S, A, C>, SearchError> {
        solve_in(&mut self.spare, strategy, problem, limits, &mut Observer::none())
    }

    /// A paused search in reused tables. Any number can be under way, beside other queries.
    pub fn begin<H: Holder<Problem: SearchProblem<State = S, Action = A, Cost = C>>>(
        &mut self,
        problem: H,
    ) -> Run<H, T>
    where
        T: SearchStrategy<H::Problem>,
    {
        let mut run = Run::new(&self.strategy, problem);
        run.tables = self.spare.pop().unwrap_or_else(Tables::new);
        run.tables.lend(&mut run.search, run.problem.problem());
        run.driver.memory = run.tables.memory;
        run
    }

    /// Ends a run, finished or not, and keeps its tables for later queries.
    pub fn recycle<H: Holder<Problem: SearchProblem<State = S, Action = A, Cost = C>>>(
        &mut self,
        run: Run<H, impl SearchStrategy<H::Problem>>,
    ) {
        let Run { problem, mut search, driver, mut tables, .. } = run;
        tables.memory = driver.memory;
        tables.end(&mut search, problem.problem());
        self.spare.push(tables);
    }
}

#[inline]
fn solve_in<P: SearchProblem>(
    spare: &mut Vec<TablesOf<P>>,
    strategy: &impl SearchStrategy<P>,
    problem: &P,
    limits: &Limits,
    observer: &mut Observer<'_, P>,
) -> Result<Outcome<P>, SearchError> {
    if spare.last().is_none_or(|tables| !limits.allows_bytes(tables.memory.peak())) {
        *spare = vec![Tables::new()];
    }
    let last = spare.len() - 1;
    let tables = &mut spare[last];
    let mut search = strategy.begin(problem);
    tables.lend(&mut search, problem);
    let mut outcome = Answer::blank();
    let result =
        solve(&mut Running(&mut search), (problem, limits, observer), &mut tables.memory, &mut outcome);
    tables.end(&mut search, problem);
    result.map(|()| outcome)
}

opaque_debug!(Searcher<T, S, A, C> for T, S, A, C);
