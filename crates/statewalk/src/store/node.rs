//! What a search by cost knows of a state, and of a way to it.

use super::table::Id;
use super::tree::NO_PARENT;
use crate::cost::{Cost, capped_sum};
use crate::error::SearchError;
use crate::halt::Halt;

/// What a [`StateTable`](super::StateTable) knows of a state.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub(crate) cost: C,
    pub(crate) estimate: C,
    pub(crate) status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    Closed,
    Open,
    /// Open again, for a gain within the tolerance, since dropping such gains would let them add up. For
    /// rewards, open again for any gain.
    Revisited,
}

impl<C: Cost> Node<C> {
    /// The cost of the cheapest way here so far: the textbook's g.
    #[inline(always)]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The heuristic's estimate: h.
    #[inline(always)]
    pub fn estimate(&self) -> C {
        self.estimate
    }

    /// The priority that A* gives it: g + h, [rounded](Cost::rounded).
    #[inline(always)]
    pub fn priority(&self) -> C {
        self.cost.with_estimate(self.estimate).unwrap_or(self.cost).rounded()
    }

    /// What A* goes by among equal priorities: the estimate. But states that were reopened for a tiny gain come
    /// last and cheapest first, so that each is repaired once and not for every gain before it.
    #[inline(always)]
    pub fn tie_break(&self) -> C {
        match self.status {
            // The more of a total is earned already, the nearer the goal.
            _ if C::IS_REWARD => self.cost,
            Status::Revisited => capped_sum(capped_sum(self.cost, self.estimate), self.cost),
            _ => self.estimate,
        }
    }

    /// Whether the state waits to be expanded. An entry in an open list for one that does not is stale.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.status != Status::Closed
    }
}

/// A way to a state, for [`StateTable::reach`](super::StateTable::reach).
#[derive(Clone, Copy, Debug)]
pub struct Route<C> {
    pub(crate) parent: Id,
    /// The cost of the parent.
    pub(crate) before: C,
    pub(crate) step: C,
}

impl<C: Cost> Route<C> {
    /// The way to a start.
    #[inline(always)]
    pub fn start() -> Self {
        Self::via(NO_PARENT, C::zero(), C::zero())
    }

    /// A `step` from `parent`, which costs `parent_cost` to reach.
    #[inline(always)]
    pub fn via(parent: Id, parent_cost: C, step: C) -> Self {
        Self { parent, before: parent_cost, step }
    }

    /// The cost at its end, or `None` if that overflows. A reward that does cannot be dropped as too dear.
    #[inline(always)]
    pub(crate) fn cost(self) -> Result<Option<C>, Halt> {
        match self.before.checked_add(self.step) {
            None if C::IS_REWARD => Err(SearchError::CostOverflow.into()),
            cost => Ok(cost),
        }
    }
}
