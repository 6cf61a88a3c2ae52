//! Sets of a given size, by the combinatorial number system.

use super::ranking::{IndexError, Ranking, require};

const MOST_PLACES: usize = u64::BITS as usize;

/// Pascal's triangle, by pieces and then by places. Its largest number is below 2^61.
static BINOMIALS: [[u64; MOST_PLACES + 1]; MOST_PLACES + 1] = {
    let mut ways = [[0; MOST_PLACES + 1]; MOST_PLACES + 1];
    ways[0] = [1; MOST_PLACES + 1];
    let mut cell = 0;
    while cell < MOST_PLACES * MOST_PLACES {
        let (pieces, places) = (cell / MOST_PLACES, cell % MOST_PLACES);
        ways[pieces + 1][places + 1] = ways[pieces + 1][places] + ways[pieces][places];
        cell += 1;
    }
    ways
};

/// The ways to put pieces that look alike on places of their own. An item has a bit for each place that is taken,
/// and the items are in rising order.
#[derive(Clone, Copy, Debug)]
pub struct Combinations {
    places: usize,
    pieces: usize,
    size: usize,
}

impl Combinations {
    /// So many `pieces` on `places`.
    ///
    /// # Errors
    /// If there are fewer places than pieces or more than 64, or more ways than a `usize` can count.
    pub fn new(places: usize, pieces: usize) -> Result<Self, IndexError> {
        require("number of places", places, 0, MOST_PLACES)?;
        require("number of pieces", pieces, 0, places)?;
        let size = BINOMIALS[pieces][places].try_into().map_err(|_| IndexError::Overflow)?;
        Ok(Self { places, pieces, size })
    }
}

impl Ranking for Combinations {
    type Item = u64;

    #[inline]
    fn size(&self) -> usize {
        self.size
    }

    #[inline]
    fn rank(&self, &(mut set): &u64) -> usize {
        let mut rank = 0_u64;
        for ways in &BINOMIALS[1..=self.pieces] {
            rank = rank.wrapping_add(ways[set.trailing_zeros() as usize]);
            set &= set.wrapping_sub(1);
        }
        rank as usize
    }

    #[inline]
    fn unrank(&self, index: usize) -> u64 {
        let (mut set, mut rest, mut pieces) = (0, index as u64, self.pieces);
        for place in (0..self.places).rev() {
            if pieces > 0 && BINOMIALS[pieces][place] <= rest {
                (set, rest, pieces) = (set | 1 << place, rest - BINOMIALS[pieces][place], pieces - 1);
            }
        }
        set
    }
}
