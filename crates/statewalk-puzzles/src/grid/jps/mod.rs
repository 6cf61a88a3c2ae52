//! Jump point search: A* over the corners of a map, on the library's toolkit.
//!
//! Of the many cheapest routes that differ only in the order of their steps, it follows one: it sweeps first and
//! runs straight second (`leap`), and begins anew only where it comes round a corner, at a jump point (`scan`).

mod leap;
mod memo;
mod scan;
mod search;

use statewalk::toolkit::drive;
use statewalk::{Limits, Observer, Outcome, SearchError, SearchStrategy};

use self::search::JpsSearch;
use super::rules::Grid;

/// Jump point search: the cheapest route, as a plan of single steps, from a search that stores only corners.
///
/// - **Guarantee:** [`Cheapest`](statewalk::Guarantee::Cheapest), with four moves or eight.
/// - **Needs** a map without [costs](super::Map::has_costs), and is [`Unsuitable`](SearchError::Unsuitable) on others.
/// - **Time and memory:** the first search on a map marks its corners, in half a byte a cell, and edits keep the
///   marks right. The statistics count jump points, not cells.
/// - **It gives no** [`nearest_path`](Outcome::nearest_path) to a goal that is out of reach, since it skips cells.
/// - **Choose it** for all but a few short routes on a large map. For many queries, use a [`JpsSearcher`].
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

/// Runs [`Jps`] on one query after another. It keeps its tables, and remembers where each jump point leads until a
/// query has other terrain or other moves. It holds no map, so an edit between queries copies nothing.
///
/// A memory limit counts what a query adds, and not what is kept. To give the memory back, drop the searcher.
///
/// ```
/// use statewalk_puzzles::Cell;
/// use statewalk_puzzles::grid::{Grid, JpsSearcher, Map, Terrain};
///
/// let (mut map, mut searcher): (Map, _) = ("...\n...".parse()?, JpsSearcher::new());
/// let (from, to) = (Cell::new(0, 0), Cell::new(0, 2));
/// assert_eq!(searcher.solve(&Grid::new(&map, from, to)?)?.cost(), Some(2.0));
/// map.set_terrain(Cell::new(0, 1), Terrain::Blocked)?;
/// assert_eq!(searcher.solve(&Grid::new(&map, from, to)?)?.cost(), Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct JpsSearcher {
    search: Option<JpsSearch>,
}

impl JpsSearcher {
    /// A searcher with no tables yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// As [`SearchStrategy::solve`].
    ///
    /// # Errors
    /// If the map has costs.
    pub fn solve(&mut self, grid: &Grid) -> Result<Outcome<Grid>, SearchError> {
        self.solve_within(grid, &Limits::new())
    }

    /// As [`SearchStrategy::solve_within`].
    ///
    /// # Errors
    /// If the map has costs.
    pub fn solve_within(&mut self, grid: &Grid, limits: &Limits) -> Result<Outcome<Grid>, SearchError> {
        self.solve_observed(grid, limits, &mut Observer::new())
    }

    /// As [`SearchStrategy::solve_observed`].
    ///
    /// # Errors
    /// If the map has costs.
    pub fn solve_observed(
        &mut self,
        grid: &Grid,
        limits: &Limits,
        observer: &mut Observer<'_, Grid>,
    ) -> Result<Outcome<Grid>, SearchError> {
        let search = self.search.get_or_insert_with(|| JpsSearch::new(grid));
        search.restart(grid);
        drive(search, grid, limits, observer)
    }
}
