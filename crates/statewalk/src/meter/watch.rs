//! The clock and the cancel token, as a running search polls them.

use std::time::Duration;

use crate::meter::{CancelToken, Instant};
use crate::outcome::{Halt, Result, StopReason};

/// Work that cannot pause polls the limits after this many items.
pub(crate) const LONG_WORK: usize = 64;
/// The most work between two polls, in the units of the meter. With a listing's own polls, it keeps the calls of
/// the user's code between two to 256.
const MAX_STRIDE: i64 = 192;
/// Polls that lie further apart than this show that the user's code is slow, and then each call gets one.
const SLOW_STRIDE: Duration = Duration::from_micros(200);

#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    cancelled: Option<&'a CancelToken>,
    deadline: Option<Instant>,
    pub(crate) pause_at: Option<Instant>,
    last_poll: Option<Instant>,
    /// The work that may be done before the next poll.
    stride: i64,
}

impl<'a> Watch<'a> {
    #[inline]
    pub(crate) fn new(cancelled: Option<&'a CancelToken>, deadline: Option<Instant>) -> Self {
        let stride = if cancelled.is_some() || deadline.is_some() { 0 } else { i64::MAX };
        Self { cancelled, deadline, pause_at: None, last_poll: None, stride }
    }

    /// Pauses the search at `moment`.
    pub(crate) fn pause_at(&mut self, moment: Instant) {
        self.pause_at = Some(moment);
        if self.stride > MAX_STRIDE {
            self.stride = 0;
        }
    }

    pub(crate) fn is_pause_due(&self, now: Instant) -> bool {
        self.pause_at.is_some_and(|moment| now >= moment)
    }

    #[inline(always)]
    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self.cancelled, Some(token) if token.is_cancelled())
    }

    #[inline]
    pub(crate) fn has_token(&self) -> bool {
        self.cancelled.is_some()
    }

    /// Why the search must stop, if it must.
    pub(crate) fn stop_reason(&self, now: impl FnOnce() -> Instant) -> Option<StopReason> {
        if self.is_cancelled() {
            return Some(StopReason::Cancelled);
        }
        self.deadline.is_some_and(|deadline| now() >= deadline).then_some(StopReason::Time)
    }

    /// As `Meter::keep_watch`.
    #[inline(always)]
    pub(crate) fn keep(&self, done: usize, safe_len: &mut usize) -> Result {
        if done % LONG_WORK == LONG_WORK - 1 { self.stop_long_work(done, safe_len) } else { Ok(()) }
    }

    /// Gives up long work if it must stop, and more than `safe_len` items are `done`. It then doubles that.
    #[cold]
    fn stop_long_work(&self, done: usize, safe_len: &mut usize) -> Result {
        let Some(reason) = self.stop_reason(Instant::now).filter(|_| done > *safe_len) else { return Ok(()) };
        *safe_len = done.saturating_mul(2);
        Err(Halt::stop(reason))
    }

    /// Returns the work that may be done before the next poll. The first poll always passes, so that each
    /// call of a search gets somewhere, however short its time.
    #[inline]
    pub(crate) fn poll(&mut self) -> Result<i64> {
        if self.stride <= MAX_STRIDE { self.read_clock() } else { Ok(self.stride) }
    }

    fn read_clock(&mut self) -> Result<i64> {
        let now = Instant::now();
        let Some(last_poll) = self.last_poll.replace(now) else { return Ok(0) };
        self.stride = if now < last_poll + SLOW_STRIDE { (2 * self.stride + 2).min(MAX_STRIDE) } else { 0 };
        match self.stop_reason(|| now) {
            Some(reason) => Err(Halt::stop(reason)),
            None if self.is_pause_due(now) => Err(Halt::pause()),
            None => Ok(self.stride),
        }
    }
}
