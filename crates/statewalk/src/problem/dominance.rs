//! Dropping the states that others make needless. For states that are the same but for a symmetry, see
//! [`up_to_symmetry`](SearchProblem::up_to_symmetry).
//!
//! A [`Dominance`] is a value apart from the problem, as a heuristic is. BFS, 0-1 BFS, DFS, Dijkstra, greedy search, A*, weighted and
//! anytime A*, both beams, and BFS and A* on threads take one by `pruned_by`, and keep their guarantees.
//!
//! ```
//! use statewalk::prelude::*;
//!
//! // A state is a place and the fuel that is left. A stride of two places burns three times as much as one of one.
//! // The cost is the distance.
//! let drive = |&(at, fuel): &(u32, u32)| [(1, 1), (2, 3)].into_iter().flat_map(move |(by, burn)| Some((at + by, fuel.checked_sub(burn)?)));
//! let trip = FnProblem::weighted((0, 99), |&state| drive(&state).map(move |next| (next, next.0 - state.0)), |state| state.0 == 60);
//! let more_fuel = dominance::by(|state: &(u32, u32)| state.0, |a, b| a.1 >= b.1);
//!
//! let (plain, pruned) = (Dijkstra::new().solve(&trip)?, Dijkstra::new().pruned_by(more_fuel).solve(&trip)?);
//! assert_eq!(pruned.cost(), plain.cost());
//! assert!(5 * pruned.stats().expanded() < plain.stats().expanded());
//! # Ok::<(), SearchError>(())
//! ```

use std::hash::Hash;
use std::sync::Arc;

use crate::problem::{Adapter, Inner, SearchProblem};

/// Says when one state is at least as good as another. Only states with equal keys are compared.
///
/// A search drops a state if one that is at least as good has been reached at no more cost.
/// [`Checker::dominance`](crate::check::Checker::dominance) tests a rule. [`by`] makes one from
/// closures; implement the trait where it needs the problem.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dominance for `{P}`",
    note = "make one with `dominance::by(|s: &State| key, |a, b| a_is_at_least_as_good)`"
)]
pub trait Dominance<P: SearchProblem> {
    /// What two states must share to be compared. A state is compared with each of its key that no other
    /// dominates, so with hundreds of those a search can be slower than without the rule. Keys are not stored, so keep them quick to make.
    type Key: Eq + Hash;

    /// False for [`NoDominance`], so that a search compiles its pruning away.
    #[doc(hidden)]
    const PRUNES: bool = true;

    /// The key of `state`.
    fn key(&self, problem: &P, state: &P::State) -> Self::Key;

    /// Whether `state` is at least as good as `other`, which has the same key: for each path from `other` to a goal,
    /// there is one from `state` that is no worse, and has no more steps. It must be transitive.
    ///
    /// The default makes all states of a key equally good.
    #[inline]
    fn dominates(&self, _problem: &P, _state: &P::State, _other: &P::State) -> bool {
        true
    }
}

/// The dominance with this `key`, in which `dominates(a, b)` says that `a` is at least as good as `b`.
pub fn by<S, K: Eq + Hash, F: Fn(&S) -> K, G: Fn(&S, &S) -> bool>(key: F, dominates: G) -> FnDominance<F, G> {
    FnDominance { key, dominates }
}

/// The result of [`by`].
#[derive(Clone, Copy, Debug)]
pub struct FnDominance<F, G> {
    key: F,
    dominates: G,
}

impl<P, K, F, G> Dominance<P> for FnDominance<F, G>
where
    P: SearchProblem,
    K: Eq + Hash,
    F: Fn(&P::State) -> K,
    G: Fn(&P::State, &P::State) -> bool,
{
    type Key = K;

    #[inline]
    fn key(&self, _: &P, state: &P::State) -> K {
        (self.key)(state)
    }

    #[inline]
    fn dominates(&self, _: &P, state: &P::State, other: &P::State) -> bool {
        (self.dominates)(state, other)
    }
}

/// What a strategy has until it is given a dominance. It drops no state.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoDominance;

impl<P: SearchProblem> Dominance<P> for NoDominance {
    type Key = ();
    const PRUNES: bool = false;

    fn key(&self, _: &P, _: &P::State) {}
}

impl<P: Adapter, D: Dominance<P::Inner>> Dominance<P> for Inner<D> {
    type Key = D::Key;

    #[inline]
    fn key(&self, problem: &P, state: &P::State) -> D::Key {
        self.0.key(problem.inner(), state)
    }

    #[inline]
    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        self.0.dominates(problem.inner(), state, other)
    }
}

/// To share one rule among strategies.
impl<P: SearchProblem, D: Dominance<P>> Dominance<P> for Arc<D> {
    type Key = D::Key;
    const PRUNES: bool = D::PRUNES;

    #[inline]
    fn key(&self, problem: &P, state: &P::State) -> D::Key {
        (**self).key(problem, state)
    }

    #[inline]
    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        (**self).dominates(problem, state, other)
    }
}
