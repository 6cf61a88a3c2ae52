//! The part of a problem that a check looks at. It is gathered without the library's stores, which trust
//! the very things that are in doubt.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::distances::to_goals;
use super::fault::Details;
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

pub(super) struct Sample<P: SearchProblem> {
    pub(super) graph: Graph<P>,
    /// For each state, the cost of the cheapest path to a goal within the sample.
    pub(super) to_goal: Vec<Option<P::Cost>>,
    pub(super) faults: Faults<P>,
    gaps: Vec<Gap>,
    /// How many states have each hash.
    hashes: HashMap<u64, usize>,
    /// The states with a step that leaves the sample.
    on_edge: Vec<usize>,
    is_complete: bool,
}

pub(super) struct Graph<P: SearchProblem> {
    pub(super) states: IndexSet<P::State, FixedState>,
    /// In order of `from`.
    pub(super) steps: Vec<Step<P>>,
    /// For each state, the step by which it was first reached.
    first_step: Vec<Option<usize>>,
}

pub(super) struct Faults<P: SearchProblem>(Vec<Fault<P>>);

impl<P: SearchProblem> Faults<P> {
    pub(super) fn has(&self, kind: FaultKind) -> bool {
        self.0.iter().any(|fault| fault.kind == kind)
    }

    pub(super) fn add(&mut self, graph: &Graph<P>, kind: FaultKind, state: &P::State, details: Details<P>) {
        if let Some(known) = self.0.iter_mut().find(|fault| fault.kind == kind) {
            known.count += 1;
            return;
        }
        let path = graph.states.get_index_of(state).and_then(|index| graph.path_to(index));
        self.0.push(Fault { kind, state: state.clone(), path, details, count: 1 });
    }
}

impl<P: SearchProblem> Graph<P> {
    pub(super) fn steps_from(&self, state: usize) -> &[Step<P>] {
        &self.steps[self.numbers_from(state)]
    }

    /// Where the steps from `state` lie among all.
    pub(super) fn numbers_from(&self, state: usize) -> Range<usize> {
        self.steps.partition_point(|step| step.from < state)
            ..self.steps.partition_point(|step| step.from <= state)
    }

    fn goals(&self, problem: &P) -> Vec<usize> {
        (0..self.states.len()).filter(|&index| problem.is_goal(&self.states[index])).collect()
    }

    fn distances_to<C: Cost>(
        &self,
        targets: Vec<usize>,
        cost: impl Fn(&Step<P>) -> C,
    ) -> Result<Vec<Option<C>>, usize> {
        to_goals(self.states.len(), self.steps.iter().map(|step| (step.from, step.to, cost(step))), targets)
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
}

impl<P: SearchProblem> Sample<P> {
    pub(super) fn explore(problem: &P, max_states: usize) -> Self {
        let graph = Graph { states: IndexSet::default(), steps: Vec::new(), first_step: Vec::new() };
        let mut sample = Self {
            graph,
            to_goal: Vec::new(),
            faults: Faults(Vec::new()),
            gaps: Vec::new(),
            hashes: HashMap::new(),
            on_edge: Vec::new(),
            is_complete: true,
        };
        for start in starts_of(problem) {
            sample.admit(problem, start, None, max_states);
        }
        let mut from = 0;
        while let Some(state) = sample.graph.states.get_index(from).cloned() {
            problem.successors(&state, |action, next, cost| {
                if !cost.is_valid() {
                    let details = Details::values(Some(cost), None).other(&next);
                    sample.faults.add(&sample.graph, FaultKind::InvalidCost, &state, details);
                } else if let Some(to) =
                    sample.admit(problem, next, Some(sample.graph.steps.len()), max_states)
                {
                    sample.graph.steps.push(Step { from, action, to, cost });
                } else if sample.on_edge.last() != Some(&from) {
                    sample.on_edge.push(from);
                }
            });
            from += 1;
        }
        let Self { graph, faults, hashes, .. } = &mut sample;
        if hashes.len() == 1 && (CONSTANT_HASH..CROWDED_HASH).contains(&graph.states.len()) {
            faults.add(graph, FaultKind::WeakHash, &graph.states[0], Details::none().other(&graph.states[1]));
        }
        sample.to_goal =
            graph.distances_to(graph.goals(problem), |step| step.cost).unwrap_or_else(|on_cycle| {
                faults.add(graph, FaultKind::RewardCycle, &graph.states[on_cycle], Details::none());
                vec![None; graph.states.len()]
            });
        sample
    }

    /// Records `gap`, unless a check `has_evidence` or the sample holds every state.
    pub(super) fn require(&mut self, has_evidence: bool, gap: Gap) {
        if !(has_evidence || self.is_complete || self.gaps.contains(&gap)) {
            self.gaps.push(gap);
        }
    }

    /// Whether any state has a step, within the sample or out of it.
    pub(super) fn has_steps(&self) -> bool {
        !(self.graph.steps.is_empty() && self.on_edge.is_empty())
    }

    /// For each state, the fewest steps to a goal within the sample.
    pub(super) fn fewest_steps(&self, problem: &P) -> Vec<Option<u64>> {
        self.graph.distances_to(self.graph.goals(problem), |_| 1).unwrap_or_default()
    }

    /// For each state, whether every path on from it stays within the sample.
    pub(super) fn whole_futures(&self) -> Vec<bool> {
        self.graph
            .distances_to(self.on_edge.clone(), |_| 0_u8)
            .unwrap_or_default()
            .iter()
            .map(Option::is_none)
            .collect()
    }

    /// The index of `state`, which is added if it is new and there is capacity.
    fn admit(
        &mut self,
        problem: &P,
        state: P::State,
        step: Option<usize>,
        max_states: usize,
    ) -> Option<usize> {
        let Self { graph, faults, .. } = self;
        let len = graph.states.len();
        let mut nearby = if len <= ALL_PAIRS_UP_TO { 0..len } else { len - LATER_PAIRS..len };
        let Some(index) =
            graph.states.get_index_of(&state).or_else(|| nearby.find(|&i| graph.states[i] == state))
        else {
            let has_capacity = len < max_states && !faults.has(FaultKind::WeakHash);
            self.is_complete &= has_capacity;
            return has_capacity.then(|| self.insert(state, step));
        };
        let (known, hasher) = (&graph.states[index], graph.states.hasher());
        if hasher.hash_one(known) != hasher.hash_one(&state) {
            faults.add(graph, FaultKind::HashDisagreesWithEq, known, Details::none().other(&state));
        }
        if problem.dense_len().is_some() && problem.dense_index(known) != problem.dense_index(&state) {
            faults.add(graph, FaultKind::DenseIndexDisagreesWithEq, known, Details::none().other(&state));
        }
        Some(index)
    }

    fn insert(&mut self, state: P::State, step: Option<usize>) -> usize {
        let Self { graph, faults, hashes, .. } = self;
        let hash_of = |state: &P::State| graph.states.hasher().hash_one(state);
        let hash = hash_of(&state);
        let count = hashes.entry(hash).or_default();
        *count += 1;
        if *count == CROWDED_HASH
            && let Some(first) = graph.states.iter().find(|known| hash_of(known) == hash)
        {
            faults.add(graph, FaultKind::WeakHash, first, Details::none().other(&state));
        }
        graph.first_step.push(step);
        graph.states.insert_full(state).0
    }

    pub(super) fn into_report(self) -> Report<P> {
        let has_goal = self.to_goal.iter().any(Option::is_some);
        Report {
            faults: self.faults.0,
            gaps: self.gaps,
            states: self.graph.states.len(),
            is_complete: self.is_complete,
            has_goal,
        }
    }
}
