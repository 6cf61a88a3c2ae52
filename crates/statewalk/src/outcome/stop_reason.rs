//! Why a search ended early.

use std::fmt;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// It reached the limit on expansions.
    Expansions,
    /// It reached the time limit.
    Time,
    /// It reached the memory limit, or the system refused memory.
    Memory,
    /// It holds as many states as 32-bit ids can number.
    Capacity,
    /// It was cancelled.
    Cancelled,
    /// The strategy skips states, and has run out of the others.
    Incomplete,
    /// It has proved that no plan beats the [bound](crate::strategy::WarmStart::from_bound) that it was given.
    Bound,
    /// It has counted the layer at the [greatest depth](crate::explore::Explorer::max_depth) that was asked for.
    Depth,
}

impl StopReason {
    /// The name in data: `expansions`, `time`, `memory`, `capacity`, `cancelled`, `incomplete`, `bound` or `depth`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Expansions => ("expansions", "the limit on expansions was reached"),
            Self::Time => ("time", "the time limit was reached"),
            Self::Memory => ("memory", "the memory limit was reached"),
            Self::Capacity => ("capacity", "one search cannot number more than 2^32 states"),
            Self::Cancelled => ("cancelled", "the search was cancelled"),
            Self::Incomplete => {
                ("incomplete", "the strategy skips states, and found no plan among the others")
            }
            Self::Bound => ("bound", "no plan beats the given bound"),
            Self::Depth => ("depth", "the limit on depth was reached"),
        }
    }
}

/// In words, as "the time limit was reached".
impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().1)
    }
}
