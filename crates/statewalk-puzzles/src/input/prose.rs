//! Tells words, which may be skipped, from a row with mistakes in it, which may not.

use super::alphabet::Alphabet;
use super::syntax::{OPENERS, comment_end, is_among, is_filler, pattern, pieces, words};

/// What is left of characters in another encoding: U+FFFD, and of opening quotes in UTF-16 without its mark.
const GARBLED: [char; 3] = ['�', '\x18', '\x1C'];

/// Whether `line` holds a word: three different letters together that are not cells.
/// Slips of the finger and stand-ins such as `OOlO` or `xxxx` do not get that far.
pub(crate) fn has_word(line: &str, is_cell: impl Fn(char) -> bool) -> bool {
    let mut seen = ['\0'; 2];
    let mut weight = 0;
    for character in line.chars() {
        let letter = character.to_ascii_lowercase();
        // In a title from an older encoding, U+FFFD is a letter with an accent.
        if !character.is_alphabetic() && character != '\u{FFFD}' {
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
    let line = line.trim();
    if !line.bytes().all(|byte| b"+-=|: ".contains(&byte)) {
        return false;
    }
    let framed = line.len() > 2 && line.starts_with('+') && line.ends_with('+');
    let mut columns = line.trim_matches('|').split('|').map(str::trim);
    framed || (columns.clone().count() > 1 && columns.all(|column| column.len() > 1 && !column.contains(' ')))
}

/// Whether `line`, which does not read as a row, might be meant as one of `width` cells.
pub(crate) fn could_be_row(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    !is_filler(line)
        && !is_comment(line, alphabet)
        && resembles_row(line, width, alphabet)
        && !is_familiar(line, alphabet)
}

fn resembles_row(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    let tally = Tally::of(line, width, alphabet);
    let is_list = line.contains(['[', '{']) && line.contains([',', ';']);
    let lists_cells = is_list && tally.cell_fields >= width.div_ceil(2).max(2);
    let runs = pieces(line).filter(|it| it.chars().all(|c| alphabet.has(c) || GARBLED.contains(&c)));
    let is_garbled_list = line.contains(GARBLED)
        && line.contains(OPENERS)
        && runs.flat_map(|it| it.matches(GARBLED)).count() > 1;
    if lists_cells || is_garbled_list || is_formula_error(line) || is_labelled_drawing(line, width, alphabet)
    {
        return true;
    }
    if has_word(line, |character| alphabet.has(character)) {
        let has_remark = tally.longest_stretch >= width.clamp(2, 6) || tally.longest_run >= width.clamp(4, 8);
        let mostly_cells = (tally.cell_fields * 2 > tally.fields && tally.fields + 1 >= width)
            || (tally.cell_characters * 2 > tally.characters && tally.cell_characters + 1 >= width.max(3));
        let among_cells = width > 2 && tally.cell_fields > 0 && line.contains([',', ';', '\t']);
        let words_for_cells = tally.fields == width && (among_cells || repeats_a_field(line));
        // Where cells are words themselves, a row with a slip has a word too.
        let has_spelled_cell = tally.fields == width && tally.word_cells > 0;
        return has_remark || mostly_cells || words_for_cells || has_spelled_cell;
    }
    let is_one_per_character = tally.fields == 1 || tally.characters <= tally.fields + 1;
    let is_as_long = tally.fields == width || (is_one_per_character && tally.characters.abs_diff(width) <= 1);
    tally.characters > 0
        && ((tally.cell_fields > 1 && line.contains(GARBLED))
            || tally.cell_characters * 2 >= tally.characters
            || is_as_long
            || tally.characters == width)
}

/// Whether `line` is what a spreadsheet makes of a row such as `-d--`, which it takes for a formula.
pub(super) fn is_formula_error(line: &str) -> bool {
    pattern!(r#"^[\s,;"]*(?:Err:5|(?:#N/A|#[^ a-z]*[?!])[\s,;"]*$)"#).is_match(line)
}

/// Whether `line` is like `Input: -dx-`. Digits after a label are more often a number than a row.
fn is_labelled_drawing(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    let Some((_, value)) = line.rsplit_once([':', '=']) else { return false };
    let tally = Tally::of(value, width, alphabet);
    tally.characters.abs_diff(width) <= 1
        && tally.cell_characters >= tally.characters.div_ceil(2).max(2)
        && !value.contains(|character: char| character.is_ascii_digit())
}

/// Whether `line` may be a row in which an editor put `…` for `...`, or a long dash for `--` or `---`.
pub(super) fn is_contracted(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    // In UTF-16 without a byte order mark, `&` and the control are what is left of them.
    let is_mark = |character: char| match character {
        '…' | '‥' | '⋯' | '\u{FFFD}' | '&' => alphabet.has('.'),
        '\u{2012}'..='\u{2015}' | '\x14' => alphabet.has('-'),
        _ => false,
    };
    let code =
        ["//", "/*", " # "].iter().fold(line, |code, opener| code.split(opener).next().unwrap_or(code));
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

/// `NaN,NaN,NaN` and `free,wall,free` are rows, where names of columns would all differ.
fn repeats_a_field(line: &str) -> bool {
    let first: Vec<&str> = words(line).take(4).collect();
    (1..first.len()).any(|index| first[..index].contains(&first[index]))
}

/// Whether `line` is plainly something else than a row, however short or full of digits it is.
fn is_familiar(line: &str, alphabet: &Alphabet) -> bool {
    let line = line.trim();
    let is_underline =
        |mark| !alphabet.has(mark) && line.len() > 1 && line.chars().all(|other| other == mark);
    let is_named = line.starts_with(char::is_alphabetic);
    let opens_list = is_named && line.ends_with(['[', '{', '(']) && line.contains('=');
    let is_legend = line.split(' ').nth(1) == Some("=") && line.matches(" = ").count() > 1;
    (is_named && line.ends_with(" ="))
        || ((opens_list || is_legend) && has_word(line, |character| alphabet.has(character)))
        || is_among(line, &["end", "eof", "$", "hi", "ok", "up"])
        || ['-', '=', '~'].into_iter().any(is_underline)
        || is_date(line)
}

/// Whether `line` is `2024-01-10` or `10/01/2024`, perhaps with a time or empty cells after it.
fn is_date(line: &str) -> bool {
    let (date, time) = line.trim_end_matches([',', ';']).split_at_checked(10).unwrap_or_default();
    let parts: Vec<&str> = date.split(['-', '/', '.']).collect();
    let is_year = |part: &&str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    parts.len() == 3 && parts.iter().any(is_year) && (time.is_empty() || time.contains(':'))
}

/// How much of a line is made of cells.
#[derive(Default)]
struct Tally {
    characters: usize,
    cell_characters: usize,
    fields: usize,
    cell_fields: usize,
    /// The cells that are written as words, such as `true`.
    word_cells: usize,
    /// The most cells or numbers in neighbouring fields, or cells that make up one field.
    longest_stretch: usize,
    /// The most cells together within a field, other than the digits of a number.
    longest_run: usize,
}

impl Tally {
    fn of(line: &str, width: usize, alphabet: &Alphabet) -> Self {
        let mut tally = Self::default();
        let mut stretch = 0;
        // Where a cell can have several digits, a year is no run of cells.
        let digits_run = alphabet.cell("10").is_none();
        for field in pieces(line) {
            // Taking only what follows a label leaves one number of a time of day.
            let value = field.rsplit([':', '=']).find(|part| !part.is_empty()).unwrap_or(field);
            let is_cell = alphabet.cell(value).is_some();
            let fits = alphabet.is_whole_board(value.len()) || (value.len() == width && width <= 3);
            let is_run = !is_cell && alphabet.is_run(value) && (digits_run || fits);
            stretch =
                if is_cell || value.bytes().all(|byte| byte.is_ascii_digit()) { stretch + 1 } else { 0 };
            tally.longest_stretch =
                tally.longest_stretch.max(stretch).max(if is_run { value.len() } else { 0 });
            tally.fields += 1;
            tally.cell_fields += usize::from(is_cell);
            tally.word_cells += usize::from(is_cell && has_word(value, |_| false));
            let mut run = 0;
            for character in field.chars() {
                let is_symbol = alphabet.has(character);
                run = if is_symbol && digits_run { run + 1 } else { 0 };
                tally.longest_run = tally.longest_run.max(run);
                tally.characters += 1;
                tally.cell_characters += usize::from(is_symbol);
            }
        }
        tally
    }
}
