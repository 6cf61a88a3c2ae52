//! Pattern databases: the exact distances of a simpler puzzle, as estimates for the real one.
//!
//! An [`Abstraction`] is a [`Ranking`](crate::index::Ranking) of its states, with goals and steps. A [`DistanceTable`]
//! holds the distance from each state to a goal, and can be saved. If steps count 1, it takes half a byte a state and is
//! built with no queue, on threads if you like. For steps with costs, see [`FnAbstraction::weighted`]. For states that
//! have no ranking, a [`FlowField`](crate::explore::FlowField) holds the same distances in a hash table.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk::table::{DistanceTable, FnAbstraction};
//!
//! // Bring a dial of 1,000 marks to 0, turning it 7 marks either way. The abstraction sees the last two digits.
//! let turns = |mark: usize, marks: usize| [(mark + 7) % marks, (mark + marks - 7) % marks];
//! let digits = FnAbstraction::new("last-two-digits", 0..100, [0], |mark| turns(mark, 100));
//! let table = DistanceTable::build(&digits)?;
//! assert_eq!(table.get(&5), Some(15));
//!
//! let dial = FnProblem::new(105, |&mark| turns(mark, 1000), |&mark| mark == 0);
//! assert_eq!(IdaStar::new(table.heuristic(|_, mark: &usize| mark % 100)).solve(&dial)?.cost(), Some(15));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abstraction;
mod dijkstra;
mod distances;
mod entries;
#[cfg(feature = "files")]
mod files;
mod format;
mod sample;
mod steps;
pub(crate) mod sweep;

pub use abstraction::{Abstraction, FnAbstraction};
pub use distances::{BuildError, DistanceTable, TableHeuristic};
#[cfg(feature = "files")]
pub use files::Cache;
pub use format::LoadError;
pub use steps::{StepCost, Unit};
