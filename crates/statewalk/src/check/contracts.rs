//! The checks of a problem's own methods against each other.

use std::collections::{HashMap, HashSet};

use super::fault::Details;
use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::cost::Cost;
use crate::problem::{Reversible, SearchProblem};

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

pub(super) fn check_undo_hint<P: SearchProblem>(problem: &P, Sample { graph, faults, .. }: &mut Sample<P>) {
    for previous in &graph.steps {
        for step in graph.steps_from(previous.to) {
            if step.to != previous.from && problem.undoes(&step.action, &previous.action) {
                let details = Details::none().other(&graph.states[step.to]);
                faults.add(graph, FaultKind::FalseUndo, &graph.states[step.from], details);
            }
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

pub(super) fn check_predecessors<P>(problem: &P, sample: &mut Sample<P>)
where
    P: Reversible<Action: PartialEq>,
{
    sample.require(sample.has_steps(), Gap::Steps);
    let Sample { graph, faults, .. } = sample;
    for state in &graph.states {
        problem.successors(state, |action, next, cost| {
            let mut is_mirrored = false;
            problem.predecessors(&next, |a, before, c| {
                is_mirrored |= a == action && before == *state && c.ties(cost)
            });
            if !is_mirrored && cost.is_valid() {
                faults.add(graph, FaultKind::MissingPredecessor, state, Details::none().other(&next));
            }
        });
        problem.predecessors(state, |action, before, cost| {
            let mut is_mirrored = false;
            problem.successors(&before, |a, next, c| {
                is_mirrored |= a == action && next == *state && c.ties(cost)
            });
            if !is_mirrored {
                faults.add(graph, FaultKind::FalsePredecessor, state, Details::none().other(&before));
            }
        });
    }
}

pub(super) fn check_steps_back<P: SearchProblem>(problem: &P, sample: &mut Sample<P>) {
    sample.require(sample.has_steps(), Gap::Steps);
    let Sample { graph, faults, .. } = sample;
    for state in &graph.states {
        problem.successors(state, |_, next, cost| {
            let mut leads_back = false;
            problem
                .successors(&next, |_, back, back_cost| leads_back |= back == *state && back_cost.ties(cost));
            if !leads_back {
                faults.add(graph, FaultKind::NotUndirected, state, Details::none().other(&next));
            }
        });
    }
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
