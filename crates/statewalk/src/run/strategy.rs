//! The trait behind every strategy: a recipe that begins a resumable search, and the ways to run one to its end.

use crate::meter::Limits;
use crate::outcome::{Outcome, SearchError};
use crate::problem::SearchProblem;
use crate::run::{Observer, Running, Search, drive};

/// A way to search problems of type `P`.
///
/// To write one, implement [`begin`](Self::begin) and a [`Search`]; `examples/own_strategy.rs` does.
/// Strategies of different types go in one list as `Box<dyn SearchStrategy<P>>`.
///
/// ```
/// use statewalk::prelude::*;
/// use std::time::Duration;
///
/// let endless = FnProblem::new(0_u64, |&n| [n + 1], |_| false);
/// let limits = Limits::new().expanded(10_000).time(Duration::from_secs(60));
/// let outcome = Bfs::new().solve_within(&endless, &limits)?;
/// assert_eq!(outcome.stop_reason(), Some(StopReason::Expansions));
/// # Ok::<(), SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a strategy for `{P}`",
    note = "the bidirectional strategies need `Reversible`, the weighted ones a `Scalable` cost, and the informed ones a `Heuristic<{P}>`",
    note = "if the problem is wrapped, as by `BothEnds`, `up_to_symmetry` or an `Arc`, wrap its heuristic in `Inner`"
)]
pub trait SearchStrategy<P: SearchProblem>: BeginBoxed<P> {
    /// The state of one search. It borrows neither the strategy nor the problem.
    type Search: Search<P>
    where
        Self: Sized;

    /// A search that has done no work yet. Leave the work to [`Search::advance`], where it is timed and limited.
    fn begin(&self, problem: &P) -> Self::Search
    where
        Self: Sized;

    /// Searches until there is an answer. On an endless problem that may be never.
    ///
    /// # Errors
    /// If the problem has a fault, such as a negative cost, or the strategy does not suit it.
    fn solve(&self, problem: &P) -> Result<Outcome<P>, SearchError> {
        self.solve_within(problem, const { &Limits::new() })
    }

    /// Searches until there is an answer or a limit is reached. To go on after that, use a [`Run`](crate::Run).
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    fn solve_within(&self, problem: &P, limits: &Limits) -> Result<Outcome<P>, SearchError> {
        self.solve_observed(problem, limits, &mut Observer::none())
    }

    /// As [`solve_within`](Self::solve_within), and tells `observer` what happens on the way.
    fn solve_observed(
        &self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        self.begin_and_run(problem, limits, observer)
    }
}

/// Runs a strategy that is a trait object. Every strategy has it, and there is nothing to implement.
pub trait BeginBoxed<P: SearchProblem> {
    /// As [`SearchStrategy::begin`], with the search's type erased.
    fn begin_boxed<'a>(&self, problem: &P) -> Box<dyn Search<P> + 'a>
    where
        Self: 'a,
        P: 'a;

    /// Runs a search that needs no box.
    #[doc(hidden)]
    fn begin_and_run(
        &self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError>;
}

impl<P: SearchProblem, S: SearchStrategy<P>> BeginBoxed<P> for S {
    fn begin_boxed<'a>(&self, problem: &P) -> Box<dyn Search<P> + 'a>
    where
        Self: 'a,
        P: 'a,
    {
        Box::new(self.begin(problem))
    }

    fn begin_and_run(
        &self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        drive(&mut Running(&mut self.begin(problem)), problem, limits, observer)
    }
}

impl<'a, P: SearchProblem + 'a> SearchStrategy<P> for Box<dyn SearchStrategy<P> + 'a> {
    type Search = Box<dyn Search<P> + 'a>;

    fn begin(&self, problem: &P) -> Self::Search {
        (**self).begin_boxed(problem)
    }
}
