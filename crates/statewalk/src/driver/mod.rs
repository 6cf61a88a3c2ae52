//! The one loop that runs every search in slices. It alone handles limits, cancelling, progress and timing.

mod observer;
mod run;

use std::time::Duration;

pub use observer::{Observer, Progress};
pub use run::Run;

use crate::clock::Instant;
use crate::error::SearchError;
use crate::halt::Halt;
use crate::limits::Limits;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::outcome::{Outcome, Status, StopReason};
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::solution::{Guarantee, Solution};
use crate::stats::Stats;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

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
    Driver::default().search(search, problem, limits, observer, None)
}

/// What the driver remembers of a search between calls.
#[derive(Debug, Default)]
pub(crate) struct Driver {
    stats: Stats,
    memory: Memory,
    safe_len: usize,
    /// Whether the work has come to its end, and must not be called again.
    has_ended: bool,
}

impl Driver {
    pub(crate) fn stats(&self) -> Stats {
        self.stats
    }

    /// Calls `advance` on `work` until it returns a value or a limit is reached.
    pub(crate) fn drive<P: SearchProblem, W: ?Sized, T>(
        &mut self,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
        work: &mut W,
        mut advance: impl FnMut(&mut W, &mut Meter<'_, P::State>) -> Result<T, Halt>,
        lower_bound: impl Fn(&W) -> Option<P::Cost>,
    ) -> Result<Result<T, StopReason>, SearchError> {
        let (began, earlier) = (Instant::now(), self.stats);
        let on_expand = observer.expand.as_mut().map(|callback| callback as &mut dyn FnMut(&P::State));
        let mut meter = Meter::new(limits.watch(began), on_expand);
        self.memory.set_limit(limits.memory);
        (meter.stats, meter.memory, meter.safe_len) = (self.stats, self.memory, self.safe_len);
        meter.last_expansion =
            limits.expanded.map_or(u64::MAX, |count| earlier.expanded.saturating_add(count));
        let mut next_report = observer.progress.as_ref().map(|_| began + REPORT_INTERVAL);
        while !meter.watch.is_cancelled() {
            next_report.into_iter().for_each(|moment| meter.watch.pause_at(moment));
            let result = advance(work, &mut meter);
            let now = Instant::now();
            meter.stats.elapsed = earlier.elapsed + (now - began);
            (self.stats, self.memory, self.safe_len) = (meter.stats(), meter.memory, meter.safe_len);
            self.has_ended = result.as_ref().err().is_none_or(|halt| halt.fault().is_some());
            // A problem that saw the token cancelled may have given up, and left out steps.
            let is_in_doubt = meter.watch.is_cancelled();
            let halt = match result {
                Ok(_) if is_in_doubt => break,
                Ok(value) => return Ok(Ok(value)),
                Err(halt) => halt,
            };
            match halt.fault() {
                Some(SearchError::BrokenPath) if is_in_doubt => break,
                Some(error) => return Err(error.clone()),
                None => {}
            }
            let out_of_expansions = (meter.expansions_left() == 0).then_some(StopReason::Expansions);
            if let Some(reason) = halt.stop_reason().or(out_of_expansions).or(meter.watch.stop_reason(|| now))
            {
                return Ok(Err(reason));
            }
            if let Some(report) = observer.progress.as_mut().filter(|_| next_report <= Some(now)) {
                report(&Progress { stats: self.stats, lower_bound: lower_bound(work) });
                next_report = Some(now + REPORT_INTERVAL);
            }
        }
        Ok(Err(StopReason::Cancelled))
    }

    /// Runs `search` to its verdict or to a limit. `best` is the best solution from earlier calls.
    pub(crate) fn search<P: SearchProblem>(
        &mut self,
        search: &mut dyn Search<P>,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
        mut best: Option<Solution<P>>,
    ) -> Result<Outcome<P>, SearchError> {
        let mut on_solution = observer.solution.take();
        let advance = |search: &mut (dyn Search<P> + '_), meter: &mut Meter<'_, P::State>| {
            Ok(match search.advance(problem, meter)? {
                Verdict::Solved(solution) => {
                    best = Some(solution);
                    Status::Solved
                }
                Verdict::Improved(solution) => {
                    let solution = best.insert(without_proof(solution));
                    on_solution.iter_mut().for_each(|report| report(solution));
                    return Err(Halt::pause());
                }
                Verdict::Unsolvable => Status::Unsolvable,
                Verdict::Incomplete => Status::Stopped(StopReason::Incomplete),
            })
        };
        let ending = self.drive(limits, observer, search, advance, |search| search.lower_bound());
        observer.solution = on_solution;
        let status = ending?.unwrap_or_else(Status::Stopped);
        let is_in_doubt = self.has_ended && status == Status::Stopped(StopReason::Cancelled);
        if is_in_doubt {
            best = best.map(|solution| Solution::new(solution.into_path(), Guarantee::None));
        } else if let (Status::Solved, Some(solution), Some(report)) = (status, &best, &mut observer.solution)
        {
            report(solution);
        }
        let lower_bound = match &best {
            _ if is_in_doubt => None,
            Some(solution) if solution.guarantee().is_optimal() => Some(solution.cost()),
            _ => search.lower_bound().filter(|_| status != Status::Unsolvable),
        };
        let is_midway = status.stop_reason().is_some() && best.is_none();
        let partial_path = if is_midway { search.partial_path(problem) } else { None };
        Ok(Outcome { status, solution: best, partial_path, lower_bound, stats: self.stats })
    }
}

/// A search that goes on has not proved its solution optimal, whatever it says.
fn without_proof<P: SearchProblem>(solution: Solution<P>) -> Solution<P> {
    let guarantee = solution.guarantee().factor().map_or(Guarantee::None, Guarantee::Bounded);
    Solution::new(solution.into_path(), guarantee)
}
