//! The queue of a search on ranks: a stack for each of the next few whole priorities while those suit, and the open list
//! from then on. Unlike the lists of a `Ring`, a stack gives out a batch as one slice.

use super::{Entry, OpenList, is_wide};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Cost;

const FEWEST_BUCKETS: usize = 16;
/// With more, finding the next that is not empty would take too long.
const MOST_BUCKETS: usize = 256;

pub(crate) struct RankQueue<C> {
    /// Indices with their tie-breaks. The number of buckets is a power of two, and priority `p` is at `p` modulo that.
    buckets: Vec<Vec<(u32, C)>>,
    /// The lowest priority that the buckets take.
    first: u32,
    /// The entries in the buckets.
    len: usize,
    /// How many priorities the buckets take now: their number, or 0 before the first entry and once the list has taken over.
    window: u64,
    list: OpenList<C>,
    /// Whether the list has taken over. What is still in the buckets must then move there.
    is_listing: bool,
}

impl<C> Default for RankQueue<C> {
    fn default() -> Self {
        let (buckets, list) = Default::default();
        Self { buckets, first: 0, len: 0, window: 0, list, is_listing: false }
    }
}

impl<C: Cost> RankQueue<C> {
    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<C>, memory: &mut Memory) -> Result {
        match entry.priority.as_small_integer().filter(|_| C::IS_INTEGER) {
            Some(priority) if self.distance_to(priority) < self.window => {
                self.push_at(priority, entry, memory)
            }
            _ if !C::IS_INTEGER => self.list.push_entry(entry, memory),
            _ => self.push_elsewhere(entry.id, entry.priority, entry.tie_break, memory),
        }
    }

    #[inline(always)]
    fn distance_to(&self, priority: u32) -> u64 {
        u64::from(priority).wrapping_sub(self.first.into())
    }

    #[inline(always)]
    fn push_at(&mut self, priority: u32, entry: Entry<C>, memory: &mut Memory) -> Result {
        let bucket = priority as usize & (self.window as usize - 1);
        memory.push(&mut self.buckets[bucket], (entry.id, entry.tie_break)).map(|()| self.len += 1)
    }

    #[cold]
    #[inline(never)]
    fn push_elsewhere(&mut self, id: u32, priority: C, tie_break: C, memory: &mut Memory) -> Result {
        let entry = Entry { priority, tie_break, id };
        if let Some(priority) = entry.priority.as_small_integer().filter(|_| !self.is_listing) {
            if self.window == 0 {
                self.first = priority;
            }
            let (first, known) = (self.first as usize, self.buckets.len());
            let distance = self.distance_to(priority);
            if distance < MOST_BUCKETS as u64 {
                let count = (distance as usize + 1).next_power_of_two().max(FEWEST_BUCKETS).max(known);
                memory.reserve(&mut self.buckets, count - known)?;
                self.buckets.resize_with(count, Vec::new);
                // A bucket that moves goes to a new place, so none moves twice.
                let priorities = (0..known).map(|later| first.wrapping_add(later));
                priorities.for_each(|it| self.buckets.swap(it % known, it % count));
                self.window = count as u64;
                return self.push_at(priority, entry, memory);
            }
        }
        (self.is_listing, self.window) = (true, 0);
        self.list.push_entry(entry, memory)
    }

    /// Gives `visit` the first entries, up to `most` of one priority. Returns that, or `None` if the queue is empty. If
    /// ties matter, `stored` is the search's number of states.
    #[inline(always)]
    pub(crate) fn take(
        &mut self,
        most: usize,
        stored: Option<usize>,
        memory: &mut Memory,
        mut visit: impl FnMut(Entry<C>),
    ) -> Result<Option<C>> {
        if !C::IS_INTEGER || self.is_listing || stored.is_some_and(|stored| is_wide(stored, self.len)) {
            let Some(first) = self.pop_from_list(memory)? else { return Ok(None) };
            visit(first);
            let is_tied = |entry: &mut Entry<C>| entry.priority == first.priority;
            (1..most).map_while(|_| self.list.heap.sorted.pop_if(is_tied)).for_each(visit);
            return Ok(Some(first.priority));
        }
        let Some((priority, bucket)) = self.first_bucket() else { return Ok(None) };
        let taken = most.min(bucket.len());
        for &(id, tie_break) in bucket[bucket.len() - taken..].iter().rev() {
            visit(Entry { priority, tie_break, id });
        }
        bucket.truncate(bucket.len() - taken);
        self.len -= taken;
        Ok(Some(priority))
    }

    /// The first bucket with entries, and their priority.
    #[inline(always)]
    fn first_bucket(&mut self) -> Option<(C, &mut Vec<(u32, C)>)> {
        let (first, mask) = (Some(&mut self.first).filter(|_| self.len > 0)?, self.buckets.len() - 1);
        while self.buckets[*first as usize & mask].is_empty() {
            *first += 1;
        }
        Some((C::from_small_integer(*first), &mut self.buckets[*first as usize & mask]))
    }

    #[inline(never)]
    fn pop_from_list(&mut self, memory: &mut Memory) -> Result<Option<Entry<C>>> {
        (self.is_listing, self.window) = (true, 0);
        while let Some((priority, [.., (id, tie_break)])) =
            self.first_bucket().map(|(priority, bucket)| (priority, &bucket[..]))
        {
            let entry = Entry { priority, tie_break: *tie_break, id: *id };
            self.list.push_entry(entry, memory)?;
            self.first_bucket().and_then(|(_, bucket)| bucket.pop());
            self.len -= 1;
        }
        self.list.sort_next(|_| true, memory).map(|()| self.list.pop_sorted())
    }

    /// Empties the queue, and keeps the capacity.
    pub(crate) fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.list.clear();
        (self.first, self.len, self.window, self.is_listing) = (0, 0, 0, false);
    }
}
