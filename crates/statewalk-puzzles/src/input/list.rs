//! Reads a board written as a list of lists or of strings. A board has two levels, so nothing recurses.

use super::alphabet::Alphabet;
use super::error::InputError;
use super::row::{Fault, Row};
use super::surround;
use super::syntax::{is_space, list_opener, skip_trivia, skip_while, string_end};
use super::table::Table;

/// Calls after a row that change its type and not its cells.
const CONVERSIONS: [&str; 5] = [".toCharArray()", ".to_string()", ".to_owned()", ".to_vec()", ".into()"];

/// Reads the list that opens at `opener`, and checks the text around it.
pub(super) fn read<'a>(
    text: &'a str,
    opener: usize,
    alphabet: &'a Alphabet,
) -> Result<Table<'a>, InputError> {
    let (mut table, closer) = (Table::new(text, alphabet), closer_of(text, opener));
    let mut at = skip_comments(&mut table, opener + 1);
    while !text[at..].starts_with(closer) {
        let row = read_item(text, at, closer, alphabet)?;
        at = row.span.end + 1;
        at += CONVERSIONS.iter().find(|call| text[at..].starts_with(**call)).map_or(0, |call| call.len());
        table.push(row)?;
        at = skip_comments(&mut table, at);
        if text[at..].starts_with([',', ';']) {
            at = skip_comments(&mut table, at + 1);
        }
    }
    surround::check(table, opener..at + 1)
}

/// What closes the bracket or quote at `opener`.
fn closer_of(text: &str, opener: usize) -> char {
    match text.as_bytes()[opener] {
        b'[' => ']',
        b'{' => '}',
        b'(' => ')',
        quote => char::from(quote),
    }
}

fn skip_comments(table: &mut Table<'_>, at: usize) -> usize {
    let end = skip_trivia(table.text, at);
    table.skip(skip_while(table.text, at, is_space)..end);
    end
}

/// Reads the string or the list at `at`.
fn read_item(text: &str, at: usize, list_closer: char, alphabet: &Alphabet) -> Result<Row, InputError> {
    let quote = string_end(text, at);
    let Some(opener) = quote.map(|_| at).or_else(|| list_opener(text, at)) else {
        return Err(unexpected(text, at, &format!("a row or \"{list_closer}\"")));
    };
    let row = Row::split(&text[..quote.unwrap_or(text.len())], opener + 1, alphabet);
    let (row, closer) = (row.map_err(|fault| fault.in_text(text))?, closer_of(text, opener));
    let content = &text[row.span.clone()];
    if !text[row.span.end..].starts_with(closer) {
        return Err(unexpected(text, row.span.end, &format!("\"{closer}\" to end the row")));
    }
    // A spreadsheet's row may have what a list may not: `[,0,1]`, and Rust's `[0; 1]`.
    match content.find(';') {
        _ if quote.is_some() => Ok(row),
        _ if content.trim_start().starts_with(',') => Err(unexpected(text, row.span.start, "a cell")),
        Some(index) if row.width() == 2 && row.comment.is_none() => {
            Err(unexpected(text, row.span.start + index, "every cell to be written out"))
        }
        _ => Ok(row),
    }
}

fn unexpected(text: &str, at: usize, expected: &str) -> InputError {
    let at = skip_while(text, at, is_space);
    match &text[at..] {
        "" => InputError::at(
            text,
            text.trim_end().len(),
            format!("the input is cut short: expected {expected}"),
        ),
        rest => Fault::found(text, at, if rest.starts_with("...") { 3 } else { 1 }, expected).in_text(text),
    }
}
