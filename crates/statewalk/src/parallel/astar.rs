//! A* on several threads, with the states partitioned by hash.
//!
//! The threads do not expand in the strict order of f, so a state may be reached more cheaply later, and is
//! then opened again. A goal is accepted once nothing in a frontier or in the mail has a lower f.

use std::sync::Arc;

use super::astar_shard::Shard;
use super::mail::{Partition, address, ancestry, deliver, owner};
use super::threads::{Shareable, Threads};
use super::workers::round;
use crate::engine::starts;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, Path, PathOf, Result, SearchError, Verdict, refuse_rewards};
use crate::problem::{Cost, Dominance, NoDominance, SearchProblem, least, smaller};
use crate::run::{Known, Search, SearchStrategy};
use crate::store::{Id, hash};

/// A round expands at most this fraction of the work since the search last came nearer to a goal. So where
/// one thread would dive straight to the goal, the others waste little.
const ROUND_FRACTION: u64 = 64;
/// Threads that run ahead expand at most this fraction of the frontier in a round, or they would often
/// reach states by expensive paths first.
const FRONTIER_FRACTION: u64 = 8;
/// The threads keep to one value of f at a time, unless that gives them less than this many expansions each
/// time, once it has risen `PATIENCE` times.
const WORTHWHILE_PLATEAU: u64 = 1024;
const PATIENCE: u64 = 64;

/// [`AStar`](crate::strategy::AStar) on several threads. Each keeps and expands the states whose hash falls to it.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest), for any heuristic that never overestimates.
/// - **Time and memory:** it expands a few more states than one thread. Where few states share a value of
///   cost plus estimate, some of those may lie beyond the answer's cost.
/// - **Choose it** when the frontier holds many thousands of states, or the heuristic is slow.
///
/// ```
/// use statewalk::parallel::{ParallelAStar, Threads};
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 5], |&n| n == 13);
/// let strategy = ParallelAStar::new(|_: &_, n: &i32| n.abs_diff(13) / 5, &Threads::new(2)?);
/// assert_eq!(strategy.solve(&problem)?.cost(), Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ParallelAStar<H, D = NoDominance> {
    dominance: D,
    heuristic: Arc<H>,
    threads: Threads,
}

impl<H> ParallelAStar<H> {
    /// A* guided by `heuristic`, on `threads`.
    pub fn new(heuristic: H, threads: &Threads) -> Self {
        Self { heuristic: Arc::new(heuristic), threads: threads.clone(), dominance: NoDominance }
    }
}

pruned_by!(ParallelAStar<H> { heuristic, threads });

impl<P, H, D> SearchStrategy<P> for ParallelAStar<H, D>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P> + Send + Sync,
    D: Dominance<P> + Clone + Send + Sync,
{
    type Search = ParallelAStarSearch<P, H, D>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let (Self { heuristic, dominance, .. }, shards) = (self, self.threads.count());
        let shard = |shard| Shard::new(Arc::clone(heuristic), dominance.clone(), Partition { shard, shards });
        ParallelAStarSearch {
            threads: self.threads.clone(),
            shards: (0..shards).map(shard).collect(),
            is_started: false,
            bound: Cost::zero(),
            rises: 0,
            runs_ahead: false,
            nearest: None,
            expanded_at_nearest: 0,
        }
    }
}

pub struct ParallelAStarSearch<P: SearchProblem, H, D> {
    threads: Threads,
    shards: Vec<Shard<P, H, D>>,
    is_started: bool,
    /// The highest f that has been the lowest anywhere. No solution costs less.
    bound: P::Cost,
    /// How often `bound` has risen.
    rises: u64,
    /// Whether each shard expands its best states even where they are above `bound`.
    runs_ahead: bool,
    /// The smallest estimate so far, with its state.
    nearest: Option<(P::Cost, Id)>,
    expanded_at_nearest: u64,
}

impl<P: Shareable, H: Heuristic<P> + Send + Sync, D: Dominance<P> + Send> Search<P>
    for ParallelAStarSearch<P, H, D>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        self.threads.clone().run_slice(meter, |meter| {
            self.start(problem, meter)?;
            loop {
                let goal = least(self.shards.iter().filter_map(|shard| shard.goal));
                match goal {
                    Some((priority, goal)) if !self.bound.precedes(priority) => {
                        let heuristic = &*self.shards[0].heuristic;
                        let path = self.path_to(problem, goal)?.check_heuristic(problem, heuristic)?;
                        return Ok(Verdict::solved(path, Guarantee::Cheapest));
                    }
                    None if self.lowest().is_none() => return self.exhausted(),
                    _ => self.work(problem, goal.map(|(priority, _)| priority), meter)?,
                }
            }
        })
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        let ceiling = known.ceiling(problem, &*self.shards[0].heuristic)?;
        self.shards.iter_mut().for_each(|shard| shard.table.ceiling = Some(ceiling));
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.bound)
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.path_to(problem, self.nearest?.1).ok()
    }
}

impl<P: Shareable, H: Heuristic<P> + Send + Sync, D: Dominance<P> + Send> ParallelAStarSearch<P, H, D> {
    fn start(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        if !self.is_started {
            refuse_rewards::<P::Cost>()?;
            starts(problem, meter, |start, meter| {
                let address = address(problem, &self.shards[0].rule, &start, hash(&start));
                let owner = owner(address, self.shards.len());
                self.shards[owner].start(problem, start, meter)
            })?;
            self.is_started = true;
            self.raise_bound(0);
        }
        Ok(())
    }

    fn work(&mut self, problem: &P, goal: Option<P::Cost>, meter: &mut Meter<'_, P::State>) -> Result {
        deliver(&mut self.shards, |shard| &mut shard.mailbox);
        let (bound, runs_ahead) = (self.bound, self.runs_ahead);
        let is_due = |priority: P::Cost| match runs_ahead {
            true => goal.is_none_or(|goal| priority.precedes(goal)),
            false => !bound.precedes(priority),
        };
        // All tables grow in the same round. Otherwise each would grow while the other threads wait.
        let capacity =
            self.shards.iter().map(|shard| shard.len() + shard.mailbox.unread()).max().unwrap_or(0);
        let has_backlog = self.shards.iter().any(|shard| shard.mailbox.has_unsent());
        let earlier_posted =
            self.shards.iter_mut().filter_map(|shard| shard.lowest_posted.take()).reduce(smaller);
        let quota = self.quota(meter.stats.expanded);
        let is_busy = |shard: &Shard<P, H, D>| shard.mailbox.unread() > 0 || shard.lowest.is_some_and(is_due);
        let result = round(&mut self.shards, meter, quota, is_busy, |shard, meter| {
            let mut work = || {
                shard.reserve(problem, capacity, &mut meter.memory)?;
                shard.admit(problem, meter)?;
                shard.expand_due(problem, is_due, meter)
            };
            let result = work();
            // If memory is too short to tell, the bound stays where it is until the shard has worked again.
            shard.note_lowest(&mut meter.memory).inspect_err(|_| shard.lowest = Some(bound)).and(result)
        });
        // Only after a shard was halted can messages from earlier rounds be left.
        if has_backlog || self.shards.iter().any(|shard| shard.mailbox.unread() > 0) {
            let posted = &mut self.shards[0].lowest_posted;
            *posted = posted.iter().copied().chain(earlier_posted).reduce(smaller);
        }
        meter.set_stored(self.shards.iter().map(Shard::len).sum());
        self.note_nearest(meter.stats.expanded);
        self.raise_bound(meter.stats.expanded);
        result
    }

    /// The expansions that a shard may make in the next round.
    fn quota(&self, expanded: u64) -> u64 {
        let mut total = (expanded - self.expanded_at_nearest) / ROUND_FRACTION;
        if self.runs_ahead {
            let queued: usize = self.shards.iter().map(|shard| shard.open.len()).sum();
            total = total.min(queued as u64 / FRONTIER_FRACTION);
        }
        (total / self.shards.len() as u64).max(1)
    }

    fn note_nearest(&mut self, expanded: u64) {
        let nearest = least(self.shards.iter().filter_map(|shard| shard.nearest));
        if nearest.map(|(estimate, _)| estimate) != self.nearest.map(|(estimate, _)| estimate) {
            (self.nearest, self.expanded_at_nearest) = (nearest, expanded);
        }
    }

    /// The lowest f in any frontier, in the mail, or of a goal.
    fn lowest(&self) -> Option<P::Cost> {
        let of_shard =
            |shard: &Shard<P, H, D>| [shard.lowest, shard.lowest_posted, shard.goal.map(|goal| goal.0)];
        self.shards.iter().flat_map(of_shard).flatten().reduce(smaller)
    }

    fn raise_bound(&mut self, expanded: u64) {
        if let Some(lowest) = self.lowest().filter(|&lowest| self.bound.precedes(lowest)) {
            self.bound = lowest;
            self.rises += 1;
            self.runs_ahead |= self.rises > PATIENCE + expanded / WORTHWHILE_PLATEAU;
        }
    }

    fn exhausted(&self) -> Result<Verdict<P>> {
        let has_overflowed = self.shards.iter().any(|shard| shard.table.has_overflowed());
        if has_overflowed { Err(SearchError::CostOverflow.into()) } else { Ok(Verdict::Unsolvable) }
    }

    fn path_to(&self, problem: &P, id: Id) -> Result<PathOf<P>> {
        Path::back_through(problem, ancestry(&self.shards, id, |shard| shard.table.tree()))
    }
}
