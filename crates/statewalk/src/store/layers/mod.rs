//! The layers of a breadth-first search as keys, for searches too large for a table of states. Nothing here is generic over
//! the problem.
//!
//! - [`SortedKeys`] is one layer, compressed, in memory or in the file of a [`Folder`].
//! - A thread takes keys from the store into its [`Lane`], and hands back those of their successors.
//! - Duplicates are found by [`Delayed`] merging, until a [`Bitmap`] pays. `opening` makes that choice.

mod bitmap;
mod closing;
mod delayed;
mod disk;
mod folder;
mod gaps;
mod lane;
mod merge;
mod opening;
mod sorted_keys;

use std::mem::take;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub(crate) use bitmap::prefetch_key;
use bitmap::{BLOCK_KEYS, Bitmap};
pub(crate) use closing::Closing;
use closing::Export;
use delayed::Delayed;
pub(crate) use folder::{Folder, Spill};
pub(crate) use lane::Lane;
use opening::Loading;
use sorted_keys::BLOCK_LEN;
pub(crate) use sorted_keys::{Cursor, SortedKeys};

use crate::meter::Memory;
use crate::outcome::{Result, Storage};
use crate::problem::locked;
use crate::store::Table;

/// The successors that wait for the bitmap: enough for their words to arrive from memory meanwhile.
const BITMAP_BATCH: usize = 256;
/// The bytes of a run before it is sorted. A longer one would save little merging, and delay a stop.
const RUN_BYTES: Range<usize> = 1 << 14..1 << 23;

/// What the store knows of a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shape {
    pub(crate) key_bits: u32,
    pub(crate) largest_key: u128,
    /// Every step has a step back, so a successor lies in its parent's layer or in one beside it.
    pub(crate) is_undirected: bool,
    /// Paths will be traced back through the layers.
    pub(crate) needs_paths: bool,
    pub(crate) lanes: usize,
}

/// The keys that it absorbs first are the starts.
#[derive(Default)]
pub(crate) struct LayerStore {
    pub(crate) shape: Shape,
    /// The size of each whole layer. The last is the current one.
    pub(crate) counts: Vec<u64>,
    /// The number of states in those.
    pub(crate) total: u64,
    /// The latest layers, as far back as they are needed, and how many keys they have.
    layers: Vec<SortedKeys>,
    held: u64,
    front: Mutex<Front>,
    /// Whether a lane has stopped before the end of the layer.
    is_interrupted: AtomicBool,
    delayed: Delayed,
    /// All keys of the layers, in a deep and directed space.
    hashed: Option<Table<u128, ()>>,
    bitmap: Option<Bitmap>,
    loading: Loading,
    export: Option<Export>,
    /// It may be set only while the store is empty.
    pub(crate) folder: Option<Folder>,
}

/// What no lane has taken yet of the current layer.
#[derive(Default)]
enum Front {
    Sorted(Cursor),
    Listed(Vec<u64>),
    /// These blocks of the bitmap.
    Swept(Range<usize>),
    #[default]
    Done,
}

impl LayerStore {
    pub(crate) fn new(shape: Shape) -> Self {
        Self { shape, ..Self::default() }
    }

    /// Deletes the files of a search that has finished.
    pub(crate) fn remove_files(&mut self) -> Result {
        self.layers.retain(|_| self.folder.is_none());
        self.folder.take().map_or(Ok(()), Folder::remove)
    }

    pub(crate) fn storage(&self) -> Storage {
        match (&self.bitmap, &self.folder) {
            (Some(_), _) => Storage::Bitmap,
            (None, Some(_)) => Storage::Files,
            (None, None) => Storage::Sorted,
        }
    }

    /// The number of states that it holds.
    pub(crate) fn stored(&self) -> u64 {
        if self.bitmap.is_some() { self.total } else { self.held }
    }

    /// What to [`prefetch_key`] from.
    pub(crate) fn bitmap_words(&self) -> &[AtomicU64] {
        self.bitmap.as_ref().map_or(&[], |bitmap| &bitmap.codes)
    }

    /// The layer at `depth`, if it is held as keys.
    pub(crate) fn layer(&self, depth: usize) -> Option<&SortedKeys> {
        self.layers.get((depth + self.layers.len()).checked_sub(self.counts.len())?)
    }

    /// Whether a neighbour of a state at `depth + 1` lies at `depth`, by the bitmap of an undirected space.
    pub(crate) fn marks_at(&self, key: u128, depth: usize) -> bool {
        self.bitmap.as_ref().is_some_and(|bitmap| bitmap.may_lie_at(key, depth))
    }

    /// Up to `count` keys of the current layer, of which no lane has taken any.
    pub(crate) fn first_keys(&self, count: usize) -> Result<Vec<u128>> {
        let (mut keys, mut block, mut cursor) = (Vec::new(), Vec::new(), Cursor::default());
        match (&*locked(&self.front), &self.bitmap, self.layers.last()) {
            (Front::Listed(listed), ..) => keys.extend(listed.iter().take(count).map(|&key| u128::from(key))),
            (Front::Swept(blocks), Some(bitmap), _) => {
                let mut blocks = blocks.clone();
                while let Some(block) = blocks.next().filter(|_| keys.len() < count) {
                    bitmap.sweep(block, self.counts.len() - 1, false, &mut keys);
                }
            }
            (_, _, layer) => {
                while keys.len() < count && layer.map_or(Ok(false), |it| it.read(&mut cursor, &mut block))? {
                    keys.append(&mut block);
                }
            }
        }
        keys.truncate(count);
        Ok(keys)
    }

    /// The number of waiting successors from which a lane must have them absorbed.
    pub(crate) fn batch_len(&self, memory: &Memory) -> usize {
        if self.bitmap.is_some() {
            return BITMAP_BATCH;
        }
        let bytes =
            1 << (memory.limit() / 8 / self.shape.lanes).clamp(RUN_BYTES.start, RUN_BYTES.end).ilog2();
        // A little less, so that the last expansion seldom makes the vector grow.
        bytes / if self.shape.key_bits > u64::BITS { 16 } else { 8 } / 16 * 15
    }

    /// Whether a lane that has just been absorbed must stop, and go on after [`close`](Self::close) has merged some runs.
    pub(crate) fn interrupts_lane(&self) -> bool {
        let is_crowded = self.bitmap.is_none() && self.delayed.is_crowded();
        if is_crowded {
            self.is_interrupted.store(true, Relaxed);
        }
        is_crowded
    }

    /// Gives `lane` more keys to expand, which may be none. Returns false if the layer has no more.
    pub(crate) fn deal(&self, lane: &mut Lane, memory: &mut Memory) -> Result<bool> {
        let (parents, depth) = (&mut lane.parents, self.counts.len() - 1);
        parents.clear();
        lane.expanded = 0;
        if self.bitmap.is_some() && lane.narrow.is_empty() && lane.narrow.capacity() > 64 * BITMAP_BATCH {
            memory.free(take(&mut lane.narrow));
        }
        memory.reserve(parents, self.counts[depth].min(BLOCK_KEYS.max(BLOCK_LEN) as u64) as usize)?;
        let mut front = locked(&self.front);
        match (&mut *front, &self.bitmap, self.layers.last()) {
            (Front::Sorted(cursor), _, Some(layer)) => layer.read(cursor, parents),
            (Front::Listed(listed), ..) => {
                parents.extend(listed.drain(listed.len().saturating_sub(BITMAP_BATCH)..).map(u128::from));
                Ok(!parents.is_empty())
            }
            (Front::Swept(blocks), Some(bitmap), _) => {
                let block = blocks.next();
                drop(front);
                Ok(block.map(|block| bitmap.sweep(block, depth, true, parents)).is_some())
            }
            _ => Ok(false),
        }
    }

    /// Takes the successors that wait in `lane`.
    pub(crate) fn absorb(&self, lane: &mut Lane, memory: &mut Memory) -> Result {
        let Some(bitmap) = &self.bitmap else {
            return self.delayed.absorb(lane, self.folder.as_ref().map(|folder| &folder.scratch), memory);
        };
        bitmap.absorb(lane, self.counts.len(), self.shape.lanes > 1, memory);
        Ok(())
    }

    /// As `absorb`, for a lane that gets no more keys.
    pub(crate) fn finish(&self, lane: &mut Lane, memory: &mut Memory) -> Result {
        self.absorb(lane, memory)?;
        self.bitmap.iter().for_each(|bitmap| bitmap.collect(lane, memory));
        Ok(())
    }
}
