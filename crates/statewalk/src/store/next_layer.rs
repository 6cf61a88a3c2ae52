//! The end of a breadth-first queue at which successors arrive. It is a local value, so that a loop can keep it in
//! registers.

use std::hash::Hash;

use super::marks::MarkWord;
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::SearchProblem;
use crate::store::{CACHED, Table, array_index, hash_for, index_of, out_of_range};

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
    ) -> Result;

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
pub(crate) struct Waiting<'a, S, L> {
    pub(super) table: &'a Table<S, L>,
    pub(super) arrivals: &'a mut Vec<Arrival<S, L>>,
}

impl<S: Hash, P: SearchProblem<State = S>, L> NextLayer<P, L> for Waiting<'_, S, L> {
    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        (state, link): (S, L),
        meter: &mut Meter<'_, S>,
        on_new: impl FnOnce(&S, &mut Meter<'_, S>),
    ) -> Result {
        index_of(problem, &state)?;
        let (mut hash, heap_bytes) = (0, problem.heap_bytes(&state));
        if const { !is_hashed_late::<S>() } {
            hash = hash_for(problem, &state);
            self.table.prefetch_slot(hash);
        }
        on_new(&state, meter);
        meter.memory.push_owner(self.arrivals, Arrival { state, link, hash }, heap_bytes)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.arrivals.len() >= BATCH_LEN
    }
}

/// A state is marked at once, so only new ones wait. Each kind of word `W` has a loop of its own, since a state then takes only some 70 instructions.
pub(crate) struct Marked<'a, S, L, W> {
    pub(super) marks: &'a mut [W],
    pub(super) len: usize,
    pub(super) arrivals: &'a mut Vec<Arrival<S, L>>,
}

impl<S, P: SearchProblem<State = S>, L, W: MarkWord> NextLayer<P, L> for Marked<'_, S, L, W> {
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
    ) -> Result {
        let index = array_index(problem, &state)?;
        let word = match self.marks.get_mut(index / W::MARKS) {
            Some(word) if W::MARKS == 1 || index < self.len => word,
            _ => return Err(out_of_range(index, self.len)),
        };
        if !word.has(index % W::MARKS) {
            on_new(&state, meter);
            let heap_bytes = problem.heap_bytes(&state);
            meter.memory.push_owner(self.arrivals, Arrival { state, link, hash: 0 }, heap_bytes)?;
            word.set(index % W::MARKS);
        }
        Ok(())
    }
}

/// Stores in `growing` the arrivals that are neither there nor in the `older` layers. An `AHEAD` of 0 prefetches nothing.
#[inline(always)]
pub(super) fn admit<const AHEAD: usize, P: SearchProblem, L>(
    problem: &P,
    arrivals: &mut Vec<Arrival<P::State, L>>,
    older: Option<[&Table<P::State, L>; 2]>,
    growing: &mut Table<P::State, L>,
    memory: &mut Memory,
) {
    // For a small state, this pass takes longer than the misses that it spares.
    if const { AHEAD == 0 && size_of::<P::State>() > 16 } && growing.len() > CACHED {
        for arrival in &*arrivals {
            growing.prefetch_match(arrival.hash);
        }
    }
    let mut arrivals = arrivals.drain(..);
    while let Some(Arrival { state, link, hash }) = arrivals.next() {
        if const { AHEAD > 0 }
            && let Some(later) = arrivals.as_slice().get(AHEAD)
        {
            older.iter().flatten().chain([&&*growing]).for_each(|layer| layer.prefetch_slot(later.hash));
        }
        if !matches!(older, Some([previous, current]) if previous.find(hash, &state).is_ok() || current.find(hash, &state).is_ok())
            && let Err(vacancy) = growing.find(hash, &state)
        {
            growing.insert(vacancy, hash, state, link);
        } else {
            memory.release(problem.heap_bytes(&state));
        }
    }
}
