//! What the fuzz targets check, beyond the absence of panics.

use std::fmt::Display;
use std::str::FromStr;

use statewalk_puzzles::input::{InputError, Parsed};

/// Decodes and parses `bytes`, and checks that notes and errors are safe to print.
pub fn parse<T>(bytes: &[u8], parser: impl Fn(&str) -> Result<Parsed<T>, InputError>) -> Option<T> {
    let parsed = parser(&String::from_utf8_lossy(bytes)).inspect_err(assert_printable).ok()?;
    parsed.notes().iter().for_each(assert_printable);
    Some(parsed.into_value())
}

/// Checks that a message is one short line without control characters.
pub fn assert_printable(message: &impl Display) {
    let message = message.to_string();
    assert!(message.len() < 2000 && !message.contains(char::is_control), "{message:?}");
}

/// Checks that printing `puzzle` and parsing it again changes nothing.
pub fn assert_reads_back<T: Display + FromStr<Err = InputError>>(puzzle: &T) {
    let printed = puzzle.to_string();
    assert_eq!(printed.parse::<T>().map(|again| again.to_string()), Ok(printed));
}
