//! Runs the strategies on one instance after another, on the same terms.

use std::time::{Duration, Instant};

use statewalk::compare::{Comparison, Report, Row, WrittenCost};
use statewalk::{Limits, SearchError, Status};
use statewalk_report::Replays;

use super::lineup::{Entrant, Lineup};
use super::portrayal;
use super::terms::Terms;
use super::watched::Watched;
use crate::answer::{Answer, replay};
use crate::definition::Definition;
use crate::error::{Error, Result};
use crate::figure::Figure;
use crate::input::instance::Instance;
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::strategy::choice::Choice;
use crate::strategy::erased::Boxed;
use crate::system::{console, progress};
use crate::text;

/// A short search is repeated for this long, or in a large batch for its share of `REPEATS_IN_ALL`.
const REPEAT: Duration = Duration::from_millis(20);
const REPEATS_IN_ALL: Duration = Duration::from_secs(1);

const NOTABLE_SETUP: Duration = Duration::from_millis(200);

/// What the instances of a comparison share.
pub(super) struct Contest<'a> {
    pub(super) lineup: &'a Lineup,
    pub(super) terms: Terms,
    pub(super) budget: Budget,
    /// Plans can be huge, so they are kept only on request.
    pub(super) keeps_plans: bool,
    pub(super) total: usize,
    pub(super) replays: Option<Replays>,
}

/// The results on one instance.
pub(super) struct Round<'a> {
    pub(super) report: Report<WrittenCost>,
    /// One for each row.
    pub(super) entries: Vec<Entry<'a>>,
}

/// What the library does not know of a row.
pub(super) struct Entry<'a> {
    pub(super) choice: Choice,
    pub(super) setup: Duration,
    /// The row with its plan, if plans are kept and the strategy suits the instance.
    pub(super) answer: Option<Answer<'a>>,
}

/// An entrant, with the time that it took to build.
struct Built {
    entrant: Entrant,
    setup: Duration,
    is_ready: bool,
}

/// For each entrant, its strategy or why it could not be built.
type Strategies<P> = Vec<Result<Boxed<P>>>;

impl Contest<'_> {
    pub(super) fn round<'a, P: Puzzle>(
        &mut self,
        definition: &'a Definition<P>,
        instance: &'a Instance<P>,
    ) -> Result<Round<'a>> {
        let (name, problem) = (instance.label.for_people(), instance.problem()?);
        let (built, strategies) = self.build(definition, problem)?;
        let recorder = self.replays.as_ref().map(|replays| {
            let portrayal = portrayal::of(definition, problem, &ready(&built, replays), &self.budget);
            replays.recorder_with(problem, portrayal)
        });
        let (mut plans, mut replayed) = (Vec::new(), Ok(()));
        let mut comparison = self.comparison(&built, strategies).on_outcome(|strategy, outcome| {
            recorder.iter().for_each(|recorder| recorder.finish(strategy, outcome));
            let Some(solution) = outcome.solution() else { return };
            if let Err(error) = replay(problem, solution) {
                replayed = Err(error.within(strategy).within(&instance.label.name));
            }
            plans.extend(self.keeps_plans.then(|| (strategy.to_owned(), solution.clone())));
        });
        if let Some(recorder) = &recorder {
            comparison = comparison
                .on_expand_with_cost(|strategy, state, cost| recorder.expand_with_cost(strategy, state, cost))
                .watch_first(recorder.expansions_wanted());
        }
        let report = { comparison }.run_all([(name, problem)]).written();
        replayed?;
        if let Some((replays, recorder)) =
            self.replays.as_mut().zip(recorder).filter(|_| report.instances().len() > 0)
        {
            replays.add(recorder);
        }
        let entries = self.entries(&report, &built, &mut |strategy, choice, status| {
            let plan = plans.iter().position(|plan| plan.0 == strategy).map(|at| plans.remove(at).1);
            Answer::new((&definition.appearance, problem), choice, status, plan)
        });
        Ok(Round { report, entries })
    }

    /// Builds every strategy before any runs, so that the memory of their tables is known.
    fn build<P: Puzzle>(
        &self,
        definition: &Definition<P>,
        problem: &P,
    ) -> Result<(Vec<Built>, Strategies<P>)> {
        let (mut built, mut strategies) = (Vec::new(), Vec::new());
        for entrant in self.lineup.entrants(&definition.strategies.on(problem), self.total)? {
            progress::show_text(&|| entrant.name.clone());
            let began = Instant::now();
            let strategy = definition.strategies.build(problem, &entrant.choice, &self.budget);
            let setup = began.elapsed();
            note_setup(&entrant.name, setup, strategy.as_ref().err());
            built.push(Built { entrant, setup, is_ready: strategy.is_ok() });
            strategies.push(strategy);
        }
        Ok((built, strategies))
    }

    fn comparison<'c, P: Puzzle>(&self, built: &[Built], strategies: Strategies<P>) -> Comparison<'c, P> {
        let mut comparison = Comparison::new()
            .limits(self.terms.time_limit().into_iter().fold(self.budget.limits(), Limits::time))
            .repeat_for(REPEAT.min(REPEATS_IN_ALL.div_f64(self.total as f64)))
            .on_progress(progress::show);
        for (Built { entrant: Entrant { name, .. }, .. }, strategy) in built.iter().zip(strategies) {
            let strategy = strategy.map(Ok).or_else(|error| error.stop_reason().map(Err).ok_or(error));
            comparison = match strategy.map(|strategy| Watched { strategy, ceiling: self.budget.ceiling() }) {
                Ok(strategy) if self.lineup.are_named => comparison.strategy(name, strategy),
                Ok(strategy) => comparison.strategy_if_it_suits(name, strategy),
                Err(error) => comparison.strategy_for(name, move |_| {
                    Err::<Watched<P>, _>(SearchError::Unsuitable(error.to_string()))
                }),
            };
        }
        comparison
    }

    /// An entry for each row. `answer` gives that of a strategy's name, with its plan and no work done.
    fn entries<'a>(
        &mut self,
        report: &Report<WrittenCost>,
        built: &[Built],
        answer: &mut dyn FnMut(&str, Choice, Status) -> Answer<'a>,
    ) -> Vec<Entry<'a>> {
        let entry = |row: &Row<WrittenCost>| {
            let &Built { ref entrant, setup, .. } =
                built.iter().find(|it| it.entrant.name == row.strategy())?;
            self.terms.add(entrant);
            let answer = row.status().filter(|_| self.keeps_plans).map(|status| Answer {
                lower_bound: row.lower_bound().map(Figure::of_written),
                stats: row.stats(),
                setup,
                ..answer(row.strategy(), entrant.choice, status)
            });
            Some(Entry { choice: entrant.choice, setup, answer })
        };
        report.rows().filter_map(entry).collect()
    }
}

/// The entrants that the next replay must know of.
fn ready<'b>(built: &'b [Built], replays: &Replays) -> Vec<&'b Entrant> {
    built.iter().filter(|it| it.is_ready && replays.wants_next()).map(|it| &it.entrant).collect()
}

fn note_setup(name: &str, setup: Duration, error: Option<&Error>) {
    if let Some(reason) = error.and_then(Error::stop_reason) {
        console::note(format_args!("the tables for {name} were not built: {reason}"));
    } else if setup >= NOTABLE_SETUP && error.is_none() {
        let time = text::time(setup);
        console::note(format_args!("the tables for {name} took {time}, which is in no search's time"));
    }
}
