//! Permutations, whole and partial, by their Lehmer codes.

use super::radices::Radices;
use super::ranking::{IndexError, Ranking, require};

/// Up to so many places, a word holds a nibble for each, and ranking takes linear time. With more places, few pieces can
/// be numbered, and each is compared with those before it.
const NIBBLES: usize = 16;
/// Each nibble holds its own position.
const COUNTING: u64 = 0xFEDC_BA98_7654_3210;

/// The ways to put `K` different pieces on places of their own, in lexicographic order. An item gives each piece's
/// place, from 0. With as many places as pieces, these are all the permutations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutations<const K: usize> {
    /// Each piece's digit says which it takes of the places that the pieces before it leave.
    code: Radices<K>,
    places: usize,
    pieces: usize,
}

impl<const K: usize> Permutations<K> {
    /// `K` pieces on `places`.
    ///
    /// # Errors
    /// If there are fewer places than pieces or more than 256, or more ways than a `usize` can count.
    pub fn new(places: usize) -> Result<Self, IndexError> {
        Self::padded(places, K)
    }

    /// As [`new`](Self::new), for a number of `pieces` that is known only at run time. The rest of an item is
    /// padding: `rank` ignores it, and `unrank` fills it with zeros.
    ///
    /// # Errors
    /// Also if there are more than `K` pieces.
    pub fn padded(places: usize, pieces: usize) -> Result<Self, IndexError> {
        require("number of pieces", pieces, 0, K)?;
        require("number of places", places, pieces, 256)?;
        let radices = std::array::from_fn(|piece| if piece < pieces { places - piece } else { 1 });
        Ok(Self { code: Radices::new(radices)?, places, pieces })
    }
}

impl<const K: usize> Ranking for Permutations<K> {
    type Item = [u8; K];

    #[inline]
    fn size(&self) -> usize {
        self.code.size
    }

    #[inline(always)]
    fn rank(&self, places: &[u8; K]) -> usize {
        if self.places <= NIBBLES {
            // For each place, the number of free ones below it.
            let mut free_below = COUNTING;
            return self.code.join(|piece| {
                let shift = 4 * (u32::from(places[piece]) % 16);
                let digit = (free_below >> shift) % 16;
                free_below = free_below.wrapping_sub(0x1111_1111_1111_1110 << shift);
                digit as usize
            });
        }
        let mut code = *places;
        for piece in 0..K {
            for earlier in 0..piece {
                code[piece] = code[piece].wrapping_sub(u8::from(places[earlier] < places[piece]));
            }
        }
        self.code.join(|piece| code[piece].into())
    }

    #[inline]
    fn unrank(&self, index: usize) -> [u8; K] {
        let code = self.code.split(index);
        if self.places <= NIBBLES {
            // The free places, in rising order.
            let mut free = COUNTING;
            return std::array::from_fn(|piece| {
                let shift = 4 * (code[piece] % 16);
                let (place, from_here) = ((free >> shift) as u8 % 16, u64::MAX << shift);
                free = (free & !from_here) | (free >> 4 & from_here);
                if piece < self.pieces { place } else { 0 }
            });
        }
        let mut places = code.map(|digit| digit as u8);
        for piece in (0..K).rev() {
            for later in piece + 1..K {
                places[later] += u8::from((places[later] >= places[piece]) & (later < self.pieces));
            }
        }
        places
    }
}
