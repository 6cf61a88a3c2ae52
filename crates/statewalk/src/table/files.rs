//! Tables in files.

use std::fs::File;
use std::io;
use std::path::Path;

use super::abstraction::Abstraction;
use super::distances::DistanceTable;
use super::format::LoadError;
use crate::heuristic::BuildError;
use crate::index::Ranking;
use crate::limits::Limits;

/// Files. These need the feature `files`.
impl<R: Ranking> DistanceTable<R> {
    /// Writes a temporary file beside `path`, and renames it once it is whole. So no reader sees part of a table, and
    /// several processes may save at once.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever was at `path` is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        // Opened here, so that it has the permissions of any new file.
        let draft =
            tempfile::Builder::new().prefix(".statewalk-").make_in(folder, |path| File::create_new(path))?;
        self.write_to(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    }

    /// Reads the table of `abstraction` that was [saved](Self::save) at `path`.
    ///
    /// # Errors
    /// If the file is missing, cut, damaged, or for another abstraction.
    pub fn load(
        path: impl AsRef<Path>,
        abstraction: &impl Abstraction<Ranking = R>,
    ) -> Result<Self, LoadError> {
        Self::read_from(File::open(path)?, abstraction, &Limits::new())
    }

    /// Uses `path` as a cache: loads the table, or else builds it and saves it in place of whatever is there.
    /// `on_note` is told of a file that cannot be used or written, which costs only time.
    ///
    /// # Errors
    /// As [`build`](Self::build).
    pub fn load_or_build(
        path: impl AsRef<Path>,
        abstraction: &impl Abstraction<Ranking = R>,
        mut on_note: impl FnMut(&str),
    ) -> Result<Self, BuildError> {
        let path = path.as_ref();
        match Self::load(path, abstraction) {
            Ok(table) => return Ok(table),
            Err(LoadError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {}
            Err(LoadError::Stopped(reason)) => return Err(BuildError::Stopped(reason)),
            Err(error) => on_note(&format!("{}: {error}; building it again", path.display())),
        }
        let table = Self::build(abstraction)?;
        if let Err(error) = table.save(path) {
            on_note(&format!("{}: the table cannot be saved: {error}", path.display()));
        }
        Ok(table)
    }
}
