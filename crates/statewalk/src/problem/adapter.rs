//! Problems that are made of another: pointers to one, and the library's own views of one.

use std::rc::Rc;
use std::sync::Arc;

use crate::problem::{Cost, Reversible, SearchProblem, Undirected};

/// A problem that wraps another with the same states, actions and costs: a pointer, [`BothEnds`](crate::BothEnds),
/// [`UpToSymmetry`](crate::UpToSymmetry), [`IndexedBy`](crate::index::IndexedBy) or [`KeyedBy`](crate::KeyedBy).
pub trait Adapter: SearchProblem {
    /// The type of the wrapped problem.
    type Inner: SearchProblem<State = Self::State, Action = Self::Action, Cost = Self::Cost>;

    /// The wrapped problem.
    fn inner(&self) -> &Self::Inner;
}

/// Lets a heuristic or a dominance that is written for a problem serve an [`Adapter`] of it, as in
/// `AStar::new(Inner(Maze::manhattan))`. Those that take the state alone need no wrapping.
#[derive(Clone, Copy, Debug)]
pub struct Inner<T>(pub T);

/// Implements the listed items of `SearchProblem` by asking `self.$inner`, a `P`.
macro_rules! forward {
    ($inner:tt: $($item:ident),+) => { $(forward!($item to $inner);)+ };
    (types to $_:tt) => {
        type State = P::State;
        type Action = P::Action;
        type Cost = P::Cost;
    };
    (rules to $inner:tt) => {
        forward!($inner, fn start() -> P::State);
        forward!($inner, fn starts(emit: impl FnMut(P::State)) -> ());
        forward!($inner, fn is_goal(state: &P::State) -> bool);
        forward!($inner, fn is_dead_end(state: &P::State) -> bool);
        forward!($inner, fn undoes(action: &P::Action, previous: &P::Action) -> bool);
        forward!($inner, fn canonical_form(real: P::State) -> P::State);
        forward!($inner, fn make_real(states: &mut [P::State], actions: &mut [P::Action]) -> Result<(), usize>);
        const IS_UP_TO_SYMMETRY: bool = P::IS_UP_TO_SYMMETRY;
    };
    (successors to $inner:tt) => {
        forward!($inner, fn successors(state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) -> ());
    };
    (reversal to $inner:tt) => {
        forward!($inner, fn goals(emit: impl FnMut(P::State)) -> ());
        forward!($inner, fn predecessors(state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) -> ());
        const IS_MIRRORED: bool = P::IS_MIRRORED;
    };
    (storage to $inner:tt) => {
        forward!($inner: index);
        forward!($inner, fn state_key(state: &P::State) -> u128);
        forward!($inner, fn key_state(key: u128) -> Option<P::State>);
        forward!($inner, fn largest_key() -> u128);
        const KEY_BITS: u32 = P::KEY_BITS;
    };
    (index to $inner:tt) => {
        forward!($inner, fn dense_len() -> Option<usize>);
        forward!($inner, fn dense_index(state: &P::State) -> usize);
        forward!($inner, fn dense_state(index: usize) -> Option<P::State>);
        forward!($inner, fn why_unranked(state: &P::State) -> Option<String>);
        const IS_RANKED: bool = P::IS_RANKED;
        const IS_RANK_CHECKED: bool = P::IS_RANK_CHECKED;
        forward!($inner: hints);
    };
    (hints to [$($inner:tt)+]) => {
        forward!([$($inner)+], fn heap_bytes(state: &P::State) -> usize);

        #[inline(always)]
        fn run_beside<Q, T>(&self, problem: &Q, work: impl FnOnce(&Q) -> T) -> T {
            P::run_beside(&self.$($inner)+, problem, work)
        }
    };
    ([$($inner:tt)+], fn $method:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[inline]
        fn $method(&self, $($argument: $type),*) -> $result {
            P::$method(&self.$($inner)+, $($argument),*)
        }
    };
}

/// Makes a type with a field `problem`, a `P`, an [`Adapter`] that is undirected if that is. It gets no `Deref`, by which a
/// strategy whose heuristic takes `&P` would search `P` itself with no word of warning.
macro_rules! adapter {
    ($name:ident<P, $($other:ident),+>) => {
        impl<P: SearchProblem, $($other),+> $crate::problem::Adapter for $name<P, $($other),+>
        where
            Self: SearchProblem<State = P::State, Action = P::Action, Cost = P::Cost>,
        {
            type Inner = P;

            #[inline]
            fn inner(&self) -> &P {
                &self.problem
            }
        }

        impl<P: Undirected, $($other),+> Undirected for $name<P, $($other),+> where Self: SearchProblem {}

        opaque_debug!($name<P, $($other),+> { problem } for P: std::fmt::Debug, $($other),+);
    };
}

macro_rules! pointers {
    ($($pointer:ty),+) => {$(
        impl<P: SearchProblem> Adapter for $pointer {
            type Inner = P;

            #[inline]
            fn inner(&self) -> &P {
                self
            }
        }

        impl<P: SearchProblem> SearchProblem for $pointer {
            forward!([inner()]: types, rules, successors, storage);
        }

        impl<P: Reversible> Reversible for $pointer {
            forward!([inner()]: reversal);
        }

        impl<P: Undirected> Undirected for $pointer {}
    )+};
}

pointers!(&P, Box<P>, Rc<P>, Arc<P>);

/// A problem with its steps turned round, and its goals as starts. It has no goal of its own, and its actions mean
/// nothing. Dead ends and redundant moves speak of the forward direction, so it has none.
pub(crate) struct Backward<'a, P>(pub(crate) &'a P);

impl<P: Reversible> SearchProblem for Backward<'_, P> {
    forward!([0]: types, storage);
    forward!([0], fn start() -> P::State);

    fn starts(&self, emit: impl FnMut(P::State)) {
        self.0.goals(emit);
    }

    fn is_goal(&self, _state: &P::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &P::State, emit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.predecessors(state, emit);
    }
}

/// A problem in which every step costs 1. A cost that is invalid stays so.
pub(crate) struct UnitCosts<'a, P>(pub(crate) &'a P);

impl<P: SearchProblem> SearchProblem for UnitCosts<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = i64;

    forward!([0]: rules, storage);

    #[inline]
    fn successors(&self, state: &P::State, mut emit: impl FnMut(P::Action, P::State, i64)) {
        self.0
            .successors(state, |action, next, cost| emit(action, next, if cost.is_valid() { 1 } else { -1 }));
    }
}
