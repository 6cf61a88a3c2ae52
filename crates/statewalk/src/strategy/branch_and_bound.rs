//! Depth-first branch and bound.

use std::sync::Arc;

use crate::engine::{ByCost, Deepening, Estimator, Incumbent, Redundancy};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;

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
/// use statewalk::strategy::BranchAndBound;
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 3, 5)].into_iter().filter(|step| step.0 <= 10);
/// let problem = FnProblem::weighted(0, steps, |&n| n == 10);
/// assert_eq!(BranchAndBound::new(|_: &_, n: &u32| 10 - n).solve(&problem)?.cost(), Some(17));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BranchAndBound<H, R = (), const CARRIES: bool = false> {
    heuristic: Arc<H>,
    rule: R,
    checks_cycles: bool,
}

impl<H> BranchAndBound<H> {
    /// Branch and bound by `heuristic`, with the check for cycles.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), rule: (), checks_cycles: true }
    }
}

impl<H, R, const CARRIES: bool> BranchAndBound<H, R, CARRIES> {
    /// Whether to skip a step that returns to a state on the current path. It is on by default.
    ///
    /// Turn it off where no state can recur, as when each step makes one more decision: the search is then several
    /// times as fast. On a problem with a cycle, it may then run until a limit.
    #[must_use]
    pub fn check_cycles(self, checks_cycles: bool) -> Self {
        Self { checks_cycles, ..self }
    }

    /// As [`IdaStar::skipping`](crate::strategy::IdaStar::skipping).
    #[must_use]
    pub fn skipping<P, F>(self, is_redundant: F) -> BranchAndBound<H, F, CARRIES>
    where
        P: SearchProblem,
        F: Fn(&P, &P::Action, &P::Action) -> bool + Clone,
    {
        BranchAndBound { heuristic: self.heuristic, rule: is_redundant, checks_cycles: self.checks_cycles }
    }

    /// As [`IdaStar::carrying`](crate::strategy::IdaStar::carrying).
    #[must_use]
    pub fn carrying(self) -> BranchAndBound<H, R, true> {
        BranchAndBound { heuristic: self.heuristic, rule: self.rule, checks_cycles: self.checks_cycles }
    }
}

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, R: Redundancy<P>, const CARRIES: bool>
    SearchStrategy<P> for BranchAndBound<H, R, CARRIES>
{
    type Search = BranchAndBoundSearch<P, H, R, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let dive = Deepening::new(Arc::clone(&self.heuristic), self.rule.clone(), self.checks_cycles);
        BranchAndBoundSearch { dive, best: Incumbent::none(), is_started: false }
    }
}

pub struct BranchAndBoundSearch<P: SearchProblem, H: Estimator<P, CARRIES>, R, const CARRIES: bool> {
    dive: Deepening<P, ByCost<H, CARRIES, true>, R>,
    best: Incumbent<P>,
    is_started: bool,
}

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, R: Redundancy<P>, const CARRIES: bool>
    Search<P> for BranchAndBoundSearch<P, H, R, CARRIES>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        if !self.is_started {
            self.dive.deepen(problem, meter)?;
            self.is_started = true;
        }
        match self.dive.finish_iteration(problem, meter)? {
            Some(solution) => Ok(self.best.improve(solution.into_path())),
            None => self.best.prove(self.dive.has_overflowed()),
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.best.bound(self.dive.least_untried().or(self.best.cost()))
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.dive.partial_path(problem)
    }
}
