//! Records the plans and the searches of a comparison, for its page to play.

pub(crate) mod pack;
pub(crate) mod recorder;
mod trace;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use statewalk::SearchProblem;
use statewalk::compare::{Comparison, Report};

use self::pack::Replay;
use self::recorder::Recorder;
use crate::board::Board;

const MOST_REPLAYS: usize = 12;
const MOST_BYTES: usize = 3_000_000;

/// The plans and the searches of a comparison, for a [`Page`](crate::Page) to play.
///
/// A report keeps neither, so they are recorded while it is made. [`run`](Self::run) does all that. Up to 12
/// instances get a replay, spread evenly through the batch.
pub struct Replays {
    chosen: Vec<usize>,
    /// The longer side of each instance's board.
    sides: Vec<usize>,
    /// By instance, its replay or why it has none.
    replays: BTreeMap<usize, Result<Replay, String>>,
}

impl Replays {
    /// Runs `comparison` on each named instance, as [`Comparison::run_all`] does, and records it. `draw` puts
    /// a state on a [`Board`]. The [crate's front page](crate) has an example.
    ///
    /// This replaces the comparison's `on_expand` and `on_outcome`. To keep your own, use
    /// [`recorder`](Self::recorder).
    pub fn run<'a, P: SearchProblem + 'a>(
        mut comparison: Comparison<'a, P>,
        instances: impl IntoIterator<Item = (impl Into<String>, &'a P)>,
        draw: impl Fn(&P, &P::State, &mut Board<'_>) + 'a,
    ) -> (Report<P::Cost>, Self) {
        let instances: Vec<(String, &P)> = instances.into_iter().map(|(name, p)| (name.into(), p)).collect();
        let (mut replays, draw) = (Self::new(instances.len()), Rc::new(draw));
        let mut runs = Vec::new();
        for (index, (name, problem)) in instances.into_iter().enumerate() {
            let draw = Rc::clone(&draw);
            let draw = Box::new(move |state: &P::State, board: &mut Board<'_>| draw(problem, state, board));
            let recorder = Recorder::<P>::new(&problem.start(), draw, replays.chosen.contains(&index));
            runs.push((index, name, problem, Rc::new(recorder), Report::new()));
        }
        // Once a comparison has `on_expand`, it runs every search twice, so those that need it go last.
        runs.sort_by_key(|(_, _, _, recorder, _)| recorder.wants_expansions());
        for (_, name, problem, recorder, report) in &mut runs {
            let (finishing, expanding) = (Rc::clone(recorder), Rc::clone(recorder));
            comparison = comparison.on_outcome(move |name, outcome| finishing.finish(name, outcome));
            if recorder.wants_expansions() {
                comparison = comparison.on_expand(move |_, state| expanding.expand(state));
            }
            *report = comparison.run_all([(&*name, *problem)]);
        }
        runs.sort_by_key(|&(index, ..)| index);
        let mut whole = Report::new();
        for (_, _, _, recorder, report) in runs {
            replays.keep(&recorder);
            whole.append(report);
        }
        (whole, replays)
    }

    /// No replays yet, of a comparison that is to have so many `instances`.
    pub fn new(instances: usize) -> Self {
        Self { chosen: spread(instances, MOST_REPLAYS), sides: Vec::new(), replays: BTreeMap::new() }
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
        let draw = Box::new(move |state: &P::State, board: &mut Board<'_>| draw(problem, state, board));
        Recorder::new(&problem.start(), draw, self.chosen.contains(&self.sides.len()))
    }

    /// Keeps what `recorder` saw. Add one for each instance of the report, in its order.
    pub fn add<P: SearchProblem>(&mut self, recorder: Recorder<'_, P>) {
        self.keep(&recorder);
    }

    fn keep<P: SearchProblem>(&mut self, recorder: &Recorder<'_, P>) {
        self.push(recorder.pack(MOST_BYTES / self.chosen.len().max(1)), recorder.side());
    }

    fn push(&mut self, replay: Option<Result<Replay, String>>, side: usize) {
        self.replays.extend(replay.map(|replay| (self.sides.len(), replay)));
        self.sides.push(side);
    }

    pub(crate) fn sides(&self) -> &[usize] {
        &self.sides
    }

    /// The instances that have a replay.
    pub(crate) fn instances(&self) -> impl Iterator<Item = usize> {
        self.replays.iter().filter(|(_, replay)| replay.is_ok()).map(|(&index, _)| index)
    }

    /// The replay of an instance, or why it has none.
    pub(crate) fn get(&self, instance: usize) -> Result<&Replay, String> {
        match self.replays.get(&instance) {
            Some(replay) => replay.as_ref().map_err(String::clone),
            None if instance >= self.sides.len() => Err("This instance was not recorded.".to_owned()),
            None => Err(format!(
                "To keep the page small, at most {MOST_REPLAYS} instances have one: those marked ▶."
            )),
        }
    }
}

impl fmt::Debug for Replays {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replays").field("instances", &self.replays.keys()).finish_non_exhaustive()
    }
}

/// Up to `most` of `0..count`, evenly spaced, with the first and the last.
pub(crate) fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    (0..taken)
        .map(|index| (index as u128 * (count - 1) as u128 / (taken - 1).max(1) as u128) as usize)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_has_the_first_and_the_last_and_none_twice() {
        assert_eq!([0, 1, 3, 10].map(|count| spread(count, 4)), [&[][..], &[0], &[0, 1, 2], &[0, 3, 6, 9]]);
    }
}
