//! The checks of a heuristic.

use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::heuristic::{Carrying, Heuristic};
use crate::problem::{Cost, SearchProblem, is_cheaper};

/// The states whose steps are estimated from inside `emit`.
const NESTED_CALLS: usize = 100;

pub(super) fn check<P: SearchProblem>(heuristic: &impl Heuristic<P>, sample: &Sample<'_, P>) {
    let problem = sample.problem;
    let estimates: Vec<_> =
        sample.states.iter().map(|state| heuristic.try_estimate(problem, state)).collect();
    for state in sample.states.iter().take(NESTED_CALLS) {
        sample.problem.successors(state, |_, next, _| {
            let _ = heuristic.try_estimate(problem, &next);
        });
    }
    check_states(&estimates, sample);
    check_steps(heuristic, &estimates, sample);
    let mut states = sample.states.iter().zip(&sample.to_goal);
    // A reward can still be earned after a goal, so there a step from a goal is evidence too.
    let has_path = match P::Cost::IS_REWARD {
        true => sample.steps.iter().any(|step| sample.to_goal[step.to].is_some()),
        false => states.any(|(state, to_goal)| to_goal.is_some() && !sample.problem.is_goal(state)),
    };
    sample.require(has_path, Gap::Heuristic);
}

fn check_states<P: SearchProblem>(estimates: &[Option<P::Cost>], sample: &Sample<'_, P>) {
    for ((state, &estimate), &to_goal) in sample.states.iter().zip(estimates).zip(&sample.to_goal) {
        if estimate.is_some_and(|estimate| !estimate.is_valid()) {
            sample.add_costs(FaultKind::InvalidEstimate, state, None, [estimate, None]);
        } else if to_goal.is_some_and(|cost| estimate.is_none_or(|estimate| is_cheaper(cost, estimate))) {
            let kind = match sample.problem.is_goal(state) {
                _ if P::Cost::IS_REWARD => FaultKind::BoundTooLow,
                true => FaultKind::NonZeroAtGoal,
                false => FaultKind::Overestimate,
            };
            sample.add_costs(kind, state, None, [estimate, to_goal]);
        }
    }
}

fn check_steps<P: SearchProblem>(
    heuristic: &impl Heuristic<P>,
    estimates: &[Option<P::Cost>],
    sample: &Sample<'_, P>,
) {
    for step in &sample.steps {
        let (state, next, there) = (&sample.states[step.from], &sample.states[step.to], estimates[step.to]);
        let Some(here) =
            estimates[step.from].filter(|here| here.is_valid() && there.is_none_or(Cost::is_valid))
        else {
            continue;
        };
        let at_most = there.and_then(|there| step.cost.with_estimate(there));
        if at_most.is_some_and(|at_most| is_cheaper(at_most, here)) {
            sample.add_costs(FaultKind::Inconsistent, state, Some(next), [Some(here), at_most]);
        }
        let incremental = heuristic.estimate_child(sample.problem, state, here, &step.action, next);
        if !agree(incremental, there) {
            sample.add_costs(FaultKind::IncrementalMismatch, state, Some(next), [incremental, there]);
        }
    }
}

/// Each state keeps the data that it was first handed, so that a fault in the data shows in a later estimate.
pub(super) fn check_carried<P: SearchProblem>(heuristic: &impl Carrying<P>, sample: &Sample<'_, P>) {
    let (problem, mut handed) = (sample.problem, vec![None; sample.states.len()]);
    for (index, state) in sample.states.iter().enumerate() {
        let compare = |carried: Option<(P::Cost, _)>, of: &P::State| {
            let (found, plain) = (carried.map(|carried| carried.0), heuristic.try_estimate(problem, of));
            if !agree(found, plain) {
                let other = (of != state).then_some(of);
                sample.add_costs(FaultKind::CarriedMismatch, state, other, [found, plain]);
            }
            carried.map(|carried| carried.1)
        };
        let afresh = compare(heuristic.estimate_with_data(problem, state), state);
        let Some(data) = handed[index].or(afresh) else { continue };
        for step in sample.steps_from(index) {
            let next = &sample.states[step.to];
            let carried =
                compare(heuristic.estimate_from_data(problem, state, &data, &step.action, next), next);
            handed[step.to] = handed[step.to].or(carried);
        }
    }
}

fn agree<C: Cost>(first: Option<C>, second: Option<C>) -> bool {
    first.zip(second).map_or(first == second, |(first, second)| first.ties(second))
}
