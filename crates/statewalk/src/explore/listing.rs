//! What the lazy lists of paths share: their limits, their statistics and their end.

use super::Explorer;
use crate::meter::{Limits, Meter};
use crate::outcome::{Result, SearchError, StopReason};
use crate::problem::SearchProblem;
use crate::run::Driver;

/// Work `W` that yields one item after another, within limits that count for all of them.
pub(super) struct Listing<'a, P: SearchProblem, W> {
    explorer: Explorer<'a, P>,
    /// For all items together. The explorer has what is left of them.
    limits: Limits,
    pub(super) driver: Driver,
    /// `None` once the listing has ended.
    pub(super) work: Option<W>,
    pub(super) stop_reason: Option<StopReason>,
}

impl<'a, P: SearchProblem, W> Listing<'a, P, W> {
    pub(super) fn new(explorer: Explorer<'a, P>, work: W) -> Self {
        let limits = explorer.limits.clone();
        Self { explorer, limits, driver: Driver::default(), work: Some(work), stop_reason: None }
    }

    /// The next item of `advance`. The listing ends after its `None`, an error or a stop.
    pub(super) fn next<T>(
        &mut self,
        advance: impl Fn(&mut W, &P, &mut Meter<'_, P::State>) -> Result<Option<T>>,
    ) -> Option<Result<T, SearchError>> {
        let (work, stats, problem, mut item) =
            (self.work.as_mut()?, self.driver.stats, self.explorer.problem, None);
        // The driver counts expansions and time afresh for each call.
        self.explorer.limits.expanded =
            self.limits.expanded.map(|count| count.saturating_sub(stats.expanded));
        self.explorer.limits.time = self.limits.time.map(|time| time.saturating_sub(stats.elapsed));
        // A call gets somewhere however short its time, which would let a listing of quick paths run on.
        let ending = match self.limits.stop_reason_after(stats.elapsed) {
            Some(reason) => Ok(Some(reason)),
            None => self.explorer.drive(&mut self.driver, work, |work, meter| {
                advance(work, problem, meter).map(|next| item = next)
            }),
        };
        if ending == Ok(None) && item.is_some() {
            return item.map(Ok);
        }
        self.work = None;
        ending.map(|reason| self.stop_reason = reason).err().map(Err)
    }
}
