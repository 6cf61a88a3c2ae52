//! Counting layers on several threads.

use super::Threads;
use super::wave::Wave;
use super::workers::round;
use crate::engine::keyed::KeyedSearch;
use crate::explore::{Exploration, Explorer, Layers, farthest_in_tables};
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::{NoDominance, SearchProblem, Undirected};
use crate::store::LayerQueue;
use crate::store::layers::Lane;

/// A layer of fewer keys is done before another thread would wake.
const SHARED_FROM: u64 = 512;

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
    /// As [`layers`](Self::layers).
    pub fn parallel_layers(self, threads: &Threads) -> Result<Exploration<Layers>, SearchError> {
        self.count_in(threads)
    }

    /// As [`undirected_layers`](Self::undirected_layers), on `threads`. Needs the `rayon` feature.
    ///
    /// # Errors
    /// As [`layers`](Self::layers).
    pub fn parallel_undirected_layers(mut self, threads: &Threads) -> Result<Exploration<Layers>, SearchError>
    where
        P: Undirected,
    {
        self.task.is_undirected = true;
        self.count_in(threads)
    }

    fn count_in(self, threads: &Threads) -> Result<Exploration<Layers>, SearchError> {
        let problem = self.problem;
        if const { P::KEY_BITS > 0 } {
            let mut lanes = Vec::from_iter((0..threads.count()).map(|_| Worker::default()));
            return self.count_keys(threads.count(), |search, meter| {
                expand_on(problem, search, (threads, &mut lanes), meter)
            });
        }
        let (forgets, farthest) = (self.may_forget(), self.task.farthest);
        let queue = || if forgets { LayerQueue::below(None).forgetting() } else { LayerQueue::below(None) };
        let mut wave = Wave::<P, (), _>::new(threads.count(), queue, || NoDominance);
        self.count_states(|tally, meter| {
            threads.run_slice(meter, |meter| {
                while !tally.is_deep_enough() {
                    match wave.complete_layer::<false>(problem, meter)? {
                        0 => break,
                        count => tally.add(count, wave.tables().map(<[_]>::len), meter)?,
                    }
                    wave.advance(problem, meter);
                }
                Ok(())
            })?;
            farthest_in_tables(problem, &wave.tables().collect::<Vec<_>>(), &tally.ends, farthest, meter)
        })
    }
}

#[derive(Default)]
#[repr(align(128))]
struct Worker {
    lane: Lane,
    is_done: bool,
}

/// Has every lane expand keys until it gets no more.
fn expand_on<P: SearchProblem + Sync>(
    problem: &P,
    search: &KeyedSearch,
    (threads, lanes): (&Threads, &mut [Worker]),
    meter: &mut Meter<'_, P::State>,
) -> Result {
    if search.store.counts[search.depth()] < SHARED_FROM {
        // The meter has not seen the expansions of the other threads.
        meter.poll_soon();
        return search.expand::<false, P>(problem, &mut lanes[0].lane, meter);
    }
    let is_busy = |worker: &Worker| !worker.is_done;
    let expanded = threads.run_slice(meter, |meter| {
        while lanes.iter().any(is_busy) {
            round(lanes, meter, u64::MAX, is_busy, |Worker { lane, is_done }, meter| {
                search.expand::<false, P>(problem, lane, meter).map(|()| *is_done = true)
            })?;
        }
        Ok(())
    });
    if lanes.iter().any(is_busy) {
        return expanded;
    }
    lanes.iter_mut().for_each(|worker| worker.is_done = false);
    Ok(())
}
