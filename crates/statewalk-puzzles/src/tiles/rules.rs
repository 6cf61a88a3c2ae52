//! How the tiles slide.

use statewalk::{Reversible, SearchProblem, Undirected};

use super::layout::{are_connected, goal_tiles};
use super::ranking::Reachable;
use super::{Goal, Layout, Packing, Position};
use crate::board::Board;
use crate::direction::Direction;
use crate::error::PuzzleError;

/// A layout to bring into order. Each move costs 1.
///
/// `Tiles` packs up to 16 cells into a `u64`. For more, [`Tiles::wide`] makes a `Tiles<u128>`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles<W = u64> {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) start: Position<W>,
    pub(super) goal: Position<W>,
    /// For each direction, a bit for each cell from which the blank can move that way.
    can_move: [u32; 4],
    is_solvable: bool,
    /// The keys of a small board. A larger one's are its packed positions.
    ranking: Option<Reachable>,
}

impl Tiles<u64> {
    /// The puzzle of bringing `layout` to `goal`.
    ///
    /// # Errors
    /// If the layout has more than 16 cells.
    pub fn new(layout: &Layout, goal: Goal) -> Result<Self, PuzzleError> {
        match layout.board().cells().len() {
            cells if cells > Position::<u64>::MAX_CELLS => Err(PuzzleError::NeedsWideTiles(cells)),
            _ => Ok(Self::packed(layout, goal)),
        }
    }
}

impl Tiles<u128> {
    /// As [`Tiles::new`], for a layout of any size.
    pub fn wide(layout: &Layout, goal: Goal) -> Self {
        Self::packed(layout, goal)
    }
}

impl<W: Packing> Tiles<W> {
    fn packed(layout: &Layout, goal: Goal) -> Self {
        let (height, width) = (layout.board().height(), layout.board().width());
        let cells_where = |test: &dyn Fn(usize, usize) -> bool| {
            (0..height * width).filter(|cell| test(cell / width, cell % width)).map(|cell| 1 << cell).sum()
        };
        Self {
            height,
            width,
            start: Position::of(layout.board().cells()),
            goal: Position::of(&goal_tiles(height, width, goal)),
            can_move: [
                cells_where(&|row, _| row > 0),
                cells_where(&|row, _| row + 1 < height),
                cells_where(&|_, column| column > 0),
                cells_where(&|_, column| column + 1 < width),
            ],
            is_solvable: layout.can_reach(goal),
            ranking: Reachable::from(layout.board().cells(), width),
        }
    }

    /// The same puzzle with any layout as its goal.
    ///
    /// # Errors
    /// If `goal` is of another size.
    pub fn with_goal(self, goal: &Layout) -> Result<Self, PuzzleError> {
        let (board, size) = (goal.board(), (self.height, self.width));
        if (board.height(), board.width()) != size {
            return Err(PuzzleError::GoalOfOtherSize { goal: (board.height(), board.width()), start: size });
        }
        let is_solvable = are_connected(&self.unpacked(self.start), board.cells(), self.width);
        Ok(Self { goal: Position::of(board.cells()), is_solvable, ..self })
    }

    /// `position` unpacked, or `None` if it is not a position of this puzzle's size.
    pub fn layout(&self, position: Position<W>) -> Option<Layout> {
        Board::new(self.height, self.width, self.unpacked(position)).and_then(Layout::new).ok()
    }

    fn unpacked(&self, position: Position<W>) -> Vec<u8> {
        (0..self.height * self.width).map(|cell| position.tile(cell)).collect()
    }
}

impl<W: Packing> SearchProblem for Tiles<W> {
    type State = Position<W>;
    type Action = Direction;
    type Cost = u32;

    fn start(&self) -> Position<W> {
        self.start
    }

    #[inline]
    fn is_goal(&self, position: &Position<W>) -> bool {
        *position == self.goal
    }

    #[inline]
    fn successors(&self, position: &Position<W>, mut emit: impl FnMut(Direction, Position<W>, u32)) {
        let blank = position.blank();
        let can_move = |direction: Direction| self.can_move[direction as usize] >> blank & 1 == 1;
        if can_move(Direction::Up) {
            emit(Direction::Up, position.slide_from_before(blank, self.width), 1);
        }
        if can_move(Direction::Left) {
            emit(Direction::Left, position.slide_from_before(blank, 1), 1);
        }
        if can_move(Direction::Right) {
            emit(Direction::Right, position.slide_from_after(blank, 1), 1);
        }
        if can_move(Direction::Down) {
            emit(Direction::Down, position.slide_from_after(blank, self.width), 1);
        }
    }

    /// No move changes the parity, so the start's verdict holds for every state.
    #[inline]
    fn is_dead_end(&self, _position: &Position<W>) -> bool {
        !self.is_solvable
    }

    #[inline]
    fn undoes(&self, action: &Direction, previous: &Direction) -> bool {
        action.opposite() == *previous
    }

    const KEY_BITS: u32 = 8 * size_of::<W>() as u32;

    #[inline(always)]
    fn state_key(&self, &position: &Position<W>) -> u128 {
        self.ranking.as_ref().map_or(position.to_bits(), |ranking| ranking.rank(position) as u128)
    }

    #[inline(always)]
    fn key_state(&self, key: u128) -> Option<Position<W>> {
        Some(self.ranking.as_ref().map_or(Position::from_bits(key), |ranking| ranking.unrank(key as usize)))
    }

    fn largest_key(&self) -> u128 {
        self.ranking.as_ref().map_or(u128::MAX, |ranking| ranking.size() as u128 - 1)
    }
}

impl<W: Packing> Reversible for Tiles<W> {
    fn goals(&self, mut emit: impl FnMut(Position<W>)) {
        emit(self.goal);
    }

    #[inline]
    fn predecessors(&self, position: &Position<W>, mut emit: impl FnMut(Direction, Position<W>, u32)) {
        self.successors(position, |direction, before, cost| emit(direction.opposite(), before, cost));
    }
}

impl<W: Packing> Undirected for Tiles<W> {}
