//! Three bits for each key: two for its depth modulo 3, if it has been reached, and one for whether it has been expanded.
//!
//! A wide layer needs no queue, since a sweep finds it. A thin one is listed, so that a deep space does not pay a sweep
//! for each of its layers.

use std::mem::take;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Lane, locked};
use crate::meter::{Memory, hardware};
use crate::store::codes::{code_at, empty_words, mark, matches, per_word};

const BITS: usize = 2;
const PER_WORD: usize = per_word(BITS);
/// A sweep takes this many words at a time. It is even, so that no two threads share a word of `expanded`.
const BLOCK_WORDS: usize = 256;
pub(super) const BLOCK_KEYS: usize = BLOCK_WORDS * PER_WORD;
/// A layer is listed if it has no more than one key in this many.
const THIN: usize = 2048;

pub(super) struct Bitmap {
    pub(super) codes: Vec<AtomicU64>,
    /// A word serves two words of codes: the first with its odd bits, and the second with its even ones.
    expanded: Vec<AtomicU64>,
    /// The size of the next layer so far, and the keys that lanes have listed.
    next: Mutex<(u64, Vec<u64>)>,
}

/// Starts loading the word that has `key`, unless there are no `words`.
#[inline(always)]
pub(crate) fn prefetch_key(words: &[AtomicU64], key: u128) {
    if !words.is_empty() {
        hardware::prefetch(words, key as usize / PER_WORD);
    }
}

fn code(depth: usize) -> u64 {
    depth as u64 % 3 + 1
}

impl Bitmap {
    pub(super) fn bytes_for(len: usize) -> usize {
        len / 8 * 3
    }

    pub(super) fn new(len: usize, memory: &mut Memory) -> Option<Self> {
        let expanded = empty_words(len, 1, memory).ok()?;
        let codes = empty_words(len, BITS, memory).unwrap_or_default();
        if codes.is_empty() || memory.keep_headroom(Self::bytes_for(len)).is_err() {
            [codes, expanded].into_iter().for_each(|words| memory.free(words));
            return None;
        }
        Some(Self { codes, expanded, next: Mutex::default() })
    }

    /// Whether `key` lies at `depth`, or a multiple of three steps from there.
    pub(super) fn may_lie_at(&self, key: u128, depth: usize) -> bool {
        code_at::<BITS>(&self.codes, key as usize) == Some(code(depth))
    }

    /// Enters a key of a layer that is known without a sweep.
    pub(super) fn enter(&self, key: usize, depth: usize) {
        if mark::<BITS, false>(&self.codes, key, code(depth)).is_some() {
            let (position, bit) = (key / PER_WORD, 2 << (key % PER_WORD * BITS));
            let word = &self.expanded[position / 2];
            word.store(word.load(Relaxed) | bit >> (position % 2), Relaxed);
        }
    }

    /// Marks those of the lane's successors that are new, as lying at `depth`.
    pub(super) fn absorb(&self, lane: &mut Lane, depth: usize, is_shared: bool, memory: &mut Memory) {
        let (codes, code, keys) = (&self.codes[..], code(depth), &mut lane.narrow);
        // Most keys are old. Dropping them takes neither a branch nor a write to memory that threads share.
        keep_if(keys, |key| code_at::<BITS>(codes, key) == Some(0));
        match is_shared {
            true => keep_if(keys, |key| mark::<BITS, true>(codes, key, code) == Some(1)),
            false => keep_if(keys, |key| mark::<BITS, false>(codes, key, code) == Some(1)),
        }
        lane.found += keys.len() as u64;
        if lane.found <= self.most_listed() && memory.reserve(&mut lane.listed, keys.len()).is_ok() {
            lane.listed.extend_from_slice(keys);
        }
        keys.clear();
    }

    fn most_listed(&self) -> u64 {
        (self.codes.len() / (THIN / PER_WORD)) as u64
    }

    /// Takes what a lane has found.
    pub(super) fn collect(&self, lane: &mut Lane, memory: &mut Memory) {
        let (found, listed) = &mut *locked(&self.next);
        *found += take(&mut lane.found);
        if *found <= self.most_listed() && memory.reserve(listed, lane.listed.len()).is_ok() {
            listed.extend_from_slice(&lane.listed);
        }
        lane.listed.clear();
    }

    /// The size of the layer that is now whole. If it is thin, its keys are swapped into the empty `keys`, and no sweep
    /// will find them.
    pub(super) fn close_layer(&mut self, depth: usize, keys: &mut Vec<u64>) -> u64 {
        let (found, listed) = &mut *locked(&self.next);
        if listed.len() as u64 == *found {
            std::mem::swap(listed, keys);
            keys.iter().for_each(|&key| self.enter(key as usize, depth));
        }
        listed.clear();
        take(found)
    }

    pub(super) fn blocks(&self) -> usize {
        self.codes.len().div_ceil(BLOCK_WORDS)
    }

    /// Appends the keys of `block` that lie at `depth` and are not expanded. If it `takes` them, they then count as expanded.
    pub(super) fn sweep(&self, block: usize, depth: usize, takes: bool, keys: &mut Vec<u128>) {
        let (first, code) = (block * BLOCK_WORDS, code(depth));
        for (position, word) in (first..).zip(self.codes[first..].iter().take(BLOCK_WORDS)) {
            let (flags, shift) = (&self.expanded[position / 2], position % 2);
            let expanded = flags.load(Relaxed);
            let mut hits = matches(word.load(Relaxed), BITS, code) & !(expanded << shift);
            if hits != 0 && takes {
                flags.store(expanded | hits >> shift, Relaxed);
            }
            while hits != 0 {
                keys.push((position * PER_WORD + hits.trailing_zeros() as usize / BITS) as u128);
                hits &= hits - 1;
            }
        }
    }
}

/// As `retain`, with no branch.
#[inline(always)]
fn keep_if(keys: &mut Vec<u64>, mut is_kept: impl FnMut(usize) -> bool) {
    let (all, mut kept) = (&mut keys[..], 0);
    for at in 0..all.len() {
        let key = all[at];
        all[kept] = key;
        kept += usize::from(is_kept(key as usize));
    }
    keys.truncate(kept);
}
