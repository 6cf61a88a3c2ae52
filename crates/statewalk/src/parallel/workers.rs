//! Workers that run side by side in rounds, each on a share of the meter's expansions and memory.
//!
//! No worker ever waits for another inside a round. So none can hang when another panics or halts, and
//! between rounds the whole search is at rest, and can be paused.

use std::time::Duration;

use rayon::prelude::*;

use super::share::Share;
use crate::meter::{Instant, Meter};
use crate::outcome::Halt;

/// Longer than most gaps between two rounds.
const AWAKE: Duration = Duration::from_micros(500);

/// Keeps what one thread writes off the cache lines of the others.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct CachePadded<T>(pub(super) T);

pub(super) struct Workers<W> {
    workers: Vec<CachePadded<W>>,
    /// Who is served first when there are too few expansions for all, so that none starves.
    first: usize,
}

/// One worker's part in a round.
struct Task<'w, 'm, W> {
    index: usize,
    worker: &'w mut W,
    share: Share<'m>,
    halt: Option<Halt>,
}

impl<W> FromIterator<W> for Workers<W> {
    fn from_iter<I: IntoIterator<Item = W>>(workers: I) -> Self {
        Self { workers: workers.into_iter().map(CachePadded).collect(), first: 0 }
    }
}

impl<W> Workers<W> {
    pub(super) fn new(count: usize, worker: impl FnMut(usize) -> W) -> Self {
        (0..count).map(worker).collect()
    }

    pub(super) fn len(&self) -> usize {
        self.workers.len()
    }

    pub(super) fn get(&self, index: usize) -> &W {
        &self.workers[index].0
    }

    pub(super) fn get_mut(&mut self, index: usize) -> &mut W {
        &mut self.workers[index].0
    }

    /// Two workers, or `None` if the indices are the same.
    pub(super) fn pair_mut(&mut self, a: usize, b: usize) -> Option<(&mut W, &mut W)> {
        self.workers.get_disjoint_mut([a, b]).ok().map(|[a, b]| (&mut a.0, &mut b.0))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &W> {
        self.workers.iter().map(|worker| &worker.0)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut W> {
        self.workers.iter_mut().map(|worker| &mut worker.0)
    }

    /// Runs `work` on each worker that `is_busy`, with a meter that allows at most `quota` expansions.
    ///
    /// # Errors
    /// A worker's fault or stop, or a pause if a worker wants to expand and the slice is over.
    pub(super) fn round<S>(
        &mut self,
        meter: &mut Meter<'_, S>,
        quota: u64,
        is_busy: impl Fn(&W) -> bool,
        work: impl Fn(&mut W, &mut Meter<'_, S>) -> Result<(), Halt> + Sync,
    ) -> Result<(), Halt>
    where
        W: Send,
    {
        let allowance = meter.expansions_left();
        let share = Share::part_of(meter, self.iter().filter(|worker| is_busy(worker)).count());
        let mut tasks: Vec<_> = (self.workers.iter_mut().enumerate())
            .filter(|(_, worker)| is_busy(&worker.0))
            .map(|(index, CachePadded(worker))| Task { index, worker, share, halt: None })
            .collect();
        self.first = allot(&mut tasks, self.first, allowance, quota);
        let run =
            |task: &mut Task<'_, '_, W>| task.halt = task.share.run(|meter| work(task.worker, meter)).err();
        match &mut tasks[..] {
            [only] => run(only),
            all => {
                all.par_iter_mut().with_max_len(1).for_each(run);
                (1..all.len().min(rayon::current_num_threads())).for_each(|_| keep_one_awake());
            }
        }

        Share::join_parts(meter, tasks.iter().map(|task| task.share));
        let halts = tasks.into_iter().filter_map(|task| task.halt);
        match halts.reduce(|earlier, halt| halt.or_worse(Some(earlier))) {
            // A worker also pauses at the end of its quota, so the meter must say whether the slice is over.
            Some(halt) if halt.is_pause() && allowance > 0 => meter.poll(),
            Some(halt) => Err(halt),
            None => meter.poll(),
        }
    }
}

/// Has another thread wait for the next round. Left to rayon it would soon sleep, and waking takes as long as a short round.
fn keep_one_awake() {
    let (caller, until) = (rayon::current_thread_index(), Instant::now() + AWAKE);
    rayon::spawn(move || {
        while rayon::current_thread_index() != caller
            && Instant::now() < until
            && rayon::yield_now() == Some(rayon::Yield::Idle)
        {
            std::hint::spin_loop();
        }
    });
}

/// Divides `allowance` evenly, from worker `first` on, and returns who is first the next time.
fn allot<W>(tasks: &mut [Task<'_, '_, W>], mut first: usize, mut allowance: u64, quota: u64) -> usize {
    let (count, turn) = (tasks.len(), tasks.partition_point(|task| task.index < first));
    for served in 0..count {
        let task = &mut tasks[(turn + served) % count];
        task.share.last_expansion = allowance.div_ceil((count - served) as u64).min(quota);
        allowance -= task.share.last_expansion;
        if task.share.last_expansion > 0 {
            first = task.index + 1;
        }
    }
    first
}
