//! Finds the jump points that one leap reaches.

use super::leap::is_sweep;
use crate::grid::compass::Compass::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use crate::grid::compass::Moves;
use crate::grid::point::Point;
use crate::grid::rules::Grid;
use crate::grid::stops::{Stops, is_forced, is_jump_point};

/// A sweep breaks off after so many steps, and its cell counts as a jump point. So a sweep that leads away from the goal
/// waits in the open list, and a short query does not scan all of an open map.
const SWEEP_STEPS: usize = 64;
/// The same for the sweeps from the start, most of which lead away, and none of which is remembered.
const FIRST_SWEEP_STEPS: usize = 8;

/// A bound on what one scan finds: two for each step of two sweeps, their ends, and three runs.
pub(super) const MOST_FOUND: usize = 4 * SWEEP_STEPS + 5;
const _: () = assert!(8 * FIRST_SWEEP_STEPS + 8 <= MOST_FOUND);

pub(super) struct Scan<'a> {
    pub(super) grid: &'a Grid,
    pub(super) stops: &'a Stops,
    /// The jump points are added to these.
    pub(super) found: &'a mut Vec<Point>,
}

impl Scan<'_> {
    /// Scans from `point`, which was entered along `heading`, or is the start.
    pub(super) fn from(&mut self, point: Point, heading: Option<Compass>) {
        match heading {
            None => self.all_round(point),
            Some(broken_off) if is_sweep(self.grid, broken_off) => self.sweep(point, broken_off, SWEEP_STEPS),
            // Each is compiled for its direction.
            Some(North) => self.onwards(point, North),
            Some(East) => self.onwards(point, East),
            Some(South) => self.onwards(point, South),
            Some(_) => self.onwards(point, West),
        }
    }

    fn all_round(&mut self, start: Point) {
        self.run(start, East);
        self.run(start, West);
        let sweeps: &[Compass] = if self.grid.moves() == Moves::Four {
            &[North, South]
        } else {
            self.run(start, North);
            self.run(start, South);
            &[NorthEast, SouthEast, SouthWest, NorthWest]
        };
        sweeps.iter().for_each(|&direction| self.sweep(start, direction, FIRST_SWEEP_STEPS));
    }

    #[inline(always)]
    fn onwards(&mut self, point: Point, heading: Compass) {
        self.run(point, heading);
        self.round_corner(point, heading, 2, 1);
        self.round_corner(point, heading, 6, 7);
    }

    /// Scans what a corner hid, if there is one on the side that is `turn` eighths clockwise.
    #[inline(always)]
    fn round_corner(&mut self, point: Point, heading: Compass, turn: usize, half_turn: usize) {
        if !is_forced(self.grid.map().exits[point.index()], heading, turn) {
            return;
        }
        if self.grid.moves() == Moves::Four {
            return self.sweep(point, heading.turned(turn), SWEEP_STEPS);
        }
        self.run(point, heading.turned(turn));
        self.sweep(point, heading.turned(half_turn), SWEEP_STEPS);
    }

    fn sweep(&mut self, point: Point, direction: Compass, steps: usize) {
        match direction {
            NorthEast => self.sweep_with(point, NorthEast, steps, [North, East]),
            SouthEast => self.sweep_with(point, SouthEast, steps, [South, East]),
            SouthWest => self.sweep_with(point, SouthWest, steps, [South, West]),
            NorthWest => self.sweep_with(point, NorthWest, steps, [North, West]),
            _ => self.sweep_with(point, direction, steps, [East, West]),
        }
    }

    /// Takes up to so many `steps` along `direction`, with a run to either side from each cell.
    #[inline(always)]
    fn sweep_with(&mut self, mut point: Point, direction: Compass, steps: usize, [one, other]: [Compass; 2]) {
        for _ in 0..steps {
            if !self.grid.is_open(point, direction) {
                return;
            }
            point = self.grid.moved(point, direction, 1);
            self.run(point, one);
            self.run(point, other);
        }
        self.found.push(point);
    }

    #[inline(always)]
    fn run(&mut self, point: Point, heading: Compass) {
        if self.grid.is_open(point, heading) {
            let stop = self.grid.moved(point, heading, self.stops.run(point.cell(), heading));
            if is_jump_point(self.grid.map().exits[stop.index()], heading) {
                self.found.push(stop);
            }
        }
    }
}
