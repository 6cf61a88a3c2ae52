//! Iterative-deepening A*.

use std::sync::Arc;

use crate::engine::{Deepening, Estimator};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, PathOf, Result, Verdict};
use crate::problem::SearchProblem;
use crate::run::{Known, Search, SearchStrategy};

/// IDA*: depth-first searches under a rising bound on cost plus estimate. It stores no states but those on
/// its path and their siblings.
///
/// It gains most from [`SearchProblem::undoes`], and from [`Heuristic::estimate_child`] or [`carrying`](Self::carrying).
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest), for a heuristic that never overestimates.
/// - **Time and memory:** memory in proportion to depth. It tries every *path* within the bound, once for
///   each bound, so it is slow where many paths lead to a state, as on a grid, or costs are all different.
/// - **Choose it** when A* runs out of memory, on puzzles like the sliding tiles.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 5], |&n| n == 13);
/// let outcome = IdaStar::new(|_: &_, n: &i32| n.abs_diff(13) / 5).solve(&problem)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct IdaStar<H, const CARRIES: bool = false> {
    heuristic: Arc<H>,
    checks_cycles: bool,
}

impl<H> IdaStar<H> {
    /// IDA* guided by `heuristic`, with the check for cycles.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), checks_cycles: true }
    }
}

depth_first_options!(IdaStar { heuristic });

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, const CARRIES: bool> SearchStrategy<P>
    for IdaStar<H, CARRIES>
{
    type Search = IdaStarSearch<P, H, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        IdaStarSearch(Deepening::new(self.checks_cycles), Arc::clone(&self.heuristic))
    }
}

pub struct IdaStarSearch<P: SearchProblem, H: Estimator<P, CARRIES>, const CARRIES: bool>(
    Deepening<P::State, P::Action, P::Cost, H::Data, false>,
    Arc<H>,
);

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, const CARRIES: bool> Search<P>
    for IdaStarSearch<P, H, CARRIES>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        Ok(Verdict::of(self.0.solve::<P, CARRIES>(problem, &*self.1, meter)?, Guarantee::Cheapest))
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        known.ceiling(problem, &*self.1).map(|cost| self.0.set_ceiling(cost))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.0.bound())
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.0.partial_path(problem)
    }
}
