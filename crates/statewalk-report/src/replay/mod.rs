//! Records the plans and the searches of a comparison, for its page to play.

mod fates;
mod listing;
pub(crate) mod pack;
pub(crate) mod portrayal;
pub(crate) mod recorder;
mod sample;
mod steps;
mod tape;
mod trace;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use statewalk::SearchProblem;
use statewalk::compare::{Comparison, Report};

use self::pack::Packed;
use self::portrayal::Portrayal;
use self::recorder::Recorder;
pub(crate) use self::sample::spread;
use self::tape::{Opaque, Tape};
use crate::board::Board;

const MOST_REPLAYS: usize = 12;
const MOST_BYTES: usize = 3_000_000;
/// In a large batch, an instance whose every search ends this soon with no plan is not worth a replay.
const DULL_EXPANSIONS: u64 = 10;

/// The plans and the searches of a comparison, for a [`Page`](crate::Page) to play.
///
/// A report keeps neither, so they are recorded while it is made. [`run`](Self::run) and [`record`](Self::record) do all
/// that. A large batch is cut into 12 stretches, and of each the first instance with a plan or a stopped search gets a
/// replay, or else the one with the longest search.
pub struct Replays {
    planned: usize,
    /// The longer side of each instance's board.
    sides: Vec<usize>,
    /// By stretch of the batch.
    chosen: BTreeMap<usize, Chosen>,
}

struct Chosen {
    instance: usize,
    interest: u64,
    packed: Packed,
}

impl Replays {
    /// Runs `comparison` on each named instance, as [`Comparison::run_all`] does, and records it. `draw` puts
    /// a state on a [`Board`]. The [crate's front page](crate) has an example.
    ///
    /// This replaces the comparison's `on_expand` and `on_outcome`. To keep your own, use
    /// [`recorder`](Self::recorder).
    pub fn run<'a, P: SearchProblem + 'a>(
        comparison: Comparison<'a, P>,
        instances: impl IntoIterator<Item = (impl Into<String>, &'a P)>,
        draw: impl Fn(&P, &P::State, &mut Board<'_>) + 'a,
    ) -> (Report<P::Cost>, Self) {
        Self::record(comparison, instances, Portrayal::of_any_cost().board(draw))
    }

    /// As [`run`](Self::run), with all that a [`Portrayal`] can add: names, estimates, and problems that have no board.
    pub fn record<'a, P: SearchProblem + 'a>(
        mut comparison: Comparison<'a, P>,
        instances: impl IntoIterator<Item = (impl Into<String>, &'a P)>,
        portrayal: Portrayal<'a, P>,
    ) -> (Report<P::Cost>, Self) {
        let instances: Vec<(String, &P)> = instances.into_iter().map(|(name, p)| (name.into(), p)).collect();
        let (mut replays, mut report, portrayal) =
            (Self::new(instances.len()), Report::new(), Rc::new(portrayal));
        for (name, problem) in instances {
            let recorder = Rc::new(Recorder::new(problem, Rc::clone(&portrayal), replays.wants_next()));
            let (finishing, expanding) = (Rc::clone(&recorder), Rc::clone(&recorder));
            comparison = comparison
                .on_outcome(move |name, outcome| finishing.finish(name, outcome))
                .on_expand_with_cost(move |name, state, cost| expanding.expand_with_cost(name, state, cost))
                .watch_first(recorder.expansions_wanted());
            let rows = comparison.run_all([(name, problem)]);
            if rows.instances().len() > 0 {
                replays.push(recorder.tape.take(), recorder.side);
            }
            report.append(rows);
        }
        (report, replays)
    }

    /// No replays yet, of a comparison that is to have so many `instances`.
    pub fn new(instances: usize) -> Self {
        Self { planned: instances, sides: Vec::new(), chosen: BTreeMap::new() }
    }

    /// Whether the next instance may get a replay. If not, its [`Portrayal`] needs nothing but the board.
    pub fn wants_next(&self) -> bool {
        self.sides.len() < self.planned
            && self.chosen.get(&self.stretch()).is_none_or(|it| it.interest < u64::MAX)
    }

    /// The stretch of the batch that the next instance is in.
    fn stretch(&self) -> usize {
        self.sides.len() * self.planned.min(MOST_REPLAYS) / self.planned.max(1)
    }

    /// A recorder for the next instance, for a program that runs each instance itself.
    ///
    /// ```
    /// # use statewalk::{compare::Comparison, prelude::*};
    /// # use statewalk_report::{Board, Page, Replays, Square};
    /// # fn draw<P>(_: &P, &n: &usize, board: &mut Board) {
    /// #     board.squares(1, 5, |_, _| Square::Floor);
    /// #     board.mover([(0, n)]);
    /// # }
    /// # let problem = FnProblem::new(0, |&n| [n + 1], |&n| n == 4);
    /// let mut replays = Replays::new(1);
    /// let recorder = replays.recorder(&problem, &draw);
    /// let report = Comparison::new()
    ///     .strategy("bfs", Bfs::new())
    ///     .on_expand(|_, state| recorder.expand(state))
    ///     .on_outcome(|name, outcome| recorder.finish(name, outcome))
    ///     .run(&problem);
    /// replays.add(recorder);
    /// let html = Page::new(&report).replays(&replays).to_html();
    /// ```
    pub fn recorder<'a, P: SearchProblem>(
        &self,
        problem: &'a P,
        draw: &'a dyn Fn(&P, &P::State, &mut Board<'_>),
    ) -> Recorder<'a, P> {
        self.recorder_with(problem, Portrayal::of_any_cost().board(draw))
    }

    /// As [`recorder`](Self::recorder), with all that a [`Portrayal`] can add.
    pub fn recorder_with<'a, P: SearchProblem>(
        &self,
        problem: &'a P,
        portrayal: Portrayal<'a, P>,
    ) -> Recorder<'a, P> {
        Recorder::new(problem, Rc::new(portrayal), self.wants_next())
    }

    /// Keeps what `recorder` saw. Add one for each instance of the report, in its order.
    pub fn add<P: SearchProblem>(&mut self, recorder: Recorder<'_, P>) {
        self.push(recorder.tape.take(), recorder.side);
    }

    fn push(&mut self, tape: Option<Opaque<Tape>>, side: usize) {
        let (stretch, instance) = (self.stretch(), self.sides.len());
        let to_beat = self.chosen.get(&stretch).map_or(DULL_EXPANSIONS, |chosen| chosen.interest);
        if let Some(tape) = tape.filter(|tape| self.planned <= MOST_REPLAYS || tape.interest() > to_beat) {
            let packed = pack::within(MOST_BYTES / self.planned.clamp(1, MOST_REPLAYS), &tape);
            self.chosen.insert(stretch, Chosen { instance, interest: tape.interest(), packed });
        }
        self.sides.push(side);
    }

    pub(crate) fn sides(&self) -> &[usize] {
        &self.sides
    }

    /// The instances that have a replay.
    pub(crate) fn instances(&self) -> impl Iterator<Item = usize> {
        self.chosen.values().map(|chosen| chosen.instance)
    }

    /// What was recorded of an instance, or why nothing was.
    pub(crate) fn get(&self, instance: usize) -> Result<&Packed, String> {
        match self.chosen.values().find(|chosen| chosen.instance == instance) {
            Some(chosen) => Ok(&chosen.packed),
            None if instance >= self.sides.len() => Err("This instance was not recorded.".to_owned()),
            None => Err(format!(
                "To keep the page small, at most {MOST_REPLAYS} instances have one: those marked ▶."
            )),
        }
    }
}

impl fmt::Debug for Replays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replays")
            .field("instances", &Vec::from_iter(self.instances()))
            .finish_non_exhaustive()
    }
}
