//! The one loop that runs every search in slices. It alone handles limits, cancelling, progress and timing.

use std::time::Duration;

use crate::meter::{Instant, Limits, Memory, Meter, OnExpand, Watch};
use crate::outcome::{Halt, SearchError, Stats, StopReason};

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
    /// For a search that begins with the tables in this account.
    #[inline]
    pub(crate) fn holding(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Calls `advance` on `work` until it is done or a limit is reached, and `report` about ten times a second.
    #[inline(always)]
    pub(crate) fn drive<S, W>(
        &mut self,
        limits: &Limits,
        (work, on_expand): (&mut W, Option<&mut OnExpand<'_, S>>),
        mut advance: impl FnMut(&mut W, &mut Meter<'_, S>) -> Result<(), Halt>,
        mut report: Option<impl FnMut(&mut W, Stats)>,
    ) -> Ending {
        let (began, earlier) = (Instant::now(), self.stats.elapsed);
        let mut meter = Meter::new(self.set_limits(limits, began), on_expand.map(|it| it as _));
        (meter.stats, meter.memory, meter.safe_len) = (self.stats, self.memory, self.safe_len);
        if let Some(count) = limits.expanded {
            meter.last_expansion = self.stats.expanded.saturating_add(count);
        }
        if report.is_some() {
            meter.watch.pause_at(began + REPORT_INTERVAL);
        }
        while !meter.watch.is_cancelled() {
            let result = advance(work, &mut meter);
            let now = Instant::now();
            meter.stats.elapsed = earlier + now.duration_since(began);
            (self.stats, self.memory, self.safe_len) = (meter.stats(), meter.memory, meter.safe_len);
            self.has_ended = true;
            match result {
                // A problem that saw the token cancelled may have given up, and left out steps.
                Ok(()) if meter.watch.is_cancelled() => break,
                Ok(()) => return Ok(None),
                Err(halt) => match self.after_halt(halt, &meter.watch, meter.last_expansion, now) {
                    Ok(None) => {}
                    ending => return ending,
                },
            }
            if let Some(report) = &mut report
                && meter.watch.is_pause_due(now)
            {
                report(work, self.stats);
                meter.watch.pause_at(now + REPORT_INTERVAL);
            }
        }
        Ok(Some(StopReason::Cancelled))
    }

    fn set_limits<'a>(&mut self, limits: &'a Limits, began: Instant) -> Watch<'a> {
        let deadline = if let Some(time) = limits.time { began.checked_add(time) } else { None };
        self.memory.set_limit(limits.memory);
        self.memory.frame_end =
            if self.is_framed && limits.is_within(LONGEST_FRAME) { deadline } else { None };
        Watch::new(limits.cancel.as_ref(), deadline)
    }

    /// Why the call must end, if it must.
    fn after_halt(&mut self, halt: Halt, watch: &Watch<'_>, last_expansion: u64, now: Instant) -> Ending {
        self.has_ended = false;
        match halt.fault() {
            // The steps that a cancelled problem has left out would explain these.
            Some(
                SearchError::BrokenPath
                | SearchError::OneWayStep { .. }
                | SearchError::GoalsDisagree { .. }
                | SearchError::FalseSymmetry { .. },
            ) if watch.is_cancelled() => Ok(Some(StopReason::Cancelled)),
            Some(error) => {
                self.has_ended = true;
                Err(error.clone())
            }
            None => {
                let out_of_expansions =
                    (self.stats.expanded >= last_expansion).then_some(StopReason::Expansions);
                Ok(halt.stop_reason().or(out_of_expansions).or(watch.stop_reason(|| now)))
            }
        }
    }
}
