//! A priority queue that sorts lazily, as quicksort would if it only ever finished the smallest part.
//!
//! It needs only comparisons, like a binary heap, but it works through memory in order and partitions
//! without branches. Entries that a search never reaches are hardly touched.

use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Cost;
use crate::store::Entry;

/// A part this short is sorted, and not split again.
const SORT_LEN: usize = 12;
/// An entry sinks no deeper than this into the sorted part. To make way, half of that is moved out.
const MAX_SINK: usize = 48;

pub(super) struct Heap<K> {
    /// The entries that leave next, in reverse order. If there are none, `sort_more` may bring some. Entries that are put
    /// into an empty heap here must then `settle`.
    pub(super) sorted: Vec<Entry<K>>,
    /// The others, with the parts that leave last at the front.
    parts: Vec<Part<K>>,
    /// Emptied vectors, kept for their capacity. As a stack, it gives each part the vector of the last in its place.
    spare: Vec<Vec<Entry<K>>>,
}

/// Unsorted entries, none before `floor` and none after the floor of the part in front.
struct Part<K> {
    floor: Entry<K>,
    entries: Vec<Entry<K>>,
}

impl<K> Heap<K> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { sorted: Vec::new(), parts: Vec::new(), spare: Vec::new() }
    }
}

impl<K: Cost> Heap<K> {
    pub(super) fn len(&self) -> usize {
        self.sorted.len() + self.parts.iter().map(|part| part.entries.len()).sum::<usize>()
    }

    /// In no order.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<K>> {
        self.parts.iter().flat_map(|part| &part.entries).chain(&self.sorted).copied()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<K>, memory: &mut Memory) -> Result {
        if self.belongs_in_a_part(&entry) || self.would_sink_deep(&entry) {
            return self.push_far(entry, memory);
        }
        memory.push(&mut self.sorted, entry)?;
        sink_last(&mut self.sorted, entry);
        Ok(())
    }

    #[inline(always)]
    fn belongs_in_a_part(&self, entry: &Entry<K>) -> bool {
        matches!(self.parts.last(), Some(nearest) if nearest.floor.precedes(entry))
    }

    #[inline(always)]
    fn would_sink_deep(&self, entry: &Entry<K>) -> bool {
        matches!(self.sorted.get(self.sorted.len().wrapping_sub(MAX_SINK)), Some(deep) if deep.precedes(entry))
    }

    #[inline(never)]
    fn push_far(&mut self, entry: Entry<K>, memory: &mut Memory) -> Result {
        while !self.belongs_in_a_part(&entry) {
            if !self.would_sink_deep(&entry) {
                return self.push(entry, memory);
            }
            let half = self.sorted.len() / 2;
            self.move_out(half, self.sorted[half - 1], memory)?;
        }
        let part = self.parts.partition_point(|part| !part.floor.precedes(&entry));
        memory.push(&mut self.parts[part].entries, entry)
    }

    /// Empties the heap, and keeps the capacity.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.sorted.clear();
        while let Some(part) = self.parts.pop() {
            self.keep(part.entries);
        }
    }

    #[inline(never)]
    fn keep(&mut self, mut entries: Vec<Entry<K>>) {
        entries.clear();
        self.spare.push(entries);
    }

    /// Needs `sorted` to be empty.
    #[inline(always)]
    pub(super) fn sort_more(&mut self, memory: &mut Memory) -> Result {
        if self.parts.is_empty() { Ok(()) } else { self.sort_nearest_part(memory) }
    }

    #[inline(never)]
    fn sort_nearest_part(&mut self, memory: &mut Memory) -> Result {
        memory.reserve(&mut self.sorted, self.parts.last().map_or(0, |nearest| nearest.entries.len()))?;
        if let Some(nearest) = self.parts.pop() {
            self.sorted.extend_from_slice(&nearest.entries);
            self.keep(nearest.entries);
        }
        self.settle(memory)
    }

    /// Makes `sorted` true to its name, once it has been filled.
    #[inline(always)]
    pub(super) fn settle(&mut self, memory: &mut Memory) -> Result {
        if self.sorted.len() > SORT_LEN {
            return self.split(memory);
        }
        sort(&mut self.sorted);
        Ok(())
    }

    /// Moves the later entries out to parts, until the rest are few or in order, as a run of ties is.
    #[inline(never)]
    fn split(&mut self, memory: &mut Memory) -> Result {
        while self.sorted.len() > SORT_LEN {
            if is_sorted(&self.sorted) {
                return Ok(());
            }
            let (cut, pivot) = partition(&mut self.sorted);
            self.move_out(cut, pivot, memory).inspect_err(|_| self.give_up_sorting())?;
        }
        sort(&mut self.sorted);
        Ok(())
    }

    /// Makes a part of all that should have been sorted, which takes no memory.
    #[cold]
    fn give_up_sorting(&mut self) {
        let entries = std::mem::take(&mut self.sorted);
        let earlier = |first: Entry<K>, &entry: &Entry<K>| if entry.precedes(&first) { entry } else { first };
        self.parts.push(Part { floor: entries.iter().fold(entries[0], earlier), entries });
    }

    /// Makes a part of the first `count` in `sorted`.
    fn move_out(&mut self, count: usize, floor: Entry<K>, memory: &mut Memory) -> Result {
        if self.spare.is_empty() {
            // With capacity for every vector, so that clearing allocates nothing.
            self.spare.reserve(self.parts.len() + 1);
        }
        let mut entries = self.spare.pop().unwrap_or_default();
        if let Err(refusal) = memory.reserve(&mut entries, count) {
            self.keep(entries);
            return Err(refusal);
        }
        entries.extend_from_slice(&self.sorted[..count]);
        self.sorted.drain(..count);
        self.parts.push(Part { floor, entries });
        Ok(())
    }
}

#[inline(always)]
fn is_sorted<K: Cost>(entries: &[Entry<K>]) -> bool {
    entries.is_sorted_by(|later, earlier| !later.precedes(earlier))
}

/// Into reverse order, by insertion.
#[inline(always)]
fn sort<K: Cost>(entries: &mut [Entry<K>]) {
    for last in 1..entries.len() {
        let entry = entries[last];
        sink_last(&mut entries[..=last], entry);
    }
}

/// Moves the last entry, which is `entry`, to its place among the others, which are in reverse order.
#[inline(always)]
fn sink_last<K: Cost>(mut entries: &mut [Entry<K>], entry: Entry<K>) {
    while let [.., below, last] = entries
        && below.precedes(&entry)
    {
        (*last, *below) = (*below, entry);
        let rest = entries.len() - 1;
        entries = &mut entries[..rest];
    }
}

/// Returns a cut with entries on both sides, and a pivot that none before the cut precedes, and that
/// precedes none after it.
fn partition<K: Cost>(entries: &mut [Entry<K>]) -> (usize, Entry<K>) {
    let len = entries.len();
    let mut samples = [entries[len / 4], entries[len / 2], entries[len - len / 4]];
    sort(&mut samples);
    let pivot = samples[1];
    let mut cut = move_to_front(entries, |entry| !entry.precedes(&pivot));
    if cut == len {
        // The pivot is the first of all, so split off its ties.
        cut = move_to_front(entries, |entry| pivot.precedes(entry));
    }
    // Only an order that contradicts itself could leave a side empty.
    (cut.clamp(1, len - 1), pivot)
}

/// Returns how many entries `accept` accepts.
#[inline(always)]
fn move_to_front<K: Cost>(entries: &mut [Entry<K>], accept: impl Fn(&Entry<K>) -> bool) -> usize {
    let mut accepted = 0;
    for position in 0..entries.len() {
        let accepts = accept(&entries[position]);
        entries.swap(position, accepted);
        accepted += usize::from(accepts);
    }
    accepted
}
