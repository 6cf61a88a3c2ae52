//! A* search.

use std::sync::Arc;

use super::pruned::Prunable;
use crate::cost::larger;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BestFirst, ByTotalCost, Incumbent, is_below};
use crate::open_list::Entry;
use crate::{Cost, Guarantee, Halt, Heuristic, Meter, Path, Search, SearchProblem, SearchStrategy, Verdict};

/// A*: expands states in order of their cost plus their estimate, with ties to the smaller estimate.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest), for any heuristic that never overestimates. It need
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
    heuristic: Arc<H>,
}

impl<H> AStar<H> {
    /// A* guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for AStar<H> {
    type Search = AStarSearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for AStar<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = AStarSearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        AStarSearch {
            best_first: BestFirst::pruned(problem, ByTotalCost, pruner()),
            heuristic: Arc::clone(&self.heuristic),
            best: Incumbent::none(),
            upper_bound: None,
        }
    }
}

pub struct AStarSearch<P: SearchProblem, H, X> {
    best_first: BestFirst<P::State, P::Action, P::Cost, ByTotalCost, X>,
    heuristic: Arc<H>,
    /// These two serve rewards alone.
    best: Incumbent<P>,
    upper_bound: Option<P::Cost>,
}

impl<P: SearchProblem, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P> for AStarSearch<P, H, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        if P::Cost::IS_REWARD {
            return self.maximize(problem, meter);
        }
        self.best_first.solve(problem, &*self.heuristic, meter, Guarantee::Cheapest)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        if P::Cost::IS_REWARD {
            self.best.bound(self.upper_bound)
        } else {
            Some(self.best_first.highest_priority)
        }
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.best_first.partial_path(problem)
    }
}

impl<P: SearchProblem, H: Heuristic<P>, X: Pruner<P, P::Cost>> AStarSearch<P, H, X> {
    /// A plan may go on through a goal and earn more, so the first goal need not end the search.
    fn maximize(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let Self { best_first: search, heuristic, best, upper_bound } = self;
        search.start(problem, &**heuristic, meter)?;
        while let Some(Entry { id, priority, .. }) = search.peek(&mut meter.memory)?
            && is_below(priority, best.cost())
        {
            *upper_bound = Some(upper_bound.map_or(priority, |bound| larger(bound, priority)));
            if is_below(search.table.node(id).cost, best.cost()) && problem.is_goal(search.table.state(id)) {
                let improved = best.improve(search.table.path_to(problem, id)?);
                if is_below(priority, best.cost()) {
                    return Ok(improved);
                }
            } else {
                search.expand_and_close(problem, &**heuristic, id, meter)?;
            }
        }
        best.prove(search.start_estimate, false)
    }
}
