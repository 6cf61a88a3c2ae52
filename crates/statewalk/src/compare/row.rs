//! What one strategy did on one instance.

use std::time::Duration;

use super::timing::median_and_spread;
use super::written::MaybeScalar;
use super::{Conflict, History, Milestone, WrittenCost};
use crate::outcome::{Answer, Guarantee, SearchError, Stats, Status, StopReason};
use crate::problem::Cost;

/// What is known of a solution beside its cost.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measures {
    pub(super) steps: usize,
    pub(super) guarantee: Guarantee,
    /// Whether the plan shows that the heuristic overestimates.
    pub(super) is_refuted: bool,
}

/// One strategy's result on one instance. `C` is the problem's cost.
#[derive(Clone, Debug)]
pub struct Row<C> {
    cost: Option<C>,
    lower_bound: Option<C>,
    pub(super) best_cost: Option<C>,
    history: Vec<Milestone<C>>,
    pub(super) facts: Facts,
}

/// All of a row that does not name the cost.
#[derive(Clone, Debug, Default)]
pub(super) struct Facts {
    instance: String,
    strategy: String,
    /// `None` for a search that was cancelled before it began.
    pub(super) ending: Option<Result<Status, SearchError>>,
    pub(super) measures: Option<Measures>,
    pub(super) is_best: bool,
    is_reward: bool,
    pub(super) conflict: Option<Conflict>,
    pub(super) setup: Duration,
    stats: Stats,
    runs: usize,
    spread: Duration,
}

impl<C: Cost> Row<C> {
    #[inline(never)]
    pub(crate) fn not_begun(instance: &str, strategy: &str) -> Self {
        let (instance, strategy) = (instance.to_owned(), strategy.to_owned());
        let facts = Facts { instance, strategy, is_reward: C::IS_REWARD, ..Facts::default() };
        Self { cost: None, lower_bound: None, best_cost: None, history: Vec::new(), facts }
    }

    pub(super) fn record<S, A>(&mut self, outcome: &Answer<S, A, C>) {
        self.facts.ending = Some(Ok(outcome.status()));
        self.facts.measures = outcome.solution().map(|solution| Measures {
            steps: solution.actions().len(),
            guarantee: solution.guarantee(),
            is_refuted: solution.overestimate().is_some(),
        });
        (self.cost, self.lower_bound, self.facts.stats) =
            (outcome.cost(), outcome.lower_bound(), outcome.stats());
    }

    /// Takes the median time of `runs`, and the history of the one that is nearest to it.
    #[inline(never)]
    pub(crate) fn record_times(&mut self, runs: Vec<History<C>>) {
        self.facts.runs = runs.len();
        (self.facts.stats.elapsed, self.facts.spread) =
            median_and_spread(runs.iter().map(|run| run.elapsed).collect());
        let typical = runs.into_iter().min_by_key(|run| run.elapsed.abs_diff(self.facts.stats.elapsed));
        self.history = typical.map(|run| run.milestones).unwrap_or_default();
    }

    pub(super) fn written(&self, write: &dyn Fn(C) -> WrittenCost) -> Row<WrittenCost> {
        let milestone = |&Milestone { elapsed, cost, lower_bound }: &Milestone<C>| Milestone {
            elapsed,
            cost: cost.map(write),
            lower_bound: lower_bound.map(write),
        };
        let [cost, lower_bound, best_cost] =
            [self.cost, self.lower_bound, self.best_cost].map(|it| it.map(write));
        let history = self.history.iter().map(milestone).collect();
        Row { cost, lower_bound, best_cost, history, facts: self.facts.clone() }
    }
}

impl<C: Clone> Row<C> {
    /// The instance's name.
    pub fn instance(&self) -> &str {
        &self.facts.instance
    }

    /// The strategy's name.
    pub fn strategy(&self) -> &str {
        &self.facts.strategy
    }

    /// How the search ended, unless that was with an [`error`](Self::error).
    pub fn status(&self) -> Option<Status> {
        match &self.facts.ending {
            Some(ending) => ending.as_ref().ok().copied(),
            None => Some(Status::Stopped(StopReason::Cancelled)),
        }
    }

    /// The name of the [`status`](Self::status) in data, or `error`.
    pub fn status_name(&self) -> &'static str {
        self.status().map_or("error", Status::name)
    }

    /// Why the strategy could not run on this instance.
    pub fn error(&self) -> Option<&SearchError> {
        self.facts.ending.as_ref()?.as_ref().err()
    }

    /// The cost of its solution. For a stopped search, that is the best so far, if it has one.
    pub fn cost(&self) -> Option<C> {
        self.cost.clone()
    }

    /// The number of actions in its solution.
    pub fn steps(&self) -> Option<usize> {
        Some(self.facts.measures?.steps)
    }

    /// What the strategy promises about its solution.
    pub fn guarantee(&self) -> Option<Guarantee> {
        Some(self.facts.measures?.guarantee)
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
        self.facts.is_best
    }

    /// Whether the cost is a [`Reward`](crate::Reward), so that higher is better.
    pub fn is_reward(&self) -> bool {
        self.facts.is_reward
    }

    /// The claim of this row that another row disproves.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.facts.conflict.as_ref()
    }

    /// The work of one run, with the median time of all. Every count is zero after an error.
    pub fn stats(&self) -> Stats {
        self.facts.stats
    }

    /// For a search that had a plan before it ended, each better plan and the end, in the run whose time is nearest to the
    /// median. The bound is read at each of these, and ten times a second in a long search. For other searches it is empty.
    pub fn history(&self) -> &[Milestone<C>] {
        &self.history
    }

    /// How many runs were timed.
    pub fn runs(&self) -> usize {
        self.facts.runs
    }

    /// The interquartile range of the runs' times: zero for a single run.
    pub fn spread(&self) -> Duration {
        self.facts.spread
    }

    /// The time to build a strategy of [`strategy_for`](super::Comparison::strategy_for). It is not part
    /// of the search's time, and no limit applies to it.
    pub fn setup(&self) -> Duration {
        self.facts.setup
    }
}

impl<C: MaybeScalar> Row<C> {
    /// How far the cost is above the [`best_cost`](Self::best_cost), as a fraction of that: 0.1 is 10%
    /// more expensive. It is infinite if only the best is zero. For a [`Reward`](crate::Reward), it is how far the value is below.
    pub fn gap(&self) -> Option<f64> {
        let (cost, best) = (self.cost.as_ref()?.as_number()?, self.best_cost.as_ref()?.as_number()?);
        Some(if self.facts.is_best { 0.0 } else { ((cost - best) / best).abs() })
    }
}

impl Row<WrittenCost> {
    /// Its bound, unless that only says that no cost is below zero.
    pub(super) fn informative_bound(&self) -> Option<WrittenCost> {
        self.lower_bound().filter(|bound| self.facts.is_reward || bound.number() != Some(0.0))
    }
}
