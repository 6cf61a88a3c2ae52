//! Results for people, as paragraphs with a label in the margin.

use std::io::{self, Write};

use anstyle::Style;
use statewalk::{Stats, StopReason};

use super::console::{self, FAINT, STRONG, paint};
use crate::text;

const LABEL_WIDTH: usize = 11;

/// The line above an instance's results. `size` is its board's rows and columns.
pub(crate) fn heading(instance: &str, puzzle: &str, size: Option<(usize, usize)>) -> String {
    let size = size.map(|(rows, columns)| format!(", {rows}×{columns}")).unwrap_or_default();
    format!("{}: {puzzle}{size}\n", paint(STRONG, text::printable(instance)))
}

/// A labelled paragraph, wrapped to the terminal.
pub(crate) fn field(out: &mut dyn Write, label: &str, value: &str) -> io::Result<()> {
    // A figure stays on one line with its unit.
    let mut after_figure = false;
    let is_break = move |character: char| {
        !std::mem::replace(&mut after_figure, character.is_ascii_digit()) && character == ' '
    };
    paragraph(out, FAINT, label, value.split(is_break))
}

/// As [`field`], with a `style` for the label, and breaks between `words` only.
pub(crate) fn paragraph(
    out: &mut dyn Write,
    style: Style,
    label: &str,
    words: impl IntoIterator<Item: AsRef<str>>,
) -> io::Result<()> {
    let mut margin = paint(style, format_args!("{label:LABEL_WIDTH$}"));
    for line in text::wrapped(words, console::width() - LABEL_WIDTH - 1) {
        writeln!(out, "{margin} {line}")?;
        margin = " ".repeat(LABEL_WIDTH);
    }
    Ok(())
}

pub(crate) fn stop_in_words(reason: StopReason) -> String {
    if reason == StopReason::Cancelled { "interrupted".to_owned() } else { reason.to_string() }
}

pub(crate) fn work(stats: Stats) -> String {
    let [expanded, generated, stored] =
        [stats.expanded(), stats.generated(), stats.stored()].map(text::grouped);
    let (bytes, time) = (text::bytes(stats.peak_bytes()), text::time(stats.elapsed()));
    format!("{expanded} expanded, {generated} generated, {stored} stored, {bytes}, {time}")
}
