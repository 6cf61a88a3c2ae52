//! Choosing how to find the duplicates among the successors of a layer, before it is expanded.

use std::mem::take;

use super::sorted_keys::Cursor;
use super::{Bitmap, LayerStore};
use crate::meter::Memory;
use crate::outcome::{Result, StopReason};
use crate::store::dense::{allowed_from, repaid_from};
use crate::store::{Table, hash};

/// Hashing a key takes about as long as subtracting this many.
const HASHING_COST: u64 = 32;
/// Beginning to subtract a layer takes about as long as subtracting this many keys.
const LAYER_COST: u64 = 64;
/// A layer is not wide unless it has this many keys, so that a small search does not change back and forth.
const WIDE_FROM: u64 = 1 << 16;

/// The entering of the layers into a new bitmap or hash table.
#[derive(Default)]
pub(super) struct Loading {
    /// The layers that are entered, and the place in the next.
    pub(super) layers: usize,
    cursor: Cursor,
    keys: Vec<u128>,
    /// The number of layers for which the choice was last made.
    chosen_at: usize,
    /// The keys that subtracting has read in a row of thin layers.
    wasted: u64,
}

impl LayerStore {
    /// Does a little of the work that comes before the current layer is expanded, and returns true once all is done.
    pub(crate) fn open(&mut self, memory: &mut Memory) -> Result<bool> {
        if self.loading.chosen_at != self.counts.len() && self.bitmap.is_none() {
            self.loading.chosen_at = self.counts.len();
            self.bitmap = self.bitmap_if_it_pays(memory);
            if self.bitmap.is_some() {
                self.drop_hashed(memory);
            } else if !self.shape.is_undirected {
                self.hash_if_it_pays(memory);
            }
        }
        if self.load(memory)? {
            return Ok(false);
        }
        if self.bitmap.is_none() {
            let (delayed, context) = self.merging();
            delayed.plan(&context, memory);
        } else if !self.keeps_layers(true) {
            self.forget_all_but(1, memory);
        }
        Ok(true)
    }

    /// A bitmap pays once it takes no more than a table would for the states up to the next layer.
    fn bitmap_if_it_pays(&self, memory: &mut Memory) -> Option<Bitmap> {
        let len = usize::try_from(self.shape.largest_key).ok()?.checked_add(1)?;
        let bytes = Bitmap::bytes_for(len);
        let next = match self.counts[..] {
            [.., before, last] => last.saturating_mul(last) / before,
            _ => 0,
        };
        // The rest is for the lanes, and for the layers if they stay in memory.
        let share = if self.keeps_layers(true) && self.folder.is_none() { 2 } else { 32 };
        let pays = self.shape.key_bits <= u64::BITS
            && self.total >= repaid_from(bytes) as u64
            && self.total.saturating_add(next) >= allowed_from(bytes, memory) as u64
            && bytes.saturating_add(self.shape.lanes << 18)
                <= memory.available() - memory.available() / share;
        pays.then(|| Bitmap::new(len, memory))?
    }

    /// In a directed space each layer is compared with all before it, so many thin layers take quadratic time. Their keys are
    /// hashed once that has cost as much as hashing them all would.
    fn hash_if_it_pays(&mut self, memory: &mut Memory) {
        let width = self.counts.last().copied().unwrap_or(0);
        let subtracted = self.total + LAYER_COST * self.layers.len() as u64;
        if subtracted > 2 * HASHING_COST * width {
            self.loading.wasted += subtracted;
        } else {
            self.loading.wasted = 0;
        }
        if width >= WIDE_FROM && subtracted < HASHING_COST / 2 * width {
            self.drop_hashed(memory);
        } else if self.hashed.is_none() && self.loading.wasted > HASHING_COST * subtracted {
            self.hashed = Some(Table::default());
        }
    }

    fn drop_hashed(&mut self, memory: &mut Memory) {
        self.hashed.take().into_iter().for_each(|table| table.free(|_| 0, memory));
        self.loading = Loading { chosen_at: self.loading.chosen_at, ..Loading::default() };
    }

    /// Enters a block, and returns false if there is none to enter.
    fn load(&mut self, memory: &mut Memory) -> Result<bool> {
        let Loading { layers, cursor, keys, .. } = &mut self.loading;
        let Some(layer) = self.layers.get(*layers).filter(|_| self.bitmap.is_some() || self.hashed.is_some())
        else {
            return Ok(false);
        };
        if let Some(table) = &mut self.hashed {
            let (before, reserved) = (memory.available(), table.reserve(layer.block_len(), memory));
            let reserved =
                reserved.and_then(|()| memory.keep_headroom(before.saturating_sub(memory.available())));
            if reserved.as_ref().is_err_and(|halt| halt.stop_reason() == Some(StopReason::Time)) {
                return reserved.map(|()| true);
            }
            // Subtracting works without the table, so that must leave the memory for it.
            if reserved.is_err() || memory.available() < memory.limit() / 2 {
                self.drop_hashed(memory);
                return Ok(false);
            }
        }
        if !layer.read(cursor, keys)? {
            (*layers, _) = (*layers + 1, take(cursor));
        } else if let Some(bitmap) = &self.bitmap {
            let depth = self.counts.len() - self.layers.len() + *layers;
            keys.iter().for_each(|&key| bitmap.enter(key as usize, depth));
        } else if let Some(table) = &mut self.hashed {
            for key in keys.iter() {
                if let Err(vacancy) = table.find(hash(key), key) {
                    table.insert(vacancy, hash(key), *key, ());
                }
            }
        }
        Ok(true)
    }
}
