//! What one strategy did on one instance.

use std::time::Duration;

use super::Conflict;
use super::timing::Timing;
use crate::outcome::{Answer, Guarantee, SearchError, Stats, Status, StopReason};
use crate::problem::{Cost, ScalarCost};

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
    pub(super) conflict: Option<Conflict>,
    pub(super) setup: Duration,
    stats: Stats,
    runs: usize,
    spread: Duration,
}

impl<C: Cost> Row<C> {
    /// The row of a search that was cancelled before it began.
    pub(super) fn not_begun(instance: &str, strategy: &str) -> Self {
        Self {
            instance: instance.to_owned(),
            strategy: strategy.to_owned(),
            ending: Ok(Status::Stopped(StopReason::Cancelled)),
            answer: None,
            lower_bound: None,
            best_cost: None,
            conflict: None,
            setup: Duration::ZERO,
            stats: Stats::default(),
            runs: 0,
            spread: Duration::ZERO,
        }
    }

    pub(super) fn record<S, A>(&mut self, outcome: &Answer<S, A, C>, timing: Timing) {
        self.ending = Ok(outcome.status());
        self.answer = outcome.solution().map(|solution| Measures {
            cost: solution.cost(),
            steps: solution.actions().len(),
            guarantee: solution.guarantee(),
            is_refuted: solution.overestimate().is_some(),
        });
        self.lower_bound = outcome.lower_bound();
        self.stats = Stats { elapsed: timing.median, ..outcome.stats() };
        (self.runs, self.spread) = (timing.runs, timing.spread);
    }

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
        self.answer.map(|answer| answer.cost)
    }

    /// The number of actions in its solution.
    pub fn steps(&self) -> Option<usize> {
        self.answer.map(|answer| answer.steps)
    }

    /// What the strategy promises about its solution.
    pub fn guarantee(&self) -> Option<Guarantee> {
        self.answer.map(|answer| answer.guarantee)
    }

    /// A cost that the strategy says no solution is below.
    pub fn lower_bound(&self) -> Option<C> {
        self.lower_bound
    }

    /// The lowest cost that any strategy found on this instance. It need not be the cheapest there is.
    pub fn best_cost(&self) -> Option<C> {
        self.best_cost
    }

    /// Whether its cost [ties](Cost::ties) with the [`best_cost`](Self::best_cost).
    pub fn is_best(&self) -> bool {
        self.cost().zip(self.best_cost).is_some_and(|(cost, best)| cost.ties(best))
    }

    /// The claim of this row that another row disproves.
    pub fn conflict(&self) -> Option<&Conflict> {
        self.conflict.as_ref()
    }

    /// The work of one run, with the median time of all. Every count is zero after an error.
    pub fn stats(&self) -> Stats {
        self.stats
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

impl<C: ScalarCost> Row<C> {
    /// How far the cost is above the [`best_cost`](Self::best_cost), as a fraction of that: 0.1 is 10%
    /// more expensive. It is infinite if only the best is zero. For a [`Reward`](crate::Reward), it is how far the value is below.
    pub fn gap(&self) -> Option<f64> {
        let (cost, best) = (self.cost()?.to_f64(), self.best_cost?.to_f64());
        Some(if self.is_best() { 0.0 } else { ((cost - best) / best).abs() })
    }
}
