//! The order in which a best-first search takes its open states.

use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::open_list::OpenList;
use crate::store::{Fate, Id, Node, Policy, Route};

/// What tells one best-first strategy from another.
pub(crate) trait Order<C> {
    type Priority: Cost;

    /// As in `Policy`.
    const USES_COST: bool = true;

    /// Whether its search stays right where a step can make a sum better.
    const TAKES_REWARDS: bool = false;

    fn rank(&self, node: Node<C>) -> Rank<Self::Priority>;

    /// As in `Policy`.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool, Halt> {
        Ok(true)
    }
}

/// A priority and a tie-break, or why the state is not queued.
pub(crate) type Rank<K> = Result<(K, K), Fate>;

/// By cost: Dijkstra.
pub(crate) struct ByCostAlone;

impl<C: Cost> Order<C> for ByCostAlone {
    type Priority = C;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.cost, C::zero()))
    }

    /// States leave in order of cost, so a closed one has its cheapest.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Memory) -> Result<bool, Halt> {
        Ok(false)
    }
}

/// By cost plus estimate, with ties to the smaller estimate: A*.
pub(crate) struct ByTotalCost;

impl<C: Cost> Order<C> for ByTotalCost {
    type Priority = C;
    const TAKES_REWARDS: bool = true;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        let total = node.cost.with_estimate(node.estimate).ok_or(Fate::Overflow)?;
        Ok((total.rounded(), node.tie_break()))
    }
}

/// By estimate alone: greedy search.
pub(crate) struct ByEstimate;

impl<C: Cost> Order<C> for ByEstimate {
    type Priority = C;
    const USES_COST: bool = false;

    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        Ok((node.estimate, C::zero()))
    }
}

/// An open list, with the order that fills it.
pub(crate) struct Ranked<C, O: Order<C>> {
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
