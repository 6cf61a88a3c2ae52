//! Rebuilding a path from the parents in a tree.

use crate::outcome::{Halt, Path, PathOf};
use crate::problem::SearchProblem;
use crate::store::{Id, NO_PARENT, Tree};

impl<S: Clone + Eq + std::hash::Hash, R> Tree<S, R> {
    /// The path from a start to `id`.
    #[inline]
    pub(crate) fn path_to<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
    ) -> Result<PathOf<P>, Halt> {
        self.path_beyond(problem, id, &[])
    }

    /// The path from a start to `id`, and on through `rest`.
    #[inline]
    pub(crate) fn path_beyond<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
        rest: &[&S],
    ) -> Result<PathOf<P>, Halt> {
        follow_parents(problem, (self.states(), &|id| self.parent(id)), (id, self.depth(id)?), rest)
    }
}

/// It is compiled once for all the trees of a problem.
fn follow_parents<P: SearchProblem>(
    problem: &P,
    (stored, parent): (&[P::State], &dyn Fn(Id) -> Id),
    (mut id, depth): (Id, usize),
    mut rest: &[&P::State],
) -> Result<PathOf<P>, Halt> {
    let mut states = Vec::new();
    states.try_reserve_exact(depth + rest.len())?;
    while let [earlier @ .., last] = rest {
        states.push(P::State::clone(last));
        rest = earlier;
    }
    while id != NO_PARENT {
        states.push(stored[id as usize].clone());
        id = parent(id);
    }
    states.reverse();
    Path::through(problem, states)
}
