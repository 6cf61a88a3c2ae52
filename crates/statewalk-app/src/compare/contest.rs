//! Runs the strategies on one instance after another, on the same terms.

use std::time::{Duration, Instant};

use statewalk::compare::{Comparison, Report, WrittenCost};
use statewalk::{Limits, SearchError};
use statewalk_report::Replays;

use super::lineup::Lineup;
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

impl Contest<'_> {
    pub(super) fn round<'a, P: Puzzle>(
        &mut self,
        definition: &'a Definition<P>,
        instance: &'a Instance<P>,
    ) -> Result<Round<'a>> {
        let (name, problem) = (&instance.label.name, instance.problem()?);
        let recording = self.replays.as_ref().zip(definition.appearance.board.as_deref());
        let recorder = recording.map(|(replays, draw)| replays.recorder(problem, draw));
        let (mut plans, mut replayed) = (Vec::new(), Ok(()));
        let (comparison, mut entries) = self.enter(definition, problem)?;
        let mut comparison = comparison.on_outcome(|strategy, outcome| {
            recorder.iter().for_each(|recorder| recorder.finish(strategy, outcome));
            let Some(solution) = outcome.solution() else { return };
            if let Err(error) = replay(problem, solution) {
                replayed = Err(error.within(strategy).within(name));
            }
            plans.extend(self.keeps_plans.then(|| (strategy.to_owned(), solution.clone())));
        });
        if let Some(recorder) = recorder.as_ref().filter(|recorder| recorder.wants_expansions()) {
            comparison = comparison.on_expand(|_, state| recorder.expand(state));
        }
        let report = { comparison }.run_all([(name, problem)]).written();
        replayed?;
        if let Some((replays, recorder)) = self.replays.as_mut().zip(recorder).filter(|_| !entries.is_empty())
        {
            replays.add(recorder);
        }
        for (row, Entry { choice, setup, answer }) in report.rows().zip(&mut entries) {
            let plan = plans.iter().position(|plan| plan.0 == row.strategy()).map(|at| plans.remove(at).1);
            *answer = row.status().filter(|_| self.keeps_plans).map(|status| Answer {
                lower_bound: row.lower_bound().map(Figure::of_written),
                stats: row.stats(),
                setup: *setup,
                ..Answer::new((&definition.appearance, problem), *choice, status, plan)
            });
        }
        Ok(Round { report, entries })
    }

    /// Builds every strategy before any runs, so that the memory of their tables is known.
    fn enter<'c, 'a, P: Puzzle>(
        &mut self,
        definition: &Definition<P>,
        problem: &P,
    ) -> Result<(Comparison<'c, P>, Vec<Entry<'a>>)> {
        let (strategies, mut built, mut entries) = (&definition.strategies, Vec::new(), Vec::new());
        for entrant in self.lineup.entrants(&strategies.on(problem), self.total)? {
            self.terms.add(&entrant);
            progress::show_text(&|| entrant.name.clone());
            let began = Instant::now();
            let strategy = strategies.build(problem, &entrant.choice, &self.budget);
            let setup = began.elapsed();
            note_setup(&entrant.name, setup, strategy.as_ref().err());
            entries.push(Entry { choice: entrant.choice, setup, answer: None });
            built.push((entrant.name, strategy));
        }
        let mut comparison = Comparison::new()
            .limits(self.terms.time_limit().into_iter().fold(self.budget.limits(), Limits::time))
            .repeat_for(REPEAT.min(REPEATS_IN_ALL.div_f64(self.total as f64)))
            .on_progress(progress::show);
        for (name, strategy) in built {
            comparison = match strategy.map(Ok).or_else(|error| error.stop_reason().map(Err).ok_or(error)) {
                Ok(strategy) => {
                    comparison.strategy(name, Watched { strategy, ceiling: self.budget.ceiling() })
                }
                Err(error) => comparison.strategy_for(name, move |_| {
                    Err::<Watched<P>, _>(SearchError::Unsuitable(error.to_string()))
                }),
            };
        }
        Ok((comparison, entries))
    }
}

fn note_setup(name: &str, setup: Duration, error: Option<&Error>) {
    if let Some(reason) = error.and_then(Error::stop_reason) {
        console::note(format_args!("the tables for {name} were not built: {reason}"));
    } else if setup >= NOTABLE_SETUP && error.is_none() {
        let time = text::time(setup);
        console::note(format_args!("the tables for {name} took {time}, which is in no search's time"));
    }
}
