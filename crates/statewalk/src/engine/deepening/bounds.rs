//! The bound of one iteration, and what is learnt for the next.

use crate::cost::{Cost, is_cheaper};
use crate::engine::incumbent::is_below;

#[derive(Clone, Copy)]
pub(super) struct Bounds<V> {
    pub(super) current: V,
    /// The least total that has passed `current`.
    next: Option<V>,
    /// The same as a number, or else the largest. Most children of whole costs then fail one test, and need no other.
    small_next: u64,
    /// Replaces those in branch and bound: the cost of the best plan so far.
    pub(super) ceiling: Option<V>,
    pub(super) has_overflowed: bool,
}

impl<V: Cost> Bounds<V> {
    pub(super) fn new(current: V) -> Self {
        Self { current, next: None, small_next: u64::MAX, ceiling: None, has_overflowed: false }
    }

    pub(super) fn next(&self) -> Option<V> {
        self.next
    }

    /// Whether a state is within the current bound. If not, it may set the next.
    #[inline(always)]
    pub(super) fn admit(&mut self, is_below_best: bool, cost: V, estimate: V) -> bool {
        let small_total = cost.as_small_integer().zip(estimate.as_small_integer()).filter(|_| V::IS_INTEGER);
        let small_total = small_total.map(|(cost, estimate)| u64::from(cost) + u64::from(estimate));
        let teaches_nothing = |total: V| self.next.is_some_and(|next| !total.precedes(next));
        if !is_below_best && small_total.is_some_and(|total| total >= self.small_next) {
            return false;
        }
        match cost.with_estimate(estimate) {
            Some(total) if is_below_best => is_below(total, self.ceiling),
            Some(total) if !is_cheaper(self.current, total) => true,
            Some(total) if small_total.is_none() && teaches_nothing(total) => false,
            _ => {
                self.learn(cost, estimate);
                false
            }
        }
    }

    /// Takes note of a state beyond the bound.
    #[cold]
    #[inline(never)]
    pub(super) fn learn(&mut self, cost: V, estimate: V) {
        match cost.with_estimate(estimate) {
            Some(total) if self.next.is_none_or(|next| total.precedes(next)) => {
                (self.next, self.small_next) =
                    (Some(total), total.as_small_integer().map_or(u64::MAX, u64::from));
            }
            Some(_) => {}
            None => self.has_overflowed = true,
        }
    }
}
