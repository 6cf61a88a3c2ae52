//! The checks of a heuristic.

use super::fault::Details;
use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::heuristic::{Carrying, Heuristic};
use crate::problem::{Cost, SearchProblem, is_cheaper};

/// The states whose steps are estimated from inside `emit`.
const NESTED_CALLS: usize = 100;

pub(super) fn check<P: SearchProblem>(problem: &P, heuristic: &impl Heuristic<P>, sample: &mut Sample<P>) {
    let estimates: Vec<_> =
        sample.graph.states.iter().map(|state| heuristic.try_estimate(problem, state)).collect();
    for state in sample.graph.states.iter().take(NESTED_CALLS) {
        problem.successors(state, |_, next, _| {
            let _ = heuristic.try_estimate(problem, &next);
        });
    }
    check_states(problem, &estimates, sample);
    check_steps(problem, heuristic, &estimates, sample);
    let mut states = sample.graph.states.iter().zip(&sample.to_goal);
    // A reward can still be earned after a goal, so there a step from a goal is evidence too.
    let has_path = match P::Cost::IS_REWARD {
        true => sample.graph.steps.iter().any(|step| sample.to_goal[step.to].is_some()),
        false => states.any(|(state, to_goal)| to_goal.is_some() && !problem.is_goal(state)),
    };
    sample.require(has_path, Gap::Heuristic);
}

fn check_states<P: SearchProblem>(problem: &P, estimates: &[Option<P::Cost>], sample: &mut Sample<P>) {
    let Sample { graph, faults, to_goal, .. } = sample;
    for ((state, &estimate), &to_goal) in graph.states.iter().zip(estimates).zip(&*to_goal) {
        if estimate.is_some_and(|estimate| !estimate.is_valid()) {
            faults.add(graph, FaultKind::InvalidEstimate, state, Details::values(estimate, None));
        } else if to_goal.is_some_and(|cost| estimate.is_none_or(|estimate| is_cheaper(cost, estimate))) {
            let kind = match problem.is_goal(state) {
                _ if P::Cost::IS_REWARD => FaultKind::BoundTooLow,
                true => FaultKind::NonZeroAtGoal,
                false => FaultKind::Overestimate,
            };
            faults.add(graph, kind, state, Details::values(estimate, to_goal));
        }
    }
}

fn check_steps<P: SearchProblem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    estimates: &[Option<P::Cost>],
    Sample { graph, faults, .. }: &mut Sample<P>,
) {
    for step in &graph.steps {
        let (state, next, there) = (&graph.states[step.from], &graph.states[step.to], estimates[step.to]);
        let Some(here) =
            estimates[step.from].filter(|here| here.is_valid() && there.is_none_or(Cost::is_valid))
        else {
            continue;
        };
        let at_most = there.and_then(|there| step.cost.with_estimate(there));
        if at_most.is_some_and(|at_most| is_cheaper(at_most, here)) {
            faults.add(
                graph,
                FaultKind::Inconsistent,
                state,
                Details::values(Some(here), at_most).other(next),
            );
        }
        let incremental = heuristic.estimate_child(problem, state, here, &step.action, next);
        if !agree(incremental, there) {
            faults.add(
                graph,
                FaultKind::IncrementalMismatch,
                state,
                Details::values(incremental, there).other(next),
            );
        }
    }
}

/// Each state keeps the data that it was first handed, so that a fault in the data shows in a later estimate.
pub(super) fn check_carried<P: SearchProblem>(
    problem: &P,
    heuristic: &impl Carrying<P>,
    Sample { graph, faults, .. }: &mut Sample<P>,
) {
    let mut handed = vec![None; graph.states.len()];
    for (index, state) in graph.states.iter().enumerate() {
        let mut compare = |carried: Option<(P::Cost, _)>, of: &P::State| {
            let (found, plain) = (carried.map(|carried| carried.0), heuristic.try_estimate(problem, of));
            if !agree(found, plain) {
                let details = Details::values(found, plain);
                faults.add(
                    graph,
                    FaultKind::CarriedMismatch,
                    state,
                    if of == state { details } else { details.other(of) },
                );
            }
            carried.map(|carried| carried.1)
        };
        let afresh = compare(heuristic.estimate_with_data(problem, state), state);
        let Some(data) = handed[index].or(afresh) else { continue };
        for step in graph.steps_from(index) {
            let next = &graph.states[step.to];
            let carried =
                compare(heuristic.estimate_from_data(problem, state, &data, &step.action, next), next);
            handed[step.to] = handed[step.to].or(carried);
        }
    }
}

fn agree<C: Cost>(first: Option<C>, second: Option<C>) -> bool {
    first.zip(second).map_or(first == second, |(first, second)| first.ties(second))
}
