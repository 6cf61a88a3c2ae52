//! Many queries on one set of tables.

use std::fmt;
use std::hash::Hash;

use crate::cost::Cost;
use crate::detached::{Detached, Like};
use crate::driver::{Driver, Observer};
use crate::error::SearchError;
use crate::heuristic::Heuristic;
use crate::limits::Limits;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::outcome::{Outcome, Status, StopReason};
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::solution::Solution;
use crate::strategy::{AnyTables, AnyTablesOn, Guided, Reusable, Tables};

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

struct Kept<D: SearchProblem> {
    tables: AnyTablesOn<D>,
    /// What the tables were last fitted to.
    dense_len: Option<usize>,
    driver: Driver,
    best: Option<Solution<D>>,
    is_paused: bool,
    /// False while the tables hold a search: one that is paused or abandoned, or that a panic ended.
    is_clear: bool,
}

impl<T, S: Clone + Eq + Hash, A: Clone, C: Cost> Searcher<T, S, A, C> {
    /// A searcher with no tables yet. [`Reusable`] lists the strategies that it takes.
    pub fn new(strategy: T) -> Self {
        let kept = Kept {
            tables: AnyTables::None,
            dense_len: None,
            driver: Driver::default(),
            best: None,
            is_paused: false,
            is_clear: true,
        };
        Self { strategy, kept }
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
        match self.kept.run(&self.strategy, problem, frame) {
            Ok(status) if status.is_pause() => {
                self.kept.is_paused = true;
                Ok(None)
            }
            status => self.kept.conclude(&self.strategy, problem, status).map(Some),
        }
    }

    /// The [`partial_path`](Outcome::partial_path) of the paused query, which is `problem`.
    pub fn partial_path<P>(&self, problem: &P) -> Option<Path<Detached<S, A, C>>>
    where
        P: SearchProblem<State = S, Action = A, Cost = C>,
        T: Reusable<P>,
    {
        let tables = T::tables(&self.kept.tables).filter(|_| self.kept.is_paused)?;
        tables.partial_path(problem).map(Path::recast)
    }

    /// Gives up the paused query, if there is one.
    pub fn abandon(&mut self) {
        self.kept.is_paused = false;
    }
}

impl<D: SearchProblem> Kept<D> {
    /// With no limit to watch, a search that is solved needs no driver.
    #[inline(always)]
    fn solve_freely<P: Like<D>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
    ) -> Result<Outcome<D>, SearchError> {
        if D::Cost::IS_REWARD {
            return self.solve(strategy, problem, &Limits::new());
        }
        self.is_paused = false;
        self.begin(strategy, problem, &Limits::new());
        let (mut search, mut meter) = (search(strategy, &mut self.tables), Meter::unlimited());
        meter.memory = self.driver.memory;
        meter.memory.set_limit(None);
        let verdict = search.advance(problem, &mut meter);
        let stats = meter.stats();
        if let Ok(Verdict::Solved(solution)) = verdict {
            search.tables.clear(Some(problem), &mut meter.memory);
            (self.driver.memory, self.is_clear) = (meter.memory, true);
            return Ok(Outcome::solved(solution.recast(), stats));
        }
        drop(search);
        (self.driver.memory, self.driver.stats) = (meter.memory, stats);
        let status = match verdict {
            Ok(_) => Ok(Status::Unsolvable),
            Err(halt) => halt
                .fault()
                .cloned()
                .map_or(Ok(Status::Stopped(halt.stop_reason().unwrap_or(StopReason::Incomplete))), Err),
        };
        self.conclude(strategy, problem, status)
    }

    #[inline(always)]
    fn solve<P: Like<D>, T: Reusable<P>>(
        &mut self,
        strategy: &T,
        problem: &P,
        limits: &Limits,
    ) -> Result<Outcome<D>, SearchError> {
        self.is_paused = false;
        let status = self.run(strategy, problem, limits);
        self.conclude(strategy, problem, status)
    }

    #[inline(always)]
    fn run<P: Like<D>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
        limits: &Limits,
    ) -> Result<Status, SearchError> {
        // Tables that were made for another dense index could not go on.
        if !std::mem::take(&mut self.is_paused) || self.dense_len != problem.dense_len() {
            self.begin(strategy, problem, limits);
        }
        let mut best = self.best.take().map(Solution::recast);
        let status = self.driver.search(
            &mut search(strategy, &mut self.tables),
            problem,
            limits,
            &mut Observer::new(),
            &mut best,
        );
        self.best = best.map(Solution::recast);
        status
    }

    #[inline(always)]
    fn conclude<P: Like<D>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
        status: Result<Status, SearchError>,
    ) -> Result<Outcome<D>, SearchError> {
        let search = search(strategy, &mut self.tables);
        let outcome = status.map(|status| {
            self.driver.outcome(&search, problem, status, self.best.take().map(Solution::recast)).recast()
        });
        // Now and not before the next query, so that each pays for its own size.
        search.tables.clear(Some(problem), &mut self.driver.memory);
        self.is_clear = true;
        outcome
    }

    #[inline(always)]
    fn begin<P: Like<D>, T: Reusable<P>>(&mut self, strategy: &T, problem: &P, limits: &Limits) {
        let is_clear = std::mem::take(&mut self.is_clear);
        self.best = None;
        self.driver.restart();
        let may_keep = limits.memory.is_none_or(|limit| self.driver.memory.peak() <= limit);
        let is_new = !may_keep || T::tables(&self.tables).is_none();
        if is_new {
            self.renew(strategy, problem);
        }
        let Some(tables) = T::tables_mut(&mut self.tables) else { return };
        if !is_clear {
            tables.clear(None, &mut self.driver.memory);
        }
        if is_new || self.dense_len != problem.dense_len() {
            tables.fit(problem, &mut self.driver.memory);
            self.dense_len = problem.dense_len();
        }
        strategy.adopt(tables);
    }

    #[cold]
    fn renew<P: Like<D>>(&mut self, strategy: &impl Reusable<P>, problem: &P) {
        (self.tables, self.driver.memory) = (strategy.new_tables(problem), Memory::default());
    }
}

#[inline(always)]
fn search<'a, P: SearchProblem + 'a, T: Reusable<P>>(
    strategy: &'a T,
    tables: &'a mut AnyTablesOn<P>,
) -> Guided<T::Tables, impl Heuristic<P>, &'a mut T::Tables> {
    let tables = T::tables_mut(tables).expect("the query was begun by a strategy of this kind");
    Guided::new(tables, strategy.heuristic().by_ref())
}

impl<T, S: Clone + Eq + Hash, A: Clone, C: Cost> fmt::Debug for Searcher<T, S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("is_paused", &self.kept.is_paused).finish_non_exhaustive()
    }
}
