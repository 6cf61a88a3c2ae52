//! A hash table from states to their ids, which holds no states itself.
//!
//! It is written by hand for two things that general tables lack. A slot keeps the 32 hash bits that place
//! it, so growing reads no state. And a slot can be prefetched, so the cache misses of many look-ups overlap.

use std::hash::{BuildHasher, Hash};

use crate::meter::{Memory, hardware};
use crate::outcome::{Halt, Result, StopReason};
use crate::store::Id;

/// The seed is fixed, so that a search takes the same time on every run.
#[inline(always)]
pub(crate) fn hash<S: Hash>(state: &S) -> u32 {
    // Slots are placed by the top bits, and one more multiplication spreads all the others into them.
    let bits = foldhash::fast::FixedState::default().hash_one(state);
    (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}

/// Every table has a multiple of this.
const MIN_SLOTS: usize = 128;
const MAX_SLOTS: u64 = 1 << 32;
/// Below this many slots, a table grows fourfold: it fits the cache anyway.
const SMALL_SLOTS: usize = 1 << 16;
/// From there up to this many, a mispredicted probe costs more than a cache miss, and a table is a quarter full at most.
const CACHED_SLOTS: usize = 1 << 20;
/// Up to this many slots, short probes are worth more than memory, and a table is at most half full.
const SPARSE_SLOTS: usize = 1 << 21;

/// A reset leaves no more slots than this, so that a short search after a long one stays in the cache.
const REUSED_SLOTS: usize = 1 << 13;

/// In a frame, a table with more slots than this grows by so many at a time.
const STEP_SLOTS: usize = 1 << 12;

/// Linear probing. A slot is 0 if empty, and otherwise the hash above the id plus one.
#[derive(Default)]
pub(crate) struct HashIndex {
    slots: Vec<u64>,
    /// The number of entries at which to grow.
    threshold: usize,
    /// Holds the entries while a table that was reset grows back into its own capacity.
    packed: Vec<u64>,
    moving: Option<Box<Move>>,
    /// Set while the owner looks states up in an array of its own.
    pub(super) is_dropped: bool,
}

/// A table that grows over several frames. The old slots serve look-ups until the new are whole, and nothing is added.
struct Move {
    /// The new slots, and once those have taken over, the old ones that are yet to be freed.
    other: HashIndex,
    len: usize,
    /// How many of the old slots have been copied.
    copied: usize,
}

/// The empty slot where a state belongs. It holds until the table changes.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy(pub(super) usize);

impl HashIndex {
    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u32) {
        hardware::prefetch(&self.slots, self.home(hash));
    }

    /// As `prefetch`, and also the next cache line if a probe is likely to reach it.
    #[inline(always)]
    pub(crate) fn prefetch_probe(&self, hash: u32) {
        hardware::prefetch(&self.slots, self.home(hash));
        if self.slots.len() > SPARSE_SLOTS {
            hardware::prefetch(&self.slots, self.home(hash) + 7);
        }
    }

    /// As `prefetch_probe` for each of `hashes`, from the last.
    pub(crate) fn prefetch_probes(&self, hashes: &[u32]) {
        hashes.iter().rev().for_each(|&hash| self.prefetch_probe(hash));
    }

    /// An id that probably has `hash`, or else 0. It reads one slot, with no branch to mispredict.
    #[inline(always)]
    pub(super) fn likely_id(&self, hash: u32) -> Id {
        let slot = self.slots.get(self.home(hash)).copied().unwrap_or(0);
        std::hint::select_unpredictable((slot >> 32) as u32 == hash, (slot as u32).wrapping_sub(1), 0)
    }

    /// The id for which `is_match` holds, or else where to put it.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, mut is_match: impl FnMut(Id) -> bool) -> Result<Id, Vacancy> {
        let mut position = self.home(hash);
        while let Some(&slot) = self.slots.get(position)
            && slot != 0
        {
            let id = (slot as u32).wrapping_sub(1);
            if (slot >> 32) as u32 == hash && is_match(id) {
                return Ok(id);
            }
            position = (position + 1) & (self.slots.len() - 1);
        }
        Err(Vacancy(position))
    }

    /// Needs capacity from a `reserve` before the `find`.
    #[inline(always)]
    pub(crate) fn fill(&mut self, vacancy: Vacancy, hash: u32, id: Id) {
        self.slots[vacancy.0] = u64::from(hash) << 32 | u64::from(id + 1);
    }

    /// Enters a state that is known to be new. Needs capacity from `reserve`.
    #[inline(always)]
    pub(super) fn add(&mut self, hash: u32, id: Id) {
        if let Err(vacancy) = self.find(hash, |_| false) {
            self.fill(vacancy, hash, id);
        }
    }

    /// How many entries fit without growing.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        if self.is_dropped { usize::MAX } else { self.threshold }
    }

    /// Reserves capacity for `total` entries.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, total: usize, memory: &mut Memory) -> Result {
        if total > self.capacity() { self.grow(total, memory) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, total: usize, memory: &mut Memory) -> Result {
        if self.moving.is_some() {
            return self.move_on(memory).and_then(|()| self.reserve(total, memory));
        }
        let old_len = self.slots.len();
        let mut len = (old_len * if old_len < SMALL_SLOTS { 4 } else { 2 }).max(MIN_SLOTS);
        while usual_threshold(len) < total {
            len *= 2;
        }
        let mut other = Self::default();
        if memory.frame_end.is_some()
            && old_len > STEP_SLOTS
            && len as u64 <= MAX_SLOTS
            && memory.reserve(&mut other.slots, len).is_ok()
        {
            (self.threshold, self.moving) = (0, Some(Box::new(Move { other, len, copied: 0 })));
            return self.move_on(memory);
        } else if len <= self.slots.capacity() && self.threshold <= self.packed.capacity() {
            self.grow_in_place(len);
            return Ok(());
        }
        let slots =
            if len as u64 > MAX_SLOTS { Err(Halt::stop(StopReason::Capacity)) } else { memory.zeroed(len) };
        match slots {
            Ok(slots) => self.move_to(slots, memory),
            // A crowded table is slow, but better than stopping.
            Err(_) if total <= old_len / 8 * 7 => self.threshold = old_len / 8 * 7,
            Err(refusal) => return Err(refusal),
        }
        Ok(())
    }

    /// Goes on with a move until it is done, or the frame is over.
    fn move_on(&mut self, memory: &mut Memory) -> Result {
        while let Some(Move { other, len, copied }) = self.moving.as_deref_mut() {
            if self.slots.len() == *len {
                let left = other.slots.capacity().saturating_sub(16 * STEP_SLOTS);
                memory.shrink(&mut other.slots, left);
                if left == 0 {
                    (self.threshold, self.moving) = (usual_threshold(*len), None);
                    break;
                }
            } else if other.slots.len() < *len {
                other.slots.resize(other.slots.len() + STEP_SLOTS, 0);
            } else if let Some(slots) = self.slots.get(*copied..*copied + STEP_SLOTS) {
                pack(slots, |filled| other.add_all(filled));
                *copied += STEP_SLOTS;
            } else {
                std::mem::swap(&mut self.slots, &mut other.slots);
            }
            memory.check_frame()?;
        }
        Ok(())
    }

    #[inline]
    fn give_up_move(&mut self, memory: &mut Memory) {
        if let Some(moving) = self.moving.take() {
            memory.free(moving.other.slots);
        }
    }

    #[inline(always)]
    fn move_to(&mut self, slots: Vec<u64>, memory: &mut Memory) {
        if slots.len() >= SMALL_SLOTS {
            // A fresh page that is read before it is written would fault twice.
            hardware::prefault(slots.as_ptr().cast(), size_of_val(&slots[..]));
        }
        self.threshold = usual_threshold(slots.len());
        let old_slots = std::mem::replace(&mut self.slots, slots);
        if old_slots.capacity() > 0 {
            pack(&old_slots, |filled| self.add_all(filled));
            memory.free(old_slots);
        }
    }

    fn grow_in_place(&mut self, len: usize) {
        let mut packed = std::mem::take(&mut self.packed);
        packed.clear();
        pack(&self.slots, |filled| packed.extend_from_slice(filled));
        self.resize_empty(len);
        self.add_all(&packed);
        self.packed = packed;
    }

    #[inline]
    fn resize_empty(&mut self, len: usize) {
        self.slots.clear();
        self.slots.resize(len, 0);
        self.threshold = usual_threshold(len);
    }

    fn add_all(&mut self, slots: &[u64]) {
        for &slot in slots {
            self.add((slot >> 32) as u32, slot as u32 - 1);
        }
    }

    /// Empties a table of `entries`, and keeps its capacity. It leaves slots for as many again, and returns whether that
    /// may have changed their number.
    #[inline]
    pub(super) fn reset(&mut self, entries: usize, memory: &mut Memory) -> bool {
        if self.slots.capacity() <= MIN_SLOTS && self.threshold <= MIN_SLOTS / 2 {
            self.slots.fill(0);
            return false;
        }
        self.reset_large(entries, memory);
        true
    }

    #[inline(never)]
    fn reset_large(&mut self, entries: usize, memory: &mut Memory) {
        self.give_up_move(memory);
        let mut len = MIN_SLOTS;
        while usual_threshold(len) < entries && len < REUSED_SLOTS {
            len *= 4;
        }
        self.resize_empty(len.min(self.slots.len()));
        self.packed.clear();
        // After a refusal, the table grows as a new one does.
        let _ = memory.reserve(&mut self.packed, usual_threshold(self.slots.capacity() / 2));
    }

    /// Gives its memory back. After this, it finds nothing and needs no capacity.
    pub(crate) fn free(&mut self, memory: &mut Memory) {
        self.give_up_move(memory);
        let Self { slots, packed, .. } = std::mem::take(self);
        memory.free(slots);
        memory.free(packed);
        self.is_dropped = true;
    }

    /// Undoes `free`, for ids below `count` with these hashes.
    pub(super) fn rebuild(
        &mut self,
        count: usize,
        hash_of: impl Fn(Id) -> u32,
        memory: &mut Memory,
    ) -> Result {
        self.grow(count, memory)?;
        (0..count as Id).for_each(|id| self.add(hash_of(id), id));
        self.is_dropped = false;
        Ok(())
    }
}

/// Gives `take` the slots that are filled, a few at a time. It has no branch on whether a slot is empty, since that cannot be
/// predicted.
#[inline(always)]
fn pack(slots: &[u64], mut take: impl FnMut(&[u64])) {
    // Any byte is a valid index into this.
    let mut filled = [0; 256];
    for chunk in slots.as_chunks::<MIN_SLOTS>().0 {
        let mut len = 0_u8;
        // The inner loop is unrolled.
        for line in chunk.as_chunks::<8>().0 {
            for &slot in line {
                filled[usize::from(len)] = slot;
                len += u8::from(slot != 0);
            }
        }
        take(&filled[..len.into()]);
    }
}

#[inline]
fn usual_threshold(slots: usize) -> usize {
    match slots {
        SMALL_SLOTS..=CACHED_SLOTS => slots / 4,
        ..=SPARSE_SLOTS => slots / 2,
        _ => slots / 8 * 5,
    }
}
