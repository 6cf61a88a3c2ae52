//! What the depth-first strategies are told of a puzzle.

use std::sync::Arc;

use statewalk::SearchProblem;
use statewalk::parallel::{ParallelIdaStar, Threads};
use statewalk::strategy::IdaStar;

/// Says whether an action is redundant after another.
pub(crate) trait Rule<P: SearchProblem>: Fn(&P, &P::Action, &P::Action) -> bool + Send + Sync {}

impl<P: SearchProblem, F: Fn(&P, &P::Action, &P::Action) -> bool + Send + Sync> Rule<P> for F {}

pub(super) struct Dive<P: SearchProblem> {
    pub(super) checks_cycles: bool,
    pub(super) redundancy: Option<Arc<dyn Rule<P>>>,
}

impl<P: SearchProblem> Dive<P> {
    /// It is of one type whether there is a rule or not, so that no search is compiled twice for it.
    pub(super) fn rule(&self) -> impl Rule<P> + Clone + use<P> {
        let rule = self.redundancy.clone();
        move |problem: &P, action: &P::Action, previous: &P::Action| {
            rule.as_ref().is_some_and(|rule| rule(problem, action, previous))
        }
    }

    pub(super) fn on_one_thread<H>(&self, heuristic: H) -> IdaStar<H, impl Rule<P> + Clone + use<P, H>> {
        IdaStar::new(heuristic).skipping(self.rule()).check_cycles(self.checks_cycles)
    }

    pub(super) fn on_threads<H>(
        &self,
        heuristic: H,
        threads: &Threads,
    ) -> ParallelIdaStar<H, impl Rule<P> + Clone + use<P, H>> {
        ParallelIdaStar::new(heuristic, threads).skipping(self.rule()).check_cycles(self.checks_cycles)
    }
}
