//! Anytime A*.

use super::pruned::Prunable;
use super::weighted_astar::WeightedAStar;
use super::weighted_order::{Reopening, factor_above};
use crate::cost::{Cost, ScalarCost, larger, smaller};
use crate::dominance::{NoPruning, Pruner};
use crate::engine::Order;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::open_list::Entry;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::{Guarantee, Solution};
use crate::store::{Node, Status};

/// Weights after the first are at most this, so that a huge one does not make for many passes.
const HIGHEST_LATER_WEIGHT: f64 = 4.0;
/// A pass with a lower weight is about as long as the proof.
const LOWEST_WEIGHT: f64 = 1.02;
/// Once the search has made this many expansions for each state, weights no longer pay, and it goes on as A*.
const EXPANSIONS_PER_STATE: u64 = 2;
/// A search with fewer states is too short for that to matter.
const FEW_STATES: usize = 10_000;

/// Weighted A* that goes on after its first solution, with lower and lower weights, until the last solution is
/// proved cheapest. Each pass builds on the one before, as in the ARA* of Likhachev, Gordon and Thrun.
///
/// [`Observer::on_solution`](crate::Observer::on_solution) sees each with its bound, and an outcome that a
/// limit has stopped keeps the best.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest) if it finishes, and [`Bounded`](Guarantee::Bounded) by
///   at most the weight before, for a heuristic that never overestimates.
/// - **Time and memory:** the first solution comes as quickly as from [`WeightedAStar`]. The proof takes
///   more expansions than [`AStar`](super::AStar): with a consistent heuristic, about three for each state at most.
/// - **Choose it** when there is a deadline, and the best plan by then is wanted.
///
/// ```
/// use statewalk::{Observer, prelude::*};
///
/// let problem = FnProblem::weighted(0_u32, |&n| [(n + 1, 1), (n + 10, 15)], |&n| n == 10);
/// let strategy = AnytimeAStar::new(|_: &_, n: &u32| n.abs_diff(10), 3.0);
/// let mut seen = Vec::new();
/// let mut observer = Observer::new().on_solution(|found| seen.push((found.cost(), found.guarantee())));
/// assert!(strategy.solve_observed(&problem, &Limits::new(), &mut observer)?.is_solved());
/// drop(observer);
/// assert_eq!((seen[0], seen[seen.len() - 1]), ((15, Guarantee::Bounded(1.5)), (10, Guarantee::Cheapest)));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnytimeAStar<H>(WeightedAStar<H>);

impl<H> AnytimeAStar<H> {
    /// The weight is as for [`WeightedAStar::new`]. A larger one finds a first solution sooner.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self(WeightedAStar::new(heuristic, weight))
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> SearchStrategy<P> for AnytimeAStar<H> {
    type Search = AnytimeAStarSearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> Prunable<P> for AnytimeAStar<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = AnytimeAStarSearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        let mut weighted = self.0.begin_with(problem, pruner);
        weighted.tables.search.open.order.reopening = Reopening::Deferred.unless(X::PRUNES);
        AnytimeAStarSearch { weighted, best: None, lower_bound: Cost::zero(), is_ordered: true }
    }
}

pub struct AnytimeAStarSearch<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>, X: Pruner<P, P::Cost>> {
    weighted: <WeightedAStar<H> as Prunable<P>>::With<X>,
    best: Option<Path<P>>,
    lower_bound: P::Cost,
    /// Whether the open list is in the order of the current weight.
    is_ordered: bool,
}

/// How a pass with one weight ends.
enum Pass<P: SearchProblem> {
    Found(Path<P>),
    /// The best solution is within the weight, or there is none.
    Done,
    /// It expands the same states too often.
    Wasteful,
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P>
    for AnytimeAStarSearch<P, H, X>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        loop {
            let pass = self.finish_pass(problem, meter)?;
            let search = &mut self.weighted.tables.search;
            let weight = search.open.order.weight;
            match pass {
                Pass::Found(ref path) => {
                    search.open.order.ceiling = Some(path.cost());
                    self.best = Some(path.clone());
                }
                // A deferred gain leads to no new state, unless the dearer way overflowed.
                Pass::Done if self.best.is_none() && (weight == 1.0 || !search.table.has_overflowed()) => {
                    return search.exhausted(problem, meter);
                }
                _ => {}
            }
            let factor = if weight == 1.0 { 1.0 } else { self.end_pass().min(weight) };
            let halfway = ((1.0 + factor) / 2.0).min(HIGHEST_LATER_WEIGHT);
            let goes_on_weighted = halfway >= LOWEST_WEIGHT && !matches!(pass, Pass::Wasteful);
            self.weighted.tables.search.open.order.weight = if goes_on_weighted { halfway } else { 1.0 };
            self.is_ordered = false;
            if let Some(path) = self.best.clone().filter(|_| factor == 1.0) {
                return Ok(Verdict::Solved(Solution::new(path, Guarantee::Cheapest)));
            }
            if let Pass::Found(path) = pass {
                return Ok(Verdict::Improved(Solution::new(path, Guarantee::Bounded(factor))));
            }
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.weighted.tables.search.start_estimate.map(|at_start| larger(at_start, self.lower_bound))
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.weighted.partial_path(problem)
    }

    fn nearest_path(&self, problem: &P) -> Option<Path<P>> {
        self.weighted.nearest_path(problem)
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>, X: Pruner<P, P::Cost>> AnytimeAStarSearch<P, H, X> {
    fn finish_pass(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Pass<P>, Halt> {
        let (search, heuristic) = (&mut self.weighted.tables.search, &self.weighted.heuristic);
        search.open.order.guarantee()?;
        search.start(problem, heuristic, meter)?;
        if !self.is_ordered {
            search.reorder(meter)?;
            self.is_ordered = true;
        }
        while let Some(Entry { id, priority, .. }) = search.peek(&mut meter.memory)? {
            let order = &search.open.order;
            if !order.is_below_ceiling(priority.whole) {
                break;
            }
            if order.weight == 1.0 {
                self.lower_bound = larger(self.lower_bound, priority.whole);
            } else if !search.is_interrupted
                && meter.stats.expanded > EXPANSIONS_PER_STATE * search.tree().len().max(FEW_STATES) as u64
            {
                return Ok(Pass::Wasteful);
            }
            if problem.is_goal(search.table.state(id)) {
                let path = search.table.path_to(problem, id)?;
                search.close(id);
                return Ok(Pass::Found(path));
            }
            search.expand_and_close(problem, heuristic, id, meter)?;
        }
        Ok(Pass::Done)
    }

    /// Opens the states whose gains were deferred, and returns the factor that the best solution is then proved
    /// to be within. It reads every state, which is cheap beside a pass.
    fn end_pass(&mut self) -> f64 {
        let search = &mut self.weighted.tables.search;
        let (tree, order) = (&mut search.table.registry.tree, &mut search.open.order);
        for (id, parent, cost) in order.deferred.drain(..) {
            let known = *tree.record(id);
            if cost.precedes(known.cost) {
                tree.relink(id, parent, Node { cost, status: Status::Open, ..known });
            }
        }
        // A cheaper solution would have to pass through a state that is open.
        let open = tree.records().filter(|node| node.is_open() && order.rank(**node).is_ok());
        let least_open = open.filter_map(|node| node.cost.checked_add(node.estimate)).reduce(smaller);
        self.lower_bound = least_open.into_iter().fold(self.lower_bound, larger);
        match (order.ceiling, least_open) {
            (None, _) => f64::INFINITY,
            (Some(cost), Some(_)) if self.lower_bound < cost => factor_above(cost, self.lower_bound),
            (Some(_), _) => 1.0,
        }
    }
}
