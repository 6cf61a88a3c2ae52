//! Depth-first search.

use crate::engine::DepthFirst;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::{Guarantee, Solution};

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
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Dfs {}

impl Dfs {
    /// The strategy.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: SearchProblem> SearchStrategy<P> for Dfs {
    type Search = DfsSearch<P>;

    fn begin(&self, problem: &P) -> Self::Search {
        DfsSearch(DepthFirst::new(problem))
    }
}

pub struct DfsSearch<P: SearchProblem>(DepthFirst<P::State, P::Action, P::Cost>);

impl<P: SearchProblem> Search<P> for DfsSearch<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let Self(walk) = self;
        while let Some(id) = walk.peek(problem, meter)? {
            let state = walk.tree().state(id);
            if problem.is_goal(state) {
                return Ok(Verdict::Solved(Solution::new(
                    walk.tree().path_to(problem, id)?,
                    Guarantee::None,
                )));
            }
            if problem.is_dead_end(state) {
                meter.tick()?;
                walk.skip(id);
            } else {
                walk.expand(problem, id, meter)?;
            }
        }
        walk.registry.check_closed(problem, meter).map(|()| Verdict::Unsolvable)
    }
}
