//! A route between two stops, and the unit in which delays are added to it.

/// The ticks that a move takes, so that a delay can be a fraction of a move.
pub(super) const TICKS: u32 = 32;
/// With this, the time of the longest route on the largest floor still fits 32 bits.
pub(super) const MAX_DELAY: u32 = 1 << 30;

/// A route between two stops.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leg {
    pub(super) ends: (u32, u32),
    pub(super) length: u32,
}

impl Leg {
    pub(super) fn new(a: u32, b: u32, length: u32) -> Self {
        Self { ends: (a.min(b), a.max(b)), length }
    }

    /// Sorts `legs`, and keeps one between any two stops.
    pub(super) fn keep_shortest(legs: &mut Vec<Self>) {
        legs.sort_unstable();
        legs.dedup_by_key(|leg| leg.ends);
    }
}
