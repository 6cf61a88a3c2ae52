//! The tables of heuristics, and the folder that keeps them between runs. Whatever goes wrong there costs only time.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use etcetera::BaseStrategy;
use statewalk::index::Ranking;
use statewalk::table::{Abstraction, Cache, DistanceTable, StepCost};
use statewalk::{Limits, Progress};
use xxhash_rust::xxh3::Xxh3Default;

use crate::error::Result;
use crate::system::{console, progress};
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

/// The table of `abstraction`, from the file at `path` if this build of the program left it there.
pub(crate) fn table<C: StepCost, A: Abstraction<C> + Sync>(
    abstraction: &A,
    path: Option<&Path>,
    limits: &Limits,
) -> Result<DistanceTable<A::Ranking, C>> {
    let (name, size) = (abstraction.name(), abstraction.ranking().size());
    let show = |report: &Progress<u32>| progress::show_text(&|| describe(name, size, report));
    let build = || match threads::pool() {
        Some(threads) => DistanceTable::build_on(abstraction, threads, limits, show),
        None => DistanceTable::build_observed(abstraction, limits, show),
    };
    let Some(path) = path else { return Ok(build()?) };
    let cache = Cache::new(path).code_version(code_version).save_from(LARGE, SLOW);
    Ok(cache.load_or_build(abstraction, limits, build, |note| console::note(note))?)
}

/// The hash of the program's executable. If that cannot be read, it is a random number, so that no file is trusted.
pub(crate) fn code_version() -> String {
    static HASH: LazyLock<u64> = LazyLock::new(|| {
        let mut hasher = Xxh3Default::new();
        let copied = std::env::current_exe().and_then(|path| io::copy(&mut File::open(path)?, &mut hasher));
        copied.map_or_else(|_| RandomState::new().hash_one(()), |_| hasher.digest())
    });
    HASH.to_string()
}

fn describe(name: &str, size: usize, report: &Progress<u32>) -> String {
    let stats = report.stats();
    format!(
        "building the table {name}: {}% of {} entries{}, {:.0} s",
        u128::from(stats.stored()) * 100 / size.max(1) as u128,
        text::grouped(size),
        report.lower_bound().map(|distance| format!(", distance {distance}")).unwrap_or_default(),
        stats.elapsed().as_secs_f64(),
    )
}
