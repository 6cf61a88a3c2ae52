//! Making the next layer whole, once the lanes have finished, and dropping the layers that are then needless.

use std::mem::replace;
use std::ops::Range;

use super::delayed::{Context, Merged};
use super::sorted_keys::{Cursor, SortedKeys, Writer};
use super::{Front, LayerStore, locked};
use crate::meter::Memory;
use crate::outcome::Result;

pub(crate) enum Closing {
    /// It must be called again.
    Busy,
    /// The current layer has more keys to expand.
    Unfinished,
    /// A new layer is current.
    Layer,
    /// There are no more states.
    Exhausted,
}

/// A layer on its way from the bitmap into sorted keys.
pub(super) struct Export {
    writer: Writer,
    keys: Vec<u128>,
    blocks: Range<usize>,
}

impl LayerStore {
    /// Does a little of the work that follows the finishing of all lanes. It can go on after a halt.
    pub(crate) fn close(&mut self, memory: &mut Memory) -> Result<Closing> {
        memory.reserve(&mut self.counts, 1)?;
        memory.reserve(&mut self.layers, 1)?;
        if self.bitmap.is_some() {
            return self.close_bitmap(memory);
        }
        let is_whole = !*self.is_interrupted.get_mut();
        let (delayed, context) = self.merging();
        if context.layers.is_empty() {
            delayed.plan(&context, memory);
        }
        Ok(match delayed.step(&context, is_whole, memory)? {
            Merged::Partly => Closing::Busy,
            Merged::Enough => {
                *self.is_interrupted.get_mut() = false;
                Closing::Unfinished
            }
            Merged::Layer(layer) => self.add_sorted(layer, memory),
        })
    }

    pub(super) fn merging(&mut self) -> (&mut super::Delayed, Context<'_>) {
        let first = if self.shape.is_undirected { self.layers.len().saturating_sub(2) } else { 0 };
        let (hashed, folder, is_wide) =
            (self.hashed.as_ref(), self.folder.as_ref(), self.shape.key_bits > u64::BITS);
        (&mut self.delayed, Context { layers: &self.layers[first..], hashed, folder, is_wide })
    }

    /// Makes the next layer of an earlier run current, and returns false if there is none.
    pub(crate) fn take_saved(&mut self, memory: &mut Memory) -> Result<bool> {
        let Some(folder) = &mut self.folder else { return Ok(false) };
        memory.reserve(&mut self.counts, 1)?;
        memory.reserve(&mut self.layers, 1)?;
        Ok(folder.next_saved().map(|layer| self.add_sorted(layer, memory)).is_some())
    }

    /// Saves the current layer for good, with the `digest` of its steps, or compares that with an earlier run's.
    pub(crate) fn commit(&mut self, digest: u64) -> Result {
        let len = self.counts.last().copied().unwrap_or(0);
        self.folder.iter_mut().try_for_each(|folder| folder.commit(len, digest))
    }

    /// Whether every layer must stay as keys. In an undirected space, the bitmap's depths lead back to a start.
    pub(super) fn keeps_layers(&self, has_bitmap: bool) -> bool {
        self.folder.is_some() || (self.shape.needs_paths && !(has_bitmap && self.shape.is_undirected))
    }

    fn add_sorted(&mut self, layer: SortedKeys, memory: &mut Memory) -> Closing {
        if layer.len == 0 {
            return Closing::Exhausted;
        }
        self.held += layer.len;
        self.add_layer(layer.len, Front::Sorted(Cursor::default()), memory);
        self.layers.push(layer);
        if self.shape.is_undirected && !self.keeps_layers(false) {
            self.forget_all_but(2, memory);
        }
        Closing::Layer
    }

    fn add_layer(&mut self, len: u64, front: Front, memory: &mut Memory) {
        self.counts.push(len);
        self.total += len;
        if let Front::Listed(list) = replace(&mut *locked(&self.front), front) {
            memory.free(list);
        }
    }

    pub(super) fn forget_all_but(&mut self, kept: usize, memory: &mut Memory) {
        for layer in self.layers.drain(..self.layers.len().saturating_sub(kept)) {
            self.held -= layer.len;
            layer.free(memory);
        }
    }

    fn close_bitmap(&mut self, memory: &mut Memory) -> Result<Closing> {
        let (depth, keeps_layers) = (self.counts.len(), self.keeps_layers(true));
        let Some(bitmap) = &mut self.bitmap else { return Ok(Closing::Busy) };
        if let Some(Export { writer, keys, blocks }) = &mut self.export {
            writer.write(keys, memory)?;
            if let Some(block) = blocks.next() {
                bitmap.sweep(block, depth, true, keys);
                return Ok(Closing::Busy);
            }
            let layer = writer.finish(memory)?;
            self.export = None;
            // The bitmap has this layer already.
            self.loading.layers += 1;
            return Ok(self.add_sorted(layer, memory));
        }
        let mut listed = match replace(&mut *locked(&self.front), Front::Done) {
            Front::Listed(empty) => empty,
            _ => Vec::new(),
        };
        let len = bitmap.close_layer(depth, &mut listed);
        let blocks = 0..if listed.is_empty() { bitmap.blocks() } else { 0 };
        if len == 0 {
            memory.free(listed);
            return Ok(Closing::Exhausted);
        } else if keeps_layers {
            listed.sort_unstable();
            let keys = listed.iter().map(|&key| key.into()).collect();
            memory.free(listed);
            let writer = Writer::new(self.folder.as_ref().map(|folder| &folder.log))?;
            self.export = Some(Export { writer, keys, blocks });
            return Ok(Closing::Busy);
        }
        self.forget_all_but(0, memory);
        if blocks.is_empty() {
            self.add_layer(len, Front::Listed(listed), memory);
        } else {
            memory.free(listed);
            self.add_layer(len, Front::Swept(blocks), memory);
        }
        Ok(Closing::Layer)
    }
}
