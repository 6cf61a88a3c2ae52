//! The rectangle of cells that was found in a text.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::error::{InputError, counted, out_of_memory, side_limit};
use super::header::Header;
use super::lines::{Line, lines};
use super::notes::Notes;
use super::row::{Row, cell_offset};
use super::syntax::is_filler;
use crate::board::{Board, MAX_SIDE};

/// The cells of a board as an alphabet's codes, with what it takes to point at any of them.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub(crate) text: &'a str,
    pub(super) alphabet: &'a Alphabet,
    pub(crate) cells: Vec<u8>,
    pub(crate) width: usize,
    /// Where each row is written, and its width. A cell is found by splitting its row again.
    pub(super) rows: Vec<(Range<usize>, usize)>,
    /// Whether the board is written as lines, and not with its rows marked off.
    pub(crate) is_lines: bool,
    /// Not yet checked against the board, as puzzles differ in what the numbers mean.
    pub(crate) header: Header<'a>,
    pub(crate) notes: Notes,
}

impl<'a> Table<'a> {
    pub(super) fn new(text: &'a str, alphabet: &'a Alphabet) -> Self {
        let (cells, rows, header, notes) = Default::default();
        Self { text, alphabet, cells, width: 0, rows, is_lines: false, header, notes }
    }

    pub(super) fn push(&mut self, row: Row) -> Result<(), InputError> {
        if self.height() == MAX_SIDE {
            return Err(InputError::at(self.text, row.span.start, side_limit("the number of rows")));
        }
        self.width = row.width();
        self.cells.try_reserve(self.width).map_err(out_of_memory)?;
        self.cells.extend(row.cells);
        self.rows.push((row.span, self.width));
        row.comment.into_iter().for_each(|comment| self.notes.skip(self.text, comment));
        Ok(())
    }

    /// Notes that `span` is skipped, unless it is punctuation or belongs to the puzzle's format.
    pub(super) fn skip(&mut self, span: Range<usize>) {
        let text = &self.text[span.clone()];
        if !is_filler(text) && !self.alphabet.is_keyword(text) {
            self.notes.skip(self.text, span);
        }
    }

    /// Fails if the rows differ in width. The third tells which of the first two is the odd one.
    pub(super) fn check_widths(&self) -> Result<(), InputError> {
        let (model, expected) = match &self.rows[..] {
            [first, second, third, ..] if first.1 != second.1 && second.1 == third.1 => second,
            rows => &rows[0],
        };
        let Some(odd) = self.rows.iter().position(|(_, width)| width != expected) else { return Ok(()) };
        let at = cell_offset(self.text, &self.rows[odd].0, *expected, self.alphabet);
        let [own, model] = [at, model.start].map(|at| Line::containing(self.text, at).number);
        let like = if model == own { "the other rows".to_owned() } else { format!("line {model}") };
        let (expected, found) = (counted(*expected, "cell"), self.rows[odd].1);
        Err(InputError::at(
            self.text,
            at,
            format!("expected a row of {expected}, like {like}, found {found}"),
        ))
    }

    /// Fails if a size line disagrees with the rows.
    pub(crate) fn check_size(&self) -> Result<(), InputError> {
        self.header.check(self.height(), self.width)
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// For each row, the line on which it begins.
    pub(crate) fn row_lines(&self) -> impl Iterator<Item = Line<'a>> {
        let mut lines = lines(self.text).peekable();
        self.rows.iter().filter_map(move |(span, _)| {
            while lines.next_if(|line| line.end() < span.start).is_some() {}
            lines.peek().copied()
        })
    }

    /// The offset of the cell with this index in reading order.
    pub(crate) fn offset(&self, index: usize) -> usize {
        cell_offset(self.text, &self.rows[index / self.width].0, index % self.width, self.alphabet)
    }

    /// An error at the cell with this index in reading order.
    pub(crate) fn error(&self, index: usize, message: impl Into<String>) -> InputError {
        InputError::at(self.text, self.offset(index), message)
    }

    /// Takes the cells out as a board, and leaves the table able to point at them.
    pub(crate) fn take_board<T>(&mut self, value: impl Fn(u8) -> T) -> Result<Board<T>, InputError> {
        let mut cells: Vec<T> = std::mem::take(&mut self.cells).into_iter().map(value).collect();
        cells.shrink_to_fit();
        Ok(Board::new(self.height(), self.width, cells)?)
    }
}
