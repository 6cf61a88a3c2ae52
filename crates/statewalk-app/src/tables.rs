//! The tables of heuristics, and the folder that keeps them between runs. Whatever goes wrong there costs only time.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use etcetera::BaseStrategy;
use statewalk::heuristic::BuildError;
use statewalk::index::Ranking;
use statewalk::table::{Abstraction, DistanceTable, LoadError};
use statewalk::{Limits, Progress};

use crate::error::{Error, Result};
use crate::system::{console, file, progress};
use crate::{text, threads};

/// A table with so many entries, or that took so long, is worth a file.
const LARGE: usize = 1 << 20;
const SLOW: Duration = Duration::from_millis(200);

/// File systems allow 255 bytes, and a character takes up to four.
const MOST_NAME_CHARACTERS: usize = 60;

/// The file in the cache for the table called `name` of `puzzle`, if there is a cache. Names that come out the same
/// only take turns in it, since a table's fingerprint holds its true name.
pub(crate) fn cache_path(puzzle: &str, name: &str) -> Option<PathBuf> {
    let folder = match std::env::var_os("STATEWALK_CACHE_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => PathBuf::from(folder),
        None => etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("statewalk"),
    };
    let plain = |sign: char| if sign.is_alphanumeric() { sign } else { '-' };
    let stem: String = format!("{puzzle}-{name}").chars().map(plain).take(MOST_NAME_CHARACTERS).collect();
    Some(folder.join(stem + ".table"))
}

/// The table of `abstraction`, from the file at `path` if that is sound, and otherwise built and left there.
pub(crate) fn load_or_build<A: Abstraction + Sync>(
    abstraction: &A,
    path: Option<&Path>,
    limits: &Limits,
) -> Result<DistanceTable<A::Ranking>> {
    if let Some(table) = path.map(|path| load(abstraction, path, limits)).transpose()?.flatten() {
        return Ok(table);
    }
    let (name, size) = (abstraction.name(), abstraction.ranking().size());
    let show = |report: &Progress<u32>| progress::show_text(&|| describe(name, size, report));
    let table = match threads::pool() {
        Some(threads) => DistanceTable::build_on(abstraction, threads, limits, show),
        None => DistanceTable::build_observed(abstraction, limits, show),
    }?;
    if let Some(path) = path.filter(|_| size >= LARGE || table.stats().elapsed() >= SLOW)
        && let Err(error) = save(&table, path)
    {
        console::note(format_args!("{error}; the table will be built again next time"));
    }
    Ok(table)
}

fn load<A: Abstraction>(
    abstraction: &A,
    path: &Path,
    limits: &Limits,
) -> Result<Option<DistanceTable<A::Ranking>>> {
    if !path.is_file() {
        return Ok(None);
    }
    match File::open(path)
        .map_err(LoadError::from)
        .and_then(|file| DistanceTable::read_from(file, abstraction, limits))
    {
        Ok(table) => Ok(Some(table)),
        Err(LoadError::Stopped(reason)) => Err(BuildError::Stopped(reason).into()),
        Err(error) => {
            console::note(format_args!("{}: {error}; building it again", path.display()));
            Ok(None)
        }
    }
}

fn save<R: Ranking>(table: &DistanceTable<R>, path: &Path) -> Result<()> {
    let failure = |error: io::Error| Error::writing(path.display(), &error);
    path.parent().into_iter().try_for_each(fs::create_dir_all).map_err(failure)?;
    file::replace(path, |out| table.write_to(out)).map_err(failure)
}

fn describe(name: &str, size: usize, report: &Progress<u32>) -> String {
    let stats = report.stats();
    format!(
        "building the table {name}: {}% of {} entries, distance {}, {:.0} s",
        u128::from(stats.stored()) * 100 / size.max(1) as u128,
        text::grouped(size as u64),
        report.lower_bound().unwrap_or(0),
        stats.elapsed().as_secs_f64(),
    )
}
