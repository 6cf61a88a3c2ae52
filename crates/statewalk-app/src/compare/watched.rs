//! A strategy whose every search is held to the limit on the process's real memory, so that one row's stop ends no other.

use statewalk::prelude::*;
use statewalk::{Halt, Meter, Search, Verdict, toolkit};

use crate::puzzle::Puzzle;
use crate::strategy::erased::Boxed;
use crate::system::watchdog;

pub(super) struct Watched<P: Puzzle> {
    /// The error is the limit that stopped its tables. It then gets a row like any strategy that stops.
    pub(super) strategy: Result<Boxed<P>, StopReason>,
    pub(super) ceiling: Option<u64>,
}

impl<P: Puzzle> SearchStrategy<P> for Watched<P> {
    type Search = WatchedSearch<P>;

    fn begin(&self, problem: &P) -> WatchedSearch<P> {
        WatchedSearch(self.strategy.as_ref().map(|it| it.begin(problem)).map_err(|&reason| reason))
    }

    fn solve_observed(
        &self,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        let limits = watchdog::watch(limits.clone(), self.ceiling);
        toolkit::drive(&mut self.begin(problem), problem, &limits, observer)
    }
}

/// It gives the true reason for a stop by the watchdog.
pub(super) struct WatchedSearch<P: Puzzle>(Result<Box<dyn Search<P>>, StopReason>);

impl<P: Puzzle> Search<P> for WatchedSearch<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let verdict = self.0.as_mut().map_err(|reason| Halt::stop(*reason))?.advance(problem, meter);
        verdict.map_err(|halt| if watchdog::has_fired() { Halt::stop(StopReason::Memory) } else { halt })
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.0.as_ref().ok()?.lower_bound()
    }
}
