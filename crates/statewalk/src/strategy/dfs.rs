//! Depth-first search.

use crate::engine::DepthFirstWalk;
use crate::meter::Meter;
use crate::outcome::{Guarantee, Result, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::{Search, SearchStrategy};

/// Depth-first search: follows each state's first successor first, and expands no state twice.
///
/// - **Guarantee:** [`None`](Guarantee::None). Its plans can be very long, and on an endless problem it may
///   never find one.
/// - **Time and memory:** in proportion to the states that it reaches. It does not recurse.
/// - **Choose it** when any plan will do and there is no heuristic, or goals are many and deep.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0, |&n| [n + 1, n + 3], |&n| n == 3);
/// let outcome = Dfs::new().solve(&problem)?;
/// assert_eq!(outcome.solution().unwrap().states(), [0, 1, 2, 3]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Dfs<D = NoDominance> {
    dominance: D,
}

uninformed!(Dfs);

impl<P: SearchProblem, D: Dominance<P> + Clone> SearchStrategy<P> for Dfs<D> {
    type Search = DepthFirstWalk<P, D>;

    fn begin(&self, problem: &P) -> Self::Search {
        DepthFirstWalk::new(problem, self.dominance.clone())
    }
}

impl<P: SearchProblem, D: Dominance<P>> Search<P> for DepthFirstWalk<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        while let Some(id) = self.peek(problem, meter)? {
            let state = self.registry.tree.state(id);
            if problem.is_goal(state) {
                return Ok(Verdict::solved(self.tree().path_to(problem, id)?, Guarantee::None));
            } else if problem.is_dead_end(state) || self.is_dominated(problem, id) {
                meter.tick()?;
                self.skip(id);
            } else {
                self.expand(problem, id, meter)?;
            }
        }
        self.registry.check_closed(problem, meter).map(|()| Verdict::Unsolvable)
    }
}
