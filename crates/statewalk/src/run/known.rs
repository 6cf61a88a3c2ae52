//! A plan or a bound that is known before a search begins.

use crate::heuristic::Heuristic;
use crate::outcome::{Halt, PathOf};
use crate::problem::SearchProblem;

/// What a [`WarmStart`](crate::strategy::WarmStart) asks a search to [beat](crate::Search::beat).
pub struct Known<P: SearchProblem> {
    pub(crate) cost: P::Cost,
    pub(crate) plan: Option<PathOf<P>>,
    /// Whether the search has taken the ceiling, so that running out of states means only that no plan is better.
    pub(crate) prunes: bool,
}

impl<P: SearchProblem> Known<P> {
    /// The cost to beat. The search may drop every state whose cost plus estimate by `heuristic` is not below it, and
    /// then gives [`Unsolvable`](crate::Verdict::Unsolvable) if no plan is better. If the known plan refutes
    /// `heuristic`, the outcome has no guarantee.
    ///
    /// # Errors
    /// As [`Path::check_heuristic`](crate::Path::check_heuristic).
    pub fn ceiling(&mut self, problem: &P, heuristic: &impl Heuristic<P>) -> Result<P::Cost, Halt> {
        self.plan = self.plan.take().map(|plan| plan.check_heuristic(problem, heuristic)).transpose()?;
        self.prunes = true;
        Ok(self.cost)
    }

    /// The plan, unless only a bound is known.
    pub fn plan(&self) -> Option<&PathOf<P>> {
        self.plan.as_ref()
    }
}

opaque_debug!(Known<P> for P: SearchProblem);
