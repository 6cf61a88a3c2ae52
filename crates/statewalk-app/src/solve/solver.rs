//! Chooses and runs the search of one instance after another, and watches it.

use std::cell::{Cell, RefCell};
use std::time::Instant;

use statewalk::{Cost, Limits, Observer, SearchStrategy, SolutionOf, Status, StopReason};

use super::advice;
use crate::answer::{Answer, Milestone};
use crate::cluster::member::Member;
use crate::definition::Definition;
use crate::error::Result;
use crate::figure::Figure;
use crate::limits::Budget;
use crate::objective::{Keyed, Objective};
use crate::puzzle::{Puzzle, is_hopeless};
use crate::strategy::catalogue::Trait;
use crate::strategy::choice::{Choice, Trial};
use crate::strategy::context::Situation;
use crate::strategy::erased::Boxed;
use crate::strategy::request::Request;
use crate::strategy::strategies::OnInstance;
use crate::system::{console, progress, watchdog};
use crate::text;

/// What the instances of a batch share.
pub(super) struct Solver<'a, P: Puzzle> {
    pub(super) definition: &'a Definition<P>,
    pub(super) request: Request,
    pub(super) budget: &'a Budget,
    pub(super) member: Option<&'a Member>,
    pub(super) total: usize,
    /// The expansions of all trials so far.
    pub(super) tried: u64,
}

impl<'a, P: Puzzle> Solver<'a, P> {
    pub(super) fn solve(&mut self, problem: &'a P) -> Result<Answer<'a>> {
        let answer = self.answer(problem)?;
        let alternatives =
            advice::alternatives(&self.definition.strategies.on(problem), &answer, self.budget);
        Ok(Answer { alternatives, ..answer })
    }

    fn answer(&mut self, problem: &'a P) -> Result<Answer<'a>> {
        let Definition { strategies, appearance, .. } = self.definition;
        let mut situation = Situation::new(self.total);
        situation.tried = self.tried;
        situation.is_parallel |= self.member.is_some();
        situation.budget = (self.request.is_open() && self.member.is_none()).then_some(self.budget);
        let mut choice = strategies.on(problem).choose(&self.request, situation)?;
        let (trial, began) = (choice.trial.take().filter(|_| self.request.is_open()), Instant::now());
        progress::show_text(&|| choice.strategy.to_owned());
        if let Some(member) = self.member {
            let (outcome, setup) = member.solve(self.definition, problem, &choice, self.budget)?;
            return Ok(Answer { setup, ..Answer::of_outcome((appearance, problem), choice, outcome)? });
        }
        let unsearched = |status: Status| Answer {
            setup: began.elapsed(),
            lacked_tables: status.stop_reason().is_some(),
            ..Answer::new((appearance, problem), choice, status, None)
        };
        // No table is worth building for a start that is known to lead nowhere.
        if is_hopeless(problem) && !strategies.on(problem).refuses(choice.strategy) {
            return Ok(unsearched(Status::Unsolvable));
        }
        if let Some(answer) = trial.map(|trial| self.by_trial(problem, trial, &choice)).transpose()?.flatten()
        {
            return Ok(answer);
        }
        match strategies.build(problem, &choice, self.budget) {
            Ok(strategy) => {
                let setup = began.elapsed();
                let answer = self.search(problem, &strategy, choice, self.budget.limits_after(setup))?;
                Ok(Answer { setup, ..answer })
            }
            Err(error) => Ok(unsearched(Status::Stopped(error.stop_reason().ok_or(error)?))),
        }
    }

    /// The answer of the `trial` before the `usual` choice, if that leaves nothing to do.
    fn by_trial(&mut self, problem: &'a P, trial: Trial, usual: &Choice) -> Result<Option<Answer<'a>>> {
        if self.request.strategy.is_some_and(|named| named.name != trial.strategy) {
            return Ok(None);
        }
        let strategies = &self.definition.strategies;
        let request = Request::named(&strategies.catalogue, trial.strategy, trial.heuristic)?;
        let request = Request { no_dominance: self.request.no_dominance, ..request };
        let choice = strategies.on(problem).choose(&request, Situation::new(self.total))?;
        let Ok(strategy) = strategies.build(problem, &choice, self.budget) else { return Ok(None) };
        let limits = self.budget.limits_of_trial(trial.expansions);
        let answer = self.search(problem, &strategy, Choice { trial: None, ..choice }, limits)?;
        self.tried += answer.stats.expanded();
        let is_final = match answer.status.stop_reason() {
            None | Some(StopReason::Cancelled) => true,
            // In a batch, tables may take the time of the other instances.
            Some(StopReason::Time) => self.total == 1 || choice.strategy != usual.strategy,
            Some(_) => false,
        };
        if is_final {
            return Ok(Some(answer));
        }
        self.budget.charge_trial(answer.stats.elapsed());
        Ok(None)
    }

    fn search(
        &self,
        problem: &'a P,
        strategy: &Boxed<P>,
        choice: Choice,
        limits: Limits,
    ) -> Result<Answer<'a>> {
        let is_anytime = self.definition.catalogue().is(choice.strategy, Trait::Anytime);
        let (began, milestones) = (Instant::now(), RefCell::new(Vec::<Milestone>::new()));
        let (best, total) = (Cell::new(None::<P::Cost>), Objective::of::<P::Cost>().total());
        let mut observer = Observer::new()
            .on_progress(|report| {
                let best = best.get().map(|cost| format!(" (best {})", text::cost(Figure::of(cost))));
                progress::show(&format!("{}{}", choice.strategy, best.unwrap_or_default()), report);
            })
            .on_solution(|solution: &SolutionOf<P>| {
                let (cost, guarantee, elapsed) =
                    (Figure::of(solution.cost()), solution.guarantee(), began.elapsed());
                if best.get().is_some_and(|best| !solution.cost().precedes(best)) {
                    return;
                }
                best.set(Some(solution.cost()));
                if is_anytime && self.total == 1 {
                    let (cost, elapsed) = (text::cost(cost), text::time(elapsed));
                    console::note(format_args!("after {elapsed}, a plan of {total} {cost}: {guarantee}"));
                }
                let (total, seconds) = (Keyed(total, Some(cost)), elapsed.as_secs_f64());
                milestones.borrow_mut().push(Milestone { total, factor: guarantee.factor(), seconds });
            });
        let limits = watchdog::watch(limits, self.budget.ceiling());
        let outcome = SearchStrategy::solve_observed(&**strategy, problem, &limits, &mut observer)?;
        let mut answer = Answer::of_outcome((&self.definition.appearance, problem), choice, outcome)?;
        if let Status::Stopped(reason) = &mut answer.status {
            *reason = watchdog::reason(*reason);
        }
        Ok(Answer { milestones: if is_anytime { milestones.take() } else { Vec::new() }, ..answer })
    }
}
