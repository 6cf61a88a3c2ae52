//! What the steps of an abstraction cost.

use crate::problem::Cost;

/// What the steps of an [`Abstraction`](super::Abstraction) cost: [`Unit`], or any [`Cost`].
pub trait StepCost: Copy {
    /// A step from the state `S`, as the abstraction lists it: `S` for [`Unit`], and otherwise `(S, cost)`.
    type Step<S>;
    /// What a table returns: `u8` for [`Unit`], and otherwise the cost.
    type Distance: Cost;

    #[doc(hidden)]
    const IS_UNIT: bool;

    #[doc(hidden)]
    fn split<S>(step: Self::Step<S>) -> (S, Self::Distance);

    /// The distance that an entry's `code` stands for, in a table with these different `costs`.
    #[doc(hidden)]
    fn decode(code: u32, costs: &[Self::Distance]) -> Option<Self::Distance>;
}

/// Says that every step counts 1. Such a table is smaller, and is built with no queue.
#[derive(Clone, Copy, Debug)]
pub enum Unit {}

impl StepCost for Unit {
    type Step<S> = S;
    type Distance = u8;
    const IS_UNIT: bool = true;

    #[inline(always)]
    fn split<S>(state: S) -> (S, u8) {
        (state, 1)
    }

    #[inline(always)]
    fn decode(code: u32, _: &[u8]) -> Option<u8> {
        (code as u8).checked_sub(1)
    }
}

impl<C: Cost> StepCost for C {
    type Step<S> = (S, C);
    type Distance = C;
    const IS_UNIT: bool = false;

    #[inline(always)]
    fn split<S>(step: (S, C)) -> (S, C) {
        step
    }

    #[inline(always)]
    fn decode(code: u32, costs: &[C]) -> Option<C> {
        costs.get((code as usize).wrapping_sub(1)).copied()
    }
}
