//! Greedy best-first search.

use std::sync::Arc;

use super::pruned::Prunable;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BestFirst, ByEstimate};
use crate::{Guarantee, Halt, Heuristic, Meter, Path, Search, SearchProblem, SearchStrategy, Verdict};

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

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for Greedy<H> {
    type Search = GreedySearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for Greedy<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = GreedySearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        GreedySearch {
            best_first: BestFirst::pruned(problem, ByEstimate, pruner()),
            heuristic: Arc::clone(&self.heuristic),
        }
    }
}

pub struct GreedySearch<P: SearchProblem, H, X> {
    best_first: BestFirst<P::State, P::Action, P::Cost, ByEstimate, X>,
    heuristic: Arc<H>,
}

impl<P: SearchProblem, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P> for GreedySearch<P, H, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.best_first.solve(problem, &*self.heuristic, meter, Guarantee::None)
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.best_first.partial_path(problem)
    }
}
