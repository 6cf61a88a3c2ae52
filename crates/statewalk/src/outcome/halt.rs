//! The signal by which a search hands control back before it has a verdict.

use std::collections::TryReserveError;
use std::fmt;
use std::sync::Arc;

use crate::outcome::{SearchError, StopReason};

/// Why [`Search::advance`](crate::Search::advance) returns early: its slice of work is over, memory is
/// short, or the problem has a fault. A strategy passes it on with `?`, and the driver decides what follows.
#[derive(Clone, Debug)]
pub struct Halt {
    // Two plain fields, and not one enum, so that a `Result<(), Halt>` travels in registers.
    kind: Kind,
    /// Unlike a `Box`, an `Arc` is dropped by code that a user's crate need not compile again.
    fault: Option<Arc<SearchError>>,
}

/// The result of work that can be halted. Public signatures spell it out.
pub(crate) type Result<T = (), E = Halt> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Pause,
    Stop(StopReason),
    Fault,
}

impl Halt {
    /// Lets the driver look at the clock and at cancelling, and then call `advance` again. For long work
    /// that expands no states.
    #[inline]
    pub fn pause() -> Self {
        Self { kind: Kind::Pause, fault: None }
    }

    /// Ends the call as stopped, as a limit does. A [`Run`](crate::Run) can go on afterwards, unless the
    /// reason is [`Incomplete`](StopReason::Incomplete).
    #[inline]
    pub fn stop(reason: StopReason) -> Self {
        Self { kind: Kind::Stop(reason), fault: None }
    }

    /// Whether the search is only asked to pause, and has neither reached a limit nor met a fault.
    pub fn is_pause(&self) -> bool {
        self.kind == Kind::Pause
    }

    pub(crate) fn fault(&self) -> Option<&SearchError> {
        self.fault.as_deref()
    }

    #[inline]
    pub(crate) fn stop_reason(&self) -> Option<StopReason> {
        if let Kind::Stop(reason) = self.kind { Some(reason) } else { None }
    }

    /// Ignores a want of memory, for work that a search can do without.
    pub(crate) fn unless_memory(self) -> Result<(), Self> {
        if self.stop_reason() == Some(StopReason::Memory) { Ok(()) } else { Err(self) }
    }

    /// The one that the caller must hear of: a fault before a stop, a stop before a pause, and then the `earlier`.
    pub(crate) fn or_worse(self, earlier: Option<Self>) -> Self {
        let severity = |halt: &Self| match halt.kind {
            Kind::Pause => 0,
            Kind::Stop(_) => 1,
            Kind::Fault => 2,
        };
        earlier.filter(|earlier| severity(earlier) >= severity(&self)).unwrap_or(self)
    }
}

impl From<SearchError> for Halt {
    #[cold]
    fn from(error: SearchError) -> Self {
        Self { kind: Kind::Fault, fault: Some(Arc::new(error)) }
    }
}

/// The system refused memory, so the search stops.
impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::stop(StopReason::Memory)
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.fault(), self.stop_reason()) {
            (Some(error), _) => error.fmt(f),
            (_, Some(reason)) => reason.fmt(f),
            _ => f.write_str("the search paused"),
        }
    }
}

impl std::error::Error for Halt {}
