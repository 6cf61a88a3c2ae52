//! The one loop that runs every search in slices. It alone handles limits, cancelling, progress and timing.

use std::time::Duration;

use crate::meter::{Instant, Limits, Memory, Meter, OnExpand, Watch};
use crate::outcome::{Halt, Result, SearchError, Stats, StopReason};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// In a longer frame, the doubling of a table is not worth spreading.
const LONGEST_FRAME: Duration = Duration::from_millis(200);

/// What the driver remembers of a search between calls.
#[derive(Debug, Default)]
pub(crate) struct Driver {
    pub(crate) stats: Stats,
    pub(crate) memory: Memory,
    safe_len: usize,
    /// Whether the work has come to its end, and must not be called again.
    pub(crate) has_ended: bool,
    /// Whether a call with a short time limit is one frame of many.
    pub(crate) is_framed: bool,
}

/// How a call ends: with the work done, stopped for a reason, or with a fault.
pub(crate) type Ending = Result<Option<StopReason>, SearchError>;

impl Driver {
    /// Calls `advance` on `work` until it is done or a limit is reached, and `report` about ten times a second.
    #[inline(always)]
    pub(crate) fn drive<S, W>(
        &mut self,
        limits: &Limits,
        (work, on_expand): (&mut W, Option<&mut OnExpand<'_, S>>),
        mut advance: impl FnMut(&mut W, &mut Meter<'_, S>) -> Result,
        mut report: Option<impl FnMut(&mut W, Stats)>,
    ) -> Ending {
        let is_observed = on_expand.is_some();
        let mut meter = Meter::new(Watch::new(None, None), on_expand.map(|it| it as _));
        (meter.stats, meter.memory, meter.safe_len) = (self.stats, self.memory, self.safe_len);
        let mut call = Call {
            began: Instant::now(),
            earlier: self.stats.elapsed,
            has_ended: self.has_ended,
            ending: Ok(Some(StopReason::Cancelled)),
        };
        meter.memory.set_limit(limits.memory);
        meter.memory.frame_end = None;
        if limits.needs_polls() || is_observed || report.is_some() {
            let watch = call.watch(limits, (self.is_framed, report.is_some()), &mut meter.memory);
            meter.poll_by(watch, limits.expanded);
        } else {
            meter.never_poll();
        }
        while !meter.watch.is_cancelled() {
            let result = advance(work, &mut meter);
            let Some(now) = call.end_slice(result, (&mut meter.stats, meter.last_expansion), &meter.watch)
            else {
                break;
            };
            if let Some(report) = &mut report
                && meter.watch.is_pause_due(now)
            {
                report(work, meter.stats());
                meter.watch.pause_at(now + REPORT_INTERVAL);
            }
        }
        (self.stats, self.memory, self.safe_len) = (meter.stats(), meter.memory, meter.safe_len);
        self.has_ended = call.has_ended;
        // Taken apart, so that only an error is copied whole.
        let stop_reason = call.ending?;
        Ok(stop_reason)
    }
}

/// The part of one call of `drive` that is the same for every problem, and so is compiled once.
struct Call {
    began: Instant,
    /// The time of the calls before.
    earlier: Duration,
    has_ended: bool,
    ending: Ending,
}

impl Call {
    fn watch<'a>(
        &self,
        limits: &'a Limits,
        (is_framed, reports): (bool, bool),
        memory: &mut Memory,
    ) -> Watch<'a> {
        let deadline = limits.time.and_then(|time| self.began.checked_add(time));
        memory.frame_end = deadline.filter(|_| is_framed && limits.time <= Some(LONGEST_FRAME));
        let mut watch = Watch::new(limits.cancel.as_ref(), deadline);
        if reports {
            watch.pause_at(self.began + REPORT_INTERVAL);
        }
        watch
    }

    /// Returns the time if the call goes on. Otherwise it sets the `ending`, unless that is to be cancelled.
    fn end_slice(
        &mut self,
        result: Result,
        (stats, last_expansion): (&mut Stats, u64),
        watch: &Watch<'_>,
    ) -> Option<Instant> {
        let now = Instant::now();
        stats.elapsed = self.earlier + now.duration_since(self.began);
        self.has_ended = result.is_ok();
        let Err(halt) = result else {
            // A problem that saw the token cancelled may have given up, and left out steps.
            if !watch.is_cancelled() {
                self.ending = Ok(None);
            }
            return None;
        };
        self.after_halt(&halt, (stats.expanded >= last_expansion, now), watch)
    }

    #[inline(never)]
    fn after_halt(
        &mut self,
        halt: &Halt,
        (is_spent, now): (bool, Instant),
        watch: &Watch<'_>,
    ) -> Option<Instant> {
        match halt.fault() {
            // The steps that a cancelled problem has left out would explain these.
            Some(
                SearchError::BrokenPath
                | SearchError::OneWayStep { .. }
                | SearchError::GoalsDisagree { .. }
                | SearchError::FalseSymmetry { .. },
            ) if watch.is_cancelled() => {}
            Some(error) => (self.has_ended, self.ending) = (true, Err(error.clone())),
            None => {
                let out_of_expansions = is_spent.then_some(StopReason::Expansions);
                match halt.stop_reason().or(out_of_expansions).or(watch.stop_reason(|| now)) {
                    None => return Some(now),
                    reason => self.ending = Ok(reason),
                }
            }
        }
        None
    }
}
