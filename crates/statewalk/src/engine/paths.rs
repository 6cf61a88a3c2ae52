//! Rebuilding a path from the parents in a tree.

use crate::outcome::{Path, PathOf, Result};
use crate::problem::{Over, SearchProblem};
use crate::store::{Id, NO_PARENT, Tree};

impl<S: Clone + Eq + std::hash::Hash, R> Tree<S, R> {
    /// The path from a start to `id`.
    #[inline]
    pub(crate) fn path_to<P: Over<S>>(&self, problem: &P, id: Id) -> Result<PathOf<P>> {
        self.path_beyond(problem, id, None)
    }

    /// The path from a start to `id`, and on to `last`, which is not stored.
    #[inline]
    pub(crate) fn path_beyond<P: Over<S>>(&self, problem: &P, id: Id, last: Option<&S>) -> Result<PathOf<P>> {
        path_back(problem, (self.states(), &|id| self.parent(id)), (id, self.depth(id)?), last)
    }
}

/// It takes the parents by a closure, so that it is compiled once for all kinds of tree.
#[inline(never)]
fn path_back<P: SearchProblem>(
    problem: &P,
    (stored, parent): (&[P::State], &dyn Fn(Id) -> Id),
    (mut id, depth): (Id, usize),
    last: Option<&P::State>,
) -> Result<PathOf<P>> {
    let mut states = Vec::new();
    states.try_reserve_exact(depth + 1)?;
    if let Some(last) = last {
        states.push(last.clone());
    }
    while id != NO_PARENT {
        states.push(stored[id as usize].clone());
        id = parent(id);
    }
    Path::reversed(problem, states)
}
