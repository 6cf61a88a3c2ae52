//! A text with spaces in place of what is erased, so that the rest keeps its line and column.

use std::borrow::Cow;
use std::ops::Range;

use super::notes::Notes;
use super::parsed::Parsed;

pub(crate) struct Source<'a> {
    /// As it was before any erasing.
    pub(crate) original: &'a str,
    /// Copied at the first change.
    pub(crate) text: Cow<'a, str>,
    pub(crate) notes: Notes,
}

impl<'a> Source<'a> {
    pub(crate) fn new(original: &'a str) -> Self {
        Self { original, text: original.into(), notes: Notes::default() }
    }

    /// Puts `new` at the start of `span`, and spaces over the rest.
    pub(crate) fn overwrite(&mut self, span: Range<usize>, new: &str) {
        let padded = new.to_owned() + &" ".repeat(span.len() - new.len());
        self.text.to_mut().replace_range(span, &padded);
    }

    /// Puts spaces over `span`, and makes `note` unless it has been made.
    pub(super) fn erase(&mut self, span: Range<usize>, note: &'static str) {
        self.notes.remark(span.start, note);
        self.overwrite(span, "");
    }

    /// What was `read` from this text, with the notes on what was erased.
    pub(crate) fn noted<T>(&self, read: Parsed<T>) -> Parsed<T> {
        read.with_notes(self.notes.finish(self.original))
    }
}
