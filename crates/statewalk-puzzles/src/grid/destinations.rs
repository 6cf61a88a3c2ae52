//! A query with several goals, as a flow field needs.

use statewalk::{Reversible, SearchProblem};

use super::{Compass, Grid, Point};
use crate::cell::Cell;
use crate::error::PuzzleError;

/// The way from a grid's origin to the nearest of several cells, from [`Grid::to_any_of`].
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::grid::{Compass, Grid, Map, Terrain};
/// use statewalk_puzzles::{Board, Cell};
///
/// let map = Map::new(Board::from_fn(1, 9, |_| Terrain::Ground)?);
/// let grid = Grid::new(&map, Cell::new(0, 0), Cell::new(0, 0))?;
/// let exits = grid.to_any_of([Cell::new(0, 1), Cell::new(0, 8)])?;
/// let field = Explorer::new(&exits).flow_field()?.into_found();
///
/// let unit = grid.point(Cell::new(0, 6)).unwrap();
/// assert_eq!((field.cost(&unit), field.next(&unit).unwrap().0), (Some(2.0), &Compass::East));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Destinations {
    grid: Grid,
    /// In reading order.
    goals: Vec<Point>,
}

impl Grid {
    /// The state in which the mover is at `cell`, unless that is off the map.
    pub fn point(&self, cell: Cell) -> Option<Point> {
        let terrain = self.map().terrain();
        terrain.get(cell).map(|_| Point::at(cell.row() as i64, cell.column() as i64, terrain.width()))
    }

    /// The same query, with `goals` in place of its destination. Its flow field leads every cell to the goal that is
    /// cheapest to reach, over the map's costs. No route leads to a blocked goal.
    ///
    /// # Errors
    /// If a goal is off the map.
    pub fn to_any_of(&self, goals: impl IntoIterator<Item = Cell>) -> Result<Destinations, PuzzleError> {
        let points = goals.into_iter().map(|goal| self.point(goal).ok_or(PuzzleError::GoalOffBoard(goal)));
        let mut goals = points.collect::<Result<Vec<_>, _>>()?;
        goals.sort_unstable_by_key(|goal| goal.index());
        Ok(Destinations { grid: self.clone(), goals })
    }
}

impl SearchProblem for Destinations {
    type State = Point;
    type Action = Compass;
    type Cost = f64;

    fn start(&self) -> Point {
        self.grid.start()
    }

    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        self.goals.binary_search_by_key(&point.index(), |goal| goal.index()).is_ok()
    }

    #[inline]
    fn successors(&self, point: &Point, emit: impl FnMut(Compass, Point, f64)) {
        self.grid.successors(point, emit);
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        self.grid.dense_len()
    }

    #[inline]
    fn dense_index(&self, point: &Point) -> usize {
        point.index()
    }
}

impl Reversible for Destinations {
    fn goals(&self, emit: impl FnMut(Point)) {
        self.goals.iter().copied().for_each(emit);
    }

    #[inline]
    fn predecessors(&self, point: &Point, emit: impl FnMut(Compass, Point, f64)) {
        self.grid.predecessors(point, emit);
    }
}
