//! A keeper pushes crates onto marks, and picks up coins.

use std::time::Duration;

use statewalk::compare::Comparison;
use statewalk::prelude::*;
use statewalk_report::{Board, Square};

type Cell = (usize, usize);

/// Rows of `#` for a wall, `@` for the keeper, `$` for a crate, `.` for a mark and `o` for a coin.
pub(crate) struct Shed(Vec<Vec<u8>>);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State {
    keeper: Cell,
    crates: Vec<Cell>,
    coins: Vec<Cell>,
}

impl Shed {
    pub(crate) fn new(rows: &str) -> Self {
        Self(rows.lines().map(|row| row.bytes().collect()).collect())
    }

    fn all(&self, sign: u8) -> Vec<Cell> {
        let cells = (0..self.0.len()).flat_map(|row| (0..self.0[0].len()).map(move |column| (row, column)));
        cells.filter(|&(row, column)| self.0[row][column] == sign).collect()
    }

    fn beside(&self, (row, column): Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let cell = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
        (*self.0.get(cell.0)?.get(cell.1)? != b'#').then_some(cell)
    }

    fn moved(&self, state: &State, heading: (isize, isize)) -> Option<State> {
        let mut next = State { keeper: self.beside(state.keeper, heading)?, ..state.clone() };
        if let Some(pushed) = next.crates.iter_mut().find(|cell| **cell == next.keeper) {
            *pushed = self.beside(*pushed, heading).filter(|cell| !state.crates.contains(cell))?;
        }
        next.crates.sort_unstable();
        next.coins.retain(|&coin| coin != next.keeper);
        Some(next)
    }

    pub(crate) fn draw(&self, state: &State, board: &mut Board) {
        board.squares(self.0.len(), self.0[0].len(), |row, column| match self.0[row][column] {
            b'#' => Square::Wall,
            _ if state.coins.contains(&(row, column)) => Square::Item("coin"),
            _ => Square::Floor,
        });
        self.all(b'.').into_iter().for_each(|mark| board.goal([mark]));
        state.crates.iter().for_each(|&cell| board.piece([cell]));
        board.mover([state.keeper]);
    }
}

impl SearchProblem for Shed {
    type State = State;
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> State {
        State { keeper: self.all(b'@')[0], crates: self.all(b'$'), coins: self.all(b'o') }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.coins.is_empty() && state.crates.iter().all(|&(row, column)| self.0[row][column] == b'.')
    }

    fn successors(&self, state: &State, mut emit: impl FnMut(&'static str, State, u32)) {
        for (name, heading) in [("up", (-1, 0)), ("down", (1, 0)), ("left", (0, -1)), ("right", (0, 1))] {
            self.moved(state, heading).into_iter().for_each(|next| emit(name, next, 1));
        }
    }
}

/// BFS and Dijkstra, each run once.
pub(crate) fn comparison<'a>() -> Comparison<'a, Shed> {
    Comparison::new()
        .strategy("bfs", Bfs::new())
        .strategy("dijkstra", Dijkstra::new())
        .repeat_for(Duration::ZERO)
}
