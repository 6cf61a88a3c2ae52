//! Random floors for the robot.

use rand::Rng;

use super::{Robot, Square};
use crate::board::{Board, check_size};
use crate::cell::Cell;
use crate::error::PuzzleError;
use crate::random::{scatter, seeded};

impl Robot {
    /// A floor without walls, on which `density` of the cells are dirty and the robot starts on a clean one.
    /// A seed always gives the same floor.
    ///
    /// # Errors
    /// If a side is 0 or too long, or the density is not from 0 to 1.
    pub fn generate(height: usize, width: usize, density: f64, seed: u64) -> Result<Self, PuzzleError> {
        check_size(height, width)?;
        let mut rng = seeded(seed);
        let origin = Cell::new(rng.random_range(0..height), rng.random_range(0..width));
        let dirt = scatter((height, width), density, &mut rng, |cell| cell == origin)?;
        let squares =
            dirt.cells().iter().map(|&is_dirty| if is_dirty { Square::Dirty } else { Square::Clean });
        Self::new(Board::new(height, width, squares.collect())?, origin)
    }
}
