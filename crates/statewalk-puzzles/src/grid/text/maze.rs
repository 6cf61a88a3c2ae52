//! A map with the ends that its text marks.

use crate::cell::Cell;
use crate::grid::map::Map;
use crate::grid::rules::Grid;
use crate::input::InputError;

/// A map as its text has it, with the two ends of a route.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::grid::{Jps, Maze};
///
/// let maze: Maze = "#####\n#S#G#\n#   #\n#####".parse()?;
/// assert_eq!(Jps::new().solve(&maze.grid()?)?.cost(), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    map: Map,
    origin: End,
    destination: End,
}

type End = Result<Cell, InputError>;

impl Maze {
    /// The maze with the ends that its text marks, or else its corners.
    pub(super) fn new(map: Map, [start, goal]: [Option<End>; 2]) -> Self {
        let is_marked = start.is_some() || goal.is_some();
        let missing = |name| Err(InputError::new(format!("the maze marks one end, but no {name}")));
        let end = |mark: Option<End>, corner, name| {
            mark.unwrap_or(if is_marked { missing(name) } else { Ok(corner) })
        };
        let last = Cell::new(map.terrain().height() - 1, map.terrain().width() - 1);
        Self { origin: end(start, Cell::new(0, 0), "start"), destination: end(goal, last, "goal"), map }
    }

    /// The map, on which the ends are plain ground.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The start.
    ///
    /// # Errors
    /// If the text marks several, or only a goal.
    pub fn origin(&self) -> Result<Cell, InputError> {
        self.origin.clone()
    }

    /// The goal.
    ///
    /// # Errors
    /// If the text marks several, or only a start.
    pub fn destination(&self) -> Result<Cell, InputError> {
        self.destination.clone()
    }

    /// The query from the start to the goal, in eight directions.
    ///
    /// # Errors
    /// If an end is in doubt, or the start is a corner that is blocked.
    pub fn grid(&self) -> Result<Grid, InputError> {
        Ok(Grid::new(&self.map, self.origin()?, self.destination()?)?)
    }
}
