//! Overwrites parts of a text, so that the rest stays in its place.

use std::ops::Range;

use super::notes::Notes;

pub(crate) struct Eraser<'a> {
    /// As it was before any erasing.
    pub(crate) text: &'a str,
    /// Made at the first change.
    pub(super) copy: Option<String>,
    pub(crate) notes: Notes,
}

impl<'a> Eraser<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, copy: None, notes: Notes::default() }
    }

    /// Puts spaces over `span`, and makes `note` unless it has been made.
    pub(crate) fn erase(&mut self, span: Range<usize>, note: &'static str) {
        self.notes.remark(span.start, note);
        self.overwrite(span, "");
    }

    /// Puts `new` at the start of `span`, and spaces over the rest.
    pub(crate) fn overwrite(&mut self, span: Range<usize>, new: &str) {
        let padded = new.to_owned() + &" ".repeat(span.len() - new.len());
        self.copy.get_or_insert_with(|| self.text.to_owned()).replace_range(span, &padded);
    }
}
