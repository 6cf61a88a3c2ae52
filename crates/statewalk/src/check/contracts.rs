//! The checks of a problem's own methods against each other.

use std::collections::{HashMap, HashSet};

use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::engine::keyed::check_key;
use crate::problem::{Backward, Cost, Reversible, SearchProblem, smaller};

pub(super) fn check_dense_index<P: SearchProblem>(sample: &Sample<'_, P>) {
    let Some(len) = sample.problem.dense_len() else { return };
    let mut owners = HashMap::new();
    for state in &sample.states {
        let index = sample.problem.dense_index(state);
        if index >= len {
            sample.add(FaultKind::DenseIndexOutOfRange, state, None);
        } else if let Some(owner) = owners.insert(index, state) {
            let kind =
                if owner == state { FaultKind::HashDisagreesWithEq } else { FaultKind::DenseIndexCollision };
            sample.add(kind, state, Some(owner));
        }
    }
}

pub(super) fn check_keys<P: SearchProblem>(sample: &Sample<'_, P>) {
    for state in sample.states.iter().take_while(|_| P::KEY_BITS > 0) {
        if check_key(sample.problem, state).is_err() {
            sample.add(FaultKind::FalseKey, state, None);
        }
    }
}

pub(super) fn check_dead_ends<P: SearchProblem>(sample: &Sample<'_, P>) {
    for (state, to_goal) in sample.states.iter().zip(&sample.to_goal) {
        if to_goal.is_some() && sample.problem.is_dead_end(state) {
            sample.add(FaultKind::FalseDeadEnd, state, None);
        }
    }
}

pub(super) fn check_goals<P: Reversible>(sample: &Sample<'_, P>) {
    let mut listed = HashSet::new();
    sample.problem.goals(|goal| {
        if !sample.problem.is_goal(&goal) {
            sample.add(FaultKind::GoalsDisagree, &goal, None);
        }
        listed.insert(goal);
    });
    for state in sample.states.iter().filter(|state| sample.problem.is_goal(state) && !listed.contains(state))
    {
        sample.add(FaultKind::GoalsDisagree, state, None);
    }
    let has_goal = !listed.is_empty() || sample.has(FaultKind::GoalsDisagree);
    sample.require(has_goal, Gap::Goals);
}

pub(super) fn check_predecessors<P: Reversible>(sample: &Sample<'_, P>) {
    let (forward, backward) = (sample.problem, &Backward(sample.problem));
    check_mirrored(forward, backward, FaultKind::MissingPredecessor, sample);
    check_mirrored(backward, forward, FaultKind::FalsePredecessor, sample);
}

/// Looks for each step of `problem` among those of `opposite`, the other way round.
pub(super) fn check_mirrored<P: SearchProblem>(
    problem: &impl SearchProblem<State = P::State, Cost = P::Cost>,
    opposite: &impl SearchProblem<State = P::State, Cost = P::Cost>,
    kind: FaultKind,
    sample: &Sample<'_, P>,
) {
    let costs_matter = kind != FaultKind::NotUndirected;
    sample.require(sample.has_steps(), Gap::Steps);
    for state in &sample.states {
        problem.successors(state, |_, next, cost| {
            let mut is_mirrored = !cost.is_valid();
            opposite.successors(&next, |_, back, other| {
                is_mirrored |= back == *state && (!costs_matter || other.ties(cost))
            });
            if !is_mirrored {
                sample.add(kind, state, Some(&next));
            }
        });
    }
}

/// A state and its canonical form must be goals alike, and have the same cheapest steps into the same classes.
pub(super) fn check_symmetry<P: SearchProblem>(
    canonical: impl Fn(&P::State) -> P::State,
    sample: &Sample<'_, P>,
) {
    let steps = |state: &P::State| {
        let mut by_class = HashMap::<_, P::Cost>::new();
        sample.problem.successors(state, |_, next, cost| {
            let least = by_class.entry(canonical(&next)).or_insert(cost);
            *least = smaller(*least, cost);
        });
        by_class
    };
    let mut has_applied = false;
    for state in &sample.states {
        let class = canonical(state);
        if *state == class {
            continue;
        }
        let (own, expected) = (steps(state), steps(&class));
        let is_alike = own.len() == expected.len()
            && own.iter().all(|(next, cost)| expected.get(next).is_some_and(|it| it.ties(*cost)));
        if !is_alike
            || sample.problem.is_goal(state) != sample.problem.is_goal(&class)
            || canonical(&class) != class
        {
            sample.add(FaultKind::FalseSymmetry, state, Some(&class));
        }
        has_applied = true;
    }
    sample.require(has_applied, Gap::Symmetry);
}

/// Lists each state's steps again, after those of all the others, and compares them with the first listing.
pub(super) fn check_repeatable<P: SearchProblem>(sample: &Sample<'_, P>) {
    // Equal states that hash differently would be missed by the look-up, and are a fault of their own.
    if sample.has(FaultKind::HashDisagreesWithEq) {
        return;
    }
    for (index, state) in sample.states.iter().enumerate() {
        let mut again = Vec::new();
        sample.problem.successors(state, |_, next, cost| {
            again.extend(sample.states.get_index_of(&next).filter(|_| cost.is_valid()));
        });
        let mut first: Vec<_> = sample.steps_from(index).iter().map(|step| step.to).collect();
        first.sort_unstable();
        again.sort_unstable();
        if first != again {
            sample.add(FaultKind::UnstableSuccessors, state, None);
        }
    }
}
