//! The queue of Dial's algorithm: a bucket for each of the next few whole priorities, and no sorting.
//!
//! A bucket gives out its newest entry first, except that one goes second unless its tie-break is the smaller.

use std::hint::select_unpredictable as select;

use crate::meter::{Memory, hardware};
use crate::outcome::Result;

const BUCKETS: usize = 256;

/// A position in `links`.
type Next = u32;
/// The first link is no entry. Every tie-break is below its own.
const END: Next = 0;

#[derive(Clone, Copy)]
struct Slot {
    id: u32,
    tie_break: u32,
    next: Next,
}

pub(crate) struct Ring {
    /// Each bucket is a list, and so are the links that are free. Theirs ends in `unused`.
    links: Vec<Slot>,
    free: Next,
    /// The first link that this search has not used. Clearing need not touch the links from there on.
    unused: Next,
    /// Boxed, so that a search's tables are small enough for the allocator's quick path.
    heads: Box<[Next; BUCKETS]>,
    /// A bit for each bucket that has had an entry since `first` last passed it.
    occupied: [u64; BUCKETS / 64],
    /// The lowest priority that it takes.
    first: u32,
    /// The link after the last that `upcoming` gave. It is only a hint, and may be stale.
    scout: Next,
}

impl Ring {
    pub(crate) fn new() -> Self {
        // Asking for zeroed memory would miss that path too.
        let heads = Box::write(std::hint::black_box(Box::new_uninit()), [END; BUCKETS]);
        Self { links: Vec::new(), free: END, unused: END, heads, occupied: [0; 4], first: 0, scout: END }
    }

    /// Gets an empty ring ready for priorities from `first` on.
    #[inline(always)]
    pub(crate) fn begin(&mut self, first: u32, memory: &mut Memory) -> Result {
        (self.first, self.free, self.unused) = (first, END + 1, END + 1);
        if self.links.is_empty() { self.grow(0, memory) } else { Ok(()) }
    }

    /// About the most entries that it has held at once, with the stale ones.
    #[inline(always)]
    pub(crate) fn peak_len(&self) -> usize {
        self.unused as usize
    }

    /// How many more entries are sure to fit.
    #[inline(always)]
    pub(crate) fn spare_capacity(&self) -> usize {
        self.links.len().wrapping_sub(self.peak_len())
    }

    #[inline]
    pub(crate) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result {
        if self.spare_capacity() < additional { self.grow(additional, memory) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, additional: usize, memory: &mut Memory) -> Result {
        let added = additional + 24;
        memory.reserve(&mut self.links, added)?;
        self.links.resize(self.links.len() + added, Slot { id: 0, tie_break: u32::MAX, next: END });
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn takes(&self, priority: u32) -> bool {
        u64::from(priority).wrapping_sub(self.first.into()) < BUCKETS as u64
    }

    /// It needs `spare_capacity`, and a priority that it `takes`.
    #[inline(always)]
    pub(crate) fn push(&mut self, id: u32, priority: u32, tie_break: Option<u32>) {
        let (bucket, position) = (priority as usize % BUCKETS, self.free);
        let head = &mut self.heads[bucket];
        let mut next = std::mem::replace(head, position);
        if let Some(tie_break) = tie_break {
            let top = &mut self.links[next as usize];
            let goes_second = top.tie_break <= tie_break.min(u32::MAX - 1);
            (*head, next, top.next) = (
                select(goes_second, next, position),
                select(goes_second, top.next, next),
                select(goes_second, position, top.next),
            );
        }
        let link = Slot { id, tie_break: tie_break.unwrap_or(0), next };
        let (old, is_unused) =
            (std::mem::replace(&mut self.links[position as usize], link), position == self.unused);
        self.unused += Next::from(is_unused);
        self.free = select(is_unused, self.unused, old.next);
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<u32> {
        let (heads, mut bucket) = (&mut self.heads, self.first as usize % BUCKETS);
        if heads[bucket] == END {
            self.occupied[bucket / 64] &= !(1 << (bucket % 64));
            self.first += distance_to_next(&self.occupied, bucket)?;
            bucket = self.first as usize % BUCKETS;
        }
        let position = heads[bucket];
        let link = &mut self.links[position as usize];
        heads[bucket] = std::mem::replace(&mut link.next, std::mem::replace(&mut self.free, position));
        Some(link.id)
    }

    /// Fills `ids` with the rest of the first bucket, in order, and returns their number.
    #[inline]
    pub(crate) fn upcoming<'a>(&mut self, ids: impl Iterator<Item = &'a mut u32>) -> usize {
        let (mut scout, mut len) = (self.heads[self.first as usize % BUCKETS], 0);
        for id in ids {
            if scout == END {
                break;
            }
            let link = self.links[scout as usize];
            (*id, scout, len) = (link.id, link.next, len + 1);
        }
        self.scout = scout;
        len
    }

    /// Starts loading one more of the links that the next `upcoming` will follow. There, each miss would wait for the last.
    /// Returns an id that `upcoming` will probably give.
    #[inline(always)]
    pub(crate) fn prefetch_upcoming(&mut self) -> u32 {
        let Some(&Slot { id, next, .. }) = self.links.get(self.scout as usize) else { return 0 };
        self.scout = next;
        hardware::prefetch(&self.links, next as usize);
        id
    }

    /// Empties the ring, and keeps the capacity.
    #[inline]
    pub(crate) fn clear(&mut self) {
        for (word, mut bits) in std::mem::take(&mut self.occupied).into_iter().enumerate() {
            while bits != 0 {
                self.heads[word * 64 + bits.trailing_zeros() as usize] = END;
                bits &= bits - 1;
            }
        }
    }
}

/// How far round the ring from `bucket` the next set bit lies.
#[inline(always)]
fn distance_to_next(occupied: &[u64; BUCKETS / 64], bucket: usize) -> Option<u32> {
    let mut at = bucket;
    while at < bucket + BUCKETS {
        let ahead = occupied[at % BUCKETS / 64] >> (at % 64);
        if ahead != 0 {
            return Some((at - bucket) as u32 + ahead.trailing_zeros());
        }
        at += 64 - at % 64;
    }
    None
}
