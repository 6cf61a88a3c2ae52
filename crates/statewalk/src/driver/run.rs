//! A search that can be paused and taken up again.

use std::fmt;

use super::Driver;
use crate::{
    Limits, Observer, Outcome, SearchError, SearchProblem, SearchStrategy, Solution, Stats, StopReason,
};

/// A search by strategy `S` that goes on where a limit stopped it.
///
/// It borrows nothing, so one struct can own both a level and a search of it. It is `Send` if the states,
/// actions and costs are, and the heuristic is `Send + Sync`.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0, |&n| [n + 1], |&n| n == 250);
/// let mut run = Run::new(&Bfs::new(), &problem);
/// let one_frame = Limits::new().expanded(100);
///
/// assert!(!run.resume(&problem, &one_frame)?.is_solved());
/// assert!(!run.resume(&problem, &one_frame)?.is_solved());
/// assert_eq!(run.resume(&problem, &one_frame)?.cost(), Some(250));
/// # Ok::<(), SearchError>(())
/// ```
pub struct Run<P: SearchProblem, S: SearchStrategy<P>> {
    search: S::Search,
    driver: Driver,
    best: Option<Solution<P>>,
    ending: Option<Result<Outcome<P>, SearchError>>,
}

impl<P: SearchProblem, S: SearchStrategy<P>> Run<P, S> {
    /// A search of `problem` that has done no work yet.
    pub fn new(strategy: &S, problem: &P) -> Self {
        Self { search: strategy.begin(problem), driver: Driver::default(), best: None, ending: None }
    }

    /// Searches on, until there is an answer or a limit is reached. Once the search
    /// [is finished](Self::is_finished), this gives the same result again.
    ///
    /// `problem` must be the one given to [`new`](Self::new), unchanged. When a level changes, begin a new run.
    ///
    /// # Errors
    /// As [`SearchStrategy::solve`].
    pub fn resume(&mut self, problem: &P, limits: &Limits) -> Result<Outcome<P>, SearchError> {
        self.resume_observed(problem, limits, &mut Observer::new())
    }

    /// As [`resume`](Self::resume), and tells `observer` what happens on the way.
    ///
    /// # Errors
    /// As [`SearchStrategy::solve`].
    pub fn resume_observed(
        &mut self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let result = self.driver.search(&mut self.search, problem, limits, observer, self.best.take());
        match &result {
            Ok(outcome)
                if !self.driver.has_ended && outcome.stop_reason() != Some(StopReason::Incomplete) =>
            {
                self.best = outcome.solution().cloned();
            }
            _ => self.ending = Some(result.clone()),
        }
        result
    }

    /// Whether more work would change nothing.
    pub fn is_finished(&self) -> bool {
        self.ending.is_some()
    }

    /// The work done over all calls.
    pub fn stats(&self) -> Stats {
        self.driver.stats()
    }
}

impl<P: SearchProblem, S: SearchStrategy<P>> fmt::Debug for Run<P, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("is_finished", &self.is_finished()).field("stats", &self.stats()).finish()
    }
}
