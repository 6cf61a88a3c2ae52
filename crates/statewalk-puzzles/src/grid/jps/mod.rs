//! Jump point search: A* over the corners of a map, on the library's toolkit.
//!
//! Of the many cheapest routes that differ only in the order of their steps, it follows one: it sweeps first and
//! runs straight second (`leap`), and begins anew only where it comes round a corner, at a jump point (`scan`).

mod leap;
mod memo;
mod scan;
mod search;

use statewalk::SearchStrategy;

use self::search::JpsSearch;
use super::rules::Grid;

/// Jump point search: the cheapest route, as a plan of single steps, from a search that stores only corners.
///
/// - **Guarantee:** [`Cheapest`](statewalk::Guarantee::Cheapest), with four moves or eight.
/// - **Needs** a map without [costs](super::Map::has_costs), and is [`Unsuitable`](statewalk::SearchError::Unsuitable) on others.
/// - **Time and memory:** the first search on a map marks its corners, in half a byte a cell, and edits keep the
///   marks right. The statistics count jump points, not cells.
/// - **It gives no** [`nearest_path`](statewalk::Answer::nearest_path) to a goal that is out of reach, since it skips cells.
/// - **Choose it** for all but a few short routes on a large map. For many queries, use a
///   [`Searcher`](statewalk::Searcher), which also remembers where each jump point leads until the terrain changes.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::Cell;
/// use statewalk_puzzles::grid::{Grid, Jps, Map};
///
/// let map: Map = ".....\n@@@@.\n.....".parse()?;
/// let outcome = Jps::new().solve(&Grid::new(&map, Cell::new(0, 0), Cell::new(2, 0))?)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(10.0), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Jps;

impl Jps {
    /// Jump point search.
    pub fn new() -> Self {
        Self
    }
}

impl SearchStrategy<Grid> for Jps {
    type Search = JpsSearch;

    fn begin(&self, grid: &Grid) -> JpsSearch {
        JpsSearch::new(grid)
    }
}
