//! The bounds that a caller sets on a search.

use std::time::Duration;

use crate::meter::CancelToken;
use crate::outcome::StopReason;

/// When a search must stop. Expansions and time count from the start of each call, so a paused
/// [`Run`](crate::Run) gets them afresh.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) expanded: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) memory: Option<usize>,
    pub(crate) cancel: Option<CancelToken>,
}

impl Limits {
    /// No limits.
    pub const fn new() -> Self {
        Self { expanded: None, time: None, memory: None, cancel: None }
    }

    /// At most `count` [expansions](crate::Stats::expanded).
    pub fn expanded(mut self, count: u64) -> Self {
        self.expanded = Some(count);
        self
    }

    /// About this long. The clock is read at least once in about 256 calls of the problem and the heuristic,
    /// and before each expansion while they are slow. One call, the sorting of a million keys and the rebuilding of a path are
    /// never cut short, and nor is the doubling of a table, except in a [`Run`](crate::Run) with a limit of 200 ms or less.
    pub fn time(mut self, duration: Duration) -> Self {
        self.time = Some(duration);
        self
    }

    /// At most this many bytes, as [`Stats::peak_bytes`](crate::Stats::peak_bytes) counts them.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Stops once `token` is cancelled, at least as promptly as at a [time limit](Self::time).
    ///
    /// A problem may cancel the token itself, and give up on listing its steps. A search that ends with the token
    /// cancelled therefore claims no proof.
    pub fn cancel_token(mut self, token: &CancelToken) -> Self {
        self.cancel = Some(token.clone());
        self
    }

    /// Why work that has taken `elapsed` must stop, if its time is up or it is cancelled. This is for waiting
    /// and other work outside a search.
    pub fn stop_reason_after(&self, elapsed: Duration) -> Option<StopReason> {
        if self.is_cancelled() {
            return Some(StopReason::Cancelled);
        }
        self.time.is_some_and(|limit| elapsed >= limit).then_some(StopReason::Time)
    }

    /// Whether so many `bytes` are within the memory limit, for tables that are made outside a search.
    pub fn allows_bytes(&self, bytes: usize) -> bool {
        self.memory.is_none_or(|limit| bytes <= limit)
    }

    /// Whether there is any limit but that on memory.
    #[inline]
    pub(crate) fn needs_polls(&self) -> bool {
        self.expanded.is_some() || self.time.is_some() || self.cancel.is_some()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(CancelToken::is_cancelled)
    }

    /// These limits with a new token, which hears theirs, and can be cancelled alone.
    pub(crate) fn with_child_token(&self) -> (Self, CancelToken) {
        let token = CancelToken::child_of(self.cancel.clone());
        (self.clone().cancel_token(&token), token)
    }
}
