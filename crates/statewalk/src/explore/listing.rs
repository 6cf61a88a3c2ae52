//! What the lazy lists of paths share: their limits, their statistics and their end.

use super::Explorer;
use crate::meter::Meter;
use crate::outcome::{Halt, SearchError, StopReason};
use crate::problem::SearchProblem;
use crate::run::Driver;

/// Work `W` that yields one item after another, within limits that count for all of them.
pub(super) struct Listing<'a, P: SearchProblem, W> {
    explorer: Explorer<'a, P>,
    pub(super) driver: Driver,
    /// `None` once the listing has ended.
    pub(super) work: Option<W>,
    pub(super) stop_reason: Option<StopReason>,
}

impl<'a, P: SearchProblem, W> Listing<'a, P, W> {
    pub(super) fn new(explorer: Explorer<'a, P>, work: W) -> Self {
        Self { explorer, driver: Driver::default(), work: Some(work), stop_reason: None }
    }

    /// The next item of `advance`. The listing ends after its `None`, an error or a stop.
    pub(super) fn next<T>(
        &mut self,
        advance: impl Fn(&mut W, &P, &mut Meter<'_, P::State>) -> Result<Option<T>, Halt>,
    ) -> Option<Result<T, SearchError>> {
        let (Explorer { problem, limits, observer, .. }, stats) = (&mut self.explorer, self.driver.stats);
        let work = self.work.as_mut()?;
        // The driver counts expansions and time afresh for each call.
        let mut left = limits.clone();
        left.expanded = left.expanded.map(|count| count.saturating_sub(stats.expanded));
        left.time = left.time.map(|time| time.saturating_sub(stats.elapsed));
        // A call gets somewhere however short its time, which would let a listing of quick paths run on.
        let ending = match limits.stop_reason_after(stats.elapsed) {
            Some(reason) => Ok(Err(reason)),
            None => self.driver.drive(
                &left,
                observer,
                work,
                |work, meter| advance(work, problem, meter),
                |_| None,
            ),
        };
        if let Ok(Ok(Some(item))) = ending {
            return Some(Ok(item));
        }
        self.work = None;
        ending.map(|ending| self.stop_reason = ending.err()).err().map(Err)
    }
}
