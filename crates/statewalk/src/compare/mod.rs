//! Runs several strategies on the same problems, and sets their answers and their work side by side.
//!
//! ```
//! use statewalk::{compare::Comparison, prelude::*};
//!
//! let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 1], |&n| n == 100);
//! let report = Comparison::new()
//!     .strategy("bfs", Bfs::new())
//!     .strategy("dfs", Dfs::new())
//!     .strategy("astar", AStar::new(|_: &_, n: &i32| n.abs_diff(100)))
//!     .limits(Limits::new().expanded(10_000))
//!     .run(&problem);
//! println!("{report}");
//!
//! // DFS runs off to the left, and is a row like the others.
//! assert_eq!(report.rows().map(|row| row.cost()).collect::<Vec<_>>(), [Some(100), None, Some(100)]);
//! ```

mod comparison;
mod conflict;
mod history;
mod layout;
mod report;
mod row;
#[cfg(feature = "serde")]
mod serialize;
mod summary;
mod table;
pub mod text;
mod timing;
mod usual;
mod verdict;
mod written;

pub use comparison::Comparison;
pub use conflict::{Conflict, ConflictKind};
pub(crate) use history::History;
pub use history::Milestone;
pub use report::Report;
pub use row::Row;
pub use summary::Summary;
pub use table::{Column, Table};
pub use written::WrittenCost;
