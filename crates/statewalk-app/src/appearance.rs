//! How a puzzle's states and actions are shown, and one instance with its plan as the commands see it.

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Write};

use statewalk::{SearchProblem, Solution, SolutionOf};
use statewalk_report::{Board, Picture};

use crate::puzzle::Puzzle;
use crate::sketch::{self, Sign, Walk};
use crate::system::console::{STRONG, paint};
use crate::text;

type State<P> = <P as SearchProblem>::State;
type Action<P> = <P as SearchProblem>::Action;
pub(crate) type Draw<P> = dyn Fn(&P, &State<P>, &mut Board<'_>);
type NameState<P> = dyn Fn(&P, &State<P>) -> String;
type OfAction<P, T> = dyn Fn(&Action<P>) -> T;
type OfProblem<P, T> = dyn Fn(&P) -> T;

pub(crate) struct Appearance<P: Puzzle> {
    pub(crate) name_state: Box<NameState<P>>,
    pub(crate) name_action: Option<Box<OfAction<P, String>>>,
    pub(crate) board: Option<Box<Draw<P>>>,
    pub(crate) sign: Box<OfAction<P, Option<Sign>>>,
    pub(crate) sketch: Option<Box<OfProblem<P, String>>>,
    pub(crate) why_unsolvable: Box<OfProblem<P, Option<String>>>,
}

impl<P: Puzzle> Appearance<P> {
    pub(crate) fn new() -> Self {
        Self {
            name_state: Box::new(|_, state| plain(state)),
            name_action: None,
            board: None,
            sign: Box::new(|_| None),
            sketch: None,
            why_unsolvable: Box::new(|_| None),
        }
    }

    /// The name of `action`, unless it is of a type such as `()`, which tells nothing.
    pub(crate) fn action(&self, action: &P::Action) -> Option<String> {
        match &self.name_action {
            Some(name) => Some(name(action)),
            None => (size_of::<P::Action>() > 0).then(|| plain(action)),
        }
    }

    pub(crate) fn view<'a>(&'a self, problem: &'a P, solution: Option<SolutionOf<P>>) -> Box<dyn View + 'a> {
        Box::new(Shown { appearance: self, problem, solution })
    }
}

/// A string or a character as it is, and anything else in its `Debug` form.
fn plain(value: &(impl Any + Debug)) -> String {
    let any: &dyn Any = value;
    let text = any.downcast_ref::<&str>().map(|&text| text.to_owned()).or(any.downcast_ref().cloned());
    text.or(any.downcast_ref().map(char::to_string)).unwrap_or_else(|| format!("{value:?}"))
}

/// An instance with its plan, if it has one. It hides the puzzle's types, so that printing is compiled once.
pub(crate) trait View {
    /// The board's rows and columns.
    fn size(&self) -> Option<(usize, usize)>;

    fn steps(&self) -> usize;

    /// The name of the action at `step`, or else of the state that it leads to. It is the user's text.
    fn action(&self, step: usize) -> String;

    /// Whether `step` is known to have the name of the one before, which takes far less time than naming it.
    fn repeats(&self, step: usize) -> bool;

    /// Writes the board for a terminal, if there is one, and an empty line. Unless `is_full`, it is scaled to fit.
    fn write_sketch(&self, out: &mut dyn Write, is_full: bool) -> io::Result<()>;

    fn picture(&self) -> Picture;

    /// Why there is no plan, where that takes no search to see.
    fn why_unsolvable(&self) -> Option<String>;
}

struct Shown<'a, P: Puzzle> {
    appearance: &'a Appearance<P>,
    problem: &'a P,
    solution: Option<SolutionOf<P>>,
}

impl<P: Puzzle> Shown<'_, P> {
    fn states(&self) -> &[P::State] {
        self.solution.as_ref().map_or(&[], Solution::states)
    }

    fn actions(&self) -> &[P::Action] {
        self.solution.as_ref().map_or(&[], Solution::actions)
    }

    /// Gives `use_walk` the plan on its board, or the start alone.
    fn walk<T>(&self, use_walk: impl FnOnce(Walk<'_>) -> T) -> Option<T> {
        let (draw, start) = (self.appearance.board.as_ref()?, self.problem.start());
        Some(use_walk(Walk {
            steps: self.steps(),
            draw: &|step, board| draw(self.problem, self.states().get(step).unwrap_or(&start), board),
            sign: &|step| (self.appearance.sign)(&self.actions()[step]),
            name: &|step| self.action(step),
        }))
    }
}

impl<P: Puzzle> View for Shown<'_, P> {
    fn size(&self) -> Option<(usize, usize)> {
        self.walk(|walk| walk.size())
    }

    fn steps(&self) -> usize {
        self.actions().len()
    }

    fn action(&self, step: usize) -> String {
        let state =
            || (self.appearance.name_state)(self.problem, &self.states()[step + 1]).replace('\n', " ");
        self.appearance.action(&self.actions()[step]).unwrap_or_else(state)
    }

    fn repeats(&self, step: usize) -> bool {
        // Larger actions may be equal and yet differ in what their names show.
        size_of::<P::Action>() == 1 && step > 0 && self.actions()[step] == self.actions()[step - 1]
    }

    fn write_sketch(&self, out: &mut dyn Write, is_full: bool) -> io::Result<()> {
        let Some(sketch) = &self.appearance.sketch else {
            return self.walk(|walk| sketch::write(out, walk, is_full)).unwrap_or(Ok(()));
        };
        for line in sketch(self.problem).lines() {
            writeln!(out, "  {}", paint(STRONG, text::printable(line)))?;
        }
        writeln!(out)
    }

    fn picture(&self) -> Picture {
        match &self.appearance.board {
            Some(draw) => Picture::on_board(self.problem, self.states(), draw),
            None => Picture::of_steps((0..self.steps()).map(|step| self.action(step))),
        }
    }

    fn why_unsolvable(&self) -> Option<String> {
        (self.appearance.why_unsolvable)(self.problem)
    }
}
