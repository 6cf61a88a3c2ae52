//! The corners as two numbers, one for their places and one for their twists, so that a turn is two look-ups.

use std::array::from_fn;
use std::ops::Range;

use statewalk::index::{Digits, IndexError, Permutations, Product, Ranking};
use statewalk::table::{Abstraction, FnAbstraction};

use super::turn::Turn;

/// The places are URF, UFL, ULB, UBR, DFR, DLF, DRB and DBL. Each face takes four of them round, clockwise.
const CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 6, 4], [1, 0, 4, 5], [5, 4, 6, 7], [2, 1, 5, 7], [3, 2, 7, 6]];
/// The thirds by which a corner twists as it comes to each place of a cycle. U and D twist none.
const TWISTS: [u8; 4] = [2, 1, 2, 1];

/// By the rank of the corners' places, and of their twists: the rank after each of the first `TURNS` turns.
pub(crate) struct Corners<const TURNS: usize> {
    pub(crate) places: Vec<[u16; TURNS]>,
    pub(crate) twists: Vec<[u16; TURNS]>,
}

impl<const TURNS: usize> Corners<TURNS> {
    /// All 18 turns move 8 corners. The nine of U, R and F move the first 7, and are the 2×2×2 cube.
    pub(crate) fn new(moving: usize) -> Result<Self, IndexError> {
        let places = Permutations::<8>::padded(moving, moving)?;
        // The twists add up to a whole turn, so the last corner's is left out of the rank.
        let twists = Digits::<8>::new(from_fn(|place| if place + 1 < moving { 3 } else { 1 }))?;
        let twisted = |mut twists: [u8; 8], turn: Turn| {
            twists[moving - 1] = (3 - twists.iter().sum::<u8>() % 3) % 3;
            let is_twisting = !turn.face().is_multiple_of(3);
            turned(twists, turn, |twist, step| (twist + u8::from(is_twisting) * TWISTS[step]) % 3)
        };
        Ok(Self {
            places: tabulated(&places, |corners, turn| turned(corners, turn, |corner, _| corner)),
            twists: tabulated(&twists, twisted),
        })
    }

    /// The cube without its edges.
    pub(crate) fn abstraction(
        &self,
    ) -> Result<impl Abstraction<Ranking = Product<Range<usize>, Range<usize>>> + Sync, IndexError> {
        let ranking = (0..self.places.len()).and(0..self.twists.len())?;
        let turns = |(places, twists): (usize, usize)| {
            self.places[places]
                .iter()
                .zip(&self.twists[twists])
                .map(|(&places, &twists)| (places.into(), twists.into()))
        };
        Ok(FnAbstraction::new("corners", ranking, [(0, 0)], turns).undirected())
    }
}

/// What lies on each place after `turn`. `arrive` changes it as it comes to each step of the cycle.
fn turned(mut on: [u8; 8], turn: Turn, arrive: impl Fn(u8, usize) -> u8) -> [u8; 8] {
    let cycle = CYCLES[turn.face()];
    for _ in 0..turn.quarters() {
        let before = on;
        (0..4).for_each(|step| on[cycle[step]] = arrive(before[cycle[(step + 3) % 4]], step));
    }
    on
}

fn tabulated<const TURNS: usize>(
    ranking: &impl Ranking<Item = [u8; 8]>,
    after: impl Fn([u8; 8], Turn) -> [u8; 8],
) -> Vec<[u16; TURNS]> {
    let items = (0..ranking.size()).map(|rank| ranking.unrank(rank));
    items.map(|item| from_fn(|turn| ranking.rank(&after(item, Turn::numbered(turn))) as u16)).collect()
}
