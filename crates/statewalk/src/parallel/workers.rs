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

/// It names no problem, so that the sharing out of tasks is compiled once.
type Work<'w, 'm> = Box<dyn FnMut(&mut Share<'m>) -> Result + Send + 'w>;

/// One worker's part in a round.
struct Task<'w, 'm> {
    work: Work<'w, 'm>,
    share: Share<'m>,
    halt: Option<Halt>,
}

/// Runs `work` on each of the `workers` that `is_busy`, with a meter that allows at most `quota` expansions. A worker's type
/// should be aligned to 128 bytes, to keep what one thread writes off the cache lines of the others.
///
/// # Errors
/// A worker's fault or stop, or a pause if a worker wants to expand and the slice is over.
pub(super) fn round<W: Send, S>(
    workers: &mut [W],
    meter: &mut Meter<'_, S>,
    quota: u64,
    is_busy: impl Fn(&W) -> bool,
    work: impl Fn(&mut W, &mut Meter<'_, S>) -> Result + Sync,
) -> Result {
    let allowance = meter.expansions_left();
    let (share, work) =
        (Share::part_of(meter, workers.iter().filter(|worker| is_busy(worker)).count()), &work);
    let mut tasks = Vec::new();
    for worker in workers.iter_mut().filter(|worker| is_busy(worker)) {
        let work = Box::new(move |share: &mut Share<'_>| share.run(|meter| work(worker, meter)));
        tasks.push(Task { work, share, halt: None });
    }
    allot(&mut tasks, meter.stats.expanded, allowance, quota);
    let halt = run_side_by_side(&mut tasks);
    Share::join_parts(meter, tasks.iter().map(|task| task.share));
    // A worker also pauses at the end of its quota, so the meter must say whether the slice is over.
    halt.filter(|halt| !halt.is_pause() || allowance == 0).map_or_else(|| meter.poll(), Err)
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

/// Divides `allowance` evenly. Who is served first moves on with the states that are `expanded`, so that none starves.
fn allot(tasks: &mut [Task<'_, '_>], expanded: u64, mut allowance: u64, quota: u64) {
    let count = tasks.len() as u64;
    for served in 0..count {
        let share = &mut tasks[((expanded + served) % count) as usize].share;
        share.last_expansion = allowance.div_ceil(count - served).min(quota);
        allowance -= share.last_expansion;
    }
}
