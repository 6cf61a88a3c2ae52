//! A table's entries, packed into words. An entry is a *code*: the distance plus one, or 0 for none.

/// The bits of an entry, while every code fits them.
pub(super) const NARROW: usize = 4;
/// The bits of an entry otherwise.
pub(super) const WIDE: usize = 8;

pub(super) const fn per_word(bits: usize) -> usize {
    u64::BITS as usize / bits
}

/// The highest code of so many `bits`.
pub(super) const fn top_code(bits: usize) -> u64 {
    (1 << bits) - 1
}

/// The highest bit of each entry of `word` that holds `code`.
#[inline(always)]
pub(super) fn matches(word: u64, bits: usize, code: u64) -> u64 {
    let ones = u64::MAX / top_code(bits);
    let (differences, lower_bits) = (word ^ (ones * code), ones * (top_code(bits) >> 1));
    // The sum carries into an entry's highest bit if any lower one is set.
    !(((differences & lower_bits) + lower_bits) | differences | lower_bits)
}

/// The entries of a finished table.
pub(super) struct Entries {
    /// Little-endian, so that their bytes are those of the file.
    pub(super) words: Vec<u64>,
    pub(super) bits: usize,
    pub(super) len: usize,
}

impl Entries {
    #[inline(always)]
    pub(super) fn distance(&self, index: usize) -> Option<u8> {
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        let code = match self.bits {
            NARROW => bytes.get(index / 2)? >> (index % 2 * NARROW) & top_code(NARROW) as u8,
            _ => *bytes.get(index)?,
        };
        code.checked_sub(1)
    }

    /// How many have a distance.
    pub(super) fn count(&self) -> usize {
        let empty: usize =
            self.words.iter().map(|&word| matches(word, self.bits, 0).count_ones() as usize).sum();
        self.words.len() * per_word(self.bits) - empty
    }
}
