//! Breadth-first search on several threads.

use super::Threads;
use super::wave::Wave;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::{Guarantee, Solution};
use crate::store::{LayerQueue, Link};

/// [`Bfs`](crate::strategy::Bfs) on several threads. Each keeps the states whose hash falls to it, and all
/// finish a layer before any begins the next.
///
/// - **Guarantee:** [`FewestSteps`](Guarantee::FewestSteps).
/// - **Choose it** when layers hold many thousands of states, or successors are slow to list.
///
/// The [module](super) has an example.
#[derive(Clone, Debug)]
pub struct ParallelBfs {
    threads: Threads,
}

impl ParallelBfs {
    /// The strategy, on `threads`.
    pub fn new(threads: &Threads) -> Self {
        Self { threads: threads.clone() }
    }
}

impl<P: SearchProblem<State: Send> + Sync> SearchStrategy<P> for ParallelBfs {
    type Search = ParallelBfsSearch<P::State>;

    fn begin(&self, _problem: &P) -> Self::Search {
        let wave = Wave::new(self.threads.count(), LayerQueue::hashing);
        ParallelBfsSearch { threads: self.threads.clone(), wave }
    }
}

pub struct ParallelBfsSearch<S> {
    threads: Threads,
    wave: Wave<S, Link>,
}

impl<P: SearchProblem<State: Send> + Sync> Search<P> for ParallelBfsSearch<P::State> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let solved = |path| Verdict::Solved(Solution::new(path, Guarantee::FewestSteps));
        let wave = &mut self.wave;
        let way = self.threads.run_slice(meter, |meter| {
            loop {
                let next_len = wave.complete_layer::<true, P>(problem, meter)?;
                match wave.way_to_goal()? {
                    None if next_len > 0 => wave.advance(problem, meter),
                    way => return Ok(way),
                }
            }
        })?;
        way.map_or(Ok(Verdict::Unsolvable), |states| Path::through(problem, states).map(solved))
    }
}
