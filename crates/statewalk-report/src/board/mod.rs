//! The board that a user puts a state on, and what is read from it for the page and the pictures.

pub(crate) mod blocks;
pub(crate) mod motion;
pub(crate) mod scene;
pub(crate) mod sketch;
mod walk;

use std::fmt::{self, Display};

use crate::text::printable;

/// More would not fit on a square.
const MOST_LABEL_CHARACTERS: usize = 4;

/// A row and a column.
pub(crate) type Cell = (usize, usize);

/// Puts one state on a board.
pub(crate) type Drawing<'a> = &'a dyn Fn(&mut Board<'_>);

/// Gives the square in a row and a column.
pub(crate) type Squares<'a> = &'a dyn Fn(usize, usize) -> Square;

/// Is given a board's height and width, and the means to look up its squares.
type Reader<'a> = &'a mut dyn FnMut(Cell, Squares<'_>);

/// What a state is drawn on: squares, and the things that stand on them.
///
/// A cell is a row and a column, from 0 at the top left. Draw each state whole and on its own. What moved,
/// appeared or vanished between two states is worked out from the drawings.
///
/// ```
/// # use statewalk_report::{Board, Square};
/// # struct Level { walls: Vec<Vec<bool>>, goals: Vec<(usize, usize)> }
/// # struct State { player: (usize, usize), boxes: Vec<(usize, usize)> }
/// fn draw(level: &Level, state: &State, board: &mut Board) {
///     let square = |row: usize, column: usize| if level.walls[row][column] { Square::Wall } else { Square::Floor };
///     board.squares(level.walls.len(), level.walls[0].len(), square);
///     level.goals.iter().for_each(|&cell| board.goal([cell]));
///     state.boxes.iter().for_each(|&cell| board.piece([cell]));
///     board.mover([state.player]);
/// }
/// ```
///
/// A board with no squares or more than 2^26, or with something outside them, is not drawn. The page or
/// the picture says so in its place.
pub struct Board<'a> {
    size: Cell,
    pieces: Vec<Piece>,
    goals: Vec<Vec<Cell>>,
    reader: Option<Reader<'a>>,
}

/// What a cell of a [`Board`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Square {
    /// Open ground.
    Floor,
    /// A wall.
    Wall,
    /// Ground of a second kind, in blue.
    Water,
    /// Floor with something on it, which the legend calls by this name: "dirt", or "coin". Those that a
    /// plan removes are numbered in that order.
    Item(&'static str),
    /// Floor that costs this much to cross, from 2 to 9: the more, the darker. More is drawn as 9, and less as
    /// plain floor.
    Rough(u8),
}

/// The colour of a [tile](Board::coloured_tile). Each is light, so that a label can be read on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Grey,
}

impl Colour {
    pub(crate) fn hex(self) -> &'static str {
        ["#f59c9c", "#f9bf80", "#f2e27a", "#9ddba5", "#9cc5f5", "#ccb0f2", "#cfd3da"][self as usize]
    }
}

/// Something that stands on one cell or more.
#[derive(Clone, PartialEq)]
pub(crate) struct Piece {
    pub(crate) role: Role,
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Role {
    Mover,
    Walker,
    Plain,
    Tile(String, Option<Colour>),
}

impl Role {
    pub(crate) fn label(&self) -> Option<&str> {
        if let Self::Tile(label, _) = self { Some(label) } else { None }
    }
}

impl Board<'_> {
    /// Gives the board its size, which is the same in every state, and its squares, which need not be.
    ///
    /// `square` takes a row and a column. It is called only for the cells that are needed, so this costs
    /// little even on a huge board.
    pub fn squares(&mut self, height: usize, width: usize, square: impl Fn(usize, usize) -> Square) {
        self.size = (height, width);
        if let Some(read) = &mut self.reader {
            read(self.size, &square);
        }
    }

    /// Puts down what travels: a robot on one cell, or a snake on several, in order along its body.
    /// Its route, and where each search looked, are drawn at its first cell.
    pub fn mover(&mut self, cells: impl IntoIterator<Item = (usize, usize)>) {
        self.put(Role::Mover, cells.into_iter().collect());
    }

    /// Puts down a player who may be several cells further in the next state, as in Sokoban where a step is a whole push.
    /// A replay has it walk there, round the walls and the pieces, and up behind any piece that it pushes.
    pub fn walker(&mut self, cell: (usize, usize)) {
        self.put(Role::Walker, vec![cell]);
    }

    /// Puts down one piece of a kind that all look alike, such as a box. Each leaves a trail. On a board
    /// with no mover, a search is drawn where it had these pieces.
    pub fn piece(&mut self, cells: impl IntoIterator<Item = (usize, usize)>) {
        self.put(Role::Plain, cells.into_iter().collect());
    }

    /// Puts down a piece that shows the first four characters of `label`, and leaves no trail.
    pub fn tile(&mut self, label: impl Display, cells: impl IntoIterator<Item = (usize, usize)>) {
        self.put_tile(label.to_string(), None, cells.into_iter().collect());
    }

    /// As [`tile`](Self::tile), in a `colour`. The label may be empty.
    pub fn coloured_tile(
        &mut self,
        label: impl Display,
        colour: Colour,
        cells: impl IntoIterator<Item = (usize, usize)>,
    ) {
        self.put_tile(label.to_string(), Some(colour), cells.into_iter().collect());
    }

    fn put_tile(&mut self, label: String, colour: Option<Colour>, cells: Vec<Cell>) {
        let label: String = label.chars().take(MOST_LABEL_CHARACTERS).collect();
        self.put(Role::Tile(printable(&label), colour), cells);
    }

    /// Marks one place where the mover or a piece should end. The start's goals are the ones drawn.
    pub fn goal(&mut self, cells: impl IntoIterator<Item = (usize, usize)>) {
        self.goals.push(cells.into_iter().collect());
    }

    fn put(&mut self, role: Role, cells: Vec<Cell>) {
        if !cells.is_empty() {
            self.pieces.push(Piece { role, cells });
        }
    }
}

impl<'a> Board<'a> {
    fn drawn(draw: Drawing<'_>, reader: Option<Reader<'a>>) -> Self {
        let mut board = Self { size: (0, 0), pieces: Vec::new(), goals: Vec::new(), reader };
        draw(&mut board);
        board
    }
}

impl fmt::Debug for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board").field("size", &self.size).finish_non_exhaustive()
    }
}
