//! The robot's strong admissible estimate.

use statewalk::Heuristic;

use super::estimates::MAX_SCANNED_DIRT;
use super::floor::Spot;
use super::site::Site;
use super::{Command, Robot, State};

/// A tree takes time in the square of its size, so above this many dirty cells none is built.
const MAX_TREE_DIRT: usize = 512;

/// The distance to the nearest dirt, plus a minimum spanning tree of the dirt, plus the cleaning.
/// It is admissible, and only a `CLEAN` makes it build a new tree.
///
/// Distances go round walls, from a table that the first estimate builds and the [`Robot`] keeps. It weakens
/// where that would be slow: to Manhattan distances if the table would pass 16 MiB, and to
/// [`Robot::manhattan`] while more than 512 cells are dirty.
#[derive(Clone, Copy, Debug)]
pub struct SpanningTree {
    is_from_start: bool,
}

impl SpanningTree {
    /// The estimate of the cost to a goal. It serves every floor.
    pub fn to_goal() -> Self {
        Self { is_from_start: false }
    }

    /// The estimate of the cost from the start, for searching backwards: its tree spans the cleaned cells.
    pub fn from_start() -> Self {
        Self { is_from_start: true }
    }
}

impl Heuristic<Robot> for SpanningTree {
    fn estimate(&self, robot: &Robot, state: &State) -> u64 {
        if self.is_from_start { cost_from_start(robot, state) } else { cost_to_goal(robot, state) }
    }

    #[inline]
    fn estimate_child(
        &self,
        robot: &Robot,
        parent: &State,
        parent_estimate: u64,
        command: &Command,
        child: &State,
    ) -> Option<u64> {
        if self.is_from_start || *command == Command::Clean || child.dirt_left() > MAX_TREE_DIRT {
            return Some(self.estimate(robot, child));
        }
        let ruler = Ruler::of(&robot.site);
        let nearest = |state: &State| ruler.nearest(state.spot(), state.dirt_numbers());
        Some((parent_estimate + nearest(child)).saturating_sub(nearest(parent)))
    }
}

fn cost_to_goal(robot: &Robot, state: &State) -> u64 {
    let left = state.dirt_left();
    if left > MAX_TREE_DIRT {
        return robot.manhattan(state);
    }
    let ruler = Ruler::of(&robot.site);
    ruler.nearest(state.spot(), state.dirt_numbers())
        + ruler.tree(state.dirt_numbers())
        + robot.cleaning(left)
}

fn cost_from_start(robot: &Robot, state: &State) -> u64 {
    let site = &*robot.site;
    let count = site.dirt.len() - state.dirt_left();
    if count > MAX_TREE_DIRT || site.dirt.len() > MAX_SCANNED_DIRT {
        return robot.manhattan_from_start(state);
    }
    let ruler = Ruler::of(site);
    let cleaned = || (0..site.dirt.len()).filter(|&number| !state.has_dirt(number));
    let moves = ruler.nearest(site.origin, cleaned())
        + ruler.tree(cleaned())
        + ruler.nearest(state.spot(), cleaned());
    (moves + robot.cleaning(count)).max(robot.manhattan_from_start(state))
}

struct Ruler<'a> {
    site: &'a Site,
    table: &'a [u32],
}

impl<'a> Ruler<'a> {
    #[inline]
    fn of(site: &'a Site) -> Self {
        Self { site, table: site.dirt_distances() }
    }

    #[inline]
    fn distance(&self, spot: Spot, number: usize) -> u32 {
        if self.table.is_empty() {
            spot.manhattan(self.site.dirt[number])
        } else {
            self.table[self.site.floor.index(spot) * self.site.dirt.len() + number]
        }
    }

    #[inline]
    fn nearest(&self, spot: Spot, dirt: impl Iterator<Item = usize>) -> u64 {
        dirt.map(|number| self.distance(spot, number)).min().unwrap_or(0).into()
    }

    /// The weight of a minimum spanning tree, by Prim's algorithm.
    fn tree(&self, dirt: impl Iterator<Item = usize>) -> u64 {
        let mut outside = Vec::with_capacity(64);
        outside.extend(dirt.map(|number| (number as u32, u32::MAX)));
        let Some((mut newest, _)) = outside.pop() else { return 0 };
        let mut weight = 0;
        while !outside.is_empty() {
            let (spot, mut closest) = (self.site.dirt[newest as usize], u64::MAX);
            for (index, (number, gap)) in (0..).zip(&mut outside) {
                *gap = (*gap).min(self.distance(spot, *number as usize));
                // The gap above the index, so that finding the least takes no branch.
                closest = closest.min(u64::from(*gap) << 32 | index);
            }
            newest = outside.swap_remove(closest as u32 as usize).0;
            weight += closest >> 32;
        }
        weight
    }
}
