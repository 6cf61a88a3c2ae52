//! The rectangle of cells that every puzzle is played on.

use crate::cell::Cell;
use crate::error::PuzzleError;

/// The longest side of a board, in cells.
pub const MAX_SIDE: usize = 8192;

/// A rectangle of values, with 1 to [`MAX_SIDE`] cells a side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T> Board<T> {
    /// A board of `cells` in reading order.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`], or the cells do not fill the rectangle.
    pub fn new(height: usize, width: usize, cells: Vec<T>) -> Result<Self, PuzzleError> {
        check_size(height, width)?;
        if cells.len() != height * width {
            return Err(PuzzleError::NotRectangular { expected: height * width, found: cells.len() });
        }
        Ok(Self { width, cells })
    }

    /// A board filled by calling `value` on each cell in reading order.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`].
    pub fn from_fn(height: usize, width: usize, value: impl FnMut(Cell) -> T) -> Result<Self, PuzzleError> {
        check_size(height, width)?;
        let cells = (0..height * width).map(|index| Cell::new(index / width, index % width)).map(value);
        Ok(Self { width, cells: cells.collect() })
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The value at `cell`, or `None` off the board.
    pub fn get(&self, cell: Cell) -> Option<&T> {
        let on_board = cell.column() < self.width && cell.row() < MAX_SIDE;
        on_board.then(|| self.cells.get(cell.row() * self.width + cell.column())).flatten()
    }

    /// All values, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.cells.chunks_exact(self.width)
    }
}

pub(crate) fn check_size(height: usize, width: usize) -> Result<(), PuzzleError> {
    if height > MAX_SIDE || width > MAX_SIDE {
        return Err(PuzzleError::TooLarge { height, width, limit: MAX_SIDE });
    }
    if height == 0 || width == 0 {
        return Err(PuzzleError::Empty);
    }
    Ok(())
}
