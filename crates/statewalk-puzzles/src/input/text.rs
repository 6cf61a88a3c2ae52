//! Undoes what editors and web pages do to the characters of a text.

use std::borrow::Cow;

use memchr::memchr_iter;

use super::error::{InputError, grouped};
use super::syntax::is_blank;

/// Judging a line takes far longer than reading a cell. No input needs this many, but a list with a cell to a line.
const MAX_LINES: usize = 4_000_000;

/// The text with ASCII in place of typographic spaces, quotes and frames, and without invisible marks.
pub(crate) fn clean(text: &str) -> Result<Cow<'_, str>, InputError> {
    // DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    let text = if text.is_ascii() { Cow::Borrowed(text) } else { text.chars().filter_map(plain).collect() };
    if is_blank(&text) {
        return Err(InputError::new("the input is empty"));
    }
    Ok(text)
}

/// Long dashes and `…` stay as they are, as each may stand for several cells.
pub(crate) fn plain(character: char) -> Option<char> {
    Some(match character {
        '\0'..='\x7F' => character,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{FE0E}' | '\u{FE0F}' | '\u{FEFF}' => return None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '‘' | '’' | '‚' | '‹' | '›' | '′' | '´' => '\'',
        '“' | '”' | '„' | '«' | '»' | '″' => '"',
        '\u{2010}' | '\u{2011}' | '\u{2212}' => '-',
        '│' | '┃' | '║' => '|',
        '─' | '━' | '═' => '=',
        '\u{250C}'..='\u{254B}' | '\u{2552}'..='\u{2570}' => '+',
        // The full-width forms of East Asian keyboards.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFEE0)?,
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// Fails if `text` has too many lines to judge each.
pub(crate) fn check_line_count(text: &str) -> Result<(), InputError> {
    if [b'\n', b'\r'].into_iter().any(|end| memchr_iter(end, text.as_bytes()).count() > MAX_LINES) {
        return Err(InputError::new(format!("the input passes the limit of {} lines", grouped(MAX_LINES))));
    }
    Ok(())
}
