//! A table in which each state has a link to its parent.

use crate::outcome::{Result, SearchError};
use crate::store::{Id, Table};

/// The parent of a start.
pub(crate) const NO_PARENT: Id = Id::MAX;

/// `R` is what the strategy records about each state.
pub(crate) type Tree<S, R = ()> = Table<S, Link<R>>;

#[derive(Clone, Copy)]
pub(crate) struct Link<R = ()> {
    pub(crate) parent: Id,
    pub(crate) record: R,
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

    /// The number of `ancestors`. With rewards, the parents may form a cycle that `CycleTest` has yet to find.
    #[inline]
    pub(crate) fn depth(&self, mut id: Id) -> Result<usize> {
        let mut depth = 0;
        while id != NO_PARENT {
            if depth == self.len() {
                return Err(SearchError::RewardCycle.into());
            }
            (id, depth) = (self.parent(id), depth + 1);
        }
        Ok(depth)
    }

    /// The states of the `ancestors`.
    pub(crate) fn ancestry(&self, id: Id) -> impl Iterator<Item = &S> + Clone {
        self.ancestors(id).map(|id| self.state(id))
    }
}

/// Looks for the cycles of parents that a cycle of rewards makes, in constant time for each generated step.
#[derive(Clone, Copy, Default)]
pub(crate) struct CycleTest {
    /// The parents that it has followed.
    followed: u64,
}

impl CycleTest {
    /// Whether a link from `id` to `parent` would close a cycle. The test takes time in proportion to the depth, so
    /// it is skipped while it has had more than its share of `credit`, the steps generated. A cycle that is missed earns again, and fails a later test.
    pub(crate) fn closes_one<S, R>(
        &mut self,
        tree: &Tree<S, R>,
        parent: Id,
        id: Id,
        credit: u64,
    ) -> Result<bool> {
        if self.followed > credit.saturating_add(256).saturating_mul(4) {
            return Ok(false);
        }
        for (depth, ancestor) in tree.ancestors(parent).enumerate() {
            self.followed += 1;
            if ancestor == id {
                return Ok(true);
            } else if depth > tree.len() {
                return Err(SearchError::RewardCycle.into());
            }
        }
        Ok(false)
    }
}
