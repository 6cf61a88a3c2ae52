//! How several threads share an iteration: one gives another half of its untried states.

use super::{Deepening, Measure};
use crate::cost::{Cost, smaller};
use crate::halt::Halt;
use crate::meter::Meter;
use crate::problem::SearchProblem;

impl<P: SearchProblem, M: Measure<P>, R> Deepening<P, M, R> {
    /// Whether its part of this iteration is done.
    pub(crate) fn is_idle(&self) -> bool {
        self.stack.is_empty()
    }

    /// The smallest estimate that `partial_path` leads to.
    pub(crate) fn nearest_estimate(&self) -> Option<M::Value> {
        self.trail.nearest
    }

    /// Takes over what the idle `other` has learnt for the next iteration.
    pub(crate) fn learn_from(&mut self, other: &mut Self) {
        self.bounds.next = self.bounds.next.into_iter().chain(other.bounds.next.take()).reduce(smaller);
        self.bounds.has_overflowed |= std::mem::take(&mut other.bounds.has_overflowed);
    }

    /// Moves every other untried state to the `idle` search, with copies of the path that leads to them.
    /// Taking from every depth halves the work, whatever the shape of the tree.
    ///
    /// # Errors
    /// If memory is short. Nothing is moved then.
    pub(crate) fn share_with(
        &mut self,
        idle: &mut Self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        // The top stays, so that both have work.
        let untried = self.stack.len().saturating_sub(1);
        let Some(deepest) = self.stack[..untried].iter().step_by(2).next_back() else { return Ok(()) };
        let memory = &mut meter.memory;
        idle.trail.backtrack(problem, 0, memory);
        for (depth, state) in self.trail.states()[..deepest.depth].iter().enumerate() {
            idle.trail.reserve(depth, memory)?;
            // Only rewards need the cost, and they are not searched on threads.
            idle.trail.add_member(problem, state, Cost::zero(), memory)?;
            memory.take_for_states(problem.heap_bytes(state))?;
            idle.trail.put(problem, depth, state.clone(), memory);
        }
        meter.reserve(&mut idle.stack, untried + 1)?;
        idle.bounds.current = self.bounds.current;
        let mut gives = false;
        idle.stack.extend(self.stack.extract_if(..untried, |_| {
            gives = !gives;
            gives
        }));
        Ok(())
    }
}
