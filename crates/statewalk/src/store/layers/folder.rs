//! The files of a search whose layers lie in a folder.
//!
//! One file holds all layers. It begins with `MAGIC`, the format's version and a header block. Each layer is its blocks of
//! keys and a trailer block. The header says where the last whole layer ends, and is rewritten only once that layer is on
//! the disk, so a kill at any moment leaves a valid file with a tail to cut off. Runs go to a file that has no name.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{Disk, FRAME};
use super::sorted_keys::{Place, SortedKeys};
use crate::outcome::{Halt, Result, SearchError};

const NAME: &str = "statewalk.layers";
const MAGIC: &[u8; 16] = b"statewalk layers";
const VERSION: u64 = 1;
/// The header has the problem's fingerprint, and the end of the last whole layer.
const HEADER: u64 = MAGIC.len() as u64 + 8;
const FIRST_LAYER: u64 = HEADER + FRAME + 2 * 8;
/// A trailer has the layer's start, its number of keys, and a digest of the steps from some of them.
const TRAILER_BYTES: u64 = FRAME + 3 * 8;

/// Where a search keeps its layers, and the text that stands for the problem's rules.
#[derive(Clone, Debug)]
pub(crate) struct Spill {
    pub(crate) folder: PathBuf,
    pub(crate) version: String,
}

impl Spill {
    pub(crate) fn needs_keys() -> SearchError {
        let refusal = "layers can go to files only if the problem has a ranking or a key; see `indexed_by` and `keyed_by`";
        SearchError::Unsuitable(refusal.into())
    }
}

pub(crate) struct Folder {
    pub(super) log: Arc<Disk>,
    pub(super) scratch: Arc<Disk>,
    fingerprint: u64,
    end: u64,
    /// The layers of an earlier run that are not in use yet, with their digests. The deepest is first.
    saved: Vec<(SortedKeys, u64)>,
    /// The digest of the latest layer, if that is an earlier run's.
    saved_digest: Option<u64>,
}

impl Folder {
    /// Locks the folder, and reads which layers it has.
    pub(crate) fn open(folder: &Path, fingerprint: u64) -> Result<Self> {
        let [log, scratch] = open_files(folder)?.map(Arc::new);
        let (mut end, mut saved) = (FIRST_LAYER, Vec::new());
        if log.len()? == 0 {
            let header = Disk::framed(HEADER, bytes_of([fingerprint, end]).as_flattened());
            let all = [MAGIC, &VERSION.to_le_bytes()[..], &header].concat();
            let written = log.change(|file| file.rewind().and_then(|()| file.write_all(&all)));
            written.inspect_err(|_| drop(std::fs::remove_file(&log.path)))?;
        } else {
            end = read_header(&log, fingerprint)?;
            let mut rest = end;
            while rest > FIRST_LAYER {
                let trailer = rest.saturating_sub(TRAILER_BYTES);
                let [start, len, digest] = read_words(&log, trailer)?;
                saved.push((SortedKeys { len, place: Place::File(log.clone(), start..trailer) }, digest));
                rest = start.min(trailer);
            }
            log.change(|file| file.set_len(end))?;
        }
        Ok(Self { log, scratch, fingerprint, end, saved, saved_digest: None })
    }

    /// The next layer of an earlier run.
    pub(super) fn next_saved(&mut self) -> Option<SortedKeys> {
        let (layer, digest) = self.saved.pop()?;
        self.saved_digest = Some(digest);
        Some(layer)
    }

    /// Makes the latest layer, of `len` keys, a whole one. If it is an earlier run's, its `digest` must be the same.
    pub(super) fn commit(&mut self, len: u64, digest: u64) -> Result {
        if let Some(saved) = self.saved_digest.take() {
            return if saved == digest { Ok(()) } else { Err(foreign(&self.log)) };
        }
        let end = self.log.write(self.log.len()?, bytes_of([self.end, len, digest]).as_flattened())?;
        self.scratch.change(|file| file.set_len(0))?;
        self.log.change(|file| file.sync_data())?;
        self.log.write(HEADER, bytes_of([self.fingerprint, end]).as_flattened())?;
        self.end = end;
        Ok(())
    }

    /// Deletes the layers of a search that has finished.
    pub(super) fn remove(self) -> Result {
        std::fs::remove_file(&self.log.path)
            .map_err(|error| self.log.fault(format_args!("cannot delete: {error}")))
    }
}

impl Drop for Folder {
    /// Gives back the space of a layer that is not whole, which matters most when the disk is full.
    fn drop(&mut self) {
        let _ = self.log.change(|file| file.set_len(self.end));
    }
}

/// The file of the layers, locked, and the one for runs.
#[cfg(feature = "files")]
fn open_files(folder: &Path) -> Result<[Disk; 2]> {
    let path = folder.join(NAME);
    let fault = |cause: String| SearchError::Spill(format!("{}: {cause}", folder.display()));
    let unusable = |error: std::io::Error| fault(format!("cannot keep layers in this folder: {error}"));
    std::fs::create_dir_all(folder).map_err(unusable)?;
    let scratch = tempfile::tempfile_in(folder).map_err(unusable)?;
    let log = std::fs::File::options().read(true).write(true).create(true).truncate(false).open(&path);
    let log = log.map_err(unusable)?;
    match fs4::FileExt::try_lock(&log) {
        Err(fs4::TryLockError::Error(error)) => Err(unusable(error).into()),
        // A search that was just finishing may have deleted the file before it let go of the lock.
        Ok(()) if path.exists() => Ok([Disk::new(log, path), Disk::new(scratch, folder.to_owned())]),
        _ => Err(fault("another search is using this folder".into()).into()),
    }
}

#[cfg(not(feature = "files"))]
fn open_files(folder: &Path) -> Result<[Disk; 2]> {
    unreachable!("only the feature `files` can name {}", folder.join(NAME).display())
}

/// Returns the end of the last whole layer.
fn read_header(log: &Disk, fingerprint: u64) -> Result<u64> {
    let (mut magic, mut version) = ([0; MAGIC.len()], [0; 8]);
    if log.read_at(0, &mut magic).is_err() || magic != *MAGIC {
        return Err(log.fault("this is not a file of layers; move it away, or use another folder"));
    }
    log.read_at(magic.len() as u64, &mut version)?;
    let version = u64::from_le_bytes(version);
    if version != VERSION {
        return Err(
            log.fault(format_args!("the layers have the format {version}, and only {VERSION} can be read"))
        );
    }
    let [found, end] = read_words(log, HEADER)?;
    if found == fingerprint { Ok(end) } else { Err(foreign(log)) }
}

fn foreign(log: &Disk) -> Halt {
    log.fault(
        "these are the layers of another problem, or of other rules; delete them, or use another folder",
    )
}

fn bytes_of<const N: usize>(words: [u64; N]) -> [[u8; 8]; N] {
    words.map(u64::to_le_bytes)
}

fn read_words<const N: usize>(log: &Disk, offset: u64) -> Result<[u64; N]> {
    let words = <[[u8; 8]; N]>::try_from(log.read(offset)?.as_chunks().0).map_err(|_| log.damaged())?;
    Ok(words.map(u64::from_le_bytes))
}
