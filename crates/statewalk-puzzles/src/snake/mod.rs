//! The rotating snake: two cells long, it slides right or down and turns about its tail, from the top left
//! corner to the bottom right. This is LeetCode's problem 1210.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_puzzles::snake::Snake;
//!
//! let snake = Snake::from_rows(&[[0, 0, 0], [0, 0, 0], [1, 0, 0]])?.with_rotation_cost(0);
//! assert_eq!(AStar::new(Snake::manhattan).solve(&snake)?.cost(), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod generate;
mod parse;
mod rules;

use std::fmt;

use statewalk::SearchStrategy;
use statewalk::strategy::Bfs;

use crate::board::Board;
use crate::cell::Cell;
use crate::error::PuzzleError;

/// A board of walls, and the cost of a rotation. A shift costs 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    walls: Board<bool>,
    /// For each cell as the tail, whether the snake fits and how it can move: all that the rules ask.
    room: Vec<u8>,
    width: u32,
    target: Pose,
    rotation_cost: u32,
}

/// Where the snake lies. [`Snake::cells`] gives its two cells.
// Twice the tail's index in reading order, plus one if upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose(u32);

impl Pose {
    /// Whether the head is below the tail, and not to its right.
    #[inline]
    pub fn is_upright(self) -> bool {
        self.0 & 1 == 1
    }

    /// The pose as a number, to send or store it.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The pose that [`to_bits`](Self::to_bits) gave. Other numbers give meaningless poses, and the rules may
    /// panic on one that is off the board.
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline]
    fn tail(self) -> usize {
        (self.0 / 2) as usize
    }
}

/// A move of the snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Shift one column to the right.
    Right,
    /// Shift one row down.
    Down,
    /// Turn from flat to upright.
    Clockwise,
    /// Turn from upright to flat.
    Counterclockwise,
}

/// As `RIGHT`, `DOWN`, `CLOCKWISE` or `COUNTERCLOCKWISE`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Right => "RIGHT",
            Self::Down => "DOWN",
            Self::Clockwise => "CLOCKWISE",
            Self::Counterclockwise => "COUNTERCLOCKWISE",
        })
    }
}

impl Snake {
    /// The puzzle on a board where `true` is a wall. A rotation costs 1.
    ///
    /// # Errors
    /// If the first two cells of the top row are not both there and free.
    pub fn new(walls: Board<bool>) -> Result<Self, PuzzleError> {
        let mut start = [Cell::new(0, 0), Cell::new(0, 1)].into_iter();
        if let Some(blocked) = start.find(|&cell| walls.get(cell) != Some(&false)) {
            return Err(PuzzleError::BlockedStart(blocked));
        }
        let target = Pose(2 * (walls.cells().len() as u32 - 2));
        Ok(Self {
            room: rules::room_of(&walls),
            width: walls.width() as u32,
            target,
            rotation_cost: 1,
            walls,
        })
    }

    /// The puzzle on rows of numbers, where 0 is free and 1 is a wall.
    ///
    /// # Errors
    /// If the rows differ in length or hold another number, and as [`new`](Self::new).
    pub fn from_rows<R: AsRef<[i32]>>(rows: &[R]) -> Result<Self, PuzzleError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut walls = Vec::new();
        for (row, values) in rows.iter().map(R::as_ref).enumerate() {
            if values.len() != width {
                return Err(PuzzleError::NotRectangular { expected: width, found: values.len() });
            }
            if let Some(column) = values.iter().position(|value| !(0..=1).contains(value)) {
                return Err(PuzzleError::InvalidCell(Cell::new(row, column)));
            }
            walls.extend(values.iter().map(|&value| value == 1));
        }
        Self::new(Board::new(rows.len(), width, walls)?)
    }

    /// The same board, on which a rotation costs `cost`.
    #[must_use]
    pub fn with_rotation_cost(mut self, cost: u32) -> Self {
        self.rotation_cost = cost;
        self
    }

    /// The cost of a rotation.
    pub fn rotation_cost(&self) -> u32 {
        self.rotation_cost
    }

    /// The board, where `true` is a wall.
    pub fn walls(&self) -> &Board<bool> {
        &self.walls
    }

    /// The tail and the head of `pose`.
    #[inline]
    pub fn cells(&self, pose: Pose) -> [Cell; 2] {
        let (row, column) = ((pose.0 / 2 / self.width) as usize, (pose.0 / 2 % self.width) as usize);
        let head = if pose.is_upright() { Cell::new(row + 1, column) } else { Cell::new(row, column + 1) };
        [Cell::new(row, column), head]
    }

    /// The tail's distance to the target's tail, plus one rotation if upright. It is consistent.
    #[inline]
    pub fn manhattan(&self, pose: &Pose) -> u32 {
        self.estimate_between(*pose, self.target)
    }

    /// As [`manhattan`](Self::manhattan), from the start to `pose`, for searching backwards.
    #[inline]
    pub fn manhattan_from_start(&self, pose: &Pose) -> u32 {
        self.estimate_between(*pose, Pose(0))
    }

    #[inline]
    fn estimate_between(&self, pose: Pose, flat: Pose) -> u32 {
        let ([from, _], [to, _]) = (self.cells(pose), self.cells(flat));
        let shifts = (from.row().abs_diff(to.row()) + from.column().abs_diff(to.column())) as u32;
        shifts.saturating_add(if pose.is_upright() { self.rotation_cost } else { 0 })
    }
}

/// The classic problem in one call: the fewest moves on `grid`, where 0 is free and 1 is a wall, or `None`
/// if the snake cannot get through.
///
/// ```
/// use statewalk_puzzles::snake::minimum_moves;
///
/// assert_eq!(minimum_moves(&[[0, 0, 0], [0, 0, 0], [0, 0, 0]]), Ok(Some(3)));
/// assert_eq!(minimum_moves(&[vec![0, 0, 1], vec![1, 0, 0], vec![0, 0, 0]]), Ok(None));
/// ```
///
/// # Errors
/// As [`Snake::from_rows`], or if the system refuses the memory to search.
pub fn minimum_moves<R: AsRef<[i32]>>(grid: &[R]) -> Result<Option<u32>, PuzzleError> {
    let outcome = Bfs::new().solve(&Snake::from_rows(grid)?)?;
    outcome.stop_reason().map_or(Ok(outcome.cost()), |reason| Err(PuzzleError::Stopped(reason)))
}
