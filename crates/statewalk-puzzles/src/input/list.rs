//! Finds and reads a board written as a list of lists or of strings. A board has two levels, so nothing recurses.

use std::ops::Range;

use memchr::{memchr, memchr3};

use super::alphabet::Alphabet;
use super::error::InputError;
use super::lines::{line_end, line_start};
use super::row::{Fault, Row};
use super::syntax::{
    OPENERS, assigned_name, is_among, is_closer, is_commented_out, is_opener, is_punctuation, is_space,
    list_opener, next_item, skip_trivia, skip_while, string_end, words,
};
use super::table::Table;

/// What programs call the lists of pairs that they keep beside a board.
const OTHER_DATA: [&str; 9] =
    ["dirs", "directions", "deltas", "moves", "offsets", "neighbors", "neighbours", "path", "queue"];

/// Calls after a row that change its type and not its cells.
const CONVERSIONS: [&str; 5] = [".toCharArray()", ".to_string()", ".to_owned()", ".to_vec()", ".into()"];

/// The opening bracket of the first list of rows from `at` on.
pub(super) fn find(text: &str, mut at: usize, alphabet: &Alphabet) -> Option<usize> {
    loop {
        let opener = at + memchr3(b'[', b'{', b'(', &text.as_bytes()[at..])?;
        // Going on from the first item, and not from the bracket, reads no comment over and over.
        at = skip_trivia(text, opener + 1);
        let opens = opens_strings(text, opener, at, alphabet) || opens_lists(text, opener, at, alphabet);
        if opens && !is_among(assigned_name(&text[..opener]), &OTHER_DATA) {
            if !is_commented_out(&text[line_start(text, opener)..opener]) {
                return Some(opener);
            }
            at = at.max(line_end(text, opener));
        }
    }
}

/// Whether the list at `opener`, whose first item is at `item`, is like `[[0, 1], …`.
fn opens_lists(text: &str, opener: usize, item: usize, alphabet: &Alphabet) -> bool {
    let Some(inner) = list_opener(text, item) else { return false };
    let Some(closer) = row_closer(text, inner, alphabet) else { return false };
    let next = next_item(text, text.len().min(closer + 1));
    // Code and prose are full of parentheses, so there it takes a second row to be a board.
    !(text[opener..].starts_with('(') || text[inner..].starts_with('('))
        || list_opener(text, next).is_some()
        || (text[closer..next].contains(',') && text[next..].starts_with(['#', '/']))
}

/// Where the list at `opener` ends, if it is flat and about half of its first items are cells.
pub(super) fn row_closer(text: &str, opener: usize, alphabet: &Alphabet) -> Option<usize> {
    let end = skip_while(text, opener + 1, |byte| !is_opener(byte) && !is_closer(byte));
    let content = &text[opener + 1..end];
    let items: Vec<&str> = words(content).take(8).collect();
    let cells =
        items.iter().filter(|item| alphabet.cell(item).is_some() || mostly_cells(item, alphabet)).count();
    // `[u8; 6]` is a type, and `[0; 6]` no row that is written out.
    let repeats = items.len() == 2 && content.contains(';');
    (cells > 0 && cells * 2 >= items.len() && !repeats && !text[end..].starts_with(OPENERS)).then_some(end)
}

/// Whether the list at `opener`, whose first item is at `item`, is like `["-d-", …`.
fn opens_strings(text: &str, opener: usize, item: usize, alphabet: &Alphabet) -> bool {
    let Some(close) = string_end(text, item) else { return false };
    let (bytes, content) = (text.as_bytes(), &text[item + 1..close]);
    let after = skip_while(text, close + 1, is_space);
    if !mostly_cells(content, alphabet) || text[after..].starts_with(':') {
        return false;
    }
    if content.len() == 1 || alphabet.cell(content).is_some() && !alphabet.is_run(content) {
        // Single cells are rows only if no other list follows or comes before to be a row itself.
        let other = |part| memchr(bytes[opener], part).is_some();
        return bytes[opener] != b'(' && !other(&bytes[opener + 1..]) && !other(&bytes[..opener]);
    }
    bytes[opener] != b'(' || string_end(text, next_item(text, after)).is_some()
}

fn mostly_cells(text: &str, alphabet: &Alphabet) -> bool {
    let sample = text.bytes().filter(|&byte| !is_punctuation(byte)).take(64);
    sample.clone().filter_map(|byte| alphabet.symbol(byte)).count() * 2 > sample.count()
}

/// Fills `table` from the list that opens at `opener`, and returns the list's place.
pub(super) fn read(table: &mut Table<'_>, opener: usize) -> Result<Range<usize>, InputError> {
    let (text, closer) = (table.text, closer_of(table.text, opener));
    let mut at = skip_comments(table, opener + 1);
    while !text[at..].starts_with(closer) {
        let row = read_item(text, at, closer, table.alphabet)?;
        at = row.span.end + 1;
        at += CONVERSIONS.iter().find(|call| text[at..].starts_with(**call)).map_or(0, |call| call.len());
        table.push(row)?;
        at = skip_comments(table, at);
        if text[at..].starts_with([',', ';']) {
            at = skip_comments(table, at + 1);
        }
    }
    Ok(opener..at + 1)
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
    if at == text.len() {
        return InputError::at(
            text,
            text.trim_end().len(),
            format!("the input is cut short: expected {expected}"),
        );
    }
    Fault::found(text, at, if text[at..].starts_with("...") { 3 } else { 1 }, expected).in_text(text)
}
