//! Maps, mazes and scenarios as text.
//!
//! `cells` decides which of the spellings a text has, with the help of `spaces`. `map` and `maze` make values of the
//! cells. `scenario` reads a file of queries, and `query` one of its lines.

mod cells;
mod map;
mod maze;
mod query;
mod scenario;
mod spaces;

pub use maze::Maze;
pub use query::Query;
pub use scenario::Scenario;
