//! The floor as a graph: its cells in a compact form, and the steps between them.

use crate::board::Board;
use crate::cell::Cell;
use crate::direction::Direction;

/// What is on a cell of the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Square {
    /// Nothing.
    Clean,
    /// Dirt, which the robot must clean.
    Dirty,
    /// A wall, which the robot cannot enter.
    Wall,
}

/// A [`Cell`] in four bytes. Spots sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    pub(super) row: u16,
    pub(super) column: u16,
}

impl Spot {
    #[inline]
    pub(super) fn manhattan(self, other: Self) -> u32 {
        u32::from(self.row.abs_diff(other.row)) + u32::from(self.column.abs_diff(other.column))
    }

    /// The next spot in `direction`, which may be off the floor.
    #[inline]
    pub(super) fn shifted(self, direction: Direction) -> Self {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        Self { row: self.row.wrapping_add_signed(down), column: self.column.wrapping_add_signed(right) }
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self { row: cell.row() as u16, column: cell.column() as u16 }
    }
}

impl From<Spot> for Cell {
    fn from(spot: Spot) -> Self {
        Self::new(spot.row.into(), spot.column.into())
    }
}

pub(super) struct Floor {
    pub(super) board: Board<Square>,
    height: u16,
    /// Whether there is no wall, so that distances are Manhattan distances.
    pub(super) is_open: bool,
}

impl Floor {
    pub(super) fn new(board: Board<Square>) -> Self {
        Self { height: board.height() as u16, is_open: !board.cells().contains(&Square::Wall), board }
    }

    /// The number of cells, walls included.
    #[inline]
    pub(super) fn area(&self) -> usize {
        self.board.cells().len()
    }

    /// The place of `spot` in reading order.
    #[inline]
    pub(super) fn index(&self, spot: Spot) -> usize {
        usize::from(spot.row) * self.board.width() + usize::from(spot.column)
    }

    #[inline]
    pub(super) fn square(&self, spot: Spot) -> Square {
        self.board.cells()[self.index(spot)]
    }

    /// The spots with their squares, in reading order.
    pub(super) fn squares(&self) -> impl Iterator<Item = (Spot, Square)> {
        (0..).zip(self.board.rows()).flat_map(|(row, squares)| {
            (0..).zip(squares).map(move |(column, &square)| (Spot { row, column }, square))
        })
    }

    /// The moves from `spot`, in the order up, down, left, right.
    #[inline]
    pub(super) fn exits(&self, spot: Spot) -> impl Iterator<Item = (Direction, Spot)> {
        let is_free = |next: Spot| {
            next.row < self.height
                && usize::from(next.column) < self.board.width()
                && self.square(next) != Square::Wall
        };
        let moves = Direction::ALL.into_iter().map(move |direction| (direction, spot.shifted(direction)));
        moves.filter(move |&(_, next)| is_free(next))
    }
}
