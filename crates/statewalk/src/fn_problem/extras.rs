//! The optional closures of a [`FnProblem`]. Each wraps its steps, so that the problem keeps three type parameters.

use std::hash::Hash;

use super::FnProblem;
use super::steps::{Extra, Steps, in_parts};
use crate::problem::Reversible;

impl<S, F: Steps<S>, G> FnProblem<S, F, G> {
    /// Makes the problem [`Reversible`]. `goals` are all the states that pass the goal test. `previous` lists the
    /// steps into a state as the first closure lists those out of it, each with the state that it comes from.
    ///
    /// If every step has a step back, [`BothEnds`](crate::BothEnds) needs no closure.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let doubling = FnProblem::new(1_u32, |&n| [n + 1, n * 2], |&n| n == 100)
    ///     .with_predecessors([100], |&n| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)));
    /// assert_eq!(BidirectionalBfs::new().solve(&doubling)?.cost(), Some(8));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn with_predecessors<B, I>(
        self,
        goals: impl IntoIterator<Item = S>,
        previous: B,
    ) -> FnProblem<S, With<F, Predecessors<S, B>>, G>
    where
        B: Fn(&S) -> I,
        I: IntoIterator<Item = F::Step>,
    {
        self.with(Predecessors { goals: goals.into_iter().collect(), previous })
    }

    /// Numbers the states `0..len`, so that a search can use arrays in place of hashing. See
    /// [`dense_len`](crate::SearchProblem::dense_len).
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let clock = FnProblem::new(0, |&hour| [(hour + 5) % 12], |&hour| hour == 1).with_dense_index(12, |&hour| hour);
    /// assert_eq!(Bfs::new().solve(&clock)?.cost(), Some(5));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn with_dense_index<D: Fn(&S) -> usize>(
        self,
        len: usize,
        index: D,
    ) -> FnProblem<S, With<F, DenseIndex<D>>, G> {
        self.with(DenseIndex { len, index })
    }

    /// Counts the bytes that each state owns on the heap towards a memory limit.
    pub fn with_heap_bytes<H: Fn(&S) -> usize>(self, bytes: H) -> FnProblem<S, With<F, HeapBytes<H>>, G> {
        self.with(HeapBytes(bytes))
    }

    fn with<X>(self, extra: X) -> FnProblem<S, With<F, X>, G> {
        FnProblem { start: self.start, steps: With { steps: self.steps, extra }, is_goal: self.is_goal }
    }
}

#[derive(Clone, Debug)]
pub struct With<F, X> {
    steps: F,
    extra: X,
}

impl<S, F: Steps<S>, X: Extra<S>> Steps<S> for With<F, X> {
    type Step = F::Step;
    type Action = F::Action;
    type Cost = F::Cost;

    #[inline]
    fn parts(step: F::Step) -> (F::Action, S, F::Cost) {
        F::parts(step)
    }

    #[inline]
    fn steps_from(&self, state: &S, emit: impl FnMut(F::Step)) {
        self.steps.steps_from(state, emit);
    }
}

impl<S, F: Extra<S>, X: Extra<S>> Extra<S> for With<F, X> {
    #[inline]
    fn dense_len(&self) -> Option<usize> {
        self.extra.dense_len().or_else(|| self.steps.dense_len())
    }

    #[inline]
    fn dense_index(&self, state: &S) -> Option<usize> {
        self.extra.dense_index(state).or_else(|| self.steps.dense_index(state))
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> Option<usize> {
        self.extra.heap_bytes(state).or_else(|| self.steps.heap_bytes(state))
    }
}

#[derive(Clone, Debug)]
pub struct DenseIndex<D> {
    len: usize,
    index: D,
}

impl<S, D: Fn(&S) -> usize> Extra<S> for DenseIndex<D> {
    #[inline]
    fn dense_len(&self) -> Option<usize> {
        Some(self.len)
    }

    #[inline]
    fn dense_index(&self, state: &S) -> Option<usize> {
        Some((self.index)(state))
    }
}

#[derive(Clone, Debug)]
pub struct HeapBytes<H>(H);

impl<S, H: Fn(&S) -> usize> Extra<S> for HeapBytes<H> {
    #[inline]
    fn heap_bytes(&self, state: &S) -> Option<usize> {
        Some((self.0)(state))
    }
}

#[derive(Clone, Debug)]
pub struct Predecessors<S, B> {
    goals: Vec<S>,
    previous: B,
}

impl<S, B> Extra<S> for Predecessors<S, B> {}

/// Steps that have [`Predecessors`] among their extras.
pub trait StepsBack<S>: Steps<S> {
    fn goals(&self) -> &[S];

    fn steps_into(&self, state: &S, emit: impl FnMut(Self::Step));
}

impl<S, F: Steps<S>, I: IntoIterator<Item = F::Step>, B: Fn(&S) -> I> StepsBack<S>
    for With<F, Predecessors<S, B>>
{
    fn goals(&self) -> &[S] {
        &self.extra.goals
    }

    #[inline]
    fn steps_into(&self, state: &S, emit: impl FnMut(F::Step)) {
        (self.extra.previous)(state).into_iter().for_each(emit);
    }
}

/// Keeps the predecessors that were given before an extra of this type.
macro_rules! forward_steps_back {
    ($($extra:ident),+) => {$(
        impl<S, F: StepsBack<S>, X: Fn(&S) -> usize> StepsBack<S> for With<F, $extra<X>> {
            fn goals(&self) -> &[S] {
                self.steps.goals()
            }

            #[inline]
            fn steps_into(&self, state: &S, emit: impl FnMut(F::Step)) {
                self.steps.steps_into(state, emit);
            }
        }
    )+};
}

forward_steps_back!(DenseIndex, HeapBytes);

// The message of `Reversible` says what to write, and one about `StepsBack` would not.
#[diagnostic::do_not_recommend]
impl<S: Clone + Eq + Hash, F: StepsBack<S>, G: Fn(&S) -> bool> Reversible for FnProblem<S, F, G> {
    fn goals(&self, emit: impl FnMut(S)) {
        self.steps.goals().iter().cloned().for_each(emit);
    }

    #[inline]
    fn predecessors(&self, state: &S, emit: impl FnMut(F::Action, S, F::Cost)) {
        self.steps.steps_into(state, in_parts::<S, F>(emit));
    }
}
