//! What a search by cost knows of a state, and of a path to it.

use crate::outcome::{Result, SearchError};
use crate::problem::{Cost, capped_sum};
use crate::store::{Id, NO_PARENT};

/// What a [`StateTable`](crate::toolkit::StateTable) knows of a state.
#[derive(Clone, Copy, Debug)]
pub struct Node<C> {
    pub(crate) cost: C,
    pub(crate) estimate: C,
    pub(crate) status: NodeStatus,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NodeStatus {
    Closed,
    Open,
    /// Open again, for a gain within the tolerance, since dropping such gains would let them add up. For
    /// rewards, open again for any gain.
    Revisited,
}

impl<C: Cost> Node<C> {
    /// The cost of the cheapest path here so far: the textbook's g.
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
            NodeStatus::Revisited => capped_sum(capped_sum(self.cost, self.estimate), self.cost),
            _ => self.estimate,
        }
    }

    /// Whether the state waits to be expanded. An entry in an open list for one that does not is stale.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        !matches!(self.status, NodeStatus::Closed)
    }
}

/// A path to a state, for [`StateTable::reach`](crate::toolkit::StateTable::reach).
#[derive(Clone, Copy, Debug)]
pub struct Route<C> {
    pub(crate) parent: Id,
    /// The cost of the parent.
    pub(crate) before: C,
    pub(crate) step: C,
}

impl<C: Cost> Route<C> {
    /// The path to a start.
    #[inline(always)]
    pub fn start() -> Self {
        Self::via(NO_PARENT, C::zero(), C::zero())
    }

    /// A `step` from `parent`, which costs `parent_cost` to reach.
    #[inline(always)]
    pub fn via(parent: Id, parent_cost: C, step: C) -> Self {
        Self { parent, before: parent_cost, step }
    }

    /// The cost at its end, or `None` if that overflows. A reward that does cannot be dropped as too expensive.
    #[inline(always)]
    pub(crate) fn cost(self) -> Result<Option<C>> {
        match self.before.checked_add(self.step) {
            None if C::IS_REWARD => Err(SearchError::CostOverflow.into()),
            cost => Ok(cost),
        }
    }
}
