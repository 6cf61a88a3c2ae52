//! Finds where a list of rows opens, among whatever words or code surround it.

use memchr::{memchr, memchr3};

use super::alphabet::Alphabet;
use super::error::InputError;
use super::lines::line_end;
use super::syntax::{
    OPENERS, assigned_name, is_among, is_closer, is_commented_out, is_opener, is_punctuation, is_space,
    list_opener, next_item, skip_trivia, skip_while, string_end, words,
};

/// The most brackets that may open one after the other.
const MAX_NESTING: usize = 64;

/// What programs call the lists of pairs that they keep beside a board.
const OTHER_DATA: [&str; 9] =
    ["dirs", "directions", "deltas", "moves", "offsets", "neighbors", "neighbours", "path", "queue"];

/// The opening bracket of the first list of rows from `at` on.
pub(super) fn find_list(text: &str, mut at: usize, alphabet: &Alphabet) -> Result<Option<usize>, InputError> {
    let mut nesting = 0;
    while let Some(distance) = memchr3(b'[', b'{', b'(', &text.as_bytes()[at..]) {
        let (opener, before) = (at + distance, &text[..at + distance]);
        nesting = if distance == 0 { nesting + 1 } else { 1 };
        if nesting > MAX_NESTING {
            let message = format!("the nesting of brackets passes the limit of {MAX_NESTING}");
            return Err(InputError::at(text, opener, message));
        }
        // Going on from the first item, and not from the bracket, reads no comment over and over.
        at = skip_trivia(text, opener + 1);
        let opens = opens_strings(text, opener, at, alphabet) || opens_lists(text, opener, at, alphabet);
        if opens && !is_among(assigned_name(before), &OTHER_DATA) {
            if !before.rsplit(['\n', '\r']).next().is_some_and(is_commented_out) {
                return Ok(Some(opener));
            }
            at = at.max(line_end(text, opener));
        }
    }
    Ok(None)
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
