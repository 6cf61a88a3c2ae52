//! Three strategies of this puzzle alone, which clean the dirt in an order given by a simple rule.

mod nearest;
mod sweep;

use std::fmt;

use statewalk::{Guarantee, Halt, Meter, PathOf, Search, SearchError, SearchStrategy, Solution, Verdict};

use super::floor::Spot;
use super::walker::Walker;
use super::{Robot, State};
use nearest::Nearest;
use sweep::{Sweep, Take};

/// Cleans the dirt in a fixed order. It walks to each cell by a shortest route, vertically first on a floor
/// without walls, and cleans there and not on the way.
///
/// - **Guarantee:** [`None`](Guarantee::None).
/// - **Time and memory:** without walls, about in proportion to the floor plus the plan. An expansion is a
///   step of the plan, or a cell visited to find the next dirt or the route there.
#[derive(Clone, Copy, Debug)]
pub struct Tour {
    sweep: Option<Take>,
}

impl Tour {
    /// Always the closest dirt by route; on a tie, the first in reading order.
    pub fn nearest() -> Self {
        Self { sweep: None }
    }

    /// The order in which a queue yields the cells, from the robot's. Neighbours enter in the order up, down,
    /// left, right, and are marked on entering.
    pub fn bfs_sweep() -> Self {
        Self { sweep: Some(Take::Oldest) }
    }

    /// As [`bfs_sweep`](Self::bfs_sweep) with a stack: the neighbour that entered last is taken first.
    pub fn dfs_sweep() -> Self {
        Self { sweep: Some(Take::Newest) }
    }
}

impl SearchStrategy<Robot> for Tour {
    type Search = TourSearch;

    fn begin(&self, robot: &Robot) -> TourSearch {
        let rule = match self.sweep {
            Some(take) => Rule::Sweep(Sweep::new(take)),
            None => Rule::Nearest(Nearest::default()),
        };
        TourSearch { rule, walker: Walker::new(robot), destination: None }
    }
}

enum Rule {
    Nearest(Nearest),
    Sweep(Sweep),
}

/// A [`Tour`] in progress.
pub struct TourSearch {
    rule: Rule,
    walker: Walker,
    destination: Option<Spot>,
}

impl TourSearch {
    /// The whole plan with the bytes that it has been charged, on a floor whose dirt is all in reach.
    pub(super) fn walk(
        &mut self,
        robot: &Robot,
        meter: &mut Meter<'_, State>,
    ) -> Result<(PathOf<Robot>, usize), Halt> {
        while self.walker.path().end().dirt_left() > 0 {
            if self.destination.is_none() {
                self.destination = match &mut self.rule {
                    Rule::Nearest(nearest) => {
                        nearest.next_dirt(&robot.site, self.walker.path().end(), meter)?
                    }
                    Rule::Sweep(sweep) => sweep.next_dirt(&robot.site, self.walker.path().end(), meter)?,
                };
            }
            self.walker.clean(robot, self.destination.ok_or(SearchError::BrokenPath)?, meter)?;
            self.destination = None;
        }
        Ok(self.walker.finish(robot))
    }
}

impl Search<Robot> for TourSearch {
    fn advance(&mut self, robot: &Robot, meter: &mut Meter<'_, State>) -> Result<Verdict<Robot>, Halt> {
        if robot.unreachable_dirt().is_some() {
            return Ok(Verdict::Unsolvable);
        }
        Ok(Verdict::Solved(Solution::new(self.walk(robot, meter)?.0, Guarantee::None)))
    }

    fn partial_path(&self, _robot: &Robot) -> Option<PathOf<Robot>> {
        // A copy of a long plan could be what exhausts the memory.
        const MAX_COPIED_STEPS: usize = 1 << 18;
        Some(self.walker.path()).filter(|path| path.actions().len() <= MAX_COPIED_STEPS).cloned()
    }
}

impl fmt::Debug for TourSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TourSearch").finish_non_exhaustive()
    }
}
