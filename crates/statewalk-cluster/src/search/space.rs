//! A problem and its codec, as one rank sees them.

use statewalk::toolkit::{self, Fronts, Id};
use statewalk::{Cost, Halt, Meter, SearchProblem};

use super::ending::Break;
use super::mail::{owner, take_state};
use crate::codec::Codec;
use crate::rule::{Erased, Rule};

pub(crate) struct Space<'a, P: SearchProblem, C> {
    pub(super) problem: &'a P,
    pub(super) codec: &'a C,
    pub(super) dominance: Option<&'a dyn Rule<P>>,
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
        let key = self.key(state);
        (owner(key.as_ref().map_or(bytes, |key| key), self.ranks), bytes)
    }

    /// What decides the owner of `state` under a dominance, so that the states to compare meet in one process.
    #[inline]
    pub(super) fn key(&self, state: &P::State) -> Option<[u8; 8]> {
        Some(self.dominance?.key_hash(self.problem, state).to_le_bytes())
    }

    /// As [`Fronts::admits`]. A `cost` that has overflowed is left to the search's table.
    #[inline]
    pub(super) fn admits<M: Cost>(
        &self,
        fronts: &mut Fronts<P::State, M>,
        state: &P::State,
        cost: Option<M>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Halt> {
        let Some((rule, cost)) = self.dominance.zip(cost) else { return Ok(true) };
        fronts.admits(self.problem, &Erased(rule), state, cost, meter)
    }

    /// Whether a stored state is a dead end, or has been dominated.
    #[inline]
    pub(super) fn skips<M: Cost>(&self, fronts: &mut Fronts<P::State, M>, id: Id, state: &P::State) -> bool {
        self.problem.is_dead_end(state)
            || self.dominance.is_some_and(|rule| fronts.skips(self.problem, &Erased(rule), id, state))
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
