//! A* over the jump points, on the library's table and open list.

use std::{fmt, iter, mem};

use statewalk::toolkit::{Id, Node, OpenList, StateTable};
use statewalk::{
    Guarantee, Halt, Meter, PathOf, Search, SearchError, SearchProblem, Solution, TablesOf, Verdict,
};

use super::leap::{Approaches, heading, path_through};
use super::memo::Memo;
use crate::grid::point::Point;
use crate::grid::rules::Grid;

pub struct JpsSearch {
    table: StateTable<Point, (), f64>,
    open: OpenList<f64>,
    memo: Memo,
    approaches: Approaches,
    /// The jump point with the smallest estimate that has been first in the open list.
    nearest: Option<(Id, f64)>,
    bound: f64,
}

impl JpsSearch {
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            table: StateTable::new(&Leaps { grid, ends: &[] }),
            open: OpenList::new(),
            memo: Memo::default(),
            approaches: Approaches::default(),
            nearest: None,
            bound: 0.0,
        }
    }

    /// The way to the jump point `id`, and on to the `last` point if there is one.
    fn path_to(&self, grid: &Grid, id: Id, last: Option<Point>) -> Result<PathOf<Grid>, Halt> {
        let ancestry =
            iter::successors(Some(id), |&id| self.table.parent(id)).map(|id| *self.table.state(id));
        let mut points = Vec::new();
        points.try_reserve_exact(ancestry.clone().count() + 1)?;
        points.extend(last.into_iter().chain(ancestry));
        points.reverse();
        path_through(grid, &points)
    }

    fn start(&mut self, grid: &Grid, meter: &mut Meter<'_, Point>) -> Result<(), Halt> {
        if grid.map().has_costs() {
            const REFUSAL: &str = "jump point search needs every cell to cost 1; A* takes any cost";
            return Err(SearchError::Unsuitable(REFUSAL.into()).into());
        }
        self.memo.turn_to(grid);
        self.table.clear(&Leaps { grid, ends: &[] });
        self.open.clear();
        self.table.open_starts(&Leaps { grid, ends: &[] }, &Leaps::octile, meter, queue(&mut self.open))
    }
}

impl Search<Grid> for JpsSearch {
    fn advance(&mut self, grid: &Grid, meter: &mut Meter<'_, Point>) -> Result<Verdict<Grid>, Halt> {
        if self.nearest.is_none() {
            self.start(grid, meter)?;
        }
        while let Some((id, priority)) = self.table.first_open(&mut self.open, meter)? {
            let (point, estimate) = (*self.table.state(id), self.table.node(id).estimate());
            self.bound = priority;
            if self.nearest.is_none_or(|(_, least)| estimate < least) {
                self.nearest = Some((id, estimate));
            }
            if grid.is_dead_end(&point) {
                break;
            }
            // Such a leap costs just the estimate, so no other open state can do better.
            if self.approaches.is_in_reach(grid, point) {
                let path = self.path_to(grid, id, Some(grid.to))?;
                return Ok(Verdict::Solved(Solution::new(path, Guarantee::Cheapest)));
            }
            let heading = self.table.parent(id).map(|parent| heading(grid, *self.table.state(parent), point));
            let leaps = Leaps { grid, ends: self.memo.ends(grid, point, heading, meter)? };
            self.table.expand(&leaps, &Leaps::octile, id, meter, queue(&mut self.open))?;
            self.table.close(id);
        }
        Ok(Verdict::Unsolvable)
    }

    fn lower_bound(&self) -> Option<f64> {
        Some(self.bound)
    }

    fn partial_path(&self, grid: &Grid) -> Option<PathOf<Grid>> {
        self.path_to(grid, self.nearest?.0, None).ok()
    }

    fn reuse(&mut self, _: &Grid, tables: &mut TablesOf<Grid>) {
        if let Some(used) = tables.take() {
            *self = used;
        }
    }

    fn release(&mut self, grid: &Grid, tables: &mut TablesOf<Grid>) {
        let used = mem::replace(self, Self::new(grid));
        tables.put(Self { approaches: Approaches::default(), nearest: None, bound: 0.0, ..used });
    }
}

impl fmt::Debug for JpsSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JpsSearch").field("table", &self.table).finish_non_exhaustive()
    }
}

/// Queues in the order of A*.
#[inline(always)]
fn queue(open: &mut OpenList<f64>) -> impl FnMut(Id, Node<f64>, &mut Meter<'_, Point>) -> Result<(), Halt> {
    #[inline(always)]
    |id, node, meter| open.push(id, node.priority(), node.tie_break(), meter)
}

/// The map as the table sees it in one expansion. A jump point's successors depend on its parent, so they are found
/// first, and handed over as `ends`.
struct Leaps<'a> {
    grid: &'a Grid,
    ends: &'a [Point],
}

impl Leaps<'_> {
    #[inline(always)]
    fn octile(&self, point: &Point) -> f64 {
        self.grid.octile(point)
    }
}

impl SearchProblem for Leaps<'_> {
    type State = Point;
    type Action = ();
    type Cost = f64;

    fn start(&self) -> Point {
        self.grid.start()
    }

    fn is_goal(&self, point: &Point) -> bool {
        self.grid.is_goal(point)
    }

    #[inline(always)]
    fn successors(&self, &point: &Point, mut emit: impl FnMut((), Point, f64)) {
        for &end in self.ends {
            emit((), end, self.grid.distance(point, end));
        }
    }

    #[inline(always)]
    fn dense_len(&self) -> Option<usize> {
        self.grid.dense_len()
    }

    #[inline(always)]
    fn dense_index(&self, point: &Point) -> usize {
        point.index()
    }
}
