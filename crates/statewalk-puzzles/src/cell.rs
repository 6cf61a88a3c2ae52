//! A place on a board.

use std::fmt;

/// A place on a board, counted from 0 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in `row` and `column`.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The number of rows above this cell.
    #[inline]
    pub const fn row(self) -> usize {
        self.row
    }

    /// The number of columns to the left of this cell.
    #[inline]
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}
