//! Jump point search in the program: one searcher for a whole batch, and when it is the default.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use statewalk::{Limits, Observer, Outcome, SearchError, SearchProblem, SearchStrategy, Searcher};
use statewalk_app::{Choice, Situation};
use statewalk_puzzles::grid::{Grid, Jps, Point};

pub(super) const NAME: &str = "jps";

/// Marking the corners of so many cells takes about twice as long as an expansion of A*.
const CELLS_PER_EXPANSION: usize = 256;

/// Clones share the searcher. A comparison begins its own searches, so there each starts cold, as the others do.
#[derive(Clone)]
pub(super) struct SharedJps(Rc<RefCell<Searcher<Jps, Point, Step, f64>>>);

type Step = <Grid as SearchProblem>::Action;

impl Default for SharedJps {
    fn default() -> Self {
        Self(Rc::new(RefCell::new(Searcher::new(Jps::new()))))
    }
}

impl SearchStrategy<Grid> for SharedJps {
    type Search = <Jps as SearchStrategy<Grid>>::Search;

    fn begin(&self, grid: &Grid) -> Self::Search {
        Jps::new().begin(grid)
    }

    fn solve_observed(
        &self,
        grid: &Grid,
        limits: &Limits,
        observer: &mut Observer<'_, Grid>,
    ) -> Result<Outcome<Grid>, SearchError> {
        self.0.borrow_mut().solve_observed(grid, limits, observer)
    }
}

pub(super) fn choose(grid: &Grid, situation: &Situation<'_>) -> Choice {
    let cells = grid.map().terrain().cells().len();
    let suits = !situation.is_parallel() && situation.affords_tables(Duration::ZERO, cells);
    if grid.map().has_costs() || !(situation.strategy().is_some() || suits) {
        return Choice::new("astar");
    }
    let (choice, trial) = (Choice::new(NAME).heuristic("octile"), cells / CELLS_PER_EXPANSION);
    let is_near = grid.octile(&grid.start()) * 4.0 < trial as f64;
    // A lone short route on a large map is found sooner than the map's corners are marked.
    if situation.strategy().is_none() && situation.batch() == 1 && is_near {
        choice.after_trial("astar", "octile", trial as u64)
    } else {
        choice
    }
}
