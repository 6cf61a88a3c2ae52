//! Feeds the puzzles' reader, and prints its notes on what it skips.

use statewalk_app::{Error, Source};
use statewalk_puzzles::input::{InputError, Parsed};

/// An instance of a batch with its name, and its entry in the parser's list.
const MEMORY_PER_INSTANCE: usize = 350;

/// Reads and parses `source`, and prints the parser's notes. An error does not yet name the source.
pub(crate) fn parse<T>(
    source: &Source,
    parse: impl FnOnce(&str) -> Result<Parsed<T>, InputError>,
) -> Result<T, Error> {
    parse_needing(source, parse, |_| 0)
}

/// As [`parse`], for text that may take far more memory than its length: about `need` bytes.
pub(crate) fn parse_needing<T>(
    source: &Source,
    parse: impl FnOnce(&str) -> Result<Parsed<T>, InputError>,
    need: fn(&str) -> usize,
) -> Result<T, Error> {
    let text = source.text()?;
    source.require_memory(need(&text))?;
    let parsed = parse(&text).map_err(Error::new)?;
    parsed.notes().iter().for_each(|note| source.note(note));
    Ok(parsed.into_value())
}

/// The memory that `text` takes if each line is an instance.
pub(crate) fn batch_bytes(text: &str) -> usize {
    text.split(['\n', '\r']).filter(|line| !line.is_empty()).count().saturating_mul(MEMORY_PER_INSTANCE)
}
