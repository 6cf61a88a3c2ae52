//! Iterative-deepening depth-first search.

use std::sync::Arc;

use crate::engine::{BySteps, Deepening, Redundancy};
use crate::halt::Halt;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;

/// Depth-first searches to a depth of 0, 1, 2 and so on. It stores no states but those on its path and
/// their siblings.
///
/// - **Guarantee:** [`FewestSteps`](crate::Guarantee::FewestSteps).
/// - **Time and memory:** memory in proportion to depth, and time to the number of *paths* that short.
/// - **Choose it** when BFS runs out of memory, plans are short, and there is no heuristic.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// assert_eq!(Iddfs::new().solve(&problem)?.cost(), Some(4));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Iddfs<R = ()> {
    rule: R,
    checks_cycles: bool,
}

impl Iddfs {
    /// The strategy, with the check for cycles.
    pub fn new() -> Self {
        Self { rule: (), checks_cycles: true }
    }
}

impl<R> Iddfs<R> {
    /// Whether to skip a step that returns to a state on the current path. It is on by default. Without it a
    /// search is faster per state, but does not end on an unsolvable problem that has a cycle.
    #[must_use]
    pub fn check_cycles(mut self, checks_cycles: bool) -> Self {
        self.checks_cycles = checks_cycles;
        self
    }

    /// As [`IdaStar::skipping`](crate::strategy::IdaStar::skipping).
    #[must_use]
    pub fn skipping<P, F>(self, is_redundant: F) -> Iddfs<F>
    where
        P: SearchProblem,
        F: Fn(&P, &P::Action, &P::Action) -> bool + Clone,
    {
        Iddfs { rule: is_redundant, checks_cycles: self.checks_cycles }
    }
}

impl Default for Iddfs {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: SearchProblem, R: Redundancy<P>> SearchStrategy<P> for Iddfs<R> {
    type Search = IddfsSearch<P, R>;

    fn begin(&self, _problem: &P) -> Self::Search {
        IddfsSearch(Deepening::new(Arc::default(), self.rule.clone(), self.checks_cycles))
    }
}

pub struct IddfsSearch<P: SearchProblem, R>(Deepening<P, BySteps, R>);

impl<P: SearchProblem, R: Redundancy<P>> Search<P> for IddfsSearch<P, R> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.0.solve(problem, meter)
    }
}
