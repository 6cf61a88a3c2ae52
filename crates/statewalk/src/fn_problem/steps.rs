//! The three shapes of closure that list steps.

use std::marker::PhantomData;

use crate::cost::Cost;

/// What one optional closure answers. `None` leaves the question to those that were given before it.
pub trait Extra<S> {
    fn dense_len(&self) -> Option<usize> {
        None
    }

    fn dense_index(&self, _state: &S) -> Option<usize> {
        None
    }

    fn heap_bytes(&self, _state: &S) -> Option<usize> {
        None
    }
}

pub trait Steps<S>: Extra<S> {
    /// What the closure lists.
    type Step;
    type Action: Clone;
    type Cost: Cost;

    fn parts(step: Self::Step) -> (Self::Action, S, Self::Cost);

    fn steps_from(&self, state: &S, emit: impl FnMut(Self::Step));
}

/// Lets `emit` take steps as the closure lists them.
#[inline(always)]
pub(super) fn in_parts<S, F: Steps<S>>(mut emit: impl FnMut(F::Action, S, F::Cost)) -> impl FnMut(F::Step) {
    #[inline(always)]
    move |step| {
        let (action, state, cost) = F::parts(step);
        emit(action, state, cost);
    }
}

#[derive(Clone, Debug)]
pub struct UnitSteps<F>(pub(super) F);

impl<S, F> Extra<S> for UnitSteps<F> {}

impl<S, I: IntoIterator<Item = S>, F: Fn(&S) -> I> Steps<S> for UnitSteps<F> {
    type Step = S;
    type Action = ();
    type Cost = u32;

    #[inline]
    fn parts(state: S) -> ((), S, u32) {
        ((), state, 1)
    }

    #[inline]
    fn steps_from(&self, state: &S, emit: impl FnMut(S)) {
        (self.0)(state).into_iter().for_each(emit);
    }
}

// The cost and the action are parameters, though `F` implies them: rustc 1.95 crashes on some types
// that must infer them from a closure.
#[derive(Clone, Debug)]
pub struct WeightedSteps<F, C>(pub(super) F, pub(super) PhantomData<fn() -> C>);

impl<S, F, C> Extra<S> for WeightedSteps<F, C> {}

impl<S, C: Cost, I: IntoIterator<Item = (S, C)>, F: Fn(&S) -> I> Steps<S> for WeightedSteps<F, C> {
    type Step = (S, C);
    type Action = ();
    type Cost = C;

    #[inline]
    fn parts((state, cost): (S, C)) -> ((), S, C) {
        ((), state, cost)
    }

    #[inline]
    fn steps_from(&self, state: &S, emit: impl FnMut((S, C))) {
        (self.0)(state).into_iter().for_each(emit);
    }
}

#[derive(Clone, Debug)]
pub struct ActionSteps<F, A, C>(pub(super) F, pub(super) PhantomData<fn() -> (A, C)>);

impl<S, F, A, C> Extra<S> for ActionSteps<F, A, C> {}

impl<S, A: Clone, C: Cost, I: IntoIterator<Item = (A, S, C)>, F: Fn(&S) -> I> Steps<S>
    for ActionSteps<F, A, C>
{
    type Step = (A, S, C);
    type Action = A;
    type Cost = C;

    #[inline]
    fn parts(step: (A, S, C)) -> (A, S, C) {
        step
    }

    #[inline]
    fn steps_from(&self, state: &S, emit: impl FnMut((A, S, C))) {
        (self.0)(state).into_iter().for_each(emit);
    }
}
