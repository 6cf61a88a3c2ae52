//! Workers that run side by side in rounds, each on a share of the meter's expansions and memory.
//!
//! No worker ever waits for another inside a round. So none can hang when another panics or halts, and
//! between rounds the whole search is at rest, and can be paused.

use std::time::Duration;

use rayon::prelude::*;

use super::share::Share;
use crate::meter::{Instant, Meter};
use crate::outcome::{Halt, Result};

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

/// It names no problem, so that the sharing out of tasks is compiled once.
type Work<'w, 'm> = Box<dyn FnMut(&mut Share<'m>) -> Result + Send + 'w>;

/// One worker's part in a round.
struct Task<'w, 'm> {
    index: usize,
    work: Work<'w, 'm>,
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
        work: impl Fn(&mut W, &mut Meter<'_, S>) -> Result + Sync,
    ) -> Result
    where
        W: Send,
    {
        let allowance = meter.expansions_left();
        let (share, work) =
            (Share::part_of(meter, self.iter().filter(|worker| is_busy(worker)).count()), &work);
        let mut tasks = Vec::new();
        for (index, CachePadded(worker)) in self.workers.iter_mut().enumerate() {
            if is_busy(worker) {
                let work = Box::new(move |share: &mut Share<'_>| share.run(|meter| work(worker, meter)));
                tasks.push(Task { index, work, share, halt: None });
            }
        }
        self.first = allot(&mut tasks, self.first, allowance, quota);
        run_all(&mut tasks, meter, allowance > 0)
    }
}

/// Runs `tasks` side by side, and counts their work.
fn run_all<S>(tasks: &mut [Task<'_, '_>], meter: &mut Meter<'_, S>, may_go_on: bool) -> Result {
    let halt = run_side_by_side(tasks);
    Share::join_parts(meter, tasks.iter().map(|task| task.share));
    match halt {
        // A worker also pauses at the end of its quota, so the meter must say whether the slice is over.
        Some(halt) if halt.is_pause() && may_go_on => meter.poll(),
        Some(halt) => Err(halt),
        None => meter.poll(),
    }
}

/// Returns the halt that matters most.
fn run_side_by_side(tasks: &mut [Task<'_, '_>]) -> Option<Halt> {
    let run = |task: &mut Task<'_, '_>| task.halt = (task.work)(&mut task.share).err();
    match tasks {
        [only] => run(only),
        _ => {
            tasks.par_iter_mut().with_max_len(1).for_each(run);
            (1..tasks.len().min(rayon::current_num_threads())).for_each(|_| keep_one_awake());
        }
    }
    tasks.iter_mut().filter_map(|task| task.halt.take()).reduce(|earlier, halt| halt.or_worse(Some(earlier)))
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
fn allot(tasks: &mut [Task<'_, '_>], mut first: usize, mut allowance: u64, quota: u64) -> usize {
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
