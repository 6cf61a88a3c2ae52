//! Iterative-deepening depth-first search.

use crate::engine::Deepening;
use crate::heuristic::Zero;
use crate::meter::Meter;
use crate::outcome::{Guarantee, Path, Result, Verdict};
use crate::problem::{SearchProblem, UnitCosts};
use crate::run::{Search, SearchStrategy};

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
pub struct Iddfs {
    checks_cycles: bool,
}

impl Iddfs {
    /// The strategy, with the check for cycles.
    pub fn new() -> Self {
        Self { checks_cycles: true }
    }

    /// Whether to skip a step that returns to a state on the current path. It is on by default. Without it a
    /// search is faster per state, but does not end on an unsolvable problem that has a cycle.
    #[must_use]
    pub fn check_cycles(self, checks_cycles: bool) -> Self {
        Self { checks_cycles }
    }

    refuse_dominance!(PrunesWithoutStoring);
}

impl Default for Iddfs {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: SearchProblem> SearchStrategy<P> for Iddfs {
    type Search = IddfsSearch<P>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let mut search = Deepening::new(self.checks_cycles);
        search.has_real_costs = false;
        IddfsSearch(search)
    }
}

/// It is IDA* with no heuristic, on steps that all cost 1.
pub struct IddfsSearch<P: SearchProblem>(Deepening<P::State, P::Action, i64, (), false>);

impl<P: SearchProblem> Search<P> for IddfsSearch<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let plan = self.0.solve::<_, false>(&UnitCosts(problem), &Zero::new(), meter)?;
        let plan = plan.map(|plan| Path::through(problem, plan.into_parts().0));
        Ok(Verdict::of(plan.transpose()?, Guarantee::FewestSteps))
    }
}
