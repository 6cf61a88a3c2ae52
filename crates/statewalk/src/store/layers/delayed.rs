//! Delayed duplicate detection: successors are sorted in runs, and the runs are merged and compared with the earlier layers
//! in one pass. Nothing is read out of order, so the keys can be compressed, or lie in files.

use std::sync::{Arc, Mutex};

use super::disk::Disk;
use super::folder::Folder;
use super::merge::{COPIES, Merge, Merging};
use super::sorted_keys::{BLOCK_LEN, SortedKeys, Writer};
use super::{Lane, locked};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Key;
use crate::store::Table;

/// The most runs that are merged at once, and the most layers that are subtracted.
const MAX_FAN_IN: usize = 128;
/// Runs in memory may hold this many keys, however small the layers are, unless the memory limit is low.
const FREE_KEYS: u64 = 1 << 22;

#[derive(Default)]
pub(super) struct Delayed {
    runs: Mutex<Runs>,
    job: Option<Job>,
    /// How many of the layers have been subtracted from the only run.
    subtracted: usize,
    fan_in: usize,
    /// The number of keys in the runs from which their duplicates are removed early, to save memory.
    most_keys: u64,
}

#[derive(Default)]
struct Runs {
    all: Vec<SortedKeys>,
    /// For each run, how often its keys have been merged. Runs of one level are merged together, so no key is merged often.
    levels: Vec<u8>,
    keys: u64,
}

struct Job {
    merge: Box<dyn Merging>,
    level: u8,
    /// Whether it leaves one run, from which all layers are subtracted.
    is_last: bool,
}

/// What a merge reads and writes beside the runs.
pub(super) struct Context<'a> {
    /// The layers that a successor may lie in.
    pub(super) layers: &'a [SortedKeys],
    /// Their keys, if they are hashed.
    pub(super) hashed: Option<&'a Table<u128, ()>>,
    pub(super) folder: Option<&'a Folder>,
    pub(super) is_wide: bool,
}

pub(super) enum Merged {
    Partly,
    /// Expanding can go on.
    Enough,
    Layer(SortedKeys),
}

impl Runs {
    fn push(&mut self, run: SortedKeys, level: u8) {
        self.keys += run.len;
        self.all.push(run);
        self.levels.push(level);
    }

    /// The number of the latest runs that have one level.
    fn alike(&self) -> usize {
        self.levels.iter().rev().take_while(|&level| Some(level) == self.levels.last()).count()
    }
}

impl Delayed {
    /// Sets the sizes for the next runs, within an eighth of the memory limit.
    pub(super) fn plan(&mut self, context: &Context<'_>, memory: &Memory) {
        let per_run = COPIES * BLOCK_LEN * if context.is_wide { 16 } else { 8 };
        self.fan_in = (memory.limit() / 8 / per_run).clamp(4, MAX_FAN_IN);
        // The layers that an early merge reads are then at most half of its work.
        let held = || context.layers.iter().map(|it| it.len).sum::<u64>();
        let free = FREE_KEYS.min(memory.limit() as u64 / 64) + 3 * locked(&self.runs).keys;
        self.most_keys = match context.folder {
            Some(_) => u64::MAX,
            None if context.hashed.is_some() => free,
            None => free + 2 * held(),
        };
    }

    /// Makes a run of the lane's successors.
    pub(super) fn absorb(&self, lane: &mut Lane, scratch: Option<&Arc<Disk>>, memory: &mut Memory) -> Result {
        self.add_run(&mut lane.narrow, scratch, memory)?;
        self.add_run(&mut lane.wide, scratch, memory)
    }

    fn add_run<K: Key>(&self, keys: &mut Vec<K>, scratch: Option<&Arc<Disk>>, memory: &mut Memory) -> Result {
        if !keys.is_empty() {
            keys.sort_unstable();
            keys.dedup();
            // The lock also keeps a run's blocks together in the file.
            let mut runs = locked(&self.runs);
            runs.push(Writer::write_all(keys, scratch, memory)?, 0);
        }
        Ok(())
    }

    /// Whether runs must be merged before more are made.
    pub(super) fn is_crowded(&self) -> bool {
        let runs = locked(&self.runs);
        runs.alike() >= self.fan_in || runs.keys > self.most_keys
    }

    /// Does a little merging. `is_whole` says that the runs have all successors of the layer.
    pub(super) fn step(
        &mut self,
        context: &Context<'_>,
        is_whole: bool,
        memory: &mut Memory,
    ) -> Result<Merged> {
        let Some(job) = &mut self.job else {
            if !is_whole && self.subtracted == 0 && !self.is_crowded() {
                return Ok(Merged::Enough);
            }
            self.job = Some(self.next_job(context, is_whole, memory)?);
            return Ok(Merged::Partly);
        };
        let Some(run) = job.merge.step(context.layers, context.hashed, memory)? else {
            return Ok(Merged::Partly);
        };
        let (level, is_last) = (job.level, job.is_last);
        self.job = None;
        if is_last && is_whole {
            return Ok(Merged::Layer(run));
        }
        locked(&self.runs).push(run, level);
        if is_last {
            self.plan(context, memory);
        }
        Ok(Merged::Partly)
    }

    fn next_job(&mut self, context: &Context<'_>, is_whole: bool, memory: &mut Memory) -> Result<Job> {
        let runs = &mut *locked(&self.runs);
        let layers = if context.hashed.is_some() { 0 } else { context.layers.len() };
        let (first, subtracted, is_last) = if !is_whole && self.subtracted == 0 && runs.keys <= self.most_keys
        {
            (runs.all.len() - runs.alike(), 0..0, false)
        } else if runs.all.len() > self.fan_in {
            (runs.all.len() - self.fan_in, 0..0, false)
        } else {
            let end = layers.min(self.subtracted + self.fan_in);
            (0, self.subtracted..end, end == layers)
        };
        let disk =
            context.folder.map(|folder| if is_last && is_whole { &folder.log } else { &folder.scratch });
        let keys: u64 = runs.all[first..].iter().map(|it| it.len).sum();
        let begin = if context.is_wide { Merge::<u128>::begin } else { Merge::<u64>::begin };
        let merge =
            begin((&mut runs.all, first), (context.layers, subtracted.clone()), Writer::new(disk)?, memory)?;
        runs.keys -= keys;
        self.subtracted = if is_last { 0 } else { subtracted.end };
        Ok(Job { merge, level: runs.levels.drain(first..).max().unwrap_or(0).saturating_add(1), is_last })
    }
}
