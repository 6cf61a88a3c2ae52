//! Puts dots where a maze has spaces for floor, since the shared reader takes a space for a gap between cells.

use std::iter;
use std::ops::Range;

use statewalk::StopReason;

use crate::board::MAX_SIDE;
use crate::error::PuzzleError;
use crate::input::{InputError, Line, Notes, check_line_count, lines};

const WALLS: [char; 2] = ['#', '@'];

/// A text with dots for its floor. What was there keeps its line and column.
pub(super) struct Dotted {
    pub(super) text: String,
    pub(super) notes: Notes,
}

/// The dotted `text`, or `None` if no space in it is floor.
pub(super) fn dot_the_floor(text: &str) -> Result<Option<Dotted>, InputError> {
    if !text.contains(' ') || check_line_count(text).is_err() {
        return Ok(None);
    }
    match Drawing::find(text) {
        Some(drawing) => {
            Spacing::of(drawing.written_rows()).map(|spacing| drawing.dotted(text, spacing)).transpose()
        }
        None => dot_strings(text),
    }
}

fn is_drawn(text: &str) -> bool {
    text.bytes().all(|byte| b" #@.WSGEsge123456789".contains(&byte))
}

/// Whether `text` is a row beyond doubt. Numbers alone may be a size.
fn is_row(text: &str) -> bool {
    is_drawn(text) && text.bytes().any(|byte| byte != b' ' && !byte.is_ascii_digit())
}

/// The lines without the tabs around them, or the `> ` of a quotation.
fn bare_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).map(|line| {
        let row = line.text().trim_start_matches('\t').trim_start_matches("> ");
        let start = line.end() - row.len();
        Line { start, source: &text[..start + row.trim_end_matches('\t').len()], ..line }
    })
}

fn indent(row: &str) -> usize {
    row.len() - row.trim_start().len()
}

/// How the cells of a maze with spaces for floor are set out.
#[derive(Clone, Copy)]
struct Spacing {
    /// The characters from one cell to the next: 1, or 2 where a space parts them.
    stride: usize,
    /// Whether some floor is written as dots or digits.
    has_dots: bool,
}

impl Spacing {
    /// `None` if the spaces in `rows` only part or indent the cells.
    fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let any = |test: &dyn Fn(&str) -> bool| rows.clone().any(test);
        let count = |row: &str| row.bytes().filter(|&byte| byte != b' ').count();
        let first = rows.clone().next()?;
        let has_digits = any(&|row| row.contains(|c: char| c.is_ascii_digit()));
        let has_dots = has_digits || any(&|row| row.contains('.'));
        let is_apart = !any(&|row| row.as_bytes().windows(2).any(|pair| !pair.contains(&b' ')));
        let is_aligned = || !any(&|row| indent(row) != indent(first) || row.trim().contains("  "));
        if is_apart && !any(&|row| count(row) != count(first)) && (has_dots || is_aligned()) {
            return None;
        }
        let is_off_beat =
            |row: &str| row.bytes().skip((indent(first) + 1) % 2).step_by(2).any(|byte| byte != b' ');
        let is_spaced = !any(&is_off_beat) && any(&|row| row.contains("# # #") || row.contains("@ @ @"));
        let has_floor = match (has_dots, is_spaced) {
            (false, _) => any(&|row| {
                row.trim().contains(' ') || indent(row) != indent(first) || row.len() != count(row)
            }),
            (true, true) => any(&|row| row.trim().contains("   ")),
            // Among numbers, `12 3` is far more often two cells than four.
            (true, false) => {
                any(&|row| row.trim().contains(' ') || row == " ")
                    && (!has_digits || any(&|row| row.contains("##") || row.contains("@@")))
            }
        };
        has_floor.then_some(Self { stride: 1 + usize::from(is_spaced), has_dots })
    }

    /// Adds `row` to `text`, with dots for the cells in `columns` that are spaces or lie past its end.
    fn push(self, text: &mut String, row: &str, columns: Range<usize>) {
        let padded = row.chars().chain(iter::repeat_n(' ', columns.end.saturating_sub(row.len())));
        let is_cell = |at: usize| columns.contains(&at) && (at - columns.start).is_multiple_of(self.stride);
        text.extend(padded.enumerate().map(|(at, c)| if c == ' ' && is_cell(at) { '.' } else { c }));
    }
}

/// The lines of a maze that is written bare, a row to a line.
struct Drawing<'a> {
    /// From the first row to the last, with the blank lines but without words.
    lines: Vec<Line<'a>>,
    /// The columns that the written cells span.
    written: Range<usize>,
    /// Whether a wall runs along the top and the bottom, so that what lies outside is no floor.
    is_walled: bool,
    /// The length of every row, if they all have one and no wall bounds them. Spaces at the edges are then floor.
    exact_width: Option<usize>,
}

impl<'a> Drawing<'a> {
    fn find(text: &'a str) -> Option<Self> {
        let rows: Vec<_> = bare_lines(text).filter(|line| is_row(line.text())).take(MAX_SIDE + 1).collect();
        let (&first, &last) = (rows.first()?, rows.last()?);
        let left = rows.iter().map(|row| indent(row.text())).min()?;
        let written = left..rows.iter().map(|row| row.text().trim_end().len()).max()?;
        let is_wall = |line: Line<'_>| 3 * line.text().matches(WALLS).count() > written.len();
        let spans_all = |line: Line<'_>| line.text().trim().len() == written.len();
        let is_walled =
            rows.len() > 2 && [first, last].into_iter().all(|line| is_wall(line) && spans_all(line));
        let width = first.text().len();
        let exact_width = (!is_walled && rows.iter().all(|row| row.text().len() == width)).then_some(width);
        let is_part = |line: &Line<'_>| {
            let is_floor = exact_width == Some(line.text().len()) && line.text().trim().is_empty();
            // A row with a slip in it too, so that the error is about the slip and not about a space.
            let is_walled_in = line.text().trim().starts_with(WALLS) && line.text().trim().ends_with(WALLS);
            is_floor
                || ((first.number..=last.number).contains(&line.number)
                    && (is_drawn(line.text()) || is_walled_in))
        };
        let lines: Vec<_> = bare_lines(text).filter(is_part).take(2 * MAX_SIDE + 1).collect();
        // The reader names the limit.
        (lines.len() <= 2 * MAX_SIDE && written.end <= 2 * MAX_SIDE).then_some(Self {
            lines,
            written,
            is_walled,
            exact_width,
        })
    }

    fn written_rows(&self) -> impl Iterator<Item = &'a str> + Clone {
        let is_row = |row: &&str| !row.trim().is_empty() || self.exact_width == Some(row.len());
        self.lines.iter().map(|line| line.text()).filter(is_row)
    }

    fn dotted(&self, text: &str, spacing: Spacing) -> Result<Dotted, InputError> {
        let (mut notes, first) = (Notes::default(), self.lines[0].start);
        let columns =
            self.exact_width.filter(|_| spacing.stride == 1).map_or(self.written.clone(), |width| 0..width);
        if spacing.stride > 1 {
            notes.remark(first, "read every second character as a cell, and the spaces between as gaps");
        } else if columns != self.written {
            notes.remark(first, "read the blank columns at the edge as floor");
        } else if columns.start > 0 && !self.is_walled {
            notes.remark(first, "read the blank columns on the left as an indent, and not as floor");
        }
        let (mut dotted, mut copied) = (with_room(text.len() + self.lines.len() * columns.end)?, 0);
        for &line in &self.lines {
            let row = line.text();
            if row.trim().is_empty() && self.exact_width != Some(row.len()) {
                if self.is_walled || spacing.has_dots {
                    continue;
                }
                let message = "this blank line may be a row of floor; write it as dots, or delete it";
                return Err(InputError::in_line(line, line.start, message));
            }
            // Editors drop spaces at the end of a line, but no dots.
            let end = if spacing.has_dots { columns.end.min(row.len()) } else { columns.end };
            dotted.push_str(&text[copied..line.start]);
            if row.len() < end {
                notes.remark(dotted.len(), "filled the short rows up with floor");
            }
            spacing.push(&mut dotted, row, columns.start..end);
            copied = line.end();
        }
        dotted.push_str(&text[copied..]);
        Ok(Dotted { text: dotted, notes })
    }
}

/// For a maze in source code, with a string for each row or each cell.
fn dot_strings(text: &str) -> Result<Option<Dotted>, InputError> {
    let strings = lines(text).flat_map(strings).filter(|span| is_drawn(&text[span.clone()]));
    let Some(spacing) = Spacing::of(strings.clone().map(|span| &text[span])) else { return Ok(None) };
    let (mut dotted, mut copied) = (with_room(text.len())?, 0);
    for span in strings {
        dotted.push_str(&text[copied..span.start]);
        spacing.push(&mut dotted, &text[span.clone()], 0..span.len());
        copied = span.end;
    }
    dotted.push_str(&text[copied..]);
    Ok(Some(Dotted { text: dotted, notes: Notes::default() }))
}

/// What stands between each pair of quotes in `line`.
fn strings(line: Line<'_>) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut quotes = line.text().match_indices(['"', '\'']).map(move |(at, _)| line.start + at);
    iter::from_fn(move || Some(quotes.next()? + 1..quotes.next()?))
}

fn with_room(bytes: usize) -> Result<String, PuzzleError> {
    let mut text = String::new();
    text.try_reserve_exact(bytes).map_err(|_| PuzzleError::Stopped(StopReason::Memory))?;
    Ok(text)
}
