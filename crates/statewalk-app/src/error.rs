//! How the program ends: its exit statuses, and the errors that it reports.

use std::{fmt, io};

use statewalk::index::IndexError;
use statewalk::table::BuildError;
use statewalk::{SearchError, Status, StopReason};

/// An exit status. Of several, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    #[default]
    Success = 0,
    Unsolvable = 1,
    /// Bad usage, input or output, or a strategy that does not suit the problem.
    Refused = 2,
    Stopped = 3,
    /// A peer is missing, lost or does not match.
    #[cfg_attr(not(feature = "cluster"), allow(dead_code))]
    ClusterFailed = 4,
    Interrupted = 130,
    /// By SIGTERM. As for Ctrl-C, it is what a shell reports for a program that the signal kills.
    #[cfg_attr(not(unix), allow(dead_code))]
    Terminated = 143,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Solved => Self::Success,
            Status::Unsolvable => Self::Unsolvable,
            Status::Stopped(StopReason::Cancelled) => Self::Interrupted,
            _ => Self::Stopped,
        }
    }
}

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Any error, or a message: what a parser or a generator may fail with.
pub(crate) type AnyError = Box<dyn std::error::Error>;

/// What keeps a command, or one instance of a batch, from going on.
///
/// The message may hold the user's text, which is escaped when it is printed.
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    exit: Exit,
    /// The address of the text at fault, until the input that holds it turns that into a line and a column.
    address: Option<usize>,
    /// The limit that ended the building of tables.
    stop_reason: Option<StopReason>,
}

impl Error {
    /// A refusal, which gives the exit status 2.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), exit: Exit::Refused, address: None, stop_reason: None }
    }

    /// A parser's refusal of `part`, which is a slice of the text that it was given. The program works out the
    /// place, and prints `line 3, column 2: expected a number, in "1 x 3"`.
    pub fn at(part: &str, message: impl fmt::Display) -> Self {
        Self { address: Some(part.as_ptr().addr()), ..Self::new(message) }
    }

    pub(crate) fn from_any(error: AnyError) -> Self {
        error.downcast().map_or_else(Self::new, |ours| *ours)
    }

    /// Where in `text` the fault is, if it is there.
    pub(crate) fn offset_in(&self, text: &str) -> Option<usize> {
        self.address?.checked_sub(text.as_ptr().addr()).filter(|&offset| text.is_char_boundary(offset))
    }

    pub(crate) fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// A failure to write to `place`.
    pub(crate) fn writing(place: impl fmt::Display, error: &io::Error) -> Self {
        let exit = if error.kind() == io::ErrorKind::BrokenPipe { Exit::Success } else { Exit::Refused };
        Self { exit, ..Self::new(format_args!("cannot write to {place}: {}", cause(error))) }
    }

    #[cfg(feature = "cluster")]
    pub(crate) fn with_exit(self, exit: Exit) -> Self {
        Self { exit, ..self }
    }

    /// The same error, said of the file or instance `name`.
    pub(crate) fn within(self, name: &str) -> Self {
        Self { message: format!("{name}: {}", self.message), ..self }
    }

    /// Whether the reader has gone, as `head` does. That is no fault, and is not reported.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.exit == Exit::Success
    }

    pub(crate) fn exit(&self) -> Exit {
        self.exit
    }
}

/// The system's words for `error`, without its number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(text.clone(), |(words, _)| words.to_owned())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            // The library speaks of the cost's type, which means nothing here.
            SearchError::CostOverflow => Self::new(
                "the cost of a plan overflows what this puzzle can count; give its steps lower costs",
            ),
            _ => Self::new(error),
        }
    }
}

/// Tables that reached a limit make a stopped search, and not a refusal.
impl From<BuildError> for Error {
    fn from(error: BuildError) -> Self {
        let stop_reason = if let BuildError::Stopped(reason) = error { Some(reason) } else { None };
        Self { stop_reason, ..Self::new(error) }
    }
}

impl From<IndexError> for Error {
    fn from(error: IndexError) -> Self {
        Self::new(error)
    }
}

impl std::error::Error for Error {}
