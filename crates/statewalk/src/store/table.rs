//! The hashed table of states, on which every other store is built.

use super::hash_index::HashIndex;
use crate::meter::{Memory, hardware};
use crate::outcome::{Halt, StopReason};
use crate::store::Vacancy;

/// A stored state's number. They count from 0, in order of arrival.
pub type Id = u32;

/// States by id, each with a value `V`. They have a vector of their own, so that a small value adds no padding.
pub(crate) struct Table<S, V> {
    states: Vec<S>,
    values: Vec<V>,
    index: HashIndex,
    /// False while the owner looks states up in an array of its own.
    is_indexed: bool,
}

impl<S, V> Default for Table<S, V> {
    fn default() -> Self {
        Self { states: Vec::new(), values: Vec::new(), index: HashIndex::default(), is_indexed: true }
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

    /// As `prefetch_slot`, for the slots that follow too.
    #[inline(always)]
    pub(crate) fn prefetch_probe(&self, hash: u32) {
        self.index.prefetch_probe(hash);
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
        self.find_by(hash, |other| other == state)
    }

    /// As `find`, for the first state with this `hash` that `is_match`.
    #[inline(always)]
    pub(crate) fn find_by(&self, hash: u32, is_match: impl Fn(&S) -> bool) -> Result<Id, Vacancy> {
        self.index.find(hash, |id| is_match(self.state(id)))
    }

    /// Adds a new state where `find` said. Needs capacity from a `reserve` before that.
    #[inline(always)]
    pub(crate) fn insert(&mut self, vacancy: Vacancy, hash: u32, state: S, value: V) {
        self.index.fill(vacancy, hash, self.len() as Id);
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

    /// As `push`, for all of `items`.
    #[inline(always)]
    pub(super) fn extend(&mut self, items: &mut Vec<(S, V)>)
    where
        V: Copy,
    {
        self.values.extend(items.iter().map(|item| item.1));
        self.states.extend(items.drain(..).map(|item| item.0));
    }

    /// How many states fit without growing.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        let indexed = if self.is_indexed { self.index.capacity() } else { usize::MAX };
        self.states.capacity().min(self.values.capacity()).min(indexed).min(Id::MAX as usize - 1)
    }

    #[inline(always)]
    pub(crate) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result<(), Halt> {
        let total = self.len() + additional;
        if total as u64 >= u64::from(Id::MAX) {
            return Err(Halt::stop(StopReason::Capacity));
        }
        // Beside hashing, huge pages save these two little, and on a virtual machine they can take far longer to get.
        memory.reserve_on(&mut self.states, additional, !self.is_indexed)?;
        memory.reserve_on(&mut self.values, additional, !self.is_indexed)?;
        if self.is_indexed { self.index.reserve(total, memory) } else { Ok(()) }
    }

    /// Gives back the memory of the index. After this, `find` finds nothing.
    pub(crate) fn drop_index(&mut self, memory: &mut Memory) {
        self.index.free(memory);
        self.is_indexed = false;
    }

    /// Undoes `drop_index`.
    pub(crate) fn rebuild_index(
        &mut self,
        hash: impl Fn(&S) -> u32,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        self.index.reserve(self.len(), memory)?;
        for (id, state) in (0..).zip(&self.states) {
            self.index.add(hash(state), id);
        }
        self.is_indexed = true;
        Ok(())
    }

    /// Forgets the states and keeps the capacity, in a time that depends on the states alone.
    #[inline]
    pub(crate) fn reset(&mut self, memory: &mut Memory) {
        if self.is_indexed {
            self.index.reset(self.len(), memory);
        }
        self.states.clear();
        self.values.clear();
    }

    /// Undoes `drop_index` for an empty table.
    pub(super) fn resume_index(&mut self) {
        self.is_indexed = true;
    }

    /// Drops the table and gives its memory back, with the `heap_bytes` of each state.
    pub(crate) fn free(mut self, heap_bytes: impl Fn(&S) -> usize, memory: &mut Memory) {
        memory.release(self.states.iter().map(heap_bytes).sum());
        memory.free(self.states);
        memory.free(self.values);
        self.index.free(memory);
    }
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
