//! Routes on a grid map in eight directions or four, by the rules of the Moving AI benchmarks.
//!
//! A step costs what the cell that it enters does, which is 1 unless the [`Map`] says otherwise. A diagonal costs √2
//! times that, and needs both cells beside it to be of the mover's kind. [`Jps`] is the fastest strategy on a map
//! without costs, and A* with [`Grid::octile`] on any other. A [`Maze`] is read from text with its ends.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_puzzles::grid::{Grid, Map, Terrain};
//! use statewalk_puzzles::{Board, Cell};
//!
//! let map = Map::new(Board::from_fn(3, 5, |_| Terrain::Ground)?);
//! let grid = Grid::new(&map, Cell::new(0, 0), Cell::new(1, 4))?;
//! assert_eq!(AStar::new(Grid::octile).solve(&grid)?.cost(), Some(3.0 + 2_f64.sqrt()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compass;
mod destinations;
mod exits;
mod jps;
mod map;
mod point;
mod rules;
mod stops;
mod terrain;
mod text;

pub use compass::{Compass, Moves};
pub use destinations::Destinations;
pub use jps::Jps;
pub use map::Map;
pub use point::Point;
pub use rules::Grid;
pub use terrain::Terrain;
pub use text::{Legend, Maze, Query, Scenario};
