//! A user's program whose rules depend on its input and on its code. Cells lie on rings of ten, and the input names one
//! with a door to the goal's ring. The abstraction is the puzzle itself, and too large for a fingerprint to cover.

use std::process::ExitCode;

use statewalk::prelude::*;
use statewalk::table::FnAbstraction;
use statewalk_app::{App, Error, NamedHeuristic, Setup};

const BUILT_IN_DOOR: usize = 5000;

struct Rings(usize);

impl SearchProblem for Rings {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> usize {
        self.0
    }

    fn is_goal(&self, &cell: &usize) -> bool {
        cell == 0
    }

    fn successors(&self, &cell: &usize, mut emit: impl FnMut((), usize, u32)) {
        emit((), if cell == self.0 { 3 } else { cell / 10 * 10 + (cell + 9) % 10 }, 1);
    }
}

fn table(door: usize, setup: &Setup<'_>) -> Result<impl Heuristic<Rings> + use<>, Error> {
    let into =
        |cell: usize| [cell / 10 * 10 + (cell + 1) % 10].into_iter().chain((cell == 3).then_some(door));
    let table = setup.table(&FnAbstraction::new("rings", ..1_100_000, [0], into))?;
    Ok(table.heuristic(|_, &cell: &usize| cell))
}

fn main() -> ExitCode {
    App::new("doors", |text| text.trim().parse().map(Rings))
        .named_heuristic(NamedHeuristic::built("input", |rings: &Rings, setup| table(rings.0, setup)))
        .named_heuristic(NamedHeuristic::shared("code", |setup| table(BUILT_IN_DOOR, setup)))
        .run()
}
