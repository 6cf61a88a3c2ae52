//! Merges sorted runs of keys into one, and leaves out the keys of earlier layers.

use std::ops::Range;

use super::sorted_keys::{Cursor, SortedKeys, Writer};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Key;
use crate::store::{Table, hash};

/// A key that is read may also be gathered, and moved by the sort.
pub(super) const COPIES: usize = 3;

/// A merge of keys of either width.
pub(super) trait Merging: Send + Sync {
    /// Merges about a block, and gives the result once it is whole. It can go on after a halt.
    fn step(
        &mut self,
        layers: &[SortedKeys],
        hashed: Option<&Table<u128, ()>>,
        memory: &mut Memory,
    ) -> Result<Option<SortedKeys>>;
}

pub(super) struct Merge<K> {
    runs: Vec<(SortedKeys, Reader<K>)>,
    /// The layers to subtract, by their positions.
    layers: Vec<(usize, Reader<K>)>,
    gathered: Vec<K>,
    is_old: Vec<bool>,
    writer: Writer,
    bytes: usize,
}

struct Reader<K> {
    cursor: Cursor,
    keys: Vec<K>,
    taken: usize,
}

impl<K: Key> Reader<K> {
    fn new(of: &SortedKeys) -> Self {
        Self { cursor: Cursor::default(), keys: Vec::with_capacity(of.block_len()), taken: 0 }
    }

    /// Reads a block if the last is used up, and returns whether it did.
    fn refill(&mut self, from: &SortedKeys) -> Result<bool> {
        if self.taken < self.keys.len() {
            return Ok(false);
        }
        self.taken = 0;
        from.read_as(&mut self.cursor, &mut self.keys)
    }

    fn take_up_to(&mut self, bound: K) -> &[K] {
        let rest = &self.keys[self.taken..];
        let is_beyond = rest.first().is_none_or(|&first| first > bound);
        let len = if is_beyond { 0 } else { rest.partition_point(|&key| key <= bound) };
        self.taken += len;
        &rest[..len]
    }
}

impl<K: Key> Merge<K> {
    /// Takes the runs from `first` on, to merge them and subtract `layers[subtracted]`.
    pub(super) fn begin(
        (runs, first): (&mut Vec<SortedKeys>, usize),
        (layers, subtracted): (&[SortedKeys], Range<usize>),
        writer: Writer,
        memory: &mut Memory,
    ) -> Result<Box<dyn Merging>> {
        let buffered = |all: &[SortedKeys]| all.iter().map(SortedKeys::block_len).sum::<usize>();
        let bytes =
            (COPIES * buffered(&runs[first..]) + buffered(&layers[subtracted.clone()])) * size_of::<K>();
        memory.keep_headroom(bytes)?;
        memory.take(bytes)?;
        let with_reader = |run| {
            let reader = Reader::new(&run);
            (run, reader)
        };
        Ok(Box::new(Self {
            gathered: Vec::with_capacity(buffered(&runs[first..])),
            runs: runs.drain(first..).map(with_reader).collect(),
            layers: subtracted.map(|at| (at, Reader::new(&layers[at]))).collect(),
            is_old: Vec::new(),
            writer,
            bytes,
        }))
    }

    /// Puts the keys up to `bound` that are in a run and in no layer into `gathered`.
    fn gather(&mut self, bound: K) {
        let Self { runs, layers, gathered, is_old, .. } = self;
        runs.iter_mut().for_each(|(_, reader)| gathered.extend_from_slice(reader.take_up_to(bound)));
        // The stable sort finds the parts that are sorted already, and merges them faster than a heap would.
        gathered.sort();
        is_old.clear();
        is_old.resize(gathered.len(), false);
        let mut kept = usize::from(!gathered.is_empty());
        for at in 1..gathered.len() {
            let is_new = gathered[at] != gathered[at - 1];
            gathered[kept] = gathered[at];
            kept += usize::from(is_new);
        }
        gathered.truncate(kept);
        layers.iter_mut().for_each(|(_, reader)| flag_common(gathered, reader.take_up_to(bound), is_old));
        kept = 0;
        for at in 0..gathered.len() {
            gathered[kept] = gathered[at];
            kept += usize::from(!is_old[at]);
        }
        gathered.truncate(kept);
    }
}

impl<K: Key> Merging for Merge<K> {
    fn step(
        &mut self,
        layers: &[SortedKeys],
        hashed: Option<&Table<u128, ()>>,
        memory: &mut Memory,
    ) -> Result<Option<SortedKeys>> {
        self.writer.write(&mut self.gathered, memory)?;
        for (run, reader) in &mut self.runs {
            if reader.refill(run)? {
                run.free_behind(reader.cursor, memory);
            }
        }
        // All keys up to the least end of a block have been read.
        let Some(mut bound) = self.runs.iter().filter_map(|(_, reader)| reader.keys.last().copied()).min()
        else {
            let merged = self.writer.finish(memory)?;
            self.runs.drain(..).for_each(|(run, _)| run.free(memory));
            memory.release(self.bytes);
            return Ok(Some(merged));
        };
        for (at, reader) in &mut self.layers {
            reader.refill(&layers[*at])?;
            bound = reader.keys.last().map_or(bound, |&last| last.min(bound));
        }
        self.gather(bound);
        if let Some(hashed) = hashed {
            self.gathered.retain(|&key| hashed.find(hash::<u128>(&key.into()), &key.into()).is_err());
        }
        Ok(None)
    }
}

/// Sets the flag of each of `keys` that is among `others`. Both rise strictly.
fn flag_common<K: Key>(keys: &[K], others: &[K], flags: &mut [bool]) {
    if 8 * others.len() < keys.len() {
        let common = others.iter().filter_map(|other| keys.binary_search(other).ok());
        return common.for_each(|at| flags[at] = true);
    }
    let (mut at, mut other_at) = (0, 0);
    // It has no branch on the keys, which would be mispredicted half of the time.
    while let (Some(key), Some(other)) = (keys.get(at), others.get(other_at)) {
        flags[at] |= key == other;
        (at, other_at) = (at + usize::from(key <= other), other_at + usize::from(other <= key));
    }
}
