//! A block of rising keys as the gaps between them, in seven bits a byte.
//!
//! The lowest set bit of a gap's first byte gives its length, so decoding takes no branch for each byte. A first byte of
//! zero is followed by the low 56 bits of a larger gap, and then by the rest of it as another gap.

use crate::problem::Key;

/// A block ends with these bytes, so that its last gap can be read as a whole word.
pub(super) const PADDING: [u8; 7] = [0; 7];

/// Appends `keys`, the first of which is not below `previous`.
pub(super) fn encode<K: Key>(mut previous: u128, keys: &[K], bytes: &mut Vec<u8>) {
    for &key in keys {
        let mut gap: u128 = K::of(key.into().wrapping_sub(previous)).into();
        previous = key.into();
        while gap >> 56 != 0 {
            bytes.extend_from_slice(&((gap as u64) << 8).to_le_bytes());
            gap >>= 56;
        }
        let len = (70 - (gap as u64 | 1).leading_zeros() as usize) / 7;
        let end = bytes.len() + len;
        bytes.extend_from_slice(&(((gap as u64) << 1 | 1) << (len - 1)).to_le_bytes());
        bytes.truncate(end);
    }
}

/// Appends the keys of a padded block, whose first gap is from zero.
pub(super) fn decode<K: Key>(mut bytes: &[u8], keys: &mut Vec<K>) {
    let (mut key, mut shift) = (0_u128, 0);
    while let Some(&word) = bytes.first_chunk() {
        let word = u64::from_le_bytes(word);
        if word as u8 == 0 {
            key = key.wrapping_add(u128::from(word >> 8).wrapping_shl(shift));
            (bytes, shift) = (&bytes[8..], shift + 56);
            continue;
        }
        let len = word.trailing_zeros() + 1;
        let gap = u128::from(word << (64 - 8 * len) >> (64 - 7 * len));
        key = key.wrapping_add(if shift == 0 { gap } else { gap.wrapping_shl(shift) });
        keys.push(K::of(key));
        (bytes, shift) = (&bytes[len as usize..], 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_of_every_length_is_decoded() {
        for gap in (0..128).flat_map(|bits| [(1_u128 << bits) - 1, 1 << bits]).chain([u128::MAX - 3]) {
            let (keys, mut bytes, mut decoded) = ([0, gap, gap + 3], Vec::new(), Vec::<u128>::new());
            encode(0, &keys, &mut bytes);
            bytes.extend(PADDING);
            decode(&bytes, &mut decoded);
            assert_eq!(decoded, keys);
        }
    }
}
