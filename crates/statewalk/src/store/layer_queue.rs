//! The store of the breadth-first searches: a set of states whose order of arrival is also the queue.

use std::hash::Hash;
use std::mem::{replace, take};
use std::ops::Range;

use super::dense::repaid_from;
use super::marks::Marks;
use super::next_layer::{BATCH_LEN, Marked, Waiting, admit, is_hashed_late};
use crate::meter::{Memory, Meter};
use crate::outcome::{Halt, Result};
use crate::problem::{Over, SearchProblem};
use crate::store::{Apart, Arrival, Id, NextLayer, Owners, Table, check_new_states, hash_for, index_of};

/// With marks, a batch is this many states of the current layer: enough for storing their successors to cost little.
const MARKED_BATCH_LEN: usize = 2048;

/// The number of states up to which batches do not repay.
const SMALL: usize = 256;

/// The queue of a breadth-first search, which takes each state once. The states of the current layer are
/// expanded, while those of the next arrive.
///
/// `S` is the problem's state, and `L` what is kept with each, such as the id of its parent.
pub struct LayerQueue<S, L> {
    /// Has the current layer, and unless layers are forgotten all the others too.
    pub(crate) table: Table<S, L>,
    /// The previous layer and the next, if older ones are forgotten.
    pub(crate) neighbours: Option<Box<[Table<S, L>; 2]>>,
    /// What is left to expand of the current layer.
    pub(crate) layer: Range<usize>,
    /// The number of steps from the starts to the next layer.
    pub(crate) layers_begun: u32,
    /// Where a batch with marks ends.
    batch_end: usize,
    /// States join a table a batch at a time.
    arrivals: Vec<Arrival<S, L>>,
    /// Replaces hashing.
    marks: Apart<Option<Marks>>,
    /// The number of states held at which to make `marks`.
    marks_from: usize,
    pub(crate) owners: Apart<Owners>,
}

/// A queue's states from id 0 to the end of a batch, and the id of the first that is not expanded.
pub(crate) type Unexpanded<'a, S> = (&'a [S], &'a mut usize);

/// The states to expand next, and where their successors go. A loop is compiled once for each kind.
pub(crate) enum Batch<'a, S, L> {
    Usual(Unexpanded<'a, S>, Waiting<'a, S, L>),
    Bytes(Unexpanded<'a, S>, Marked<'a, S, L, bool>),
    Bits(Unexpanded<'a, S>, Marked<'a, S, L, u64>),
}

impl<S: Clone + Eq + Hash, L: Copy> LayerQueue<S, L> {
    /// An empty queue for `problem`, which every later call must be given too. It keeps every state.
    #[inline]
    pub fn new(problem: &impl SearchProblem<State = S>) -> Self {
        Self::below(problem.dense_len())
    }

    /// For dense indices below `len`. Without one, it never changes to an array.
    #[inline]
    pub(crate) fn below(len: Option<usize>) -> Self {
        Self {
            table: Table::default(),
            neighbours: None,
            layer: 0..0,
            layers_begun: 0,
            batch_end: 0,
            arrivals: Vec::new(),
            marks: Apart::default(),
            marks_from: if let Some(len) = len { repaid_from(Marks::bytes_for(len)) } else { usize::MAX },
            owners: Apart::default(),
        }
    }

    /// Keeps the last three layers only, and numbers each from 0. Where every step has a step back, a successor
    /// lies in its parent's layer or in one beside it, so that is enough. Call it on an empty queue.
    #[must_use]
    pub fn forgetting(self) -> Self {
        Self { neighbours: Some(Box::default()), ..self }
    }

    /// Empties a queue that forgets no layer, and keeps the capacity. `problem` is the one that it searched.
    #[inline]
    pub(crate) fn clear(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        if let Some(marks) = &mut *self.marks {
            let (stored, waiting) = (self.table.states(), &self.arrivals);
            let state = |position: usize| {
                stored.get(position).unwrap_or_else(|| &waiting[position - stored.len()].state)
            };
            marks.clear(stored.len() + waiting.len(), |position| problem.dense_index(state(position)));
            self.owners.clear();
        }
        self.table.reset(memory);
        self.arrivals.clear();
        (self.layer, self.layers_begun, self.batch_end) = (0..0, 0, 0);
    }

    /// Prepares an empty queue for reuse on `problem`.
    pub(crate) fn fit(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        if let Some(marks) =
            self.marks.take_if(|marks| problem.dense_len().is_none_or(|len| !marks.covers(len)))
        {
            marks.free(memory);
            self.table.index_mut().0.is_dropped = false;
        }
        self.marks_from = problem.dense_len().map_or(usize::MAX, |_| 0);
    }

    /// The number of states up to which they can go straight into the table, which is then quicker than batches.
    #[inline(always)]
    pub(crate) fn direct_len(&self) -> usize {
        if self.marks.is_none() { SMALL.min(self.marks_from) } else { 0 }
    }

    /// The state `id`, and what is kept with it. It panics on an id that is not the queue's.
    pub fn get(&self, id: Id) -> (&S, L) {
        (self.table.state(id), self.table.values()[id as usize])
    }

    /// The first state of the current layer that is not expanded. It stays the first until [`pop`](Self::pop).
    #[inline(always)]
    pub fn front(&self) -> Option<(Id, &S)> {
        let id = self.layer.start as Id;
        if self.layer.start < self.layer.end { Some((id, self.table.state(id))) } else { None }
    }

    /// All that is left of the current layer.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn rest(&mut self) -> Unexpanded<'_, S> {
        (&self.table.states()[..self.layer.end], &mut self.layer.start)
    }

    #[inline(always)]
    pub(crate) fn batch(&mut self, problem: &impl Over<S>) -> Batch<'_, S, L> {
        let Self { table, layer, batch_end, arrivals, marks, .. } = self;
        let (marks, len) =
            if let Some(len) = problem.dense_len() { (marks.as_mut(), len) } else { (None, 0) };
        let end = if marks.is_some() { layer.end.min(*batch_end) } else { layer.end };
        let front = (&table.states()[..end], &mut layer.start);
        match marks {
            // Reused marks may have been made for a larger problem.
            Some(Marks::Bytes(marks)) => {
                Batch::Bytes(front, Marked { marks: &mut marks[..len], len, arrivals })
            }
            Some(Marks::Bits(marks)) => Batch::Bits(front, Marked { marks, len, arrivals }),
            None => Batch::Usual(front, Waiting { table, arrivals }),
        }
    }

    /// In a way that lets the compiler drop the marks for a problem with no dense index.
    #[inline(always)]
    pub(crate) fn is_marked(&self, problem: &impl Over<S>) -> bool {
        problem.dense_len().is_some() && self.marks.is_some()
    }

    /// Takes the [`front`](Self::front) off the queue.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.layer.start += 1;
    }

    /// Adds `state` to the next layer, unless it has been seen.
    ///
    /// # Errors
    /// If memory is short, or the state's dense index is out of range.
    #[inline]
    pub fn push(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
        link: L,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        if self.arrivals.len() >= BATCH_LEN {
            self.next_len(problem, meter)?;
        }
        let arrivals = &mut self.arrivals;
        let Some(marks) = self.marks.as_mut().filter(|_| problem.dense_len().is_some()) else {
            return Waiting { table: &self.table, arrivals }.add(problem, (state, link), meter, |_, _| {});
        };
        // Not by `Marked::add`, which a user's crate would compile again for each kind of mark.
        let index = index_of(problem, &state)?;
        if !marks.has(index) {
            let heap_bytes = problem.heap_bytes(&state);
            meter.memory.push_owner(arrivals, Arrival { state, link, hash: 0 }, heap_bytes)?;
            marks.set(index);
        }
        Ok(())
    }

    /// As `push`, for a start. The first goes straight into the table, so that a short search needs no batch.
    #[inline(always)]
    pub(crate) fn push_start(
        &mut self,
        problem: &impl Over<S>,
        state: S,
        link: L,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        if self.table.len() > 0 || self.has_waiting() || self.direct_len() == 0 {
            return self.push(problem, state, link, meter);
        }
        index_of(problem, &state)?;
        self.table.reserve(1, &mut meter.memory)?;
        let hash = hash_for(problem, &state);
        if let Err(vacancy) = self.table.find_by(hash, |_| false) {
            meter.reserve_bytes(problem.heap_bytes(&state))?;
            self.table.insert(vacancy, hash, state, link);
            meter.set_stored(1);
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn has_waiting(&self) -> bool {
        !self.arrivals.is_empty()
    }

    /// Whether it is time for `next_len`. A batch that a pause has cut short goes on, so that pausing changes no count.
    #[inline(always)]
    pub(crate) fn batch_is_done(&self, problem: &impl Over<S>) -> bool {
        let is_full = if self.is_marked(problem) {
            self.layer.start >= self.batch_end
        } else {
            self.arrivals.len() >= BATCH_LEN
        };
        is_full || self.layer.start >= self.layer.end
    }

    /// Gets the next `batch` of a queue that forgets no layer ready, from the next layer if this one is done. Returns false if the queue is empty.
    #[inline(always)]
    pub(crate) fn refill(&mut self, problem: &impl Over<S>, meter: &mut Meter<'_, S>) -> Result<bool> {
        if self.batch_is_done(problem) {
            self.next_len(problem, meter)?;
        }
        Ok(self.refill_layer())
    }

    /// As `refill`, if no state waits.
    #[inline(always)]
    pub(crate) fn refill_layer(&mut self) -> bool {
        if self.layer.start >= self.layer.end {
            self.begin_at(self.layer.end);
        }
        self.layer.start < self.layer.end
    }

    /// The size of the next layer so far. It stores the states that wait, which are added a batch at a time.
    ///
    /// # Errors
    /// If memory is short.
    pub fn next_len(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter<'_, S>,
    ) -> Result<usize, Halt> {
        let (is_marked, arrivals) = (self.is_marked(problem), &mut self.arrivals);
        let (older, growing) = match self.neighbours.as_deref_mut() {
            None => (None, &mut self.table),
            Some([previous, next]) => (Some([&*previous, &self.table]), next),
        };
        let first_new = growing.len();
        growing.reserve(arrivals.len(), &mut meter.memory)?;
        self.batch_end = self.layer.start + MARKED_BATCH_LEN;
        if is_marked {
            growing.extend(arrivals);
        } else {
            if is_hashed_late::<S>() || older.is_some() {
                for arrival in &mut *arrivals {
                    if const { is_hashed_late::<S>() } {
                        arrival.hash = hash_for(problem, &arrival.state);
                    }
                    // At most the current layer's slot was prefetched on arrival.
                    growing.prefetch_slot(arrival.hash);
                    if let Some([previous, current]) = older {
                        previous.prefetch_slot(arrival.hash);
                        current.prefetch_slot(arrival.hash);
                    }
                }
            }
            admit::<0, _, _>(problem, arrivals, older, growing, &mut meter.memory);
            check_new_states(problem, growing, first_new)?;
            if let Some(len) = problem.dense_len()
                && self.len() >= self.marks_from
            {
                self.make_marks(problem, len, &mut meter.memory);
            }
        }
        meter.set_stored(self.len());
        Ok(self.stored_next_len())
    }

    /// Makes the next layer current. The current one must be done, and [`next_len`](Self::next_len) must have been
    /// called since the last state was added.
    #[inline]
    pub fn begin_layer(&mut self, problem: &impl SearchProblem<State = S>, meter: &mut Meter<'_, S>) {
        let first = self.forget(problem, &mut meter.memory);
        self.begin_at(first);
    }

    #[inline]
    fn begin_at(&mut self, first: usize) {
        self.layers_begun = self.layers_begun.wrapping_add(1);
        (self.layer, self.batch_end) = (first..self.table.len(), first + MARKED_BATCH_LEN);
    }

    /// Moves each of the three layers back by one, if it forgets. Returns the first id of the next layer.
    fn forget(&mut self, problem: &impl Over<S>, memory: &mut Memory) -> usize {
        let Some([previous, next]) = self.neighbours.as_deref_mut() else { return self.layer.end };
        self.owners.clear();
        let expanded = replace(&mut self.table, take(next));
        let heap_bytes = |state: &S| problem.heap_bytes(state);
        replace(previous, expanded).free(heap_bytes, memory);
        if self.marks.is_some() {
            take(previous).free(heap_bytes, memory);
            next.drop_index(memory);
        } else {
            // Neighbouring layers are of like size, so this saves most of the growing. A refusal comes again,
            // and counts, if the capacity is really needed.
            let _ = next.reserve(self.table.len(), memory);
        }
        0
    }

    /// The number of states held.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.table.len()
            + if let Some(layers) = &self.neighbours { layers[0].len() + layers[1].len() } else { 0 }
    }

    /// As `next_len`, without the states that wait.
    pub(crate) fn stored_next_len(&self) -> usize {
        if let Some(layers) = &self.neighbours { layers[1].len() } else { self.table.len() - self.layer.end }
    }

    /// The table that takes new states.
    #[cfg(feature = "rayon")]
    pub(crate) fn growing(&mut self) -> &mut Table<S, L> {
        self.neighbours.as_mut().map_or(&mut self.table, |neighbours| &mut neighbours[1])
    }

    /// Stores those of `arrivals` that are new. They need capacity in `growing`, and their heap counted. Slots are
    /// prefetched `AHEAD` by so many arrivals.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn admit<const AHEAD: usize>(
        &mut self,
        problem: &impl Over<S>,
        arrivals: &mut Vec<Arrival<S, L>>,
        memory: &mut Memory,
    ) {
        match self.neighbours.as_deref_mut() {
            None => admit::<AHEAD, _, _>(problem, arrivals, None, &mut self.table, memory),
            Some([previous, next]) => {
                admit::<AHEAD, _, _>(problem, arrivals, Some([previous, &self.table]), next, memory)
            }
        }
    }

    /// Whether `state` is stored, in a queue that forgets nothing and in which no state waits.
    #[inline]
    pub(crate) fn contains(&self, problem: &impl Over<S>, state: &S) -> bool {
        match &*self.marks {
            None => self.table.find(hash_for(problem, state), state).is_ok(),
            Some(marks) => marks.has(problem.dense_index(state)),
        }
    }

    #[cold]
    fn make_marks(&mut self, problem: &impl Over<S>, len: usize, memory: &mut Memory) {
        let stored = self.len();
        self.marks_from = Marks::make(&mut self.marks, len, stored, memory);
        let Some(marks) = &mut *self.marks else { return };
        let mut mark = |table: &mut Table<S, L>| {
            marks.set_all((table.len(), len), &|id| problem.dense_index(table.state(id as Id)));
            table.drop_index(memory);
        };
        mark(&mut self.table);
        if let Some([previous, next]) = self.neighbours.as_deref_mut() {
            mark(previous);
            mark(next);
        }
    }
}

opaque_debug!(LayerQueue<S, L> { layer } for S, L);
