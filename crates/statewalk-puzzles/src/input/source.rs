//! The pipeline: [`Source::new`] makes plain text, and [`Table::read`] finds the board in it.

use std::borrow::Cow;

use super::alphabet::Alphabet;
use super::eraser::Eraser;
use super::error::InputError;
use super::joined::Joined;
use super::locate::find_list;
use super::notes::Note;
use super::parsed::Parsed;
use super::table::Table;
use super::text::{check_line_count, clean};
use super::{labels, list, markup, rows};

/// Text with spaces in place of its markup and labels. Whatever is left of it keeps its line and column.
#[derive(Debug)]
pub(crate) struct Source<'a> {
    text: Cow<'a, str>,
    notes: Vec<Note>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(text: &'a str, alphabet: &Alphabet) -> Result<Self, InputError> {
        let source = Self { text: clean(text)?, notes: Vec::new() };
        if let Err(error) = check_line_count(&source.text) {
            // Indented JSON is that long, and needs no erasing.
            let text = source.text.trim();
            let is_json = text.starts_with(['[', '{']) && text.ends_with([']', '}']);
            return if is_json && find_list(text, 0, alphabet)?.is_some() { Ok(source) } else { Err(error) };
        }
        let erased = source.erased(|eraser| {
            markup::erase(eraser);
            labels::erase(eraser, alphabet);
        });
        Ok(erased.unwrap_or(source))
    }

    /// A copy that `erase` has changed, if it changes anything.
    pub(crate) fn erased(&self, erase: impl FnOnce(&mut Eraser<'_>)) -> Option<Self> {
        let mut eraser = Eraser::new(&self.text);
        erase(&mut eraser);
        let notes = [self.notes.clone(), eraser.notes.finish(&self.text)].concat();
        Some(Self { text: eraser.copy?.into(), notes })
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The `value` that was read from this text, with the `notes` of its reader among those on what was erased.
    pub(crate) fn parsed<T>(&self, value: T, notes: Vec<Note>) -> Parsed<T> {
        let mut notes = [self.notes.clone(), notes].concat();
        notes.sort_by_key(Note::line);
        Parsed::new(value, notes)
    }
}

impl<'a> Table<'a> {
    /// Reads the only board in `text`, which comes from a [`Source`].
    pub(crate) fn read(text: &'a str, alphabet: &'a Alphabet) -> Result<Self, InputError> {
        match find_list(text, 0, alphabet)? {
            Some(opener) => list::read(text, opener, alphabet),
            None => rows::read(text, alphabet)
                .or_else(|error| Joined::find(text, alphabet).ok_or(error)?.read(alphabet)),
        }
    }
}
