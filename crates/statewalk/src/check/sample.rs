//! The part of a problem that a check looks at. It is gathered without the library's stores, which trust
//! the very things that are in doubt.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::distances::{Distances, to_goals};

use super::{Fault, FaultKind, Gap, Report};
use crate::outcome::{Path, PathOf};
use crate::problem::{Cost, SearchProblem, starts_of};

/// Equal states with different hashes show only when compared directly, which takes quadratic time.
const ALL_PAIRS_UP_TO: usize = 2000;
const LATER_PAIRS: usize = 32;
/// So many states with one hash are a fault. No more are then looked at, since that would take quadratic time.
const CROWDED_HASH: usize = 100;
/// Fewer states than this may all share a hash that leaves out a field, and harm nothing.
const CONSTANT_HASH: usize = 4;

pub(super) struct Step<P: SearchProblem> {
    pub(super) from: usize,
    pub(super) action: P::Action,
    pub(super) to: usize,
    pub(super) cost: P::Cost,
}

pub(super) struct Sample<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    pub(super) states: IndexSet<P::State, FixedState>,
    /// In order of `from`.
    pub(super) steps: Vec<Step<P>>,
    /// For each state, the step by which it was first reached.
    first_step: Vec<Option<usize>>,
    /// For each state, the cost of the cheapest path to a goal within the sample.
    pub(super) to_goal: Vec<Option<P::Cost>>,
    /// How many states have each hash.
    hashes: HashMap<u64, usize>,
    /// The states with a step that leaves the sample.
    on_edge: Vec<usize>,
    /// The checks add to it while they read the rest.
    pub(super) report: RefCell<Report<P>>,
}

/// The cost or the estimate at fault, and what it should have been.
type Costs<C> = [Option<C>; 2];

impl<'a, P: SearchProblem> Sample<'a, P> {
    pub(super) fn explore(problem: &'a P, max_states: usize) -> Self {
        let report =
            Report { faults: Vec::new(), gaps: Vec::new(), states: 0, is_complete: true, has_goal: false };
        let (states, steps, first_step, to_goal, hashes, on_edge) = Default::default();
        let mut sample =
            Self { problem, states, steps, first_step, to_goal, hashes, on_edge, report: report.into() };
        for start in starts_of(problem) {
            sample.admit(start, None, max_states);
        }
        let mut from = 0;
        while let Some(state) = sample.states.get_index(from).cloned() {
            problem.successors(&state, |action, next, cost| {
                if !cost.is_valid() {
                    sample.add_costs(FaultKind::InvalidCost, &state, Some(&next), [Some(cost), None]);
                } else if let Some(to) = sample.admit(next, Some(sample.steps.len()), max_states) {
                    sample.steps.push(Step { from, action, to, cost });
                } else if sample.on_edge.last() != Some(&from) {
                    sample.on_edge.push(from);
                }
            });
            from += 1;
        }
        let states = &sample.states;
        if sample.hashes.len() == 1 && (CONSTANT_HASH..CROWDED_HASH).contains(&states.len()) {
            sample.add(FaultKind::WeakHash, &states[0], Some(&states[1]));
        }
        sample.to_goal = sample.distances_to(sample.goals(), |cost| cost).unwrap_or_else(|on_cycle| {
            sample.add(FaultKind::RewardCycle, &states[on_cycle], None);
            vec![None; states.len()]
        });
        let report = sample.report.get_mut();
        (report.states, report.has_goal) = (states.len(), sample.to_goal.iter().any(Option::is_some));
        sample
    }

    pub(super) fn has(&self, kind: FaultKind) -> bool {
        self.report.borrow().fault(kind).is_some()
    }

    /// Counts a fault at `state`, and keeps it if it is the first of its `kind`.
    pub(super) fn add(&self, kind: FaultKind, state: &P::State, other: Option<&P::State>) {
        self.add_costs(kind, state, other, [None; 2]);
    }

    pub(super) fn add_costs(
        &self,
        kind: FaultKind,
        state: &P::State,
        other: Option<&P::State>,
        costs: Costs<P::Cost>,
    ) {
        let faults = &mut self.report.borrow_mut().faults;
        if let Some(known) = faults.iter_mut().find(|fault| fault.kind == kind) {
            known.count += 1;
            return;
        }
        let path = self.states.get_index_of(state).and_then(|index| self.path_to(index));
        faults.push(Fault { kind, state: state.clone(), path, other: other.cloned(), costs, count: 1 });
    }

    pub(super) fn steps_from(&self, state: usize) -> &[Step<P>] {
        &self.steps[self.numbers_from(state)]
    }

    /// Where the steps from `state` lie among all.
    pub(super) fn numbers_from(&self, state: usize) -> Range<usize> {
        self.steps.partition_point(|step| step.from < state)
            ..self.steps.partition_point(|step| step.from <= state)
    }

    fn goals(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&index| self.problem.is_goal(&self.states[index])).collect()
    }

    fn distances_to<C: Cost>(&self, targets: Vec<usize>, measure: impl Fn(P::Cost) -> C) -> Distances<C> {
        let steps = self.steps.iter().map(|step| (step.from, step.to, measure(step.cost)));
        to_goals(self.states.len(), steps, targets)
    }

    fn path_to(&self, state: usize) -> Option<PathOf<P>> {
        let step_into = |state: usize| self.first_step[state].map(|step| &self.steps[step]);
        let steps: Vec<_> = std::iter::successors(step_into(state), |step| step_into(step.from)).collect();
        let mut path = Path::new(self.states[steps.last().map_or(state, |step| step.from)].clone());
        for step in steps.into_iter().rev() {
            path.push(step.action.clone(), self.states[step.to].clone(), step.cost).ok()?;
        }
        Some(path)
    }

    /// Records `gap`, unless a check `has_evidence` or the sample holds every state.
    pub(super) fn require(&self, has_evidence: bool, gap: Gap) {
        let mut report = self.report.borrow_mut();
        if !(has_evidence || report.is_complete || report.gaps.contains(&gap)) {
            report.gaps.push(gap);
        }
    }

    /// Whether any state has a step, within the sample or out of it.
    pub(super) fn has_steps(&self) -> bool {
        !(self.steps.is_empty() && self.on_edge.is_empty())
    }

    /// For each state, the fewest steps to a goal within the sample.
    pub(super) fn fewest_steps(&self) -> Vec<Option<u64>> {
        self.distances_to(self.goals(), |_| 1).unwrap_or_default()
    }

    /// For each state, whether every path on from it stays within the sample.
    pub(super) fn whole_futures(&self) -> Vec<bool> {
        let to_edge = self.distances_to(self.on_edge.clone(), |_| 0_u8).unwrap_or_default();
        to_edge.iter().map(Option::is_none).collect()
    }

    /// The index of `state`, which is added if it is new and there is capacity.
    fn admit(&mut self, state: P::State, step: Option<usize>, max_states: usize) -> Option<usize> {
        let Self { problem, states, .. } = &*self;
        let len = states.len();
        let mut nearby = if len <= ALL_PAIRS_UP_TO { 0..len } else { len - LATER_PAIRS..len };
        let Some(index) = states.get_index_of(&state).or_else(|| nearby.find(|&i| states[i] == state)) else {
            let has_capacity = len < max_states && !self.has(FaultKind::WeakHash);
            self.report.get_mut().is_complete &= has_capacity;
            return has_capacity.then(|| self.insert(state, step));
        };
        let known = &states[index];
        if states.hasher().hash_one(known) != states.hasher().hash_one(&state) {
            self.add(FaultKind::HashDisagreesWithEq, known, Some(&state));
        }
        if problem.dense_len().is_some() && problem.dense_index(known) != problem.dense_index(&state) {
            self.add(FaultKind::DenseIndexDisagreesWithEq, known, Some(&state));
        }
        Some(index)
    }

    fn insert(&mut self, state: P::State, step: Option<usize>) -> usize {
        let hash_of = |state: &P::State| self.states.hasher().hash_one(state);
        let hash = hash_of(&state);
        let count = self.hashes.entry(hash).or_default();
        *count += 1;
        if *count == CROWDED_HASH
            && let Some(first) = self.states.iter().find(|known| hash_of(known) == hash)
        {
            self.add(FaultKind::WeakHash, first, Some(&state));
        }
        self.first_step.push(step);
        self.states.insert_full(state).0
    }
}
