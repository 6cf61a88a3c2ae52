//! Greedy best-first search.

use std::sync::Arc;

use crate::engine::{BestFirst, Order, Rank};
use crate::store::Node;
use crate::{Cost, Guarantee, Halt, Heuristic, Meter, Path, Search, SearchProblem, SearchStrategy, Verdict};

/// Greedy best-first search: expands the state with the smallest estimate, whatever it cost to reach.
///
/// - **Guarantee:** [`None`](Guarantee::None), so the heuristic may overestimate. On a finite problem it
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
    heuristic: Arc<H>,
}

impl<H> Greedy<H> {
    /// Greedy search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

struct ByEstimate;

impl<C: Cost> Order<C> for ByEstimate {
    type Priority = C;
    const USES_COST: bool = false;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.estimate, C::zero()))
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for Greedy<H> {
    type Search = GreedySearch<P, H>;

    fn begin(&self, problem: &P) -> Self::Search {
        GreedySearch {
            best_first: BestFirst::new(problem, ByEstimate),
            heuristic: Arc::clone(&self.heuristic),
        }
    }
}

pub struct GreedySearch<P: SearchProblem, H> {
    best_first: BestFirst<P::State, P::Action, P::Cost, ByEstimate>,
    heuristic: Arc<H>,
}

impl<P: SearchProblem, H: Heuristic<P>> Search<P> for GreedySearch<P, H> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.best_first.solve(problem, &*self.heuristic, meter, Guarantee::None)
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.best_first.partial_path(problem)
    }
}
