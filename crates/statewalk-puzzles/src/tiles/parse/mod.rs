//! Reads and prints boards of tiles: one as rows, or any number of square ones, one to a line.

mod dialect;
mod find;

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::layout::{Layout, MAX_SIDE};
use crate::error::PuzzleError;
use crate::input::{Entry, InputError, Parsed, Source, clean, line_as_row, lines, quoting};
use find::{ALPHABET, boards, not_square};

type Batch = Result<Parsed<Vec<Entry<Layout>>>, InputError>;

impl Layout {
    /// Reads one board, written as rows, as nested lists, or on one line if it is square.
    ///
    /// ```
    /// use statewalk_puzzles::tiles::Layout;
    ///
    /// let layout = Layout::parse("1 2 3\n4 _ 5\n")?.into_value();
    /// assert_eq!(layout.board().cells(), [1, 2, 3, 4, 0, 5]);
    /// assert!(Layout::parse("867254301\n123456780\n").is_err());
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the text does not hold exactly one board beyond doubt.
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        let parsed = Self::parse_all(text)?;
        let notes = parsed.notes().to_vec();
        let layouts =
            parsed.into_value().into_iter().map(Entry::into_value).collect::<Result<Vec<_>, _>>()?;
        let [only] = <[Self; 1]>::try_from(layouts)
            .map_err(|layouts| InputError::new(format!("expected one board, found {}", layouts.len())))?;
        Ok(Parsed::new(only, notes))
    }

    /// Reads one board written as rows or nested lists, or any number of square boards, one to a line.
    ///
    /// There is at least one entry. Among several, a bad board is an entry that holds its error.
    ///
    /// ```
    /// use statewalk_puzzles::tiles::Layout;
    ///
    /// let boards = Layout::parse_all("867254301\n867254331\n")?.into_value();
    /// assert_eq!(boards[0].value().unwrap().to_string(), "8 6 7\n2 5 4\n3 0 1\n");
    /// assert_eq!(boards[1].value().unwrap_err().line(), Some(2));
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If the text holds no board, its only board is bad, or it passes a limit.
    pub fn parse_all(text: &str) -> Result<Parsed<Vec<Entry<Self>>>, InputError> {
        let typed = text;
        let text = clean(text)?;
        let source = Source::plain(&text, &ALPHABET)?;
        let mut respelled = Source::new(&source.text);
        dialect::respell(&mut respelled, |line| line_as_row(line, &ALPHABET).is_ok());
        let mut batch = read(&source.text);
        if respelled.text != source.text {
            // What looks like tiles may be something else, as `2 x 3` is a size. So a good reading is not spoilt.
            let other = read(&respelled.text).map(|read| respelled.noted(read));
            if is_good(&other) || batch.is_err() || (other.is_ok() && !is_good(&batch)) {
                batch = other;
            }
        }
        if !is_good(&batch) {
            check_not_too_large(&respelled.text)?;
        }
        batch.map(|read| quoting(source.noted(read), typed)).map_err(|error| error.quoting(typed))
    }
}

fn is_good(batch: &Batch) -> bool {
    batch.as_ref().is_ok_and(|batch| batch.value().iter().all(|entry| entry.value().is_ok()))
}

fn read(text: &str) -> Batch {
    let (boards, notes) = boards(text)?;
    if let [only] = &boards[..] {
        only.value().map_err(InputError::clone)?;
    }
    Ok(Parsed::new(boards, notes))
}

/// Names the limit for one large board, whose rows would pass for bad boards and whose tiles for no tiles.
/// Its numbers all differ, but for a slip, while those of several boards repeat.
fn check_not_too_large(text: &str) -> Result<(), InputError> {
    let (mut height, mut width, mut seen) = (0, 0, HashSet::new());
    for row in lines(text).flat_map(|line| line.text().split([']', '}'])) {
        let numbers =
            row.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse::<u16>().ok());
        match numbers.clone().count() {
            // A title or a size.
            0..=2 => continue,
            count if height > 0 && count != width => return Ok(()),
            count => (height, width) = (height + 1, count),
        }
        seen.extend(numbers);
    }
    match height {
        _ if seen.len() * 10 < height * width * 9 => Ok(()),
        1 if width > MAX_SIDE * MAX_SIDE => Err(InputError::new(not_square(width))),
        2.. if height.max(width) > MAX_SIDE => {
            Err(PuzzleError::TooLarge { height, width, limit: MAX_SIDE }.into())
        }
        _ => Ok(()),
    }
}

impl FromStr for Layout {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// Prints the board as lines of numbers, which [`Layout::parse`] reads back.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        if (board.height(), board.width()) == (1, 4) {
            // A bare line of four is a square.
            return writeln!(f, "[{:?}]", board.cells());
        }
        let digits = if board.cells().len() > 10 { 2 } else { 1 };
        for row in board.rows() {
            let tiles: Vec<String> = row.iter().map(|tile| format!("{tile:digits$}")).collect();
            writeln!(f, "{}", tiles.join(" "))?;
        }
        Ok(())
    }
}
