//! The step that leads to each state of a short search. A long one finds its plan's actions again, which takes less
//! than keeping them all; for a short one it would take a sixth of the time.

use super::table::Id;
use super::tree::Tree;
use crate::cost::Cost;
use crate::error::SearchError;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::path::Path;
use crate::problem::SearchProblem;

/// Steps are not kept for many more states than this.
const SHORT: usize = 1024;

pub(crate) struct KeptSteps<A, C> {
    /// For the states from id 1 on.
    steps: Vec<(A, C)>,
    is_on: bool,
    /// After a pause the plan is rebuilt all the same, which shows if the problem has changed meanwhile.
    has_paused: bool,
}

impl<A, C: Cost> KeptSteps<A, C> {
    pub(crate) fn new() -> Self {
        Self { steps: Vec::new(), is_on: false, has_paused: false }
    }

    /// Call it whenever the search begins or goes on, with its number of states. Steps are kept only from a single start.
    #[inline(always)]
    pub(crate) fn resume(&mut self, stored: usize) {
        self.has_paused = stored != 1;
        if self.has_paused {
            self.is_on &= self.steps.len() + 1 == stored;
        } else {
            self.steps.clear();
            // The path is summed from its end, which only whole numbers are sure not to notice.
            self.is_on = !C::HAS_FLOATS && C::zero().as_small_integer().is_some();
        }
    }

    /// How many states it has room for.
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

impl<A: Clone, C: Cost> KeptSteps<A, C> {
    /// Notes the step to the newest state.
    #[inline(always)]
    pub(crate) fn push(&mut self, action: &A, cost: C) {
        if self.is_on {
            self.steps.push((action.clone(), cost));
        }
    }

    /// The step to `id`, if it is kept.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut (A, C)> {
        self.steps.get_mut((id as usize).wrapping_sub(1))
    }

    /// As `Tree::path_to`.
    #[inline]
    pub(crate) fn path_to<P: SearchProblem<Action = A, Cost = C>, R>(
        &self,
        problem: &P,
        tree: &Tree<P::State, R>,
        mut id: Id,
    ) -> Result<Path<P>, Halt> {
        if !self.is_on || self.has_paused {
            return tree.path_to(problem, id);
        }
        let len = tree.ancestors(id).count() - 1;
        // Filled with anything, and then written from the end.
        let mut states = tree.states()[..=len].to_vec();
        let mut actions: Vec<A> = self.steps[..len].iter().map(|(action, _)| action.clone()).collect();
        let mut total = C::zero();
        for (state, action) in states[1..].iter_mut().zip(&mut actions).rev() {
            let (kept, cost) = &self.steps[id as usize - 1];
            total = cost.checked_add(total).ok_or(SearchError::CostOverflow)?;
            (*state, *action, id) = (tree.state(id).clone(), kept.clone(), tree.parent(id));
        }
        Path::from_parts(states, actions, total)
    }
}
