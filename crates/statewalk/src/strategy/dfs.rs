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
    type Search = DfsSearch<P, D>;

    fn begin(&self, problem: &P) -> Self::Search {
        DfsSearch(DepthFirstWalk::new(problem), self.dominance.clone())
    }
}

pub struct DfsSearch<P: SearchProblem, D>(DepthFirstWalk<P::State, P::Action, P::Cost>, D);

impl<P: SearchProblem, D: Dominance<P>> Search<P> for DfsSearch<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let Self(walk, rule) = self;
        while let Some(id) = walk.peek(problem, rule, meter)? {
            let state = walk.registry.tree.state(id);
            if problem.is_goal(state) {
                return Ok(Verdict::solved(walk.tree().path_to(problem, id)?, Guarantee::None));
            } else if problem.is_dead_end(state) || walk.fronts.skips(problem, rule, id, state) {
                meter.tick()?;
                walk.skip(id);
            } else {
                walk.expand(problem, rule, id, meter)?;
            }
        }
        walk.registry.check_closed(problem, meter).map(|()| Verdict::Unsolvable)
    }
}
