//! Why a puzzle cannot be built.

use statewalk::{SearchError, StopReason};

use crate::cell::Cell;

/// Why a puzzle cannot be built. Mostly, it would break its own rules.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has no cells.
    #[error("the board is empty")]
    Empty,
    /// A side is longer than the puzzle allows.
    #[error("a board of {height}×{width} passes the limit of {limit} cells a side")]
    #[non_exhaustive]
    TooLarge {
        /// The number of rows asked for.
        height: usize,
        /// The number of columns asked for.
        width: usize,
        /// The longest side allowed.
        limit: usize,
    },
    /// The cells do not fill a rectangle.
    #[error("the board is not a rectangle: expected {expected} cells, found {found}")]
    #[non_exhaustive]
    NotRectangular {
        /// The number of cells that the board, or one of its rows, needs.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// The start is on a wall or off the board.
    #[error("the start is blocked or off the board at {0}")]
    BlockedStart(Cell),
    /// The goal is off the board.
    #[error("the goal is off the board at {0}")]
    GoalOffBoard(Cell),
    /// A cell of the snake's grid is neither 0 nor 1.
    #[error("the cell at {0} is neither 0 nor 1")]
    InvalidCell(Cell),
    /// A generator's density is not from 0 to 1.
    #[error("the density must be from 0 to 1, not {0}")]
    InvalidDensity(f64),
    /// A tile's number is too high for the board.
    #[error("tile {tile} does not belong on this board, whose highest is {highest}")]
    #[non_exhaustive]
    TileOutOfRange {
        /// The tile at fault.
        tile: u8,
        /// The highest tile of a board of this size.
        highest: u8,
    },
    /// A tile is on the board twice.
    #[error("tile {0} is on the board twice")]
    RepeatedTile(u8),
    /// A board of this many cells does not fit a `u64`.
    #[error("a board of {0} cells needs `Tiles::wide`")]
    NeedsWideTiles(usize),
    /// A search that the call needed failed.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// The system refused memory, or a search that the call needed was stopped.
    #[error("{0}")]
    Stopped(StopReason),
    /// A cell that was to be changed is off the board.
    #[error("there is no cell at {0}")]
    OffBoard(Cell),
    /// The cost of a map's cell is 0 or too high.
    #[error("a cell's cost must be from 1 to {highest}, not {cost}")]
    #[non_exhaustive]
    CostOutOfRange {
        /// The cost at fault.
        cost: u8,
        /// The highest cost allowed.
        highest: u8,
    },
    /// The tiles' goal has another height or width than their start.
    #[error("a goal of {}×{} does not fit a board of {}×{}", goal.0, goal.1, start.0, start.1)]
    #[non_exhaustive]
    GoalOfOtherSize {
        /// The goal's height and width.
        goal: (usize, usize),
        /// The start's.
        start: (usize, usize),
    },
}
