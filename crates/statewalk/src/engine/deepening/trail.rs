//! The path that a depth-first search is on.

use std::hash::Hash;

use indexmap::IndexMap;

use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::problem::SearchProblem;
use crate::stop_reason::StopReason;

/// It also remembers the way to the smallest estimate that it has held.
pub(super) struct Trail<S, V> {
    /// By depth. Those beyond the current depth are left over from earlier dives.
    states: Vec<S>,
    /// The states up to the current depth with their costs, if cycles are checked for.
    members: Option<IndexMap<S, V, foldhash::fast::FixedState>>,
    pub(super) nearest: Option<V>,
    /// The way to `nearest` is this many of `states`, and then `abandoned` in reverse.
    shared_len: usize,
    abandoned: Vec<S>,
    /// The heap that is counted for `abandoned`.
    abandoned_bytes: usize,
}

impl<S: Clone + Eq + Hash, V: Cost> Trail<S, V> {
    pub(super) fn new(checks_cycles: bool) -> Self {
        let members = checks_cycles.then(IndexMap::default);
        Self {
            states: Vec::new(),
            members,
            nearest: None,
            shared_len: 0,
            abandoned: Vec::new(),
            abandoned_bytes: 0,
        }
    }

    #[inline(always)]
    pub(super) fn states(&self) -> &[S] {
        &self.states
    }

    #[inline(always)]
    pub(super) fn checks_cycles(&self) -> bool {
        self.members.is_some()
    }

    /// Forgets the members from `depth` on. This and the next two do nothing unless cycles are checked for.
    #[inline(always)]
    pub(super) fn backtrack<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        depth: usize,
        memory: &mut Memory,
    ) {
        while let Some((state, _)) =
            self.members.as_mut().filter(|members| members.len() > depth).and_then(IndexMap::pop)
        {
            memory.release(member_bytes(problem, &state));
        }
    }

    #[inline(always)]
    pub(super) fn add_member<P>(
        &mut self,
        problem: &P,
        state: &S,
        cost: V,
        memory: &mut Memory,
    ) -> Result<(), Halt>
    where
        P: SearchProblem<State = S>,
    {
        if let Some(members) = &mut self.members {
            members.try_reserve(1).map_err(|_| Halt::stop(StopReason::Memory))?;
            memory.take_for_states(member_bytes(problem, state))?;
            members.insert(state.clone(), cost);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn cost_of(&self, state: &S) -> Option<V> {
        self.members.as_ref()?.get(state).copied()
    }

    /// Makes sure that there is a place at `depth`, which is at most one beyond any so far.
    #[inline(always)]
    pub(super) fn reserve(&mut self, depth: usize, memory: &mut Memory) -> Result<(), Halt> {
        if depth < self.states.len() { Ok(()) } else { memory.reserve(&mut self.states, 1) }
    }

    /// Needs room from `reserve`. The heap of `state` must be counted already.
    #[inline(always)]
    pub(super) fn put<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        depth: usize,
        state: S,
        memory: &mut Memory,
    ) {
        if depth < self.shared_len {
            self.abandon_from(problem, depth, memory);
        }
        match self.states.get_mut(depth) {
            Some(place) => memory.release(problem.heap_bytes(&std::mem::replace(place, state))),
            None => self.states.push(state),
        }
    }

    /// Takes note of the estimate of the state that was last `put`.
    #[inline(always)]
    pub(super) fn note(&mut self, depth: usize, estimate: V) {
        if self.nearest.is_none_or(|nearest| estimate.precedes(nearest)) {
            (self.nearest, self.shared_len) = (Some(estimate), depth + 1);
            self.abandoned.clear();
        }
    }

    #[cold]
    fn abandon_from<P: SearchProblem<State = S>>(&mut self, problem: &P, len: usize, memory: &mut Memory) {
        let leaving = &self.states[len..self.shared_len];
        let heap_bytes = leaving.iter().map(|state| problem.heap_bytes(state)).sum();
        if self.abandoned.is_empty() {
            memory.release(std::mem::take(&mut self.abandoned_bytes));
        }
        match memory
            .reserve(&mut self.abandoned, leaving.len())
            .and_then(|()| memory.take_for_states(heap_bytes))
        {
            Ok(()) => {
                self.abandoned.extend(leaving.iter().rev().cloned());
                self.abandoned_bytes += heap_bytes;
            }
            // The search needs the memory more, so the way ends early.
            Err(_) => self.abandoned.clear(),
        }
        self.shared_len = len;
    }

    /// The states from a start to the smallest estimate.
    pub(super) fn to_nearest(&self) -> Vec<S> {
        self.states[..self.shared_len].iter().chain(self.abandoned.iter().rev()).cloned().collect()
    }
}

/// What `members` holds for a state: a copy, its cost, its hash and its slot, in a table that may be half empty.
#[inline(always)]
fn member_bytes<P: SearchProblem>(problem: &P, state: &P::State) -> usize {
    2 * (size_of::<(P::State, P::Cost)>() + 2 * size_of::<usize>()) + problem.heap_bytes(state)
}
