//! The order of weighted and anytime A*: by cost plus weighted estimate.

use crate::engine::{Fate, Order, Rank};
use crate::meter::Memory;
use crate::outcome::{Guarantee, Result, SearchError};
use crate::problem::{Scalable, capped_sum, is_below, is_cheaper, larger, smaller};
use crate::store::{Id, Node, Route};

pub struct ByWeightedCost<C> {
    pub(super) weight: f64,
    pub(super) reopening: Reopening,
    /// The cost of a known solution, which a state must promise to beat.
    pub(super) ceiling: Option<C>,
    /// Cheaper paths to closed states, for a pass with a lower weight: the state, its parent and its cost.
    pub(super) deferred: Vec<(Id, Id, C)>,
    /// Without reopening: whether an estimate has fallen by more than its step costs.
    is_inconsistent: bool,
    /// Without reopening: the estimate of the state that is being expanded.
    parent_estimate: C,
    /// Without reopening: the weight times the least that a plan through an ignored cheaper path could cost.
    least_ignored: Option<C>,
}

/// What to do when a closed state is reached more cheaply.
#[derive(Clone, Copy, Debug)]
pub(super) enum Reopening {
    Always,
    Never,
    /// Not now, if the gain is within the weight of the step that brings it. Each closed state then costs at most
    /// the weight times its cheapest, so the guarantee holds for an inconsistent heuristic too.
    Deferred,
}

impl<C: Scalable> ByWeightedCost<C> {
    pub(super) fn new(weight: f64, reopening: Reopening, is_pruned: bool) -> Self {
        Self {
            weight,
            // A dominance drops states for a cheaper path to another, so that path must then be taken.
            reopening: if is_pruned { Reopening::Always } else { reopening },
            ceiling: None,
            deferred: Vec::new(),
            is_inconsistent: false,
            parent_estimate: C::zero(),
            least_ignored: None,
        }
    }
}

impl<C: Scalable> Order<C> for ByWeightedCost<C> {
    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<C> {
        let total = node.cost.checked_add(node.estimate).ok_or(Fate::Overflow)?;
        if !is_below(total, self.ceiling) {
            return Err(Fate::Pruned);
        }
        let weighted = node.estimate.times(self.weight);
        // Any priority from the total up to the true sum keeps the guarantee.
        Ok((larger(total, node.cost.checked_add(weighted).unwrap_or(weighted)).rounded(), node.tie_break()))
    }

    fn validate(&self) -> Result<(), SearchError> {
        match self.weight {
            1.0..=f64::MAX => Ok(()),
            weight => Err(SearchError::Unsuitable(format!(
                "the weight must be finite and at least 1, not {weight}"
            ))),
        }
    }

    /// Where every step that was seen is consistent, each closed state costs at most the weight times its cheapest.
    /// Otherwise the cheapest plan may pass through a path that was ignored.
    fn guarantee(&self, cost: C) -> Guarantee {
        match self.least_ignored.filter(|&least| self.is_inconsistent && least.magnitude() < cost.magnitude())
        {
            Some(least) => Some(self.weight * factor_above(cost, least))
                .filter(|it| it.is_finite())
                .map_or(Guarantee::None, Guarantee::Bounded),
            None => Guarantee::Bounded(self.weight),
        }
    }

    #[inline(always)]
    fn sees_every_step(&self) -> bool {
        matches!(self.reopening, Reopening::Never)
    }

    #[inline(always)]
    fn note_step(&mut self, before: C, step: C, after: C) {
        self.parent_estimate = before;
        self.is_inconsistent |= step.checked_add(after).is_some_and(|most| is_cheaper(most, before));
    }

    #[inline(always)]
    fn reopens(&mut self, id: Id, known: Node<C>, route: Route<C>, memory: &mut Memory) -> Result<bool> {
        let allowed = || route.before.checked_add(route.step.times(self.weight));
        match (self.reopening, route.before.checked_add(route.step)) {
            (Reopening::Never, _) => {
                let rest =
                    larger(self.parent_estimate, capped_sum(route.step, known.estimate)).times(self.weight);
                self.least_ignored =
                    self.least_ignored.into_iter().chain([capped_sum(route.before, rest)]).reduce(smaller);
                Ok(false)
            }
            (Reopening::Deferred, Some(cost)) if allowed().is_none_or(|allowed| known.cost <= allowed) => {
                memory.push(&mut self.deferred, (id, route.parent, cost)).map(|()| false)
            }
            _ => Ok(true),
        }
    }
}

/// A factor above 1 by which `bound` reaches `cost`, although their quotient is rounded.
pub(super) fn factor_above<C: Scalable>(cost: C, bound: C) -> f64 {
    let quotient = cost.magnitude() / bound.magnitude();
    let is_short = quotient.is_finite() && (quotient <= 1.0 || bound.times(quotient) < cost);
    if is_short { quotient.max(1.0) * (1.0 + 8.0 * f64::EPSILON) } else { quotient }
}
