//! Splits text at LF, CRLF and CR.

use std::ops::Range;

use memchr::{memchr2, memrchr2};

/// One line, without its line end. Offsets count bytes from the start of the whole text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) start: usize,
    /// The whole text up to the end of this line, so that offsets need no translating.
    pub(crate) source: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn containing(text: &'a str, at: usize) -> Self {
        lines(text)
            .take_while(|line| line.start <= at)
            .last()
            .unwrap_or(Self { number: 1, ..Self::default() })
    }

    pub(crate) fn text(self) -> &'a str {
        &self.source[self.start..]
    }

    pub(crate) fn end(self) -> usize {
        self.source.len()
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The offset of the first character that is not a space.
    pub(crate) fn first_visible(self) -> usize {
        self.end() - self.text().trim_start().len()
    }
}

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let (mut number, mut next) = (0, 0);
    std::iter::from_fn(move || {
        let start = next;
        if start >= text.len() {
            return None;
        }
        let end = line_end(text, start);
        next = end + if text.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 };
        number += 1;
        Some(Line { number, start, source: &text[..end] })
    })
}

/// The offset at which the line around `at` begins.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    memrchr2(b'\n', b'\r', &text.as_bytes()[..at]).map_or(0, |end| end + 1)
}

/// The offset at which the line around `at` ends.
pub(super) fn line_end(text: &str, at: usize) -> usize {
    memchr2(b'\n', b'\r', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length)
}
