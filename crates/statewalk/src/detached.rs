//! What is left of a problem in a result that does not borrow it.

use std::convert::Infallible;
use std::hash::Hash;
use std::marker::PhantomData;

use crate::cost::Cost;
use crate::problem::SearchProblem;

/// Stands for any problem with states `S`, actions `A` and costs `C`, and has no values.
///
/// An `Outcome<Query<'a>>` keeps whatever the query borrows borrowed. An `Outcome<Detached<S, A, C>>` has the same
/// methods, and lets a game change its map while it follows the route. A [`Searcher`](crate::Searcher) gives these,
/// and [`Outcome::detach`](crate::Outcome::detach) makes one of any outcome.
#[derive(Debug)]
pub struct Detached<S, A, C>(Infallible, PhantomData<(S, A, C)>);

/// The stand-in for `P`.
pub(crate) type DetachedFrom<P> =
    Detached<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> SearchProblem for Detached<S, A, C> {
    type State = S;
    type Action = A;
    type Cost = C;

    fn start(&self) -> S {
        match self.0 {}
    }

    fn is_goal(&self, _: &S) -> bool {
        match self.0 {}
    }

    fn successors(&self, _: &S, _: impl FnMut(A, S, C)) {
        match self.0 {}
    }
}

/// A problem with the states, actions and costs of `P`, whose results can stand for those of `P`.
pub(crate) trait Like<P: SearchProblem>:
    SearchProblem<State = P::State, Action = P::Action, Cost = P::Cost>
{
}

impl<P: SearchProblem, Q: SearchProblem<State = P::State, Action = P::Action, Cost = P::Cost>> Like<P> for Q {}
