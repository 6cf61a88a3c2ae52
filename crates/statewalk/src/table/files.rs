//! Tables in files.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use super::abstraction::Abstraction;
use super::distances::{BuildError, DistanceTable};
use super::format::{LoadError, Saved};
use super::sample::{fingerprint, versioned};
use super::steps::StepCost;
use crate::index::Ranking;
use crate::meter::Limits;

/// Files. These need the feature `files`.
impl<R: Ranking, C: StepCost> DistanceTable<R, C> {
    /// Writes a temporary file beside `path`, and renames it once it is whole. So no reader sees part of a table, and
    /// several processes may save at once. A symbolic link is followed, permissions stay, and a device or a pipe is
    /// written to.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever was at `path` is then unchanged.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return self.write_to(&File::options().append(true).open(path)?);
        }
        let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Opened here, so that it has the permissions of any new file.
        let draft =
            tempfile::Builder::new().prefix(".statewalk-").make_in(folder, |path| File::create_new(path))?;
        self.write_to(draft.as_file())?;
        draft.as_file().sync_all()?;
        old.into_iter().try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    }

    /// Reads the table of `abstraction` that was [saved](Self::save) at `path`. Unless it was saved under the
    /// abstraction's [version](Abstraction::version), every entry is checked.
    ///
    /// # Errors
    /// If the file is missing, cut, damaged, or for other rules.
    pub fn load(
        path: impl AsRef<Path>,
        abstraction: &impl Abstraction<C, Ranking = R>,
    ) -> Result<Self, LoadError> {
        Self::read_from(File::open(path)?, abstraction, &Limits::new())
    }

    /// Uses `path` as a cache: [loads](Self::load) the table, or else builds it and saves it in place of whatever is
    /// there. `on_note` is told of a file that cannot be used or written, which costs only time.
    ///
    /// # Errors
    /// As [`build`](Self::build).
    pub fn load_or_build(
        path: impl AsRef<Path>,
        abstraction: &impl Abstraction<C, Ranking = R>,
        on_note: impl FnMut(&str),
    ) -> Result<Self, BuildError> {
        let build = || Self::build(abstraction);
        Cache::new(path.as_ref()).load_or_build(abstraction, &Limits::new(), build, on_note)
    }
}

/// A file that keeps a table between runs: [`DistanceTable::load_or_build`], with options. It needs the feature `files`.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cache<'a> {
    path: &'a Path,
    code_version: Option<fn() -> String>,
    least: (usize, Duration),
}

impl<'a> Cache<'a> {
    /// The cache at `path`. Its folder is made when a table is saved.
    pub fn new(path: &'a Path) -> Self {
        Self { path, code_version: None, least: (0, Duration::ZERO) }
    }

    /// Adds what `version` returns, such as a hash of the program, to the abstraction's [version](Abstraction::version).
    /// It serves as the version of an abstraction that has none. It is called only to read or write the file.
    pub fn code_version(self, version: fn() -> String) -> Self {
        Self { code_version: Some(version), ..self }
    }

    /// Saves only a table that has so many `entries`, or that took so much `time` to build.
    pub fn save_from(self, entries: usize, time: Duration) -> Self {
        Self { least: (entries, time), ..self }
    }

    /// As [`DistanceTable::load_or_build`]. The file is read within `limits`, and `build` builds the table of `abstraction`.
    ///
    /// # Errors
    /// If the file's table passes the memory limit, or `build` fails.
    pub fn load_or_build<R: Ranking, C: StepCost>(
        self,
        abstraction: &impl Abstraction<C, Ranking = R>,
        limits: &Limits,
        build: impl FnOnce() -> Result<DistanceTable<R, C>, BuildError>,
        mut on_note: impl FnMut(&str),
    ) -> Result<DistanceTable<R, C>, BuildError> {
        let mut note =
            |cause: &dyn Display, remedy| on_note(&format!("{}: {cause}; {remedy}", self.path.display()));
        let version = || match self.code_version {
            Some(code) => Some(format!("{} {:?}", code(), abstraction.version())),
            None => abstraction.version().map(str::to_owned),
        };
        let read =
            || DistanceTable::read(&mut File::open(self.path)?, abstraction, version().as_deref(), limits);
        let mut digest = None;
        match self.path.is_file().then(read) {
            Some(Ok(Saved::Trusted(table))) => return Ok(table),
            Some(Ok(Saved::Unchecked(found))) => digest = Some(found),
            Some(Err(LoadError::Stopped(reason))) => return Err(BuildError::Stopped(reason)),
            Some(Err(error)) => note(&error, "building it again"),
            None => {}
        }
        let mut table = build()?;
        match digest {
            Some(digest) if digest != table.entries.digest() => note(&LoadError::Stale, "building it again"),
            // With a version it is saved again, so that the next load can trust it.
            Some(_) if version().is_none() => return Ok(table.into_loaded()),
            _ => {}
        }
        // A file that is in the way is always replaced, or every run would have a note about it.
        if self.path.is_file() || table.entries.len >= self.least.0 || table.stats().elapsed() >= self.least.1
        {
            table.fingerprint =
                versioned(fingerprint(abstraction), version().as_deref()).unwrap_or(table.fingerprint);
            let folder = self.path.parent().map_or(Ok(()), fs::create_dir_all);
            if let Err(error) = folder.and_then(|()| table.save(self.path)) {
                note(&format!("the table cannot be saved: {error}"), "it will be built again next time");
            }
        }
        Ok(table)
    }
}
