//! The list of strategies to compare, and the loop that runs them.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use super::{History, Report, Row};
use crate::meter::{Instant, Limits};
use crate::outcome::{Outcome, SearchError, StopReason};
use crate::problem::SearchProblem;
use crate::run::{Observer, Progress, SearchStrategy};

const DEFAULT_REPEAT: Duration = Duration::from_millis(20);
const MOST_RUNS: usize = 101;

type Boxed<'a, P> = Box<dyn SearchStrategy<P> + 'a>;
type Build<'a, P> = Box<dyn Fn(&P) -> Result<Boxed<'a, P>> + 'a>;
type Callback<'a, T> = Option<Box<dyn FnMut(&str, &T) + 'a>>;
type OnExpand<'a, S, C> = Option<Box<dyn FnMut(&str, &S, Option<C>) + 'a>>;

type Result<T = (), E = SearchError> = std::result::Result<T, E>;

enum Entrant<'a, P: SearchProblem> {
    Ready(Boxed<'a, P>),
    /// It has no row on an instance that it does not suit.
    Optional(Boxed<'a, P>),
    PerInstance(Build<'a, P>),
}

/// Named strategies, and the terms on which they run.
///
/// Searches run one after another, so that none disturbs another's time. One that reaches a limit or does
/// not suit the problem is a [`Row`] like any other. There is no limit unless you set one.
#[must_use]
pub struct Comparison<'a, P: SearchProblem> {
    entrants: Vec<(String, Entrant<'a, P>)>,
    runner: Runner<'a, P>,
}

/// All that is the same for every strategy.
struct Runner<'a, P: SearchProblem> {
    limits: Limits,
    repeat_for: Duration,
    on_progress: Callback<'a, Progress<P::Cost>>,
    on_expand: OnExpand<'a, P::State, P::Cost>,
    most_watched: u64,
    on_outcome: Callback<'a, Outcome<P>>,
}

impl<'a, P: SearchProblem> Comparison<'a, P> {
    /// A comparison with no strategies yet.
    pub fn new() -> Self {
        let runner = Runner {
            limits: Limits::new(),
            repeat_for: DEFAULT_REPEAT,
            on_progress: None,
            on_expand: None,
            most_watched: u64::MAX,
            on_outcome: None,
        };
        Self { entrants: Vec::new(), runner }
    }

    /// Adds a strategy. [Summaries](Report::summaries) go by `name`, so give each its own.
    pub fn strategy(mut self, name: impl Into<String>, strategy: impl SearchStrategy<P> + 'a) -> Self {
        self.entrants.push((name.into(), Entrant::Ready(Box::new(strategy))));
        self
    }

    /// As [`strategy`](Self::strategy), but it gets no row on an instance that it does not suit, as 0-1 BFS does not suit
    /// a step that costs 2.
    pub fn strategy_if_it_suits(
        mut self,
        name: impl Into<String>,
        strategy: impl SearchStrategy<P> + 'a,
    ) -> Self {
        self.entrants.push((name.into(), Entrant::Optional(Box::new(strategy))));
        self
    }

    /// Adds a strategy that `build` makes once for each instance, such as A* with a table of distances.
    /// The time that takes is the row's [`setup`](Row::setup), and an error is the row's
    /// [`error`](Row::error).
    pub fn strategy_for<S: SearchStrategy<P> + 'a>(
        mut self,
        name: impl Into<String>,
        build: impl Fn(&P) -> Result<S, SearchError> + 'a,
    ) -> Self {
        let build: Build<'a, P> = Box::new(move |problem| Ok(Box::new(build(problem)?)));
        self.entrants.push((name.into(), Entrant::PerInstance(build)));
        self
    }

    /// The limits of each search. After a cancellation, the remaining rows are stopped with no work done.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.runner.limits = limits;
        self
    }

    /// Repeats a search until it has run this long in all, or 101 times, for a steadier time.
    /// The default is 20 ms; zero runs each search once.
    pub fn repeat_for(mut self, duration: Duration) -> Self {
        self.runner.repeat_for = duration;
        self
    }

    /// Calls `callback` with the running strategy's name and progress, about ten times a second.
    pub fn on_progress(mut self, callback: impl FnMut(&str, &Progress<P::Cost>) + 'a) -> Self {
        self.runner.on_progress = Some(Box::new(callback));
        self
    }

    /// Calls `callback` with a strategy's name and each state that it expands, before its
    /// [outcome](Self::on_outcome). The search is run once more for this, so the callback is never timed.
    pub fn on_expand(self, mut callback: impl FnMut(&str, &P::State) + 'a) -> Self {
        self.on_expand_with_cost(move |strategy, state, _| callback(strategy, state))
    }

    /// As [`on_expand`](Self::on_expand), which it replaces, with the [cost so far](Observer::on_expand_with_cost).
    pub fn on_expand_with_cost(
        mut self,
        callback: impl FnMut(&str, &P::State, Option<P::Cost>) + 'a,
    ) -> Self {
        self.runner.on_expand = Some(Box::new(callback));
        self
    }

    /// Ends the run for [`on_expand`](Self::on_expand) after so many `expansions`. With zero there is no such run.
    pub fn watch_first(mut self, expansions: u64) -> Self {
        self.runner.most_watched = expansions;
        self
    }

    /// Calls `callback` with a strategy's name and outcome, once for each row that has one.
    /// A report keeps no plans, so this is the place to take them.
    pub fn on_outcome(mut self, callback: impl FnMut(&str, &Outcome<P>) + 'a) -> Self {
        self.runner.on_outcome = Some(Box::new(callback));
        self
    }

    /// Runs every strategy on one instance, whose name is empty.
    pub fn run(&mut self, problem: &P) -> Report<P::Cost> {
        self.run_all([("", problem)])
    }

    /// Runs every strategy on each named instance.
    pub fn run_all<'p>(
        &mut self,
        instances: impl IntoIterator<Item = (impl Into<String>, &'p P)>,
    ) -> Report<P::Cost>
    where
        P: 'p,
    {
        let mut report = Report::new();
        for (instance, problem) in instances {
            let instance = instance.into();
            let mut rows = Vec::new();
            for (name, entrant) in &self.entrants {
                let mut row = Row::not_begun(&instance, name);
                match (self.runner.enter(entrant, problem, &mut row), entrant) {
                    (Err(SearchError::NotZeroOrOne | SearchError::Unsuitable(_)), Entrant::Optional(_)) => {
                        continue;
                    }
                    (Err(error), _) => row.facts.ending = Some(Err(error)),
                    (Ok(()), _) => {}
                }
                rows.push(row);
            }
            report.add_instance(rows);
        }
        report
    }
}

impl<P: SearchProblem> Runner<'_, P> {
    fn enter(&mut self, entrant: &Entrant<'_, P>, problem: &P, row: &mut Row<P::Cost>) -> Result {
        match entrant {
            _ if self.limits.is_cancelled() => Ok(()),
            Entrant::Ready(strategy) | Entrant::Optional(strategy) => self.measure(&**strategy, problem, row),
            Entrant::PerInstance(build) => {
                let began = Instant::now();
                let strategy = build(problem)?;
                row.facts.setup = began.elapsed();
                self.measure(&*strategy, problem, row)
            }
        }
    }

    fn measure(&mut self, strategy: &dyn SearchStrategy<P>, problem: &P, row: &mut Row<P::Cost>) -> Result {
        let began = Instant::now();
        let (outcome, first) = timed(strategy, problem, &self.limits, &mut |progress| {
            self.on_progress.iter_mut().for_each(|report| report(row.strategy(), progress))
        })?;
        let mut runs = vec![first];
        let is_repeatable = !matches!(outcome.stop_reason(), Some(StopReason::Time | StopReason::Cancelled));
        while is_repeatable && runs.len() < MOST_RUNS && began.elapsed() < self.repeat_for {
            match timed(strategy, problem, &self.limits, &mut |_| {}) {
                Ok((again, history)) if again.status() == outcome.status() => runs.push(history),
                // It did other work, as when cancelled, so its time says nothing about the first.
                _ => break,
            }
        }
        row.record(&outcome);
        row.record_times(runs);
        self.replay(strategy, problem, row)?;
        self.on_outcome.iter_mut().for_each(|report| report(row.strategy(), &outcome));
        Ok(())
    }

    /// Makes the expansions of `row` again, however long the callback takes over them.
    fn replay(&mut self, strategy: &dyn SearchStrategy<P>, problem: &P, row: &Row<P::Cost>) -> Result {
        let Some(report) = self.on_expand.as_mut().filter(|_| self.most_watched > 0) else { return Ok(()) };
        let limits = Limits { time: None, ..self.limits.clone() }
            .expanded(row.stats().expanded().min(self.most_watched));
        let mut observer =
            Observer::new().on_expand_with_cost(|state, cost| report(row.strategy(), state, cost));
        strategy.solve_observed(problem, &limits, &mut observer).map(drop)
    }
}

/// One run, with its history if it had a plan before its end.
fn timed<P: SearchProblem>(
    strategy: &dyn SearchStrategy<P>,
    problem: &P,
    limits: &Limits,
    on_progress: &mut dyn FnMut(&Progress<P::Cost>),
) -> Result<(Outcome<P>, History<P::Cost>)> {
    let (began, history) = (Instant::now(), RefCell::new(History::new()));
    let mut observer = Observer::new()
        .on_progress(|progress| {
            history.borrow_mut().note(progress.stats().elapsed(), None, progress.lower_bound());
            on_progress(progress);
        })
        .on_solution_with_bound(|solution, bound| {
            let mut history = history.borrow_mut();
            history.solutions += 1;
            history.note(began.elapsed(), Some(solution.cost()), bound);
        });
    let outcome = strategy.solve_observed(problem, limits, &mut observer)?;
    drop(observer);
    let mut history = History { elapsed: outcome.stats().elapsed(), ..history.into_inner() };
    // The observer's clock starts a little before the search's own.
    history.milestones.iter_mut().for_each(|it| it.elapsed = it.elapsed.min(history.elapsed));
    history.note(history.elapsed, outcome.cost(), outcome.lower_bound());
    if history.solutions <= usize::from(outcome.is_solved()) {
        history.milestones.clear();
    }
    Ok((outcome, history))
}

impl<P: SearchProblem> Default for Comparison<'_, P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: SearchProblem> fmt::Debug for Comparison<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison")
            .field("strategies", &self.entrants.iter().map(|(name, _)| name).collect::<Vec<_>>())
            .field("limits", &self.runner.limits)
            .finish_non_exhaustive()
    }
}
