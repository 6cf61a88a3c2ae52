//! The states on a depth-first search's path, by which it finds cycles.

use std::hash::Hash;

use indexmap::IndexMap;

use super::stack::Position;
use crate::meter::Memory;
use crate::outcome::{Halt, StopReason};
use crate::problem::SearchProblem;

/// Each has its node and its cost. They are in the path's order.
pub(super) struct Ancestors<S, V>(IndexMap<S, (Position, V), foldhash::fast::FixedState>);

impl<S: Clone + Eq + Hash, V: Copy> Ancestors<S, V> {
    pub(super) fn new() -> Self {
        Self(IndexMap::default())
    }

    /// Makes the path end in `state`, right after its `parent`.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        parent: Position,
        (link, state, cost): (Position, &S, V),
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        while self.0.last().is_some_and(|(_, &(last, _))| last > parent)
            && let Some((left, _)) = self.0.pop()
        {
            memory.release(Self::bytes_of(problem, &left));
        }
        self.0.try_reserve(1).map_err(|_| Halt::stop(StopReason::Memory))?;
        memory.take_for_states(Self::bytes_of(problem, state))?;
        self.0.insert(state.clone(), (link, cost));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn cost_of(&self, state: &S) -> Option<V> {
        self.0.get(state).map(|&(_, cost)| cost)
    }

    /// An entry, its hash and its slot, in a table that may be half empty.
    #[inline(always)]
    fn bytes_of(problem: &impl SearchProblem<State = S>, state: &S) -> usize {
        2 * (size_of::<(S, Position, V)>() + 2 * size_of::<usize>()) + problem.heap_bytes(state)
    }
}
