//! Counting layers on several threads.

use super::Threads;
use super::wave::Wave;
use crate::explore::{Exploration, Explorer, Layers};
use crate::outcome::SearchError;
use crate::problem::{NoDominance, SearchProblem, Undirected};
use crate::store::LayerQueue;

impl<P: SearchProblem<State: Send> + Sync> Explorer<'_, P> {
    /// As [`layers`](Self::layers), on `threads`. Needs the `rayon` feature.
    ///
    /// ```
    /// use statewalk::{explore::Explorer, parallel::Threads, prelude::*};
    ///
    /// let clock = FnProblem::new(0, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false);
    /// let exploration = Explorer::new(&clock).parallel_layers(&Threads::new(2)?)?;
    /// assert_eq!(exploration.found().counts(), [1, 2, 3, 3, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is invalid.
    pub fn parallel_layers(self, threads: &Threads) -> Result<Exploration<Layers>, SearchError> {
        self.count_in(LayerQueue::hashing, threads)
    }

    /// As [`undirected_layers`](Self::undirected_layers), on `threads`. Needs the `rayon` feature.
    ///
    /// # Errors
    /// If a cost is invalid.
    pub fn parallel_undirected_layers(self, threads: &Threads) -> Result<Exploration<Layers>, SearchError>
    where
        P: Undirected,
    {
        self.count_in(|| LayerQueue::hashing().forgetting(), threads)
    }

    fn count_in(
        self,
        queue: fn() -> LayerQueue<P::State, ()>,
        threads: &Threads,
    ) -> Result<Exploration<Layers>, SearchError> {
        let problem = self.problem;
        let work = (Wave::new(threads.count(), queue), Layers::default());
        let exploration = self.run(work, |(wave, layers), meter| {
            threads.run_slice(meter, |meter| {
                loop {
                    match wave.complete_layer::<false, P>(problem, &NoDominance, meter)? {
                        0 => return Ok(()),
                        count => meter.memory.push(&mut layers.counts, count as u64)?,
                    }
                    wave.advance(problem, meter);
                }
            })
        })?;
        Ok(exploration.map(|(_, layers)| layers))
    }
}
