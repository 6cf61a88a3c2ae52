//! The priority queue of the best-first searches. A calendar of buckets sorts the entries roughly and in
//! constant time, and a heap orders the few that leave next.

mod calendar;
mod heap;
mod rank_queue;
mod ring;

use crate::meter::{Memory, Meter};
use crate::outcome::{Halt, Result};
use crate::problem::Cost;
use calendar::Calendar;
use heap::Heap;
pub(crate) use rank_queue::RankQueue;
pub(crate) use ring::Ring;

/// A queued state. The smallest priority leaves first, and among equals the smallest tie-break.
#[derive(Clone, Copy)]
pub(crate) struct Entry<K> {
    pub(crate) priority: K,
    pub(crate) tie_break: K,
    pub(crate) id: u32,
}

impl<K: Cost> Entry<K> {
    /// Without short-circuiting, so that it compiles to no branch.
    #[inline(always)]
    fn precedes(&self, other: &Self) -> bool {
        self.priority.precedes(other.priority)
            | (!other.priority.precedes(self.priority) & self.tie_break.precedes(other.tie_break))
    }
}

/// Whether a search grows exponentially. Most of its work then lies in the last bucket, where the exact order of ties
/// decides, so Dial's algorithm does not suit it.
#[inline(always)]
pub(crate) fn is_wide(stored: usize, open: usize) -> bool {
    const WIDE: usize = 1024;
    open >= WIDE && open > stored / 4
}

/// Below this many entries, the heap alone is quickest.
const MIN_CALENDAR_LEN: usize = 24;
/// The calendar is fitted again after this many pushes for each entry, which spreads the cost thin.
const PUSHES_PER_REFIT: usize = 8;

/// A priority queue of ids, which takes about constant time for each where the priorities `K` are numbers. The
/// smallest priority leaves first, and among equals the smallest tie-break.
///
/// An id may be queued several times. [`StateTable::first_open`](crate::toolkit::StateTable::first_open) skips the
/// entries that are stale.
pub struct OpenList<K> {
    /// The entries of the buckets that the calendar has given out.
    heap: Heap<K>,
    calendar: Calendar<K>,
    pushes_until_refit: usize,
}

impl<K: Cost> OpenList<K> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Queues `id`. The priority and the tie-break must be [valid](Cost::is_valid).
    ///
    /// # Errors
    /// If memory is short. The list is unchanged then.
    #[inline(always)]
    pub fn push<S>(
        &mut self,
        id: u32,
        priority: K,
        tie_break: K,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        self.push_entry(Entry { priority, tie_break, id }, &mut meter.memory)
    }

    /// Takes the first id off the list, with its priority.
    ///
    /// # Errors
    /// If memory is short, since the list sorts as it goes.
    #[inline(always)]
    pub fn pop<S>(&mut self, meter: &mut Meter<'_, S>) -> Result<Option<(u32, K)>, Halt> {
        self.sort_next(|_| true, &mut meter.memory)?;
        Ok(self.pop_sorted().map(|entry| (entry.id, entry.priority)))
    }

    /// As `push`, for code that need not be fast.
    #[inline(never)]
    pub(crate) fn push_rarely(&mut self, entry: Entry<K>, memory: &mut Memory) -> Result {
        self.push_entry(entry, memory)
    }

    #[inline(always)]
    fn push_entry(&mut self, entry: Entry<K>, memory: &mut Memory) -> Result {
        if self.pushes_until_refit == 0 {
            self.refit_if_useful(memory)?;
        }
        self.pushes_until_refit -= 1;
        match self.calendar.bucket_of(&entry) {
            Some(bucket) => self.calendar.push(entry, bucket, memory),
            None => self.heap.push(entry, memory),
        }
    }

    /// Sorts the first entry, if there is one. Entries that `is_live` rejects may be dropped on the way, which saves sorting them.
    #[inline(always)]
    pub(crate) fn sort_next(&mut self, is_live: impl Fn(u32) -> bool, memory: &mut Memory) -> Result {
        if self.heap.sorted.is_empty() { self.sort_more(is_live, memory) } else { Ok(()) }
    }

    /// Takes the first entry, after `sort_next`.
    #[inline(always)]
    pub(crate) fn pop_sorted(&mut self) -> Option<Entry<K>> {
        self.heap.sorted.pop()
    }

    /// Drops the entries at the front that `is_live` rejects, and returns the first of the others.
    #[inline(always)]
    pub(crate) fn first_live(
        &mut self,
        is_live: impl Fn(u32) -> bool,
        memory: &mut Memory,
    ) -> Result<Option<Entry<K>>> {
        loop {
            self.sort_next(&is_live, memory)?;
            match self.heap.sorted.last() {
                Some(stale) if !is_live(stale.id) => self.heap.sorted.pop(),
                first => return Ok(first.copied()),
            };
        }
    }

    /// The state that leaves after so many `others`, if that is known, for prefetching.
    #[inline(always)]
    pub(crate) fn upcoming(&self, others: usize) -> Option<u32> {
        let sorted = &self.heap.sorted;
        if others < sorted.len() { Some(sorted[sorted.len() - 1 - others].id) } else { None }
    }

    /// The number of entries, with the stale ones.
    pub(crate) fn len(&self) -> usize {
        self.heap.len() + self.calendar.len
    }

    /// Empties the queue, and keeps the capacity.
    #[inline]
    pub fn clear(&mut self) {
        self.heap.clear();
        self.calendar.clear();
        self.pushes_until_refit = MIN_CALENDAR_LEN;
    }

    /// Gives the heap sorted entries, unless the queue is empty.
    #[inline(never)]
    fn sort_more(&mut self, is_live: impl Fn(u32) -> bool, memory: &mut Memory) -> Result {
        self.heap.sort_more(memory)?;
        while self.heap.sorted.is_empty() && self.calendar.len > 0 {
            match self.calendar.next_bucket() {
                Some(bucket) => {
                    self.calendar.take(bucket, &mut self.heap.sorted, &is_live, memory)?;
                    self.heap.settle(memory)?;
                }
                None => self.refit(memory)?,
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn refit_if_useful(&mut self, memory: &mut Memory) -> Result {
        let len = self.len();
        if len >= MIN_CALENDAR_LEN && !self.calendar.is_exact() {
            return self.refit(memory);
        }
        self.pushes_until_refit = len.max(MIN_CALENDAR_LEN / 2);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn refit(&mut self, memory: &mut Memory) -> Result {
        self.calendar.reserve(self.heap.len(), memory)?;
        self.calendar.refit(self.heap.entries());
        self.heap.clear();
        self.pushes_until_refit = PUSHES_PER_REFIT * self.calendar.len.max(MIN_CALENDAR_LEN);
        Ok(())
    }
}

impl<K> Default for OpenList<K> {
    #[inline]
    fn default() -> Self {
        Self { heap: Heap::new(), calendar: Calendar::new(), pushes_until_refit: MIN_CALENDAR_LEN }
    }
}

opaque_debug!(OpenList<K> for K);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn entries_leave_in_order_and_none_is_lost(
            range in prop_oneof![Just(1_u64), Just(2), Just(40), Just(1_000_000), Just(u64::MAX)],
            rises_only: bool,
            outlier_in in prop_oneof![Just(3), Just(50), Just(u64::MAX)],
            operations in prop::collection::vec((0..3, any::<u64>(), 0..5_u64), 0..3000),
        ) {
            let (mut list, mut memory) = (OpenList::new(), Memory::default());
            let (mut model, mut floor) = (std::collections::BTreeSet::new(), 0_u64);
            let draining = vec![(0, 0, 0); operations.len()];
            for (id, (kind, priority, tie_break)) in (0..).zip(operations.into_iter().chain(draining)) {
                if kind > 0 {
                    let rise = if priority % outlier_in == 0 { priority >> (priority % 64) } else { priority % range };
                    let priority = floor.saturating_add(rise);
                    list.push_entry(Entry { priority, tie_break, id }, &mut memory).unwrap();
                    model.insert((priority, tie_break, id));
                    continue;
                }
                list.sort_next(|_| true, &mut memory).unwrap();
                let entry = list.pop_sorted();
                prop_assert_eq!(entry.map(|e| (e.priority, e.tie_break)), model.first().map(|e| (e.0, e.1)));
                if let Some(entry) = entry {
                    prop_assert!(model.remove(&(entry.priority, entry.tie_break, entry.id)));
                    floor = if rises_only { entry.priority } else { 0 };
                }
            }
        }
    }
}
