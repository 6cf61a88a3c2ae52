//! An arrangement of tiles as people write it, and the goals that it can have.

use rand::seq::SliceRandom;

use crate::board::Board;
use crate::error::PuzzleError;
use crate::random::seeded;

/// The longest side of a sliding puzzle.
pub const MAX_SIDE: usize = 5;

/// The usual orders to bring the tiles into. For any other, see [`Tiles::with_goal`](super::Tiles::with_goal).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// 1 2 … 0, as on the toy.
    #[default]
    BlankLast,
    /// 0 1 2 …, as in the literature.
    BlankFirst,
    /// Clockwise from the top left, with the blank last: 1 2 3 / 8 0 4 / 7 6 5.
    Spiral,
}

/// Each of the tiles 1, 2, … once, and 0 for the blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout(Board<u8>);

impl Layout {
    /// The layout with these tiles.
    ///
    /// # Errors
    /// If a side is above [`MAX_SIDE`], or a tile is out of range or repeated.
    pub fn new(board: Board<u8>) -> Result<Self, PuzzleError> {
        check_size(board.height(), board.width())?;
        let tiles = board.cells();
        for (index, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= tiles.len() {
                return Err(PuzzleError::TileOutOfRange { tile, highest: tiles.len() as u8 - 1 });
            }
            if tiles[..index].contains(&tile) {
                return Err(PuzzleError::RepeatedTile(tile));
            }
        }
        Ok(Self(board))
    }

    /// The layout of this size that is in the order of `goal`.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`].
    pub fn solved(height: usize, width: usize, goal: Goal) -> Result<Self, PuzzleError> {
        check_size(height, width)?;
        Ok(Self(Board::new(height, width, goal_tiles(height, width, goal))?))
    }

    /// A layout drawn evenly from those that can reach `goal`. A seed always gives the same one.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`].
    pub fn generate(height: usize, width: usize, goal: Goal, seed: u64) -> Result<Self, PuzzleError> {
        Ok(Self::solved(height, width, goal)?.shuffled(seed))
    }

    /// A layout drawn evenly from those that can reach this one. A seed always gives the same.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let (mut rng, mut tiles) = (seeded(seed), self.0.cells().to_vec());
        loop {
            tiles.shuffle(&mut rng);
            if are_connected(&tiles, self.0.cells(), self.0.width()) {
                return Self(
                    Board::new(self.0.height(), self.0.width(), tiles).expect("it is of the same size"),
                );
            }
        }
    }

    /// The tiles.
    pub fn board(&self) -> &Board<u8> {
        &self.0
    }

    /// Whether moves can lead to `goal`. This takes no search: it is a matter of parity.
    pub fn can_reach(&self, goal: Goal) -> bool {
        are_connected(self.0.cells(), &goal_tiles(self.0.height(), self.0.width(), goal), self.0.width())
    }
}

/// Whether moves lead from one arrangement to the other, on a board of this `width`.
pub(super) fn are_connected(first: &[u8], second: &[u8], width: usize) -> bool {
    let numbered = |tiles: &[u8]| tiles.iter().copied().filter(|&tile| tile != 0).collect::<Vec<_>>();
    if width == 1 || width == first.len() {
        // In a single line, tiles cannot pass each other.
        return numbered(first) == numbered(second);
    }
    // A vertical move takes a tile past `width - 1` others, and a sideways move past none.
    let parity = |tiles: &[u8]| {
        let (order, blank_row) =
            (numbered(tiles), tiles.iter().position(|&tile| tile == 0).unwrap_or(0) / width);
        let inversions =
            (0..order.len()).map(|at| order[..at].iter().filter(|&&tile| tile > order[at]).count());
        (inversions.sum::<usize>() + blank_row * (width - 1)) % 2
    };
    parity(first) == parity(second)
}

/// The tiles of `goal` in reading order.
pub(super) fn goal_tiles(height: usize, width: usize, goal: Goal) -> Vec<u8> {
    let cells = height * width;
    let number = |cell| match goal {
        Goal::BlankFirst => cell,
        Goal::BlankLast => cell + 1,
        Goal::Spiral => along_spiral(height, width, cell / width, cell % width) + 1,
    };
    (0..cells).map(|cell| (number(cell) % cells) as u8).collect()
}

/// How many cells come before this one on the spiral. Below its top row, a spiral is a smaller one turned right.
fn along_spiral(height: usize, width: usize, row: usize, column: usize) -> usize {
    if row == 0 { column } else { width + along_spiral(width, height - 1, width - 1 - column, row - 1) }
}

fn check_size(height: usize, width: usize) -> Result<(), PuzzleError> {
    if height > MAX_SIDE || width > MAX_SIDE {
        return Err(PuzzleError::TooLarge { height, width, limit: MAX_SIDE });
    }
    crate::board::check_size(height, width)
}
