//! A search that can be paused and taken up again.

use std::rc::Rc;
use std::sync::Arc;

use crate::meter::Limits;
use crate::outcome::{Answer, Outcome, PathOf, SearchError, SolutionOf, Stats, Status, StopReason};
use crate::problem::{FnProblem, SearchProblem};
use crate::run::{Driver, Observer, Running, Search, SearchStrategy, Tables, TablesOf};

/// What a [`Run`] holds its problem by: a reference, a `Box`, an `Rc` or an `Arc`. A [`FnProblem`] can also be held as
/// it is.
#[diagnostic::on_unimplemented(
    message = "a run cannot hold its problem by `{Self}`",
    note = "lend the problem as `&problem`, or give it to the run as `Box::new(problem)` or in an `Arc`"
)]
pub trait Holder {
    /// The type of the problem.
    type Problem: SearchProblem;

    /// The problem.
    fn problem(&self) -> &Self::Problem;
}

macro_rules! holders {
    ($([$($generic:ident),+] $holder:ty => $problem:ty),+) => {$(
        impl<$($generic),+> Holder for $holder where $problem: SearchProblem {
            type Problem = $problem;

            fn problem(&self) -> &$problem {
                self
            }
        }
    )+};
}

holders!([P] &P => P, [P] Box<P> => P, [P] Rc<P> => P, [P] Arc<P> => P, [S, F, G, K, B, D, H, U] FnProblem<S, F, G, K, B, D, H, U> => Self);

/// A search by strategy `T` that goes on where a limit stopped it.
///
/// It holds its problem by `H`, so the problem cannot change under it. To keep one in a struct, give it a `Box` of a
/// query that shares a snapshot of the map through an `Arc`. It is `Send` if that and the states, actions and costs are,
/// and the heuristic is `Send + Sync`. [`Searcher::begin`](crate::Searcher::begin) makes one in reused tables.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0, |&n| [n + 1], |&n| n == 250);
/// let mut run = Run::new(&Bfs::new(), &problem);
/// let one_frame = Limits::new().expanded(100);
///
/// assert!(run.step(&one_frame)?.is_none());
/// assert!(run.step(&one_frame)?.is_none());
/// assert_eq!(run.step(&one_frame)?.unwrap().cost(), Some(250));
/// # Ok::<(), SearchError>(())
/// ```
pub struct Run<H: Holder, T: SearchStrategy<H::Problem>> {
    pub(super) problem: H,
    pub(super) search: T::Search,
    pub(super) driver: Driver,
    /// Empty, until a searcher takes the tables back.
    pub(super) tables: TablesOf<H::Problem>,
    best: Option<SolutionOf<H::Problem>>,
    ending: Option<Result<Outcome<H::Problem>, SearchError>>,
}

impl<H: Holder, T: SearchStrategy<H::Problem>> Run<H, T> {
    /// A search of `problem` that has done no work yet.
    pub fn new(strategy: &T, problem: H) -> Self {
        let (search, mut driver) = (strategy.begin(problem.problem()), Driver::default());
        driver.is_framed = true;
        Self { problem, search, driver, tables: Tables::new(), best: None, ending: None }
    }

    /// The problem that it searches.
    pub fn problem(&self) -> &H::Problem {
        self.problem.problem()
    }

    /// Searches on for one frame. It gives `None` at the frame's limit on time or expansions, and then takes no
    /// longer on a deep search than on a shallow one. Otherwise it gives what [`resume`](Self::resume) does, so a loop
    /// over it also ends when memory runs out or the search is cancelled.
    ///
    /// # Errors
    /// As [`SearchStrategy::solve`].
    pub fn step(&mut self, frame: &Limits) -> Result<Option<Outcome<H::Problem>>, SearchError> {
        if self.is_finished() {
            return self.ending.clone().transpose();
        }
        match self.drive(frame, &mut Observer::none()) {
            Ok(status) if status.is_pause() => Ok(None),
            status => self.conclude(status).map(Some),
        }
    }

    /// The best solution so far, of a search that is not finished: what a strategy that improves its plans has found
    /// between two [`step`](Self::step)s.
    ///
    /// ```
    /// use statewalk::{heuristic::Zero, prelude::*};
    ///
    /// let steps = |&n: &u32| [("walk", n + 1, 2), ("jump", n + 5, 5)].into_iter().filter(|step| step.1 <= 10);
    /// let problem = FnProblem::with_actions(0, steps, |&n| n == 10);
    /// let mut run = Run::new(&BranchAndBound::new(Zero::new()), &problem);
    ///
    /// assert!(run.step(&Limits::new().expanded(10))?.is_none());
    /// assert_eq!(run.best().map(|plan| plan.cost()), Some(20));
    /// assert_eq!(run.resume(&Limits::new())?.cost(), Some(10));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn best(&self) -> Option<&SolutionOf<H::Problem>> {
        self.best.as_ref()
    }

    /// The [`partial_path`](Outcome::partial_path) so far, of a search that is not finished.
    pub fn partial_path(&self) -> Option<PathOf<H::Problem>> {
        let problem = Some(self.problem()).filter(|_| !self.is_finished())?;
        self.search.partial_path(problem)?.into_real(problem).ok()
    }

    /// Searches on, until there is an answer or a limit is reached. Once the search
    /// [is finished](Self::is_finished), this gives the same result again. Each outcome holds a path, which takes
    /// time to build, so [`step`](Self::step) suits short frames better.
    ///
    /// # Errors
    /// As [`SearchStrategy::solve`].
    pub fn resume(&mut self, limits: &Limits) -> Result<Outcome<H::Problem>, SearchError> {
        self.resume_observed(limits, &mut Observer::none())
    }

    /// As [`resume`](Self::resume), and tells `observer` what happens on the way.
    pub fn resume_observed(
        &mut self,
        limits: &Limits,
        observer: &mut Observer<'_, H::Problem>,
    ) -> Result<Outcome<H::Problem>, SearchError> {
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let status = self.drive(limits, observer);
        self.conclude(status)
    }

    fn drive(
        &mut self,
        limits: &Limits,
        observer: &mut Observer<'_, H::Problem>,
    ) -> Result<Status, SearchError> {
        let search = &mut Running(&mut self.search);
        self.driver.search(search, self.problem.problem(), limits, observer, &mut self.best)
    }

    fn conclude(&mut self, status: Result<Status, SearchError>) -> Result<Outcome<H::Problem>, SearchError> {
        let goes_on =
            |status: &Status| !self.driver.has_ended && status.stop_reason() != Some(StopReason::Incomplete);
        let is_finished = !status.as_ref().is_ok_and(goes_on);
        let mut outcome = Answer::blank();
        outcome.solution = if is_finished { self.best.take() } else { self.best.clone() };
        let result = status.map(|status| {
            self.driver.conclude(&Running(&mut self.search), self.problem.problem(), status, &mut outcome);
            outcome
        });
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
        self.driver.stats
    }
}

opaque_debug!(Run<H, T> { driver } for H: Holder, T: SearchStrategy<H::Problem>);
