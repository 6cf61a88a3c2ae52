//! A table as bytes. docs/tables.md defines the format, which later releases must go on reading.

use std::io::{self, Read, Write};
use std::time::Duration;

use xxhash_rust::xxh3::Xxh3Default;

use super::abstraction::Abstraction;
use super::dijkstra::costs_of;
use super::distances::{BuildError, DistanceTable};
use super::entries::{Entries, NARROW, WIDE};
use super::sample::{fingerprint, versioned};
use super::steps::StepCost;
use crate::index::Ranking;
use crate::meter::{Limits, Memory};
use crate::outcome::{SearchError, Stats, StopReason};

const MAGIC: u64 = u64::from_le_bytes(*b"SW-TABLE");
/// The format's version for steps that count 1, and that for steps with costs, which adds the witnesses.
const UNIT: u64 = 1;
const WEIGHTED: u64 = 2;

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
    #[error("the table's format is version {0}, and only versions up to {WEIGHTED} are known")]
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

impl<R: Ranking, C: StepCost> DistanceTable<R, C> {
    /// Writes the table, with a version, a fingerprint of its abstraction and a checksum. The bytes are the same on
    /// every platform.
    ///
    /// # Errors
    /// If `writer` fails.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        let (version, entries) = (if C::IS_UNIT { UNIT } else { WEIGHTED }, &self.entries);
        let header = header(version, self.fingerprint, entries);
        for part in [&header, &entries.words, &entries.witnesses] {
            writer.write_all(bytemuck::cast_slice(part))?;
        }
        writer.write_all(&checksum(&header, entries).to_le_bytes())?;
        writer.flush()
    }

    /// Reads the table of `abstraction` as [`write_to`](Self::write_to) wrote it. Unless it was written under the
    /// abstraction's [version](Abstraction::version), every entry is checked, within `limits`.
    ///
    /// # Errors
    /// Unless `reader` holds just that table, whole and undamaged, and no limit is reached.
    pub fn read_from(
        mut reader: impl Read,
        abstraction: &impl Abstraction<C, Ranking = R>,
        limits: &Limits,
    ) -> Result<Self, LoadError> {
        match Self::read(&mut reader, abstraction, abstraction.version(), limits)? {
            Saved::Trusted(table) => Ok(table),
            Saved::Unchecked(digest) => {
                let table = Self::build_observed(abstraction, limits, |_| {})?;
                if table.entries.digest() == digest { Ok(table.into_loaded()) } else { Err(LoadError::Stale) }
            }
        }
    }

    pub(super) fn read(
        reader: &mut dyn Read,
        abstraction: &impl Abstraction<C, Ranking = R>,
        version: Option<&str>,
        limits: &Limits,
    ) -> Result<Saved<Self>, LoadError> {
        let (ranking, plain) = (abstraction.ranking(), fingerprint(abstraction));
        let trusted = versioned(plain, version);
        let expected = (if C::IS_UNIT { UNIT } else { WEIGHTED }, [plain, trusted.unwrap_or(plain)]);
        let (found, entries) = read(reader, ranking.size(), expected, limits)?;
        if Some(found) != trusted {
            return Ok(Saved::Unchecked(entries.digest()));
        }
        let costs =
            if C::IS_UNIT { Vec::new() } else { costs_of(&entries, abstraction).ok_or(LoadError::Stale)? };
        Ok(Saved::Trusted(Self::new(ranking, entries, costs, found).into_loaded()))
    }

    /// With the statistics of a table that was not built.
    pub(super) fn into_loaded(mut self) -> Self {
        let (stored, bytes) = (self.entries.count() as u64, size_of_val(&self.entries.words[..]) as u64);
        self.stats = Stats::new(0, 0, stored, bytes, Duration::ZERO);
        self
    }
}

fn header(version: u64, fingerprint: u64, entries: &Entries) -> Vec<u64> {
    let witnesses = (version == WEIGHTED).then_some(entries.witnesses.len() as u64);
    let words = [MAGIC, version, fingerprint, entries.len as u64, entries.bits as u64];
    words.into_iter().chain(witnesses).map(u64::to_le).collect()
}

fn checksum(header: &[u64], entries: &Entries) -> u64 {
    let mut hasher = Xxh3Default::new();
    [header, &entries.words, &entries.witnesses]
        .into_iter()
        .for_each(|part| hasher.update(bytemuck::cast_slice(part)));
    hasher.digest()
}

/// The file's fingerprint, which is one of the `fingerprints`, and its entries. `len` bounds the memory that they take,
/// whatever the numbers in the file.
fn read(
    reader: &mut dyn Read,
    len: usize,
    (version, fingerprints): (u64, [u64; 2]),
    limits: &Limits,
) -> Result<(u64, Entries), LoadError> {
    if read_word(reader)? != MAGIC {
        return Err(LoadError::NotATable);
    }
    let found_version = read_word(reader)?;
    if ![UNIT, WEIGHTED].contains(&found_version) {
        return Err(LoadError::Version(found_version));
    }
    let fingerprint = read_word(reader)?;
    if found_version != version || !fingerprints.contains(&fingerprint) {
        return Err(LoadError::Stale);
    }
    let (found_len, bits) = (read_word(reader)?, read_word(reader)?);
    let (widths, witnesses): (&[usize], _) =
        if version == UNIT { (&[NARROW, WIDE], 0) } else { (&[WIDE, 16, 32], read_word(reader)?) };
    if found_len != len as u64 || witnesses > found_len || !widths.iter().any(|&width| width as u64 == bits) {
        return Err(LoadError::Damaged);
    }
    let (mut memory, no_memory) = (Memory::default(), |_| LoadError::Stopped(StopReason::Memory));
    memory.set_limit(limits.memory);
    let mut entries = Entries::empty(len, bits as usize, &mut memory).map_err(no_memory)?;
    entries.witnesses = memory.zeroed(witnesses as usize).map_err(no_memory)?;
    reader.read_exact(bytemuck::cast_slice_mut(&mut entries.words))?;
    reader.read_exact(bytemuck::cast_slice_mut(&mut entries.witnesses))?;
    let is_sound = read_word(reader)? == checksum(&header(version, fingerprint, &entries), &entries);
    let has_more = io::copy(&mut reader.take(1), &mut io::sink())? > 0;
    if is_sound && !has_more { Ok((fingerprint, entries)) } else { Err(LoadError::Damaged) }
}

fn read_word(reader: &mut dyn Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    reader.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
