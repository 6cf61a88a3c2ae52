//! Greedy best-first search.

use std::sync::Arc;

use super::best_first::BestFirstSearch;
use crate::engine::{Order, Rank};
use crate::heuristic::Heuristic;
use crate::outcome::Guarantee;
use crate::problem::{Cost, Dominance, NoDominance, SearchProblem};
use crate::run::SearchStrategy;
use crate::store::Node;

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
pub struct Greedy<H, D = NoDominance> {
    heuristic: Arc<H>,
    dominance: D,
}

impl<H> Greedy<H> {
    /// Greedy search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), dominance: NoDominance }
    }
}

pruned_by!(Greedy<H> { heuristic });

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P> for Greedy<H, D> {
    type Search = BestFirstSearch<P, ByEstimate, Arc<H>, D>;

    fn begin(&self, _: &P) -> Self::Search {
        BestFirstSearch::new(ByEstimate, Arc::clone(&self.heuristic), self.dominance.clone())
    }
}

/// By estimate alone.
pub struct ByEstimate;

impl<C: Cost> Order<C> for ByEstimate {
    const USES_COST: bool = false;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.estimate, C::zero()))
    }

    fn guarantee(&self, _: C) -> Guarantee {
        Guarantee::None
    }
}
