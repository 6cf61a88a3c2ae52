//! What became of one search, once its plan has been replayed.

use std::time::Duration;

use statewalk::{Cost, Guarantee, Outcome, Solution, SolutionOf, Stats, Status};

use crate::appearance::{Appearance, View};
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::input::instance::Published;
use crate::objective::{Keyed, Objective};
use crate::puzzle::Puzzle;
use crate::strategy::choice::Choice;

pub(crate) struct Answer<'a> {
    pub(crate) choice: Choice,
    pub(crate) objective: Objective,
    pub(crate) status: Status,
    /// The cost and the worth of the view's plan. For a stopped search that is the best so far.
    pub(crate) plan: Option<(Figure, Guarantee)>,
    /// How a plan has refuted the heuristic, in words.
    pub(crate) overestimate: Option<String>,
    pub(crate) view: Box<dyn View + 'a>,
    /// For a reward it is an upper bound.
    pub(crate) lower_bound: Option<Figure>,
    /// Whether the search went on at its memory limit, where it could prove nothing more.
    pub(crate) proof_needs_memory: bool,
    pub(crate) stats: Stats,
    /// The time before the search, for a trial that failed and for building tables.
    pub(crate) setup: Duration,
    /// Whether it stopped while building them.
    pub(crate) lacked_tables: bool,
    /// The strategies that may get past the stop.
    pub(crate) alternatives: Vec<&'static str>,
    /// Each better solution of an anytime search.
    pub(crate) milestones: Vec<Milestone>,
}

#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(crate) struct Milestone {
    #[serde(flatten)]
    pub(crate) total: Keyed,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) factor: Option<f64>,
    pub(crate) seconds: f64,
}

impl<'a> Answer<'a> {
    /// An answer with no work done.
    pub(crate) fn new<P: Puzzle>(
        (appearance, problem): (&'a Appearance<P>, &'a P),
        choice: Choice,
        status: Status,
        solution: Option<SolutionOf<P>>,
    ) -> Self {
        Self {
            choice,
            objective: Objective::of::<P::Cost>(),
            status,
            plan: solution.as_ref().map(|solution| (Figure::of(solution.cost()), solution.guarantee())),
            overestimate: (solution.as_ref().and_then(Solution::overestimate))
                .map(|it| it.describe(format_args!("{:?}", it.state()))),
            view: appearance.view(problem, solution),
            lower_bound: None,
            proof_needs_memory: false,
            stats: Stats::default(),
            setup: Duration::ZERO,
            lacked_tables: false,
            alternatives: Vec::new(),
            milestones: Vec::new(),
        }
    }

    pub(crate) fn of_outcome<P: Puzzle>(
        subject: (&'a Appearance<P>, &'a P),
        choice: Choice,
        outcome: Outcome<P>,
    ) -> Result<Self> {
        outcome.solution().into_iter().try_for_each(|solution| replay(subject.1, solution))?;
        let (status, lower_bound, stats) = (outcome.status(), outcome.lower_bound(), outcome.stats());
        let proof_needs_memory = outcome.proof_needs_memory();
        let answer = Self::new(subject, choice, status, outcome.into_solution());
        Ok(Self { lower_bound: lower_bound.map(Figure::of), proof_needs_memory, stats, ..answer })
    }

    pub(crate) fn cost(&self) -> Option<Figure> {
        self.plan.map(|(cost, _)| cost)
    }

    pub(crate) fn matches(&self, published: Published) -> bool {
        self.cost().is_some_and(|cost| published.matches(cost.to_f64()))
    }

    /// Whether this answer and `published` cannot both be right.
    pub(crate) fn contradicts(&self, published: Published) -> bool {
        let Some((cost, guarantee)) = self.plan else { return self.status == Status::Unsolvable };
        !self.matches(published)
            && (self.objective.is_better(cost.to_f64(), published.cost) || guarantee.is_optimal())
    }
}

/// Follows the plan by the puzzle's rules alone, so that no fault in a strategy reaches the user as an answer.
/// Unlike `statewalk::verify`, it lets several steps from a state share an action.
pub(crate) fn replay<P: Puzzle>(problem: &P, solution: &SolutionOf<P>) -> Result {
    let failed = |fault: &str| {
        Error::new(format!("the plan failed its replay, so the rules or the strategy have a bug: {fault}"))
    };
    let (mut here, mut total) = (None, Some(P::Cost::zero()));
    problem.starts(|start| here = here.take().or((start == solution.states()[0]).then_some(start)));
    let mut here = here.ok_or_else(|| failed("it does not begin at a start"))?;
    for (index, (action, state)) in solution.actions().iter().zip(&solution.states()[1..]).enumerate() {
        let illegal = || failed(&format!("action {} is not legal", index + 1));
        let (next, cost) = step(problem, &here, action, state).ok_or_else(illegal)?;
        (here, total) = (next, total.and_then(|total| total.checked_add(cost)));
    }
    match total {
        _ if !problem.is_goal(&here) => Err(failed("it does not end in a goal")),
        Some(total) if total.ties(solution.cost()) => Ok(()),
        _ => Err(failed(&format!("it does not cost {:?}", solution.cost()))),
    }
}

/// The step from `here` by `action`; of several, the cheapest to `planned`. States are compared only then, since
/// that can take far longer than a step.
fn step<P: Puzzle>(
    problem: &P,
    here: &P::State,
    action: &P::Action,
    planned: &P::State,
) -> Option<(P::State, P::Cost)> {
    let (mut found, mut is_ambiguous) = (None::<(P::State, P::Cost)>, false);
    problem.successors(here, |other, next, cost| {
        if other == *action {
            is_ambiguous = found.is_some();
            if found.as_ref().is_none_or(|known| next == *planned && (cost < known.1 || known.0 != next)) {
                found = Some((next, cost));
            }
        }
    });
    found.filter(|(next, _)| !is_ambiguous || next == planned)
}

#[cfg(test)]
mod tests {
    use statewalk::{FnProblem, Path};

    use super::*;

    #[test]
    fn a_plan_passes_its_replay_only_if_the_rules_agree_with_all_of_it() {
        let problem = FnProblem::new(1_u32, |&n| [n + 1, n * 3], |&n| n == 6);
        let replayed = |start, steps: &[(u32, u32)]| {
            let mut path = Path::new(start);
            steps.iter().for_each(|&(state, cost)| path.push((), state, cost).unwrap());
            replay(&problem, &Solution::new(path, Guarantee::None)).map_err(|error| error.to_string())
        };
        assert_eq!(replayed(1, &[(2, 1), (6, 1)]), Ok(()));
        assert!(replayed(2, &[(6, 1)]).unwrap_err().ends_with("at a start"));
        assert!(replayed(1, &[(3, 1), (6, 1)]).unwrap_err().ends_with("action 2 is not legal"));
        assert!(replayed(1, &[(2, 1)]).unwrap_err().ends_with("in a goal"));
        assert!(replayed(1, &[(2, 1), (6, 0)]).unwrap_err().ends_with("does not cost 1"));
    }
}
