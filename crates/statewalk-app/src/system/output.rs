//! The file that an output flag names. It is never an input, and never a file of another kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::file;
use super::locked;
use crate::error::{Error, Result};

/// Enough of a file to see what it is, past an XML declaration and a comment.
const OPENING: u64 = 1024;

/// The files that the command has read.
static INPUTS: Mutex<Vec<Identity>> = Mutex::new(Vec::new());

/// What all names of one file have in common.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

/// `None` unless `path` is a regular file.
fn identity(path: &Path) -> Option<Identity> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file);
    #[cfg(unix)]
    return metadata
        .map(|it| (std::os::unix::fs::MetadataExt::dev(&it), std::os::unix::fs::MetadataExt::ino(&it)));
    #[cfg(not(unix))]
    metadata.and(fs::canonicalize(path).ok())
}

/// Keeps every output from replacing the file at `path`.
pub(crate) fn protect_input(path: &Path) {
    locked(&INPUTS).extend(identity(path));
}

/// A file to write later. Make it after the input is read and before the search, so that a bad path costs no time.
#[derive(Debug)]
pub(crate) struct OutputFile {
    path: PathBuf,
    /// A device, a pipe or a file that the shell has opened. It is added to, and not replaced.
    stream: Option<File>,
}

impl OutputFile {
    /// Checks that `path` can be written, and leaves it as it is. A file that is there must be empty, or pass
    /// `is_of_kind`. `kind` completes "it is not".
    pub(crate) fn new(path: &Path, kind: &str, is_of_kind: impl FnOnce() -> bool) -> Result<Self> {
        let refusal = |cause: &str| Err(Error::writing(path.display(), &io::Error::other(cause)));
        if identity(path).is_some_and(|output| locked(&INPUTS).contains(&output)) {
            return refusal("it is also an input");
        }
        let stream = probe(path).map_err(|error| Error::writing(path.display(), &error))?;
        if stream.is_none() && fs::metadata(path).is_ok_and(|old| old.len() > 0) && !is_of_kind() {
            return refusal(&format!(
                "it is not {kind}, and would be lost; name another file, or delete this one first"
            ));
        }
        Ok(Self { path: path.to_owned(), stream })
    }

    /// As [`new`](Self::new), for a command that also prints, and for a document whose root element is `root`.
    pub(crate) fn markup(path: Option<&Path>, kind: &str, root: &str) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        if path == Path::new("-") {
            return Err(Error::new("cannot write to -: standard output has the results, so name a file"));
        }
        let is_of_kind = || {
            let mut opening = Vec::new();
            let _ = File::open(path).and_then(|old| old.take(OPENING).read_to_end(&mut opening));
            let opening = String::from_utf8_lossy(&opening).to_ascii_lowercase();
            let mut tags = opening.trim_start_matches('\u{FEFF}').trim_start().split('<');
            tags.next() == Some("")
                && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with(root))
        };
        Self::new(path, kind, is_of_kind).map(Some)
    }

    pub(crate) fn write(self, text: &str) -> Result {
        let written = match self.stream {
            Some(mut stream) => stream.write_all(text.as_bytes()),
            None if file::is_replaceable(&self.path) => file::replace(&self.path, text.as_bytes()),
            None => file::overwrite(&self.path, text.as_bytes()),
        };
        written.map_err(|error| Error::writing(self.path.display(), &error))
    }
}

/// Fails if `path` cannot be written, and opens it if it is a stream.
fn probe(path: &Path) -> io::Result<Option<File>> {
    let is_descriptor =
        file::links(path).any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"));
    // A second opening would have a position of its own, and what the shell writes next would cover our text.
    #[cfg(unix)]
    if identity(path).is_some_and(|output| is_descriptor && identity("/dev/stdout".as_ref()) == Some(output))
    {
        return Ok(Some(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into()));
    }
    match File::options().append(true).open(path) {
        Ok(mut file) if is_descriptor || !file.metadata()?.is_file() => file.write(&[]).map(|_| Some(file)),
        Ok(_) if !file::is_replaceable(path) => Ok(None),
        Err(error) if error.kind() != io::ErrorKind::NotFound || !names_a_file(path) => Err(error),
        // One byte is enough to learn that the disk is full.
        _ => file::draft_for(path)?.as_file().write_all(b"\n").map(|()| None),
    }
}

fn names_a_file(path: &Path) -> bool {
    path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator)
}
