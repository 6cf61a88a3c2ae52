//! What a strategy decides about the states that a `StateTable` opens.

use super::node::{Node, Route};
use super::table::Id;
use crate::cost::Cost;
use crate::halt::Halt;
use crate::meter::Meter;

pub(crate) trait Policy<S, C> {
    /// Whether a cheaper way to a known state matters. If not, costs are not even added up.
    const USES_COST: bool = true;

    /// `known` is what the state was before, unless it is new.
    fn queue(
        &mut self,
        id: Id,
        node: Node<C>,
        known: Option<Node<C>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Fate, Halt>;

    /// Whether `note_step` wants every step, and not only those that open a state.
    #[inline(always)]
    fn sees_every_step(&self) -> bool {
        false
    }

    /// Hears of a step, with the estimates before and after it.
    #[inline(always)]
    fn note_step(&mut self, _before: C, _step: C, _after: C) {}

    /// Whether to open a closed state again for a cheaper `route`, as an inconsistent heuristic needs.
    #[inline(always)]
    fn reopens(&mut self, _: Id, _: Node<C>, _: Route<C>, _: &mut Meter<'_, S>) -> Result<bool, Halt> {
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Queued,
    /// The state cannot lead to a useful solution.
    Pruned,
    /// Any solution through the state costs more than the type holds.
    Overflow,
}

/// The public form: a closure that queues every state.
pub(super) struct Queue<F> {
    pub(super) queue: F,
    /// The state on which the closure failed. It is stored all the same, since the closure may have put its id in one
    /// of several lists.
    pub(super) failure: Option<(Id, Halt)>,
}

impl<S, C: Cost, F: FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>> Policy<S, C> for Queue<F> {
    #[inline(always)]
    fn queue(
        &mut self,
        id: Id,
        node: Node<C>,
        _: Option<Node<C>>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Fate, Halt> {
        if let Some((_, halt)) = &self.failure {
            return Err(halt.clone());
        } else if node.cost.with_estimate(node.estimate).is_none() {
            return Ok(Fate::Overflow);
        }
        if let Err(halt) = (self.queue)(id, node, meter) {
            self.failure = Some((id, halt));
        }
        Ok(Fate::Queued)
    }
}

impl Fate {
    #[inline(always)]
    pub(super) fn is_queued(self, has_overflowed: &mut bool) -> bool {
        if self == Self::Overflow {
            *has_overflowed = true;
        }
        self == Self::Queued
    }
}
