//! A set of keys in rising order, compressed a block at a time, in memory or in a file.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::disk::{Disk, FRAME};
use super::gaps::{PADDING, decode, encode};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Key;

/// The most keys in a block.
pub(super) const BLOCK_LEN: usize = 4096;
/// What a block in memory takes beside its bytes: the pointer to it, and the allocator's header.
const BLOCK_OVERHEAD: usize = 48;

pub(crate) struct SortedKeys {
    pub(crate) len: u64,
    pub(super) place: Place,
}

pub(super) enum Place {
    Memory(Vec<Box<[u8]>>),
    File(Arc<Disk>, Range<u64>),
}

/// How far a reader has come: a number of blocks in memory, and of bytes in a file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor(u64);

impl SortedKeys {
    /// The most keys that one `read` gives.
    pub(super) fn block_len(&self) -> usize {
        self.len.min(BLOCK_LEN as u64) as usize
    }

    /// Replaces `keys` by the next block, and returns false if there is none.
    pub(super) fn read_as<K: Key>(&self, Cursor(at): &mut Cursor, keys: &mut Vec<K>) -> Result<bool> {
        keys.clear();
        match &self.place {
            Place::Memory(blocks) if *at < blocks.len() as u64 => {
                decode(&blocks[*at as usize], keys);
                *at += 1;
            }
            Place::File(disk, range) if range.start + *at < range.end => {
                let block = disk.read(range.start + *at)?;
                decode(&block, keys);
                *at += FRAME + block.len() as u64;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// As `read_as`. It is not generic, so that it is compiled once.
    pub(crate) fn read(&self, cursor: &mut Cursor, keys: &mut Vec<u128>) -> Result<bool> {
        self.read_as(cursor, keys)
    }

    /// Frees the block that was read last.
    pub(super) fn free_behind(&mut self, Cursor(at): Cursor, memory: &mut Memory) {
        if let Place::Memory(blocks) = &mut self.place {
            memory.release(take(&mut blocks[at as usize - 1]).len());
        }
    }

    pub(super) fn free(self, memory: &mut Memory) {
        if let Place::Memory(blocks) = self.place {
            memory.release(blocks.iter().map(|block| block.len() + BLOCK_OVERHEAD).sum());
        }
    }
}

/// Makes [`SortedKeys`] from keys that come in rising order.
pub(super) struct Writer {
    whole: SortedKeys,
    block: Vec<u8>,
    block_len: usize,
    last: u128,
}

impl Writer {
    /// It writes at the end of `disk`, which nothing else may write to meanwhile, or else to memory.
    pub(super) fn new(disk: Option<&Arc<Disk>>) -> Result<Self> {
        let place = match disk {
            Some(disk) => disk.len().map(|end| Place::File(disk.clone(), end..end))?,
            None => Place::Memory(Vec::new()),
        };
        Ok(Self { whole: SortedKeys { len: 0, place }, block: Vec::new(), block_len: 0, last: 0 })
    }

    /// Takes all of `keys` out. After a halt, `keys` has those that are left.
    pub(super) fn write<K: Key>(&mut self, keys: &mut Vec<K>, memory: &mut Memory) -> Result {
        let mut done = 0;
        while done < keys.len() {
            if self.block_len == BLOCK_LEN {
                self.flush(memory).inspect_err(|_| drop(keys.drain(..done)))?;
            }
            let part = &keys[done..keys.len().min(done + BLOCK_LEN - self.block_len)];
            self.block.reserve(2 * part.len() + 16);
            encode(self.last, part, &mut self.block);
            self.last = part[part.len() - 1].into();
            (self.block_len, done) = (self.block_len + part.len(), done + part.len());
        }
        keys.clear();
        Ok(())
    }

    fn flush(&mut self, memory: &mut Memory) -> Result {
        match &mut self.whole.place {
            Place::Memory(blocks) => {
                memory.keep_headroom(self.block.len())?;
                memory.take(self.block.len() + PADDING.len() + BLOCK_OVERHEAD)?;
                blocks.push([&self.block[..], &PADDING].concat().into());
            }
            Place::File(disk, range) => {
                self.block.extend(PADDING);
                range.end = disk.write(range.end, &self.block)?;
            }
        }
        self.whole.len += take(&mut self.block_len) as u64;
        self.block.clear();
        self.last = 0;
        Ok(())
    }

    /// Gives all that was written. It may be called again after a halt.
    pub(super) fn finish(&mut self, memory: &mut Memory) -> Result<SortedKeys> {
        if self.block_len > 0 {
            self.flush(memory)?;
        }
        Ok(std::mem::replace(&mut self.whole, SortedKeys { len: 0, place: Place::Memory(Vec::new()) }))
    }

    /// Takes all of `keys` out, which are sorted. After a halt nothing is written, and `keys` still has them all.
    pub(super) fn write_all<K: Key>(
        keys: &mut Vec<K>,
        disk: Option<&Arc<Disk>>,
        memory: &mut Memory,
    ) -> Result<SortedKeys> {
        memory.keep_headroom(size_of_val(&keys[..]))?;
        let mut writer = Self::new(disk)?;
        let written = keys.chunks(BLOCK_LEN).try_for_each(|block| writer.write(&mut block.to_vec(), memory));
        let sorted = written.and_then(|()| writer.finish(memory)).inspect(|_| keys.clear());
        writer.whole.free(memory);
        sorted
    }
}
