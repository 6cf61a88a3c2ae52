//! Four puzzles, ready for every strategy of [`statewalk`] and written on its public API alone.
//!
//! Parse or generate a puzzle, and hand it to a strategy:
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_puzzles::snake::Snake;
//!
//! let snake: Snake = "000\n100\n100".parse()?;
//! let outcome = AStar::new(Snake::manhattan).solve(&snake)?;
//! let plan: Vec<String> = outcome.solution().unwrap().actions().iter().map(ToString::to_string).collect();
//! assert_eq!(plan, ["RIGHT", "DOWN", "DOWN"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | The problem | Read from text | Start with |
//! |---|---|---|---|
//! | [`snake`] | [`Snake`](snake::Snake) | Itself | A* with [`Snake::manhattan`](snake::Snake::manhattan) |
//! | [`robot`] | [`Robot`](robot::Robot) | Itself | Its own strategy, [`DirtToDirt`](robot::DirtToDirt) |
//! | [`tiles`] | [`Tiles`](tiles::Tiles) | Its [`Layout`](tiles::Layout) | IDA* with [`LinearConflict`](tiles::LinearConflict), or [`Patterns`](tiles::Patterns) for hard boards |
//! | [`grid`] | [`Grid`](grid::Grid) | Its [`Map`](grid::Map) | Its own strategy, [`Jps`](grid::Jps), or A* with [`Grid::octile`](grid::Grid::octile) where cells have costs |
//!
//! Each type in the third column is made in the same ways:
//!
//! - `new` takes a [`Board`] of cells, which is addressed by [`Cell`]: the row first, from 0 at the top left.
//! - `generate` takes a height, a width and a seed, and always gives the same puzzle for them.
//! - `parse` reads text as people write it, with notes on what it skipped; see [`input`]. `FromStr` does the
//!   same without the notes, and `Display` writes what both read back.
//!
//! All four problems are [`Reversible`](statewalk::Reversible). For searching backwards, a heuristic that is a
//! method has a twin that ends in `_from_start`, and one that is a type has `from_start` beside `to_goal`.

mod board;
mod cell;
mod direction;
mod error;
pub mod grid;
pub mod input;
mod random;
pub mod robot;
pub mod snake;
pub mod tiles;

pub use board::{Board, MAX_SIDE};
pub use cell::Cell;
pub use direction::Direction;
pub use error::PuzzleError;
