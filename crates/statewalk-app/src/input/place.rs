//! Turns a slice of the input into its line and column.

use crate::error::Error;

/// The most characters of a line that an error repeats.
const EXCERPT_LENGTH: usize = 40;

/// Numbers the lines of a text. It counts on from the last answer, so a batch takes one pass.
pub(super) struct Places<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> Places<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// The line on which `part` begins. Text from elsewhere gets the line of the last part.
    pub(super) fn line_of(&mut self, part: &str) -> usize {
        Error::at(part, "").offset_in(self.text).map_or(self.line, |offset| self.line_at(offset))
    }

    fn line_at(&mut self, offset: usize) -> usize {
        let breaks = self.text[offset.min(self.offset)..offset.max(self.offset)].matches('\n').count();
        self.line = if offset < self.offset { self.line - breaks } else { self.line + breaks };
        self.offset = offset;
        self.line
    }

    /// `error` with its line, its column and the text there, if it points into the text.
    pub(super) fn located(&mut self, error: &Error) -> Option<Error> {
        let offset = error.offset_in(self.text)?;
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let column = self.text[start..offset].chars().count();
        let line = self.text[start..].lines().next().unwrap_or_default();
        let place = format!("line {}, column {}", self.line_at(offset), column + 1);
        Some(Error::new(match excerpt(line, column).as_str() {
            "" => format!("{place}: {error}"),
            excerpt => format!("{place}: {error}, in \"{excerpt}\""),
        }))
    }
}

/// The part of `line` around `column`.
fn excerpt(line: &str, column: usize) -> String {
    let first = column.saturating_sub(EXCERPT_LENGTH / 2);
    let mut rest = line.trim_end().chars().skip(first);
    let shown: String = rest.by_ref().take(EXCERPT_LENGTH).collect();
    let cut = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", cut(first > 0), shown.trim_start(), cut(rest.next().is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_is_placed_by_characters_in_any_order() {
        let text = String::from("one\né two\n\nthree");
        let mut places = Places::new(&text);
        let mut place = |part| places.located(&Error::at(part, "bad")).map(|error| error.to_string());
        assert_eq!(place(&text[text.len()..]).unwrap(), r#"line 4, column 6: bad, in "three""#);
        assert_eq!(place(&text[7..]).unwrap(), r#"line 2, column 3: bad, in "é two""#);
        assert_eq!(place(&text[11..]).unwrap(), "line 3, column 1: bad");
        assert_eq!(place("two"), None);
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let line = format!("{}!{}", "a".repeat(99), "b".repeat(99));
        assert_eq!(excerpt(&line, 99), format!("…{}!{}…", "a".repeat(20), "b".repeat(19)));
    }
}
