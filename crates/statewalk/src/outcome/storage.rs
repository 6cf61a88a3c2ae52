//! How a search stored its states.

use std::fmt;

/// How a search stored its states when it ended. The library picks that, from what the problem offers and from the limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Storage {
    /// A hash table, an array or a stack, with an entry for each state that is stored.
    #[default]
    Table,
    /// Layers of sorted, compressed [keys](crate::SearchProblem::keyed_by).
    Sorted,
    /// Three bits for each index of a [ranking](crate::SearchProblem::indexed_by).
    Bitmap,
    /// Sorted layers in files.
    Files,
}

impl Storage {
    /// The name in data: `table`, `sorted`, `bitmap` or `files`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Table => ("table", "a table"),
            Self::Sorted => ("sorted", "sorted layers"),
            Self::Bitmap => ("bitmap", "a bitmap"),
            Self::Files => ("files", "sorted layers in files"),
        }
    }

    /// What would let a breadth-first search go on that ran out of memory in this storage.
    pub(crate) fn remedy(self) -> &'static str {
        match self {
            Self::Table => "with `indexed_by` or `keyed_by`, a state would take a few bytes at most",
            Self::Sorted | Self::Bitmap => "with `spill`, the layers would go to files",
            Self::Files => "the buffers for the files need a limit of about 4 MiB",
        }
    }
}

/// In words, as "sorted layers".
impl fmt::Display for Storage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().1)
    }
}
