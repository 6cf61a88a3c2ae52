//! The one loop that runs every search in slices. It alone handles limits, cancelling, progress and timing.

use std::cell::Cell;
use std::time::Duration;

use crate::meter::{Instant, Limits, Memory, Meter, OnExpand};
use crate::outcome::{
    Answer, Guarantee, Halt, Outcome, SearchError, Solution, SolutionOf, Stats, Status, StopReason, Verdict,
};
use crate::problem::SearchProblem;
use crate::run::{Observer, Progress, Search};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// In a longer frame, the doubling of a table is not worth spreading.
const LONGEST_FRAME: Duration = Duration::from_millis(200);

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
    Driver::default().solve(search, problem, limits, observer)
}

/// What the driver remembers of a search between calls.
#[derive(Debug, Default)]
pub(crate) struct Driver {
    pub(crate) stats: Stats,
    pub(crate) memory: Memory,
    safe_len: usize,
    /// Whether the work has come to its end, and must not be called again.
    pub(crate) has_ended: bool,
    /// Whether a call with a short time limit is one frame of many.
    pub(crate) is_framed: bool,
}

impl Driver {
    /// For a search that begins with the tables in this account.
    #[inline]
    pub(crate) fn holding(memory: Memory) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Runs `search` in one call.
    #[inline(never)]
    pub(crate) fn solve<P: SearchProblem>(
        &mut self,
        search: &mut dyn Search<P>,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
    ) -> Result<Outcome<P>, SearchError> {
        let mut best = None;
        let status = self.search(search, problem, limits, observer, &mut best)?;
        Ok(self.outcome(search, problem, status, best))
    }

    /// Calls `advance` on `work` until it returns a value or a limit is reached.
    #[inline(always)]
    pub(crate) fn drive<P: SearchProblem, W: ?Sized, T>(
        &mut self,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
        work: &mut W,
        mut advance: impl FnMut(&mut W, &mut Meter<'_, P::State>) -> Result<T, Halt>,
        lower_bound: impl Fn(&W) -> Option<P::Cost>,
    ) -> Result<Result<T, StopReason>, SearchError> {
        let (began, earlier) = (Instant::now(), self.stats);
        let on_expand = observer.expand.as_mut().map(|callback| callback as &mut OnExpand<'_, P::State>);
        let mut meter = Meter::new(limits.watch(began), on_expand);
        self.memory.set_limit(limits.memory);
        self.memory.frame_end =
            limits.time.filter(|&time| self.is_framed && time <= LONGEST_FRAME).map(|time| began + time);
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
                Some(
                    SearchError::BrokenPath
                    | SearchError::OneWayStep { .. }
                    | SearchError::GoalsDisagree { .. }
                    | SearchError::FalseSymmetry { .. },
                ) if is_in_doubt => {
                    self.has_ended = false;
                    break;
                }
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

    /// Runs `search` to its verdict or to a limit. `best` is the best solution of all calls.
    #[inline(always)]
    pub(crate) fn search<P: SearchProblem>(
        &mut self,
        search: &mut dyn Search<P>,
        problem: &P,
        limits: &Limits,
        observer: &mut Observer<'_, P>,
        best: &mut Option<SolutionOf<P>>,
    ) -> Result<Status, SearchError> {
        let mut on_solution = observer.solution.take();
        let is_refuted = Cell::new(best.as_ref().and_then(Solution::overestimate).is_some());
        let advance = |search: &mut &mut dyn Search<P>, meter: &mut Meter<'_, P::State>| {
            let mut keep = |Solution { path, guarantee }, may_be_optimal| {
                // A search that goes on has not proved its solution optimal, whatever it says.
                let guarantee = if may_be_optimal {
                    guarantee
                } else {
                    guarantee.factor().map_or(Guarantee::None, Guarantee::Bounded)
                };
                *best = Some(Solution::new(path.into_real(problem)?, guarantee).after(best.take()));
                Ok::<_, Halt>(())
            };
            Ok(match search.advance(problem, meter)? {
                // The problem may have left out steps while the plan was rebuilt, so a resumed search rebuilds it.
                Verdict::Solved(solution) if meter.watch.is_cancelled() => {
                    keep(Solution::new(solution.path, Guarantee::None), false)?;
                    return Err(Halt::stop(StopReason::Cancelled));
                }
                Verdict::Solved(solution) => keep(solution, true).map(|()| Status::Solved)?,
                Verdict::Improved(solution) => {
                    keep(solution, false)?;
                    is_refuted.set(best.as_ref().and_then(Solution::overestimate).is_some());
                    on_solution.iter_mut().zip(&*best).for_each(|(report, solution)| report(solution));
                    return Err(Halt::pause());
                }
                Verdict::Unsolvable if best.is_some() => Status::Solved,
                Verdict::Unsolvable => Status::Unsolvable,
                Verdict::Incomplete => Status::Stopped(StopReason::Incomplete),
            })
        };
        let ending = self.drive(limits, observer, &mut { search }, advance, |search| {
            search.lower_bound().filter(|_| !is_refuted.get())
        });
        observer.solution = on_solution;
        let status = ending?.unwrap_or_else(Status::Stopped);
        if self.is_in_doubt(status) {
            *best = best.take().map(|solution| Solution::new(solution.into_path(), Guarantee::None));
        } else if let (Status::Solved, Some(solution), Some(report)) = (status, best, &mut observer.solution)
        {
            report(solution);
        }
        Ok(status)
    }

    /// The outcome of a call of `search`. Without a solution it rebuilds a path, in a time that grows with the depth.
    #[inline(always)]
    pub(crate) fn outcome<P: SearchProblem>(
        &self,
        search: &dyn Search<P>,
        problem: &P,
        status: Status,
        solution: Option<SolutionOf<P>>,
    ) -> Outcome<P> {
        let lower_bound = match &solution {
            _ if self.is_in_doubt(status) => None,
            Some(solution) if solution.overestimate().is_some() => None,
            Some(solution) if solution.guarantee().is_optimal() => Some(solution.cost()),
            _ => search.lower_bound().filter(|_| status != Status::Unsolvable),
        };
        let nearest_path = match (status, &solution) {
            (Status::Stopped(_), None) => search.partial_path(problem),
            (Status::Unsolvable, None) => search.nearest_path(problem),
            _ => None,
        };
        let nearest_path = nearest_path.and_then(|path| path.into_real(problem).ok());
        Answer { status, solution, nearest_path, lower_bound, stats: self.stats }
    }

    /// Whether the search came to its end with the token cancelled, so that steps may have been left out.
    #[inline]
    fn is_in_doubt(&self, status: Status) -> bool {
        self.has_ended && status == Status::Stopped(StopReason::Cancelled)
    }
}
