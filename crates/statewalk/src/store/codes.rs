//! Arrays of small codes, packed into words that threads share. The code 0 means "not reached". A breadth-first sweep
//! writes one code into empty entries, so threads need no order among them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::meter::Memory;
use crate::outcome::Result;

pub(crate) const fn per_word(bits: usize) -> usize {
    u64::BITS as usize / bits
}

/// The highest code of so many `bits`.
pub(crate) const fn top_code(bits: usize) -> u64 {
    (1 << bits) - 1
}

/// The highest bit of each entry of `word` that holds `code`.
#[inline(always)]
pub(crate) fn matches(word: u64, bits: usize, code: u64) -> u64 {
    let ones = u64::MAX / top_code(bits);
    let (differences, lower_bits) = (word ^ (ones * code), ones * (top_code(bits) >> 1));
    // The sum carries into an entry's highest bit if any lower one is set.
    !(((differences & lower_bits) + lower_bits) | differences | lower_bits)
}

pub(crate) fn empty_words(len: usize, bits: usize, memory: &mut Memory) -> Result<Vec<AtomicU64>> {
    Ok(memory.zeroed(len.div_ceil(per_word(bits)))?.into_iter().map(AtomicU64::new).collect())
}

#[inline(always)]
pub(crate) fn code_at<const BITS: usize>(words: &[AtomicU64], index: usize) -> Option<u64> {
    Some(words.get(index / per_word(BITS))?.load(Relaxed) >> (index % per_word(BITS) * BITS) & top_code(BITS))
}

/// Writes `code` if the entry is empty, and returns 1 if it was.
#[inline(always)]
pub(crate) fn mark<const BITS: usize, const IS_SHARED: bool>(
    words: &[AtomicU64],
    index: usize,
    code: u64,
) -> Option<usize> {
    let (word, shift) = (words.get(index / per_word(BITS))?, index % per_word(BITS) * BITS);
    let (old, is_empty) = (word.load(Relaxed), |word: u64| word >> shift & top_code(BITS) == 0);
    if IS_SHARED {
        return Some((is_empty(old) && is_empty(word.fetch_or(code << shift, Relaxed))).into());
    }
    // With no branch, which would often be mispredicted, the cache misses of several steps overlap.
    word.store(old | std::hint::select_unpredictable(is_empty(old), code, 0) << shift, Relaxed);
    Some(is_empty(old).into())
}
