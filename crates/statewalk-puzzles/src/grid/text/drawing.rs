//! Finds a maze that is drawn with a character for each cell, whatever its symbols are, and respells it with the usual
//! ones. The shared reader, to which a space is a gap between cells, then judges the text around it.

use std::iter;
use std::ops::Range;

use super::legend::{Census, Legend, SOLID, USUAL, flag};
use crate::board::MAX_SIDE;
use crate::input::{Claim, InputError, Line, Notes, has_word, is_familiar, lines, out_of_memory, pattern};

/// The punctuation of tables and code, and what may stand for several cells.
const NOT_DRAWN: &str = ",;\"'`[]{}()</\\…⋯–—�";

const BETWEEN: &str = "expected walls that fill cells, found lines between cells; write each wall as #";
const PARTED: &str = "expected a row, as there are more beyond this line; keep one maze to a file";
const LOST_ROW: &str = "this may be a row of floor, or part two mazes; write it as dots, or delete it";

/// A new text and the symbols of its cells, or `None` if the shared reader takes the text as it is.
type Respelled = Option<(String, String)>;

/// The rows of a maze, as lines or as the strings of a list. There is at least one.
pub(super) struct Drawing<'a> {
    legend: &'a Legend,
    rows: Vec<Line<'a>>,
    symbols: Census,
    /// The columns that hold cells.
    columns: Range<usize>,
    /// Whether a wall runs along the top and the bottom, so that what lies outside is no floor.
    is_walled: bool,
}

fn width(row: &Line<'_>) -> usize {
    row.text().chars().count()
}

/// The columns from the first symbol of `row` to its last.
fn written(row: &Line<'_>) -> Range<usize> {
    row.first_visible() - row.start..row.text().trim_end().chars().count()
}

/// `line` without the tabs or triple quotes around it, or the `> ` of a quotation.
fn bare(line: Line<'_>) -> Line<'_> {
    let row = line.text().trim_start_matches('\t').trim_start_matches("> ");
    let opened = ["\"\"\"", "'''"].into_iter().filter_map(|quotes| row.split_once(quotes));
    let row = opened.filter(|(name, _)| name.trim_end().ends_with('=')).fold(row, |_, (_, row)| row);
    let start = line.end() - row.len();
    let row = row.trim_end_matches('\t').trim_end_matches("\"\"\"").trim_end_matches("'''");
    Line { start, source: &line.source[..start + row.len()], ..line }
}

/// What stands between each pair of quotes in `line`.
pub(super) fn strings(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    let mut quotes = line.text().match_indices(['"', '\'']).map(move |(at, _)| line.start + at);
    iter::from_fn(move || {
        Some(Line { start: quotes.next()? + 1, source: &line.source[..quotes.next()?], ..line })
    })
}

/// The longest run of `candidates` that are drawn, and are neither words nor a table's rows.
fn longest_run<'a>(candidates: impl Iterator<Item = Line<'a>>, named: &str) -> Vec<Line<'a>> {
    let is_wall = |c: char| !c.is_alphabetic() && (SOLID.contains(c) || named.contains(c));
    let is_foreign = |c| {
        !matches!(c, ' ' | '#' | '.' | '@')
            && (char::is_control(c) || NOT_DRAWN.contains(c))
            && !named.contains(c)
    };
    let is_drawn = |row: &str| {
        let has_walls = (row.starts_with(is_wall) && row.ends_with(is_wall))
            || (!row.contains(' ') && row.contains(is_wall));
        let is_worded = || has_word(row, |c| "SGEWOTABXxo".contains(c) || named.contains(c));
        !row.contains(is_foreign) && (has_walls || !is_worded())
    };
    let mut candidates = candidates.filter(|it| !it.text().is_empty()).peekable();
    let runs = iter::from_fn(|| {
        candidates.peek()?;
        // The shared reader refuses more rows than these, and names the limit.
        Some(candidates.by_ref().take_while(|it| is_drawn(it.text().trim())).take(2 * MAX_SIDE).collect())
    });
    runs.min_by_key(|run: &Vec<_>| std::cmp::Reverse(size(run, named))).unwrap_or_default()
}

/// The lines and the characters of `run`, without underlines, dates and the like.
fn size(run: &[Line<'_>], named: &str) -> (usize, usize) {
    let rows = run.iter().map(|row| row.text().trim()).filter(|it| !is_familiar(it, |c| named.contains(c)));
    (rows.clone().filter(|row| !row.is_empty()).count(), rows.map(str::len).sum())
}

/// The rows of `run` that have symbols, without the sizes, short titles and underlines at its ends.
fn trimmed<'a>(run: &[Line<'a>], named: &str) -> Option<Vec<Line<'a>>> {
    let rows: Vec<_> = run.iter().copied().filter(|row| !written(row).is_empty()).collect();
    let mut plain: Vec<_> = rows.iter().filter(|&&row| size(&[row], named).0 > 0).collect();
    // Rows of digits look like sizes too, so those decide only if there are no others.
    plain.sort_by_cached_key(|row| (Claim::of(row.text()).is_none(), width(row)));
    let sizes = plain.partition_point(|row| Claim::of(row.text()).is_some());
    let usual = width(plain.get((sizes + plain.len()) / 2).or(plain.last())?);
    let known = Census::of(plain.iter().filter(|row| width(row) == usual).flat_map(|row| row.text().chars()));
    let is_known = |c| known.has(c) || named.contains(c) || "SsGgEeABXx".contains(c);
    let is_row = |row: &Line<'_>| match Claim::of(row.text()) {
        Some(_) => row.text().trim().chars().all(char::is_numeric) && width(row) == usual,
        None => row.text().chars().all(|c| is_known(c) || !(c.is_alphanumeric() || "-=~_".contains(c))),
    };
    Some(rows[rows.iter().position(is_row)?..=rows.iter().rposition(is_row)?].to_vec())
}

impl<'a> Drawing<'a> {
    pub(super) fn find(text: &'a str, legend: &'a Legend) -> Option<Self> {
        let (named, quoted) = (legend.named(), lines(text).flat_map(strings).filter(|it| width(it) > 1));
        let runs = [longest_run(quoted, &named), longest_run(lines(text).map(bare), &named)];
        let run = runs.into_iter().max_by_key(|run| size(run, &named))?;
        let mut rows = trimmed(&run, &named)?;
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        let symbols = Census::of(rows.iter().flat_map(|row| row.text().chars()).filter(|&c| c != ' '));
        let span = rows.iter().map(written).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        let is_wall =
            |row| written(row) == span && 3 * row.text().matches(' ').count() < 3 * width(row) - span.len();
        let is_walled = rows.len() > 2 && is_wall(&first) && is_wall(&last);
        let is_exact = !is_walled && rows.iter().all(|row| width(row) == width(&first));
        let columns = if is_exact { 0..width(&first) } else { span };
        // A line of spaces is a row if it is as wide as one. Above or below the others, it must be just as wide.
        let blanks = run.into_iter().filter(|row| written(row).is_empty() && width(row) >= columns.end);
        let is_inside = |row: &Line<'_>| (first.start..last.start).contains(&row.start);
        rows.extend(blanks.filter(|row| is_inside(row) || (is_exact && width(row) == columns.end)));
        rows.sort_by_key(|row| row.start);
        // One line that lacks an end may be the title of a table.
        let ends = symbols.iter().count() - legend.terrain(&symbols).len();
        let is_maze = rows.len() > 1 || ends > 1 || text.trim() == first.text().trim();
        (is_maze && columns.end <= 2 * MAX_SIDE).then_some(Self { legend, rows, symbols, columns, is_walled })
    }

    fn any(&self, test: impl Fn(&str) -> bool) -> bool {
        self.rows.iter().any(|row| test(row.text()))
    }

    fn is_even<T: PartialEq>(&self, measure: impl Fn(&Line<'_>) -> T) -> bool {
        self.rows.iter().all(|row| measure(row) == measure(&self.rows[0]))
    }

    /// The characters from one cell to the next if the spaces are floor, 0 if they only stand around the rows, and
    /// `None` if they part the cells of a table.
    fn stride(&self) -> Result<Option<usize>, InputError> {
        let (terrain, first) = (self.legend.terrain(&self.symbols), self.rows[0]);
        let as_walls = || flag("walls", terrain.iter().copied().filter(|&symbol| symbol != '.'));
        let is_floor = |&symbol: &char| match &self.legend.walls {
            Some(walls) => !walls.contains(symbol),
            None => matches!(symbol, '.' | '0'..='9') || (terrain.len() > 1 && !"#@W".contains(symbol)),
        };
        let has_floor = terrain.iter().any(is_floor);
        // Bars are a table's frame, unless they leave gaps or hold no floor.
        if self.symbols.has('|') && terrain.len() > 1 && !self.legend.named().contains('|') {
            let bars = self.rows.iter().map(|row| row.text().matches('|').count()).filter(|&count| count > 0);
            let is_table = bars.clone().min() == bars.max()
                && terrain.iter().any(|symbol| is_floor(symbol) && !"|+-=_:o#@".contains(*symbol))
                && !self.any(|row| pattern!(r"[-+=_] +[+_]|[+_] +[-=]").is_match(row));
            let message = format!("{BETWEEN}, or give {} to count each character as a cell", as_walls());
            return if is_table { Ok(None) } else { Err(InputError::on(first, message)) };
        }
        let is_field = |field: &str| field.chars().count() < 2 || (has_floor && field.parse::<f64>().is_ok());
        if !self.any(|row| row.trim().contains(' ')) {
            let is_shifted = self.is_even(width) && !self.is_even(|row| written(row).start);
            return Ok(Some(usize::from(self.any(|row| row.contains(' ')) && (!has_floor || is_shifted))));
        } else if self.any(|row| !row.split(' ').all(is_field) || (row.len() > 2 && !row.contains(' '))) {
            return Ok(Some(1));
        }
        // No two symbols touch, so a space may stand between all cells.
        let is_off_beat =
            |row: &str| row.chars().skip(1 - written(&first).start % 2).step_by(2).any(|c| c != ' ');
        let has_wall = |row: &str| terrain.iter().take(4).any(|it| row.contains(&format!("{it} {it} {it}")));
        let has_room = !has_floor || self.any(|row| row.trim().contains("   "));
        let is_spaced = has_room && self.any(has_wall) && !self.any(is_off_beat);
        let is_sparse = !self.is_even(written) && terrain.iter().all(|&it| "#@W23456789".contains(it));
        if is_spaced && !self.is_walled && !has_floor && self.legend.walls.is_none() {
            let advice = format!("give {} if each is floor, or write the floor as dots", as_walls());
            return Err(InputError::on(first, format!("the spaces could be floor or gaps; {advice}")));
        }
        Ok(if is_spaced && self.is_walled { Some(2) } else { (!has_floor || is_sparse).then_some(1) })
    }

    /// Fails if there are more rows elsewhere, or if the floor `is_spaces` and an editor may have emptied a row.
    fn check_is_whole(&self, text: &str, is_spaces: bool) -> Result<(), InputError> {
        let numbers = self.rows[0].number..=self.rows[self.rows.len() - 1].number;
        let is_row =
            |row: &str| row.len() > 2 && row.chars().all(|c| self.symbols.has(c)) && Claim::of(row).is_none();
        let outside = lines(text).filter(|it| !numbers.contains(&it.number) && !written(it).is_empty());
        if let Some(line) = outside.clone().find(|line| is_row(line.text().trim())) {
            let edge = line.number.clamp(*numbers.start(), *numbers.end());
            let beside = outside.min_by_key(|it| (it.number.abs_diff(edge), it.number.abs_diff(line.number)));
            return Err(InputError::on(beside.unwrap_or(line), PARTED));
        }
        let is_empty = |line: &Line<'_>| written(line).is_empty() && width(line) < self.columns.end;
        let mut empty = lines(text).filter(|it| is_spaces && numbers.contains(&it.number) && is_empty(it));
        // If every second line is empty, none is a row.
        let is_regular = empty.clone().count() + 1 >= self.rows.len().max(4);
        empty.find(|_| !is_regular).map_or(Ok(()), |line| Err(InputError::on(line, LOST_ROW)))
    }

    /// The `text` with this drawing respelled. Each cell keeps its line and column.
    pub(super) fn respelled(mut self, text: &str, notes: &mut Notes) -> Result<Respelled, InputError> {
        let is_usual = self.legend.named().is_empty() && self.symbols.iter().all(|it| USUAL.contains(it));
        let Some(stride) = self.stride()?.filter(|&stride| stride > 0 || !is_usual) else { return Ok(None) };
        self.symbols.add((stride > 0).then_some(' '));
        let place = |symbol| self.rows.iter().find_map(|row| Some(row.start + row.text().find(symbol)?));
        let meanings = self.legend.meanings(&self.symbols, text, place, notes)?;
        // Editors drop the spaces at the end of a line, but no dots.
        let (fills, columns) = (stride > 0 && meanings[usize::from(b'.')] != b'.', &self.columns);
        self.check_is_whole(text, fills)?;
        let spans = self.rows.iter().map(written).filter(|span| !span.is_empty());
        let is_padded =
            spans.clone().all(|it| it.start > columns.start) || spans.clone().all(|it| it.end < columns.end);
        let remark = match stride {
            2 => Some("read every second character as a cell, and the spaces between as gaps"),
            1 if is_padded => Some("read the blank columns at the edge as floor"),
            1 if columns.start > 0 && !self.is_walled => Some("read the spaces on the left as an indent"),
            _ => None,
        };
        remark.into_iter().for_each(|remark| notes.remark(self.rows[0].start, remark));
        let (mut new, mut copied) = (String::new(), 0);
        new.try_reserve_exact(text.len() + self.rows.len() * columns.end).map_err(out_of_memory)?;
        let is_gap = |at| stride == 0 || !columns.contains(&at) || (at - columns.start) % stride > 0;
        let cell = |(at, c)| if c == ' ' && is_gap(at) { c } else { char::from(meanings[c as usize]) };
        for row in &self.rows {
            let missing = if fills { columns.end.saturating_sub(width(row)) } else { 0 };
            if missing > 0 {
                notes.remark(row.start, "filled the short rows up with floor");
            }
            new.push_str(&text[copied..row.start]);
            new.extend(row.text().chars().chain(iter::repeat_n(' ', missing)).enumerate().map(cell));
            copied = row.end();
        }
        let symbols = meanings.iter().map(|&it| char::from(it)).chain("#.SG".chars()).collect();
        Ok(Some((new + &text[copied..], symbols)))
    }
}
