//! Dropping the states that others make needless: those that are worse, and those that are the same but for symmetry.
//!
//! A [`Dominance`] is a value apart from the problem, as a heuristic is. BFS, Dijkstra, greedy search, A*, weighted and
//! anytime A*, and both beams take one by `pruned_by`, and keep their guarantees. Their plans are in the problem's own
//! states and actions.
//!
//! ```
//! use statewalk::{dominance, prelude::*};
//!
//! // Three tokens on a ring of 20 cells, each moved one step at a time. Which token is where does not matter.
//! let moves = |&at: &[u8; 3]| (0..3).map(move |token| std::array::from_fn(|i| (at[i] + u8::from(i == token)) % 20));
//! let ring = FnProblem::new([0; 3], moves, |at| *at == [15; 3]);
//! let sorted = dominance::symmetry(|&(mut at): &[u8; 3]| {
//!     at.sort_unstable();
//!     at
//! });
//!
//! let (plain, pruned) = (Bfs::new().solve(&ring)?, Bfs::new().pruned_by(sorted).solve(&ring)?);
//! assert_eq!(pruned.cost(), plain.cost());
//! assert!(5 * pruned.stats().expanded() < plain.stats().expanded());
//! # Ok::<(), SearchError>(())
//! ```

mod fronts;

use std::hash::Hash;
use std::sync::Arc;

pub(crate) use fronts::{Fronts, NoPruning, Pruner};

use crate::problem::SearchProblem;

/// Says when one state is at least as good as another. Only states with equal keys are compared.
///
/// A search drops a state if one that is at least as good has been reached at no more cost.
/// [`Checker::dominance`](crate::check::Checker::dominance) tests a rule. [`by`] and [`symmetry`] make one from
/// closures; implement the trait where it needs the problem.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a dominance for `{P}`",
    note = "make one with `dominance::by(|s: &State| key, |a, b| a_is_at_least_as_good)` or `dominance::symmetry(|s: &State| key)`"
)]
pub trait Dominance<P: SearchProblem> {
    /// What two states must share to be compared. A state is compared with each of its key that no other
    /// dominates, so with hundreds of those a search can be slower than without the rule. Heap that a key owns is not
    /// counted towards a memory limit.
    type Key: Eq + Hash;

    /// The key of `state`.
    fn key(&self, problem: &P, state: &P::State) -> Self::Key;

    /// Whether `state` is at least as good as `other`, which has the same key: for each way from `other` to a goal,
    /// there is one from `state` that is no worse, and has no more steps. It must be transitive.
    ///
    /// The default makes all states of a key equal, which is a symmetry.
    #[inline]
    fn dominates(&self, _problem: &P, _state: &P::State, _other: &P::State) -> bool {
        true
    }
}

/// The dominance with this `key`, in which `dominates(a, b)` says that `a` is at least as good as `b`.
pub fn by<S, K: Eq + Hash, F: Fn(&S) -> K, G: Fn(&S, &S) -> bool>(key: F, dominates: G) -> FnDominance<F, G> {
    FnDominance { key, dominates }
}

/// The dominance in which states with one `key`, such as their canonical form, are searched once.
pub fn symmetry<S, K: Eq + Hash, F: Fn(&S) -> K>(key: F) -> FnSymmetry<F> {
    FnSymmetry { key }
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

/// The result of [`symmetry`].
#[derive(Clone, Copy, Debug)]
pub struct FnSymmetry<F> {
    key: F,
}

impl<P: SearchProblem, K: Eq + Hash, F: Fn(&P::State) -> K> Dominance<P> for FnSymmetry<F> {
    type Key = K;

    #[inline]
    fn key(&self, _: &P, state: &P::State) -> K {
        (self.key)(state)
    }
}

/// To share one rule among strategies.
impl<P: SearchProblem, D: Dominance<P> + ?Sized> Dominance<P> for Arc<D> {
    type Key = D::Key;

    #[inline]
    fn key(&self, problem: &P, state: &P::State) -> D::Key {
        (**self).key(problem, state)
    }

    #[inline]
    fn dominates(&self, problem: &P, state: &P::State, other: &P::State) -> bool {
        (**self).dominates(problem, state, other)
    }
}
