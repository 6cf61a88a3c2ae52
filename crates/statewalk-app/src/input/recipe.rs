//! What a generator is asked to make.

use crate::error::{Error, Result};

/// The `--size` and `--seed` of a random instance. The same recipe must always give the same puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub(crate) shape: (usize, usize),
    pub(crate) seed: u64,
}

impl Recipe {
    /// The size of a puzzle that is measured by one number, from 1 to 8,192.
    ///
    /// # Errors
    /// If the user gave rows and columns that differ.
    pub fn size(&self) -> Result<usize> {
        let (rows, columns) = self.shape;
        let refusal = || Error::new(format!("this puzzle's size is one number, not {rows}x{columns}"));
        (rows == columns).then_some(rows).ok_or_else(refusal)
    }

    /// The rows and columns of a board, each from 1 to 8,192.
    pub fn shape(&self) -> (usize, usize) {
        self.shape
    }

    /// The seed for the random choices.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}
