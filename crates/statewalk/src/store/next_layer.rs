//! The end of a breadth-first queue at which successors arrive. It is a local value, so that a loop can keep it in
//! registers.

use std::hash::Hash;

use super::marks::MarkArray;
use crate::meter::{Memory, Meter};
use crate::outcome::Halt;
use crate::problem::SearchProblem;
use crate::store::{CACHED, Table, array_index, checked_index, hash_for};

/// Enough arrivals for their cache misses to overlap, and few enough for their slots to stay cached.
pub(super) const BATCH_LEN: usize = 96;

/// Where successors go, each with its `L`.
pub(crate) trait NextLayer<P: SearchProblem, L> {
    /// Adds `state`, unless it has been seen. `on_new` is called first, for every state that is new and perhaps for
    /// others, since a hashed state is looked up only later.
    fn add(
        &mut self,
        problem: &P,
        state: (P::State, L),
        meter: &mut Meter<'_, P::State>,
        on_new: impl FnOnce(&P::State, &mut Meter<'_, P::State>),
    ) -> Result<(), Halt>;

    /// False if `problem` never gets this kind of layer, so that its copy of a loop is compiled to nothing.
    #[inline(always)]
    fn can_serve(&self, _problem: &P) -> bool {
        true
    }

    /// Whether the batch should end.
    #[inline(always)]
    fn is_full(&self) -> bool {
        false
    }
}

/// A state that waits to be looked up.
pub(crate) struct Arrival<S, L> {
    pub(crate) state: S,
    pub(crate) link: L,
    pub(crate) hash: u32,
}

/// Whether an arrival gets its hash only when its batch is stored. A board has usually just been written a byte at a
/// time, and reading it by words so soon would stall.
#[inline(always)]
pub(super) const fn is_hashed_late<S>() -> bool {
    size_of::<S>() > 16 && align_of::<S>() < 4
}

/// States wait while their slots are prefetched.
pub(crate) struct Hashed<'a, S, L> {
    pub(super) table: &'a Table<S, L>,
    pub(super) arrivals: &'a mut Vec<Arrival<S, L>>,
}

impl<S: Hash, P: SearchProblem<State = S>, L> NextLayer<P, L> for Hashed<'_, S, L> {
    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        (state, link): (S, L),
        meter: &mut Meter<'_, S>,
        on_new: impl FnOnce(&S, &mut Meter<'_, S>),
    ) -> Result<(), Halt> {
        // A wrong index is reported whether or not the search grows large enough to use it.
        problem.dense_len().map(|len| checked_index(problem, &state, len)).transpose()?;
        let (hash, heap_bytes) =
            (if is_hashed_late::<S>() { 0 } else { hash_for(problem, &state) }, problem.heap_bytes(&state));
        self.table.prefetch_slot(hash);
        on_new(&state, meter);
        meter.memory.push_owner(self.arrivals, Arrival { state, link, hash }, heap_bytes)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.arrivals.len() >= BATCH_LEN
    }
}

/// A state is marked at once, so only new ones wait.
pub(crate) struct Marked<'a, S, L, M: ?Sized> {
    pub(super) marks: &'a mut M,
    pub(super) arrivals: &'a mut Vec<(S, L)>,
}

impl<S, P: SearchProblem<State = S>, L, M: MarkArray + ?Sized> NextLayer<P, L> for Marked<'_, S, L, M> {
    #[inline(always)]
    fn can_serve(&self, problem: &P) -> bool {
        problem.dense_len().is_some()
    }

    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        (state, link): (S, L),
        meter: &mut Meter<'_, S>,
        on_new: impl FnOnce(&S, &mut Meter<'_, S>),
    ) -> Result<(), Halt> {
        self.marks.insert(
            array_index(problem, &state)?,
            problem.dense_len().unwrap_or(0),
            #[inline(always)]
            || {
                on_new(&state, meter);
                let heap_bytes = problem.heap_bytes(&state);
                meter.memory.push_owner(self.arrivals, (state, link), heap_bytes)
            },
        )
    }
}

/// Stores in `growing` the arrivals that are neither there nor in the `older` layers. An `AHEAD` of 0 prefetches nothing.
#[inline(always)]
pub(super) fn admit<const AHEAD: usize, P: SearchProblem, L, const OLDER: usize>(
    problem: &P,
    arrivals: &mut Vec<Arrival<P::State, L>>,
    older: [&Table<P::State, L>; OLDER],
    growing: &mut Table<P::State, L>,
    memory: &mut Memory,
) {
    if AHEAD == 0 && growing.len() > CACHED {
        arrivals.iter().for_each(|arrival| growing.prefetch_match(arrival.hash));
    }
    let mut arrivals = arrivals.drain(..);
    while let Some(Arrival { state, link, hash }) = arrivals.next() {
        if let Some(later) = arrivals.as_slice().get(AHEAD).filter(|_| AHEAD > 0) {
            older.iter().chain([&&*growing]).for_each(|layer| layer.prefetch_slot(later.hash));
        }
        let is_old = older.iter().any(|layer| layer.find(hash, &state).is_ok());
        match (!is_old).then(|| growing.find(hash, &state)) {
            Some(Err(vacancy)) => growing.insert(vacancy, hash, state, link),
            _ => memory.release(problem.heap_bytes(&state)),
        }
    }
}
