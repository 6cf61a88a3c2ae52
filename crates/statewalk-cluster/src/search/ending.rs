//! The ways in which a process leaves the rounds, and the codes in which they travel.

use statewalk::{Halt, SearchError, StopReason};

use crate::error::ClusterError;
use crate::net::Ending;

/// The reasons that can travel. When processes stop for different ones, the last counts.
const REASONS: [StopReason; 5] = [
    StopReason::Expansions,
    StopReason::Time,
    StopReason::Capacity,
    StopReason::Memory,
    StopReason::Cancelled,
];
/// Any other fault travels as its text.
const FAULTS: [SearchError; 4] = [
    SearchError::BrokenPath,
    SearchError::CostOverflow,
    SearchError::InvalidEstimate,
    SearchError::InvalidCost,
];

/// Why a process leaves the rounds.
pub(crate) enum Break {
    /// The driver has paused or stopped it, or it has met a fault. The others do not know yet.
    Halt(Halt),
    /// It cannot read a state. The others do not know yet.
    BadCodec,
    /// Some process has stopped, and all know or will.
    Stopped(StopReason),
    /// All know, or cannot be told.
    Failed(ClusterError),
}

impl From<Halt> for Break {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

fn place<T: PartialEq>(list: &[T], item: &T) -> Option<u8> {
    list.iter().position(|listed| listed == item).map(|place| place as u8)
}

pub(super) fn failed(fault: &SearchError) -> Ending {
    place(&FAULTS, fault).map_or_else(|| Ending::OtherFault(fault.to_string()), Ending::Fault)
}

pub(super) fn stopped(reason: StopReason) -> Ending {
    Ending::Stopped(place(&REASONS, &reason).unwrap_or(0))
}

/// What an ending that `rank` has announced means.
pub(super) fn break_of(ending: Ending, rank: usize) -> Break {
    match ending {
        Ending::Stopped(reason) => Break::Stopped(REASONS[usize::from(reason)]),
        Ending::Fault(fault) => Break::Failed(FAULTS[usize::from(fault)].clone().into()),
        Ending::OtherFault(text) => Break::Failed(SearchError::Unsuitable(text).into()),
        Ending::BadCodec => Break::Failed(ClusterError::Codec),
        Ending::Panicked(message) => Break::Failed(ClusterError::Panicked { rank, message }),
    }
}
