//! Reads puzzles from text as people save, type and paste it.
//!
//! Each puzzle's `parse` turns text into a [`Parsed`] puzzle. Every line is either part of the puzzle, or plainly not
//! and then named in a [`Note`]. Where two readings are possible, an [`InputError`] says how to pick one.

// All puzzles share one pipeline of four steps, which `read_board` below runs.

// 1. Text: characters become plain, and whatever is mixed into the rows gives way to spaces.
mod labels;
mod markup;
mod source;
mod text;

// 2. The board's place: what stands around it may state its size, but may not be more of it or change it.
mod changes;
mod doubts;
mod header;
mod prose;
mod surround;

// 3. Rows: the board is a list, a row to a line, or rows that share a line. Each form's reader fills a table.
mod joined;
mod list;
mod rows;
mod table;

// 4. Cells: one splitter serves every form, and knows a puzzle only by its alphabet.
mod alphabet;
mod row;
mod syntax;

// What all steps share, and the way back to text.
mod error;
mod lines;
mod notes;
mod parsed;
mod print;

pub use error::InputError;
pub use notes::Note;
pub use parsed::{Entry, MAX_ENTRIES, Parsed};

pub(crate) use alphabet::{Alphabet, whole_number};
pub(crate) use error::{counted, excerpt, out_of_memory};
pub(crate) use header::{Claim, Header};
pub(crate) use labels::find as find_labels;
pub(crate) use lines::{Line, lines};
pub(crate) use notes::Notes;
pub(crate) use parsed::{push_entry, quoting};
pub(crate) use print::write_rows;
pub(crate) use prose::{could_be_row, has_word, is_familiar};
pub(crate) use row::{Row, cell_offset, labelled_row, line_as_row};
pub(crate) use source::Source;
pub(crate) use syntax::{is_blank, pattern, pieces};
pub(crate) use table::Table;
pub(crate) use text::{check_line_count, clean, plain};

/// Reads the only board in `text`, of which `build` makes the puzzle.
pub(crate) fn read_board<T>(
    text: &str,
    alphabet: &Alphabet,
    build: impl FnOnce(&mut Table<'_>) -> Result<T, InputError>,
) -> Result<Parsed<T>, InputError> {
    let (cleaned, quoting) = (clean(text)?, |error: InputError| error.quoting(text));
    let source = Source::plain(&cleaned, alphabet)?;
    let mut table = Table::read(&source.text, alphabet).map_err(quoting)?;
    let puzzle = build(&mut table).map_err(quoting)?;
    Ok(source.noted(Parsed::new(puzzle, table.notes.finish(table.text))))
}

impl<'a> Source<'a> {
    /// Erases the markup and the labels from a `text` that is clean.
    pub(crate) fn plain(text: &'a str, alphabet: &Alphabet) -> Result<Self, InputError> {
        let mut source = Self::new(text);
        if let Err(error) = check_line_count(text) {
            // Indented JSON is that long, and needs no erasing.
            let is_json = text.trim_start().starts_with(['[', '{']) && text.trim_end().ends_with([']', '}']);
            return if is_json && list::find(text, 0, alphabet).is_some() { Ok(source) } else { Err(error) };
        }
        let labels = labels::find(&source.text, alphabet);
        markup::erase(&mut source);
        labels.into_iter().for_each(|(label, note)| source.erase(label, note));
        Ok(source)
    }
}

impl<'a> Table<'a> {
    /// Reads the only board in a plain `text`: a list, or else a row to a line, or else rows that share a line.
    pub(crate) fn read(text: &'a str, alphabet: &'a Alphabet) -> Result<Self, InputError> {
        if let Some(opener) = list::find(text, 0, alphabet) {
            let mut table = Self::new(text, alphabet);
            let place = list::read(&mut table, opener)?;
            return surround::check(&mut table, place).map(|()| table);
        }
        rows::read(text, alphabet).or_else(|error| joined::read(text, alphabet).unwrap_or(Err(error)))
    }
}
