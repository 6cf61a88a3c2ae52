//! The step that leads to each state of a short search. A long one finds its plan's actions again, which takes less
//! than keeping them all; for a short one it would take a sixth of the time.

use crate::meter::Memory;
use crate::outcome::{Path, PathOf, Result, SearchError};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Tree};

/// Steps are not stored for many more states than this.
const SHORT: usize = 1024;

pub(crate) struct StoredSteps<A, C> {
    /// For the states from id 1 on.
    steps: Vec<Stored<A, C>>,
    is_on: bool,
}

struct Stored<A, C> {
    action: A,
    cost: C,
    /// The next state of the path that is being rebuilt, or 0 at its end.
    next: Id,
}

impl<A, C: Cost> StoredSteps<A, C> {
    pub(crate) fn new() -> Self {
        Self { steps: Vec::new(), is_on: false }
    }

    /// Call it when the search has stored its only start. From several, no steps are stored.
    #[inline(always)]
    pub(crate) fn begin(&mut self, memory: &mut Memory) -> Result {
        self.steps.clear();
        // Costs are added backwards, which could change a float sum, so only integer costs take this path.
        self.is_on = !C::HAS_FLOATS && C::zero().as_small_integer().is_some();
        self.reserve(0, memory)
    }

    /// Call it when the search goes on with so many states, if another loop may have stored some.
    #[inline(always)]
    pub(crate) fn resume(&mut self, stored: usize) {
        self.is_on &= self.steps.len() + 1 == stored;
    }

    /// Call it also for a search from several starts, which might otherwise take these steps for its own.
    #[inline]
    pub(crate) fn stop(&mut self) {
        self.is_on = false;
    }

    /// How many states it has capacity for.
    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        if self.is_on { self.steps.capacity() } else { usize::MAX }
    }

    #[inline]
    pub(crate) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result {
        self.is_on &= self.steps.len() < SHORT;
        if self.is_on { memory.reserve(&mut self.steps, additional + 1) } else { Ok(()) }
    }
}

impl<A: Clone, C: Cost> StoredSteps<A, C> {
    /// Notes the step to the newest state.
    #[inline(always)]
    pub(crate) fn push(&mut self, action: &A, cost: C) {
        if self.is_on {
            self.steps.push(Stored { action: action.clone(), cost, next: 0 });
        }
    }

    /// Notes a better step to `id`.
    #[inline(always)]
    pub(crate) fn replace(&mut self, id: Id, action: &A, cost: C) {
        if let Some(step) = self.steps.get_mut((id as usize).wrapping_sub(1)) {
            (step.action, step.cost) = (action.clone(), cost);
        }
    }

    /// Whether the step to `id` is stored, and costs more than `cost`.
    #[inline(always)]
    pub(crate) fn is_above(&self, id: Id, cost: C) -> bool {
        matches!(self.steps.get((id as usize).wrapping_sub(1)), Some(step) if cost.precedes(step.cost))
    }

    /// As `Tree::path_to`.
    #[inline]
    pub(crate) fn path_to<P: SearchProblem<Action = A, Cost = C>, R>(
        &mut self,
        problem: &P,
        tree: &Tree<P::State, R>,
        mut id: Id,
    ) -> Result<PathOf<P>> {
        if !self.is_on {
            return tree.path_to(problem, id);
        }
        let (mut next, mut len, mut total) = (0, 0, C::zero());
        while let Some(step) = self.steps.get_mut((id as usize).wrapping_sub(1)) {
            let Some(sum) = step.cost.checked_add(total) else {
                return Err(SearchError::CostOverflow.into());
            };
            step.next = next;
            (next, id, len, total) = (id, tree.parent(id), len + 1, sum);
        }
        self.follow(tree.states(), next, len, total)
    }

    /// The path of `len` steps from the start, through `next` and on. It names no tree, so that BFS and A* share one copy.
    fn follow<S: Clone>(&self, stored: &[S], mut next: Id, len: usize, total: C) -> Result<Path<S, A, C>> {
        // The start, and then anything.
        let (mut states, mut actions) = (stored[..len + 1].to_vec(), Vec::with_capacity(len));
        for state in &mut states[1..] {
            let step = &self.steps[next as usize - 1];
            (*state, next) = (stored[next as usize].clone(), step.next);
            actions.push(step.action.clone());
        }
        Path::from_parts(states, actions, total)
    }
}
