//! The hashed table of states, on which every other store is built.

use super::hash_index::HashIndex;
use crate::meter::{Memory, hardware};
use crate::outcome::{Halt, Result, StopReason};
use crate::store::{Apart, Arrival, Vacancy};

/// A stored state's number. They count from 0, in order of arrival.
pub type Id = u32;

/// A large table gets its pages so much at a time.
const PREFAULTED_BYTES: usize = 256 << 10;

/// States by id, each with a value `V`. They have a vector of their own, so that a small value adds no padding.
pub(crate) struct Table<S, V> {
    states: Vec<S>,
    values: Vec<V>,
    pub(crate) index: Apart<HashIndex>,
    /// How many states fit without growing, or fewer.
    capacity: usize,
}

impl<S, V> Default for Table<S, V> {
    #[inline]
    fn default() -> Self {
        Self { states: Vec::new(), values: Vec::new(), index: Apart::default(), capacity: 0 }
    }
}

impl<S, V> Table<S, V> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[S] {
        &self.states
    }

    #[inline(always)]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states[id as usize]
    }

    /// `state` must equal the one that it replaces.
    #[inline(always)]
    pub(crate) fn replace(&mut self, id: Id, state: S, value: V) {
        (self.states[id as usize], self.values[id as usize]) = (state, value);
    }

    #[inline(always)]
    pub(crate) fn state_mut(&mut self, id: Id) -> &mut S {
        &mut self.states[id as usize]
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[V] {
        &self.values
    }

    #[inline(always)]
    pub(crate) fn value_mut(&mut self, id: Id) -> &mut V {
        &mut self.values[id as usize]
    }

    /// Starts loading the state and the value of `id`, if there is such a state.
    #[inline(always)]
    pub(crate) fn prefetch(&self, id: Id) {
        hardware::prefetch(&self.states, id as usize);
        if size_of::<S>() > 16 {
            // Its end may lie in the next cache line.
            hardware::prefetch(&self.states, id as usize + 1);
        }
        hardware::prefetch(&self.values, id as usize);
    }

    /// Starts loading the slot that a look-up of `hash` reads first.
    #[inline(always)]
    pub(crate) fn prefetch_slot(&self, hash: u32) {
        self.index.prefetch(hash);
    }

    /// Starts loading the state that a look-up of `hash` will compare. Its slot should be loaded by now.
    #[inline(always)]
    pub(crate) fn prefetch_match(&self, hash: u32) {
        self.prefetch(self.index.likely_id(hash));
    }

    /// The id of `state`, or else where to put it.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, state: &S) -> Result<Id, Vacancy>
    where
        S: Eq,
    {
        self.index.find(hash, |id| self.state(id) == state)
    }

    /// As `find`, for the first state with this `hash` that `is_match`.
    #[inline(always)]
    pub(crate) fn find_by(&self, hash: u32, mut is_match: impl FnMut(&S) -> bool) -> Result<Id, Vacancy> {
        self.index.find(hash, |id| is_match(self.state(id)))
    }

    /// Adds a new state where `find` said. Needs capacity from a `reserve` before that.
    #[inline(always)]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, hash: u32, state: S, value: V) {
        self.index.fill(vacancy, hash, self.states.len() as Id);
        self.push(state, value);
    }

    /// Adds a state to a table that has dropped its index. Needs capacity from `reserve`.
    #[inline(always)]
    pub(crate) fn push(&mut self, state: S, value: V) {
        self.states.push(state);
        self.values.push(value);
    }

    /// As `push`, for each of `states` with its value.
    #[inline(always)]
    pub(crate) fn extend_from(&mut self, states: impl Iterator<Item = S>, values: impl Iterator<Item = V>) {
        self.states.extend(states);
        self.values.extend(values);
    }

    /// As `push`, for all of `arrivals`.
    #[inline(always)]
    pub(super) fn extend(&mut self, arrivals: &mut Vec<Arrival<S, V>>)
    where
        V: Copy,
    {
        self.values.extend(arrivals.iter().map(|arrival| arrival.link));
        self.states.extend(arrivals.drain(..).map(|arrival| arrival.state));
    }

    /// How many states fit without growing.
    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result {
        if self.len() + additional <= self.capacity { Ok(()) } else { self.grow(additional, memory) }
    }

    #[inline(never)]
    fn grow(&mut self, additional: usize, memory: &mut Memory) -> Result {
        let total = self.len() + additional;
        self.capacity = 0;
        if total as u64 >= u64::from(Id::MAX) {
            return Err(Halt::stop(StopReason::Capacity));
        }
        // Beside hashing, huge pages save these two little, and on a virtual machine they can take far longer to get.
        memory.reserve_on(&mut self.states, additional, self.index.is_dropped)?;
        memory.reserve_on(&mut self.values, additional, self.index.is_dropped)?;
        self.index.reserve(total, memory)?;
        self.note_capacity();
        let ends = [
            (self.states.as_ptr_range().end.cast(), size_of::<S>()),
            (self.values.as_ptr_range().end.cast(), size_of::<V>()),
        ];
        self.capacity = prefault(&ends, (self.len(), additional), self.capacity);
        Ok(())
    }

    #[inline]
    fn note_capacity(&mut self) {
        let vectors = self.states.capacity().min(self.values.capacity());
        self.capacity = vectors.min(self.index.capacity()).min(Id::MAX as usize - 1);
    }

    /// Gives back the memory of the index. After this, `find` finds nothing.
    pub(crate) fn drop_index(&mut self, memory: &mut Memory) {
        self.index.free(memory);
    }

    /// The index, to drop it or take it up again, and what it is an index of.
    #[inline]
    pub(super) fn index_mut(&mut self) -> (&mut HashIndex, &[S], &[V]) {
        self.capacity = 0;
        (&mut self.index, &self.states, &self.values)
    }

    /// Forgets the states and keeps the capacity, in a time that depends on the states alone.
    #[inline]
    pub(crate) fn reset(&mut self, memory: &mut Memory) {
        if self.index.reset(self.states.len(), memory) || self.capacity == 0 {
            self.note_capacity();
        }
        self.states.clear();
        self.values.clear();
    }

    /// Drops the table and gives its memory back, with the `heap_bytes` of each state.
    pub(crate) fn free(mut self, heap_bytes: impl Fn(&S) -> usize, memory: &mut Memory) {
        memory.release(self.states.iter().map(heap_bytes).sum());
        memory.free(self.states);
        memory.free(self.values);
        self.index.free(memory);
    }
}

/// Asks for the next pages of a large table of `len` states, given the end and the item size of each of its vectors. Returns
/// the part of `capacity` that then has pages. It is not generic, so that it is compiled once.
fn prefault(ends: &[(*const u8, usize); 2], (len, additional): (usize, usize), capacity: usize) -> usize {
    let (total, ahead) = (len + additional, PREFAULTED_BYTES / (ends[0].1 + ends[1].1).max(1));
    if additional >= ahead || ahead >= total {
        return capacity;
    }
    let capacity = capacity.min(total + ahead);
    ends.iter().for_each(|&(end, item_bytes)| hardware::prefault(end, (capacity - len) * item_bytes));
    capacity
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_states_than_ids_is_a_stop() {
        let refusal = Table::<(), ()>::default().reserve(u32::MAX as usize, &mut Memory::default());
        assert_eq!(refusal.unwrap_err().stop_reason(), Some(StopReason::Capacity));
    }
}
