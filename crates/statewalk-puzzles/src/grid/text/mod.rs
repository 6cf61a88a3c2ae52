//! Maps, mazes and scenarios as text.
//!
//! `cells` reads a map with the shared reader. Before that, `drawing` finds a maze that has a character for each cell,
//! and `legend` says what the symbols mean. `map` and `maze` make values of the cells. `scenario` reads a file of
//! queries, and `query` one of its lines.

mod cells;
mod drawing;
mod legend;
mod map;
mod maze;
mod query;
mod scenario;

pub use legend::Legend;
pub use maze::Maze;
pub use query::Query;
pub use scenario::Scenario;
