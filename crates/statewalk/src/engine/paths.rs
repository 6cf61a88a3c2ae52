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
        self.path_beyond(problem, id, None)
    }

    /// The path from a start to `id`, and on to `last`, which is not stored.
    #[inline(never)]
    pub(crate) fn path_beyond<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        mut id: Id,
        last: Option<&S>,
    ) -> Result<PathOf<P>, Halt> {
        let mut states = Vec::new();
        states.try_reserve_exact(self.depth(id)? + 1)?;
        states.extend(last.cloned());
        while id != NO_PARENT {
            states.push(self.state(id).clone());
            id = self.parent(id);
        }
        Path::reversed(problem, states)
    }
}
