//! The order in which a best-first search takes its open states.

use crate::meter::Memory;
use crate::outcome::{Guarantee, Result, SearchError};
use crate::problem::Cost;
use crate::store::{Id, Node, Route};

/// What tells one best-first strategy from another.
pub(crate) trait Order<C: Cost> {
    /// Whether a cheaper path to a known state matters. If not, costs are not even added up.
    const USES_COST: bool = true;

    const USES_ESTIMATE: bool = true;

    /// Whether the priority is the cost plus the estimate, so that Dial's algorithm can serve.
    const IS_TOTAL: bool = false;

    /// Whether its search stays right where a step can make a sum better.
    const TAKES_REWARDS: bool = false;

    fn rank(&self, node: Node<C>) -> Rank<C>;

    /// Fails if its options make no sense.
    fn validate(&self) -> Result<(), SearchError> {
        Ok(())
    }

    /// What the first goal in this order is worth, if it has this cost.
    fn guarantee(&self, _cost: C) -> Guarantee {
        Guarantee::Cheapest
    }

    /// Whether to open a closed state again for a cheaper route, as an inconsistent heuristic needs.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool> {
        Ok(true)
    }

    /// Whether to call `note_step` for every step, even one that opens no state.
    #[inline(always)]
    fn sees_every_step(&self) -> bool {
        false
    }

    /// Hears of a step, with the estimates before and after it.
    #[inline(always)]
    fn note_step(&mut self, _before: C, _step: C, _after: C) {}
}

/// A priority and a tie-break, or why the state is not queued.
pub(crate) type Rank<C> = Result<(C, C), Fate>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// The state cannot lead to a useful solution.
    Pruned,
    /// Any solution through the state costs more than the type holds.
    Overflow,
}

/// By cost: Dijkstra.
pub struct ByCostAlone;

impl<C: Cost> Order<C> for ByCostAlone {
    const USES_ESTIMATE: bool = false;
    const IS_TOTAL: bool = true;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.cost, C::zero()))
    }

    /// States leave in order of cost, so a closed one has its cheapest.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool> {
        Ok(false)
    }
}

/// By cost plus estimate, with ties to the smaller estimate: A*.
pub struct ByTotalCost;

impl<C: Cost> Order<C> for ByTotalCost {
    const TAKES_REWARDS: bool = true;
    const IS_TOTAL: bool = true;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        let total = node.cost.with_estimate(node.estimate).ok_or(Fate::Overflow)?;
        Ok((total.rounded(), node.tie_break()))
    }
}
