//! Finds a few legs for each stop, among which is a minimum spanning tree of all pairs of stops.
//!
//! Each stop has a delay, which counts towards every leg at that stop.

use statewalk::{Halt, Meter};

use super::leg::{Leg, TICKS};
use super::territories::Territories;
use crate::robot::State;
use crate::robot::floor::Spot;
use crate::robot::site::Site;

/// Whether measuring every pair of stops is quicker than a pass over the floor.
pub(super) fn is_sparse_and_open(site: &Site) -> bool {
    site.floor.is_open && site.dirt.len().saturating_pow(2) <= 8 * site.floor.area()
}

pub(super) enum Borders {
    Flooded(Territories),
    Measured(AllPairs),
}

impl Borders {
    pub(super) fn new(site: &Site, delays: Vec<u32>) -> Self {
        if is_sparse_and_open(site) {
            Self::Measured(AllPairs::new(delays))
        } else {
            Self::Flooded(Territories::new(delays))
        }
    }

    pub(super) fn find(
        &mut self,
        site: &Site,
        stops: &[Spot],
        meter: &mut Meter<'_, State>,
    ) -> Result<Vec<Leg>, Halt> {
        match self {
            Self::Flooded(territories) => territories.borders(&site.floor, stops, &site.start, meter),
            Self::Measured(pairs) => pairs.borders(stops, &site.start, meter),
        }
    }
}

/// Prim's tree by Manhattan distance, and the leg from each stop to the nearest in each quadrant.
pub(super) struct AllPairs {
    delays: Vec<u32>,
    /// For each stop that is not in the tree, the ticks to the closest that is, that stop, and itself.
    outside: Vec<(u64, u32, u32)>,
    newest: u32,
    legs: Vec<Leg>,
}

impl AllPairs {
    fn new(delays: Vec<u32>) -> Self {
        let outside = (1..delays.len() as u32).map(|stop| (u64::MAX, 0, stop)).collect();
        Self { delays, outside, newest: 0, legs: Vec::new() }
    }

    fn borders(
        &mut self,
        stops: &[Spot],
        state: &State,
        meter: &mut Meter<'_, State>,
    ) -> Result<Vec<Leg>, Halt> {
        let (newest, here) = (self.newest, stops[self.newest as usize]);
        meter.expand(&state.at(here))?;
        let mut quadrants = [(u32::MAX, newest); 4];
        for (other, &there) in (0..).zip(stops).filter(|&(other, _)| other != newest) {
            let nearest = &mut quadrants
                [2 * usize::from(there.row < here.row) + usize::from(there.column < here.column)];
            *nearest = (here.manhattan(there), other).min(*nearest);
        }
        let found = quadrants.into_iter().filter(|&(_, other)| other != newest);
        self.legs.extend(found.map(|(length, other)| Leg::new(newest, other, length)));

        let delay = |stop: u32| u64::from(self.delays[stop as usize]);
        for entry in &mut self.outside {
            let ticks =
                u64::from(TICKS * here.manhattan(stops[entry.2 as usize])) + delay(newest) + delay(entry.2);
            *entry = (ticks, newest, entry.2).min(*entry);
        }
        let Some(closest) = (0..self.outside.len()).min_by_key(|&index| self.outside[index].0) else {
            return Ok(std::mem::take(&mut self.legs));
        };
        let (_, parent, stop) = self.outside.swap_remove(closest);
        self.legs.push(Leg::new(parent, stop, stops[parent as usize].manhattan(stops[stop as usize])));
        self.newest = stop;
        // Such an expansion is slow, so the driver looks at the clock after each.
        Err(Halt::pause())
    }
}
