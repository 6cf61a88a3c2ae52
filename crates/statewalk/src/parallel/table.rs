//! Building a table on several threads, which share out the blocks of each pass.

use super::Threads;
use super::workers::round;
use crate::index::Ranking;
use crate::meter::Limits;
use crate::run::Progress;
use crate::table::{Abstraction, BuildError, DistanceTable, StepCost};

impl<R: Ranking, C: StepCost> DistanceTable<R, C> {
    /// As [`build_observed`](Self::build_observed), on `threads`. The table is the same. Steps with costs are
    /// searched on one thread. It needs the feature `rayon`.
    pub fn build_on(
        abstraction: &(impl Abstraction<C, Ranking = R> + Sync),
        threads: &Threads,
        limits: &Limits,
        on_progress: impl FnMut(&Progress<u32>),
    ) -> Result<Self, BuildError> {
        // Each worker's block, or `None` once it has found no more in this pass.
        let mut workers = vec![Some(0..0); threads.count()];
        Self::build_by(abstraction, limits, on_progress, |sweep, meter| {
            threads.run_slice(meter, |meter| {
                while workers.iter().any(Option::is_some) {
                    round(&mut workers, meter, u64::MAX, Option::is_some, |worker, meter| {
                        let Some(block) = worker else { return Ok(()) };
                        sweep.scan::<_, _, true>(abstraction, block, meter).map(|()| *worker = None)
                    })?;
                }
                workers.fill(Some(0..0));
                Ok(())
            })
        })
    }
}
