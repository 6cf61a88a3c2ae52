//! Iterative-deepening A*.

use std::sync::Arc;

use crate::engine::{ByCost, Deepening, Estimator, Redundancy};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;

/// IDA*: depth-first searches under a rising bound on cost plus estimate. It stores no states but those on
/// its path and their siblings.
///
/// It gains most from [`SearchProblem::undoes`] or [`skipping`](Self::skipping), and from
/// [`Heuristic::estimate_child`] or [`carrying`](Self::carrying).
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
pub struct IdaStar<H, R = (), const CARRIES: bool = false> {
    heuristic: Arc<H>,
    rule: R,
    checks_cycles: bool,
}

impl<H> IdaStar<H> {
    /// IDA* guided by `heuristic`, with the check for cycles.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic), rule: (), checks_cycles: true }
    }
}

impl<H, R, const CARRIES: bool> IdaStar<H, R, CARRIES> {
    /// Whether to skip a step that returns to a state on the current path. It is on by default.
    ///
    /// Without it a search is about twice as fast and its solutions are still cheapest. But it does not end on
    /// a cycle of cost zero, nor on an unsolvable problem that has any cycle.
    #[must_use]
    pub fn check_cycles(mut self, checks_cycles: bool) -> Self {
        self.checks_cycles = checks_cycles;
        self
    }

    /// Skips each action for which `is_redundant(problem, action, previous)` holds: a second turn of the same face, or
    /// one order of two moves that commute. A second call replaces the first rule.
    ///
    /// For every way to a state, the rule must leave one that is no dearer and no longer.
    /// [`Checker::skipping`](crate::check::Checker::skipping) tests that.
    ///
    /// ```
    /// use statewalk::{check::Checker, heuristic::Zero, prelude::*};
    ///
    /// // Steps east and north commute, so all those east can come first.
    /// let steps = |&(x, y): &(u32, u32)| [('E', (x + 1, y), 1), ('N', (x, y + 1), 1)];
    /// let walk = FnProblem::with_actions((0, 0), steps, |&at| at == (20, 20));
    /// let east_after_north = |_: &_, action: &char, previous: &char| (*previous, *action) == ('N', 'E');
    /// Checker::new(&walk).max_states(1000).skipping(east_after_north).run().assert_ok();
    /// assert_eq!(IdaStar::new(Zero::new()).skipping(east_after_north).solve(&walk)?.cost(), Some(40));
    /// # Ok::<(), SearchError>(())
    /// ```
    #[must_use]
    pub fn skipping<P, F>(self, is_redundant: F) -> IdaStar<H, F, CARRIES>
    where
        P: SearchProblem,
        F: Fn(&P, &P::Action, &P::Action) -> bool + Clone,
    {
        IdaStar { heuristic: self.heuristic, rule: is_redundant, checks_cycles: self.checks_cycles }
    }

    /// Hands the data of a [`Carrying`](crate::heuristic::Carrying) heuristic from each state to its children.
    #[must_use]
    pub fn carrying(self) -> IdaStar<H, R, true> {
        IdaStar { heuristic: self.heuristic, rule: self.rule, checks_cycles: self.checks_cycles }
    }
}

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, R: Redundancy<P>, const CARRIES: bool>
    SearchStrategy<P> for IdaStar<H, R, CARRIES>
{
    type Search = IdaStarSearch<P, H, R, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        IdaStarSearch(Deepening::new(Arc::clone(&self.heuristic), self.rule.clone(), self.checks_cycles))
    }
}

pub struct IdaStarSearch<P: SearchProblem, H: Estimator<P, CARRIES>, R, const CARRIES: bool>(
    Deepening<P, ByCost<H, CARRIES>, R>,
);

impl<P: SearchProblem, H: Heuristic<P> + Estimator<P, CARRIES>, R: Redundancy<P>, const CARRIES: bool>
    Search<P> for IdaStarSearch<P, H, R, CARRIES>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.0.solve(problem, meter)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.0.bound())
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.0.partial_path(problem)
    }
}
