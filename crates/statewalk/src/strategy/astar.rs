//! A* search.

use std::sync::Arc;

use crate::engine::{BestFirst, ByTotalCost};
use crate::{Guarantee, Halt, Heuristic, Meter, Path, Search, SearchProblem, SearchStrategy, Verdict};

/// A*: expands states in order of their cost plus their estimate, with ties to the smaller estimate.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest), for any heuristic that never overestimates. It need
///   not be consistent: a state that is reached more cheaply is expanded again.
/// - **Time and memory:** it expands each state whose cost plus estimate is below the answer, and keeps
///   every state that it reaches.
/// - **Choose it** when there is a heuristic and those states fit in memory.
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
    heuristic: Arc<H>,
}

impl<H> AStar<H> {
    /// A* guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for AStar<H> {
    type Search = AStarSearch<P, H>;

    fn begin(&self, problem: &P) -> Self::Search {
        AStarSearch {
            best_first: BestFirst::new(problem, ByTotalCost),
            heuristic: Arc::clone(&self.heuristic),
        }
    }
}

pub struct AStarSearch<P: SearchProblem, H> {
    best_first: BestFirst<P::State, P::Action, P::Cost, ByTotalCost>,
    heuristic: Arc<H>,
}

impl<P: SearchProblem, H: Heuristic<P>> Search<P> for AStarSearch<P, H> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.best_first.solve(problem, &*self.heuristic, meter, Guarantee::Cheapest)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.best_first.highest_priority)
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.best_first.partial_path(problem)
    }
}
