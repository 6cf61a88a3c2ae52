//! Sampled checks of what a problem says about its steps back and its goals, made before a claim rests on it.

use crate::engine::{finish, starts};
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::{Backward, Reversible, SearchProblem, is_cheaper, name_of};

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
) -> Result {
    let disagreement = |state: &P::State| Err(SearchError::GoalsDisagree { state: name_of(state) }.into());
    let reversed = Backward(problem);
    starts(&reversed, meter, |goal, _| if problem.is_goal(&goal) { Ok(()) } else { disagreement(&goal) })?;
    let mut sample = StepSample::after(0);
    for state in forward {
        sample.check_forward(problem, state, costs_matter, meter)?;
        let mut is_listed = !problem.is_goal(state);
        if !is_listed {
            problem.goals(|goal| is_listed |= goal == *state);
        }
        if !is_listed {
            return disagreement(state);
        }
    }
    let mut sample = StepSample::after(0);
    backward.iter().try_for_each(|state| sample.check((&reversed, problem), state, costs_matter, meter))
}

/// Chooses the states whose steps are checked, from those that it is offered.
pub(crate) struct StepSample {
    /// The steps that the search and the checks have generated.
    generated: u64,
    /// How many states to pass over before the next check.
    skipping: usize,
    calls: usize,
}

impl StepSample {
    pub(crate) fn after(generated: u64) -> Self {
        Self { generated, skipping: 0, calls: 0 }
    }

    /// Checks that `predecessors` has the steps from `state`, unless a search would not expand that.
    #[inline(always)]
    pub(crate) fn check_forward<P: Reversible>(
        &mut self,
        problem: &P,
        state: &P::State,
        costs_matter: bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        if self.skipping > 0 || problem.is_goal(state) || problem.is_dead_end(state) {
            self.skipping = self.skipping.saturating_sub(1);
            return self.keep_watch(meter);
        }
        self.check((problem, &Backward(problem)), state, costs_matter, meter)
    }

    /// Checks that `opposite` has each step from `state` the other way round.
    pub(crate) fn check<P: SearchProblem>(
        &mut self,
        (problem, opposite): (&P, &impl SearchProblem<State = P::State, Cost = P::Cost>),
        state: &P::State,
        costs_matter: bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        self.keep_watch(meter)?;
        if self.skipping > 0 {
            self.skipping -= 1;
            return Ok(());
        }
        let mut steps = Vec::new();
        problem.successors(state, |_, next, cost| steps.push((next, cost)));
        // A check generates the steps of each successor, so the more there are, the further the sample skips.
        if self.generated >= ALWAYS_CHECKED && !cfg!(debug_assertions) {
            self.skipping = SHARE * (1 + steps.len());
        }
        for (next, cost) in steps {
            self.keep_watch(meter)?;
            self.generated += check_step(opposite, (&next, state), costs_matter.then_some(cost))?;
        }
        finish(meter)
    }

    fn keep_watch<S>(&mut self, meter: &mut Meter<'_, S>) -> Result {
        self.calls += 1;
        meter.keep_watch(self.calls)
    }
}

/// Checks each step of the part of a plan that was found backwards. `states` lead from the meeting to the goal.
pub(crate) fn check_backward_part<'a, P: Reversible<State: 'a>>(
    problem: &P,
    states: impl Iterator<Item = &'a P::State> + Clone,
    costs_matter: bool,
) -> Result<(), SearchError> {
    states.clone().zip(states.skip(1)).try_for_each(|(from, to)| {
        let mut steps = Vec::new();
        problem.predecessors(to, |_, before, cost| steps.extend((before == *from).then_some(cost)));
        let check = |cost| check_step(problem, (from, to), costs_matter.then_some(cost)).map(drop);
        steps.into_iter().try_for_each(check)
    })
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
