//! The punctuation that lists, spreadsheets and source code have in common.

use super::lines::line_end;

/// The longest name of a type or function that may stand before a row.
const MAX_CONSTRUCTOR: usize = 48;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];

/// A regular expression, which is compiled at its first use.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::OnceLock<regex_lite::Regex> = std::sync::OnceLock::new();
        COMPILED.get_or_init(|| regex_lite::Regex::new($source).expect("the pattern is valid"))
    }};
}
pub(crate) use pattern;

pub(super) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(super) const fn is_separator(byte: u8) -> bool {
    matches!(byte, b',' | b';' | b'|')
}

pub(super) const fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

pub(super) const fn is_opener(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

pub(super) const fn is_closer(byte: u8) -> bool {
    matches!(byte, b']' | b'}' | b')')
}

/// Whether `byte` is any of the above, and so no part of a cell or a word. Every byte of a board is asked, hence the table.
#[inline]
pub(super) fn is_punctuation(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut b) = ([false; 256], 0);
        while b < 128 {
            table[b as usize] = is_space(b) || is_separator(b) || is_quote(b) || is_opener(b) || is_closer(b);
            b += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

pub(super) fn in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether `text` is empty, or a spreadsheet's row of empty cells.
pub(crate) fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| is_space(byte) || is_separator(byte) || byte == b'"')
}

/// Whether `text` is only punctuation, which holds nothing to tell the user of.
pub(super) fn is_filler(text: &str) -> bool {
    text.bytes().all(|byte| is_punctuation(byte) && byte != b'`')
}

pub(super) fn is_commented_out(line: &str) -> bool {
    ["//", "#"].iter().any(|opener| line.trim_start().starts_with(opener))
}

pub(super) fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// A leading zero marks a row of digits, and not a number.
pub(super) fn number(word: &str) -> Option<usize> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits && (word == "0" || !word.starts_with('0'))).then(|| word.parse().unwrap_or(usize::MAX))
}

/// What stands between the punctuation of `line`.
pub(crate) fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|character| u8::try_from(character).is_ok_and(is_punctuation))
        .filter(|piece| !piece.is_empty())
}

/// As [`pieces`], with a label apart from its value.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    pieces(line).flat_map(|piece| piece.split([':', '='])).filter(|word| !word.is_empty())
}

/// The offset of the first byte from `at` on that is not `wanted`.
pub(super) fn skip_while(text: &str, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    at + text.as_bytes()[at..].iter().take_while(|&&byte| wanted(byte)).count()
}

/// The offset of the item that follows `at` in a list.
pub(super) fn next_item(text: &str, at: usize) -> usize {
    skip_while(text, at, |byte| is_space(byte) || byte == b',')
}

/// The offset after spaces and comments.
pub(super) fn skip_trivia(text: &str, at: usize) -> usize {
    let mut at = skip_while(text, at, is_space);
    while let Some(end) = comment_end(text, at) {
        at = skip_while(text, end, is_space);
    }
    at
}

/// The end of the comment that begins at `at`, where no cell can stand.
pub(super) fn comment_end(text: &str, at: usize) -> Option<usize> {
    match &text.as_bytes()[at..] {
        [b'/', b'/', ..] | [b'#', ..] => Some(line_end(text, at)),
        [b'/', b'*', ..] => Some(text[at + 2..].find("*/").map_or(text.len(), |length| at + length + 4)),
        _ => None,
    }
}

/// The closing quote of the string that opens at `at`, on the same line.
pub(super) fn string_end(text: &str, at: usize) -> Option<usize> {
    let quote = *text.as_bytes().get(at).filter(|&&byte| is_quote(byte))?;
    let end = at + 1 + memchr::memchr3(quote, b'\n', b'\r', &text.as_bytes()[at + 1..])?;
    (text.as_bytes()[end] == quote).then_some(end)
}

/// The bracket that opens a list at `at`, past any `vec!`, `new int[]`, `[]int` or `listOf` before it.
pub(super) fn list_opener(text: &str, at: usize) -> Option<usize> {
    let ahead = &text.as_bytes()[at..text.len().min(at + MAX_CONSTRUCTOR)];
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.:<>!& ".contains(byte);
    ahead.first().filter(|&&first| first.is_ascii_alphabetic() || first == b'&' || is_opener(first))?;
    let typed = ahead.iter().take_while(|byte| in_name(byte) || b"[]".contains(byte)).count();
    if ahead.get(typed) == Some(&b'{') && ahead[..typed].iter().any(u8::is_ascii_alphabetic) {
        return Some(at + typed);
    }
    let name = ahead.iter().take_while(|byte| in_name(byte)).count();
    // After a plain name, a square bracket is an index.
    let opens =
        matches!((&ahead[..name], ahead.get(name)?), ([] | [.., b'!' | b'&'], b'[') | (_, b'(' | b'{'));
    opens.then_some(at + name)
}

/// The name in `grid =`, `int grid[2][3] =` or `"grid":`, at the end of `declaration`.
pub(super) fn assigned_name(declaration: &str) -> &str {
    let Some(declared) = declaration.trim_end().strip_suffix(['=', ':']) else { return "" };
    let mut declared = declared.trim_end_matches([' ', ':', '"']);
    if declared.ends_with(']') {
        declared = declared.trim_end_matches(|c: char| c.is_ascii_digit() || "[]".contains(c));
    }
    &declared[declared.trim_end_matches(in_name).len()..]
}

/// How many more brackets `text` opens than it closes.
pub(super) fn depth(text: &str) -> isize {
    text.bytes().map(|byte| isize::from(is_opener(byte)) - isize::from(is_closer(byte))).sum()
}
