//! Permutations, whole and partial, by their Lehmer codes.

use super::digits::Digits;
use super::ranking::{IndexError, Ranking, require};

/// The ways to put `K` different pieces on places of their own, in lexicographic order. An item gives each piece's
/// place, from 0. With as many places as pieces, these are all the permutations.
#[derive(Clone, Copy, Debug)]
pub struct Permutations<const K: usize> {
    /// Each piece's digit says which it takes of the places that the pieces before it leave.
    code: Digits<K>,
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
        Ok(Self { code: Digits::new(radices)?, pieces })
    }
}

impl<const K: usize> Ranking for Permutations<K> {
    type Item = [u8; K];

    #[inline]
    fn size(&self) -> usize {
        self.code.size()
    }

    #[inline(always)]
    fn rank(&self, places: &[u8; K]) -> usize {
        let mut code = *places;
        for piece in 0..K {
            for earlier in 0..piece {
                code[piece] = code[piece].wrapping_sub(u8::from(places[earlier] < places[piece]));
            }
        }
        self.code.rank(&code)
    }

    #[inline]
    fn unrank(&self, index: usize) -> [u8; K] {
        let mut places = self.code.unrank(index);
        for piece in (0..K).rev() {
            for later in piece + 1..K {
                places[later] += u8::from((places[later] >= places[piece]) & (later < self.pieces));
            }
        }
        places
    }
}
