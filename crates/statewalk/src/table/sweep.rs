//! Breadth-first search with the table as its only memory: one pass over the entries for each distance.
//!
//! A pass expands the entries of the last layer, or, once fewer are empty, asks each empty one whether it borders on
//! that layer. All that is written in a pass is one code into empty entries, so threads need no order among them.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::abstraction::Abstraction;
use super::entries::{Entries, NARROW, WIDE};
use super::sample::stray;
use super::steps::StepCost;
use crate::index::Ranking;
use crate::meter::Meter;
use crate::outcome::Result;
use crate::store::codes::{code_at, empty_words, mark, matches, per_word, top_code};

/// The entries that a thread takes at a time. They are whole words.
const BLOCK: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Sweep {
    words: Vec<AtomicU64>,
    bits: usize,
    len: usize,
    /// The code of the last whole layer, or 0 before the goals are entered.
    code: u64,
    /// The entries of that layer.
    frontier: usize,
    /// The entries of all whole layers.
    filled: usize,
    /// The entries that this pass has filled.
    found: AtomicUsize,
    next_block: AtomicUsize,
}

impl Sweep {
    /// Works until the table is whole. `pass` has [`scan`](Self::scan) run to its end, on one thread or on several.
    pub(super) fn advance<C: StepCost, A: Abstraction<C>>(
        &mut self,
        abstraction: &A,
        meter: &mut Meter<'_, usize>,
        pass: &mut impl FnMut(&Self, &mut Meter<'_, usize>) -> Result,
    ) -> Result {
        if self.code == 0 {
            (self.bits, self.len) = (NARROW, abstraction.ranking().size());
            self.words = empty_words(self.len, NARROW, &mut meter.memory)?;
            let goals = abstraction.goals().into_iter().map(|goal| abstraction.ranking().rank(&goal));
            let found = goals.filter_map(|goal| mark::<NARROW, false>(&self.words, goal, 1)).sum();
            self.add_layer(found);
            meter.set_stored(self.filled);
        }
        while self.frontier > 0 && self.filled < self.len {
            if self.code == top_code(WIDE) {
                // Every empty entry is at least that far from a goal.
                for index in 0..self.len {
                    mark::<WIDE, false>(&self.words, index, top_code(WIDE));
                }
                self.filled = self.len;
                meter.set_stored(self.len);
                break;
            }
            let passed = pass(self, meter);
            meter.set_stored(self.filled + if self.is_probing() { 0 } else { self.found.load(Relaxed) });
            passed?;
            self.next_block.store(0, Relaxed);
            match self.found.swap(0, Relaxed) {
                1.. if self.is_probing() => self.widen(meter)?,
                found => self.add_layer(found),
            }
        }
        Ok(())
    }

    /// The distance of the last whole layer.
    pub(super) fn depth(&self) -> u32 {
        self.code.saturating_sub(1) as u32
    }

    pub(super) fn finish(self) -> Entries {
        let words = self.words.into_iter().map(|word| word.into_inner().to_le()).collect();
        Entries { words, bits: self.bits, len: self.len, witnesses: Vec::new() }
    }

    fn add_layer(&mut self, found: usize) {
        (self.code, self.frontier, self.filled) = (self.code + 1, found, self.filled + found);
    }

    /// Whether the next code would not fit. The pass then writes nothing, and only learns if there is another layer.
    fn is_probing(&self) -> bool {
        self.code == top_code(self.bits)
    }

    fn widen(&mut self, meter: &mut Meter<'_, usize>) -> Result {
        let mut wide = empty_words(self.len, WIDE, &mut meter.memory)?;
        for (position, word) in wide.iter_mut().enumerate() {
            let half = *self.words[position / 2].get_mut() >> (position % 2 * 32);
            let entry = |at| (half >> (at * NARROW) & top_code(NARROW)) << (at * WIDE);
            *word.get_mut() = (0..per_word(WIDE)).map(entry).sum();
        }
        meter.memory.free(std::mem::replace(&mut self.words, wide));
        self.bits = WIDE;
        Ok(())
    }

    /// Does the rest of `block`, and then takes more until the pass has none. After a halt it can go on.
    /// `IS_SHARED` says that other threads are doing the same.
    pub(crate) fn scan<C: StepCost, A: Abstraction<C>, const IS_SHARED: bool>(
        &self,
        abstraction: &A,
        block: &mut Range<usize>,
        meter: &mut Meter<'_, usize>,
    ) -> Result {
        let from_empty = abstraction.is_undirected() && self.len - self.filled < self.frontier;
        let scan_block = match (self.bits, from_empty) {
            (NARROW, false) => Self::scan_block::<C, A, NARROW, false, IS_SHARED>,
            (NARROW, true) => Self::scan_block::<C, A, NARROW, true, IS_SHARED>,
            (_, false) => Self::scan_block::<C, A, WIDE, false, IS_SHARED>,
            (_, true) => Self::scan_block::<C, A, WIDE, true, IS_SHARED>,
        };
        loop {
            scan_block(self, abstraction, block, meter)?;
            let start = self.next_block.fetch_add(1, Relaxed).saturating_mul(BLOCK);
            if start >= self.len || (self.is_probing() && self.found.load(Relaxed) > 0) {
                return Ok(());
            }
            *block = start..self.len.min(start.saturating_add(BLOCK));
            meter.tick()?;
        }
    }

    fn scan_block<
        C: StepCost,
        A: Abstraction<C>,
        const BITS: usize,
        const FROM_EMPTY: bool,
        const IS_SHARED: bool,
    >(
        &self,
        abstraction: &A,
        block: &mut Range<usize>,
        meter: &mut Meter<'_, usize>,
    ) -> Result {
        let (words, ranking, len, code) = (&self.words[..], abstraction.ranking(), self.len, self.code);
        let (next_code, mut found) = ((code + 1) & top_code(BITS), 0);
        let scanned = for_each_match::<BITS>(
            words,
            block,
            if FROM_EMPTY { 0 } else { code },
            #[inline(always)]
            |index| {
                meter.expand_at(&index, None::<u32>)?;
                let mut steps = 0;
                for step in abstraction.predecessors(ranking.unrank(index)) {
                    let other = ranking.rank(&C::split(step).0);
                    steps += 1;
                    if other >= len {
                        return Err(stray(abstraction, index).into());
                    } else if !FROM_EMPTY {
                        found += mark::<BITS, IS_SHARED>(words, other, next_code).unwrap_or(0);
                    } else if code_at::<BITS>(words, other) == Some(code) {
                        found += mark::<BITS, false>(words, index, next_code).unwrap_or(0);
                        break;
                    }
                }
                meter.add_generated(steps);
                Ok(())
            },
        );
        self.found.fetch_add(found, Relaxed);
        scanned
    }
}

/// Visits each index of `block` whose entry holds `code`, and leaves in `block` what is still to do.
#[inline(always)]
fn for_each_match<const BITS: usize>(
    words: &[AtomicU64],
    block: &mut Range<usize>,
    code: u64,
    mut visit: impl FnMut(usize) -> Result,
) -> Result {
    let Range { mut start, end } = std::mem::take(block);
    while start < end {
        let (position, skipped) = (start / per_word(BITS), start % per_word(BITS));
        let mut hits = matches(words[position].load(Relaxed), BITS, code) >> (skipped * BITS);
        while hits != 0 {
            let index = start + hits.trailing_zeros() as usize / BITS;
            if index < end {
                visit(index).inspect_err(|_| *block = index..end)?;
            }
            hits &= hits - 1;
        }
        start += per_word(BITS) - skipped;
    }
    Ok(())
}
