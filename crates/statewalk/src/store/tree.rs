//! A table in which each state has a link to its parent.

use super::table::{Id, Table};
use crate::halt::Halt;
use crate::path::Path;
use crate::problem::SearchProblem;

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX;

/// `R` is what the strategy records about each state.
pub(crate) type Tree<S, R = ()> = Table<S, Link<R>>;

#[derive(Clone, Copy)]
pub(crate) struct Link<R = ()> {
    pub(crate) parent: Id,
    pub(crate) record: R,
}

impl Link {
    #[inline(always)]
    pub(crate) fn to(parent: Id) -> Self {
        Self { parent, record: () }
    }
}

impl<S, R> Tree<S, R> {
    #[inline(always)]
    pub(crate) fn parent(&self, id: Id) -> Id {
        self.values()[id as usize].parent
    }

    #[inline(always)]
    pub(crate) fn record(&self, id: Id) -> &R {
        &self.values()[id as usize].record
    }

    #[inline(always)]
    pub(crate) fn record_mut(&mut self, id: Id) -> &mut R {
        &mut self.value_mut(id).record
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &R> {
        self.values().iter().map(|link| &link.record)
    }

    #[inline(always)]
    pub(crate) fn relink(&mut self, id: Id, parent: Id, record: R) {
        *self.value_mut(id) = Link { parent, record };
    }

    /// `id`, its parent, and so on up to a start.
    pub(crate) fn ancestors(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let existing = |id: Id| Some(id).filter(|&id| id != NO_PARENT);
        std::iter::successors(existing(id), move |&id| existing(self.parent(id)))
    }

    /// The states of the `ancestors`.
    pub(crate) fn ancestry(&self, id: Id) -> impl Iterator<Item = &S> + Clone {
        self.ancestors(id).map(|id| self.state(id))
    }

    /// Whether `id` is `ancestor`, or lies beyond it.
    pub(crate) fn descends_from(&self, id: Id, ancestor: Id) -> bool {
        self.ancestors(id).any(|id| id == ancestor)
    }
}

impl<S: Clone, R> Tree<S, R> {
    /// The path from a start to `id`.
    pub(crate) fn path_to<P: SearchProblem<State = S>>(&self, problem: &P, id: Id) -> Result<Path<P>, Halt> {
        self.path_beyond(problem, id, [].into_iter())
    }

    /// The path from a start to `id`, and on through `rest`.
    pub(crate) fn path_beyond<'a, P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        id: Id,
        rest: impl Iterator<Item = &'a S> + Clone,
    ) -> Result<Path<P>, Halt>
    where
        S: 'a,
    {
        let (len, mut states) = (self.ancestors(id).count(), Vec::new());
        states.try_reserve_exact(len + rest.clone().count())?;
        states.extend(self.ancestry(id).cloned());
        states.reverse();
        states.extend(rest.cloned());
        Path::through(problem, states)
    }
}
