//! What a puzzle's own code may know when it chooses a strategy, and when it builds one.

use std::time::Duration;

use statewalk::Limits;
use statewalk::table::{Abstraction, DistanceTable, StepCost};

use crate::error::Error;
use crate::limits::Budget;
use crate::tables;
use crate::threads;

/// The circumstances in which [`App::default_choice`](crate::App::default_choice) decides.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(super) strategy: Option<&'static str>,
    pub(super) batch: usize,
    pub(crate) tried: u64,
    pub(crate) is_parallel: bool,
    /// The limits, where the choice may depend on them.
    pub(crate) budget: Option<&'a Budget>,
}

impl Situation<'_> {
    pub(crate) fn new(batch: usize) -> Self {
        Self { strategy: None, batch, tried: 0, is_parallel: threads::pool().is_some(), budget: None }
    }

    /// The strategy that the user named. A choice of any other is then ignored.
    pub fn strategy(&self) -> Option<&'static str> {
        self.strategy
    }

    /// The number of instances, which share any tables.
    pub fn batch(&self) -> usize {
        self.batch
    }

    /// Whether the user asked for several threads or a cluster.
    pub fn is_parallel(&self) -> bool {
        self.is_parallel
    }

    /// The expansions of the batch's [trials](crate::Choice::after_trial) so far.
    pub fn tried(&self) -> u64 {
        self.tried
    }

    /// Whether the limits leave one search this much. It is always true where the choice must not depend on them:
    /// in a comparison or a cluster, or if the user gave a heuristic or an option.
    pub fn affords_search(&self, time: Duration, bytes: usize) -> bool {
        self.budget.is_none_or(|budget| budget.allows_search(time, bytes))
    }

    /// As [`affords_search`](Self::affords_search), for tables, which may take the time of the whole batch.
    pub fn affords_tables(&self, time: Duration, bytes: usize) -> bool {
        self.budget.is_none_or(|budget| budget.allows_tables(time, bytes))
    }
}

/// What the building of a heuristic or a strategy may use. Its time is reported apart from the search's.
#[derive(Debug)]
pub struct Setup<'a> {
    pub(crate) budget: &'a Budget,
    pub(crate) puzzle: &'static str,
    /// Whether the code that builds may have seen the input or the flags.
    pub(crate) sees_input: bool,
}

impl Setup<'_> {
    /// The table of `abstraction`, from the program's cache if it is there. Otherwise it is built as by
    /// [`build_tables`](Self::build_tables), with progress and on `--threads`, and is kept for later runs if it has a
    /// million entries or took a fifth of a second.
    ///
    /// Only the executable that wrote a file trusts it. Rules that may depend on the input are cached only under a
    /// [version](Abstraction::version). Those of a [`shared`](crate::NamedHeuristic::shared) heuristic whose function
    /// captures nothing need none.
    ///
    /// # Errors
    /// If a limit is reached, or the abstraction has a fault. A fault of the cache is only a note.
    pub fn table<C: StepCost, A: Abstraction<C> + Sync>(
        &self,
        abstraction: &A,
    ) -> Result<DistanceTable<A::Ranking, C>, Error> {
        let is_cached = !self.budget.flags.no_cache && (!self.sees_input || abstraction.version().is_some());
        let path = tables::cache_path(self.puzzle, abstraction.name()).filter(|_| is_cached);
        self.build_tables(|limits| tables::table(abstraction, path.as_deref(), limits))
    }

    /// Runs `build` under the limits on time and memory and Ctrl-C, and charges the memory of its tables to all
    /// later searches.
    pub fn build_tables<T>(&self, build: impl FnOnce(&Limits) -> T) -> T {
        self.budget.build_tables(|limits| build(&limits))
    }

    /// The time limit of each search, if there is one, for a strategy that can put more time to use.
    pub fn time_limit(&self) -> Option<Duration> {
        self.budget.flags.time_limit
    }
}
