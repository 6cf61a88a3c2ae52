//! The checks of a problem's own methods against each other.

use std::collections::{HashMap, HashSet};

use super::fault::Details;
use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::engine::keyed::check_key;
use crate::problem::{Backward, Cost, Reversible, SearchProblem, smaller};

pub(super) fn check_dense_index<P: SearchProblem>(problem: &P, Sample { graph, faults, .. }: &mut Sample<P>) {
    let Some(len) = problem.dense_len() else { return };
    let mut owners = HashMap::new();
    for state in &graph.states {
        let index = problem.dense_index(state);
        if index >= len {
            faults.add(graph, FaultKind::DenseIndexOutOfRange, state, Details::none());
        } else if let Some(owner) = owners.insert(index, state) {
            let kind =
                if owner == state { FaultKind::HashDisagreesWithEq } else { FaultKind::DenseIndexCollision };
            faults.add(graph, kind, state, Details::none().other(owner));
        }
    }
}

pub(super) fn check_keys<P: SearchProblem>(problem: &P, Sample { graph, faults, .. }: &mut Sample<P>) {
    for state in graph.states.iter().take_while(|_| P::KEY_BITS > 0) {
        if check_key(problem, state).is_err() {
            faults.add(graph, FaultKind::FalseKey, state, Details::none());
        }
    }
}

pub(super) fn check_dead_ends<P: SearchProblem>(
    problem: &P,
    Sample { graph, faults, to_goal, .. }: &mut Sample<P>,
) {
    for (state, to_goal) in graph.states.iter().zip(to_goal) {
        if to_goal.is_some() && problem.is_dead_end(state) {
            faults.add(graph, FaultKind::FalseDeadEnd, state, Details::none());
        }
    }
}

pub(super) fn check_goals<P: Reversible>(problem: &P, sample: &mut Sample<P>) {
    let Sample { graph, faults, .. } = sample;
    let mut listed = HashSet::new();
    problem.goals(|goal| {
        if !problem.is_goal(&goal) {
            faults.add(graph, FaultKind::GoalsDisagree, &goal, Details::none());
        }
        listed.insert(goal);
    });
    for state in graph.states.iter().filter(|state| problem.is_goal(state) && !listed.contains(state)) {
        faults.add(graph, FaultKind::GoalsDisagree, state, Details::none());
    }
    let has_goal = !listed.is_empty() || faults.has(FaultKind::GoalsDisagree);
    sample.require(has_goal, Gap::Goals);
}

pub(super) fn check_predecessors<P: Reversible>(problem: &P, sample: &mut Sample<P>) {
    check_mirrored((problem, &Backward(problem)), true, FaultKind::MissingPredecessor, sample);
    check_mirrored((&Backward(problem), problem), true, FaultKind::FalsePredecessor, sample);
}

/// Looks for each step of `problem` among those of `opposite`, the other way round.
pub(super) fn check_mirrored<P: SearchProblem>(
    (problem, opposite): (
        &impl SearchProblem<State = P::State, Cost = P::Cost>,
        &impl SearchProblem<State = P::State, Cost = P::Cost>,
    ),
    costs_matter: bool,
    kind: FaultKind,
    sample: &mut Sample<P>,
) {
    sample.require(sample.has_steps(), Gap::Steps);
    let Sample { graph, faults, .. } = sample;
    for state in &graph.states {
        problem.successors(state, |_, next, cost| {
            let mut is_mirrored = !cost.is_valid();
            opposite.successors(&next, |_, back, other| {
                is_mirrored |= back == *state && (!costs_matter || other.ties(cost))
            });
            if !is_mirrored {
                faults.add(graph, kind, state, Details::none().other(&next));
            }
        });
    }
}

/// A state and its canonical form must be goals alike, and have the same cheapest steps into the same classes.
pub(super) fn check_symmetry<P: SearchProblem>(
    problem: &P,
    canonical: impl Fn(&P::State) -> P::State,
    sample: &mut Sample<P>,
) {
    let steps = |state: &P::State| {
        let mut by_class = HashMap::<_, P::Cost>::new();
        problem.successors(state, |_, next, cost| {
            by_class
                .entry(canonical(&next))
                .and_modify(|known| *known = smaller(*known, cost))
                .or_insert(cost);
        });
        by_class
    };
    let (Sample { graph, faults, .. }, mut has_applied) = (&mut *sample, false);
    for (state, class) in
        graph.states.iter().map(|state| (state, canonical(state))).filter(|(state, class)| *state != class)
    {
        let (own, expected) = (steps(state), steps(&class));
        let is_alike = own.len() == expected.len()
            && own.iter().all(|(next, cost)| expected.get(next).is_some_and(|it| it.ties(*cost)));
        if !is_alike || problem.is_goal(state) != problem.is_goal(&class) || canonical(&class) != class {
            faults.add(graph, FaultKind::FalseSymmetry, state, Details::none().other(&class));
        }
        has_applied = true;
    }
    sample.require(has_applied, Gap::Symmetry);
}

/// Lists each state's steps again, after those of all the others, and compares them with the first listing.
pub(super) fn check_repeatable<P: SearchProblem>(problem: &P, sample: &mut Sample<P>) {
    let Sample { graph, faults, .. } = sample;
    // Equal states that hash differently would be missed by the look-up, and are a fault of their own.
    if faults.has(FaultKind::HashDisagreesWithEq) {
        return;
    }
    for (index, state) in graph.states.iter().enumerate() {
        let mut again = Vec::new();
        problem.successors(state, |_, next, cost| {
            again.extend(graph.states.get_index_of(&next).filter(|_| cost.is_valid()));
        });
        let mut first: Vec<_> = graph.steps_from(index).iter().map(|step| step.to).collect();
        first.sort_unstable();
        again.sort_unstable();
        if first != again {
            faults.add(graph, FaultKind::UnstableSuccessors, state, Details::none());
        }
    }
}
