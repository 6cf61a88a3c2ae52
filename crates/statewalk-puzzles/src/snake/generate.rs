//! Random boards for the snake.

use super::Snake;
use crate::cell::Cell;
use crate::error::PuzzleError;
use crate::random::{scatter, seeded};

impl Snake {
    /// A board on which `density` of the cells are walls, none under the start or the target. It may be
    /// unsolvable, and above a density of about 0.15 a large one usually is. A seed always gives the same board.
    ///
    /// # Errors
    /// If the board is too large or narrower than the snake, or the density is not from 0 to 1.
    pub fn generate(height: usize, width: usize, density: f64, seed: u64) -> Result<Self, PuzzleError> {
        let is_spared = |cell: Cell| {
            (cell.row() == 0 && cell.column() < 2) || (cell.row() + 1 == height && cell.column() + 2 >= width)
        };
        Self::new(scatter((height, width), density, &mut seeded(seed), is_spared)?)
    }
}
