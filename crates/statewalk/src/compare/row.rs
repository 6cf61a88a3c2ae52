//! What one strategy did on one instance.

use std::time::Duration;

use super::timing::median_and_spread;
use super::written::MaybeScalar;
use super::{Conflict, History, Milestone, WrittenCost};
use crate::outcome::{Answer, Guarantee, SearchError, Stats, Status, StopReason};
use crate::problem::Cost;

/// The measures of a solution, without its plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measures<C> {
    pub(super) cost: C,
    pub(super) steps: usize,
    pub(super) guarantee: Guarantee,
    /// Whether the plan shows that the heuristic overestimates.
    pub(super) is_refuted: bool,
}

/// One strategy's result on one instance. `C` is the problem's cost.
#[derive(Clone, Debug)]
pub struct Row<C> {
    pub(super) instance: String,
    pub(super) strategy: String,
    pub(super) ending: Result<Status, SearchError>,
    pub(super) answer: Option<Measures<C>>,
    pub(super) lower_bound: Option<C>,
    pub(super) best_cost: Option<C>,
    pub(super) is_best: bool,
    is_reward: bool,
    pub(super) conflict: Option<Conflict>,
    pub(super) setup: Duration,
    pub(super) history: Vec<Milestone<C>>,
    stats: Stats,
    runs: usize,
    spread: Duration,
}

impl<C: Cost> Row<C> {
    /// The row of a search that was cancelled before it began.
    #[inline(never)]
    pub(crate) fn not_begun(instance: &str, strategy: &str) -> Self {
        Self {
            instance: instance.to_owned(),
            strategy: strategy.to_owned(),
            ending: Ok(Status::Stopped(StopReason::Cancelled)),
            answer: None,
            lower_bound: None,
            best_cost: None,
            is_best: false,
            is_reward: C::IS_REWARD,
            conflict: None,
            setup: Duration::ZERO,
            history: Vec::new(),
            stats: Stats::default(),
            runs: 0,
            spread: Duration::ZERO,
        }
    }

    pub(super) fn record<S, A>(&mut self, outcome: &Answer<S, A, C>) {
        self.ending = Ok(outcome.status());
        self.answer = outcome.solution().map(|solution| Measures {
            cost: solution.cost(),
            steps: solution.actions().len(),
            guarantee: solution.guarantee(),
            is_refuted: solution.overestimate().is_some(),
        });
        self.lower_bound = outcome.lower_bound();
        self.stats = outcome.stats();
    }

    /// Takes the median time of `runs`, and the history of the one that is nearest to it.
    #[inline(never)]
    pub(crate) fn record_times(&mut self, runs: Vec<History<C>>) {
        self.runs = runs.len();
        (self.stats.elapsed, self.spread) = median_and_spread(runs.iter().map(|run| run.elapsed).collect());
        let typical = runs.into_iter().min_by_key(|run| run.elapsed.abs_diff(self.stats.elapsed));
        self.history = typical.map(|run| run.milestones).unwrap_or_default();
    }

    pub(super) fn written(&self, write: &dyn Fn(C) -> WrittenCost) -> Row<WrittenCost> {
        let answer = |Measures { cost, steps, guarantee, is_refuted }| Measures {
            cost: write(cost),
            steps,
            guarantee,
            is_refuted,
        };
        let milestone = |&Milestone { elapsed, cost, lower_bound }: &Milestone<C>| Milestone {
            elapsed,
            cost: cost.map(write),
            lower_bound: lower_bound.map(write),
        };
        Row {
            instance: self.instance.clone(),
            strategy: self.strategy.clone(),
            ending: self.ending.clone(),
            answer: self.answer.map(answer),
            lower_bound: self.lower_bound.map(write),
            best_cost: self.best_cost.map(write),
            is_best: self.is_best,
            is_reward: self.is_reward,
            conflict: self.conflict.clone(),
            setup: self.setup,
            history: self.history.iter().map(milestone).collect(),
            stats: self.stats,
            runs: self.runs,
            spread: self.spread,
        }
    }
}

impl<C: Clone> Row<C> {
    /// The instance's name.
    pub fn instance(&self) -> &str {
        &self.instance
    }

    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.strategy
    }

    /// How the search ended, unless that was with an [`error`](Self::error).
    pub fn status(&self) -> Option<Status> {
        self.ending.as_ref().ok().copied()
    }

    /// The name of the [`status`](Self::status) in data, or `error`.
    pub fn status_name(&self) -> &'static str {
        self.status().map_or("error", Status::name)
    }

    /// Why the strategy could not run on this instance.
    pub fn error(&self) -> Option<&SearchError> {
        self.ending.as_ref().err()
    }

    /// The cost of its solution. For a stopped search, that is the best so far, if it has one.
    pub fn cost(&self) -> Option<C> {
        self.answer.as_ref().map(|answer| answer.cost.clone())
    }

    /// The number of actions in its solution.
    pub fn steps(&self) -> Option<usize> {
        self.answer.as_ref().map(|answer| answer.steps)
    }

    /// What the strategy promises about its solution.
    pub fn guarantee(&self) -> Option<Guarantee> {
        self.answer.as_ref().map(|answer| answer.guarantee)
    }

    /// A cost that the strategy says no solution is below.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound.clone()
    }

    /// The lowest cost that any strategy found on this instance. It need not be the cheapest there is.
    pub fn best_cost(&self) -> Option<C> {
        self.best_cost.clone()
    }

    /// Whether its cost [ties](Cost::ties) with the [`best_cost`](Self::best_cost).
    pub fn is_best(&self) -> bool {
        self.is_best
    }

    /// Whether the cost is a [`Reward`](crate::Reward), so that higher is better.
    pub fn is_reward(&self) -> bool {
        self.is_reward
    }

    /// The claim of this row that another row disproves.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.conflict.as_ref()
    }

    /// The work of one run, with the median time of all. Every count is zero after an error.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// For a search that had a plan before it ended, each better plan and the end, in the run whose time is nearest to the
    /// median. The bound is read at each of these, and ten times a second in a long search. For other searches it is empty.
    pub fn history(&self) -> &[Milestone<C>] {
        &self.history
    }

    /// How many runs were timed.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// The interquartile range of the runs' times: zero for a single run.
    pub fn spread(&self) -> Duration {
        self.spread
    }

    /// The time to build a strategy of [`strategy_for`](super::Comparison::strategy_for). It is not part
    /// of the search's time, and no limit applies to it.
    pub fn setup(&self) -> Duration {
        self.setup
    }
}

impl<C: MaybeScalar> Row<C> {
    /// How far the cost is above the [`best_cost`](Self::best_cost), as a fraction of that: 0.1 is 10%
    /// more expensive. It is infinite if only the best is zero. For a [`Reward`](crate::Reward), it is how far the value is below.
    pub fn gap(&self) -> Option<f64> {
        let (cost, best) = (self.answer.as_ref()?.cost.as_number()?, self.best_cost.as_ref()?.as_number()?);
        Some(if self.is_best { 0.0 } else { ((cost - best) / best).abs() })
    }
}

impl Row<WrittenCost> {
    /// Its bound, unless that only says that no cost is below zero.
    pub(super) fn informative_bound(&self) -> Option<WrittenCost> {
        self.lower_bound().filter(|bound| self.is_reward || bound.number() != Some(0.0))
    }
}
