//! A ring of buckets, each for an equal range of sort keys, so that queueing an entry takes no comparison.
//!
//! The range of a bucket is fitted to the entries: one cost for small whole numbers, and wider for large
//! or fractional ones. Only speed depends on a good fit.

use crate::meter::Memory;
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::Cost;
use crate::store::Entry;

const MIN_BUCKETS: usize = 256;
/// More would no longer stay in the cache.
const MAX_BUCKETS: usize = 1 << 14;

/// A walk down a long list asks after so many links whether the frame is over.
const STEP: usize = 1 << 12;

/// A position in `links`.
type Next = u32;
const END: Next = Next::MAX;
/// The id in a link that is free.
const UNUSED: u32 = u32::MAX;

/// Each bucket is a list, linked through one vector so that none allocates.
pub(super) struct Calendar<K> {
    links: Vec<(Entry<K>, Next)>,
    free: Next,
    pub(super) len: usize,
    /// Their number is a power of two. Bucket `b` is at `b` modulo that.
    heads: Vec<Next>,
    /// A bit for each head.
    occupied: Vec<u64>,
    /// A key's bucket is the key shifted right by this much.
    shift: u32,
    /// The first bucket that has not been given out.
    first: u64,
    /// The lowest bucket of the entries beyond the ring. They are in no list, and wait for the next `refit`.
    beyond: u64,
    /// A `take` that the end of a frame has cut short.
    cut_short: Option<Box<Walk<K>>>,
}

/// How far a walk down the list from `head` has come, and the live entries so far.
struct Walk<K> {
    head: Next,
    position: Next,
    taken: usize,
    entries: Vec<Entry<K>>,
}

impl<K> Calendar<K> {
    /// A calendar that takes no entry until its first `refit`.
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            links: Vec::new(),
            free: END,
            len: 0,
            heads: Vec::new(),
            occupied: Vec::new(),
            shift: 0,
            first: u64::MAX,
            beyond: u64::MAX,
            cut_short: None,
        }
    }
}

impl<K: Cost> Calendar<K> {
    /// Whether each key has a bucket to itself, so that no fit could be better.
    pub(super) fn is_exact(&self) -> bool {
        !self.heads.is_empty() && self.shift == 0 && self.beyond == u64::MAX
    }

    /// The entry's bucket, unless that has been given out.
    #[inline(always)]
    pub(super) fn bucket_of(&self, entry: &Entry<K>) -> Option<u64> {
        Some(key(entry) >> self.shift).filter(|&bucket| bucket >= self.first)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry<K>, bucket: u64, memory: &mut Memory) -> Result {
        if self.free == END {
            self.add_free_links(memory)?;
        }
        let position = self.free;
        let next = self.enlist(position, bucket);
        self.free = std::mem::replace(&mut self.links[position as usize], (entry, next)).1;
        self.len += 1;
        Ok(())
    }

    /// Makes the link at `position` the head of `bucket`, and returns the head before it.
    #[inline(always)]
    fn enlist(&mut self, position: Next, bucket: u64) -> Next {
        if bucket - self.first >= self.heads.len() as u64 {
            self.beyond = self.beyond.min(bucket);
            return END;
        }
        let slot = bucket as usize & (self.heads.len() - 1);
        self.occupied[slot / 64] |= 1 << (slot % 64);
        std::mem::replace(&mut self.heads[slot], position)
    }

    #[inline(never)]
    fn add_free_links(&mut self, memory: &mut Memory) -> Result {
        const BATCH: Next = 64;
        let first = self.reserve_links(BATCH as usize, memory)?;
        let blank = Entry { priority: K::zero(), tie_break: K::zero(), id: UNUSED };
        self.links.extend((first + 1..first + BATCH).chain([END]).map(|next| (blank, next)));
        self.free = first;
        Ok(())
    }

    /// Returns the position of the first new link.
    fn reserve_links(&mut self, additional: usize, memory: &mut Memory) -> Result<Next> {
        if (self.links.len() + additional) as u64 >= u64::from(END) {
            return Err(Halt::stop(StopReason::Capacity));
        }
        memory.reserve(&mut self.links, additional)?;
        Ok(self.links.len() as Next)
    }

    /// The lowest bucket with entries, or `None` if it takes a `refit` to tell.
    #[inline(always)]
    pub(super) fn next_bucket(&self) -> Option<u64> {
        let (mut bucket, words) = (self.first, self.occupied.len());
        for _ in 0..=words {
            let ahead = self.occupied.get((bucket / 64) as usize & words.wrapping_sub(1))? >> (bucket % 64);
            if ahead != 0 {
                return Some(bucket + u64::from(ahead.trailing_zeros())).filter(|&found| found < self.beyond);
            }
            bucket += 64 - bucket % 64;
        }
        None
    }

    /// Gives out the `next_bucket`: its entries that are live go to `entries`, which must be empty.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        bucket: u64,
        entries: &mut Vec<Entry<K>>,
        is_live: impl Fn(u32) -> bool,
        memory: &mut Memory,
    ) -> Result {
        let slot = bucket as usize & (self.heads.len() - 1);
        let (head, mut taken) = (self.heads[slot], 0);
        let mut position = head;
        if self.cut_short.is_some() {
            (position, taken) = self.resume_walk(head, entries, memory);
        }
        while let Some((entry, next)) = self.links.get_mut(position as usize) {
            let kept = entries.len() + usize::from(is_live(entry.id));
            if let Err(halt) = memory.push(entries, *entry) {
                entries.clear();
                return Err(halt);
            }
            // In place of a branch, which would be mispredicted half of the time.
            entries.truncate(kept);
            taken += 1;
            position = *next;
            if position == END {
                *next = std::mem::replace(&mut self.free, head);
                break;
            } else if taken % STEP == 0 {
                self.pause_walk((head, position, taken), entries, memory)?;
            }
        }
        self.heads[slot] = END;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.len -= taken;
        self.first = bucket + 1;
        Ok(())
    }

    /// If the frame is over, it keeps the walk with its `entries`, and fails.
    #[cold]
    #[inline(never)]
    fn pause_walk(
        &mut self,
        (head, position, taken): (Next, Next, usize),
        entries: &mut Vec<Entry<K>>,
        memory: &Memory,
    ) -> Result {
        memory.check_frame().inspect_err(|_| {
            self.cut_short = Some(Box::new(Walk { head, position, taken, entries: std::mem::take(entries) }))
        })
    }

    /// Where to go on in the list from `head`, and how many links come before that.
    #[cold]
    #[inline(never)]
    fn resume_walk(&mut self, head: Next, entries: &mut Vec<Entry<K>>, memory: &mut Memory) -> (Next, usize) {
        let Some(walk) = self.cut_short.take() else { return (head, 0) };
        memory.free(std::mem::replace(entries, walk.entries));
        if walk.head == head {
            return (walk.position, walk.taken);
        }
        entries.clear();
        (head, 0)
    }

    /// Reserves capacity for a `refit` that adds `additional` entries.
    pub(super) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result {
        let buckets = buckets_for(self.len + additional);
        let (heads, words) = (self.heads.len(), self.occupied.len());
        memory.reserve(&mut self.heads, buckets.saturating_sub(heads))?;
        memory.reserve(&mut self.occupied, (buckets / 64).saturating_sub(words))?;
        self.reserve_links((self.len + additional).saturating_sub(self.links.len()), memory).map(drop)
    }

    /// Adds `entries`, and fits the buckets so that the ring holds most of all that are queued. So a
    /// refit is due again only after most of them have left. Needs capacity from `reserve`, and some entry.
    pub(super) fn refit(&mut self, entries: impl Iterator<Item = Entry<K>>) {
        self.cut_short.iter_mut().for_each(|walk| walk.head = END);
        while let Some((entry, next)) = self.links.get_mut(self.free as usize) {
            (entry.id, self.free) = (UNUSED, *next);
        }
        self.links.retain(|(entry, _)| entry.id != UNUSED);
        for entry in entries {
            self.links.push((entry, END));
        }
        self.len = self.links.len();

        let lowest = self.links.iter().map(|link| key(&link.0)).fold(u64::MAX, u64::min);
        let high = high_key(self.len, &|position| key(&self.links[position].0));
        // Half of the ring is left for the higher keys that are still to come.
        let buckets = buckets_for(self.len);
        self.shift = u64::BITS - ((high - lowest) / (buckets as u64 / 2)).leading_zeros();
        (self.first, self.beyond) = (lowest >> self.shift, u64::MAX);
        self.heads.clear();
        self.heads.resize(buckets, END);
        self.occupied.clear();
        self.occupied.resize(buckets / 64, 0);
        for position in 0..self.len {
            self.links[position].1 =
                self.enlist(position as Next, key(&self.links[position].0) >> self.shift);
        }
    }

    /// Makes it as new, and keeps the capacity.
    #[inline]
    pub(super) fn clear(&mut self) {
        if let Some(walk) = &mut self.cut_short {
            walk.head = END;
        }
        self.links.clear();
        self.heads.clear();
        self.occupied.clear();
        (self.free, self.len, self.shift, self.first, self.beyond) = (END, 0, 0, u64::MAX, u64::MAX);
    }
}

/// Capped, so that the bucket after any key can be counted.
#[inline(always)]
fn key<K: Cost>(entry: &Entry<K>) -> u64 {
    entry.priority.sort_key().min(u64::MAX / 2)
}

/// A key that most of `len` are below, since a few huge costs must not stretch the buckets. It is not generic, so
/// that a user's program need not compile a selection.
fn high_key(len: usize, key_at: &dyn Fn(usize) -> u64) -> u64 {
    let mut sample = [0; 64];
    let sample = &mut sample[..len.min(64)];
    let count = sample.len();
    for (index, key) in (0..).zip(&mut *sample) {
        *key = key_at((index * len as u64 / count as u64) as usize);
    }
    *sample.select_nth_unstable(count / 8 * 7).1
}

fn buckets_for(entries: usize) -> usize {
    (4 * entries).clamp(MIN_BUCKETS, MAX_BUCKETS).next_power_of_two()
}
