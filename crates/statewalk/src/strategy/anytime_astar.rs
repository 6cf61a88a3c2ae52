//! Anytime A*.

use std::sync::Arc;

use super::best_first::{BestFirstSearch, expand_apart, tables};
use super::weighted_order::{ByWeightedCost, Reopening, factor_above};
use crate::engine::Order;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, PathOf, Result, Solution, Verdict};
use crate::problem::{Cost, Dominance, NoDominance, Scalable, SearchProblem, is_below, larger, smaller};
use crate::run::{Known, Search, SearchStrategy, TablesOf};
use crate::store::{Entry, Node, NodeStatus};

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
/// - **Time and memory:** the first solution comes as quickly as from [`WeightedAStar`](super::WeightedAStar). The proof takes
///   more expansions than [`AStar`](super::AStar): with a consistent heuristic, about three for each state at most.
/// - **Choose it** when there is a deadline, and the best plan by then is wanted.
///
/// ```
/// use statewalk::prelude::*;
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
pub struct AnytimeAStar<H, D = NoDominance> {
    heuristic: Arc<H>,
    weight: f64,
    dominance: D,
}

impl<H> AnytimeAStar<H> {
    /// The weight is as for [`WeightedAStar::new`](super::WeightedAStar::new). A larger one finds a first solution sooner.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self { heuristic: Arc::new(heuristic), weight, dominance: NoDominance }
    }
}

pruned_by!(AnytimeAStar<H> { heuristic, weight });

impl<P: SearchProblem<Cost: Scalable>, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P>
    for AnytimeAStar<H, D>
{
    type Search = AnytimeAStarSearch<P, H, D>;

    fn begin(&self, _: &P) -> Self::Search {
        let order = ByWeightedCost::new(self.weight, Reopening::Deferred, D::PRUNES);
        let weighted = BestFirstSearch::new(order, self.heuristic.clone(), self.dominance.clone());
        AnytimeAStarSearch { weighted, best: None, lower_bound: Cost::zero(), is_ordered: true }
    }
}

pub struct AnytimeAStarSearch<P: SearchProblem, H, D> {
    weighted: BestFirstSearch<P, ByWeightedCost<P::Cost>, Arc<H>, D>,
    best: Option<PathOf<P>>,
    lower_bound: P::Cost,
    /// Whether the open list is in the order of the current weight.
    is_ordered: bool,
}

/// How a pass with one weight ends.
enum Pass<P: SearchProblem> {
    Found(PathOf<P>),
    /// The best solution is within the weight, or there is none.
    Done,
    /// It expands the same states too often.
    Wasteful,
}

impl<P: SearchProblem<Cost: Scalable>, H: Heuristic<P>, D: Dominance<P>> Search<P>
    for AnytimeAStarSearch<P, H, D>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        loop {
            let pass = self.finish_pass(problem, meter)?;
            let (states, guide) = (tables(&mut self.weighted.states, problem), &mut self.weighted.guide);
            let weight = guide.order.weight;
            match pass {
                Pass::Found(ref path) => {
                    guide.order.ceiling = Some(path.cost());
                    self.best = Some(path.clone());
                }
                // A deferred gain leads to no new state, unless the more expensive path overflowed or met a ceiling.
                Pass::Done
                    if self.best.is_none()
                        && (weight == 1.0
                            || !(states.table.has_overflowed() || states.table.ceiling.is_some())) =>
                {
                    return states.check_exhausted(problem, meter).map(|()| Verdict::Unsolvable);
                }
                _ => {}
            }
            let factor = if weight == 1.0 { 1.0 } else { self.end_pass(problem).min(weight) };
            let halfway = ((1.0 + factor) / 2.0).min(HIGHEST_LATER_WEIGHT);
            let goes_on_weighted = halfway >= LOWEST_WEIGHT && !matches!(pass, Pass::Wasteful);
            self.weighted.guide.order.weight = if goes_on_weighted { halfway } else { 1.0 };
            self.is_ordered = false;
            if let Some(path) = self.best.clone().filter(|_| factor == 1.0) {
                return Ok(Verdict::solved(path, Guarantee::Cheapest));
            }
            if let Pass::Found(path) = pass {
                return Ok(Verdict::Improved(Solution::new(path, Guarantee::Bounded(factor))));
            }
        }
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        let (states, guide) = (tables(&mut self.weighted.states, problem), &mut self.weighted.guide);
        guide.order.ceiling = Some(known.ceiling(problem, &guide.heuristic)?);
        states.table.ceiling = guide.order.ceiling;
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.weighted.states.as_ref()?.start_estimate.map(|at_start| larger(at_start, self.lower_bound))
    }

    forward_search!(self => self.weighted; partial_path, nearest_path, reuse);

    fn release(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        tables.memory.free(std::mem::take(&mut self.weighted.guide.order.deferred));
        self.weighted.release(problem, tables);
    }
}

impl<P: SearchProblem<Cost: Scalable>, H: Heuristic<P>, D: Dominance<P>> AnytimeAStarSearch<P, H, D> {
    fn finish_pass(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Pass<P>> {
        let (states, guide) = (tables(&mut self.weighted.states, problem), &mut self.weighted.guide);
        states.start(problem, guide, meter)?;
        if !self.is_ordered {
            states.reorder(&mut guide.order, meter)?;
            self.is_ordered = true;
        }
        let is_weighted = guide.order.weight != 1.0;
        while let Some(Entry { id, priority, .. }) = states.peek::<ByWeightedCost<_>>(&mut meter.memory)?
            && is_below(priority, guide.order.ceiling)
        {
            if !is_weighted {
                self.lower_bound = larger(self.lower_bound, priority);
            }
            if problem.is_goal(states.table.state(id)) {
                let path = states.table.path_to(problem, id)?;
                states.close(id);
                return Ok(Pass::Found(path));
            }
            expand_apart(states, problem, guide, id, meter)?;
            // Only after an expansion, so that a new pass never comes between a halt and the repeat of that expansion.
            if is_weighted
                && meter.stats.expanded > EXPANSIONS_PER_STATE * states.tree().len().max(FEW_STATES) as u64
            {
                return Ok(Pass::Wasteful);
            }
        }
        Ok(Pass::Done)
    }

    /// Opens the states whose gains were deferred, and returns the factor that the best solution is then proved
    /// to be within. It reads every state, which is cheap beside a pass.
    fn end_pass(&mut self, problem: &P) -> f64 {
        let tree = &mut tables(&mut self.weighted.states, problem).table.registry.tree;
        let order = &mut self.weighted.guide.order;
        for (id, parent, cost) in order.deferred.drain(..) {
            let known = *tree.record(id);
            if cost.precedes(known.cost) {
                tree.relink(id, parent, Node { cost, status: NodeStatus::Open, ..known });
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
