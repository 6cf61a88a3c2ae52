//! The order in which a best-first search takes its open states.
// These types are reachable only inside `SearchStrategy::Search`.
#![allow(missing_debug_implementations)]

use crate::cost::Cost;
use crate::error::SearchError;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::open_list::OpenList;
use crate::solution::Guarantee;
use crate::store::{Fate, Id, Node, Policy, Route};

/// What an order sorts by. It stands apart so that the tables of any order can be named for any cost.
pub(crate) trait Keyed<C> {
    type Priority: Cost;
}

/// What tells one best-first strategy from another.
pub(crate) trait Order<C>: Keyed<C> {
    /// As in `Policy`.
    const USES_COST: bool = true;

    const USES_ESTIMATE: bool = true;

    /// Whether the priority is the cost plus the estimate, so that Dial's algorithm can serve.
    const RISES: bool = false;

    /// Whether its search stays right where a step can make a sum better.
    const TAKES_REWARDS: bool = false;

    fn rank(&self, node: Node<C>) -> Rank<Self::Priority>;

    /// What the first goal in this order is worth, unless the order is unfit for a search.
    fn guarantee(&self) -> Result<Guarantee, SearchError> {
        Ok(Guarantee::Cheapest)
    }

    /// The `guarantee` that is left for a plan of `cost`, after what the search has seen.
    #[inline(always)]
    fn weakened(&self, guarantee: Guarantee, _cost: C) -> Guarantee {
        guarantee
    }

    /// As in `Policy`.
    #[inline(always)]
    fn sees_every_step(&self) -> bool {
        false
    }

    /// As in `Policy`.
    #[inline(always)]
    fn note_step(&mut self, _before: C, _step: C, _after: C) {}

    /// A cost that no solution is below, from the highest priority so far and the smallest estimate of a start.
    fn lower_bound(_highest: Self::Priority, _start_estimate: Option<C>) -> Option<C> {
        None
    }

    /// As in `Policy`.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool, Halt> {
        Ok(true)
    }
}

/// A priority and a tie-break, or why the state is not queued.
pub(crate) type Rank<K> = Result<(K, K), Fate>;

/// By cost: Dijkstra.
pub struct ByCostAlone;

impl<C: Cost> Keyed<C> for ByCostAlone {
    type Priority = C;
}

impl<C: Cost> Order<C> for ByCostAlone {
    const USES_ESTIMATE: bool = false;
    const RISES: bool = true;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.cost, C::zero()))
    }

    fn lower_bound(highest: C, _: Option<C>) -> Option<C> {
        Some(highest)
    }

    /// States leave in order of cost, so a closed one has its cheapest.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool, Halt> {
        Ok(false)
    }
}

/// By cost plus estimate, with ties to the smaller estimate: A*.
pub struct ByTotalCost;

impl<C: Cost> Keyed<C> for ByTotalCost {
    type Priority = C;
}

impl<C: Cost> Order<C> for ByTotalCost {
    const TAKES_REWARDS: bool = true;
    const RISES: bool = true;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        let total = node.cost.with_estimate(node.estimate).ok_or(Fate::Overflow)?;
        Ok((total.rounded(), node.tie_break()))
    }

    fn lower_bound(highest: C, _: Option<C>) -> Option<C> {
        Some(highest)
    }
}

/// By estimate alone: greedy search.
pub struct ByEstimate;

impl<C: Cost> Keyed<C> for ByEstimate {
    type Priority = C;
}

impl<C: Cost> Order<C> for ByEstimate {
    const USES_COST: bool = false;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.estimate, C::zero()))
    }

    fn guarantee(&self) -> Result<Guarantee, SearchError> {
        Ok(Guarantee::None)
    }
}

/// An open list, with the order that fills it.
pub(crate) struct Ranked<C, O: Keyed<C>> {
    pub(crate) order: O,
    pub(crate) list: OpenList<O::Priority>,
}

impl<C, O: Order<C>> Ranked<C, O> {
    pub(crate) fn by(order: O) -> Self {
        Self { order, list: OpenList::new() }
    }
}

impl<S, C: Cost, O: Order<C>> Policy<S, C> for Ranked<C, O> {
    const USES_COST: bool = O::USES_COST;

    #[inline(always)]
    fn queue(
        &mut self,
        id: Id,
        node: Node<C>,
        known: Option<Node<C>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Fate, Halt> {
        let (priority, tie_break) = match self.order.rank(node) {
            Ok(rank) => rank,
            Err(fate) => return Ok(fate),
        };
        // After a gain that rounding hides, the state's entry still serves.
        let is_listed = |known: Node<C>| {
            known.is_open() && self.order.rank(known).is_ok_and(|(listed, _)| listed == priority)
        };
        if !(C::HAS_FLOATS && known.is_some_and(is_listed)) {
            self.list.push(id, priority, tie_break, meter)?;
        }
        Ok(Fate::Queued)
    }

    #[inline(always)]
    fn sees_every_step(&self) -> bool {
        self.order.sees_every_step()
    }

    #[inline(always)]
    fn note_step(&mut self, before: C, step: C, after: C) {
        self.order.note_step(before, step, after);
    }

    #[inline(always)]
    fn reopens(
        &mut self,
        id: Id,
        known: Node<C>,
        route: Route<C>,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool, Halt> {
        self.order.reopens(id, known, route, &mut meter.memory)
    }
}
