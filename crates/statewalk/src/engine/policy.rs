//! Where a `StateTable` puts the states that it opens: in one open list, or wherever a user's closure does.

use crate::engine::{ByTotalCost, Order};
use crate::meter::Meter;
use crate::outcome::{Halt, Result};
use crate::problem::Cost;
use crate::store::{Id, Node, OpenList};

pub(crate) trait Policy<S, C: Cost> {
    type Order: Order<C>;

    fn order(&mut self) -> &mut Self::Order;

    /// `rank` is the priority and the tie-break, or `None` if the state is open already with that priority.
    fn queue(&mut self, id: Id, node: Node<C>, rank: Option<(C, C)>, meter: &mut Meter<'_, S>) -> Result;
}

/// An order, with the open list that it fills.
pub(crate) struct Ranked<'a, C, O>(pub(crate) &'a mut OpenList<C>, pub(crate) &'a mut O);

impl<S, C: Cost, O: Order<C>> Policy<S, C> for Ranked<'_, C, O> {
    type Order = O;

    #[inline(always)]
    fn order(&mut self) -> &mut O {
        self.1
    }

    #[inline(always)]
    fn queue(&mut self, id: Id, _: Node<C>, rank: Option<(C, C)>, meter: &mut Meter<'_, S>) -> Result {
        let Some((priority, tie_break)) = rank else { return Ok(()) };
        self.0.push(id, priority, tie_break, meter)
    }
}

/// The toolkit's form: a closure that queues every state that A* would.
pub(crate) struct Queue<F> {
    pub(super) queue: F,
    pub(super) order: ByTotalCost,
    /// The state on which the closure failed. It is stored all the same, since the closure may have put its id in one
    /// of several lists.
    pub(super) failure: Option<(Id, Halt)>,
}

impl<S, C: Cost, F: FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result> Policy<S, C> for Queue<F> {
    type Order = ByTotalCost;

    fn order(&mut self) -> &mut ByTotalCost {
        &mut self.order
    }

    #[inline(always)]
    fn queue(&mut self, id: Id, node: Node<C>, _: Option<(C, C)>, meter: &mut Meter<'_, S>) -> Result {
        if let Some((_, halt)) = &self.failure {
            return Err(halt.clone());
        }
        if let Err(halt) = (self.queue)(id, node, meter) {
            self.failure = Some((id, halt));
        }
        Ok(())
    }
}
