//! Results on standard output; notes and errors on standard error.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::locked;
use super::progress;
use crate::error::{Error, Result};
use crate::text;

pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

static HAS_COLOUR: LazyLock<bool> = LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);

static IS_WITHHOLDING: AtomicBool = AtomicBool::new(false);

/// The notes so far, once someone has asked to save them.
static SAVED_NOTES: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// From now on, notes are also saved for [`take_notes`].
pub(crate) fn save_notes() {
    locked(&SAVED_NOTES).get_or_insert_default();
}

pub(crate) fn take_notes() -> Vec<String> {
    locked(&SAVED_NOTES).take().unwrap_or_default()
}

/// From now on, results are another process's to give.
#[cfg(feature = "cluster")]
pub(crate) fn withhold_results() {
    IS_WITHHOLDING.store(true, Ordering::Relaxed);
}

pub(crate) fn gives_results() -> bool {
    !IS_WITHHOLDING.load(Ordering::Relaxed)
}

/// `text` in `style`, if standard output takes colour.
pub(crate) fn paint(style: Style, text: impl Display) -> String {
    if *HAS_COLOUR { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// The columns that results may fill.
pub(crate) fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| usize::from(width.0).max(40))
}

/// Writes one whole result to standard output, clear of the progress line, and flushes it.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let Some(mut out) = output() else { return Ok(()) };
    write(&mut out).and_then(|()| out.flush()).map_err(|error| Error::writing("standard output", &error))
}

fn output() -> Option<BufWriter<Box<dyn Write>>> {
    if !gives_results() {
        return None;
    }
    if io::stdout().is_terminal() {
        progress::clear();
    }
    let stream: Box<dyn Write> =
        if *HAS_COLOUR { Box::new(anstream::stdout().lock()) } else { Box::new(io::stdout().lock()) };
    Some(BufWriter::new(stream))
}

/// Writes `value` as one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result {
    print(|out| {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, TerminalSafe))?;
        writeln!(out)
    })
}

/// Finds out before a long search that standard output takes nothing, where the system tells.
pub(crate) fn check_output() -> Result {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        let written = std::fs::File::from(descriptor).write(&[]);
        written.map_err(|error| Error::writing("standard output", &error))?;
    }
    Ok(())
}

pub(crate) fn note(message: impl Display) {
    if let Some(notes) = &mut *locked(&SAVED_NOTES) {
        notes.push(message.to_string());
    }
    tell(AnsiColor::Cyan.on_default().bold(), "note", format_args!("{message}"));
}

pub(crate) fn warn(message: impl Display) {
    tell(DOUBTFUL, "warning", format_args!("{message}"));
}

pub(crate) fn report(error: &Error) {
    if !error.is_closed_pipe() {
        tell(BAD, "error", format_args!("{error}"));
    }
}

fn tell(style: Style, kind: &str, message: fmt::Arguments<'_>) {
    progress::clear();
    let line = format!("{style}{kind}:{style:#} {}\n", text::printable(&message.to_string()));
    // There is nowhere to report that standard error fails.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// JSON that also escapes the controls which the standard lets through.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        mut fragment: &str,
    ) -> io::Result<()> {
        while let Some((at, control)) = fragment.char_indices().find(|&(_, c)| text::is_unprintable(c)) {
            write!(out, "{}\\u{:04x}", &fragment[..at], u32::from(control))?;
            fragment = &fragment[at + control.len_utf8()..];
        }
        out.write_all(fragment.as_bytes())
    }
}
