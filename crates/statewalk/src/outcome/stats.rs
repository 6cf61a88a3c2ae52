//! The measures of a search's work.

use std::time::Duration;

use crate::outcome::Storage;

/// The work that a search has done. On one thread, all but the time is the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    pub(crate) stored: u64,
    pub(crate) peak_bytes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) storage: Storage,
}

impl Stats {
    /// The statistics of work that was done elsewhere, such as on several machines.
    pub fn new(expanded: u64, generated: u64, stored: u64, peak_bytes: u64, elapsed: Duration) -> Self {
        Self { expanded, generated, stored, peak_bytes, elapsed, storage: Storage::Table }
    }

    /// How often the search listed a state's successors or predecessors. A state that is expanded again
    /// counts again. Rebuilding the plan does not count.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The steps that those expansions listed, including steps to known states. A step that is skipped
    /// as [redundant](crate::SearchProblem::undoes) does not count.
    pub fn generated(&self) -> u64 {
        self.generated
    }

    /// The most states that the search held at once.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// The most memory that the search held at once: the capacity of its tables and queues, and the
    /// [heap bytes](crate::SearchProblem::heap_bytes) of its states. The problem, the heuristic and the
    /// finished plan are not counted.
    pub fn peak_bytes(&self) -> u64 {
        self.peak_bytes
    }

    /// The time on the clock while the search ran, without the time for which it was paused.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How the search stored its states in the end.
    pub fn storage(&self) -> Storage {
        self.storage
    }
}

/// As `expanded`, `generated`, `stored`, `peak_bytes` and `seconds`.
#[cfg(feature = "serde")]
impl serde::Serialize for Stats {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut stats = serializer.serialize_struct("Stats", 5)?;
        stats.serialize_field("expanded", &self.expanded)?;
        stats.serialize_field("generated", &self.generated)?;
        stats.serialize_field("stored", &self.stored)?;
        stats.serialize_field("peak_bytes", &self.peak_bytes)?;
        stats.serialize_field("seconds", &self.elapsed.as_secs_f64())?;
        stats.end()
    }
}
