//! The step that leads to each state of a short search. A long one finds its plan's actions again, which takes less
//! than keeping them all; for a short one it would take a sixth of the time.

use crate::meter::Memory;
use crate::outcome::{Halt, Path, PathOf, SearchError};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Tree};

/// Steps are not stored for many more states than this.
const SHORT: usize = 1024;

pub(crate) struct StoredSteps<A, C> {
    /// For the states from id 1 on.
    steps: Vec<(A, C)>,
    is_on: bool,
}

impl<A, C: Cost> StoredSteps<A, C> {
    pub(crate) fn new() -> Self {
        Self { steps: Vec::new(), is_on: false }
    }

    /// Call it whenever the search begins or goes on, with its number of states. Steps are stored only from a single start.
    #[inline(always)]
    pub(crate) fn resume(&mut self, stored: usize) {
        if stored != 1 {
            self.is_on &= self.steps.len() + 1 == stored;
        } else {
            self.steps.clear();
            // Costs are added backwards, which could change a float sum, so only integer costs take this path.
            self.is_on = !C::HAS_FLOATS && C::zero().as_small_integer().is_some();
        }
    }

    /// How many states it has capacity for.
    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        if self.is_on { self.steps.capacity() } else { usize::MAX }
    }

    #[inline]
    pub(crate) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result<(), Halt> {
        self.is_on &= self.steps.len() < SHORT;
        if self.is_on { memory.reserve(&mut self.steps, additional + 1) } else { Ok(()) }
    }
}

impl<A: Clone, C: Cost> StoredSteps<A, C> {
    /// Notes the step to the newest state.
    #[inline(always)]
    pub(crate) fn push(&mut self, action: &A, cost: C) {
        if self.is_on {
            self.steps.push((action.clone(), cost));
        }
    }

    /// Notes a better step to `id`.
    #[inline(always)]
    pub(crate) fn replace(&mut self, id: Id, action: &A, cost: C) {
        if let Some(step) = self.steps.get_mut((id as usize).wrapping_sub(1)) {
            *step = (action.clone(), cost);
        }
    }

    /// Whether the step to `id` is stored, and costs more than `cost`.
    #[inline(always)]
    pub(crate) fn is_above(&self, id: Id, cost: C) -> bool {
        matches!(self.steps.get((id as usize).wrapping_sub(1)), Some(step) if cost.precedes(step.1))
    }

    /// As `Tree::path_to`.
    #[inline]
    pub(crate) fn path_to<P: SearchProblem<Action = A, Cost = C>, R>(
        &self,
        problem: &P,
        tree: &Tree<P::State, R>,
        mut id: Id,
    ) -> Result<PathOf<P>, Halt> {
        if !self.is_on {
            return tree.path_to(problem, id);
        }
        let len = tree.depth(id)? - 1;
        // Filled with anything, and then written from the end.
        let (mut states, mut total) = (tree.states()[..len + 1].to_vec(), C::zero());
        let mut actions = Vec::with_capacity(len);
        if let Some((any, _)) = self.steps.first() {
            actions.resize(len, any.clone());
        }
        let (mut earlier_states, mut earlier_actions) = (&mut states[..], &mut actions[..]);
        while let ([states @ .., state], [actions @ .., action]) = (earlier_states, earlier_actions) {
            let (stored, cost) = &self.steps[id as usize - 1];
            let Some(sum) = cost.checked_add(total) else { return Err(SearchError::CostOverflow.into()) };
            (*state, *action) = (tree.state(id).clone(), stored.clone());
            (earlier_states, earlier_actions, total, id) = (states, actions, sum, tree.parent(id));
        }
        Path::from_parts(states, actions, total)
    }
}
