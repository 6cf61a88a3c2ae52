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

/// Reads the only stretch that begins with two rows. `None` if there is none, or another line may be a row too.
pub(super) fn read<'a>(text: &'a str, alphabet: &'a Alphabet) -> Option<Result<Table<'a>, InputError>> {
    let mut found = JOINTS.into_iter().flat_map(|joint| {
        stretches(text, joint)
            .filter_map(move |span| Some((width(text, &span, joint, alphabet)?, span, joint)))
    });
    let (width, span, joint) = found.next()?;
    let mut others = lines(text).filter(|line| !line.span().contains(&span.start));
    let is_alone = found.next().is_none() && !others.any(|line| could_be_row(line.text(), width, alphabet));
    is_alone.then(|| {
        let mut table = Table::new(text, alphabet);
        rows(text, &span, joint, alphabet)
            .try_for_each(|row| table.push(row.map_err(|it| it.in_text(text))?))?;
        surround::check_flat_list(&table, text[..span.start].ends_with('['))?;
        let closer = usize::from(text[span.end..].starts_with([']', '"', '\'']));
        surround::check(&mut table, span.start..span.end + closer)?;
        Ok(table)
    })
}

/// The stretches of `text` that hold `joint`, and no line end, bracket, quote or label.
fn stretches(text: &str, joint: &str) -> impl Iterator<Item = Range<usize>> {
    let is_inside = |byte: u8| !b"\n\r:=[]{}()\"'`".contains(&byte);
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end + text[end..].find(joint)?;
        end = skip_while(text, at, is_inside);
        Some(at - text[..at].bytes().rev().take_while(|&byte| is_inside(byte)).count()..end)
    })
}

fn rows(
    text: &str,
    span: &Range<usize>,
    joint: &str,
    alphabet: &Alphabet,
) -> impl Iterator<Item = Result<Row, Fault>> {
    let mut next = span.start;
    text[span.clone()].trim_end().split_terminator(joint).map(move |piece| {
        let start = next;
        next += piece.len() + joint.len();
        Row::split(&text[..start + piece.len()], start, alphabet)
    })
}

/// The width of the first two pieces of `span`, if they are rows and nothing else.
fn width(text: &str, span: &Range<usize>, joint: &str, alphabet: &Alphabet) -> Option<usize> {
    let mut rows = rows(text, span, joint, alphabet);
    let (first, second) = (rows.next()?.ok()?, rows.next()?.ok()?);
    let (width, written) = (first.width(), text[first.span].trim());
    // Between semicolons, `12` is one cell, and outside brackets so is `1,0`.
    let may_be_cell = joint == ";"
        && !written.contains(' ')
        && (!written.contains(',') || (width == 2 && !text[..span.start].ends_with('[')));
    (width > 1 && width == second.width() && !may_be_cell).then_some(width)
}
