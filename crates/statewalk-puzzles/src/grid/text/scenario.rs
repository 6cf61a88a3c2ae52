//! Moving AI's `.scen` files: queries on a map, each with the published length of its shortest path.

use std::collections::HashMap;
use std::str::FromStr;

use super::query::{Format, Query, VERSION_0, VERSION_1, fields, read_query};
use crate::input::{
    Entry, InputError, Line, Notes, Parsed, check_line_count, clean, has_word, is_blank, lines, pieces,
    push_entry,
};

/// The queries of a scenario file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    queries: Vec<Entry<Query>>,
    map_names: Vec<String>,
}

impl Scenario {
    /// Reads lines of bucket, map, width, height, start x, start y, goal x, goal y and optimal length. In an older
    /// file, no line has the width and the height.
    ///
    /// ```
    /// use statewalk_puzzles::{Cell, grid::Scenario};
    ///
    /// let scenario = Scenario::parse("version 1\n0 pond.map 3 2 0 0 2 1 2.41\n")?.into_value();
    /// let query = scenario.queries()[0].value().unwrap();
    /// assert_eq!((query.destination(), query.length(), query.decimals()), (Cell::new(1, 2), 2.41, 2));
    /// # Ok::<(), statewalk_puzzles::input::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If no query can be read, the version is not 0 or 1, or the text passes a limit.
    pub fn parse(text: &str) -> Result<Parsed<Self>, InputError> {
        let text = clean(text)?;
        check_line_count(&text)?;
        let (mut queries, mut notes) = (Vec::new(), Notes::default());
        let (format, mut maps) = (format_of(&text), HashMap::new());
        for line in lines(&text).filter(|line| !is_blank(line.text())) {
            if is_version(line)? {
                continue;
            }
            if could_be_query(line.text()) {
                let next = maps.len();
                push_entry(
                    &mut queries,
                    line,
                    read_query(line, format, |name| *maps.entry(name).or_insert(next)),
                )?;
            } else {
                notes.skip(&text, line.start..line.end());
            }
        }
        if queries.iter().all(|query| query.value().is_err()) {
            let first = queries.into_iter().find_map(|query| query.into_value().err());
            let empty =
                || InputError::new(format!("the scenario is empty: expected lines of {}", format.join(", ")));
            return Err(first.unwrap_or_else(empty));
        }
        let mut map_names = vec![String::new(); maps.len()];
        maps.into_iter().for_each(|(name, index)| map_names[index] = name.to_owned());
        Ok(Parsed::new(Self { queries, map_names }, notes.finish(&text)))
    }

    /// The queries in the file's order, of which at least one is good. A bad line is an entry with its error.
    pub fn queries(&self) -> &[Entry<Query>] {
        &self.queries
    }

    /// The maps that the good queries name, each once and as it is written. Most scenarios name one.
    pub fn map_names(&self) -> &[String] {
        &self.map_names
    }
}

impl FromStr for Scenario {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text).map(Parsed::into_value)
    }
}

/// One format holds for the whole file, so that a line which has lost two fields is not read in the other.
fn format_of(text: &str) -> Format {
    let queries = || lines(text).filter(|line| could_be_query(line.text()));
    let is_current = queries().any(|line| read_query(line, VERSION_1, |_| 0).is_ok());
    if !is_current && queries().any(|line| fields(line, VERSION_0).is_ok()) { VERSION_0 } else { VERSION_1 }
}

fn is_version(line: Line<'_>) -> Result<bool, InputError> {
    let mut words = pieces(line.text());
    let is_version = words.next().is_some_and(|word| word.eq_ignore_ascii_case("version"));
    match words.next().filter(|_| is_version).and_then(|word| word.parse::<f64>().ok()) {
        Some(0.0 | 1.0) => Ok(true),
        Some(_) => Err(InputError::on(line, "expected a scenario of version 0 or 1")),
        None => Ok(false),
    }
}

/// Whether a line is a query, sound or damaged, and not a title or a comment.
fn could_be_query(line: &str) -> bool {
    let numbers = pieces(line).filter(|word| word.parse::<f64>().is_ok()).count();
    let is_comment = line.trim_start().starts_with("# ") || line.trim_start().starts_with("//");
    let opens_like_one = line.trim_start_matches([' ', '\t', '"']).starts_with(|c: char| c.is_ascii_digit());
    let is_titled = has_word(line, |_| false) && !(opens_like_one && line.contains(".map"));
    !is_comment && (numbers > 3 || (numbers > 0 && !is_titled))
}
