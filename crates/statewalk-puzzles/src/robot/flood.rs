//! Shortest routes on the floor, one cell at a time, so that a search can pause between any two.

use statewalk::{Halt, Meter};

use super::State;
use super::floor::{Floor, Spot};
use crate::direction::Direction;

/// Visits cells from a source: breadth first, or by A* if there is a target.
///
/// It is reused from route to route, and each costs in proportion to the cells that it visits.
#[derive(Default)]
pub(super) struct Flood {
    /// For each visited cell, a move towards the source.
    way_back: Vec<Option<Direction>>,
    visited: Vec<Spot>,
    /// A move changes A*'s priority by 0 or 2, so two stacks make its queue.
    now: Vec<Entry>,
    later: Vec<Entry>,
    target: Option<Spot>,
}

#[derive(Clone, Copy)]
struct Entry {
    spot: Spot,
    distance: u32,
    way_back: Direction,
}

impl Flood {
    /// Counts the memory that the first [`restart`](Self::restart) takes.
    pub(super) fn reserve(&mut self, floor: &Floor, meter: &mut Meter<'_, State>) -> Result<(), Halt> {
        let missing = floor.area() - self.way_back.len();
        meter.reserve(&mut self.way_back, missing)
    }

    pub(super) fn restart(&mut self, floor: &Floor, source: Spot, target: Option<Spot>) {
        self.way_back.resize(floor.area(), None);
        self.visited.drain(..).for_each(|spot| self.way_back[floor.index(spot)] = None);
        self.later.clear();
        self.now.clear();
        self.now.push(Entry { spot: source, distance: 0, way_back: Direction::Up });
        self.target = target;
    }

    /// The next cell to visit, with its distance from the source.
    #[inline]
    pub(super) fn peek(&mut self, floor: &Floor) -> Option<(Spot, u32)> {
        loop {
            if self.now.is_empty() {
                std::mem::swap(&mut self.now, &mut self.later);
            }
            let entry = self.now.last()?;
            if self.way_back(floor, entry.spot).is_none() {
                return Some((entry.spot, entry.distance));
            }
            self.now.pop();
        }
    }

    /// Visits the next cell.
    #[inline]
    pub(super) fn next(&mut self, floor: &Floor) -> Option<(Spot, u32)> {
        self.peek(floor)?;
        let Entry { spot, distance, way_back } = self.now.pop()?;
        self.way_back[floor.index(spot)] = Some(way_back);
        self.visited.push(spot);
        for (direction, next) in floor.exits(spot) {
            if self.way_back(floor, next).is_none() {
                let is_closer =
                    self.target.is_some_and(|target| next.manhattan(target) < spot.manhattan(target));
                let stack = if is_closer { &mut self.now } else { &mut self.later };
                stack.push(Entry { spot: next, distance: distance + 1, way_back: direction.opposite() });
            }
        }
        Some((spot, distance))
    }

    /// As [`next`](Self::next), counted as an expansion of a state with the dirt of `state`.
    #[inline]
    pub(super) fn expand(
        &mut self,
        floor: &Floor,
        state: &State,
        meter: &mut Meter<'_, State>,
    ) -> Result<Option<(Spot, u32)>, Halt> {
        let Some((spot, _)) = self.peek(floor) else { return Ok(None) };
        meter.reserve(&mut self.visited, 1)?;
        meter.reserve(&mut self.now, 4)?;
        meter.reserve(&mut self.later, 4)?;
        meter.expand(&state.at(spot))?;
        let waiting = self.now.len() + self.later.len();
        let visited = self.next(floor);
        meter.add_generated(self.now.len() + self.later.len() + 1 - waiting);
        Ok(visited)
    }

    /// A move from `spot` along a shortest route to the source, once `spot` is visited.
    #[inline]
    pub(super) fn way_back(&self, floor: &Floor, spot: Spot) -> Option<Direction> {
        self.way_back[floor.index(spot)]
    }
}
