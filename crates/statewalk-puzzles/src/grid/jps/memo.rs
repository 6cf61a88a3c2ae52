//! Remembers where each jump point leads, so that later queries on the same map need not scan again.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock, Weak};

use foldhash::fast::FixedState;
use statewalk::{Halt, Meter};

use super::leap::is_sweep;
use super::scan::{MOST_FOUND, Scan};
use crate::grid::compass::{Compass, Moves};
use crate::grid::point::Point;
use crate::grid::rules::Grid;
use crate::grid::stops::Stops;

/// So many jump points are remembered on any map, since they fit the processor's cache.
const ALWAYS_KEPT: usize = 1 << 14;
/// Where jump points lie closer than one in so many cells, a scan is quicker than a look-up that misses the cache.
const CELLS_PER_KEPT: usize = 16;

#[derive(Default)]
pub(super) struct Memo {
    /// The map and the moves of the last query.
    subject: (Weak<OnceLock<Stops>>, Moves),
    /// The most jump points to remember. A lone query meets none twice, so it is 0 until a second has the same subject.
    room: usize,
    /// The place in `ends` for a cell's index and a heading.
    places: HashMap<u32, Range<u32>, FixedState>,
    /// Those that are `stored`, and then those of the last scan.
    ends: Vec<Point>,
    stored: usize,
}

impl Memo {
    /// Call it before each query.
    pub(super) fn turn_to(&mut self, grid: &Grid) {
        let stops = &grid.map().stops;
        if self.subject.0.as_ptr() == Arc::as_ptr(stops) && self.subject.1 == grid.moves() {
            self.room = ALWAYS_KEPT.max(grid.map().exits.len() / CELLS_PER_KEPT);
        } else {
            (self.subject, self.room, self.stored) = ((Arc::downgrade(stops), grid.moves()), 0, 0);
            self.places.clear();
        }
    }

    /// The jump points that one leap reaches from `point`, which was entered along `heading` or is the start.
    #[inline(always)]
    pub(super) fn ends(
        &mut self,
        grid: &Grid,
        point: Point,
        heading: Option<Compass>,
        meter: &mut Meter<'_, Point>,
    ) -> Result<&[Point], Halt> {
        // A sweep that broke off is seldom met again, and would fill the room.
        let is_kept = |&heading: &Compass| self.places.len() < self.room && !is_sweep(grid, heading);
        let key = heading.filter(is_kept).map(|heading| point.index() as u32 * 8 + heading as u32);
        let place = match key.and_then(|key| self.places.get(&key)) {
            Some(place) => place.start as usize..place.end as usize,
            None => self.scan(grid, point, heading, key, meter)?,
        };
        Ok(&self.ends[place])
    }

    #[inline(never)]
    fn scan(
        &mut self,
        grid: &Grid,
        point: Point,
        heading: Option<Compass>,
        key: Option<u32>,
        meter: &mut Meter<'_, Point>,
    ) -> Result<Range<usize>, Halt> {
        let stops = stops_of(grid, meter)?;
        self.ends.truncate(self.stored);
        meter.reserve(&mut self.ends, MOST_FOUND)?;
        Scan { grid, stops, found: &mut self.ends }.from(point, heading);
        let place = self.stored..self.ends.len();
        // The search goes on without, where memory is short.
        if let Some(key) = key.filter(|_| u32::try_from(place.end).is_ok() && self.make_room(meter).is_ok()) {
            self.places.insert(key, place.start as u32..place.end as u32);
            self.stored = place.end;
        }
        Ok(place)
    }

    fn make_room(&mut self, meter: &mut Meter<'_, Point>) -> Result<(), Halt> {
        if self.places.len() == self.places.capacity() {
            let more = self.places.len().max(64);
            meter.reserve_bytes(more * 2 * size_of::<(u32, Range<u32>)>())?;
            self.places.try_reserve(more)?;
        }
        Ok(())
    }
}

/// The map's stops. The first search that needs them makes them, within its own limit on memory.
#[inline]
fn stops_of<'a>(grid: &'a Grid, meter: &mut Meter<'_, Point>) -> Result<&'a Stops, Halt> {
    let map = grid.map();
    if let Some(stops) = map.stops.get() {
        return Ok(stops);
    }
    meter.reserve_bytes(Stops::bytes(map.terrain().height(), map.terrain().width()))?;
    let stops = Stops::new(&map.exits, map.terrain().width())?;
    Ok(map.stops.get_or_init(|| stops))
}
