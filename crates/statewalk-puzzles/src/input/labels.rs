//! Finds the numbers of rows and the names of columns, as pandas, R, spreadsheets and `cat -n` print them.
//!
//! Labels count up without a gap. As `0` and `1` are cells too, it takes more than that to be sure of them.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::lines::{Line, lines};
use super::prose::is_rule;
use super::row::line_as_row;
use super::syntax::{is_among, is_blank, is_punctuation, number, pattern, skip_while, words};

const ROW_NUMBERS: &str = "skipped the numbers of the rows";
const COLUMN_NAMES: &str = "skipped the names of the columns";

/// What may stand above the row numbers.
const CORNERS: [&str; 5] = ["index", "row", "id", "#", "unnamed"];

/// What may stand before the number of a column.
const STEMS: [&str; 8] = ["", "c", "v", "x", "col", "col_", "column", "column_"];

/// The number at the start of a line.
struct Label {
    number: usize,
    /// With its punctuation, and the separator after it.
    span: Range<usize>,
    /// Whether it is written as no cell is: `3:`, `3)`, `[3,]`.
    is_marked: bool,
    is_cell: bool,
}

impl Label {
    fn of(line: Line<'_>, alphabet: &Alphabet) -> Option<Self> {
        let start = skip_while(line.source, line.start, |byte| b" \t,;|".contains(&byte));
        let label = pattern!(r#"^(?:"(\d+)"|\[(\d+),\]|(?:[Rr]ow )?(\d{1,7})[:).]?)(?: *[\t,;|]| +)"#);
        // Matching is slow, and a row of cells that run together needs none.
        line.source[start..].bytes().take(16).find(|&byte| is_punctuation(byte))?;
        let found = label.captures(&line.source[start..])?;
        let (whole, digits) = (&found[0], found.iter().skip(1).flatten().next()?.as_str());
        let (is_marked, is_cell) = (whole.contains([':', ')', ']']), alphabet.cell(digits).is_some());
        Some(Self { number: number(digits)?, span: start..start + whole.len(), is_marked, is_cell })
    }
}

/// Where the labels are, each with its note.
pub(crate) fn find(text: &str, alphabet: &Alphabet) -> Vec<(Range<usize>, &'static str)> {
    let mut rows = lines(text).filter(|line| !is_blank(line.text()) && !is_rule(line.text()));
    let mut above = Line::default();
    while let Some(line) = rows.next() {
        let (names, heading) = (count_names(above.text()), (above.span(), COLUMN_NAMES));
        let rows = std::iter::once(line).chain(rows.clone());
        if let Some(width) = numbered_width(rows.clone(), names, alphabet) {
            let numbers = counting(rows, alphabet).map(|label| (label.span, ROW_NUMBERS));
            return numbers.chain((names == Some(width)).then_some(heading)).collect();
        }
        if names.is_some()
            && are_no_cells(above.text(), alphabet)
            && names == width_from(line, line.start, alphabet)
        {
            return vec![heading];
        }
        above = line;
    }
    Vec::new()
}

/// The labels of `rows`, for as long as they count up from 0 or 1.
fn counting<'a>(rows: impl Iterator<Item = Line<'a>>, alphabet: &Alphabet) -> impl Iterator<Item = Label> {
    rows.map_while(|line| Label::of(line, alphabet)).scan(None, |next, label| {
        let follows = next.map_or(label.number <= 1, |next| label.number == next);
        *next = Some(label.number + 1);
        follows.then_some(label)
    })
}

/// The number of cells in the first of `rows`, if they are numbered beyond doubt.
fn numbered_width<'a>(
    rows: impl Iterator<Item = Line<'a>> + Clone,
    names: Option<usize>,
    alphabet: &Alphabet,
) -> Option<usize> {
    let mut labels = counting(rows.clone(), alphabet);
    let (first, second) = (labels.next()?, labels.next()?);
    let width = width_from(rows.clone().next()?, first.span.end, alphabet)?;
    // Two names may be `0 1`, a row that lacks a cell. One label that is no cell may be a slip.
    let is_sure = (first.is_marked && second.is_marked)
        || (names == Some(width) && width > 2)
        || alphabet.is_whole_board(width)
        || counting(rows, alphabet).take(4).filter(|label| !label.is_cell).count() > 1;
    is_sure.then_some(width)
}

fn width_from(line: Line<'_>, start: usize, alphabet: &Alphabet) -> Option<usize> {
    line_as_row(Line { start, ..line }, alphabet).ok().map(|row| row.width())
}

/// How many names `line` has, if they count up as a table's do: `0 1 2`, `1 2 3`, `A B C` or `c1 c2 c3`.
fn count_names(line: &str) -> Option<usize> {
    // Spares the walk along a row of cells that run together.
    line.bytes().take(64).find(|&byte| is_punctuation(byte))?;
    let mut names = words(line).peekable();
    let corner = names.next_if(|name| is_among(name, &CORNERS));
    // Reading back its own CSV, pandas calls the column of row numbers "Unnamed: 0".
    names.next_if(|_| corner == Some("Unnamed"));
    let (stem, first) = column(names.next()?).filter(|&(_, first)| first <= 1)?;
    names.try_fold(1, |count, name| (column(name)? == (stem, first + count)).then_some(count + 1))
}

/// The stem and the number of a column's name.
fn column(name: &str) -> Option<(&'static str, usize)> {
    if let &[letter @ (b'a'..=b'z' | b'A'..=b'Z')] = name.as_bytes() {
        return Some(("letter", usize::from(letter.to_ascii_lowercase() - b'a') + 1));
    }
    let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
    let number = name[stem.len()..].parse().ok()?;
    Some((STEMS.into_iter().find(|known| stem.eq_ignore_ascii_case(known))?, number))
}

/// Whether `names` cannot be a row with a slip in it, nor a size or a position.
fn are_no_cells(names: &str, alphabet: &Alphabet) -> bool {
    words(names).nth(2).is_some()
        && words(names).take(4).filter(|name| alphabet.cell(name).is_none()).count() > 1
}
