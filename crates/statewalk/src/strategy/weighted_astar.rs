//! Weighted A*.

use std::sync::Arc;

use super::pruned::Prunable;
use super::weighted_order::{ByWeightedCost, Reopening};
use crate::cost::ScalarCost;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::BestFirst;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, SearchStrategy, Verdict};
use crate::solution::Guarantee;

/// A* with its estimates multiplied by a weight, so that it heads for a goal and proves less.
///
/// - **Guarantee:** [`Bounded`](Guarantee::Bounded) by the weight, for a heuristic that never overestimates.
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
    heuristic: Arc<H>,
    weight: f64,
    reopening: Reopening,
}

impl<H> WeightedAStar<H> {
    /// The weight must be finite and at least 1, or searching is an [`Unsuitable`](crate::SearchError::Unsuitable) error.
    pub fn new(heuristic: H, weight: f64) -> Self {
        Self { heuristic: Arc::new(heuristic), weight, reopening: Reopening::Always }
    }

    /// Whether to expand a state again when it is reached more cheaply. It is on by default.
    ///
    /// Without it no state is expanded twice. The guarantee then needs a *consistent* heuristic, whose estimate
    /// never falls by more than a step costs. [`Checker`](crate::check::Checker) tests that. A search that is
    /// [pruned](Self::pruned_by) always reopens.
    #[must_use]
    pub fn reopen(self, reopens: bool) -> Self {
        Self { reopening: if reopens { Reopening::Always } else { Reopening::Never }, ..self }
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> SearchStrategy<P> for WeightedAStar<H> {
    type Search = WeightedAStarSearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>> Prunable<P> for WeightedAStar<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = WeightedAStarSearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        let order = ByWeightedCost::new(self.weight, self.reopening.unless(X::PRUNES));
        WeightedAStarSearch {
            best_first: BestFirst::pruned(problem, order, pruner()),
            heuristic: Arc::clone(&self.heuristic),
        }
    }
}

type Weighted<S, A, C, X> = BestFirst<S, A, C, ByWeightedCost<C>, X>;

pub struct WeightedAStarSearch<P: SearchProblem<Cost: ScalarCost>, H, X> {
    pub(super) best_first: Weighted<P::State, P::Action, P::Cost, X>,
    pub(super) heuristic: Arc<H>,
}

impl<P: SearchProblem<Cost: ScalarCost>, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P>
    for WeightedAStarSearch<P, H, X>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.best_first.open.order.check_weight()?;
        let guarantee = Guarantee::Bounded(self.best_first.open.order.weight);
        self.best_first.solve(problem, &*self.heuristic, meter, guarantee)
    }

    /// The smallest estimate of a start. Later priorities are inflated, and say little more.
    fn lower_bound(&self) -> Option<P::Cost> {
        self.best_first.start_estimate
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.best_first.partial_path(problem)
    }
}
