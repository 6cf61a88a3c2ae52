//! A* search.

use std::sync::Arc;

use super::ordered::{OrderedOn, ordered};
use super::pruned::Prunable;
use super::tables::Guided;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::ByTotalCost;
use crate::heuristic::Heuristic;
use crate::problem::SearchProblem;
use crate::search_strategy::SearchStrategy;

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
pub struct AStar<H> {
    pub(super) heuristic: Arc<H>,
}

impl<H> AStar<H> {
    /// A* guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for AStar<H> {
    type Search = <Self as Prunable<P>>::With<NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for AStar<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = Guided<OrderedOn<P, ByTotalCost, X>, Arc<H>>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        Guided::new(ordered(problem, ByTotalCost, pruner()), Arc::clone(&self.heuristic))
    }
}
