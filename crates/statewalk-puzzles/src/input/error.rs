//! Why input is refused, and where.

use std::collections::TryReserveError;
use std::fmt;

pub(crate) use statewalk::compare::text::{counted, grouped};

use super::lines::{Line, lines};
use crate::board::MAX_SIDE;
use crate::error::PuzzleError;

/// The most characters of the input that a message repeats.
const EXCERPT_LENGTH: usize = 40;

/// Input that is wrong, doubtful or too large.
///
/// It prints on one line, as `line 3, column 2: expected 0 or 1, found "2", in "020"`, and is safe for
/// a terminal: control characters are escaped and long lines cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    column: usize,
    excerpt: String,
}

impl InputError {
    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line at fault, from 1, or `None` if the fault is with the input as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column at fault, in visible characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// The text around the fault, escaped and cut short.
    pub fn excerpt(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.excerpt.as_str())
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None }
    }

    /// An error at byte `at` of the whole `text`. Counting lines takes time: in a loop, use [`Self::in_line`].
    pub(crate) fn at(text: &str, at: usize, message: impl Into<String>) -> Self {
        Self::in_line(Line::containing(text, at), at, message)
    }

    /// An error about all of `line`.
    pub(crate) fn on(line: Line<'_>, message: impl Into<String>) -> Self {
        Self::in_line(line, line.first_visible(), message)
    }

    /// An error at byte `at` of the text that `line` comes from.
    pub(crate) fn in_line(line: Line<'_>, at: usize, message: impl Into<String>) -> Self {
        let before = &line.text()[..at.clamp(line.start, line.end()) - line.start];
        let from = before.char_indices().rev().nth(EXCERPT_LENGTH / 2).map_or(0, |(index, _)| index);
        let cut = if before[..from].trim().is_empty() { "" } else { "…" };
        let excerpt = format!("{cut}{}", excerpt(&line.text()[from..]));
        let place = Place { line: line.number, column: before.chars().count() + 1, excerpt };
        Self { message: message.into(), place: Some(Box::new(place)) }
    }

    /// Quotes the line of the `text` that the user gave, in place of the one that the reader made of it.
    pub(crate) fn quoting(self, text: &str) -> Self {
        // These count as line ends only in the reader's text.
        let line = self.line().filter(|_| !text.contains(['\u{85}', '\u{2028}', '\u{2029}']));
        self.moved_to(line.and_then(|number| lines(text).nth(number - 1)))
    }

    /// The same error in the same column of `line`, if there is one.
    pub(crate) fn moved_to(self, line: Option<Line<'_>>) -> Self {
        let Some(line) = line else { return self };
        let at = line.text().char_indices().nth(self.column().unwrap_or(1) - 1);
        Self::in_line(line, at.map_or(line.end(), |(at, _)| line.start + at), self.message)
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Place { line, column, excerpt }) = self.place.as_deref() else {
            return f.write_str(self.message());
        };
        write!(f, "line {line}, column {column}: {}", self.message())?;
        if excerpt.is_empty() { Ok(()) } else { write!(f, ", in \"{excerpt}\"") }
    }
}

impl std::error::Error for InputError {}

impl From<PuzzleError> for InputError {
    fn from(error: PuzzleError) -> Self {
        Self::new(error.to_string())
    }
}

pub(crate) fn out_of_memory(_: TryReserveError) -> InputError {
    InputError::new("there is not enough memory to read the input")
}

pub(super) fn side_limit(what: &str) -> String {
    format!("{what} passes the limit of {} cells a side", grouped(MAX_SIDE))
}

/// The start of `text`, fit to print.
pub(crate) fn excerpt(text: &str) -> String {
    let mut characters = text.trim().chars();
    let mut shown = String::new();
    for character in characters.by_ref().take(EXCERPT_LENGTH) {
        match character {
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}
