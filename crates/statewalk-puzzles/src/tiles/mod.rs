//! Sliding tiles, on any rectangle up to 5×5. An action is the way that the blank moves.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_puzzles::Board;
//! use statewalk_puzzles::tiles::{Goal, Layout, Manhattan, Tiles};
//!
//! let layout = Layout::new(Board::new(3, 3, vec![8, 6, 7, 2, 5, 4, 3, 0, 1])?)?;
//! let tiles = Tiles::new(&layout, Goal::BlankLast)?;
//! assert_eq!(IdaStar::new(Manhattan::to_goal(&tiles)).solve(&tiles)?.cost(), Some(31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod layout;
mod linear_conflict;
mod manhattan;
mod packing;
mod parse;
mod patterns;
mod ranking;
mod rules;

pub use layout::{Goal, Layout, MAX_SIDE};
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use packing::{Packing, Position};
pub use patterns::{PatternSize, Patterns};
pub use rules::Tiles;
