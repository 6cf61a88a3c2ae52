//! The robot's default strategy. It chooses the order of the dirty cells, and walks by shortest routes.
//!
//! | Module | Job |
//! |---|---|
//! | `survey`, `borders`, `territories` | Measure the floor |
//! | `distances`, `leg` | Give the moves between two stops |
//! | `planner` | Run those below in turn |
//! | `sketch` | Draw a first order |
//! | `local_search`, `ring` | Shorten an order |
//! | `proof` | Find and prove the shortest order of a few stops |
//! | `tree_bound`, `tree` | Bound the moves for many stops |

mod borders;
mod distances;
mod leg;
mod local_search;
mod planner;
mod proof;
mod ring;
mod sketch;
mod survey;
mod territories;
mod tree;
mod tree_bound;

use std::fmt;

use statewalk::{Guarantee, Halt, Meter, PathOf, Search, SearchStrategy, Solution, SolutionOf, Verdict};

use super::tour::TourSearch;
use super::walker::Walker;
use super::{Command, Robot, State, Tour};
use planner::Planner;
use survey::Survey;

/// Above this many dirty cells, the first plan is the last: by default, and in a thorough search.
const MAX_PLANNED_DIRT: usize = 300_000;
const MAX_THOROUGH_DIRT: usize = 500_000;
/// A better order is walked once the planner has taken a step for so many expansions of the last walk, which
/// keeps walking to a small share of the time.
const WALK_EXPANSIONS_PER_STEP: u64 = 2_000;

/// Searches for the order in which to clean, and not cell by cell. It suits floors of every size.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest) up to 40 dirty cells, and beyond if it finds a proof.
///   Otherwise [`Bounded`](Guarantee::Bounded), by the ratio of the cost to the outcome's
///   [lower bound](statewalk::Outcome::lower_bound).
/// - **Limits:** its first plan is that of [`Tour::nearest`]. From then on, a stopped outcome holds the best
///   plan so far.
/// - **Effort** is counted and not timed, so a floor always gets the same plan. An expansion is a step of a
///   plan, a cell visited to measure a route, an attempt to shorten the order, or a step towards the bound.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::robot::{DirtToDirt, Robot};
///
/// let robot = Robot::generate(14, 14, 0.2, 1)?;
/// let outcome = DirtToDirt::new().solve(&robot)?;
/// assert_eq!(outcome.solution().unwrap().guarantee(), Guarantee::Cheapest);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DirtToDirt {
    is_thorough: bool,
}

impl DirtToDirt {
    /// The strategy.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to go on shortening the plan of a large floor for a minute or more, where the default ends after
    /// about ten seconds. It changes nothing up to 20,000 dirty cells.
    #[must_use]
    pub fn thorough(self, is_thorough: bool) -> Self {
        Self { is_thorough }
    }
}

impl SearchStrategy<Robot> for DirtToDirt {
    type Search = DirtToDirtSearch;

    fn begin(&self, robot: &Robot) -> DirtToDirtSearch {
        let cleaning = robot.cleaning(robot.site.dirt.len());
        DirtToDirtSearch {
            phase: Phase::Touring(Box::new(Tour::nearest().begin(robot))),
            best: Best { order: Vec::new(), cost: u64::MAX, bytes: 0 },
            walker: Walker::new(robot),
            walk: None,
            cleaning,
            is_thorough: self.is_thorough,
            lower_bound: robot.manhattan(&robot.site.start),
        }
    }
}

/// A [`DirtToDirt`] in progress.
pub struct DirtToDirtSearch {
    phase: Phase,
    best: Best,
    walker: Walker,
    walk: Option<Walk>,
    cleaning: u64,
    lower_bound: u64,
    is_thorough: bool,
}

enum Phase {
    Touring(Box<TourSearch>),
    Surveying(Box<Survey>),
    Planning { planner: Box<Planner>, walked_moves: u64, steps_to_walk: u64 },
    Finishing,
}

/// The plan that the driver holds.
struct Best {
    order: Vec<u32>,
    cost: u64,
    bytes: usize,
}

/// An order that is being turned into a plan.
struct Walk {
    order: Vec<u32>,
    /// The meter's count when it began.
    expanded: u64,
}

impl Search<Robot> for DirtToDirtSearch {
    fn advance(&mut self, robot: &Robot, meter: &mut Meter<'_, State>) -> Result<Verdict<Robot>, Halt> {
        if robot.unreachable_dirt().is_some() {
            return Ok(Verdict::Unsolvable);
        }
        if let Some(walk) = &self.walk {
            let (path, bytes) = self.walker.clean_all(robot, &walk.order, meter)?;
            if let Phase::Planning { steps_to_walk, .. } = &mut self.phase {
                *steps_to_walk = (meter.stats().expanded() - walk.expanded) / WALK_EXPANSIONS_PER_STEP;
            }
            self.walk = None;
            return self.offer(robot, path, bytes, meter);
        }
        match &mut self.phase {
            Phase::Touring(tour) => {
                let (path, bytes) = tour.walk(robot, meter)?;
                let max_dirt = if self.is_thorough { MAX_THOROUGH_DIRT } else { MAX_PLANNED_DIRT };
                if robot.site.dirt.len() > max_dirt || path.cost() <= self.lower_bound {
                    return Ok(Verdict::Solved(self.solution(path)));
                }
                self.phase = Phase::Surveying(Box::new(Survey::new(&robot.site)));
                return self.offer(robot, path, bytes, meter);
            }
            Phase::Surveying(survey) => {
                let (distances, borders) = survey.finish(&robot.site, meter)?;
                let planner = Box::new(Planner::new(distances, borders, &self.best.order, self.is_thorough));
                self.phase = Phase::Planning {
                    walked_moves: self.best.cost - self.cleaning,
                    planner,
                    steps_to_walk: 0,
                };
            }
            Phase::Planning { planner, walked_moves, steps_to_walk } => {
                // All is decided between whole steps, so that pauses change no plan.
                planner.step(&robot.site, meter)?;
                *steps_to_walk = steps_to_walk.saturating_sub(1);
                self.lower_bound = self.lower_bound.max(planner.least_moves() + self.cleaning);
                if planner.moves() < *walked_moves && (*steps_to_walk == 0 || planner.is_done()) {
                    *walked_moves = planner.moves();
                    self.walk = Some(Walk { order: planner.order(), expanded: meter.stats().expanded() });
                }
                if planner.is_done() {
                    self.phase = Phase::Finishing;
                }
            }
            Phase::Finishing => {
                let (path, _) = self.walker.clean_all(robot, &self.best.order, meter)?;
                return Ok(Verdict::Solved(self.solution(path)));
            }
        }
        // Expansions differ in cost by a factor of thousands, so the driver cannot pace this search by them.
        Err(Halt::pause())
    }

    fn lower_bound(&self) -> Option<u64> {
        Some(self.lower_bound)
    }

    fn partial_path(&self, robot: &Robot) -> Option<PathOf<Robot>> {
        if let Phase::Touring(tour) = &self.phase { tour.partial_path(robot) } else { None }
    }
}

impl DirtToDirtSearch {
    /// Hands `path` to the driver if it is the best so far. With walls, the planner's lengths are estimates.
    fn offer(
        &mut self,
        robot: &Robot,
        path: PathOf<Robot>,
        bytes: usize,
        meter: &mut Meter<'_, State>,
    ) -> Result<Verdict<Robot>, Halt> {
        if path.cost() >= self.best.cost {
            meter.release_bytes(bytes);
            return Err(Halt::pause());
        }
        let cleans = path.actions().iter().zip(path.states()).filter(|step| *step.0 == Command::Clean);
        let order =
            cleans.filter_map(|(_, state)| robot.site.dirt_number(state.spot())).map(|number| number as u32);
        meter.release_bytes(self.best.bytes);
        self.best = Best { order: order.collect(), cost: path.cost(), bytes };
        Ok(Verdict::Improved(self.solution(path)))
    }

    fn solution(&self, path: PathOf<Robot>) -> SolutionOf<Robot> {
        let guarantee = match (path.cost(), self.lower_bound) {
            (cost, bound) if cost <= bound => Guarantee::Cheapest,
            (_, 0) => Guarantee::None,
            (cost, bound) => Guarantee::Bounded((cost as f64 / bound as f64).next_up()),
        };
        Solution::new(path, guarantee)
    }
}

impl fmt::Debug for DirtToDirtSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DirtToDirtSearch").field("lower_bound", &self.lower_bound).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
