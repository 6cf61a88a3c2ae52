//! States on their way to the process that owns them.
//!
//! Each is sent as its length and its bytes, followed by whatever the search adds.

use statewalk::toolkit::Id;
use statewalk::{Halt, Meter};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::PortableCost;

/// A round ends once a process has posted this much, which bounds the memory of the states under way.
const ROUND_BYTES: usize = 1 << 20;

/// Where a state is stored.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) rank: u8,
    pub(super) id: Id,
}

/// The rank that owns the state with these bytes. XXH3 is a fixed function, the same on every machine.
#[inline]
pub(super) fn owner(state: &[u8], ranks: usize) -> usize {
    (((xxh3_64_with_seed(state, 1) >> 32) * ranks as u64) >> 32) as usize
}

#[inline]
pub(super) fn put_state(out: &mut Vec<u8>, state: &[u8]) {
    match u8::try_from(state.len()) {
        Ok(short) if short < u8::MAX => out.push(short),
        _ => (u8::MAX, state.len()).encode(out),
    }
    out.extend_from_slice(state);
}

#[inline]
pub(super) fn take_state<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = match u8::decode(bytes)? {
        u8::MAX => usize::decode(bytes)?,
        short => short.into(),
    };
    bytes.split_off(..len)
}

/// The states of one round, for each rank.
pub(crate) struct Outbox {
    for_rank: Vec<Vec<u8>>,
    len: usize,
    /// What the meter holds for it: only what one huge expansion posts beyond the usual round.
    counted: usize,
}

impl Outbox {
    pub(super) fn new(ranks: usize) -> Self {
        Self { for_rank: vec![Vec::new(); ranks], len: 0, counted: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether the round should end. Ask before each expansion.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len >= ROUND_BYTES
    }

    /// Posts `state` to `rank`, followed by what `add` writes.
    #[inline]
    pub(super) fn post<S>(
        &mut self,
        (rank, state): (usize, &[u8]),
        add: impl FnOnce(&mut Vec<u8>),
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let out = &mut self.for_rank[rank];
        let before = out.len();
        put_state(out, state);
        add(out);
        self.len += out.len() - before;
        if self.len > 2 * ROUND_BYTES {
            // Twice, since vectors double.
            meter.reserve_bytes(2 * (out.len() - before))?;
            self.counted += 2 * (out.len() - before);
        }
        Ok(())
    }

    /// Empties it, and returns the bytes for each rank.
    pub(super) fn take<S>(&mut self, meter: &mut Meter<'_, S>) -> Vec<Vec<u8>> {
        meter.release_bytes(self.counted);
        std::mem::replace(self, Self::new(self.for_rank.len())).for_rank
    }
}
