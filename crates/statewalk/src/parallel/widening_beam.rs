//! The widening beam on several threads.

use std::sync::Arc;

use super::threads::{Shareable, Threads};
use super::workers::round;
use crate::engine::{Round, Shard};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Halt, PathOf, Result, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::{Known, Search, SearchStrategy};
use crate::strategy::widening_beam::WideningBeamSearch;

/// [`WideningBeam`](crate::strategy::WideningBeam) on several threads. It finds the same plans in the same order, for
/// any number of threads. Only a memory limit can narrow it at another width.
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest) if it finishes, for a heuristic that never overestimates.
/// - **Choose it** when the beam grows to thousands of states. It can use 2 threads from a width of 512, 8 from 8,192 and 32 from
///   131,072. States that share a key of the dominance stay on one thread.
///
/// ```
/// use statewalk::parallel::{ParallelWideningBeam, Threads};
/// use statewalk::prelude::*;
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 3, 5)].into_iter().filter(|step| step.0 <= 10);
/// let problem = FnProblem::weighted(0, steps, |&n| n == 10);
/// let strategy = ParallelWideningBeam::new(|_: &_, n: &u32| 10 - n, &Threads::new(2)?);
/// assert_eq!(strategy.solve(&problem)?.cost(), Some(17));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ParallelWideningBeam<H, D = NoDominance> {
    dominance: D,
    heuristic: Arc<H>,
    threads: Threads,
}

impl<H> ParallelWideningBeam<H> {
    /// The beam guided by `heuristic`, on `threads`.
    pub fn new(heuristic: H, threads: &Threads) -> Self {
        Self { heuristic: Arc::new(heuristic), threads: threads.clone(), dominance: NoDominance }
    }
}

pruned_by!(ParallelWideningBeam<H> { heuristic, threads });

impl<P, H, D> SearchStrategy<P> for ParallelWideningBeam<H, D>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P> + Send + Sync,
    D: Dominance<P> + Clone + Send + Sync,
{
    type Search = ParallelWideningBeamSearch<P, H, D>;

    fn begin(&self, _: &P) -> Self::Search {
        let mut beam = WideningBeamSearch::new(Arc::clone(&self.heuristic), self.dominance.clone());
        beam.pass.run_round = side_by_side;
        ParallelWideningBeamSearch { threads: self.threads.clone(), beam }
    }
}

pub struct ParallelWideningBeamSearch<P: SearchProblem, H, D> {
    threads: Threads,
    beam: WideningBeamSearch<P, H, D>,
}

impl<P: Shareable, H: Heuristic<P> + Send + Sync, D: Dominance<P> + Send + Sync> Search<P>
    for ParallelWideningBeamSearch<P, H, D>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        self.threads.run_slice(meter, |meter| self.beam.advance(problem, meter))
    }

    forward_search!(self => self.beam; beat, lower_bound, proof_needs_memory, partial_path);
}

fn side_by_side<P: Shareable>(
    task: &Round<'_, P, impl Heuristic<P> + Sync, impl Dominance<P> + Sync>,
    shards: &mut [Shard<P>],
    meter: &mut Meter<'_, P::State>,
) -> Result {
    while shards.len() > 1 && shards.iter().any(|shard| shard.is_busy) {
        round(shards, meter, u64::MAX, |shard| shard.is_busy, |shard, meter| task.work(shard, meter))?;
    }
    task.in_turn(shards, meter)
}
