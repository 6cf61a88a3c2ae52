//! Sampled checks of what a problem says about its steps back and its goals, made before a claim rests on it.

use crate::cost::is_cheaper;
use crate::error::SearchError;
use crate::expansion::{finish, starts};
use crate::halt::Halt;
use crate::hashed_fields::name_of;
use crate::meter::Meter;
use crate::problem::{Backward, Reversible, SearchProblem};

/// A release build checks this many steps, and then spends about one part in `SHARE` of the search's time.
const ALWAYS_CHECKED: u64 = 4096;
const SHARE: usize = 32;

/// Checks the two sides of a bidirectional search against each other, and the goals against `is_goal`. If the search
/// counts only steps, `costs_matter` is false.
pub(crate) fn check_both_sides<P: Reversible>(
    problem: &P,
    [forward, backward]: [&[P::State]; 2],
    costs_matter: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result<(), Halt> {
    let disagreement = |state: &P::State| Err(SearchError::GoalsDisagree { state: name_of(state) }.into());
    let reversed = Backward(problem);
    starts(&reversed, meter, |goal, _| if problem.is_goal(&goal) { Ok(()) } else { disagreement(&goal) })?;
    for (done, state) in forward.iter().enumerate() {
        meter.keep_watch(done)?;
        let mut is_listed = !problem.is_goal(state);
        if !is_listed {
            problem.goals(|goal| is_listed |= goal == *state);
        }
        if !is_listed {
            return disagreement(state);
        }
    }
    check_forward_steps(problem, forward, costs_matter, meter)?;
    check_steps((&reversed, problem), (backward, 0), |_| true, costs_matter, meter)
}

/// Checks that `predecessors` has the steps from a sample of `states`.
pub(crate) fn check_forward_steps<P: Reversible>(
    problem: &P,
    states: &[P::State],
    costs_matter: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result<(), Halt> {
    let may_expand = |state: &P::State| !problem.is_goal(state) && !problem.is_dead_end(state);
    check_steps((problem, &Backward(problem)), (states, 0), may_expand, costs_matter, meter)
}

/// Checks each step of the part of a plan that was found backwards. `states` lead from the meeting to the goal.
pub(crate) fn check_backward_part<'a, P: Reversible<State: 'a>>(
    problem: &P,
    states: impl Iterator<Item = &'a P::State> + Clone,
    costs_matter: bool,
) -> Result<(), SearchError> {
    states.clone().zip(states.skip(1)).try_for_each(|(from, to)| {
        let mut steps = Vec::new();
        problem.predecessors_with_any_action(to, |_, before, cost| {
            steps.extend((before == *from).then_some(cost))
        });
        steps
            .into_iter()
            .try_for_each(|cost| check_step(problem, (from, to), costs_matter.then_some(cost)).map(drop))
    })
}

/// Checks that the steps from a sample of `states` have steps back, in a search that has listed `earlier` steps.
pub(crate) fn check_steps_back<P: SearchProblem>(
    problem: &P,
    states: &[P::State],
    earlier: u64,
    meter: &mut Meter<'_, P::State>,
) -> Result<(), Halt> {
    check_steps((problem, problem), (states, earlier), |_| true, false, meter)
}

/// Checks that `opposite` has each step of `problem` the other way round, from a sample of `states`.
fn check_steps<P: SearchProblem>(
    (problem, opposite): (&P, &impl SearchProblem<State = P::State, Cost = P::Cost>),
    (states, mut listed): (&[P::State], u64),
    may_expand: impl Fn(&P::State) -> bool,
    costs_matter: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result<(), Halt> {
    let (mut steps, mut position, mut calls) = (Vec::new(), 0, 0..);
    while let Some(state) = states.get(position) {
        meter.keep_watch(calls.next().unwrap_or(0))?;
        if may_expand(state) {
            problem.successors(state, |_, next, cost| steps.push((next, cost)));
        }
        // Checking a state lists the steps of each successor, so the more it has, the further the sample skips.
        let is_sampling = listed >= ALWAYS_CHECKED && !cfg!(debug_assertions);
        position += if is_sampling { SHARE * (1 + steps.len()) } else { 1 };
        for ((next, cost), done) in steps.drain(..).zip(&mut calls) {
            meter.keep_watch(done)?;
            listed += check_step(opposite, (&next, state), costs_matter.then_some(cost))?;
        }
    }
    finish(meter)
}

/// Fails unless `problem` has a step from `from` to `to`, at no more than `cost`. Returns how many steps it listed.
fn check_step<P: SearchProblem>(
    problem: &P,
    (from, to): (&P::State, &P::State),
    cost: Option<P::Cost>,
) -> Result<u64, SearchError> {
    let (mut listed, mut exists, mut matches) = (0, false, false);
    problem.successors(from, |_, next, step| {
        listed += 1;
        exists |= next == *to;
        matches |= next == *to && cost.is_none_or(|cost| !is_cheaper(cost, step));
    });
    if matches { Ok(listed) } else { Err(one_way(to, from, exists)) }
}

/// The error for a step between two states that is missing in one direction, or `costs_differ` in the two.
#[cold]
pub(crate) fn one_way<S: std::hash::Hash>(first: &S, second: &S, costs_differ: bool) -> SearchError {
    SearchError::OneWayStep { states: [first, second].map(name_of), costs_differ }
}
