//! A searcher's tables, and how a query begins and ends in them.

use crate::cost::Cost;
use crate::detached::Like;
use crate::driver::{Driver, Observer};
use crate::error::SearchError;
use crate::heuristic::Heuristic;
use crate::limits::Limits;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::outcome::{Outcome, Status};
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::solution::Solution;
use crate::stop_reason::StopReason;
use crate::strategy::{AnyTables, AnyTablesOn, Guided, Reusable, Tables};

/// `D` stands for the problems of all queries.
pub(super) struct Kept<D: SearchProblem> {
    tables: AnyTablesOn<D>,
    /// What the tables were last fitted to.
    dense_len: Option<usize>,
    driver: Driver,
    best: Option<Solution<D>>,
    pub(super) is_paused: bool,
    /// False while the tables hold a search: one that is paused or abandoned, or that a panic ended.
    is_clear: bool,
}

impl<D: SearchProblem> Kept<D> {
    pub(super) fn new() -> Self {
        let (tables, driver) = (AnyTables::None, Driver::default());
        Self { tables, dense_len: None, driver, best: None, is_paused: false, is_clear: true }
    }

    /// With no limit to watch, a search that is solved needs no driver.
    #[inline(always)]
    pub(super) fn solve_freely<P: Like<D>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
    ) -> Result<Outcome<D>, SearchError> {
        // Only the driver keeps a solution that may yet improve.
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
            Err(halt) => match halt.fault() {
                Some(error) => Err(error.clone()),
                None => Ok(Status::Stopped(halt.stop_reason().unwrap_or(StopReason::Incomplete))),
            },
        };
        self.conclude(strategy, problem, status)
    }

    #[inline(always)]
    pub(super) fn solve<P: Like<D>, T: Reusable<P>>(
        &mut self,
        strategy: &T,
        problem: &P,
        limits: &Limits,
    ) -> Result<Outcome<D>, SearchError> {
        self.is_paused = false;
        let status = self.run(strategy, problem, limits);
        self.conclude(strategy, problem, status)
    }

    pub(super) fn step<P: Like<D>>(
        &mut self,
        strategy: &impl Reusable<P>,
        problem: &P,
        frame: &Limits,
    ) -> Result<Option<Outcome<D>>, SearchError> {
        let status = self.run(strategy, problem, frame);
        self.is_paused = status.as_ref().is_ok_and(|status| status.is_pause());
        if self.is_paused { Ok(None) } else { self.conclude(strategy, problem, status).map(Some) }
    }

    pub(super) fn partial_path<P: Like<D>, T: Reusable<P>>(&self, problem: &P) -> Option<Path<D>> {
        T::tables(&self.tables).filter(|_| self.is_paused)?.partial_path(problem).map(Path::recast)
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
        let tables = tables_of::<P, T>(&mut self.tables);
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
    Guided::new(tables_of::<P, T>(tables), strategy.heuristic().by_ref())
}

#[inline(always)]
fn tables_of<P: SearchProblem, T: Reusable<P>>(tables: &mut AnyTablesOn<P>) -> &mut T::Tables {
    T::tables_mut(tables).expect("the query was begun by a strategy of this kind")
}
