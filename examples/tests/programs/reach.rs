//! A user's program, for a problem that is neither `Send` nor `Reversible` and has no `Display`. With `FULL` in its
//! environment, it has all that such a problem can have, and with `PAIR` a second puzzle.

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use statewalk::Reward;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;
use statewalk::table::BuildError;
use statewalk_app::{App, Choice, Error, NamedHeuristic, Program, clap};

/// Reach a number from 1: adding one takes a second, and multiplying half a second.
struct Reach {
    goal: Rc<u32>,
    factor: u32,
}

impl SearchProblem for Reach {
    type State = u32;
    type Action = &'static str;
    type Cost = Duration;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &n: &u32) -> bool {
        n == *self.goal
    }

    fn successors(&self, &n: &u32, mut emit: impl FnMut(&'static str, u32, Duration)) {
        for (action, next, milliseconds) in [("add", n + 1, 1000), ("乘\x07", n * self.factor, 500)] {
            if next <= *self.goal {
                emit(action, next, Duration::from_millis(milliseconds));
            }
        }
    }
}

#[derive(clap::Args)]
struct Flags {
    #[arg(long, default_value_t = 2)]
    factor: u32,
}

fn parse(text: &str, factor: u32) -> Result<Reach, Error> {
    let word = text.trim();
    match word.parse::<u16>() {
        Ok(goal) => Ok(Reach { goal: Rc::new(goal.into()), factor }),
        Err(_) if word == "nowhere" => Err(Error::new("that is no place")),
        Err(_) => Err(Error::at(word, "expected a number")),
    }
}

/// Its flag has the name of the other puzzle's, and another type.
#[derive(clap::Args)]
struct Loss {
    #[arg(long)]
    factor: bool,
}

/// One step earns -1, and reaches the goal only with the flag.
fn pair() -> Program {
    let reach =
        App::with_reader("reach", |files, flags: &Flags| Ok(files.parse(|text| parse(text, flags.factor))));
    let loss = App::with_reader("loss", |files, &Loss { factor }| {
        let step = |&is_done: &bool| (!is_done).then_some((true, Reward(-1_i32)));
        Ok(files
            .parse(|_| Ok::<_, Error>(FnProblem::weighted(false, step, move |&is_done| is_done && factor))))
    });
    Program::new("two-puzzles").app(reach).app(loss)
}

fn main() -> ExitCode {
    if std::env::var_os("PAIR").is_some() {
        return pair().run();
    }
    if std::env::var_os("FULL").is_none() {
        return App::batch("reach", |text| text.split('\n').collect(), |line| parse(line, 2)).run();
    }
    let calls = Rc::new(Cell::new(0));
    let counting = move |_: &Reach, _: &u32| {
        calls.set(calls.get() + 1);
        Duration::ZERO
    };
    let unfinished =
        NamedHeuristic::built("slow", |_, _| Err::<Zero, _>(BuildError::Stopped(StopReason::Time).into()));
    App::with_reader("reach", |files, flags: &Flags| Ok(files.parse(|text| parse(text, flags.factor))))
        .named_heuristic(NamedHeuristic::new("counting", counting))
        .named_heuristic(unfinished)
        .generator(|recipe| Ok(format!("{}\n", recipe.size()? as u64 + recipe.seed())))
        .strategy("quick", "Depth first", |_, _| Ok(Dfs::new()))
        .strategy("dfs", "In place of the general one", |_, _| Ok(Bfs::new()))
        .default_choice(|reach, _| Choice::new(if *reach.goal > 100 { "quick" } else { "astar" }))
        .run()
}
