//! Tables as bytes and as files. The two files of version 1 were written from the format's description, by other code.

use std::ops::Range;

use statewalk::prelude::*;
use statewalk::table::{Abstraction, DistanceTable, FnAbstraction, LoadError};

use crate::graphs::mix;

type Table = DistanceTable<Range<usize>>;

/// Eight bits an entry, of which half are empty.
const DIAL: &[u8] = include_bytes!("../data/dial-v1.table");
/// Four bits an entry, and more states than a fingerprint covers.
const DOUBLING: &[u8] = include_bytes!("../data/doubling-v1.table");

fn dial_with(
    name: &str,
    marks: usize,
    goal: usize,
    by: usize,
) -> impl Abstraction<Ranking = Range<usize>> + use<> {
    FnAbstraction::new(name, 0..marks, [goal], move |mark| [(mark + by) % marks, (mark + marks - by) % marks])
}

fn dial() -> impl Abstraction<Ranking = Range<usize>> {
    dial_with("dial", 100, 0, 6)
}

fn read(bytes: &[u8]) -> Result<Table, LoadError> {
    Table::read_from(bytes, &dial(), &Limits::new())
}

fn bytes_of(table: &Table) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn files_of_version_1_are_read_and_written() {
    let table = read(DIAL).unwrap();
    assert_eq!([0, 6, 7, 50].map(|mark| table.get(&mark)), [Some(0), Some(1), None, Some(25)]);
    assert_eq!(table.stats().stored(), 50);
    assert_eq!(bytes_of(&Table::build(&dial()).unwrap()), DIAL);

    let doubling = FnAbstraction::new("doubling", 0..4200, [1], |n| [2 * n % 4200, (2 * n + 1) % 4200]);
    assert_eq!(Table::read_from(DOUBLING, &doubling, &Limits::new()).unwrap().get(&1025), Some(10));
    assert_eq!(bytes_of(&Table::build(&doubling).unwrap()), DOUBLING);
}

#[test]
fn a_table_of_another_name_size_goal_or_rule_is_stale_and_the_order_of_steps_is_no_change() {
    for (name, marks, goal, by) in
        [("dial-2", 100, 0, 6), ("dial", 101, 0, 6), ("dial", 100, 2, 6), ("dial", 100, 0, 4)]
    {
        let result = Table::read_from(DIAL, &dial_with(name, marks, goal, by), &Limits::new());
        assert!(matches!(result, Err(LoadError::Stale)), "{result:?}");
    }
    assert!(Table::read_from(DIAL, &dial_with("dial", 100, 0, 94), &Limits::new()).is_ok());
}

/// Rings of 10 states, too many for a fingerprint. With a `door`, that state has a step to the goal.
fn rings(door: Option<usize>) -> FnAbstraction<Range<usize>, impl Fn(usize) -> Vec<usize>> {
    let into =
        move |n: usize| [n / 10 * 10 + (n + 1) % 10].into_iter().chain(door.filter(|_| n == 3)).collect();
    FnAbstraction::new("rings", 0..10_000, [0], into)
}

#[test]
fn a_rule_that_one_state_meets_makes_a_table_stale_whichever_way_it_changes() {
    let read = |bytes: &[u8], door| Table::read_from(bytes, &rings(door), &Limits::new());
    let closed = bytes_of(&Table::build(&rings(None)).unwrap());
    for door in [8, 5000, 9999].map(Some) {
        let open = bytes_of(&Table::build(&rings(door)).unwrap());
        assert_eq!(open[..40], closed[..40], "the fingerprint's sample must miss the door");
        assert!(matches!(read(&closed, door), Err(LoadError::Stale)));
        assert!(matches!(read(&open, None), Err(LoadError::Stale)));
        assert_eq!(read(&open, door).unwrap().get(&door.unwrap()), Some(4));
    }
}

#[test]
fn only_a_file_of_the_named_version_is_read_without_a_check() {
    let [plain, first] =
        [rings(None), rings(None).with_version("1")].map(|it| bytes_of(&Table::build(&it).unwrap()));
    let no_work = Limits::new().expanded(0);
    let read =
        |bytes: &[u8], version, limits| Table::read_from(bytes, &rings(None).with_version(version), limits);
    assert_eq!(read(&first, "1", &no_work).unwrap().get(&9), Some(9));
    assert!(matches!(read(&first, "2", &no_work), Err(LoadError::Stale)));
    assert!(matches!(read(&plain, "1", &no_work), Err(LoadError::Stopped(StopReason::Expansions))));
    assert_eq!(bytes_of(&read(&plain, "1", &Limits::new()).unwrap()), first);
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused_with_its_cause() {
    assert!((0..DIAL.len()).all(|len| matches!(read(&DIAL[..len]), Err(LoadError::Cut))));
    assert!(matches!(read(&[DIAL, b"\n"].concat()), Err(LoadError::Damaged)));
    for bit in 0..8 * DIAL.len() {
        let mut bytes = DIAL.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let found = (bit / 64, read(&bytes).unwrap_err());
        let is_right = matches!(
            found,
            (0, LoadError::NotATable)
                | (1, LoadError::Version(_))
                | (2, LoadError::Stale)
                | (3.., LoadError::Damaged)
        );
        assert!(is_right, "{found:?}");
    }
}

#[test]
fn no_mutation_of_a_file_is_read_as_a_table() {
    let mut numbers = (0..).map(|seed| mix(seed) as usize);
    let mut below = move |len: usize| numbers.next().unwrap() % len;
    for _ in 0..1000 {
        let mut bytes = DIAL.to_vec();
        for _ in 0..=below(3) {
            let (at, other) = (below(bytes.len()), below(bytes.len()));
            match below(5) {
                0 => bytes[at] = [0, 4, 8, 255][other % 4],
                1 => bytes.swap(at, other),
                2 => bytes.insert(at, other as u8),
                3 => drop(bytes.remove(at)),
                _ => bytes[at.min(other)..at.max(other)].fill(0),
            }
        }
        assert_eq!(read(&bytes).is_ok(), bytes == DIAL);
    }
}

#[test]
fn reading_obeys_the_memory_limit() {
    let result = Table::read_from(DIAL, &dial(), &Limits::new().memory(99));
    assert!(matches!(result, Err(LoadError::Stopped(StopReason::Memory))), "{result:?}");
}

#[cfg(feature = "files")]
mod on_disk {
    use std::fs;
    use std::path::Path;

    use statewalk::table::Cache;

    use super::*;

    fn notes_of_caching(path: &Path) -> String {
        let mut notes = String::new();
        let table = Table::load_or_build(path, &dial(), |note| notes += note).unwrap();
        assert_eq!(bytes_of(&table), DIAL);
        notes
    }

    #[test]
    fn a_cache_is_filled_used_and_mended_with_a_note_where_a_load_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("dial");
        assert!(matches!(Table::load(&path, &dial()), Err(LoadError::Io(_))));
        assert_eq!(notes_of_caching(&path), "");
        assert_eq!(
            Table::load_or_build(&path, &dial(), |note| panic!("{note}")).unwrap().stats().expanded(),
            0
        );
        for (bytes, words) in
            [(&DIAL[..50], "cut short"), (DOUBLING, "another abstraction"), (b"Dear Sir", "not a table")]
        {
            fs::write(&path, bytes).unwrap();
            assert!(Table::load(&path, &dial()).unwrap_err().to_string().contains(words));
            assert!(notes_of_caching(&path).contains(words));
            assert_eq!(fs::read(&path).unwrap(), DIAL);
        }
    }

    #[test]
    fn a_cache_that_cannot_be_written_costs_only_a_note_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("taken")).unwrap();
        fs::write(folder.path().join("file"), "").unwrap();
        for name in ["file/dial", "taken"] {
            assert!(notes_of_caching(&folder.path().join(name)).contains("cannot be saved"));
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_cache_follows_the_rules_and_the_version_of_the_code() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/rings");
        let cached = |cache: Cache<'_>, door| {
            let (rings, mut is_built, mut has_note) = (rings(door), false, false);
            let build = || Table::build(&rings).inspect(|_| is_built = true);
            let table = cache.load_or_build(&rings, &Limits::new(), build, |_| has_note = true).unwrap();
            (table.get(&5000), is_built, has_note)
        };
        let (cache, door) = (Cache::new(&path), Some(5000));
        assert_eq!(cached(cache.save_from(10_001, std::time::Duration::MAX), None), (None, true, false));
        assert!(!path.exists());
        assert_eq!(cached(cache, None), (None, true, false));
        assert_eq!(cached(cache, door), (Some(4), true, true));
        let (first, second) = (cache.code_version(|| "1".into()), cache.code_version(|| "2".into()));
        assert_eq!(cached(first, door), (Some(4), true, false));
        assert_eq!(cached(first, door), (Some(4), false, false));
        assert_eq!(cached(second, None), (None, true, true));
    }

    /// Windows may refuse to replace a file that is open.
    #[test]
    #[cfg(unix)]
    fn racing_writers_never_show_a_reader_part_of_a_table() {
        let folder = tempfile::tempdir().unwrap();
        let (path, table) = (folder.path().join("dial"), read(DIAL).unwrap());
        table.save(&path).unwrap();
        std::thread::scope(|scope| {
            let writers = [(); 3].map(|()| scope.spawn(|| (0..20).for_each(|_| table.save(&path).unwrap())));
            while !writers.iter().all(|writer| writer.is_finished()) {
                assert_eq!(fs::read(&path).unwrap(), DIAL);
            }
        });
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_a_link_and_the_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["dial", "link"].map(|name| folder.path().join(name));
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        read(DIAL).unwrap().save(&link).unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == DIAL);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
