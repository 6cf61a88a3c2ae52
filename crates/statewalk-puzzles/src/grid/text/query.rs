//! One line of a scenario: a query, with the published length of its shortest path.

use std::ops::Range;

use crate::cell::Cell;
use crate::input::{InputError, Line, counted, excerpt};

/// Where splitting a line gives up.
const MAX_FIELDS: usize = 64;

/// The names of a line's fields. In all formats the map is the second, and the last five are the same.
pub(super) type Format = &'static [&'static str];

pub(super) const VERSION_1: Format =
    &["bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "optimal length"];
/// The older format, which has no line with its version.
pub(super) const VERSION_0: Format =
    &["bucket", "map", "start x", "start y", "goal x", "goal y", "optimal length"];

/// A start and a goal, both within any size that the scenario states for its map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    from: Cell,
    to: Cell,
    map_height: usize,
    map_width: usize,
    length: f64,
    decimals: usize,
    map: usize,
}

impl Query {
    /// The cell that the route begins in. Its column is the file's x, and its row the file's y.
    pub fn origin(&self) -> Cell {
        self.from
    }

    /// The cell that the route ends in.
    pub fn destination(&self) -> Cell {
        self.to
    }

    /// The number of rows that the query expects its map to have, or 0 if the scenario states no size.
    pub fn map_height(&self) -> usize {
        self.map_height
    }

    /// The number of columns that the query expects its map to have, or 0 if the scenario states no size.
    pub fn map_width(&self) -> usize {
        self.map_width
    }

    /// Which of the scenario's [`map_names`](super::Scenario::map_names) the query is for.
    pub fn map_index(&self) -> usize {
        self.map
    }

    /// The published length of a shortest path.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// How many decimals the length was printed with, and so how closely a cost can match it.
    pub fn decimals(&self) -> usize {
        self.decimals
    }
}

/// The fields of `line` between any of `separators`, without quotes or the empty ones at either end.
fn split(line: Line<'_>, separators: &[char]) -> Vec<Range<usize>> {
    let padding = |character| separators.contains(&character) || matches!(character, ' ' | '\t' | '"');
    let content = line.text().trim_start_matches(padding);
    let mut at = line.end() - content.len();
    let span = |field: &str| {
        let start = at + field.len() - field.trim_start_matches(padding).len();
        at += field.len() + 1;
        start..start + field.trim_matches(padding).len()
    };
    let spans = content.trim_end_matches(padding).split(separators).map(span);
    // Any amount of space is one separator.
    spans.filter(|span| !(span.is_empty() && separators.contains(&' '))).take(MAX_FIELDS).collect()
}

/// The fields of a query.
pub(super) fn fields(line: Line<'_>, format: Format) -> Result<Vec<Range<usize>>, InputError> {
    let mut most = 0;
    for separators in [&['\t'][..], &[';'], &[','], &[' ', '\t']] {
        let mut spans = split(line, separators);
        most = most.max(spans.len());
        // The map's name may itself hold the separator.
        if let Some(name_end) = spans.len().checked_sub(format.len() - 1).filter(|&end| end > 1)
            && line.source[spans[name_end].clone()].contains(char::is_alphabetic)
            && line.source[spans[name_end].clone()].contains('.')
        {
            spans[1].end = spans[name_end].end;
            spans.drain(2..=name_end);
        }
        if spans.len() == format.len() {
            return Ok(spans);
        }
    }
    let found = if most < MAX_FIELDS { counted(most, "field") } else { "far more".to_owned() };
    let message = format!("expected {} fields ({}), found {found}", format.len(), format.join(", "));
    Err(InputError::in_line(line, line.first_visible(), message))
}

/// The query on `line`. `map_index` numbers the name of its map.
pub(super) fn read_query<'a>(
    line: Line<'a>,
    format: Format,
    map_index: impl FnOnce(&'a str) -> usize,
) -> Result<Query, InputError> {
    let spans = fields(line, format)?;
    let written = |index: usize| &line.source[spans[index].clone()];
    let error = |index: usize, expected: &str| {
        let message =
            format!("expected {expected} as the {}, found \"{}\"", format[index], excerpt(written(index)));
        InputError::in_line(line, spans[index].start, message)
    };
    let number = |index| {
        let digits = written(index).strip_suffix(".0").unwrap_or(written(index));
        digits.parse::<usize>().map_err(|_| error(index, "a whole number"))
    };
    let below = |index, limit: Option<usize>| match (number(index)?, limit) {
        (value, Some(limit)) if value >= limit => Err(error(index, &format!("a number below {limit}"))),
        (value, _) => Ok(value),
    };
    number(0)?;
    let (width, height) =
        if format == VERSION_1 { (Some(number(2)?), Some(number(3)?)) } else { (None, None) };
    let cell = |x: usize| below(x, width).and_then(|column| Ok(Cell::new(below(x + 1, height)?, column)));
    let last = format.len() - 1;
    let (from, to) = (cell(last - 4)?, cell(last - 2)?);
    let (length, decimals) = decimal(written(last)).ok_or_else(|| error(last, "a number"))?;
    let (map_height, map_width) = (height.unwrap_or(0), width.unwrap_or(0));
    Ok(Query { from, to, map_height, map_width, length, decimals, map: map_index(written(1)) })
}

/// The value of a length with a decimal point or comma, and its number of decimals.
fn decimal(written: &str) -> Option<(f64, usize)> {
    let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    if whole.is_empty() || written.len() > 64 || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let value = written.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
    Some((value, fraction.len().saturating_add_signed(-isize::from(exponent.parse::<i8>().ok()?))))
}
