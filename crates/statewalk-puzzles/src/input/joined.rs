//! Reads a board whose rows share a line: `[0 0 1; 0 0 0]`, `"001\n000"`, `8 6 7 / 2 5 4 / 3 0 1`.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::error::InputError;
use super::lines::lines;
use super::prose::could_be_row;
use super::row::{Fault, Row};
use super::surround;
use super::syntax::skip_while;
use super::table::Table;

const JOINTS: [&str; 5] = [";", "\\r\\n", "\\n", "/", "<br>"];

/// A stretch of `text` that holds `joint`, and no line end, bracket, quote or label.
pub(super) struct Joined<'a> {
    text: &'a str,
    span: Range<usize>,
    joint: &'static str,
}

impl<'a> Joined<'a> {
    /// The only stretch that begins with two rows, if no other line may be a row as well.
    pub(super) fn find(text: &'a str, alphabet: &Alphabet) -> Option<Self> {
        let stretches = JOINTS.into_iter().flat_map(|joint| Self::all(text, joint));
        let mut found = stretches.filter_map(|joined| Some((joined.width(alphabet)?, joined)));
        let (width, joined) = found.next()?;
        let mut others = lines(text).filter(|line| !line.span().contains(&joined.span.start));
        (found.next().is_none() && !others.any(|line| could_be_row(line.text(), width, alphabet)))
            .then_some(joined)
    }

    /// Reads the rows, and checks the text around them.
    pub(super) fn read(self, alphabet: &'a Alphabet) -> Result<Table<'a>, InputError> {
        let mut table = Table::new(self.text, alphabet);
        for row in self.rows(alphabet) {
            table.push(row.map_err(|fault| fault.in_text(self.text))?)?;
        }
        surround::check_closed(self.text, &self.span)?;
        let closer = usize::from(self.text[self.span.end..].starts_with([']', '"', '\'']));
        surround::check(table, self.span.start..self.span.end + closer)
    }

    fn all(text: &'a str, joint: &'static str) -> impl Iterator<Item = Self> {
        let is_inside = |byte: u8| !b"\n\r:=[]{}()\"'`".contains(&byte);
        let mut end = 0;
        std::iter::from_fn(move || {
            let at = end + text[end..].find(joint)?;
            let start = at - text[..at].bytes().rev().take_while(|&byte| is_inside(byte)).count();
            end = skip_while(text, at, is_inside);
            Some(Self { text, span: start..end, joint })
        })
    }

    fn rows(&self, alphabet: &Alphabet) -> impl Iterator<Item = Result<Row, Fault>> {
        let mut next = self.span.start;
        self.text[self.span.clone()].trim_end().split_terminator(self.joint).map(move |piece| {
            let start = next;
            next += piece.len() + self.joint.len();
            Row::split(&self.text[..start + piece.len()], start, alphabet)
        })
    }

    /// The width of the first two pieces, if they are rows and nothing else.
    fn width(&self, alphabet: &Alphabet) -> Option<usize> {
        let mut rows = self.rows(alphabet);
        let (first, second) = (rows.next()?.ok()?, rows.next()?.ok()?);
        let (width, written) = (first.width(), self.text[first.span].trim());
        // Between semicolons, `12` is one cell, and outside brackets so is `1,0`.
        let may_be_cell = self.joint == ";"
            && !written.contains(' ')
            && (!written.contains(',') || (width == 2 && !self.text[..self.span.start].ends_with('[')));
        (width > 1 && width == second.width() && !may_be_cell).then_some(width)
    }
}
