//! Dijkstra's algorithm, or uniform-cost search.

use super::best_first::BestFirstSearch;
use crate::engine::ByCostAlone;
use crate::heuristic::Zero;
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::SearchStrategy;

/// Dijkstra's algorithm: expands states in order of their cost from the start.
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest).
/// - **Time and memory:** each state cheaper than the goal is expanded once, and kept. Its queue takes
///   about constant time for numbers, and logarithmic time for costs with no [`sort_key`](crate::Cost::sort_key).
/// - **Choose it** when costs vary and there is no heuristic.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::weighted(0, |&n| [(n + 1, 1.5), (n + 4, 5.0)], |&n| n == 5);
/// assert_eq!(Dijkstra::new().solve(&problem)?.cost(), Some(6.5));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra<D = NoDominance> {
    dominance: D,
}

uninformed!(Dijkstra);

impl<P: SearchProblem, D: Dominance<P> + Clone> SearchStrategy<P> for Dijkstra<D> {
    type Search = BestFirstSearch<P, ByCostAlone, Zero, D>;

    fn begin(&self, _: &P) -> Self::Search {
        BestFirstSearch::new(ByCostAlone, Zero::new(), self.dominance.clone())
    }
}
