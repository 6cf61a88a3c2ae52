//! Dijkstra's algorithm, or uniform-cost search.

use super::pruned::Prunable;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BestFirst, ByCostAlone};
use crate::heuristic::Zero;
use crate::{Cost, Guarantee, Halt, Meter, Search, SearchProblem, SearchStrategy, Verdict};

/// Dijkstra's algorithm: expands states in order of their cost from the start.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest).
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
    type Search = DijkstraSearch<P, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem> Prunable<P> for Dijkstra {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = DijkstraSearch<P, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        DijkstraSearch(BestFirst::pruned(problem, ByCostAlone, pruner()))
    }
}

pub struct DijkstraSearch<P: SearchProblem, X>(BestFirst<P::State, P::Action, P::Cost, ByCostAlone, X>);

impl<P: SearchProblem, X: Pruner<P, P::Cost>> Search<P> for DijkstraSearch<P, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.0.solve(problem, &Zero::new(), meter, Guarantee::Cheapest)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.0.highest_priority).filter(|_| !P::Cost::IS_REWARD)
    }
}
