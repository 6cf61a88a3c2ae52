//! The compiler's message for a strategy whose heuristic has the wrong shape.
//!
//! For `AStar::new(closure).solve(..)`, rustc says only that trait bounds were not satisfied, and shows none of our
//! notes. But before it gives up on a method, it tries `Deref`. So each informed strategy dereferences to a
//! [`Misfit`], whose `solve` is found, and then fails on a bound that carries our message. A program that compiles
//! never gets that far.

use std::ops::Deref;

use crate::problem::SearchProblem;
use crate::search::Search;
use crate::search_strategy::SearchStrategy;
use crate::strategy::{
    AStar, AnytimeAStar, Beam, BidirectionalAStar, BranchAndBound, Greedy, IdaStar, WeightedAStar,
    WideningBeam,
};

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
    note = "to lend a heuristic, write `heuristic.by_ref()` in place of `&heuristic`"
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

macro_rules! explain_misfits {
    ($($strategy:ident<$($heuristic:ident),+>),+) => {$(
        #[doc(hidden)]
        impl<$($heuristic),+> Deref for $strategy<$($heuristic),+> {
            type Target = Misfit;

            fn deref(&self) -> &Misfit {
                &Misfit
            }
        }
    )+};
}

explain_misfits!(AStar<H>, AnytimeAStar<H>, Beam<H>, BidirectionalAStar<F, B>, BranchAndBound<H>);
explain_misfits!(Greedy<H>, IdaStar<H>, WeightedAStar<H>, WideningBeam<H>);

#[cfg(feature = "rayon")]
use crate::parallel::{ParallelAStar, ParallelIdaStar};

#[cfg(feature = "rayon")]
explain_misfits!(ParallelAStar<H>, ParallelIdaStar<H>);
