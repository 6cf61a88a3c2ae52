//! Output files, which are whole or are not there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use crate::error::{Error, Exit, Result};

/// The temporary file that is being written, for an interrupt to remove.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

fn current_draft() -> MutexGuard<'static, Option<PathBuf>> {
    DRAFT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn exit_without_drafts(exit: Exit) -> ! {
    // The lock is held to the end, so that no other draft is begun.
    let draft = current_draft();
    if let Some(path) = &*draft {
        let _ = fs::remove_file(path);
    }
    std::process::exit(exit as i32)
}

/// A file to write later. Make it before the search, so that a bad path is found first.
#[derive(Debug)]
pub(crate) struct OutputFile {
    path: PathBuf,
    /// A device or a pipe, which cannot be replaced and is written in place.
    stream: Option<File>,
}

impl OutputFile {
    /// Checks that `path` can be written, and leaves it as it is.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let stream = probe(path).map_err(|error| Error::writing(path.display(), &error))?;
        Ok(Self { path: path.to_owned(), stream })
    }

    /// As [`new`](Self::new), for a command that also prints, and that reads `inputs`.
    pub(crate) fn besides_stdout(path: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let cause = if path == Path::new("-") {
            "standard output has the results, so name a file"
        } else if inputs.iter().any(|input| resolved(input) == resolved(path)) {
            "it is also an input"
        } else {
            return Self::new(path);
        };
        Err(Error::writing(path.display(), &io::Error::other(cause)))
    }

    /// Writes a temporary file beside the path, and renames it once it is whole.
    pub(crate) fn write(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = match &self.stream {
            Some(stream) => fill(stream, write),
            None => replace(&self.path, write),
        };
        written.map_err(|error| Error::writing(self.path.display(), &error))
    }
}

fn probe(path: &Path) -> io::Result<Option<File>> {
    match File::options().append(true).open(path) {
        Ok(mut file) if !file.metadata()?.is_file() => return file.write(&[]).map(|_| Some(file)),
        Err(error) if error.kind() != io::ErrorKind::NotFound || !names_a_file(path) => return Err(error),
        _ => {}
    }
    // One byte is enough to learn that the disk is full.
    draft_for(&resolved(path))?.as_file().write_all(b"\n")?;
    Ok(None)
}

fn names_a_file(path: &Path) -> bool {
    path.file_name().is_some() && !path.to_string_lossy().ends_with(std::path::is_separator)
}

pub(crate) fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = resolved(path);
    let draft = draft_for(&path)?;
    fill(draft.as_file(), write)?;
    draft.as_file().sync_all()?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Where a symbolic link leads, so that the link stays one.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut current = current_draft();
    // Opened here, so that it has the permissions of any new file and errors do not name it.
    let draft =
        tempfile::Builder::new().prefix(".statewalk-").make_in(folder, |path| File::create_new(path))?;
    *current = Some(draft.path().to_owned());
    Ok(draft)
}

fn fill(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}
