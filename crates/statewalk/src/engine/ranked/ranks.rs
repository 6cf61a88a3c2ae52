//! A ranked problem as one whose states are its indices, on which breadth-first search stores four bytes for a state.

use std::cell::Cell;

use super::{check_exhausted, check_successors, is_sampled, path_through};
use crate::meter::Meter;
use crate::outcome::{Found, Halt, PathOf, Result};
use crate::problem::SearchProblem;
use crate::store::{Id, array_index, check_rank, state_at};

/// It serves one slice of a search that tests each state for a goal as it arrives.
pub(crate) struct Ranks<'a, P> {
    problem: &'a P,
    /// The first goal that it has emitted. Testing there saves unranking.
    goal: Cell<Option<Id>>,
    expanded: Cell<u64>,
    /// A problem cannot fail. So it keeps the cause here, and emits an index that is out of range, which ends the search.
    fault: Cell<Option<Halt>>,
}

impl<'a, P: SearchProblem> Ranks<'a, P> {
    /// For a search that has `expanded` so many states.
    pub(crate) fn new(problem: &'a P, expanded: u64) -> Self {
        Self { problem, goal: Cell::new(None), expanded: Cell::new(expanded), fault: Cell::new(None) }
    }

    /// The index of `state`, unless it has none.
    #[inline(always)]
    fn emitted(&self, state: &P::State) -> Id {
        let index = self.or_fail(array_index(self.problem, state)).map_or(Id::MAX, |index| index as Id);
        if self.problem.is_goal(state) && self.goal.get().is_none() {
            self.goal.set(Some(index));
        }
        index
    }

    #[inline(always)]
    fn or_fail<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| self.fault.set(Some(fault))).ok()
    }

    /// Turns what a search of this has `found` into a path of the real problem. If it found none, it has `stored` these.
    pub(crate) fn conclude(
        &self,
        found: Result<Option<PathOf<Self>>>,
        stored: &[Id],
        meter: &mut Meter<'_, P::State>,
    ) -> Found<P> {
        match self.fault.take().map_or(found, Err)? {
            Some(path) => path_through(self.problem, path.states()).map(Some),
            None => check_exhausted(self.problem, stored.iter().rev().copied(), meter).map(|()| None),
        }
    }
}

impl<P: SearchProblem> SearchProblem for Ranks<'_, P> {
    type State = Id;
    type Action = ();
    type Cost = P::Cost;
    const IS_RANK_CHECKED: bool = true;

    fn start(&self) -> Id {
        self.emitted(&self.problem.start())
    }

    fn starts(&self, mut emit: impl FnMut(Id)) {
        self.problem.starts(|start| {
            emit(self.or_fail(check_rank(self.problem, &start)).map_or(Id::MAX, |()| self.emitted(&start)))
        });
    }

    #[inline(always)]
    fn is_goal(&self, &index: &Id) -> bool {
        self.goal.get() == Some(index)
    }

    #[inline(always)]
    fn is_dead_end(&self, &index: &Id) -> bool {
        self.problem.dense_state(index as usize).is_some_and(|state| self.problem.is_dead_end(&state))
    }

    #[inline(always)]
    fn successors(&self, &index: &Id, mut emit: impl FnMut((), Id, P::Cost)) {
        let Some(state) = self.or_fail(state_at(self.problem, index)) else { return };
        let is_false = is_sampled::<P>(self.expanded.replace(self.expanded.get() + 1))
            && self.or_fail(check_successors(self.problem, index)).is_none();
        self.problem.successors(
            &state,
            #[inline(always)]
            move |_, next, cost| emit((), if is_false { Id::MAX } else { self.emitted(&next) }, cost),
        );
    }

    #[inline(always)]
    fn run_beside<Q, T>(&self, problem: &Q, work: impl FnOnce(&Q) -> T) -> T {
        self.problem.run_beside(problem, work)
    }

    #[inline(always)]
    fn dense_len(&self) -> Option<usize> {
        self.problem.dense_len()
    }

    #[inline(always)]
    fn dense_index(&self, &index: &Id) -> usize {
        index as usize
    }
}
