//! The threads that searches run on.

use std::sync::Arc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::share::Share;
use crate::meter::{Instant, Meter};
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::SearchProblem;

/// A main thread's usual 8 MiB and some for the pool, so that a problem that works there works here.
const STACK_BYTES: usize = 9 << 20;
/// Searches that share the threads take turns of this length.
const TURN: Duration = Duration::from_millis(10);

/// A problem that threads can search.
pub trait Shareable: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync {}

impl<P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync> Shareable for P {}

/// A pool of threads for searches. They sleep between searches, and end with the last clone.
#[derive(Clone, Debug)]
pub struct Threads(Arc<ThreadPool>);

/// Why there are no [`Threads`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThreadsError {
    /// This count is zero, or above [`Threads::MAX`].
    #[error("a search runs on 1 to {max} threads, not {0}", max = Threads::MAX)]
    Count(usize),
    /// The system would not start them. The text says why.
    #[error("the system would not start the threads: {0}")]
    Refused(String),
}

impl Threads {
    /// The most threads. Each has a buffer for every other, so their cost grows with the square of the count.
    pub const MAX: usize = 256;

    /// Starts `count` threads. More than the machine has cores only slow a search.
    ///
    /// # Errors
    /// If `count` is zero or above [`MAX`](Self::MAX), or the system refuses.
    pub fn new(count: usize) -> Result<Self, ThreadsError> {
        if !(1..=Self::MAX).contains(&count) {
            return Err(ThreadsError::Count(count));
        }
        let builder = ThreadPoolBuilder::new()
            .num_threads(count)
            .stack_size(STACK_BYTES)
            .thread_name(|i| format!("statewalk-{i}"));
        let pool = builder.build().map_err(|refusal| ThreadsError::Refused(refusal.to_string()))?;
        Ok(Self(Arc::new(pool)))
    }

    /// Starts a thread for each core that the program may use.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn per_core() -> Result<Self, ThreadsError> {
        Self::new(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(Self::MAX)))
    }

    /// The number of threads.
    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Runs a whole slice inside the pool, where starting a round wakes no sleeping thread.
    pub(super) fn run_slice<S, T: Send>(
        &self,
        meter: &mut Meter<'_, S>,
        slice: impl FnOnce(&mut Meter<'_, S>) -> Result<T> + Send,
    ) -> Result<T> {
        let (mut share, mut slice, mut result) =
            (Share::of(meter), Some(slice), Err(Halt::stop(StopReason::Memory)));
        self.install(&mut share, &mut |share| {
            if let Some(slice) = slice.take() {
                result = share.run(slice);
            }
        });
        share.return_to(meter);
        result
    }

    /// It names no problem, so that it is compiled once. If the system refuses a thread, `slice` is not run.
    fn install<'m>(&self, share: &mut Share<'m>, slice: &mut (dyn FnMut(&mut Share<'m>) + Send)) {
        let mut work = || {
            self.0.install(|| {
                let turn_ends = Instant::now() + TURN;
                share.watch.pause_at(share.watch.pause_at.map_or(turn_ends, |it| it.min(turn_ends)));
                slice(share);
            });
        };
        // While a thread of another pool waits for ours, it runs that pool's jobs, however long they are.
        let is_in_another_pool =
            rayon::current_thread_index().is_some() && self.0.current_thread_index().is_none();
        if is_in_another_pool { on_own_thread(work) } else { work() }
    }
}

fn on_own_thread(work: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        if let Ok(Err(panic)) =
            std::thread::Builder::new().spawn_scoped(scope, work).map(|thread| thread.join())
        {
            std::panic::resume_unwind(panic);
        }
    });
}
