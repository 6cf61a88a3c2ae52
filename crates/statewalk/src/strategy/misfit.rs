//! The compiler's messages for a heuristic of the wrong shape, and for an ability that a strategy cannot have.
//!
//! For `AStar::new(closure).solve(..)`, rustc says only that trait bounds were not satisfied, and shows none of our
//! notes. But before it gives up on a method, it tries `Deref`. So each informed strategy dereferences to a
//! [`Misfit`], whose `solve` is found, and then fails on a bound that carries our message. A program that compiles
//! never gets that far.

use crate::problem::SearchProblem;
use crate::run::{Search, SearchStrategy};

#[derive(Debug)]
pub struct Misfit;

/// Nothing implements this. It is a bound on the problem, which is still unknown while rustc looks for the method.
#[diagnostic::on_unimplemented(
    message = "this strategy was given something that is not a heuristic",
    label = "the strategy's heuristic must take `&Problem` and `&State`, and return the problem's cost",
    note = "for the state alone, write `statewalk::heuristic::from_state(|state: &State| ...)`",
    note = "for the problem and the state, write `|problem: &_, state: &State| ...`, with the `&` on both",
    note = "to say that no goal can be reached, write `statewalk::heuristic::try_from_state(|state: &State| ...)`",
    note = "wrap a closure that changes what it captures in `statewalk::fn_mut`, and that in `from_state`",
    note = "to lend a heuristic, write `heuristic.by_ref()` in place of `&heuristic`",
    note = "if the problem is wrapped, as by `BothEnds`, `up_to_symmetry` or an `Arc`, write `statewalk::Inner(heuristic)`"
)]
pub trait FittingHeuristic: SearchProblem + Sized {
    type Search: Search<Self>;

    fn begin(&self) -> Self::Search;
}

#[doc(hidden)]
impl<P: SearchProblem + FittingHeuristic> SearchStrategy<P> for Misfit {
    type Search = P::Search;

    fn begin(&self, problem: &P) -> P::Search {
        problem.begin()
    }
}

macro_rules! explain_misfit {
    ($strategy:ident<$($parameter:ident),+>) => {
        #[doc(hidden)]
        impl<$($parameter),+> std::ops::Deref for $strategy<$($parameter),+> {
            type Target = $crate::strategy::misfit::Misfit;

            fn deref(&self) -> &Self::Target {
                &$crate::strategy::misfit::Misfit
            }
        }
    };
}

/// Nothing implements this or the next. They bound the `pruned_by` of the strategies that can take no dominance.
#[diagnostic::on_unimplemented(
    message = "a strategy that stores no states has none to compare by a dominance",
    note = "`AStar` and `WideningBeam` take one; to skip redundant moves, implement `SearchProblem::undoes`"
)]
pub trait PrunesWithoutStoring {}

#[diagnostic::on_unimplemented(
    message = "a search from both ends takes no dominance, since a dropped state may be where the two sides meet",
    note = "`Bfs`, `Dijkstra` and `AStar` take one, and every strategy takes `problem.up_to_symmetry(..)`"
)]
pub trait PrunesFromBothEnds {}

macro_rules! refuse_dominance {
    ($reason:ident) => {
        #[doc(hidden)]
        pub fn pruned_by<D: $crate::strategy::misfit::$reason>(self, _: D) -> Self {
            self
        }
    };
}
