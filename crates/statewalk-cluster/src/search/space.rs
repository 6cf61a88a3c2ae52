//! A problem and its codec, as one rank sees them.

use statewalk::{Halt, Meter, SearchProblem, toolkit};

use super::Break;
use super::mail::{owner, take_state};
use crate::codec::Codec;

pub(crate) struct Space<'a, P, C> {
    pub(super) problem: &'a P,
    pub(super) codec: &'a C,
    pub(super) rank: usize,
    pub(super) ranks: usize,
}

impl<P: SearchProblem, C: Codec<P>> Space<'_, P, C> {
    /// The bytes of `state`, which replace those in `scratch`.
    #[inline]
    pub(super) fn encode<'s>(&self, state: &P::State, scratch: &'s mut Vec<u8>) -> &'s [u8] {
        scratch.clear();
        self.codec.encode(self.problem, state, scratch);
        scratch
    }

    /// The rank that owns `state`, and its bytes.
    #[inline]
    pub(super) fn address<'s>(&self, state: &P::State, scratch: &'s mut Vec<u8>) -> (usize, &'s [u8]) {
        let bytes = self.encode(state, scratch);
        (owner(bytes, self.ranks), bytes)
    }

    #[inline]
    pub(super) fn decode(&self, bytes: &[u8]) -> Result<P::State, Break> {
        self.codec.decode(self.problem, bytes).ok_or(Break::BadCodec)
    }

    /// Takes a state off the front of `bytes`, unless they are at their end.
    #[inline]
    pub(super) fn take(&self, bytes: &mut &[u8]) -> Result<Option<P::State>, Break> {
        take_state(bytes).map(|state| self.decode(state)).transpose()
    }

    /// Gives `visit` each start that this rank owns.
    pub(super) fn own_starts(
        &self,
        meter: &mut Meter<'_, P::State>,
        mut visit: impl FnMut(P::State, &mut Meter<'_, P::State>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut scratch = Vec::new();
        toolkit::starts(self.problem, meter, |start, meter| {
            if self.address(&start, &mut scratch).0 == self.rank { visit(start, meter) } else { Ok(()) }
        })
    }
}
