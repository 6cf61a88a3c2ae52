//! Weighted A*.

use std::sync::Arc;

use super::best_first::BestFirstSearch;
use super::weighted_order::{ByWeightedCost, Reopening};
use crate::heuristic::Heuristic;
use crate::problem::{Dominance, NoDominance, Scalable, SearchProblem};
use crate::run::SearchStrategy;

/// A* with its estimates multiplied by a weight, so that it heads for a goal and proves less.
///
/// - **Guarantee:** [`Bounded`](crate::Guarantee::Bounded) by the weight, for a heuristic that never overestimates.
/// - **Time and memory:** often far less than [`AStar`](super::AStar), even at a weight of 1.5. Where many paths lead
///   to each state, as in a maze, it can expand far more, unless it is told not to [reopen](Self::reopen).
/// - **Choose it** when A* is too slow, and nearly cheapest will do.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_u32, |&n| [n + 1, n + 7], |&n| n == 30);
/// let outcome = WeightedAStar::new(|_: &_, n: &u32| n.abs_diff(30) / 7, 1.5).solve(&problem)?;
/// assert_eq!(outcome.solution().unwrap().guarantee(), Guarantee::Bounded(1.5));
/// assert!(outcome.cost() <= Some(9)); // The cheapest is 6.
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WeightedAStar<H, D = NoDominance> {
    heuristic: Arc<H>,
    weight: f64,
    reopening: Reopening,
    dominance: D,
}

impl<H> WeightedAStar<H> {
    /// The weight must be finite and at least 1, or searching is an [`Unsuitable`](crate::SearchError::Unsuitable) error.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self { heuristic: Arc::new(heuristic), weight, reopening: Reopening::Always, dominance: NoDominance }
    }
}

impl<H, D> WeightedAStar<H, D> {
    /// Whether to expand a state again when it is reached more cheaply. It is on by default.
    ///
    /// Without it no state is expanded twice. The factor is then still the weight if the heuristic is *consistent*, so
    /// that its estimate never falls by more than a step costs. If the search sees otherwise, it gives a larger factor,
    /// which is true. A search that is [pruned](Self::pruned_by) always reopens.
    #[must_use]
    pub fn reopen(self, reopens: bool) -> Self {
        Self { reopening: if reopens { Reopening::Always } else { Reopening::Never }, ..self }
    }
}

pruned_by!(WeightedAStar<H> { heuristic, weight, reopening });

impl<P: SearchProblem<Cost: Scalable>, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P>
    for WeightedAStar<H, D>
{
    type Search = BestFirstSearch<P, ByWeightedCost<P::Cost>, Arc<H>, D>;

    fn begin(&self, _: &P) -> Self::Search {
        let order = ByWeightedCost::new(self.weight, self.reopening, D::PRUNES);
        BestFirstSearch::new(order, Arc::clone(&self.heuristic), self.dominance.clone())
    }
}
