//! A cost of which more is better.

use std::cmp::Ordering;
use std::fmt;

use crate::problem::{Cost, ScalarCost};

/// What a step earns. A problem whose `Cost` is a `Reward` is **maximised**, and its heuristic is an *upper bound*:
/// never below the most that can still be earned on the way to a goal.
///
/// [`BranchAndBound`](crate::strategy::BranchAndBound), [`WideningBeam`](crate::strategy::WideningBeam) and
/// [`AStar`](crate::strategy::AStar) prove the [best](crate::Guarantee::Best) plan. The strategies that never look
/// at costs or estimates run as usual, and the others are [`Unsuitable`](crate::SearchError::Unsuitable).
///
/// - A reward may be negative, and a plan may go on through a goal to a better one.
/// - A cycle that earns something is a [`RewardCycle`](crate::SearchError::RewardCycle) once a search goes round it.
/// - Rewards compare as costs do, the better first: `Reward(9) < Reward(2)`.
///
/// ```
/// use statewalk::prelude::*;
///
/// // A knapsack of 10 kg. A state is the next item, and the room that is left.
/// let items = [(5, 10), (4, 40), (6, 30), (3, 50)];
/// let steps = |&(next, room): &(usize, u32)| {
///     let choices = items.get(next).into_iter().flat_map(|&item| [item, (0, 0)]);
///     choices.filter(move |&(kg, _)| kg <= room).map(move |(kg, profit)| ((next + 1, room - kg), Reward(profit)))
/// };
/// let knapsack = FnProblem::weighted((0, 10), steps, |&(next, _)| next == items.len());
/// let all_the_rest = |_: &_, state: &(usize, u32)| Reward(items[state.0..].iter().map(|item| item.1).sum::<u32>());
///
/// let outcome = BranchAndBound::new(all_the_rest).solve(&knapsack)?;
/// assert_eq!((outcome.value(), outcome.upper_bound(), outcome.is_solved()), (Some(90), Some(90), true));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Reward<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reward<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        other.0.partial_cmp(&self.0)
    }
}

impl<T: ScalarCost> Cost for Reward<T> {
    const IS_REWARD: bool = true;
    const HAS_FLOATS: bool = T::HAS_FLOATS;

    #[inline]
    fn zero() -> Self {
        Self(T::zero())
    }

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    #[inline]
    fn is_valid(self) -> bool {
        self.0.partial_cmp(&T::zero()).is_some()
    }

    #[inline]
    fn precedes(self, other: Self) -> bool {
        other.0 < self.0
    }

    #[inline]
    fn sort_key(self) -> u64 {
        (u64::MAX / 2).saturating_sub(if self.0.is_valid() { self.0.sort_key() } else { 0 })
    }

    #[inline]
    fn ties(self, other: Self) -> bool {
        self.0.ties(other.0)
    }

    #[inline]
    fn rounded(self) -> Self {
        Self(self.0.rounded())
    }

    #[inline]
    fn is_near(self, other: Self, scale: Self) -> bool {
        self.0.is_near(other.0, scale.0)
    }

    /// A loose bound stays a bound at the largest value.
    #[inline]
    fn with_estimate(self, estimate: Self) -> Option<Self> {
        #[cold]
        fn farthest<T: ScalarCost>(estimate: T) -> T {
            estimate.scaled(f64::INFINITY)
        }
        Some(Self(self.0.checked_add(estimate.0).unwrap_or_else(|| farthest(estimate.0))))
    }
}

/// For gaps and charts. No weighted strategy takes rewards.
impl<T: ScalarCost> ScalarCost for Reward<T> {
    #[inline]
    fn to_f64(self) -> f64 {
        self.0.to_f64()
    }

    fn scaled(self, factor: f64) -> Self {
        Self(self.0.scaled(factor))
    }
}

/// As the number alone, which is how tables show it.
impl<T: fmt::Debug> fmt::Debug for Reward<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: fmt::Display> fmt::Display for Reward<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
