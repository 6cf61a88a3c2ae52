//! The order of weighted and anytime A*: by cost plus weighted estimate.

use crate::cost::{Cost, ScalarCost, capped_sum, is_cheaper, larger, smaller};
use crate::engine::{Keyed, Order, Rank, is_below};
use crate::error::SearchError;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::solution::Guarantee;
use crate::store::{Fate, Id, Node, Route};

pub struct ByWeightedCost<C> {
    pub(super) weight: f64,
    pub(super) reopening: Reopening,
    /// The cost of a known solution, which a state must promise to beat.
    pub(super) ceiling: Option<C>,
    /// Cheaper ways to closed states, for a pass with a lower weight: the state, its parent and its cost.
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

impl Reopening {
    /// A dominance drops states for a cheaper way to another, so that way must then be taken.
    pub(super) fn unless(self, is_pruned: bool) -> Self {
        if is_pruned { Self::Always } else { self }
    }
}

impl<C: ScalarCost> ByWeightedCost<C> {
    pub(super) fn new(weight: f64, reopening: Reopening) -> Self {
        Self {
            weight,
            reopening,
            ceiling: None,
            deferred: Vec::new(),
            is_inconsistent: false,
            parent_estimate: C::zero(),
            least_ignored: None,
        }
    }

    #[inline(always)]
    pub(super) fn is_below_ceiling(&self, cost: C) -> bool {
        is_below(cost, self.ceiling)
    }
}

impl<C: Cost> Keyed<C> for ByWeightedCost<C> {
    type Priority = Weighted<C>;
}

impl<C: ScalarCost> Order<C> for ByWeightedCost<C> {
    #[inline(always)]
    fn rank(&self, node: Node<C>) -> Rank<Weighted<C>> {
        let total = node.cost.checked_add(node.estimate).ok_or(Fate::Overflow)?;
        if !self.is_below_ceiling(total) {
            return Err(Fate::Pruned);
        }
        let weighted = node.estimate.scaled(self.weight);
        // Any priority from the total up to the true sum keeps the guarantee.
        let whole = larger(total, node.cost.checked_add(weighted).unwrap_or(weighted)).rounded();
        let lost = if C::HAS_FLOATS { 0.0 } else { node.estimate.to_f64() * self.weight - weighted.to_f64() };
        let fraction = if (0.0..1.0).contains(&lost) { lost as f32 } else { 0.0 };
        Ok((Weighted { whole, fraction }, Weighted { whole: node.tie_break(), fraction: 0.0 }))
    }

    fn guarantee(&self) -> Result<Guarantee, SearchError> {
        match self.weight {
            1.0..=f64::MAX => Ok(Guarantee::Bounded(self.weight)),
            weight => Err(SearchError::Unsuitable(format!(
                "the weight must be finite and at least 1, not {weight}"
            ))),
        }
    }

    /// Where every step that was seen is consistent, each closed state costs at most the weight times its cheapest.
    /// Otherwise the cheapest plan may pass through a path that was ignored.
    fn weakened(&self, guarantee: Guarantee, cost: C) -> Guarantee {
        match self.least_ignored.filter(|&least| self.is_inconsistent && least < cost) {
            Some(least) => Some(self.weight * factor_above(cost, least))
                .filter(|it| it.is_finite())
                .map_or(Guarantee::None, Guarantee::Bounded),
            None => guarantee,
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

    /// Later priorities are inflated, and say little more than the starts' estimates.
    fn lower_bound(_: Weighted<C>, start_estimate: Option<C>) -> Option<C> {
        start_estimate
    }

    #[inline(always)]
    fn reopens(
        &mut self,
        id: Id,
        known: Node<C>,
        route: Route<C>,
        memory: &mut Memory,
    ) -> Result<bool, Halt> {
        let allowed = || route.before.checked_add(route.step.scaled(self.weight));
        match (self.reopening, route.before.checked_add(route.step)) {
            (Reopening::Never, _) => {
                let rest =
                    larger(self.parent_estimate, capped_sum(route.step, known.estimate)).scaled(self.weight);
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

/// A priority in the cost's own type, so that large whole costs stay exact, with what scaling has rounded off.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Weighted<C> {
    pub(super) whole: C,
    fraction: f32,
}

impl<C: Cost> Cost for Weighted<C> {
    fn zero() -> Self {
        Self { whole: C::zero(), fraction: 0.0 }
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        Some(Self { whole: self.whole.checked_add(other.whole)?, fraction: self.fraction + other.fraction })
    }

    #[inline(always)]
    fn sort_key(self) -> u64 {
        self.whole.sort_key()
    }
}

/// A factor above 1 by which `bound` reaches `cost`, although their quotient is rounded.
pub(super) fn factor_above<C: ScalarCost>(cost: C, bound: C) -> f64 {
    let quotient = cost.to_f64() / bound.to_f64();
    let is_short = quotient.is_finite() && (quotient <= 1.0 || bound.scaled(quotient) < cost);
    if is_short { quotient.max(1.0) * (1.0 + 8.0 * f64::EPSILON) } else { quotient }
}
