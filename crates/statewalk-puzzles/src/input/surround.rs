//! Checks that the text around a list holds no more of the board, and takes the size that it states.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::changes;
use super::error::InputError;
use super::header::Header;
use super::lines::lines;
use super::list::{self, row_closer};
use super::prose::is_comment;
use super::row::line_as_row;
use super::syntax::{OPENERS, depth, is_closer, is_quote, is_space, skip_while, string_end};
use super::table::Table;

const STRAY_ROW: &str = "expected every row inside the list, found one outside it; check the brackets";
pub(super) const SECOND_BOARD: &str = "expected one board, found what may be a second; keep one to a file";

/// Judges all that lies outside the `list` that `table` was read from.
pub(super) fn check(table: &mut Table<'_>, list: Range<usize>) -> Result<(), InputError> {
    let (text, alphabet) = (table.text, table.alphabet);
    table.check_widths()?;
    if let Some(second) = list::find(text, list.end, alphabet) {
        return Err(InputError::at(text, second, SECOND_BOARD));
    }
    if let Some(at) = row_before(&text[..list.start], alphabet).or(row_after(text, list.end, alphabet)) {
        return Err(InputError::at(text, at, STRAY_ROW));
    }
    changes::check(text, &list)?;

    let mut previous_width = 0;
    for line in lines(text) {
        let is_above = line.end() <= list.start;
        if is_above && line.text().trim_start().starts_with([']', '}']) {
            // Any numbers so far were the items of another list.
            table.header = Header::default();
        }
        if !is_above && line.start < list.end {
            table.header.take_declared(line, list.start.max(line.start));
            for beside in
                [line.start..list.start, list.end..line.end()].into_iter().filter(|it| !it.is_empty())
            {
                table.header.take_named(line, &text[beside.clone()]);
                table.skip(beside);
            }
        } else if !(is_above && table.header.take(line)) {
            let width = line_as_row(line, alphabet).map_or(0, |row| row.width());
            let is_row = width > 1 && (width >= table.width || width == previous_width);
            if is_row && !is_comment(line.text(), alphabet) {
                return Err(InputError::on(line, STRAY_ROW));
            }
            previous_width = width;
            table.skip(line.span());
        }
    }
    Ok(())
}

/// Checks the code around rows that are no list of lists, and if they are `in_list`, that it is closed.
pub(super) fn check_flat_list(table: &Table<'_>, in_list: bool) -> Result<(), InputError> {
    let rows = table.rows[0].0.start..table.rows[table.height() - 1].0.end;
    if in_list && depth(table.text) > 0 {
        return Err(InputError::at(table.text, rows.end, "the input is cut short: a bracket never closes"));
    }
    changes::check_not_transposed(table.text, &rows)
}

/// Finds a row that a misplaced bracket left `before` the list: `[0,0],[[0,0],[0,0]]`.
fn row_before(before: &str, alphabet: &Alphabet) -> Option<usize> {
    let before = before.trim_end_matches(|c: char| c.is_whitespace() || OPENERS.contains(&c));
    let item = before.strip_suffix(',')?.trim_end();
    let opener = match item.bytes().last()? {
        last if is_closer(last) => item.rfind(OPENERS)?,
        last if is_quote(last) => item[..item.len() - 1].rfind(['"', '\''])?,
        _ => return None,
    };
    row_closer(item, opener, alphabet).map(|_| opener)
}

/// Finds a row after the list's `end`, which is not the key of an object: `[[0,0]],[0,0]]`.
fn row_after(text: &str, end: usize, alphabet: &Alphabet) -> Option<usize> {
    let next = skip_while(text, end, |byte| is_space(byte) || byte == b',' || is_closer(byte));
    let string = || string_end(text, next).filter(|close| !text[close + 1..].trim_start().starts_with(':'));
    let limit = if text[next..].starts_with(OPENERS) { text.len() } else { string()? };
    row_closer(&text[..limit], next, alphabet).map(|_| next)
}
