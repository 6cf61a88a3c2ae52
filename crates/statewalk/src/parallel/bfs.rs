//! Breadth-first search on several threads.

use super::Threads;
use super::wave::Wave;
use crate::meter::Meter;
use crate::outcome::{Guarantee, Path, Result, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::{Search, SearchStrategy};
use crate::store::{LayerQueue, Link};

/// [`Bfs`](crate::strategy::Bfs) on several threads. Each keeps the states whose hash falls to it, and all
/// finish a layer before any begins the next.
///
/// - **Guarantee:** [`FewestSteps`](Guarantee::FewestSteps).
/// - **Choose it** when layers hold many thousands of states, or successors are slow to list.
///
/// The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct ParallelBfs<D = NoDominance> {
    dominance: D,
    threads: Threads,
}

impl ParallelBfs {
    /// The strategy, on `threads`.
    pub fn new(threads: &Threads) -> Self {
        Self { threads: threads.clone(), dominance: NoDominance }
    }
}

pruned_by!(ParallelBfs<> { threads });

impl<P: SearchProblem<State: Send> + Sync, D: Dominance<P> + Clone + Send + Sync> SearchStrategy<P>
    for ParallelBfs<D>
{
    type Search = ParallelBfsSearch<P, D>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let wave = Wave::new(self.threads.count(), || LayerQueue::below(None), || self.dominance.clone());
        ParallelBfsSearch { threads: self.threads.clone(), wave }
    }
}

pub struct ParallelBfsSearch<P: SearchProblem, D> {
    threads: Threads,
    wave: Wave<P, Link, D>,
}

impl<P: SearchProblem<State: Send> + Sync, D: Dominance<P> + Send> Search<P> for ParallelBfsSearch<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let Self { threads, wave } = self;
        threads.run_slice(meter, |meter| {
            while wave.complete_layer::<true>(problem, meter)? > 0 && wave.back_from_goal().is_none() {
                wave.advance(problem, meter);
            }
            Ok(())
        })?;
        let path = wave.back_from_goal().map(|states| Path::back_through(problem, states));
        Ok(Verdict::of(path.transpose()?, Guarantee::FewestSteps))
    }
}
