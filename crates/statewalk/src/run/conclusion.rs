//! What the verdicts of a search amount to: its best solution, its status and its outcome.

use crate::meter::{Limits, Memory, Meter};
use crate::outcome::{
    Answer, Guarantee, Halt, Outcome, SearchError, SolutionOf, Status, StopReason, Verdict,
};
use crate::problem::SearchProblem;
use crate::run::{Driver, Observer, Progress, Search};

/// Runs `search` as [`solve_observed`](crate::SearchStrategy::solve_observed) does, for a search that no strategy can
/// begin because it borrows something mutably.
///
/// # Errors
/// If the search meets a fault.
pub fn drive<P: SearchProblem>(
    search: &mut dyn Search<P>,
    problem: &P,
    limits: &Limits,
    observer: &mut Observer<'_, P>,
) -> Result<Outcome<P>, SearchError> {
    let mut outcome = Answer::blank();
    solve(search, (problem, limits, observer), &mut Memory::default(), &mut outcome).map(|()| outcome)
}

/// Runs `search` in one call, on the account of the tables that it holds. It writes into `outcome`, since copies of
/// that would show in a short query.
#[inline(never)]
pub(super) fn solve<P: SearchProblem>(
    search: &mut dyn Search<P>,
    (problem, limits, observer): (&P, &Limits, &mut Observer<'_, P>),
    account: &mut Memory,
    outcome: &mut Outcome<P>,
) -> Result<(), SearchError> {
    let mut driver = Driver::default();
    driver.memory = *account;
    let status = driver.search(search, problem, limits, observer, &mut outcome.solution);
    *account = driver.memory;
    driver.conclude(search, problem, status?, outcome);
    Ok(())
}

impl Driver {
    /// Runs `search` to its verdict or to a limit. `best` is the best solution of all calls.
    #[inline(always)]
    pub(crate) fn search<P: SearchProblem>(
        &mut self,
        search: &mut dyn Search<P>,
        problem: &P,
        limits: &Limits,
        Observer { progress, solution: on_solution, expand }: &mut Observer<'_, P>,
        best: &mut Option<SolutionOf<P>>,
    ) -> Result<Status, SearchError> {
        let mut status = Status::Solved;
        let advance = |(search, best): &mut (&mut dyn Search<P>, &mut Option<SolutionOf<P>>),
                       meter: &mut Meter<'_, _>| {
            let (mut solution, is_final) = match search.advance(problem, meter) {
                Ok(Verdict::Solved(solution)) => (solution, true),
                Ok(Verdict::Improved(solution)) => (solution, false),
                Ok(Verdict::Unsolvable) if best.is_some() => return Ok(()),
                Err(halt) => return Err(halt),
                Ok(ref verdict) => {
                    status = verdict.status();
                    return Ok(());
                }
            };
            // The problem may have left out steps while the plan was rebuilt, so a resumed search rebuilds it.
            let is_in_doubt = is_final && meter.watch.is_cancelled();
            // A search that goes on has not proved its solution optimal, whatever it says.
            if is_in_doubt || !is_final && solution.guarantee.factor().is_none() {
                solution.guarantee = Guarantee::None;
            }
            if const { P::IS_UP_TO_SYMMETRY } {
                solution.path = solution.path.into_real(problem)?;
            }
            let best = solution.join(best);
            if is_final {
                return if is_in_doubt { Err(Halt::stop(StopReason::Cancelled)) } else { Ok(()) };
            } else if let Some(report) = on_solution {
                report(best, bound(*search, Some(best)));
            }
            Err(Halt::pause())
        };
        let wants_reports = progress.is_some();
        let report = |(search, best): &mut (&mut dyn Search<P>, &mut Option<SolutionOf<P>>), stats| {
            if let Some(report) = progress {
                report(&Progress { stats, lower_bound: bound(*search, best.as_ref()) });
            }
        };
        let work = (&mut (search, &mut *best), expand.as_deref_mut());
        if let Some(reason) = self.drive(limits, work, advance, wants_reports.then_some(report))? {
            status = Status::Stopped(reason);
        }
        match (best, on_solution) {
            (Some(best), _) if self.is_in_doubt(status) => best.guarantee = Guarantee::None,
            (Some(best), Some(report)) if matches!(status, Status::Solved) => report(best, None),
            _ => {}
        }
        Ok(status)
    }

    /// Completes an outcome that has only its solution. Without one it rebuilds a path, in a time that grows with the depth.
    #[inline(always)]
    pub(crate) fn conclude<P: SearchProblem>(
        &self,
        search: &dyn Search<P>,
        problem: &P,
        status: Status,
        outcome: &mut Outcome<P>,
    ) {
        outcome.lower_bound = match (status, &outcome.solution) {
            _ if self.is_in_doubt(status) => None,
            (Status::Unsolvable, _) => None,
            (_, Some(solution)) if solution.guarantee.is_optimal() => Some(solution.cost()),
            (_, solution) => bound(search, solution.as_ref()),
        };
        if outcome.solution.is_none() {
            outcome.nearest_path = if matches!(status, Status::Unsolvable) {
                search.nearest_path(problem)
            } else {
                search.partial_path(problem)
            };
        }
        if const { P::IS_UP_TO_SYMMETRY } {
            outcome.nearest_path = outcome.nearest_path.take().and_then(|path| path.into_real(problem).ok());
        }
        outcome.proof_needs_memory = matches!(status, Status::Stopped(_)) && search.proof_needs_memory();
        (outcome.status, outcome.stats) = (status, self.stats);
    }

    /// Whether the search came to its end with the token cancelled, so that steps may have been left out.
    #[inline]
    fn is_in_doubt(&self, status: Status) -> bool {
        self.has_ended && matches!(status, Status::Stopped(StopReason::Cancelled))
    }
}

/// The search's lower bound, unless the `best` solution has refuted the heuristic that it rests on.
#[inline]
fn bound<P: SearchProblem>(search: &dyn Search<P>, best: Option<&SolutionOf<P>>) -> Option<P::Cost> {
    if matches!(best, Some(best) if best.path.overestimate.is_some()) { None } else { search.lower_bound() }
}
