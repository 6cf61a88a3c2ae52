//! A search that can be paused and taken up again.

use std::fmt;

use crate::driver::{Driver, Observer};
use crate::error::SearchError;
use crate::limits::Limits;
use crate::outcome::{Outcome, Status};
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Search;
use crate::search_strategy::SearchStrategy;
use crate::solution::Solution;
use crate::stats::Stats;
use crate::stop_reason::StopReason;

/// A search by strategy `S` that goes on where a limit stopped it.
///
/// It does not borrow the problem, so one struct can own both a level and a search of it. It is `Send` if the states,
/// actions and costs are, and the heuristic is `Send + Sync`. For a problem that itself borrows a map, use
/// [`Searcher::step`](crate::Searcher::step).
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0, |&n| [n + 1], |&n| n == 250);
/// let mut run = Run::new(&Bfs::new(), &problem);
/// let one_frame = Limits::new().expanded(100);
///
/// assert!(run.step(&problem, &one_frame)?.is_none());
/// assert!(run.step(&problem, &one_frame)?.is_none());
/// assert_eq!(run.step(&problem, &one_frame)?.unwrap().cost(), Some(250));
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

    /// Searches on for one frame. It gives `None` at the frame's limit on time or expansions, and then takes no
    /// longer on a deep search than on a shallow one. Otherwise it gives what [`resume`](Self::resume) does, so a loop
    /// over it also ends when memory runs out or the search is cancelled.
    ///
    /// # Errors
    /// As [`SearchStrategy::solve`].
    pub fn step(&mut self, problem: &P, frame: &Limits) -> Result<Option<Outcome<P>>, SearchError> {
        if self.is_finished() {
            return self.ending.clone().transpose();
        }
        match self.driver.search(&mut self.search, problem, frame, &mut Observer::new(), &mut self.best) {
            Ok(status) if status.is_pause() => Ok(None),
            status => self.conclude(problem, status).map(Some),
        }
    }

    /// The best solution so far, of a search that is not finished: what a strategy that improves its plans has found
    /// between two [`step`](Self::step)s.
    ///
    /// ```
    /// use statewalk::{heuristic::Zero, prelude::*, strategy::BranchAndBound};
    ///
    /// let steps = |&n: &u32| [("walk", n + 1, 2), ("jump", n + 5, 5)].into_iter().filter(|step| step.1 <= 10);
    /// let problem = FnProblem::with_actions(0, steps, |&n| n == 10);
    /// let mut run = Run::new(&BranchAndBound::new(Zero::new()), &problem);
    ///
    /// assert!(run.step(&problem, &Limits::new().expanded(10))?.is_none());
    /// assert_eq!(run.best().map(|plan| plan.cost()), Some(20));
    /// assert_eq!(run.resume(&problem, &Limits::new())?.cost(), Some(10));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn best(&self) -> Option<&Solution<P>> {
        self.best.as_ref()
    }

    /// The [`partial_path`](Outcome::partial_path) so far, of a search that is not finished.
    pub fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        if self.is_finished() { None } else { self.search.partial_path(problem) }
    }

    /// Searches on, until there is an answer or a limit is reached. Once the search
    /// [is finished](Self::is_finished), this gives the same result again. Each outcome holds a path, which takes
    /// time to build, so [`step`](Self::step) suits short frames better.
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
        let status = self.driver.search(&mut self.search, problem, limits, observer, &mut self.best);
        self.conclude(problem, status)
    }

    fn conclude(
        &mut self,
        problem: &P,
        status: Result<Status, SearchError>,
    ) -> Result<Outcome<P>, SearchError> {
        let goes_on =
            |status: &Status| !self.driver.has_ended && status.stop_reason() != Some(StopReason::Incomplete);
        let is_finished = !status.as_ref().is_ok_and(goes_on);
        let best = if is_finished { self.best.take() } else { self.best.clone() };
        let result = status.map(|status| self.driver.outcome(&self.search, problem, status, best));
        if is_finished {
            self.ending = Some(result.clone());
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
