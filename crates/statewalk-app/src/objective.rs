//! Whether a puzzle minimises a cost or maximises a reward, and the words and keys of each.

use serde::{Serialize, Serializer};
use statewalk::Cost;

use crate::figure::Figure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Objective {
    #[default]
    Cost,
    Reward,
}

impl Objective {
    pub(crate) fn of<C: Cost>() -> Self {
        if C::IS_REWARD { Self::Reward } else { Self::Cost }
    }

    /// Whichever of the two words applies.
    pub(crate) fn either(self, of_cost: &'static str, of_reward: &'static str) -> &'static str {
        if self == Self::Reward { of_reward } else { of_cost }
    }

    /// What a plan's total is called, for people and in JSON.
    pub(crate) fn total(self) -> &'static str {
        self.either("cost", "value")
    }

    pub(crate) fn is_better(self, total: f64, other: f64) -> bool {
        if self == Self::Reward { total > other } else { total < other }
    }
}

/// A figure, if there is one, under a key that depends on the [`Objective`]. It is flattened into a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyed(pub(crate) &'static str, pub(crate) Option<Figure>);

impl Serialize for Keyed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.1.map(|figure| (self.0, figure)))
    }
}
