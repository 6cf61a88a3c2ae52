//! IDA* on several threads, which share out each iteration's tree.

use std::sync::Arc;

use super::threads::{Shareable, Threads};
use super::workers::round;
use crate::engine::{Deepening, Estimator};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, PathOf, Result, Verdict};
use crate::problem::{SearchProblem, least};
use crate::run::{Known, Search, SearchStrategy};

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
pub struct ParallelIdaStar<H, const CARRIES: bool = false> {
    heuristic: Arc<H>,
    threads: Threads,
    checks_cycles: bool,
}

impl<H> ParallelIdaStar<H> {
    /// IDA* guided by `heuristic`, on `threads`, with the check for cycles.
    pub fn new(heuristic: H, threads: &Threads) -> Self {
        Self { heuristic: Arc::new(heuristic), threads: threads.clone(), checks_cycles: true }
    }
}

depth_first_options!(ParallelIdaStar { heuristic, threads });

impl<P, H, const CARRIES: bool> SearchStrategy<P> for ParallelIdaStar<H, CARRIES>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P> + Estimator<P, CARRIES, Data: Send> + Send + Sync,
{
    type Search = ParallelIdaStarSearch<P, H, CARRIES>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let worker = |_| Worker { search: Deepening::new(self.checks_cycles), plan: None };
        ParallelIdaStarSearch {
            heuristic: Arc::clone(&self.heuristic),
            threads: self.threads.clone(),
            workers: (0..self.threads.count()).map(worker).collect(),
        }
    }
}

pub struct ParallelIdaStarSearch<P: SearchProblem, H: Estimator<P, CARRIES>, const CARRIES: bool> {
    heuristic: Arc<H>,
    threads: Threads,
    /// The first begins each iteration.
    workers: Vec<Worker<P, H::Data>>,
}

#[repr(align(128))]
struct Worker<P: SearchProblem, D> {
    search: Deepening<P::State, P::Action, P::Cost, D, false>,
    plan: Option<PathOf<P>>,
}

impl<P: Shareable, H, const CARRIES: bool> Search<P> for ParallelIdaStarSearch<P, H, CARRIES>
where
    H: Heuristic<P> + Estimator<P, CARRIES, Data: Send> + Send + Sync,
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let (workers, heuristic) = (&mut self.workers[..], &*self.heuristic);
        let is_busy = |worker: &Worker<P, H::Data>| !worker.search.is_idle();
        self.threads.run_slice(meter, |meter| {
            loop {
                if !workers.iter().any(is_busy)
                    && let [Worker { search: first, .. }, others @ ..] = workers
                {
                    // The next iteration begins on what all threads have learnt.
                    others.iter_mut().for_each(|other| first.learn_from(&mut other.search));
                    if !first.deepen::<P, CARRIES>(problem, heuristic, meter)? {
                        return Ok(Verdict::Unsolvable);
                    }
                }
                // Each idle thread gets a part of a busy one's work. The busy ones give in turn.
                let (mut busy, idle): (Vec<_>, Vec<_>) = workers.iter_mut().partition(|it| is_busy(it));
                for (giver, taker) in (0..busy.len()).cycle().zip(idle) {
                    // Without the memory to share, the giver does the work itself.
                    let _ = busy[giver].search.share_with(&mut taker.search, problem, meter);
                }
                let quota = meter.stats.expanded / ROUND_FRACTION / workers.len() as u64;
                let result =
                    round(workers, meter, quota.clamp(MIN_QUOTA, MAX_QUOTA), is_busy, |it, meter| {
                        it.search
                            .finish_iteration::<P, CARRIES>(problem, heuristic, meter)
                            .map(|plan| it.plan = plan)
                    });
                // Any goal within the bound is cheapest, even if another thread has had to stop.
                match workers.iter_mut().find_map(|worker| worker.plan.take()) {
                    Some(plan) if !result.as_ref().is_err_and(|halt| halt.fault().is_some()) => {
                        return Ok(Verdict::solved(plan, Guarantee::Cheapest));
                    }
                    _ => result?,
                }
            }
        })
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        known.ceiling(problem, &*self.heuristic).map(|cost| self.workers[0].search.set_ceiling(cost))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.workers[0].search.bound())
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        let searches = self.workers.iter().map(|worker| &worker.search);
        least(searches.filter_map(|it| Some((it.nearest_estimate()?, it))))?.1.partial_path(problem)
    }
}
