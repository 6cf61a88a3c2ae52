//! A table's entries, packed into words. An entry is a *code*: 0 for none, or else the distance plus one.
//!
//! Where steps have costs, it is the cost's position among the table's different costs, plus one. Most tables have few
//! of those, so a code fits a byte whatever the cost's type and size.

use xxhash_rust::xxh3::xxh3_64;

use crate::meter::Memory;
use crate::outcome::{Halt, Result, StopReason};
use crate::store::codes::{matches, per_word, top_code};

/// The bits of an entry, while every code fits them.
pub(super) const NARROW: usize = 4;
/// The bits of an entry otherwise. Where steps have costs, it starts here and doubles as needed, up to 32.
pub(super) const WIDE: usize = 8;

/// The entries of a table.
#[derive(Default)]
pub(super) struct Entries {
    /// Little-endian, so that their bytes are those of the file.
    pub(super) words: Vec<u64>,
    pub(super) bits: usize,
    pub(super) len: usize,
    /// For each cost above zero, the index of a state to which a state of that cost has a cheapest step. Little-endian.
    pub(super) witnesses: Vec<u64>,
}

impl Entries {
    pub(super) fn empty(len: usize, bits: usize, memory: &mut Memory) -> Result<Self> {
        Ok(Self { words: memory.zeroed(len.div_ceil(per_word(bits)))?, bits, len, witnesses: Vec::new() })
    }

    /// As [`code`](Self::code), and quicker, for entries of up to eight bits.
    #[inline(always)]
    pub(super) fn small_code(&self, index: usize) -> Option<u8> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        match self.bits {
            NARROW => Some(bytes.get(index / 2)? >> (index % 2 * NARROW) & top_code(NARROW) as u8),
            _ => bytes.get(index).copied(),
        }
    }

    #[inline(always)]
    pub(super) fn code(&self, index: usize) -> u32 {
        let bit = (index as u64).wrapping_mul(self.bits as u64);
        let word = self.words.get((bit / 64) as usize).filter(|_| index < self.len);
        word.map_or(0, |&word| (u64::from_le(word) >> (bit % 64) & top_code(self.bits)) as u32)
    }

    /// Writes `code` into an empty entry.
    #[inline]
    pub(super) fn fill(&mut self, index: usize, code: u32) {
        let bit = index as u64 * self.bits as u64;
        self.words[(bit / 64) as usize] |= (u64::from(code) << (bit % 64)).to_le();
    }

    /// Adds a code for a higher cost, and widens the entries if it does not fit them.
    pub(super) fn add_code(&mut self, witness: usize, memory: &mut Memory) -> Result {
        memory.push(&mut self.witnesses, (witness as u64).to_le())?;
        if (self.witnesses.len() as u64) < top_code(self.bits) {
            return Ok(());
        } else if self.bits == u32::BITS as usize {
            return Err(Halt::stop(StopReason::Capacity));
        }
        let mut wide = Self::empty(self.len, 2 * self.bits, memory)?;
        (0..self.len).for_each(|index| wide.fill(index, self.code(index)));
        memory.free(std::mem::replace(&mut self.words, wide.words));
        self.bits = wide.bits;
        Ok(())
    }

    pub(super) fn digest(&self) -> u64 {
        xxh3_64(bytemuck::cast_slice(&self.words))
    }

    /// How many have a distance.
    pub(super) fn count(&self) -> usize {
        let empty: usize =
            self.words.iter().map(|&word| matches(word, self.bits, 0).count_ones() as usize).sum();
        self.words.len() * per_word(self.bits) - empty
    }
}
