//! A* search: the loop in `best_first.rs`, in the order of cost plus estimate.

use std::sync::Arc;

use super::best_first::BestFirstSearch;
use crate::engine::ByTotalCost;
use crate::heuristic::Heuristic;
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::SearchStrategy;

/// A*: expands states in order of their cost plus their estimate. Ties go to the smaller estimate, though only roughly
/// while few states are open and costs are small whole numbers.
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest), for any heuristic that never overestimates. It need
///   not be consistent: a state that is reached more cheaply is expanded again.
/// - **Time and memory:** it expands each state whose cost plus estimate is below the answer, and keeps
///   every state that it reaches.
/// - **Choose it** when there is a heuristic and those states fit in memory. It also maximises a
///   [`Reward`](crate::Reward).
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 1], |&n| n == 100);
/// let outcome = AStar::new(|_: &_, n: &i32| n.abs_diff(100)).solve(&problem)?;
/// assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(100), 100));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct AStar<H, D = NoDominance> {
    heuristic: Arc<H>,
    dominance: D,
}

impl<H> AStar<H> {
    /// A* guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), dominance: NoDominance }
    }
}

pruned_by!(AStar<H> { heuristic });

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P> for AStar<H, D> {
    type Search = BestFirstSearch<P, ByTotalCost, Arc<H>, D>;

    fn begin(&self, _: &P) -> Self::Search {
        BestFirstSearch::new(ByTotalCost, Arc::clone(&self.heuristic), self.dominance.clone())
    }
}
