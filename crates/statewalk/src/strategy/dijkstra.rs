//! Dijkstra's algorithm, or uniform-cost search.

use super::ordered::{OrderedOn, ordered};
use super::pruned::Prunable;
use super::tables::Guided;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::ByCostAlone;
use crate::heuristic::Zero;
use crate::problem::SearchProblem;
use crate::search_strategy::SearchStrategy;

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
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dijkstra {}

impl Dijkstra {
    /// The strategy.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: SearchProblem> SearchStrategy<P> for Dijkstra {
    type Search = <Self as Prunable<P>>::With<NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem> Prunable<P> for Dijkstra {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = Guided<OrderedOn<P, ByCostAlone, X>, Zero>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        Guided::new(ordered(problem, ByCostAlone, pruner()), Zero::new())
    }
}
