//! The way between two jump points, and the single steps that it stands for.

use std::iter;

use statewalk::{Halt, Path, PathOf};

use crate::grid::compass::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::grid::compass::{Moves, STRAIGHT};
use crate::grid::point::Point;
use crate::grid::rules::Grid;

/// Some steps in one direction.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) direction: Compass,
    pub(super) steps: usize,
}

/// Of the cheapest ways between two points on open ground, the one that jump point search keeps: first a sweep, which
/// is diagonal, or vertical with four moves, and then a straight run. Either may have no steps.
#[inline(always)]
pub(super) fn legs(grid: &Grid, from: Point, to: Point) -> [Leg; 2] {
    let (down, right) = from.offset_to(to);
    let (rows, columns) = (down.unsigned_abs() as usize, right.unsigned_abs() as usize);
    let (vertical, horizontal) = (if down < 0 { North } else { South }, if right < 0 { West } else { East });
    if grid.moves() == Moves::Four {
        return [Leg { direction: vertical, steps: rows }, Leg { direction: horizontal, steps: columns }];
    }
    let diagonal =
        [[SouthEast, SouthWest], [NorthEast, NorthWest]][usize::from(down < 0)][usize::from(right < 0)];
    let straight = if rows > columns { vertical } else { horizontal };
    [
        Leg { direction: diagonal, steps: rows.min(columns) },
        Leg { direction: straight, steps: rows.abs_diff(columns) },
    ]
}

/// Whether `direction` is that of a first leg.
#[inline(always)]
pub(super) fn is_sweep(grid: &Grid, direction: Compass) -> bool {
    let runs = if grid.moves() == Moves::Four { East.bit() | West.bit() } else { STRAIGHT };
    direction.bit() & runs == 0
}

/// The direction of the last step from `from` to `to`.
#[inline(always)]
pub(super) fn heading(grid: &Grid, from: Point, to: Point) -> Compass {
    let [sweep, run] = legs(grid, from, to);
    if run.steps > 0 { run.direction } else { sweep.direction }
}

/// Tells whether one leap reaches the goal. It keeps the goal out of the scans, which so hold for every query.
#[derive(Default)]
pub(super) struct Approaches {
    /// For north, east, south and west: how many steps from the goal are known to be open.
    clear: [usize; 4],
}

impl Approaches {
    #[inline(always)]
    pub(super) fn is_in_reach(&mut self, grid: &Grid, from: Point) -> bool {
        let [sweep, run] = legs(grid, from, grid.to);
        let back = run.direction.opposite();
        let clear = &mut self.clear[back as usize / 2];
        while *clear < run.steps && grid.is_open(grid.moved(grid.to, back, *clear), back) {
            *clear += 1;
        }
        *clear >= run.steps
            && (0..sweep.steps)
                .all(|step| grid.is_open(grid.moved(from, sweep.direction, step), sweep.direction))
    }
}

/// The path of single steps through `points`, of which there is at least one.
pub(super) fn path_through(grid: &Grid, points: &[Point]) -> Result<PathOf<Grid>, Halt> {
    let len: usize =
        points.windows(2).flat_map(|pair| legs(grid, pair[0], pair[1])).map(|leg| leg.steps).sum();
    let (mut states, mut actions) = (Vec::new(), Vec::new());
    states.try_reserve_exact(len + 1)?;
    actions.try_reserve_exact(len)?;
    let (mut here, mut cost) = (points[0], 0.0);
    states.push(here);
    for pair in points.windows(2) {
        for Leg { direction, steps } in legs(grid, pair[0], pair[1]) {
            states.extend((1..steps + 1).map(move |step| grid.moved(here, direction, step)));
            actions.extend(iter::repeat_n(direction, steps));
            here = grid.moved(here, direction, steps);
            // Step by step, so that a replay of the plan gives the same float.
            cost = (0..steps).fold(cost, |sum, _| sum + direction.length());
        }
    }
    Path::from_parts(states, actions, cost)
}
