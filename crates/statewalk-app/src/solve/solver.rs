//! Chooses and runs the search of one instance after another, and watches it.

use std::cell::RefCell;
use std::time::Instant;

use statewalk::strategy::WarmStart;
use statewalk::{Cost, Guarantee, Limits, Observer, PathOf, SearchStrategy, SolutionOf, Status, StopReason};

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
use crate::strategy::erased::{Boxed, boxed};
use crate::strategy::request::Request;
use crate::strategy::strategies::OnInstance;
use crate::system::{console, progress, watchdog};
use crate::text;

/// What the instances of a batch share.
pub(super) struct Solver<'a> {
    pub(super) request: Request,
    pub(super) budget: &'a Budget,
    pub(super) member: Option<&'a Member>,
    pub(super) total: usize,
    /// The expansions of all trials so far.
    pub(super) tried: u64,
}

type Subject<'a, P> = (&'a Definition<P>, &'a P);

impl Solver<'_> {
    /// `plan` is one to improve on.
    pub(super) fn solve<'a, P: Puzzle>(
        &mut self,
        subject: Subject<'a, P>,
        plan: Option<PathOf<P>>,
    ) -> Result<Answer<'a>> {
        let answer = self.answer(subject, plan)?;
        let alternatives = advice::alternatives(&subject.0.strategies.on(subject.1), &answer, self.budget);
        Ok(Answer { alternatives, ..answer })
    }

    fn answer<'a, P: Puzzle>(
        &mut self,
        subject: Subject<'a, P>,
        plan: Option<PathOf<P>>,
    ) -> Result<Answer<'a>> {
        let (Definition { strategies, appearance, .. }, problem) = subject;
        let mut situation = Situation::new(self.total);
        situation.tried = self.tried;
        situation.is_parallel |= self.member.is_some();
        situation.budget = (self.request.is_open() && self.member.is_none()).then_some(self.budget);
        let mut choice = strategies.on(problem).choose(&self.request, situation)?;
        let (trial, began) =
            (choice.trial.take().filter(|_| self.request.is_open() && plan.is_none()), Instant::now());
        progress::show_text(&|| choice.strategy.to_owned());
        if const { cfg!(feature = "cluster") }
            && let Some(member) = self.member
        {
            let (outcome, setup) = member.solve(subject.0, problem, &choice, self.budget)?;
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
        if let Some(answer) = trial.map(|trial| self.by_trial(subject, trial, &choice)).transpose()?.flatten()
        {
            return Ok(answer);
        }
        match strategies.build(problem, &choice, self.budget) {
            Ok(strategy) => {
                let strategy =
                    plan.into_iter().fold(strategy, |it, plan| boxed(WarmStart::from_plan(it, plan)));
                let setup = began.elapsed();
                let answer = self.search(subject, &strategy, choice, self.budget.limits_after(setup))?;
                Ok(Answer { setup, ..answer })
            }
            Err(error) => Ok(unsearched(Status::Stopped(error.stop_reason().ok_or(error)?))),
        }
    }

    /// The answer of the `trial` before the `usual` choice, if that leaves nothing to do.
    fn by_trial<'a, P: Puzzle>(
        &mut self,
        subject: Subject<'a, P>,
        trial: Trial,
        usual: &Choice,
    ) -> Result<Option<Answer<'a>>> {
        if self.request.strategy.is_some_and(|named| named.name != trial.strategy) {
            return Ok(None);
        }
        let (Definition { strategies, .. }, problem) = subject;
        let request = Request::named(&strategies.catalogue, trial.strategy, trial.heuristic)?;
        let request = Request { no_dominance: self.request.no_dominance, ..request };
        let choice = strategies.on(problem).choose(&request, Situation::new(self.total))?;
        let Ok(strategy) = strategies.build(problem, &choice, self.budget) else { return Ok(None) };
        let limits = self.budget.limits_of_trial(trial.expansions);
        let answer = self.search(subject, &strategy, Choice { trial: None, ..choice }, limits)?;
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

    fn search<'a, P: Puzzle>(
        &self,
        subject: Subject<'a, P>,
        strategy: &Boxed<P>,
        choice: Choice,
        limits: Limits,
    ) -> Result<Answer<'a>> {
        let (definition, problem) = subject;
        let is_anytime = definition.catalogue().is(choice.strategy, Trait::Anytime);
        let (began, milestones) = (Instant::now(), RefCell::new(Vec::<Milestone>::new()));
        let (mut best, total) = (None::<P::Cost>, Objective::of::<P::Cost>().total());
        let mut observer = Observer::new()
            .on_progress(|report| progress::show(&label(&choice, milestones.borrow().last()), report))
            .on_solution(|solution: &SolutionOf<P>| {
                if best.is_none_or(|best| solution.cost().precedes(best)) {
                    best = Some(solution.cost());
                    let plan = (total, Figure::of(solution.cost()), solution.guarantee());
                    milestones.borrow_mut().push(milestone(plan, began, is_anytime && self.total == 1));
                }
            });
        let limits = watchdog::watch(limits, self.budget.ceiling());
        let outcome = SearchStrategy::solve_observed(&**strategy, problem, &limits, &mut observer)?;
        let mut answer = Answer::of_outcome((&definition.appearance, problem), choice, outcome)?;
        if let Status::Stopped(reason) = &mut answer.status {
            *reason = watchdog::reason(*reason);
        }
        Ok(Answer { milestones: if is_anytime { milestones.take() } else { Vec::new() }, ..answer })
    }
}

/// What the progress line calls a search.
fn label(choice: &Choice, latest: Option<&Milestone>) -> String {
    let best = latest.and_then(|it| it.total.1).map(|cost| format!(" (best {})", text::cost(cost)));
    format!("{}{}", choice.strategy, best.unwrap_or_default())
}

fn milestone(
    (total, cost, guarantee): (&'static str, Figure, Guarantee),
    began: Instant,
    is_told: bool,
) -> Milestone {
    let elapsed = began.elapsed();
    if is_told {
        let (cost, elapsed) = (text::cost(cost), text::time(elapsed));
        console::note(format_args!("after {elapsed}, a plan of {total} {cost}: {guarantee}"));
    }
    Milestone { total: Keyed(total, Some(cost)), factor: guarantee.factor(), seconds: elapsed.as_secs_f64() }
}
