//! Reads and prints the robot's floor.

use std::fmt;
use std::str::FromStr;

use super::{Robot, Square};
use crate::cell::Cell;
use crate::input::{Alphabet, InputError, Line, Parsed, Table, counted, read_board, write_rows};

/// Word processors turn a hyphen between spaces into an en dash.
static ALPHABET: Alphabet =
    Alphabet::new(&["-.", "dD", "#", "bB"], |word| (word == "–").then_some(CLEAN), "-, d, # or B");
const CLEAN: u8 = 0;
const DIRTY: u8 = 1;
const WALL: u8 = 2;
const ROBOT: u8 = 3;

impl Robot {
    /// Reads a floor of `-`, `d`, `#` and one `B`, written as rows or as lists.
    ///
    /// As in HackerRank's BotClean, a line `row column` above the floor may give the robot's position,
    /// and a further line `height width` the floor's size.
    ///
    /// ```
    /// use statewalk_puzzles::{Cell, robot::Robot};
    ///
    /// let on_dirt = Robot::parse("0 1\n-d-\n--d\n")?.into_value();
    /// assert_eq!(on_dirt.origin(), Cell::new(0, 1));
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not hold exactly one floor beyond doubt, with exactly one robot.
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        read_board(text, &ALPHABET, Self::from_table)
    }

    fn from_table(table: &mut Table<'_>) -> Result<Self, InputError> {
        let position = table.header.take_position();
        table.check_size()?;
        let start = match (drawn_robot(table)?, position) {
            (drawn, Some(([row, column], line))) => stated_robot(table, Cell::new(row, column), line, drawn)?,
            (Some(drawn), None) => drawn,
            (None, None) => {
                return Err(InputError::new(
                    "there is no robot: expected a B, or its row and column above the floor",
                ));
            }
        };
        let floor = table.take_board(|code| match code {
            DIRTY => Square::Dirty,
            WALL => Square::Wall,
            _ => Square::Clean,
        })?;
        Ok(Self::new(floor, start)?)
    }
}

fn drawn_robot(table: &Table<'_>) -> Result<Option<Cell>, InputError> {
    let mut robots = memchr::memchr_iter(ROBOT, &table.cells);
    let first = robots.next().map(|index| Cell::new(index / table.width, index % table.width));
    match robots.next() {
        Some(second) => Err(table.error(second, "expected one robot, found a second")),
        None => Ok(first),
    }
}

/// Checks the position on `line` against the floor.
fn stated_robot(
    table: &mut Table<'_>,
    stated: Cell,
    line: Line<'_>,
    drawn: Option<Cell>,
) -> Result<Cell, InputError> {
    let error = |problem: &str| {
        let message = format!("this line puts the robot at {stated}, counting from 0, {problem}");
        Err(InputError::on(line, message))
    };
    if stated.row() >= table.height() || stated.column() >= table.width {
        let (rows, cells) = (counted(table.height(), "row"), counted(table.width, "cell"));
        return error(&format!("which is off the floor of {rows} of {cells}"));
    }
    match (drawn, table.cells[stated.row() * table.width + stated.column()]) {
        (Some(drawn), _) if drawn != stated => return error(&format!("but the floor shows it at {drawn}")),
        (_, WALL) => return error("where a wall blocks the start"),
        (_, CLEAN) => {
            table.notes.remark(line.start, "the floor shows no robot; read this as its row and column from 0")
        }
        _ => {}
    }
    Ok(stated)
}

impl FromStr for Robot {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// Prints the floor as lines that [`Robot::parse`] reads back, below the robot's position if it stands on dirt.
impl fmt::Display for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = self.origin();
        if self.floor().get(origin) == Some(&Square::Dirty) {
            writeln!(f, "{} {}", origin.row(), origin.column())?;
        }
        write_rows(f, self.floor(), |cell, square| match square {
            Square::Dirty => 'd',
            Square::Wall => '#',
            Square::Clean if cell == origin => 'B',
            Square::Clean => '-',
        })
    }
}
