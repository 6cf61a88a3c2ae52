//! A strategy whose every search is held to the limit on the process's real memory, so that one row's stop ends no other.

use statewalk::{
    Halt, Limits, Meter, Observer, Outcome, Search, SearchError, SearchStrategy, StopReason, Verdict, toolkit,
};

use crate::limits::Budget;
use crate::puzzle::{Boxed, Puzzle};
use crate::system::watchdog;

pub(super) struct Watched<'a, P: Puzzle> {
    pub(super) strategy: Boxed<P>,
    pub(super) budget: &'a Budget,
}

impl<P: Puzzle> SearchStrategy<P> for Watched<'_, P> {
    type Search = WatchedSearch<P>;

    fn begin(&self, problem: &P) -> WatchedSearch<P> {
        WatchedSearch(self.strategy.begin(problem))
    }

    fn solve_observed(
        &self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        toolkit::drive(
            &mut self.begin(problem),
            problem,
            &watchdog::watch(limits.clone(), self.budget.ceiling()),
            observer,
        )
    }
}

/// It gives the true reason for a stop by the watchdog.
pub(super) struct WatchedSearch<P: Puzzle>(Box<dyn Search<P>>);

impl<P: Puzzle> Search<P> for WatchedSearch<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.0
            .advance(problem, meter)
            .map_err(|halt| if watchdog::has_fired() { Halt::stop(StopReason::Memory) } else { halt })
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.0.lower_bound()
    }
}
