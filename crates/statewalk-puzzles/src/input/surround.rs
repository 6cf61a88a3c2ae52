//! Checks that the text around a list holds no more of the board, and takes the size that it states.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::changes::{self, changed};
use super::error::InputError;
use super::header::Header;
use super::lines::lines;
use super::locate::{find_list, row_closer};
use super::prose::is_comment;
use super::row::line_as_row;
use super::syntax::{OPENERS, depth, is_closer, is_quote, is_space, skip_while, string_end};
use super::table::Table;

const STRAY_ROW: &str = "expected every row inside the list, found one outside it; check the brackets";
pub(super) const SECOND_BOARD: &str = "expected one board, found what may be a second; keep one to a file";
pub(super) const UNCLOSED: &str = "the input is cut short: expected a closing bracket";

/// Finishes a `table` that was read from `list`, by judging all that lies outside it.
pub(super) fn check(mut table: Table<'_>, list: Range<usize>) -> Result<Table<'_>, InputError> {
    let (text, alphabet) = (table.text, table.alphabet);
    table.check_widths()?;
    if let Some(second) = find_list(text, list.end, alphabet)? {
        return Err(InputError::at(text, second, SECOND_BOARD));
    }
    if let Some(at) =
        row_before(&text[..list.start], alphabet).or_else(|| row_after(text, list.end, alphabet))
    {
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
        if is_above && table.header.take(line) {
            continue;
        }
        if is_above || line.start >= list.end {
            let width = line_as_row(line, alphabet).map_or(0, |row| row.width());
            if width > 1
                && (width >= table.width || width == previous_width)
                && !is_comment(line.text(), alphabet)
            {
                return Err(InputError::on(line, STRAY_ROW));
            }
            previous_width = width;
            table.skip(line.span());
            continue;
        }
        if line.start <= list.start {
            table.header.take_declared(line, list.start);
        }
        for beside in
            [line.start..list.start, list.end..line.end()].into_iter().filter(|span| !span.is_empty())
        {
            table.header.take_named(line, &text[beside.clone()]);
            table.skip(beside);
        }
    }
    Ok(table)
}

/// Checks the brackets around `rows` that are no list of lists, since MATLAB and R may transpose those.
pub(super) fn check_closed(text: &str, rows: &Range<usize>) -> Result<(), InputError> {
    let (before, after) = (&text[..rows.start], text[rows.end..].trim_start());
    if before.ends_with('[') && depth(text) > 0 {
        return Err(InputError::at(text, rows.end, UNCLOSED));
    }
    if (after.starts_with("]'") || after.starts_with("].'")) && !before.contains("'[") {
        return Err(changed(text, text.len() - after.len() + 1));
    }
    match before.rfind("matrix(c(").filter(|&at| !text[at..].contains("byrow")) {
        Some(at) => Err(InputError::at(text, at, "expected byrow = TRUE, since R fills a matrix by columns")),
        None => Ok(()),
    }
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
