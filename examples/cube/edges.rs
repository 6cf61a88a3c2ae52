//! Where some edges are, and which of them are flipped.

use std::array::from_fn;
use std::ops::Range;

use statewalk::index::{IndexError, Permutations, Product, Ranking};
use statewalk::table::{Abstraction, FnAbstraction};

use super::turn::Turn;

/// The places are UR, UF, UL, UB, DR, DF, DL, DB, FR, FL, BL and BR. Each face takes four of them round, clockwise.
const CYCLES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 11, 4, 8], [1, 8, 5, 9], [5, 4, 7, 6], [2, 9, 6, 10], [3, 10, 7, 11]];

/// By turn and by place: the place that an edge goes to, and 1 if it flips, as in a quarter turn of F or B.
static MOVES: [[(u8, u8); 12]; Turn::COUNT] = {
    let (mut moves, mut cell) = ([[(0, 0); 12]; Turn::COUNT], 0);
    while cell < 12 * Turn::COUNT {
        let (turn, place) = (cell / 12, cell % 12);
        let (face, quarters, mut step) = (turn / 3, turn % 3 + 1, 0);
        while step < 4 && CYCLES[face][step] != place {
            step += 1;
        }
        moves[turn][place] = match step {
            4 => (place as u8, 0),
            _ => (CYCLES[face][(step + quarters) % 4] as u8, (face % 3 == 2 && quarters != 2) as u8),
        };
        cell += 1;
    }
    moves
};

/// The place of each of `K` edges, and a bit for each that is flipped.
pub(crate) type Edges<const K: usize> = ([u8; K], usize);

/// The `K` edges from `first` on, at home.
pub(crate) fn solved<const K: usize>(first: u8) -> Edges<K> {
    (from_fn(|edge| first + edge as u8), 0)
}

#[inline(always)]
pub(crate) fn turned<const K: usize>((mut places, mut flips): Edges<K>, turn: Turn) -> Edges<K> {
    for (edge, place) in places.iter_mut().enumerate() {
        let (to, flip) = MOVES[turn.number()][usize::from(*place)];
        (*place, flips) = (to, flips ^ usize::from(flip) << edge);
    }
    (places, flips)
}

/// The cube with only the `K` edges from `first` on.
pub(crate) fn abstraction<const K: usize>(
    first: u8,
) -> Result<impl Abstraction<Ranking = Product<Permutations<K>, Range<usize>>> + Sync, IndexError> {
    let ranking = Permutations::new(12)?.and(0..1 << K)?;
    let turns = |edges| (0..Turn::COUNT).map(move |turn| turned(edges, Turn::numbered(turn)));
    let name = format!("edges-{}-to-{}", first + 1, usize::from(first) + K);
    Ok(FnAbstraction::new(name, ranking, [solved(first)], turns).undirected())
}
