//! Tells the user what was skipped, in a bounded number of notes.

use std::fmt;
use std::ops::Range;

use super::error::excerpt;
use super::lines::{Line, line_end, lines};

/// Beyond this many, the last note stands for all the rest.
const MAX_NOTES: usize = 12;

/// Something that a parser skipped or assumed. It prints as `line 1: skipped "Level one"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: usize,
    message: String,
}

impl Note {
    /// The first line that the note is about, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The note without its line. Text from the input is escaped and cut short.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// Notes in the making, by offset.
#[derive(Debug, Default)]
pub(crate) struct Notes {
    skipped: Vec<Range<usize>>,
    remarks: Vec<(usize, &'static str)>,
}

impl Notes {
    pub(crate) fn skip(&mut self, text: &str, span: Range<usize>) {
        let is_full = self.skipped.len() > MAX_NOTES;
        match self.skipped.last_mut() {
            Some(_) if is_full => {}
            Some(last) if text.get(last.end..span.start).is_some_and(|gap| gap.trim_start().is_empty()) => {
                last.end = span.end;
            }
            _ => self.skipped.push(span),
        }
    }

    /// Makes each remark once, at the first place that it is about.
    pub(crate) fn remark(&mut self, at: usize, message: &'static str) {
        match self.remarks.iter_mut().find(|(_, made)| *made == message) {
            Some((first, _)) => *first = at.min(*first),
            None => self.remarks.push((at, message)),
        }
    }

    pub(crate) fn finish(&self, text: &str) -> Vec<Note> {
        let skips = self.skipped.iter().enumerate().map(|(index, span)| {
            let opening = excerpt(&text[span.start..line_end(text, span.start).min(span.end)]);
            let rest = match lines(text[span.clone()].trim_end()).count() {
                _ if index == MAX_NOTES => " and any further text of the kind".to_owned(),
                0 | 1 => String::new(),
                2 => " and the next line".to_owned(),
                count => format!(" and the next {} lines", count - 1),
            };
            (span.start, format!("skipped \"{opening}\"{rest}"))
        });
        let remarks = self.remarks.iter().map(|&(at, message)| (at, message.to_owned()));
        let mut notes: Vec<_> = skips.chain(remarks).collect();
        notes.sort();
        let placed = |(at, message)| Note { line: Line::containing(text, at).number, message };
        notes.into_iter().map(placed).collect()
    }
}
