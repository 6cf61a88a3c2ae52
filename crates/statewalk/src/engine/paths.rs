//! Rebuilding a path from the parents in a tree.

use crate::outcome::{Halt, Path, PathOf, SearchError};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Tree};

impl<S: Clone + Eq + std::hash::Hash, R> Tree<S, R> {
    /// The path from a start to `id`.
    pub(crate) fn path_to<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
    ) -> Result<PathOf<P>, Halt> {
        self.path_beyond(problem, id, [].into_iter())
    }

    /// The path from a start to `id`, and on through `rest`.
    pub(crate) fn path_beyond<'a, P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
        rest: impl Iterator<Item = &'a S> + Clone,
    ) -> Result<PathOf<P>, Halt>
    where
        S: 'a,
    {
        // With rewards, the parents may form a cycle that `CycleTest` has yet to find.
        if P::Cost::IS_REWARD && self.ancestors(id).nth(self.len()).is_some() {
            return Err(SearchError::RewardCycle.into());
        }
        let (len, mut states) = (self.ancestors(id).count(), Vec::new());
        states.try_reserve_exact(len + rest.clone().count())?;
        states.extend(self.ancestry(id).cloned());
        states.reverse();
        states.extend(rest.cloned());
        Path::through(problem, states)
    }
}
