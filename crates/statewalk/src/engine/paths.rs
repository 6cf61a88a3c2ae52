//! Rebuilding a path from the parents in a tree.

use crate::outcome::{Halt, Path, PathOf};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Tree};

impl<S: Clone + Eq + std::hash::Hash, R> Tree<S, R> {
    /// The path from a start to `id`.
    #[inline(never)]
    pub(crate) fn path_to<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
    ) -> Result<PathOf<P>, Halt> {
        if const { P::Cost::IS_REWARD } {
            self.depth(id)?;
        }
        Path::back_through(problem, self.ancestry(id))
    }

    /// The path from a start to `id`, and on through `rest`.
    pub(crate) fn path_beyond<'a, P: SearchProblem<State = S>>(
        &'a self,
        problem: &P,
        id: Id,
        rest: impl IntoIterator<Item = &'a S, IntoIter: DoubleEndedIterator + Clone>,
    ) -> Result<PathOf<P>, Halt> {
        Path::back_through(problem, rest.into_iter().rev().chain(self.ancestry(id)))
    }
}
