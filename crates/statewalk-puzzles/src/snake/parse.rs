//! Reads and prints the snake's grid.

use std::fmt;
use std::str::FromStr;

use super::Snake;
use crate::input::{Alphabet, InputError, Parsed, Table, read_board, whole_number, write_rows};

/// Odd codes are walls, and half a code is its place in `SPELLINGS`.
static ALPHABET: Alphabet =
    Alphabet { keywords: &["grid"], ..Alphabet::new(&["0", "1", ".", "#"], word, "0 or 1 (or . or #)") };
const SPELLINGS: [&str; 3] = ["0 or 1", ". or #", "false or true"];
const FALSE: u8 = 4;
const TRUE: u8 = 5;

fn word(word: &str) -> Option<u8> {
    match word {
        "false" | "False" | "FALSE" => Some(FALSE),
        "true" | "True" | "TRUE" => Some(TRUE),
        _ => whole_number(word).filter(|&value| value <= 1),
    }
}

impl Snake {
    /// Reads a grid of `0` and `1`, of `.` and `#`, or of `false` and `true`, written as rows or as nested lists.
    ///
    /// ```
    /// use statewalk_puzzles::snake::Snake;
    ///
    /// let parsed = Snake::parse("Input: grid = [[0,0,1],[0,0,0]]")?;
    /// assert_eq!(parsed.value().to_string(), "001\n000\n");
    /// assert_eq!(parsed.notes()[0].to_string(), r#"line 1: skipped "Input: grid =""#);
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not hold exactly one grid beyond doubt, or the snake's start is blocked.
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        read_board(text, &ALPHABET, |table| {
            check_one_spelling(table)?;
            table.check_size()?;
            check_start(table)?;
            Ok(Self::new(table.take_board(|code| code % 2 == 1)?)?)
        })
    }
}

/// A dot among digits is more likely a slip or a fraction than a free cell.
fn check_one_spelling(table: &Table<'_>) -> Result<(), InputError> {
    let spelling = |code: &u8| usize::from(code / 2);
    let first = table.cells.first().map(spelling);
    if table.cells.iter().all(|code| Some(spelling(code)) == first) {
        return Ok(());
    }
    let uses = |which| table.cells.iter().filter(|code| spelling(code) == which).count();
    let usual = (0..SPELLINGS.len()).rev().max_by_key(|&which| uses(which)).unwrap_or(0);
    let odd = table.cells.iter().position(|code| spelling(code) != usual).unwrap_or(0);
    Err(table.error(odd, format!("expected {}, like the other cells", SPELLINGS[usual])))
}

/// Some programs write `true` for a wall and some for a free cell. The start is free, so it tells which.
fn check_start(table: &mut Table<'_>) -> Result<(), InputError> {
    let (index, message) = match table.cells[..table.width] {
        [] | [_] => (0, "there is no room for the start: the snake needs at least 2 columns"),
        [TRUE, TRUE, ..] => (
            0,
            "either the start is blocked, or true is a free cell here and not a wall; write 0 for free and 1 for a wall",
        ),
        [FALSE, FALSE, ..] => {
            table.notes.remark(table.offset(0), "read false as a free cell, and true as a wall");
            return Ok(());
        }
        [tail, head, ..] if (tail | head) % 2 == 0 => return Ok(()),
        [tail, ..] => (usize::from(tail % 2 == 0), "the start is blocked: the first two cells must be free"),
    };
    Err(table.error(index, message))
}

impl FromStr for Snake {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// Prints the grid as lines of `0` and `1`, which [`Snake::parse`] reads back.
impl fmt::Display for Snake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.walls(), |_, &wall| if wall { '1' } else { '0' })
    }
}
