//! The store of the breadth-first searches: a set of states whose order of arrival is also the queue.

use std::hash::Hash;
use std::mem::{replace, take};
use std::ops::Range;

use super::dense::{allowed_from, repaid_from};
use super::marks::{MarkArray, Marks};
use super::next_layer::{BATCH_LEN, Hashed, Marked, admit, is_hashed_late};
use crate::meter::{Memory, Meter};
use crate::outcome::Halt;
use crate::problem::SearchProblem;
use crate::store::{Arrival, Id, NextLayer, Registry, Table, check_new_states, hash_for};

/// With marks, a batch is this many states of the current layer: enough for storing their successors to cost little.
const MARKED_BATCH_LEN: usize = 512;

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
    neighbours: Option<Box<[Table<S, L>; 2]>>,
    /// What is left to expand of the current layer.
    pub(crate) layer: Range<usize>,
    layers_begun: u32,
    /// Where a batch with marks ends.
    batch_end: usize,
    /// States join a table a batch at a time. Once there are marks, they wait in `marked` instead.
    arrivals: Vec<Arrival<S, L>>,
    marked: Vec<(S, L)>,
    /// Replaces hashing.
    marks: Option<Marks>,
    /// The number of states held at which to make `marks`.
    marks_from: usize,
    /// Empty, except while it checks the marks.
    pub(crate) owners: Registry<S, ()>,
}

/// A queue's states from id 0 to the end of a batch, and the id of the first that is not expanded.
pub(crate) type Unexpanded<'a, S> = (&'a [S], &'a mut usize);

/// The states to expand next, and where their successors go. A loop is compiled once for each kind.
pub(crate) enum Batch<'a, S, L> {
    Hashed(Unexpanded<'a, S>, Hashed<'a, S, L>),
    Bytes(Unexpanded<'a, S>, Marked<'a, S, L, [bool]>),
    Bits(Unexpanded<'a, S>, Marked<'a, S, L, [u64]>),
}

impl<S: Clone + Eq + Hash, L: Copy> LayerQueue<S, L> {
    /// An empty queue for `problem`, which every later call must be given too. It keeps every state.
    pub fn new(problem: &impl SearchProblem<State = S>) -> Self {
        let marks_from = problem.dense_len().map_or(usize::MAX, |len| repaid_from(Marks::bytes_for(len)));
        Self { marks_from, owners: Registry::new(problem), ..Self::hashing() }
    }

    /// A queue that never changes to an array.
    pub(crate) fn hashing() -> Self {
        Self {
            table: Table::default(),
            neighbours: None,
            layer: 0..0,
            layers_begun: 0,
            batch_end: 0,
            arrivals: Vec::new(),
            marked: Vec::new(),
            marks: None,
            marks_from: usize::MAX,
            owners: Registry::hashing(),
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
    pub(crate) fn clear(&mut self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) {
        if let Some(marks) = &mut self.marks {
            let states = self.table.states().iter().chain(self.marked.iter().map(|(state, _)| state));
            marks.clear(states.map(|state| problem.dense_index(state)));
        }
        self.table.reset(memory);
        if self.owners.check_progress != (0, 0) {
            self.owners.clear(memory);
        }
        self.arrivals.clear();
        self.marked.clear();
        (self.layer, self.layers_begun, self.batch_end) = (0..0, 0, 0);
    }

    /// Prepares an empty queue for reuse on `problem`.
    pub(crate) fn fit(&mut self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) {
        if let Some(marks) =
            self.marks.take_if(|marks| problem.dense_len().is_none_or(|len| !marks.covers(len)))
        {
            marks.free(memory);
            self.table.resume_index();
        }
        self.marks_from = problem.dense_len().map_or(usize::MAX, |_| 0);
        self.owners.fit(problem, memory);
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
        (self.layer.start < self.layer.end)
            .then(|| (self.layer.start as Id, &self.table.states()[self.layer.start]))
    }

    /// All that is left of the current layer.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn rest(&mut self) -> Unexpanded<'_, S> {
        (&self.table.states()[..self.layer.end], &mut self.layer.start)
    }

    #[inline(always)]
    pub(crate) fn batch(&mut self, problem: &impl SearchProblem<State = S>) -> Batch<'_, S, L> {
        let Self { table, layer, batch_end, arrivals, marked, marks, .. } = self;
        let marks = problem.dense_len().and(marks.as_mut());
        let end = if marks.is_some() { layer.end.min(*batch_end) } else { layer.end };
        // Kept marks may have been made for a larger problem.
        let len = problem.dense_len().unwrap_or(0);
        let front = (&table.states()[..end], &mut layer.start);
        match marks {
            None => Batch::Hashed(front, Hashed { table, arrivals }),
            Some(Marks::Bytes(marks)) => {
                Batch::Bytes(front, Marked { marks: &mut marks[..len], arrivals: marked })
            }
            Some(Marks::Bits(marks)) => Batch::Bits(front, Marked { marks, arrivals: marked }),
        }
    }

    #[inline(always)]
    fn waiting(&self, problem: &impl SearchProblem<State = S>) -> usize {
        if self.is_marked(problem) { self.marked.len() } else { self.arrivals.len() }
    }

    /// In a way that lets the compiler drop the marks for a problem with no dense index.
    #[inline(always)]
    pub(crate) fn is_marked(&self, problem: &impl SearchProblem<State = S>) -> bool {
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
        if self.waiting(problem) >= BATCH_LEN {
            self.next_len(problem, meter)?;
        }
        match problem.dense_len().and(self.marks.as_mut()) {
            None => Hashed { table: &self.table, arrivals: &mut self.arrivals }.add(
                problem,
                (state, link),
                meter,
                |_, _| {},
            ),
            Some(marks) => {
                Marked { marks, arrivals: &mut self.marked }.add(problem, (state, link), meter, |_, _| {})
            }
        }
    }

    /// Whether it is time for `next_len`. A batch that a pause has cut short goes on, so that pausing changes no count.
    #[inline(always)]
    pub(crate) fn batch_is_done(&self, problem: &impl SearchProblem<State = S>) -> bool {
        let is_full = if self.is_marked(problem) {
            self.layer.start >= self.batch_end
        } else {
            self.arrivals.len() >= BATCH_LEN
        };
        is_full || self.layer.is_empty()
    }

    /// Gets the next `batch` ready, from the next layer if this one is done. Returns false if the queue is empty.
    #[inline(always)]
    pub(crate) fn refill(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool, Halt> {
        if self.batch_is_done(problem) {
            self.next_len(problem, meter)?;
        }
        if self.layer.is_empty() {
            self.begin_layer(problem, meter);
        }
        Ok(!self.layer.is_empty())
    }

    /// The size of the next layer so far. It stores the states that wait, which are added a batch at a time.
    ///
    /// # Errors
    /// If memory is short.
    #[inline]
    pub fn next_len(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter<'_, S>,
    ) -> Result<usize, Halt> {
        self.reserve(self.growing().len() + self.waiting(problem), &mut meter.memory)?;
        self.batch_end = self.layer.start + MARKED_BATCH_LEN;
        if self.is_marked(problem) {
            let growing = self.neighbours.as_mut().map_or(&mut self.table, |neighbours| &mut neighbours[1]);
            growing.extend(&mut self.marked);
        } else {
            let first_new = self.growing().len();
            for arrival in self.arrivals.iter_mut().filter(|_| is_hashed_late::<S>()) {
                arrival.hash = hash_for(problem, &arrival.state);
                self.table.prefetch_slot(arrival.hash);
            }
            match self.neighbours.as_deref_mut() {
                None => {
                    admit::<0, _, _, 0>(problem, &mut self.arrivals, [], &mut self.table, &mut meter.memory)
                }
                Some([previous, next]) => {
                    // Only the current layer's slots were prefetched on arrival.
                    for arrival in &self.arrivals {
                        previous.prefetch_slot(arrival.hash);
                        next.prefetch_slot(arrival.hash);
                    }
                    admit::<0, _, _, 2>(
                        problem,
                        &mut self.arrivals,
                        [previous, &self.table],
                        next,
                        &mut meter.memory,
                    );
                }
            }
            check_new_states(problem, self.growing(), first_new)?;
            if let Some(len) = problem.dense_len().filter(|_| self.len() >= self.marks_from) {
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
        self.layer.start =
            if self.neighbours.is_some() { self.forget(problem, &mut meter.memory) } else { self.layer.end };
        self.layers_begun = self.layers_begun.wrapping_add(1);
        (self.layer.end, self.batch_end) = (self.table.len(), self.layer.start + MARKED_BATCH_LEN);
    }

    /// Moves each of the three layers back by one, and returns the first id of the current.
    #[inline(never)]
    fn forget(&mut self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) -> usize {
        let Some([previous, next]) = self.neighbours.as_deref_mut() else { return self.layer.end };
        self.owners.check_progress = (0, 0);
        let expanded = replace(&mut self.table, take(next));
        let heap_bytes = |state: &S| problem.heap_bytes(state);
        if self.marks.is_some() {
            expanded.free(heap_bytes, memory);
            next.drop_index(memory);
        } else {
            replace(previous, expanded).free(heap_bytes, memory);
            // Neighbouring layers are of like size, so this saves most of the growing. A refusal comes again,
            // and counts, if the capacity is really needed.
            let _ = next.reserve(self.table.len(), memory);
        }
        0
    }

    pub(crate) fn is_forgetting(&self) -> bool {
        self.neighbours.is_some()
    }

    /// The number of steps from the starts to the next layer.
    pub(crate) fn layers_begun(&self) -> u32 {
        self.layers_begun
    }

    /// The number of states held.
    pub(crate) fn len(&self) -> usize {
        self.table.len()
            + self.neighbours.as_deref().map_or(0, |[previous, next]| previous.len() + next.len())
    }

    /// As `next_len`, without the states that wait.
    pub(crate) fn stored_next_len(&self) -> usize {
        self.neighbours
            .as_ref()
            .map_or_else(|| self.table.len() - self.layer.end, |neighbours| neighbours[1].len())
    }

    /// The table that takes new states.
    pub(crate) fn growing(&self) -> &Table<S, L> {
        self.neighbours.as_ref().map_or(&self.table, |neighbours| &neighbours[1])
    }

    /// Reserves capacity for `total` states in the `growing` table.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, total: usize, memory: &mut Memory) -> Result<(), Halt> {
        let growing = self.neighbours.as_mut().map_or(&mut self.table, |neighbours| &mut neighbours[1]);
        growing.reserve(total - growing.len(), memory)
    }

    /// Stores those of `arrivals` that are new. They need capacity from `reserve`, and their heap counted. Slots are
    /// prefetched `AHEAD` by so many arrivals.
    #[cfg(feature = "rayon")]
    #[inline(always)]
    pub(crate) fn admit<const AHEAD: usize>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        arrivals: &mut Vec<Arrival<S, L>>,
        memory: &mut Memory,
    ) {
        match self.neighbours.as_deref_mut() {
            None => admit::<AHEAD, _, _, 0>(problem, arrivals, [], &mut self.table, memory),
            Some([previous, next]) => {
                admit::<AHEAD, _, _, 2>(problem, arrivals, [previous, &self.table], next, memory)
            }
        }
    }

    /// Whether `state` is stored, in a queue that forgets nothing and in which no state waits.
    #[inline]
    pub(crate) fn contains(&self, problem: &impl SearchProblem<State = S>, state: &S) -> bool {
        match &self.marks {
            None => self.table.find(hash_for(problem, state), state).is_ok(),
            Some(marks) => marks.has(problem.dense_index(state)),
        }
    }

    #[cold]
    fn make_marks(&mut self, problem: &impl SearchProblem<State = S>, len: usize, memory: &mut Memory) {
        self.marks_from = allowed_from(Marks::bytes_for(len), memory);
        if self.len() < self.marks_from {
            return;
        }
        self.marks_from = usize::MAX;
        // Without memory for the array, hashing still works.
        let Ok(marks) = Marks::new(len, memory) else { return };
        let marks = self.marks.insert(marks);
        for table in self.neighbours.iter_mut().flat_map(|layers| &mut **layers).chain([&mut self.table]) {
            for state in table.states() {
                // Each index was checked when its state arrived.
                let _ = marks.insert(problem.dense_index(state), len, || Ok(()));
            }
            table.drop_index(memory);
        }
        if let Some([previous, _]) = self.neighbours.as_deref_mut() {
            take(previous).free(|state| problem.heap_bytes(state), memory);
        }
    }
}

opaque_debug!(LayerQueue<S, L> { layer } for S, L);
