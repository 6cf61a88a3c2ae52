//! A table as bytes. docs/tables.md defines the format, which later releases must go on reading.

use std::io::{self, Read, Write};
use std::time::Duration;

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::abstraction::Abstraction;
use super::distances::DistanceTable;
use super::entries::{Entries, NARROW, WIDE, per_word};
use super::sample::{fingerprint, versioned};
use crate::error::SearchError;
use crate::heuristic::BuildError;
use crate::index::Ranking;
use crate::limits::Limits;
use crate::memory::Memory;
use crate::stats::Stats;
use crate::stop_reason::StopReason;

const MAGIC: u64 = u64::from_le_bytes(*b"SW-TABLE");
const VERSION: u64 = 1;

/// Why a [`DistanceTable`] was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is missing or cannot be read.
    #[error("the table cannot be read: {0}")]
    Io(io::Error),
    /// It does not begin as a table does.
    #[error("the file is not a table")]
    NotATable,
    /// Its format is of this version, which is from a later release.
    #[error("the table's format is version {0}, and only version {VERSION} is known")]
    Version(u64),
    /// Its fingerprint is not the abstraction's, or an entry is not the distance under today's rules.
    #[error("the table was built for another abstraction, or for another version of its rules")]
    Stale,
    /// It ends too soon.
    #[error("the table is cut short")]
    Cut,
    /// It does not match its checksum, or goes on after it.
    #[error("the table is damaged")]
    Damaged,
    /// A limit was reached, or memory ran out.
    #[error("the table is not loaded: {0}")]
    Stopped(StopReason),
    /// The abstraction has a fault.
    #[error(transparent)]
    Search(SearchError),
}

impl From<BuildError> for LoadError {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Stopped(reason) => Self::Stopped(reason),
            BuildError::Search(fault) => Self::Search(fault),
        }
    }
}

/// A file that is whole and has the abstraction's fingerprint.
pub(super) enum Saved<T> {
    /// It was saved under today's version of the rules.
    Trusted(T),
    /// The digest of its entries. Checking an entry means listing its steps, which is all the work of building. So the
    /// table is built and its digest compared, which is exact and never holds two tables.
    Unchecked(u64),
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::Cut } else { Self::Io(error) }
    }
}

impl<R: Ranking> DistanceTable<R> {
    /// Writes the table, with a version, a fingerprint of its abstraction and a checksum. The bytes are the same on
    /// every platform.
    ///
    /// # Errors
    /// If `writer` fails.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        let (header, words) = (header(&self.entries, self.fingerprint), &self.entries.words);
        writer.write_all(bytemuck::cast_slice(&header))?;
        writer.write_all(bytemuck::cast_slice(words))?;
        writer.write_all(&checksum(&header, words).to_le_bytes())?;
        writer.flush()
    }

    /// Reads the table of `abstraction` as [`write_to`](Self::write_to) wrote it. Unless it was written under the
    /// abstraction's [version](Abstraction::version), every entry is checked, within `limits`.
    ///
    /// # Errors
    /// Unless `reader` holds just that table, whole and undamaged, and no limit is reached.
    pub fn read_from(
        mut reader: impl Read,
        abstraction: &impl Abstraction<Ranking = R>,
        limits: &Limits,
    ) -> Result<Self, LoadError> {
        match Self::read(&mut reader, abstraction, abstraction.version(), limits)? {
            Saved::Trusted(table) => Ok(table),
            Saved::Unchecked(digest) => {
                let table = Self::build_observed(abstraction, limits, |_| {})?;
                if table.digest() == digest { Ok(table.into_loaded()) } else { Err(LoadError::Stale) }
            }
        }
    }

    pub(super) fn read(
        reader: &mut dyn Read,
        abstraction: &impl Abstraction<Ranking = R>,
        version: Option<&str>,
        limits: &Limits,
    ) -> Result<Saved<Self>, LoadError> {
        let (ranking, plain) = (abstraction.ranking(), fingerprint(abstraction));
        let trusted = versioned(plain, version);
        let (found, entries) = read(reader, ranking.size(), [plain, trusted.unwrap_or(plain)], limits)?;
        let table = Self::new(ranking, entries, found, Stats::default());
        Ok(if Some(found) == trusted {
            Saved::Trusted(table.into_loaded())
        } else {
            Saved::Unchecked(table.digest())
        })
    }

    pub(super) fn digest(&self) -> u64 {
        xxh3_64(bytemuck::cast_slice(&self.entries.words))
    }

    /// With the statistics of a table that was not built.
    pub(super) fn into_loaded(self) -> Self {
        let (stored, bytes) = (self.entries.count() as u64, size_of_val(&self.entries.words[..]) as u64);
        Self { stats: Stats::new(0, 0, stored, bytes, Duration::ZERO), ..self }
    }
}

fn header(entries: &Entries, fingerprint: u64) -> [u64; 5] {
    [MAGIC, VERSION, fingerprint, entries.len as u64, entries.bits as u64].map(u64::to_le)
}

fn checksum(header: &[u64], words: &[u64]) -> u64 {
    let mut hasher = Xxh3Default::new();
    hasher.update(bytemuck::cast_slice(header));
    hasher.update(bytemuck::cast_slice(words));
    hasher.digest()
}

/// The file's fingerprint, which is one of the `expected`, and its entries. The memory that they take follows from `len`,
/// and never from a number in the file.
fn read(
    reader: &mut dyn Read,
    len: usize,
    expected: [u64; 2],
    limits: &Limits,
) -> Result<(u64, Entries), LoadError> {
    if read_word(reader)? != MAGIC {
        return Err(LoadError::NotATable);
    }
    match read_word(reader)? {
        VERSION => {}
        other => return Err(LoadError::Version(other)),
    }
    let fingerprint = read_word(reader)?;
    if !expected.contains(&fingerprint) {
        return Err(LoadError::Stale);
    }
    let (found_len, found_bits) = (read_word(reader)?, read_word(reader)?);
    let bits = [NARROW, WIDE].into_iter().find(|&bits| (bits as u64, len as u64) == (found_bits, found_len));
    let bits = bits.ok_or(LoadError::Damaged)?;
    let mut memory = Memory::default();
    memory.set_limit(limits.memory);
    let words =
        memory.zeroed(len.div_ceil(per_word(bits))).map_err(|_| LoadError::Stopped(StopReason::Memory))?;
    let mut entries = Entries { words, bits, len };
    reader.read_exact(bytemuck::cast_slice_mut(&mut entries.words))?;
    let is_sound = read_word(reader)? == checksum(&header(&entries, fingerprint), &entries.words);
    let has_more = io::copy(&mut reader.take(1), &mut io::sink())? > 0;
    if is_sound && !has_more { Ok((fingerprint, entries)) } else { Err(LoadError::Damaged) }
}

fn read_word(reader: &mut dyn Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    reader.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
