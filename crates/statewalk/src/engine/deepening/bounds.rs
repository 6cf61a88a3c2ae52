//! The bound of one iteration, and what is learnt for the next.

use crate::problem::{Cost, is_below, is_cheaper};

#[derive(Clone, Copy)]
pub(super) struct Bounds<V> {
    pub(super) current: V,
    /// The least total that has passed `current`.
    pub(super) next: Option<V>,
    /// The same as a number, or else the largest. Most children of whole costs then fail one test, and need no other.
    small_next: u64,
    /// The cost of the best plan so far, or of one that was given. In branch and bound it replaces the bounds above.
    pub(super) ceiling: Option<V>,
    pub(super) has_overflowed: bool,
}

impl<V: Cost> Bounds<V> {
    pub(super) fn new(current: V) -> Self {
        Self { current, next: None, small_next: u64::MAX, ceiling: None, has_overflowed: false }
    }

    /// Whether a state is within the current bound. If not, it may set the next.
    #[inline(always)]
    pub(super) fn admit(&mut self, is_below_best: bool, cost: V, estimate: V) -> bool {
        let total = cost.with_estimate(estimate);
        let is_within = |total| !is_cheaper(self.current, total);
        let teaches_nothing = match (cost.as_small_integer(), estimate.as_small_integer()) {
            _ if is_below_best => false,
            (Some(cost), Some(estimate)) if V::IS_INTEGER => {
                u64::from(cost) + u64::from(estimate) >= self.small_next
            }
            _ => total.zip(self.next).is_some_and(|(total, next)| !is_within(total) && !total.precedes(next)),
        };
        match total {
            _ if teaches_nothing => false,
            Some(total) if is_below_best => is_below(total, self.ceiling),
            Some(total) if is_within(total) => true,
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
