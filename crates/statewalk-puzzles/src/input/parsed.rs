//! What a parser returns.

use super::error::{InputError, grouped, out_of_memory};
use super::lines::{Line, lines};
use super::notes::Note;

/// The most boards or queries in one input.
pub const MAX_ENTRIES: usize = 1_000_000;

/// A value read from text, with notes on what was skipped on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed<T> {
    value: T,
    notes: Vec<Note>,
}

impl<T> Parsed<T> {
    pub(crate) fn new(value: T, notes: Vec<Note>) -> Self {
        Self { value, notes }
    }

    /// Adds the `notes` of an earlier step.
    pub(crate) fn with_notes(self, notes: Vec<Note>) -> Self {
        let mut notes = [notes, self.notes].concat();
        notes.sort_by_key(Note::line);
        Self { notes, ..self }
    }

    /// What was read.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// What was read, without the notes.
    pub fn into_value(self) -> T {
        self.value
    }

    /// The notes, in the order of their lines. Clean input has none.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

/// One of several instances in an input. Each is good or bad by itself, so a bad one loses no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<T> {
    line: usize,
    value: Result<T, InputError>,
}

impl<T> Entry<T> {
    /// The line on which the instance begins, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The instance.
    ///
    /// # Errors
    /// If its line could not be read.
    pub fn value(&self) -> Result<&T, &InputError> {
        self.value.as_ref()
    }

    /// The instance, without its line.
    ///
    /// # Errors
    /// If its line could not be read.
    pub fn into_value(self) -> Result<T, InputError> {
        self.value
    }
}

/// Has the errors of `batch` quote the `text` that the user gave.
pub(crate) fn quoting<T>(mut batch: Parsed<Vec<Entry<T>>>, text: &str) -> Parsed<Vec<Entry<T>>> {
    let mut lines = lines(text);
    for error in batch.value.iter_mut().filter_map(|entry| entry.value.as_mut().err()) {
        let line = lines.by_ref().find(|line| Some(line.number) >= error.line());
        *error = error.clone().moved_to(line.filter(|line| Some(line.number) == error.line()));
    }
    batch
}

/// Adds the instance on `line`, unless there are too many.
pub(crate) fn push_entry<T>(
    entries: &mut Vec<Entry<T>>,
    line: Line<'_>,
    value: Result<T, InputError>,
) -> Result<(), InputError> {
    if entries.len() == MAX_ENTRIES {
        let message = format!("the input passes the limit of {} instances", grouped(MAX_ENTRIES));
        return Err(InputError::in_line(line, line.start, message));
    }
    entries.try_reserve(1).map_err(out_of_memory)?;
    entries.push(Entry { line: line.number, value });
    Ok(())
}
