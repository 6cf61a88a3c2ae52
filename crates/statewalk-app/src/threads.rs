//! `--threads`: the flag, and the pool that it starts.

use std::sync::OnceLock;

use statewalk::parallel::Threads;

use crate::error::{Error, Result};
use crate::system::console;
use crate::text;

static POOL: OnceLock<Threads> = OnceLock::new();

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Scaling")]
pub(crate) struct ThreadFlags {
    /// Search on this many threads, where the strategy can [default: 1]
    #[arg(long, value_name = "N", value_parser = count, allow_hyphen_values = true)]
    threads: Option<usize>,
}

fn count(text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=Threads::MAX).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to the limit of {}", Threads::MAX))
}

impl ThreadFlags {
    pub(crate) fn are_several(self) -> bool {
        self.threads > Some(1)
    }

    /// Starts the pool, if several threads are asked for.
    pub(crate) fn start(self) -> Result {
        let Some(count) = self.threads.filter(|_| self.are_several()) else { return Ok(()) };
        let threads = Threads::new(count).map_err(Error::new)?;
        POOL.get_or_init(|| threads);
        if let Some(cores) = std::thread::available_parallelism().ok().filter(|cores| cores.get() < count) {
            let cores = text::counted(cores.get(), "core");
            console::note(format_args!("{count} threads share {cores}, which is slower than one for each"));
        }
        Ok(())
    }
}

pub(crate) fn unavailable(puzzle: &str) -> Error {
    Error::new(format!("--threads does not apply to {puzzle}, which runs on one thread"))
}

/// The threads, if there are several.
pub(crate) fn pool() -> Option<&'static Threads> {
    POOL.get()
}

/// The threads of a choice that has some.
pub(crate) fn started() -> &'static Threads {
    pool().expect("a choice has threads only once they are started")
}
