//! Tells words, which may be skipped, from a row with mistakes in it, which may not.

use super::alphabet::Alphabet;
use super::syntax::{OPENERS, comment_end, is_among, is_filler, pattern, pieces, words};
use crate::board::MAX_SIDE;

/// What a byte becomes that is not UTF-8.
const GARBLED: char = '\u{FFFD}';

/// Whether `line` holds a word: three different letters together that are not cells.
/// Slips of the finger and stand-ins such as `OOlO` or `xxxx` do not get that far.
pub(crate) fn has_word(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let mut seen = ['\0'; 2];
    let mut weight = 0;
    for character in line.chars() {
        let letter = character.to_ascii_lowercase();
        // In a title from an older encoding, U+FFFD is a letter with an accent.
        if !character.is_alphabetic() && character != GARBLED {
            (seen, weight) = (['\0'; 2], 0);
        } else if !is_cell(character) && !seen.contains(&letter) {
            seen = [letter, seen[0]];
            // In East Asian scripts two characters make a word.
            weight += if character >= '\u{2E80}' { 2 } else { 1 };
            if weight >= 3 {
                return true;
            }
        }
    }
    false
}

/// Whether the whole of `line` is a comment in words.
pub(super) fn is_comment(line: &str, alphabet: &Alphabet) -> bool {
    let line = line.trim();
    let Some(end) = comment_end(line, 0) else { return false };
    // `#` may be a wall, so words or a number must follow it at once.
    let opening = line.trim_start_matches('#').strip_prefix(' ').unwrap_or("").trim_start();
    let is_worded = opening.starts_with(char::is_numeric)
        || opening.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    end == line.len() && (line.starts_with('/') || (is_worded && has_word(line, |c| alphabet.has(c))))
}

/// Whether `line` is part of a table's frame: `+---+---+`, `|---|:-:|`.
pub(super) fn is_rule(line: &str) -> bool {
    let rule = pattern!(r"^(?:\+[-+=|: ]+\+|\|* *[-+=:]{2,} *(?:\| *[-+=:]{2,} *)+\|*)$");
    line.trim().starts_with(['+', '-', '=', '|', ':'])
        && line.contains(['+', '|'])
        && rule.is_match(line.trim())
}

/// Whether `line`, which does not read as a row, might be meant as one of `width` cells.
pub(crate) fn could_be_row(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    !is_filler(line)
        && !is_comment(line, alphabet)
        && [line, before_comment(line)].iter().any(|part| resembles_row(part, width, alphabet))
        && !is_familiar(line, |character| alphabet.has(character))
}

fn before_comment(line: &str) -> &str {
    ["//", "/*", " # "].iter().fold(line, |code, opener| code.split(opener).next().unwrap_or(code))
}

fn resembles_row(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    // Taking only what follows a label leaves one number of a time of day.
    let value = |field| str::rsplit(field, [':', '=']).find(|part| !part.is_empty()).unwrap_or(field);
    let fields: Vec<&str> = pieces(line).map(value).take(2 * MAX_SIDE).collect();
    let cells: Vec<_> = fields.iter().filter(|field| alphabet.cell(field).is_some()).collect();
    let (symbols, characters) = count_symbols(line, alphabet);
    let is_list =
        line.contains(['[', '{']) && line.contains([',', ';']) && cells.len() >= width.div_ceil(2).max(2);
    let runs = pieces(line).filter(|it| it.chars().all(|c| alphabet.has(c) || c == GARBLED));
    let is_garbled = line.contains(OPENERS) && runs.flat_map(|it| it.matches(GARBLED)).count() > 1;
    if is_list || is_garbled || is_formula_error(line) || is_labelled_drawing(line, width, alphabet) {
        return true;
    } else if !has_word(line, |character| alphabet.has(character)) {
        let is_one_per_character = fields.len() == 1 || characters <= fields.len() + 1;
        let is_as_long =
            fields.len() == width || characters.abs_diff(width) <= usize::from(is_one_per_character);
        return characters > 0
            && (is_as_long || symbols * 2 >= characters || (cells.len() > 1 && line.contains(GARBLED)));
    }
    // Where a cell can have several digits, a year is no run of cells.
    let digits_run = alphabet.cell("10").is_none();
    let fits = |len| digits_run || alphabet.is_whole_board(len) || (len == width && width <= 3);
    let is_run = |it: &&str| alphabet.cell(it).is_none() && alphabet.is_run(it) && fits(it.len());
    let is_word = |it: &&str| alphabet.cell(it).is_none() && !it.bytes().all(|byte| byte.is_ascii_digit());
    let runs = fields.iter().copied().filter(is_run).map(str::len);
    let stretches = fields.split(is_word).map(<[_]>::len).chain(runs);
    let has_remark = stretches.max() >= Some(width.clamp(2, 6))
        || (digits_run && line.split(|c| !alphabet.has(c)).any(|run| run.len() >= width.clamp(4, 8)));
    let is_mostly_cells = (cells.len() * 2 > fields.len() && fields.len() + 1 >= width)
        || (symbols * 2 > characters && symbols + 1 >= width.max(3));
    // `NaN,NaN,NaN` and `free,wall,free` are rows, where names of columns would all differ.
    let repeats = (1..fields.len().min(4)).any(|index| fields[..index].contains(&fields[index]));
    let is_among_cells = width > 2 && !cells.is_empty() && line.contains([',', ';', '\t']);
    // Where cells are words themselves, a row with a slip has a word too.
    let has_spelled_cell = cells.iter().any(|cell| has_word(cell, |_| false));
    let has_words_for_cells = fields.len() == width && (repeats || is_among_cells || has_spelled_cell);
    has_remark || is_mostly_cells || has_words_for_cells
}

/// How many characters of `text` are cells, and how many are no punctuation.
fn count_symbols(text: &str, alphabet: &Alphabet) -> (usize, usize) {
    let characters = pieces(text).flat_map(str::chars);
    (characters.clone().filter(|&character| alphabet.has(character)).count(), characters.count())
}

/// Whether `line` is what a spreadsheet makes of a row such as `-d--`, which it takes for a formula.
pub(super) fn is_formula_error(line: &str) -> bool {
    pattern!(r#"^[\s,;"]*(?:Err:5|(?:#N/A|#[^ a-z]*[?!])[\s,;"]*$)"#).is_match(line)
}

/// Whether `line` is like `Input: -dx-`. Digits after a label are more often a number than a row.
fn is_labelled_drawing(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    let Some((_, value)) = line.rsplit_once([':', '=']) else { return false };
    let (symbols, characters) = count_symbols(value, alphabet);
    characters.abs_diff(width) <= 1
        && symbols >= characters.div_ceil(2).max(2)
        && !value.contains(char::is_numeric)
}

/// Whether `line` may be a row in which an editor put `…` for `...`, or a long dash for `--` or `---`.
pub(super) fn is_contracted(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    let is_mark = |character: char| match character {
        '…' | '‥' | '⋯' | GARBLED => alphabet.has('.'),
        '\u{2012}'..='\u{2015}' => alphabet.has('-'),
        _ => false,
    };
    let code = before_comment(line);
    let (label, row) = code.rsplit_once([':', '=', '>']).unwrap_or(("", code));
    let written: Vec<char> = pieces(row).flat_map(str::chars).take(width + 1).collect();
    // After other labels, as in `Output: …`, dots are a manner of speaking.
    let is_placed = words(label).next().is_none_or(|word| is_among(word, &["input", "row"]))
        || row.contains(['"', '\'', '[']);
    is_placed
        && written.len() <= width
        && written.iter().any(|&character| is_mark(character))
        && written.iter().all(|&character| is_mark(character) || alphabet.has(character))
}

/// Whether `line` is plainly something else than a row, however short or full of digits it is.
pub(crate) fn is_familiar(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let line = line.trim();
    let is_underline = |mark| !is_cell(mark) && line.len() > 1 && line.chars().all(|other| other == mark);
    let date = pattern!(r"^(?:(?:19|20)\d\d(?:[-/.]\d\d){2}|(?:\d\d[-/.]){2}(?:19|20)\d\d)(?:.*:.*|[,;]*)$");
    let is_fence = line.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_lowercase));
    let is_named = line.starts_with(char::is_alphabetic);
    let opens_list = is_named && line.ends_with(['[', '{', '(']) && line.contains('=');
    let is_legend = line.split(' ').nth(1) == Some("=") && line.matches(" = ").count() > 1;
    (is_named && line.ends_with(" ="))
        || ((opens_list || is_legend) && has_word(line, &is_cell))
        || is_among(line, &["end", "eof", "$", "hi", "ok", "up"])
        || ['-', '=', '~'].into_iter().any(is_underline)
        || (line.len() < 64 && (date.is_match(line) || line.starts_with("sep=") || is_fence))
}
