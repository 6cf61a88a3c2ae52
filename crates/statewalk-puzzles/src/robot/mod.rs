//! The cleaning robot: it must visit and clean every dirty cell of a floor, which may have walls.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_puzzles::robot::{Robot, SpanningTree, Tour};
//!
//! let robot = Robot::generate(8, 8, 0.2, 1)?;
//! let cheapest = AStar::new(SpanningTree::to_goal()).solve(&robot)?;
//! let quick = Tour::nearest().solve(&robot)?;
//! assert!(cheapest.cost() <= quick.cost());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compass;
mod dirt_to_dirt;
mod dirt_tree;
mod encoding;
mod estimates;
mod flood;
mod floor;
mod generate;
mod parse;
mod rules;
mod site;
mod spanning_tree;
mod state;
mod tour;
mod walker;

use std::fmt;
use std::sync::Arc;

pub use dirt_to_dirt::DirtToDirt;
pub use floor::Square;
pub use spanning_tree::SpanningTree;
pub use state::State;
pub use tour::Tour;

use crate::board::Board;
use crate::cell::Cell;
use crate::direction::Direction;
use crate::error::PuzzleError;
use site::Site;

/// What the robot can be told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Go to the next cell in this direction.
    Move(Direction),
    /// Clean the dirt on the robot's cell.
    Clean,
}

/// As `UP`, `DOWN`, `LEFT`, `RIGHT` or `CLEAN`.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(direction) => direction.fmt(f),
            Self::Clean => f.pad("CLEAN"),
        }
    }
}

/// A floor, the robot's first cell, and the cost of cleaning. A move costs 1.
///
/// Costs are `u64`, so that no plan overflows whatever cleaning costs. Clones share the floor.
#[derive(Clone)]
pub struct Robot {
    site: Arc<Site>,
    clean_cost: u32,
}

impl Robot {
    /// The puzzle of cleaning `floor` from `origin`. Cleaning a cell costs 1.
    ///
    /// # Errors
    /// If `origin` is on a wall or off the floor, or the system refuses the memory to map the walls.
    pub fn new(floor: Board<Square>, origin: Cell) -> Result<Self, PuzzleError> {
        if floor.get(origin).is_none_or(|&square| square == Square::Wall) {
            return Err(PuzzleError::BlockedStart(origin));
        }
        let site =
            Site::new(floor, origin).map_err(|_| PuzzleError::Stopped(statewalk::StopReason::Memory))?;
        Ok(Self { site: Arc::new(site), clean_cost: 1 })
    }

    /// The same floor, on which cleaning a cell costs `cost`.
    #[must_use]
    pub fn with_clean_cost(mut self, cost: u32) -> Self {
        self.clean_cost = cost;
        self
    }

    /// The cost of cleaning a cell.
    pub fn clean_cost(&self) -> u32 {
        self.clean_cost
    }

    /// The floor before any cleaning.
    pub fn floor(&self) -> &Board<Square> {
        &self.site.floor.board
    }

    /// The cell that the robot starts on.
    pub fn origin(&self) -> Cell {
        self.site.origin.into()
    }

    /// Whether `cell` is still dirty in `state`.
    pub fn is_dirty(&self, state: &State, cell: Cell) -> bool {
        self.floor().get(cell).is_some() && self.site.is_dirty(state, cell.into())
    }

    /// A dirty cell that walls keep the robot from, which makes the floor unsolvable.
    pub fn unreachable_dirt(&self) -> Option<Cell> {
        self.site.unreachable_dirt().map(Cell::from)
    }

    /// The cost of cleaning `count` cells.
    #[inline]
    fn cleaning(&self, count: usize) -> u64 {
        count as u64 * u64::from(self.clean_cost)
    }
}

impl PartialEq for Robot {
    fn eq(&self, other: &Self) -> bool {
        (self.origin(), self.clean_cost, self.floor()) == (other.origin(), other.clean_cost, other.floor())
    }
}

impl Eq for Robot {}

impl fmt::Debug for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Robot")
            .field("floor", self.floor())
            .field("origin", &self.origin())
            .field("clean_cost", &self.clean_cost)
            .finish()
    }
}
