//! Where puzzles come from: files, standard input, or a generator.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use xxhash_rust::xxh3::Xxh3Default;

use super::instance::{Instance, Label};
use crate::error::{AnyError, Error, Result, cause};
use crate::system::locked;
use crate::system::{console, memory, output};
use crate::text;

/// The most input that is read, so that an endless stream is an error.
const MAX_BYTES: u64 = 256 << 20;

/// The text, the board and the tables of its moves are all in memory at once, each with up to a byte a cell.
const MEMORY_PER_BYTE: u64 = 3;

/// Has seen all bytes that sources have given.
static INPUT: Mutex<Xxh3Default> = Mutex::new(Xxh3Default::new());

/// A hash of all input so far.
pub(crate) fn input_digest() -> u64 {
    locked(&INPUT).digest()
}

struct Digested<R>(R);

impl<R: Read> Read for Digested<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes).inspect(|&len| locked(&INPUT).update(&bytes[..len]))
    }
}

/// A file, standard input or a generated puzzle. It is not read until it is asked for, and not kept after.
#[derive(Debug)]
pub struct Source {
    name: String,
    origin: Origin,
    memory_limit: Option<u64>,
    /// Whether it is read only to see if it is a puzzle.
    is_trial: bool,
}

#[derive(Debug)]
enum Origin {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    /// The file at `path`, or standard input for `-`.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let (name, origin) = if path == Path::new("-") {
            ("stdin".to_owned(), Origin::Stdin)
        } else {
            (path.display().to_string(), Origin::File(path.to_owned()))
        };
        Self { name, origin, memory_limit: None, is_trial: false }
    }

    /// A command's files, or standard input if there are none. Each must fit `memory_limit` once parsed.
    pub(crate) fn all(paths: &[PathBuf], memory_limit: Option<u64>) -> Vec<Self> {
        let stdin = paths.is_empty().then_some(Path::new("-"));
        let paths = paths.iter().map(PathBuf::as_path).chain(stdin);
        paths.map(|path| Self { memory_limit, ..Self::file(path) }).collect()
    }

    /// The file at `path`, which gets no notes.
    pub(crate) fn trial(path: &Path) -> Self {
        Self { is_trial: true, ..Self::file(path) }
    }

    /// Text in hand, such as a generated puzzle.
    pub(crate) fn generated(name: String, text: String) -> Self {
        Self { name, origin: Origin::Text(text), memory_limit: None, is_trial: false }
    }

    /// What messages call it: the path as it was given, or `stdin`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this is standard input, which can be read only once.
    pub fn is_stdin(&self) -> bool {
        matches!(self.origin, Origin::Stdin)
    }

    /// The text, from UTF-8, or from UTF-16 with a byte order mark. Every line ends in a plain `\n`.
    ///
    /// # Errors
    /// If it cannot be read, is too large for the memory, is not text, or is empty.
    pub fn text(&self) -> Result<String> {
        let bytes = self.read(|reader| {
            let mut bytes = Vec::new();
            let read = reader.read_to_end(&mut bytes);
            read.map(|_| bytes).map_err(|error| format!("cannot read the input: {}", cause(&error)))
        })?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        drop(bytes);
        if text.contains('\0') {
            return Err(Error::new(
                "the input is not text in UTF-8; save it in that encoding, a workbook as CSV, and unpack an archive first",
            ));
        } else if text.trim().is_empty() {
            return Err(Error::new("the input is empty"));
        }
        Ok(["\r\n", "\r"]
            .iter()
            .fold(text, |text, end| if text.contains(end) { text.replace(end, "\n") } else { text }))
    }

    /// What `decode` makes of the bytes, for input that is not plain [`text`](Self::text).
    ///
    /// # Errors
    /// If it cannot be opened or is too large for the memory, or `decode` fails.
    pub fn read<T, E: Into<AnyError>>(
        &self,
        decode: impl FnOnce(&mut dyn Read) -> Result<T, E>,
    ) -> Result<T> {
        let (most, limit) = self.most_bytes();
        let mut reader = Digested(self.open()?).take(most + 1);
        let decoded = decode(&mut reader);
        if reader.limit() == 0 {
            return Err(Error::new(format!("the input passes the limit of {limit}")));
        }
        decoded.map_err(|error| Error::from_any(error.into()))
    }

    /// Makes sure of `bytes` for input that takes far more memory than its length once it is parsed.
    ///
    /// # Errors
    /// If `--memory-limit` or the machine has too little for them.
    pub fn require_memory(&self, bytes: usize) -> Result {
        require_memory("the input", bytes, self.memory_limit)
    }

    /// Tells the user something about this input, such as a line that was skipped.
    pub fn note(&self, message: impl Display) {
        if !self.is_trial {
            console::note(format_args!("{}: {message}", self.name));
        }
    }

    /// An error that names this input, for a fault that ends the whole command.
    pub fn error(&self, message: impl Display) -> Error {
        Error::new(message).within(&self.name)
    }

    /// The one instance of this input.
    pub fn instance<P>(&self, problem: Result<P>) -> Instance<P> {
        let label = Label { name: self.name.clone(), title: None, published: None };
        Instance { label, problem: problem.map_err(|error| error.within(&self.name)) }
    }

    /// One of several instances, which begins on `line`, from 1.
    pub fn instance_on_line<P>(&self, line: usize, problem: Result<P>) -> Instance<P> {
        let mut instance = self.instance(problem);
        instance.label.name = format!("{}:{line}", self.name);
        instance
    }

    fn open(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match &self.origin {
            Origin::Text(text) => Box::new(text.as_bytes()),
            Origin::File(path) => {
                output::protect_input(path);
                Box::new(open(path)?)
            }
            Origin::Stdin => {
                output::protect_input("/dev/stdin".as_ref());
                if io::stdin().is_terminal() {
                    let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                    console::note(format_args!(
                        "no file is given: type or paste the puzzle, then press {end}"
                    ));
                }
                Box::new(io::stdin().lock())
            }
        })
    }

    /// The most bytes to read, and that limit in words.
    fn most_bytes(&self) -> (u64, String) {
        // The generator has made sure of the memory, and asking the system is slow beside a small puzzle.
        let is_generated = matches!(self.origin, Origin::Text(_));
        let (free, source) = if is_generated { (u64::MAX, "") } else { available_within(self.memory_limit) };
        match free / MEMORY_PER_BYTE {
            MAX_BYTES.. => (MAX_BYTES, format!("{} MiB", MAX_BYTES >> 20)),
            most => (most, format!("{} that {} of {source} allows", text::bytes(most), text::bytes(free))),
        }
    }
}

/// Refuses `what` if it cannot have `bytes`. Outside a search, a refusal by the system would abort the program.
pub(crate) fn require_memory(what: &str, bytes: usize, memory_limit: Option<u64>) -> Result {
    let (free, source) = available_within(memory_limit);
    if bytes as u64 <= free {
        return Ok(());
    }
    let (need, free) = (text::bytes(bytes as u64), text::bytes(free));
    Err(Error::new(format!("{what} needs about {need}, which passes the limit of {free} of {source}")))
}

/// The bytes to be had, and what limits them.
fn available_within(memory_limit: Option<u64>) -> (u64, &'static str) {
    let available = (memory::available().unwrap_or(u64::MAX), "free memory");
    memory_limit.map_or(available, |limit| available.min((limit, "--memory-limit")))
}

fn open(path: &Path) -> Result<File> {
    if path.is_dir() {
        return Err(Error::new("this is a folder, not a file"));
    }
    File::open(path).map_err(|error| Error::new(format!("cannot read the file: {}", cause(&error))))
}
