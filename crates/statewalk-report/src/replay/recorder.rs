//! Watches one strategy after another on one instance.

use std::cell::RefCell;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use statewalk::prelude::*;

use super::listing::{Estimates, Listing, step_costs};
use super::portrayal::Portrayal;
use super::steps::{MOST_EXPANSIONS, Stepper, Steps};
use super::tape::{Opaque, Tape};
use crate::board::Board;
use crate::board::sketch::Sketch;

/// Plans are compared by up to so many of their states, and by their length and cost.
const COMPARED_STATES: usize = 20_000;

/// Records the strategies on one instance, one after another. It comes from
/// [`Replays::recorder`](crate::Replays::recorder) or [`Replays::recorder_with`](crate::Replays::recorder_with).
pub struct Recorder<'a, P: SearchProblem> {
    problem: &'a P,
    portrayal: Rc<Portrayal<'a, P>>,
    pub(super) side: usize,
    /// None if the instance is to have no replay.
    pub(super) tape: RefCell<Option<Opaque<Tape>>>,
    /// The first expansions of the running search.
    stepper: RefCell<Option<Stepper<P>>>,
    /// The cost of the best plan so far.
    best: RefCell<Option<P::Cost>>,
}

impl<'a, P: SearchProblem> Recorder<'a, P> {
    pub(super) fn new(problem: &'a P, portrayal: Rc<Portrayal<'a, P>>, has_replay: bool) -> Self {
        let start = problem.start();
        let drawing =
            portrayal.draw.as_ref().map(|draw| |board: &mut Board<'_>| draw(problem, &start, board));
        let (height, width) = drawing.as_ref().map_or((0, 0), |drawing| Sketch::new(drawing).size());
        let tape =
            has_replay.then(|| Tape::new(drawing.as_ref().map(|it| it as _), portrayal.name_state.is_some()));
        Self {
            problem,
            side: height.max(width),
            tape: tape.into(),
            stepper: None.into(),
            best: None.into(),
            portrayal: Rc::clone(&portrayal),
        }
    }

    /// Whether [`expand`](Self::expand) is of any use. If not, leave out `on_expand`, and spare each search
    /// its second run.
    pub fn wants_expansions(&self) -> bool {
        self.expansions_wanted() > 0
    }

    /// How many of each search's expansions are of use, for the comparison's `watch_first`.
    pub fn expansions_wanted(&self) -> u64 {
        match &*self.tape.borrow() {
            Some(tape) if tape.traces_searches() => u64::MAX,
            Some(tape) if tape.shows_states() => MOST_EXPANSIONS as u64,
            _ => 0,
        }
    }

    /// Notes that the running search expands `state`. Call it from the comparison's `on_expand`.
    pub fn expand(&self, state: &P::State) {
        self.expand_with_cost("", state, None);
    }

    /// As [`expand`](Self::expand), for the comparison's `on_expand_with_cost`. With the name of the `strategy`, the
    /// recorder can use what the [`Portrayal`] says of it.
    pub fn expand_with_cost(&self, strategy: &str, state: &P::State, cost: Option<P::Cost>) {
        let (problem, portrayal, mut tape) = (self.problem, &*self.portrayal, self.tape.borrow_mut());
        let Some(tape) = tape.as_mut().filter(|tape| tape.shows_states()) else { return };
        tape.expand(&|board| self.draw(state, board));
        let mut stepper = self.stepper.borrow_mut();
        stepper
            .get_or_insert_with(|| Stepper::new(problem, portrayal, strategy))
            .expand(problem, portrayal, state, cost);
    }

    /// Ends the search of `strategy`, and records its plan. Call it from the comparison's `on_outcome`.
    pub fn finish(&self, strategy: &str, outcome: &Outcome<P>) {
        let Some(tape) = &mut *self.tape.borrow_mut() else { return };
        let steps = self.stepper.take().map(|Stepper { mut steps, states, .. }| {
            let is_whole = steps.fates.expansions.len() as u64 == outcome.stats().expanded();
            let optimal = outcome.solution().filter(|solution| is_whole && solution.guarantee().is_optimal());
            if let Some(optimum) = optimal.and_then(|solution| (self.portrayal.number)(solution.cost())) {
                let Steps { fates, estimates, .. } = &mut **steps;
                fates.conclude(optimum, estimates);
            }

            tape.add_drawings(&mut steps, &|id, board| self.draw(&states[id], board));
            steps
        });
        let plan = outcome.solution().map(|solution| self.plan(tape, solution));
        tape.has_stopped |= outcome.stop_reason().is_some();
        tape.finish(strategy, outcome.stats().expanded(), steps, plan);
    }

    /// Adds `solution` to the tape's plans, unless it is there, and returns its index.
    fn plan(&self, tape: &mut Tape, solution: &SolutionOf<P>) -> usize {
        let (problem, portrayal, states) = (self.problem, &*self.portrayal, solution.states());
        let costs = step_costs(problem, portrayal, states);
        let mut best = self.best.borrow_mut();
        let is_tied = best.is_some_and(|best| best.ties(solution.cost()));
        if !is_tied && best.is_none_or(|best| solution.cost().precedes(best)) {
            // A plan that claimed to be optimal was not.
            (*best, tape.estimates) = (Some(solution.cost()), None);
        }
        let is_optimal =
            solution.guarantee().is_optimal() && best.is_some_and(|best| best.ties(solution.cost()));
        if let Some(costs) = costs
            .as_ref()
            .filter(|_| is_optimal && tape.estimates.is_none() && !portrayal.heuristics.is_empty())
        {
            let names: Vec<&str> = portrayal.heuristics.iter().map(|(name, _)| name.as_str()).collect();
            let estimate = |index: usize, step: usize| {
                portrayal.heuristics[index].1.try_estimate(problem, &states[step]).and_then(portrayal.number)
            };
            tape.estimates = Some(Estimates::along(costs, &names, &estimate));
        }
        let name = |step: usize| match (&portrayal.name_action, &portrayal.name_state) {
            (Some(name), _) => name(&solution.actions()[step]),
            (_, Some(name)) => name(problem, &states[step + 1]),
            _ => String::new(),
        };
        let is_named = portrayal.name_action.is_some() || portrayal.name_state.is_some();
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        (states.len(), (portrayal.number)(solution.cost()).map(f64::to_bits)).hash(&mut hasher);
        states
            .iter()
            .step_by(states.len().div_ceil(COMPARED_STATES))
            .for_each(|state| state.hash(&mut hasher));
        let listing = is_named.then(|| Listing::of(states.len() - 1, &name, costs.as_deref()));
        tape.add_plan(hasher.finish(), listing, states.len() - 1, &|step, board| {
            self.draw(&states[step], board)
        })
    }

    fn draw(&self, state: &P::State, board: &mut Board<'_>) {
        self.portrayal.draw.iter().for_each(|draw| draw(self.problem, state, board));
    }
}

impl<P: SearchProblem> fmt::Debug for Recorder<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}
