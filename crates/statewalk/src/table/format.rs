//! A table as bytes. docs/tables.md defines the format, which later releases must go on reading.

use std::io::{self, Read, Write};

use xxhash_rust::xxh3::Xxh3Default;

use super::abstraction::Abstraction;
use super::distances::DistanceTable;
use super::entries::{Entries, NARROW, WIDE, per_word};
use super::sample::fingerprint;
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
    /// Its fingerprint is not the abstraction's.
    #[error("the table was built for another abstraction")]
    Stale,
    /// It ends too soon.
    #[error("the table is cut short")]
    Cut,
    /// It does not match its checksum, or goes on after it.
    #[error("the table is damaged")]
    Damaged,
    /// It would pass the memory limit, or memory ran out.
    #[error("the table is not loaded: {0}")]
    Stopped(StopReason),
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

    /// Reads the table of `abstraction` as [`write_to`](Self::write_to) wrote it. Of `limits`, only the memory counts.
    ///
    /// # Errors
    /// Unless `reader` holds just that table, whole and undamaged, and there is room for it.
    pub fn read_from(
        mut reader: impl Read,
        abstraction: &impl Abstraction<Ranking = R>,
        limits: &Limits,
    ) -> Result<Self, LoadError> {
        let (ranking, fingerprint) = (abstraction.ranking(), fingerprint(abstraction));
        let entries = read(&mut reader, ranking.size(), fingerprint, limits)?;
        let peak_bytes = size_of_val(&entries.words[..]) as u64;
        let stats = Stats { stored: entries.count() as u64, peak_bytes, ..Stats::default() };
        Ok(Self::new(ranking, entries, fingerprint, stats))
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

/// The memory that it takes follows from `len`, and never from a number in the file.
fn read(reader: &mut dyn Read, len: usize, fingerprint: u64, limits: &Limits) -> Result<Entries, LoadError> {
    if read_word(reader)? != MAGIC {
        return Err(LoadError::NotATable);
    }
    match read_word(reader)? {
        VERSION => {}
        other => return Err(LoadError::Version(other)),
    }
    if read_word(reader)? != fingerprint {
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
    if is_sound && !has_more { Ok(entries) } else { Err(LoadError::Damaged) }
}

fn read_word(reader: &mut dyn Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    reader.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}
