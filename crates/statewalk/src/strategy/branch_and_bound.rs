//! Depth-first branch and bound.

use std::sync::Arc;

use crate::engine::{Deepening, Estimator, Incumbent};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{PathOf, Result, Verdict};
use crate::problem::SearchProblem;
use crate::run::{Known, Search, SearchStrategy};

/// Depth-first branch and bound: it goes on after each plan, and skips every state whose cost plus estimate cannot
/// beat the best so far. Of a state's steps it tries the most promising first.
///
/// [`Observer::on_solution`](crate::Observer::on_solution) sees each better plan, and an outcome that a limit has
/// stopped keeps the best, with a bound. It also maximises a [`Reward`](crate::Reward).
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest) if it finishes, for a heuristic that never overestimates.
/// - **Time and memory:** memory in proportion to depth. It tries every *path* that it cannot rule out, and on an
///   endless problem it may never find a first plan.
/// - **Choose it** when every plan is short and easy to find, few paths lead to each state, and the best is wanted.
///
/// ```
/// use statewalk::prelude::*;
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 3, 5)].into_iter().filter(|step| step.0 <= 10);
/// let problem = FnProblem::weighted(0, steps, |&n| n == 10);
/// assert_eq!(BranchAndBound::new(|_: &_, n: &u32| 10 - n).solve(&problem)?.cost(), Some(17));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BranchAndBound<H, const CARRIES: bool = false> {
    heuristic: Arc<H>,
    checks_cycles: bool,
}

impl<H> BranchAndBound<H> {
    /// Branch and bound by `heuristic`, with the check for cycles.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), checks_cycles: true }
    }
}

depth_first_options!(BranchAndBound { heuristic });

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, const CARRIES: bool> SearchStrategy<P>
    for BranchAndBound<H, CARRIES>
{
    type Search = BranchAndBoundSearch<P, H, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let (tree, heuristic) = (Deepening::new(self.checks_cycles), Arc::clone(&self.heuristic));
        BranchAndBoundSearch { tree, heuristic, best: Incumbent::none(), is_started: false }
    }
}

pub struct BranchAndBoundSearch<P: SearchProblem, H: Estimator<P, CARRIES>, const CARRIES: bool> {
    tree: Deepening<P::State, P::Action, P::Cost, H::Data, true>,
    heuristic: Arc<H>,
    best: Incumbent<P>,
    is_started: bool,
}

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, const CARRIES: bool> Search<P>
    for BranchAndBoundSearch<P, H, CARRIES>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if !self.is_started {
            self.tree.deepen::<P, CARRIES>(problem, &*self.heuristic, meter)?;
            self.is_started = true;
        }
        match self.tree.finish_iteration::<P, CARRIES>(problem, &*self.heuristic, meter)? {
            Some(plan) => Ok(self.best.improve(plan)),
            None => self.best.prove(self.tree.has_overflowed()),
        }
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        known.ceiling(problem, &*self.heuristic).map(|cost| self.tree.set_ceiling(cost))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.best.bound(self.tree.least_untried().or(self.best.cost()))
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.tree.partial_path(problem)
    }
}
