//! IDA* on several threads, which share out each iteration's tree.

use std::sync::Arc;

use super::Threads;
use super::workers::Workers;
use crate::cost::Cost;
use crate::engine::{ByCost, Deepening, Estimator, Redundancy};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::Solution;

/// A thread that runs out of work waits for the round to end, so a round is a small part of the work so
/// far, and never long.
const ROUND_FRACTION: u64 = 128;
const MIN_QUOTA: u64 = 8;
const MAX_QUOTA: u64 = 1 << 16;

/// [`IdaStar`](crate::strategy::IdaStar) on several threads. One that runs out of work takes half of another's.
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest), for a heuristic that never overestimates.
/// - **Time and memory:** every iteration but the last does the work of one thread, divided. The last ends
///   when any thread meets a goal, so the gain varies from problem to problem.
/// - **Choose it** where you would choose IDA*, and a search takes more than milliseconds.
///
/// ```
/// use statewalk::parallel::{ParallelIdaStar, Threads};
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 5], |&n| n == 13);
/// let strategy = ParallelIdaStar::new(|_: &_, n: &i32| n.abs_diff(13) / 5, &Threads::new(2)?);
/// assert_eq!(strategy.solve(&problem)?.cost(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ParallelIdaStar<H, R = (), const CARRIES: bool = false> {
    heuristic: Arc<H>,
    rule: R,
    threads: Threads,
    checks_cycles: bool,
}

impl<H> ParallelIdaStar<H> {
    /// IDA* guided by `heuristic`, on `threads`, with the check for cycles.
    pub fn new(heuristic: H, threads: &Threads) -> Self {
        Self { heuristic: Arc::new(heuristic), rule: (), threads: threads.clone(), checks_cycles: true }
    }
}

impl<H, R, const CARRIES: bool> ParallelIdaStar<H, R, CARRIES> {
    /// As [`IdaStar::check_cycles`](crate::strategy::IdaStar::check_cycles).
    #[must_use]
    pub fn check_cycles(mut self, checks_cycles: bool) -> Self {
        self.checks_cycles = checks_cycles;
        self
    }

    /// As [`IdaStar::skipping`](crate::strategy::IdaStar::skipping).
    #[must_use]
    pub fn skipping<P, F>(self, is_redundant: F) -> ParallelIdaStar<H, F, CARRIES>
    where
        P: SearchProblem,
        F: Fn(&P, &P::Action, &P::Action) -> bool + Clone,
    {
        ParallelIdaStar {
            heuristic: self.heuristic,
            threads: self.threads,
            rule: is_redundant,
            checks_cycles: self.checks_cycles,
        }
    }

    /// As [`IdaStar::carrying`](crate::strategy::IdaStar::carrying).
    #[must_use]
    pub fn carrying(self) -> ParallelIdaStar<H, R, true> {
        ParallelIdaStar {
            heuristic: self.heuristic,
            threads: self.threads,
            rule: self.rule,
            checks_cycles: self.checks_cycles,
        }
    }
}

impl<P, H, R, const CARRIES: bool> SearchStrategy<P> for ParallelIdaStar<H, R, CARRIES>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P> + Estimator<P, CARRIES, Data: Send> + Send + Sync,
    R: Redundancy<P> + Send,
{
    type Search = ParallelIdaStarSearch<P, H, R, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let worker = |_| Worker {
            search: Deepening::new(Arc::clone(&self.heuristic), self.rule.clone(), self.checks_cycles),
            solution: None,
        };
        ParallelIdaStarSearch {
            threads: self.threads.clone(),
            workers: Workers::new(self.threads.count(), worker),
        }
    }
}

pub struct ParallelIdaStarSearch<P: SearchProblem, H: Estimator<P, CARRIES>, R, const CARRIES: bool> {
    threads: Threads,
    /// The first begins each iteration.
    workers: Workers<Worker<P, H, R, CARRIES>>,
}

struct Worker<P: SearchProblem, H: Estimator<P, CARRIES>, R, const CARRIES: bool> {
    search: Deepening<P, ByCost<H, CARRIES>, R>,
    solution: Option<Solution<P>>,
}

impl<P, H, R, const CARRIES: bool> Search<P> for ParallelIdaStarSearch<P, H, R, CARRIES>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P> + Estimator<P, CARRIES, Data: Send> + Send + Sync,
    R: Redundancy<P> + Send,
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let workers = &mut self.workers;
        self.threads.run_slice(meter, |meter| {
            loop {
                if workers.iter().all(|worker| worker.search.is_idle()) && !deepen(workers, problem, meter)? {
                    return Ok(Verdict::Unsolvable);
                }
                share_work(workers, problem, meter);
                let quota = (meter.stats.expanded / ROUND_FRACTION / workers.len() as u64)
                    .clamp(MIN_QUOTA, MAX_QUOTA);
                let is_busy = |worker: &Worker<P, H, R, CARRIES>| !worker.search.is_idle();
                let result = workers.round(meter, quota, is_busy, |worker, meter| {
                    worker.search.finish_iteration(problem, meter).map(|solution| worker.solution = solution)
                });
                // Any goal within the bound is cheapest, even if another thread has had to stop.
                match workers.iter_mut().find_map(|worker| worker.solution.take()) {
                    Some(solution) if !result.as_ref().is_err_and(|halt| halt.fault().is_some()) => {
                        return Ok(Verdict::Solved(solution));
                    }
                    _ => result?,
                }
            }
        })
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.workers.get(0).search.bound())
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        let searches = self
            .workers
            .iter()
            .filter_map(|worker| Some((worker.search.nearest_estimate()?, &worker.search)));
        searches
            .reduce(|best, other| if other.0.precedes(best.0) { other } else { best })?
            .1
            .partial_path(problem)
    }
}

/// Begins the next iteration on what all threads have learnt, or returns false if nothing passed the bound.
fn deepen<P: SearchProblem, H: Estimator<P, CARRIES>, R: Redundancy<P>, const CARRIES: bool>(
    workers: &mut Workers<Worker<P, H, R, CARRIES>>,
    problem: &P,
    meter: &mut Meter<'_, P::State>,
) -> Result<bool, Halt> {
    for index in 1..workers.len() {
        if let Some((first, other)) = workers.pair_mut(0, index) {
            first.search.learn_from(&mut other.search);
        }
    }
    workers.get_mut(0).search.deepen(problem, meter)
}

/// Gives each idle thread a part of a busy one's work. The busy ones give in turn.
fn share_work<P: SearchProblem, H: Estimator<P, CARRIES>, R, const CARRIES: bool>(
    workers: &mut Workers<Worker<P, H, R, CARRIES>>,
    problem: &P,
    meter: &mut Meter<'_, P::State>,
) {
    let (idle, busy): (Vec<_>, Vec<_>) =
        (0..workers.len()).partition(|&index| workers.get(index).search.is_idle());
    for (taker, &giver) in idle.into_iter().zip(busy.iter().cycle()) {
        if let Some((giver, taker)) = workers.pair_mut(giver, taker) {
            // Without the memory to share, the giver does the work itself.
            let _ = giver.search.share_with(&mut taker.search, problem, meter);
        }
    }
}
