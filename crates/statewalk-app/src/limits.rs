//! The flags that bound a search, and the budget that they and the machine leave to it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use statewalk::Limits;

use crate::system::{interrupt, memory, progress};
use crate::{text, values};

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(next_help_heading = "Limits, for each search")]
pub(crate) struct LimitFlags {
    /// Stop after expanding this many states
    #[arg(long, value_name = "N", value_parser = values::count, allow_hyphen_values = true)]
    pub(crate) max_expanded: Option<u64>,
    /// Stop after this long, such as 200ms, 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    pub(crate) time_limit: Option<Duration>,
    /// Stop before the program takes more, such as 200M or 4G [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, allow_hyphen_values = true)]
    pub(crate) memory_limit: Option<u64>,
    /// Neither read nor write the cache of tables, which is in STATEWALK_CACHE_DIR if that is set
    #[arg(long, help_heading = "Tables")]
    pub(crate) no_cache: bool,
}

/// The limits of a command's searches. The memory limit is for the whole process, so a search gets what the
/// program, the instances and the tables leave.
#[derive(Debug)]
pub(crate) struct Budget {
    pub(crate) flags: LimitFlags,
    memory: Cell<Allowance>,
    /// How many searches share the tables, and so the time that they take to build.
    batch: u32,
    /// The time that tables cannot have, since a trial without them took it, or an earlier table of their heuristic.
    spent: Cell<Duration>,
}

#[derive(Clone, Copy, Debug)]
struct Allowance {
    /// What the process holds outside searches.
    held: u64,
    /// What a search may add, if there is any limit.
    spare: Option<u64>,
}

impl Allowance {
    fn measure(limit: Option<u64>) -> Self {
        let held = memory::resident();
        // The rest is for the plan, the allocator and other programs.
        let by_machine = memory::available().map(|free| free / 5 * 4);
        Self { held, spare: limit.map(|limit| limit.saturating_sub(held)).or(by_machine) }
    }
}

impl Budget {
    /// Call it once the input is read. From then on Ctrl-C cancels searches, and progress is shown.
    pub(crate) fn begin(flags: LimitFlags) -> Self {
        interrupt::begin_searching();
        progress::begin();
        let memory = Cell::new(Allowance::measure(flags.memory_limit));
        Self { flags, memory, batch: 1, spent: Cell::default() }
    }

    /// The same for a batch of `instances`, whose tables may take the time of all.
    pub(crate) fn for_batch(self, instances: usize) -> Self {
        Self { batch: u32::try_from(instances).unwrap_or(u32::MAX).max(1), ..self }
    }

    /// The limits of one search.
    pub(crate) fn limits(&self) -> Limits {
        self.limits_after(Duration::ZERO)
    }

    /// The limits of a search whose preparation has already taken `spent`.
    pub(crate) fn limits_after(&self, spent: Duration) -> Limits {
        let limits = self.with_time(|limit| limit.saturating_sub(spent / self.batch));
        self.flags.max_expanded.into_iter().fold(limits, Limits::expanded)
    }

    /// The limits of a trial of at most `expansions`.
    pub(crate) fn limits_of_trial(&self, expansions: u64) -> Limits {
        self.limits().expanded(expansions.min(self.flags.max_expanded.unwrap_or(u64::MAX)))
    }

    /// Takes the time of a trial that failed from that of the tables which follow it.
    pub(crate) fn charge_trial(&self, spent: Duration) {
        self.spent.set(spent);
    }

    /// Gives the tables of the next search their whole time again.
    pub(crate) fn end_setup(&self) {
        self.spent.take();
    }

    pub(crate) fn allows_search(&self, time: Duration, bytes: usize) -> bool {
        self.flags.time_limit.is_none_or(|limit| time <= limit)
            && self.spare_bytes().is_none_or(|spare| bytes <= spare)
    }

    pub(crate) fn allows_tables(&self, time: Duration, bytes: usize) -> bool {
        self.allows_search(time / self.batch, bytes)
    }

    /// Runs `build`, which makes tables that outlast it, and charges their memory to all later searches.
    /// `--max-expanded` is not among its limits, since that counts a search's own work.
    pub(crate) fn build_tables<T>(&self, build: impl FnOnce(Limits) -> T) -> T {
        let (began, earlier) = (Instant::now(), self.spent.get());
        let tables = build(self.with_time(|limit| limit.saturating_mul(self.batch).saturating_sub(earlier)));
        self.spent.set(earlier + began.elapsed());
        self.memory.set(Allowance::measure(self.flags.memory_limit));
        tables
    }

    /// The resident bytes at which the process must stop a search.
    pub(crate) fn ceiling(&self) -> Option<u64> {
        let Allowance { held, spare } = self.memory.get();
        spare.map(|spare| held.saturating_add(spare))
    }

    /// The bytes that a search may take.
    pub(crate) fn spare_bytes(&self) -> Option<usize> {
        self.memory.get().spare.map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// The memory limit in words, for a search that ran out.
    pub(crate) fn describe_memory(&self) -> String {
        let Allowance { held, spare } = self.memory.get();
        let Some(spare) = spare else { return "the system gave no more memory".to_owned() };
        let (left, held) = (text::bytes(spare), text::bytes(held));
        let shares = format!("left up to {left} for the search, beside {held} already in use");
        match self.flags.memory_limit.map(text::bytes) {
            Some(limit) if memory::available().is_some_and(|free| free < spare) => {
                format!("the system has less memory free than the --memory-limit of {limit}")
            }
            Some(limit) => format!("the limit of {limit} {shares}; a larger --memory-limit raises it"),
            None => format!("the default limit, 80% of the free memory, {shares}; --memory-limit raises it"),
        }
    }

    /// Cancelling, the memory limit, and what `adjust` makes of the time limit.
    fn with_time(&self, adjust: impl FnOnce(Duration) -> Duration) -> Limits {
        let limits = Limits::new().cancel_token(interrupt::token());
        let limits = self.spare_bytes().into_iter().fold(limits, Limits::memory);
        self.flags.time_limit.map(adjust).into_iter().fold(limits, Limits::time)
    }
}
