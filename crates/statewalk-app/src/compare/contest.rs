//! Runs the strategies on one instance after another, on the same terms.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use statewalk::compare::{Comparison, Report};
use statewalk::{Limits, SearchError, SolutionOf};
use statewalk_report::{Recorder, Replays};

use super::lineup::{Entrant, Lineup};
use super::never_begun::NeverBegun;
use super::terms::Terms;
use super::watched::Watched;
use crate::answer::{Answer, replay};
use crate::definition::Definition;
use crate::error::Result;
use crate::figure::Figure;
use crate::limits::Budget;
use crate::puzzle::{Boxed, Puzzle};
use crate::strategy::choice::Choice;
use crate::system::{console, progress};
use crate::text;

/// A short search is repeated for this long, or in a large batch for its share of `REPEATS_IN_ALL`.
const REPEAT: Duration = Duration::from_millis(20);
const REPEATS_IN_ALL: Duration = Duration::from_secs(1);

const NOTABLE_SETUP: Duration = Duration::from_millis(200);

/// What the instances of a comparison share.
pub(super) struct Contest<'a, P: Puzzle> {
    pub(super) definition: &'a Definition<P>,
    pub(super) lineup: &'a Lineup,
    pub(super) terms: Terms,
    pub(super) budget: Budget,
    /// Plans can be huge, so they are kept only on request.
    pub(super) keeps_plans: bool,
    pub(super) total: usize,
    pub(super) replays: Option<Replays>,
}

/// The results on one instance. `C` is the puzzle's cost.
pub(super) struct Round<'a, C> {
    pub(super) report: Report<C>,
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

type Plans<P> = Result<HashMap<String, SolutionOf<P>>>;

impl<'a, P: Puzzle> Contest<'a, P> {
    /// Compares on the instance called `name`.
    pub(super) fn round(&mut self, name: &str, problem: &'a P) -> Result<Round<'a, P::Cost>> {
        let Definition { strategies, appearance, .. } = self.definition;
        let (mut comparison, mut setups) = (Comparison::new(), Vec::new());
        for entrant in self.lineup.entrants(strategies, problem, self.total)? {
            self.terms.add(&entrant);
            let (strategy, setup) = self.build(problem, &entrant);
            setups.push((entrant.choice, setup));
            comparison = match strategy {
                Ok(strategy) => comparison.strategy(entrant.name, Watched { strategy, budget: &self.budget }),
                Err(error) => {
                    comparison.strategy_for(entrant.name, move |_| Err::<Boxed<P>, _>(error.clone()))
                }
            };
        }
        let recording = self.replays.as_ref().zip(appearance.board.as_deref());
        let recorder = recording.map(|(replays, draw)| replays.recorder(problem, draw));
        let mut plans = Ok(HashMap::new());
        let report =
            self.watched(comparison, problem, recorder.as_ref(), &mut plans).run_all([(name, problem)]);
        let mut plans = plans.map_err(|error| error.within(name))?;
        if let Some((replays, recorder)) = self.replays.as_mut().zip(recorder).filter(|_| !setups.is_empty())
        {
            replays.add(recorder);
        }
        let entries = report.rows().zip(setups).map(|(row, (choice, setup))| {
            let answer = row.status().filter(|_| self.keeps_plans).map(|status| Answer {
                lower_bound: row.lower_bound().map(Figure::of),
                stats: row.stats(),
                setup,
                ..Answer::new((appearance, problem), choice, status, plans.remove(row.strategy()))
            });
            Entry { choice, setup, answer }
        });
        Ok(Round { entries: entries.collect(), report })
    }

    /// Strategies are built before any runs, so that the memory of their tables is known.
    fn build(
        &self,
        problem: &P,
        entrant: &Entrant,
    ) -> (std::result::Result<Boxed<P>, SearchError>, Duration) {
        progress::show_text(&|| entrant.name.clone());
        let began = Instant::now();
        let built = self.definition.strategies.build(problem, &entrant.choice, &self.budget);
        let setup = began.elapsed();
        if setup >= NOTABLE_SETUP && built.is_ok() {
            let (name, time) = (&entrant.name, text::time(setup));
            console::note(format_args!("the tables for {name} took {time}, which is in no search's time"));
        }
        let built = built.or_else(|error| {
            let reason = error.stop_reason().ok_or_else(|| SearchError::Unsuitable(error.to_string()))?;
            console::note(format_args!("the tables for {} were not built: {reason}", entrant.name));
            Ok(Box::new(NeverBegun(reason)) as Boxed<P>)
        });
        (built, setup)
    }

    /// `comparison` within the limits, showing progress, recording, and checking each plan by the rules.
    fn watched<'w>(
        &self,
        comparison: Comparison<'w, P>,
        problem: &'w P,
        recorder: Option<&'w Recorder<'_, P>>,
        plans: &'w mut Plans<P>,
    ) -> Comparison<'w, P> {
        let keeps_plans = self.keeps_plans;
        let comparison = comparison
            .limits(self.terms.time_limit().into_iter().fold(self.budget.limits(), Limits::time))
            .repeat_for(REPEAT.min(REPEATS_IN_ALL.div_f64(self.total as f64)))
            .on_progress(progress::show)
            .on_outcome(move |name, outcome| {
                recorder.iter().for_each(|recorder| recorder.finish(name, outcome));
                let Some(solution) = outcome.solution() else { return };
                match (replay(problem, solution), &mut *plans) {
                    (Err(error), _) => *plans = Err(error.within(name)),
                    (Ok(()), Ok(plans)) if keeps_plans => {
                        drop(plans.insert(name.to_owned(), solution.clone()))
                    }
                    _ => {}
                }
            });
        match recorder.filter(|recorder| recorder.wants_expansions()) {
            Some(recorder) => comparison.on_expand(|_, state| recorder.expand(state)),
            None => comparison,
        }
    }
}
