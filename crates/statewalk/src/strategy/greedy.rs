//! Greedy best-first search.

use std::sync::Arc;

use super::ordered::{OrderedOn, ordered};
use super::pruned::Prunable;
use super::tables::Guided;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::ByEstimate;
use crate::heuristic::Heuristic;
use crate::problem::SearchProblem;
use crate::search_strategy::SearchStrategy;

/// Greedy best-first search: expands the state with the smallest estimate, whatever it cost to reach.
///
/// - **Guarantee:** [`None`](crate::Guarantee::None), so the heuristic may overestimate. On a finite problem it
///   finds a plan if there is one.
/// - **Time and memory:** no state is expanded twice, and with a good heuristic few are expanded at all.
/// - **Choose it** when any plan will do, soon.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::weighted(0_u32, |&n| [(n + 1, 1), (n + 10, 50)], |&n| n == 10);
/// let outcome = Greedy::new(|_: &_, n: &u32| n.abs_diff(10)).solve(&problem)?;
/// assert_eq!(outcome.cost(), Some(50)); // Ten small steps would cost 10.
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Greedy<H> {
    pub(super) heuristic: Arc<H>,
}

impl<H> Greedy<H> {
    /// Greedy search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for Greedy<H> {
    type Search = <Self as Prunable<P>>::With<NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for Greedy<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = Guided<OrderedOn<P, ByEstimate, X>, Arc<H>>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        Guided::new(ordered(problem, ByEstimate, pruner()), Arc::clone(&self.heuristic))
    }
}
