//! Feeds the puzzles' reader, which takes more encodings than plain text and notes what it skips.

use statewalk_app::{Error, Source};
use statewalk_puzzles::input::{self, InputError, Parsed};

/// An instance of a batch with its name, and its entry in the parser's list.
const MEMORY_PER_INSTANCE: usize = 350;

type Parse<T> = fn(&str) -> Result<Parsed<T>, InputError>;

/// Reads and parses `source`, and prints the parser's notes. An error does not yet name the source.
pub(crate) fn parse<T>(source: &Source, parse: Parse<T>) -> Result<T, Error> {
    parse_needing(source, parse, |_| 0)
}

/// As [`parse`], for text that may take far more memory than its length: about `need` bytes.
pub(crate) fn parse_needing<T>(
    source: &Source,
    parse: Parse<T>,
    need: fn(&str) -> usize,
) -> Result<T, Error> {
    let text = source.read(|bytes| input::read(bytes))?;
    source.require_memory(need(&text))?;
    let parsed = parse(&text).map_err(Error::new)?;
    parsed.notes().iter().for_each(|note| source.note(note));
    Ok(parsed.into_value())
}

/// The memory that `text` takes if each line is an instance.
pub(crate) fn batch_bytes(text: &str) -> usize {
    text.split(['\n', '\r']).filter(|line| !line.is_empty()).count().saturating_mul(MEMORY_PER_INSTANCE)
}
