//! Measures the routes from each stop to those around it.

use statewalk::{Halt, Meter};

use super::borders::{Borders, is_sparse_and_open};
use super::distances::{Distances, Link};
use super::leg::Leg;
use super::proof;
use crate::robot::State;
use crate::robot::flood::Flood;
use crate::robot::floor::Spot;
use crate::robot::site::Site;

/// All floods together may visit this many cells, or each cell of the floor this often if that is more.
const FLOOD_CELLS: usize = 30_000_000;
const FLOODS_PER_CELL: usize = 12;
/// What the distances, the ring and the bound hold for each stop and for each link.
const BYTES_PER_STOP: usize = 512;
const BYTES_PER_LINK: usize = 3 * size_of::<Link>();

pub(super) struct Survey {
    stops: Vec<Spot>,
    /// For each stop that is done, its nearest dirt, and a distance that no other dirt is below.
    surroundings: Vec<(Vec<Link>, u32)>,
    /// What the flood from the next stop has found, and the cells that it has visited.
    progress: Option<(Vec<Link>, usize)>,
    flood: Flood,
    borders: Borders,
}

impl Survey {
    pub(super) fn new(site: &Site) -> Self {
        let stops: Vec<Spot> = site.dirt.iter().copied().chain([site.origin]).collect();
        let borders = Borders::new(site, vec![0; stops.len()]);
        Self { stops, surroundings: Vec::new(), progress: None, flood: Flood::default(), borders }
    }

    /// The distances, and the borders between the stops' territories. With few enough stops for a proof,
    /// every distance is exact and no borders are needed.
    pub(super) fn finish(
        &mut self,
        site: &Site,
        meter: &mut Meter<'_, State>,
    ) -> Result<(Distances, Vec<Leg>), Halt> {
        while self.surroundings.len() < self.stops.len() {
            let surroundings = self.look_around(site, meter)?;
            self.surroundings.push(surroundings);
            if is_sparse_and_open(site) {
                // Such an expansion is slow, so the driver looks at the clock after each.
                return Err(Halt::pause());
            }
        }
        let borders = if site.dirt.len() <= proof::MAX_DIRT {
            Vec::new()
        } else {
            self.borders.find(site, &self.stops, meter)?
        };
        let (stops, surroundings) = (std::mem::take(&mut self.stops), std::mem::take(&mut self.surroundings));
        Ok((Distances::new(stops, site.floor.is_open, surroundings, &borders), borders))
    }

    /// How much dirt to find from each stop, and the most cells to visit for that.
    fn reach(site: &Site) -> (usize, usize) {
        let count = site.dirt.len();
        if count <= proof::MAX_DIRT {
            return (count, usize::MAX);
        }
        let wanted = if site.floor.is_open { 8 } else { (2_000_000 / count).clamp(12, 48) };
        (wanted, FLOOD_CELLS.max(FLOODS_PER_CELL * site.floor.area()) / count)
    }

    fn look_around(&mut self, site: &Site, meter: &mut Meter<'_, State>) -> Result<(Vec<Link>, u32), Halt> {
        let (floor, here) = (&site.floor, self.stops[self.surroundings.len()]);
        let (wanted, max_cells) = Self::reach(site);
        let measures_each = is_sparse_and_open(site);
        let (found, cells) = match &mut self.progress {
            Some(progress) => progress,
            none => {
                if !measures_each {
                    self.flood.reserve(floor, meter)?;
                    self.flood.restart(floor, here, None);
                }
                meter.reserve_bytes(BYTES_PER_STOP + wanted * BYTES_PER_LINK)?;
                none.insert((Vec::with_capacity(wanted), 0))
            }
        };
        let mut radius = 0;
        if measures_each {
            meter.expand(&site.start.at(here))?;
            let mut links: Vec<Link> =
                (0..).zip(&site.dirt).map(|(to, &spot)| Link { length: here.manhattan(spot), to }).collect();
            links.select_nth_unstable(wanted - 1);
            found.extend(&links[..wanted]);
        }
        while found.len() < wanted && *cells < max_cells {
            let Some((spot, length)) = self.flood.expand(floor, &site.start, meter)? else { break };
            found.extend(site.dirt_number(spot).map(|number| Link { length, to: number as u32 }));
            (*cells, radius) = (*cells + 1, length);
        }
        Ok((self.progress.take().map_or_else(Vec::new, |(found, _)| found), radius))
    }
}
