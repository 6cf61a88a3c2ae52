//! The account of a search's memory. All tables grow through it, so that a limit or a refusal by the
//! system ends the search as stopped, and never aborts the program.

use crate::meter::{Instant, hardware};
use crate::outcome::{Halt, Result, StopReason};

/// Above this size a vector grows by a quarter and does not double, which wastes less of a limit.
/// Allocators move such blocks by remapping pages, so growing more often costs little.
const LARGE_BYTES: usize = 16 << 20;
/// Below this size a vector grows fourfold, since copying would be much of a short search.
const SMALL_BYTES: usize = 64 << 10;
/// The size of a new vector. Allocators have a quick path for blocks up to this size.
const FIRST_BYTES: usize = 1 << 10;

/// A frame can copy a vector up to this size. Beyond it, the vector is briefly made so large that allocators give it a
/// mapping of its own. It keeps that when it shrinks, and Linux then grows it without a copy.
const COPIED_BYTES: usize = 256 << 10;
const MAPPED_BYTES: usize = 65 << 20;

/// States allocate their own heap, where a refusal would abort. So each time that they have taken this
/// much, we ask the system for `HEADROOM_BYTES`, and stop if it refuses.
const PROBE_INTERVAL_BYTES: usize = 1 << 20;
const HEADROOM_BYTES: usize = 40 << 20;
/// The heap of states is compared with the peak once in this many bytes, since doing so for each state is slow.
const BATCH_BYTES: usize = 2048;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Memory {
    held: usize,
    /// The part of `held` that is the capacity of vectors.
    in_tables: usize,
    peak: usize,
    limit: Option<usize>,
    /// Near the peak, and within the limit. Up to here, taking bytes needs no other test.
    safe: usize,
    since_probe: usize,
    /// When the frame ends, for a search that is run in frames. Its tables then grow in small steps.
    pub(crate) frame_end: Option<Instant>,
}

impl Memory {
    #[inline]
    pub(crate) fn set_limit(&mut self, limit: Option<usize>) {
        (self.limit, self.safe) = (limit, 0);
    }

    /// Counts the tables alone, once they are cleared.
    #[inline]
    pub(crate) fn keep_only_tables(&mut self) {
        (self.held, self.peak, self.frame_end) = (self.in_tables, self.in_tables, None);
    }

    #[inline]
    pub(crate) fn peak(&self) -> usize {
        self.peak.max(self.held)
    }

    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.limit.unwrap_or(usize::MAX)
    }

    /// The bytes that may still be taken.
    #[inline]
    pub(crate) fn available(&self) -> usize {
        self.limit().saturating_sub(self.held)
    }

    /// Counts `bytes` as held, if the limit allows.
    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> Result {
        if bytes > self.available() {
            return Err(Halt::stop(StopReason::Memory));
        }
        self.held += bytes;
        self.peak = self.peak.max(self.held);
        Ok(())
    }

    /// As `take`, for memory that the user's code allocates.
    #[inline]
    pub(crate) fn take_for_states(&mut self, bytes: usize) -> Result {
        match self.held.checked_add(bytes) {
            _ if bytes == 0 => {}
            Some(held) if held <= self.safe => self.held = held,
            _ => return self.take_more_than_before(bytes),
        }
        Ok(())
    }

    #[inline(never)]
    fn take_more_than_before(&mut self, bytes: usize) -> Result {
        self.keep_headroom(bytes.max(BATCH_BYTES))?;
        self.take(bytes).map(|()| self.safe = self.peak.saturating_add(BATCH_BYTES).min(self.limit()))
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        if bytes != 0 {
            self.held = self.held.saturating_sub(bytes);
        }
    }

    /// For work that makes small allocations of its own, where a refusal would abort. Call it whenever `bytes` more have been
    /// or will be allocated. It stops if the system has little left.
    pub(crate) fn keep_headroom(&mut self, bytes: usize) -> Result {
        self.since_probe = self.since_probe.saturating_add(bytes);
        if self.since_probe >= PROBE_INTERVAL_BYTES {
            probe_headroom()?;
            self.since_probe = 0;
        }
        Ok(())
    }

    /// Counts all that an `earlier` copy of this account held as freed.
    pub(crate) fn release_all(&mut self, earlier: &Self) {
        self.in_tables = self.in_tables.saturating_sub(earlier.in_tables);
        self.release(earlier.held);
    }

    /// Counts all that was taken since an `earlier` copy of this account as freed.
    pub(crate) fn return_to(&mut self, earlier: &Self) {
        (self.held, self.in_tables) = (earlier.held, earlier.in_tables);
    }

    /// Reserves capacity for `additional` more items.
    #[inline(always)]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, additional: usize) -> Result {
        self.reserve_on(items, additional, true)
    }

    /// As `reserve`, and a large vector asks for huge pages only if they `may_be_huge`.
    #[inline(always)]
    pub(crate) fn reserve_on<T>(
        &mut self,
        items: &mut Vec<T>,
        additional: usize,
        may_be_huge: bool,
    ) -> Result {
        if items.capacity() - items.len() < additional {
            self.grow(items, additional, may_be_huge)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result {
        if items.len() == items.capacity() {
            self.grow(items, 1, true)?;
            // So that the compiler sees that `push` need not test for capacity again.
            assert!(items.len() != items.capacity());
        }
        items.push(item);
        Ok(())
    }

    /// As `push`, for an item that owns `heap_bytes`.
    #[inline(always)]
    pub(crate) fn push_owner<T>(&mut self, items: &mut Vec<T>, item: T, heap_bytes: usize) -> Result {
        self.take_for_states(heap_bytes)?;
        let pushed = self.push(items, item);
        if pushed.is_err() {
            self.release(heap_bytes);
        }
        pushed
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, items: &mut Vec<T>, additional: usize, may_be_huge: bool) -> Result {
        let sizes = (items.capacity(), items.len().saturating_add(additional), size_of::<T>().max(1));
        self.grow_block(items, sizes, may_be_huge)
    }

    /// Grows a vector of `capacity` to at least `total` items.
    fn grow_block(
        &mut self,
        items: &mut dyn Block,
        (capacity, total, item_bytes): (usize, usize, usize),
        may_be_huge: bool,
    ) -> Result {
        let first = FIRST_BYTES / item_bytes;
        // In a short search, most vectors grow only this once.
        if capacity == 0 && total <= first && self.limit.is_none() && items.set_capacity(first).is_some() {
            return self.take_for_table(first * item_bytes);
        }
        self.grow_by_rule(items, (capacity, total, item_bytes), may_be_huge)
    }

    #[inline(never)]
    fn grow_by_rule(
        &mut self,
        items: &mut dyn Block,
        (capacity, total, item_bytes): (usize, usize, usize),
        may_be_huge: bool,
    ) -> Result {
        let wanted = match capacity.saturating_mul(item_bytes) {
            0 => FIRST_BYTES / item_bytes,
            1..SMALL_BYTES => 3 * capacity,
            SMALL_BYTES..LARGE_BYTES => capacity,
            _ => capacity / 4,
        };
        // Near the limit, leave half of what is left to the other tables.
        let extra = wanted.min(self.available() / item_bytes / 2).max(total - capacity);
        self.take_for_table(extra.saturating_mul(item_bytes))?;
        if self.frame_end.is_some()
            && cfg!(target_os = "linux")
            && (capacity + 1..=capacity + extra).contains(&(COPIED_BYTES / item_bytes))
        {
            // After a refusal, the vector is copied as in any search.
            items.set_capacity(MAPPED_BYTES / item_bytes);
        }
        let Some(block) = items.set_capacity(capacity + extra) else {
            self.release_table(extra * item_bytes);
            return Err(Halt::stop(StopReason::Memory));
        };
        // The first touch of a huge page can take a whole frame.
        if may_be_huge && self.frame_end.is_none() {
            hardware::prefer_huge_pages(block, (capacity + extra) * item_bytes);
        }
        Ok(())
    }

    /// A vector of `len` zeros. Large ones come from the system untouched.
    pub(crate) fn zeroed<T: bytemuck::Zeroable>(&mut self, len: usize) -> Result<Vec<T>> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes > self.available() {
            return Err(Halt::stop(StopReason::Memory));
        }
        if bytes <= FIRST_BYTES {
            // Asking for zeroed memory misses the allocator's quick path.
            let mut items = std::hint::black_box(Vec::with_capacity(len));
            items.resize_with(len, T::zeroed);
            return self.take_for_table(bytes).map(|()| items);
        }
        let items = bytemuck::try_zeroed_vec::<T>(len).map_err(|()| Halt::stop(StopReason::Memory))?;
        self.take_for_table(bytes)?;
        hardware::prefer_huge_pages(items.as_ptr().cast(), bytes);
        Ok(items)
    }

    #[inline]
    fn take_for_table(&mut self, bytes: usize) -> Result {
        self.take(bytes).map(|()| self.in_tables += bytes)
    }

    /// Fails if the frame is over. Work that grows with the search asks this between small steps, and goes on later.
    pub(crate) fn check_frame(&self) -> Result {
        if self.frame_end.is_some_and(|end| Instant::now() >= end) {
            Err(Halt::stop(StopReason::Time))
        } else {
            Ok(())
        }
    }

    /// Gives back the capacity of a vector that grew through this account, down to `len` items.
    pub(crate) fn shrink<T>(&mut self, items: &mut Vec<T>, len: usize) {
        let before = items.capacity();
        items.truncate(len);
        items.shrink_to(len);
        self.release_table((before - items.capacity()) * size_of::<T>());
    }

    /// Drops a vector that grew through this account.
    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.release_table(items.capacity() * size_of::<T>());
    }

    fn release_table(&mut self, bytes: usize) {
        self.in_tables = self.in_tables.saturating_sub(bytes);
        self.release(bytes);
    }
}

/// A vector of any type, so that the rules for growing one are compiled once.
trait Block {
    /// Returns where the items then lie, unless the system refuses.
    fn set_capacity(&mut self, capacity: usize) -> Option<*const u8>;
}

impl<T> Block for Vec<T> {
    fn set_capacity(&mut self, capacity: usize) -> Option<*const u8> {
        self.try_reserve_exact(capacity - self.len()).ok()?;
        self.shrink_to(capacity);
        Some(self.as_ptr().cast())
    }
}

/// Threads each keep an account of their own for a short while, so that they need no lock.
#[cfg(feature = "rayon")]
impl Memory {
    /// An account for one of `parts` threads, which may take its part of what is available.
    pub(crate) fn share(&self, parts: usize) -> Self {
        let limit = self.limit.map(|_| self.held + self.available() / parts.max(1));
        Self { peak: self.held, limit, safe: 0, ..*self }
    }

    /// Counts what was taken and released through `shares`. This account must not have changed meanwhile.
    pub(crate) fn rejoin(&mut self, shares: impl Iterator<Item = Self>) {
        let before = *self;
        let mut peak = before.held;
        for share in shares {
            peak += share.peak() - before.held;
            self.held = (self.held + share.held).saturating_sub(before.held);
            if share.since_probe != before.since_probe {
                self.since_probe = share.since_probe;
            }
        }
        self.peak = self.peak.max(peak);
    }
}

#[cold]
fn probe_headroom() -> Result {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(HEADROOM_BYTES)?;
    // The optimiser may otherwise drop an allocation that nothing uses.
    std::hint::black_box(&mut probe);
    Ok(())
}
