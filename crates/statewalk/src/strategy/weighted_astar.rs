//! Weighted A*.

use std::sync::Arc;

use super::ordered::{OrderedOn, ordered};
use super::pruned::Prunable;
use super::tables::Guided;
use super::weighted_order::{ByWeightedCost, Reopening};
use crate::cost::ScalarCost;
use crate::dominance::{NoPruning, Pruner};
use crate::heuristic::Heuristic;
use crate::problem::SearchProblem;
use crate::search_strategy::SearchStrategy;

/// A* with its estimates multiplied by a weight, so that it heads for a goal and proves less.
///
/// - **Guarantee:** [`Bounded`](crate::Guarantee::Bounded) by the weight, for a heuristic that never overestimates.
/// - **Time and memory:** often far less than [`AStar`](super::AStar), even at a weight of 1.5. Where many ways lead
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
pub struct WeightedAStar<H> {
    pub(super) heuristic: Arc<H>,
    pub(super) weight: f64,
    pub(super) reopening: Reopening,
}

impl<H> WeightedAStar<H> {
    /// The weight must be finite and at least 1, or searching is an [`Unsuitable`](crate::SearchError::Unsuitable) error.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self { heuristic: Arc::new(heuristic), weight, reopening: Reopening::Always }
    }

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

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> SearchStrategy<P> for WeightedAStar<H> {
    type Search = <Self as Prunable<P>>::With<NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> Prunable<P> for WeightedAStar<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = Guided<OrderedOn<P, ByWeightedCost<P::Cost>, X>, Arc<H>>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        let order = ByWeightedCost::new(self.weight, self.reopening.unless(X::PRUNES));
        Guided::new(ordered(problem, order, pruner()), Arc::clone(&self.heuristic))
    }
}
