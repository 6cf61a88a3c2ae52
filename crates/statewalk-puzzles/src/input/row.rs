//! Splits one row into cells, whether it is a line, a list or a string.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::error::{InputError, excerpt, side_limit};
use super::lines::Line;
use super::syntax::{
    comment_end, is_closer, is_opener, is_punctuation, is_quote, is_separator, is_space, list_opener,
    skip_while,
};
use crate::board::MAX_SIDE;

#[derive(Debug, Default)]
pub(crate) struct Row {
    /// From where splitting began to the bracket or end that stopped it.
    pub(crate) span: Range<usize>,
    pub(crate) cells: Vec<u8>,
    /// The empty fields before the first cell, as left of a table in a spreadsheet.
    pub(super) margin: usize,
    /// The first comment in or after the row.
    pub(crate) comment: Option<Range<usize>>,
}

/// Why text is not a row. Most such text is a title, so its line and column are found only on demand.
#[derive(Debug)]
pub(crate) struct Fault {
    at: usize,
    pub(super) message: String,
}

impl Fault {
    /// Something else than what is `expected`: the first `length` characters at `at`.
    pub(super) fn found(text: &str, at: usize, length: usize, expected: &str) -> Self {
        let found = match &*text[at..].chars().take(length).collect::<String>() {
            "" => "no cell".to_owned(),
            "..." | "…" => "an ellipsis; write every cell out".to_owned(),
            "–" | "—" => "a long dash; write every cell out".to_owned(),
            found if found.contains('�') => {
                "bytes that are not text in UTF-8; save the file in that encoding".to_owned()
            }
            found => format!("\"{}\"", excerpt(found)),
        };
        Self { at, message: format!("expected {expected}, found {found}") }
    }

    pub(crate) fn in_line(self, line: Line<'_>) -> InputError {
        InputError::in_line(line, self.at, self.message)
    }

    pub(super) fn in_text(self, text: &str) -> InputError {
        InputError::at(text, self.at, self.message)
    }
}

/// What stands between punctuation, with the punctuation before it.
#[derive(Clone, Copy, Default)]
struct Field {
    start: usize,
    end: usize,
    /// The last separator, or 0 if there is only space.
    separator: u8,
    separators: usize,
    tabs: usize,
    quotes: usize,
}

impl Row {
    /// Reads cells from `start` to the first bracket or the end of `text`.
    pub(super) fn split(text: &str, start: usize, alphabet: &Alphabet) -> Result<Self, Fault> {
        let mut row = Self { span: start..start, ..Self::default() };
        let Some(first) = row.next_field(text, alphabet) else {
            return Err(Fault::found(text, row.span.end, 1, alphabet.expected));
        };
        let (second, lone) = (row.next_field(text, alphabet), &text[first.start..first.end]);
        // `0.0` is one cell even where `0` and `.` are both cells, but `12` is two.
        if second.is_none()
            && (alphabet.cell(lone).is_none() || lone.bytes().all(|byte| byte.is_ascii_digit()))
        {
            if let Some(index) = lone.bytes().position(|byte| alphabet.symbol(byte).is_none()) {
                return Err(Fault::found(text, first.start + index, 1, alphabet.expected));
            }
            row.cells.extend(lone.bytes().take(MAX_SIDE + 1).map(|byte| alphabet.symbol(byte).unwrap_or(0)));
        } else {
            row.read_fields(text, first, second, alphabet)?;
        }
        if row.width() > MAX_SIDE {
            return Err(Fault { at: start, message: side_limit("the row") });
        }
        let is_tabbed = second.map_or(row.width() == 1, |second| second.separators == 0 && second.tabs > 0);
        row.margin = first.separators + if is_tabbed { first.tabs } else { 0 };
        Ok(row)
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// Extends the span over the next field, and any comments before it.
    #[inline(always)]
    fn next_field(&mut self, text: &str, alphabet: &Alphabet) -> Option<Field> {
        let (mut field, at) = (Field::default(), &mut self.span.end);
        loop {
            match *text.as_bytes().get(*at)? {
                byte if is_separator(byte) => {
                    (field.separator, field.separators) = (byte, field.separators + 1)
                }
                byte if is_space(byte) => field.tabs += usize::from(byte == b'\t'),
                byte if is_quote(byte) => field.quotes += 1,
                byte if is_opener(byte) || is_closer(byte) => return None,
                b'#' | b'/' => {
                    let Some(end) = comment_end_among_cells(text, *at, alphabet) else { break };
                    self.comment.get_or_insert(*at..end);
                    *at = end - 1;
                }
                _ => break,
            }
            *at += 1;
        }
        (field.start, field.end) = (*at, skip_while(text, *at + 1, |byte| !is_punctuation(byte)));
        *at = field.end;
        Some(field)
    }

    /// Reads a cell from each field, of which two are taken already, and gives up once they are too many.
    fn read_fields(
        &mut self,
        text: &str,
        first: Field,
        second: Option<Field>,
        alphabet: &Alphabet,
    ) -> Result<(), Fault> {
        let cell = |field: Field| {
            let written = &text[field.start..field.end];
            let fault = || Fault::found(text, field.start, written.chars().count(), alphabet.expected);
            alphabet.cell(written).ok_or_else(fault)
        };
        self.cells.push(cell(first)?);
        // Quotes may hold the whole row or single cells, but not groups, as in `"0,0","1,0"`.
        let (mut next, mut quotes, mut split_in_quotes) = (second, first.quotes, false);
        while let Some(field) = next.filter(|_| self.width() <= MAX_SIDE) {
            if field.separators > 1 || (field.separators == 0 && field.tabs > 1) {
                return Err(Fault { at: field.start - 1, message: empty_cell(alphabet) });
            }
            self.cells.push(cell(field)?);
            split_in_quotes |= quotes % 2 == 1 && field.quotes == 0;
            quotes += field.quotes;
            if second.is_some_and(|it| it.separator != field.separator)
                || (split_in_quotes && field.quotes > 0)
            {
                let message = "expected one kind of separator in a row, and no decimal commas".to_owned();
                return Err(Fault { at: field.start, message });
            }
            next = self.next_field(text, alphabet);
        }
        Ok(())
    }
}

/// Where the cell in `column` is written in the row at `span`, or the row's end if it is too short.
pub(crate) fn cell_offset(text: &str, span: &Range<usize>, column: usize, alphabet: &Alphabet) -> usize {
    let mut row = Row { span: span.start..span.start, ..Row::default() };
    let fields: Vec<Field> = std::iter::from_fn(|| row.next_field(&text[..span.end], alphabet)).collect();
    match fields[..] {
        [run] if alphabet.is_run(&text[run.start..run.end]) => run.end.min(run.start + column),
        _ => fields.get(column).map_or(span.end, |field| field.start),
    }
}

pub(super) fn empty_cell(alphabet: &Alphabet) -> String {
    format!("expected {}, found an empty cell", alphabet.expected)
}

/// The end of the comment that begins at `at`, where `#` might also be a wall.
fn comment_end_among_cells(text: &str, at: usize, alphabet: &Alphabet) -> Option<usize> {
    let (before, after) = text.as_bytes().split_at(at);
    if after[0] == b'#' {
        let word = skip_while(text, at + 1, |byte| byte == b' ');
        let letters = &text[word..skip_while(text, word, |byte| byte.is_ascii_alphabetic())];
        let stands_alone = word > at + 1 && before.last().copied().is_some_and(is_space);
        if letters.len() < 2 || alphabet.is_run(letters) || !stands_alone {
            return None;
        }
        // In `. . # top`, the `#` may well be a third cell.
        let mut before = before.trim_ascii_end().iter().rev().copied();
        let is_symbol = |byte: u8| !byte.is_ascii_digit() && alphabet.symbol(byte).is_some();
        if before.next().is_some_and(is_symbol) && before.next().is_none_or(is_space) {
            return None;
        }
    }
    comment_end(text, at)
}

/// Reads a line as one row, which may be quoted as in an email, an item of a list, or in brackets.
pub(crate) fn line_as_row(line: Line<'_>, alphabet: &Alphabet) -> Result<Row, Fault> {
    let text = line.source;
    let visible = skip_while(text, line.start, |byte| is_space(byte) || byte == b'>');
    let start = match text.as_bytes()[visible..] {
        [b'-' | b'*', b' ', next, ..] if is_opener(next) || is_quote(next) => visible + 2,
        _ if text[line.start..visible].contains('>') => visible,
        _ => line.start,
    };
    row_to_line_end(text, start, alphabet)
}

/// Reads a line such as `start = [8, 6, 7]`, `array([8, 6, 7])` or `Input: 8 6 7`, and returns the row after the label.
pub(crate) fn labelled_row(line: Line<'_>, alphabet: &Alphabet) -> Option<Row> {
    let label = line.text().find('=').or_else(|| line.text().rfind(':')).map_or(0, |end| end + 1);
    let value = skip_while(line.source, line.start + label, is_space);
    row_to_line_end(line.source, list_opener(line.source, value).unwrap_or(value), alphabet).ok()
}

fn row_to_line_end(text: &str, mut start: usize, alphabet: &Alphabet) -> Result<Row, Fault> {
    let first = skip_while(text, start, |byte| is_space(byte) || is_quote(byte));
    if text.as_bytes().get(first).copied().is_some_and(is_opener) {
        start = skip_while(text, first, |byte| is_space(byte) || is_opener(byte));
    }
    let mut row = Row::split(text, start, alphabet)?;
    let tail = skip_while(text, row.span.end, |byte| is_punctuation(byte) && !is_opener(byte));
    if tail < text.len() {
        if comment_end(text, tail) != Some(text.len()) {
            return Err(Fault::found(text, tail, 1, alphabet.expected));
        }
        row.comment = Some(tail..text.len());
    }
    Ok(row)
}
