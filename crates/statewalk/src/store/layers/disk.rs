//! A file of blocks, each with its length and a checksum.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::locked;
use crate::outcome::{Halt, Result, SearchError};

/// The bytes before a block's contents: their checksum and their length.
pub(super) const FRAME: u64 = 16;
/// No block is longer, so a damaged length cannot exhaust the memory.
const MAX_BLOCK: u64 = 1 << 17;

pub(super) struct Disk {
    file: Mutex<File>,
    /// The place that errors name.
    pub(super) path: PathBuf,
}

impl Disk {
    #[cfg(feature = "files")]
    pub(super) fn new(file: File, path: PathBuf) -> Self {
        Self { file: Mutex::new(file), path }
    }

    pub(super) fn fault(&self, cause: impl Display) -> Halt {
        SearchError::Spill(format!("{}: {cause}", self.path.display())).into()
    }

    pub(super) fn damaged(&self) -> Halt {
        self.fault("the saved layers are damaged; delete them to start again")
    }

    /// Runs `change` on the file.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        change(&mut locked(&self.file)).map_err(|error| self.fault(format_args!("cannot write: {error}")))
    }

    pub(super) fn len(&self) -> Result<u64> {
        self.change(|file| file.seek(SeekFrom::End(0)))
    }

    /// The bytes of a block that is to lie at `offset`. The checksum covers that too, so a block cannot pass for another.
    pub(super) fn framed(offset: u64, contents: &[u8]) -> Vec<u8> {
        let frame = [xxh3_64_with_seed(contents, offset), contents.len() as u64].map(u64::to_le_bytes);
        [frame.as_flattened(), contents].concat()
    }

    /// Writes a block at `offset`, and returns where it ends.
    pub(super) fn write(&self, offset: u64, contents: &[u8]) -> Result<u64> {
        let block = Self::framed(offset, contents);
        self.change(|file| file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(&block)))?;
        Ok(offset + block.len() as u64)
    }

    /// The contents of the block at `offset`.
    pub(super) fn read(&self, offset: u64) -> Result<Vec<u8>> {
        let mut frame = [[0; 8]; 2];
        self.read_at(offset, frame.as_flattened_mut())?;
        let [checksum, len] = frame.map(u64::from_le_bytes);
        if len > MAX_BLOCK {
            return Err(self.damaged());
        }
        let mut contents = vec![0; len as usize];
        self.read_at(offset + FRAME, &mut contents)?;
        if xxh3_64_with_seed(&contents, offset) == checksum { Ok(contents) } else { Err(self.damaged()) }
    }

    pub(super) fn read_at(&self, offset: u64, bytes: &mut [u8]) -> Result {
        let mut file = locked(&self.file);
        file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes)).map_err(|error| {
            match error.kind() {
                io::ErrorKind::UnexpectedEof => self.damaged(),
                _ => self.fault(format_args!("cannot read: {error}")),
            }
        })
    }
}
