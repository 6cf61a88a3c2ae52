//! Reads puzzles from text as people save, type and paste it.
//!
//! [`read`] turns bytes into text, and each puzzle's `parse` turns text into a [`Parsed`] puzzle with
//! a [`Note`] on whatever was skipped. Anything doubtful is an [`InputError`] and never a guess.

// All puzzles share one pipeline. Begin at `source`, which runs it.

// 1. Text: bytes become plain characters, and whatever is mixed into the rows gives way to spaces.
mod eraser;
mod labels;
mod markup;
mod source;
mod text;

// 2. The board's place: it is a list, or lines, or one line. Nothing around it may be more of it.
mod changes;
mod header;
mod locate;
mod prose;
mod surround;

// 3. Rows: a reader for each of the three forms fills a table.
mod doubts;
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
pub use text::{MAX_BYTES, read};

pub(crate) use alphabet::{Alphabet, whole_number};
pub(crate) use eraser::Eraser;
pub(crate) use error::{counted, excerpt};
pub(crate) use header::Header;
pub(crate) use lines::{Line, lines};
pub(crate) use notes::Notes;
pub(crate) use parsed::push_entry;
pub(crate) use print::write_rows;
pub(crate) use prose::{could_be_row, has_word};
pub(crate) use row::{Row, labelled_row, line_as_row};
pub(crate) use source::Source;
pub(crate) use syntax::{is_blank, pattern};
pub(crate) use table::Table;
pub(crate) use text::{check_line_count, clean};
