//! Going on from a folder, and refusing one that cannot be trusted.

use std::fs;
use std::path::{Path, PathBuf};

use statewalk::explore::{Exploration, Layers};
use statewalk::prelude::*;

use crate::spaces::*;

fn count(problem: &impl Pancakes, folder: &Path, depth: usize) -> Result<Exploration<Layers>, SearchError> {
    Explorer::new(problem).spill(folder, "1").max_depth(depth).undirected_layers()
}

fn file_in(folder: &Path) -> PathBuf {
    folder.join("statewalk.layers")
}

#[track_caller]
fn assert_refused<T>(result: Result<T, SearchError>, words: &str) {
    let error = result.err();
    assert!(matches!(&error, Some(SearchError::Spill(text)) if text.contains(words)), "{error:?}");
}

#[test]
fn a_count_goes_on_from_its_last_layer_and_then_leaves_only_what_is_not_its_own() {
    fn check(problem: &impl Pancakes) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("notes.txt"), "mine").unwrap();
        for (depth, resumed_from) in [(4, None), (7, Some(4)), (2, Some(2)), (99, Some(7))] {
            let layers = count(problem, folder.path(), depth).unwrap().into_found();
            assert_eq!(
                (layers.counts(), layers.resumed_from()),
                (&PANCAKE_LAYERS[..=depth.min(9)], resumed_from)
            );
        }
        assert_eq!(fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
    check(&ranked(pancakes(None)));
    check(&keyed(pancakes(None)));
}

#[test]
fn bfs_goes_on_from_its_last_layer_and_refuses_another_goal() {
    let far = oracle(&scatter(20_011, None)).pop().unwrap()[0];
    let (problem, folder) = (scatter(20_011, Some(far)), tempfile::tempdir().unwrap());
    let (bfs, whole) = (Bfs::new().spill(folder.path(), "1"), Bfs::new().solve(&problem).unwrap());
    assert!(!bfs.solve_within(&problem, &Limits::new().expanded(9000)).unwrap().is_solved());
    assert_refused(bfs.solve(&scatter(20_011, Some(5))), "other rules");
    assert_refused(Explorer::new(&problem).spill(folder.path(), "1").layers(), "another problem");
    let rest = bfs.solve(&problem).unwrap();
    assert_path(&problem, rest.solution().unwrap().path(), whole.solution().unwrap().actions().len());
    assert!(rest.stats().expanded() + 4000 < whole.stats().expanded());
}

#[test]
fn the_layers_of_other_rules_are_refused_and_left_as_they_are() {
    let (problem, folder) = (keyed(pancakes(None)), tempfile::tempdir().unwrap());
    assert!(count(&problem, folder.path(), 4).is_ok());
    let before = fs::read(file_in(folder.path())).unwrap();
    // The rules differ in one state, which is three steps from the start.
    let odd_one = oracle(&problem)[3][100];
    let changed = |start| {
        let flips = move |&stack: &Stack| {
            (2..9 - usize::from(stack == odd_one)).map(move |count| flipped(stack, count))
        };
        keyed(BothEnds::new(FnProblem::new(start, flips, |_| false), []))
    };
    assert_refused(count(&changed(SORTED), folder.path(), 9), "other rules");
    assert_refused(count(&changed(odd_one), folder.path(), 9), "another problem");
    assert_refused(count(&ranked(pancakes(None)), folder.path(), 9), "another problem");
    assert_refused(Explorer::new(&problem).spill(folder.path(), "2").layers(), "other rules");
    assert_eq!(fs::read(file_in(folder.path())).unwrap(), before);
}

#[test]
fn any_changed_byte_and_any_cut_is_an_error() {
    let (problem, folder) = (keyed(pancakes(None)), tempfile::tempdir().unwrap());
    assert!(count(&problem, folder.path(), 2).is_ok());
    let whole = fs::read(file_in(folder.path())).unwrap();
    for at in 0..whole.len() {
        let mut changed = whole.clone();
        changed[at] ^= 1 << (at % 8);
        for damaged in [&changed[..], &whole[..at.max(1)]] {
            fs::write(file_in(folder.path()), damaged).unwrap();
            assert_refused(count(&problem, folder.path(), 3), "statewalk.layers");
            assert_eq!(fs::read(file_in(folder.path())).unwrap(), damaged);
        }
    }
}

#[test]
fn a_layer_that_was_not_finished_is_cut_off() {
    let (problem, folder) = (keyed(pancakes(None)), tempfile::tempdir().unwrap());
    assert!(count(&problem, folder.path(), 2).is_ok());
    let torn = [fs::read(file_in(folder.path())).unwrap(), vec![0xee; 999]].concat();
    fs::write(file_in(folder.path()), torn).unwrap();
    for _ in 0..2 {
        assert_eq!(count(&problem, folder.path(), 4).unwrap().found().counts(), &PANCAKE_LAYERS[..5]);
    }
}

#[test]
fn two_searches_cannot_share_a_folder() {
    let (problem, folder) = (keyed(pancakes(None)), tempfile::tempdir().unwrap());
    let bfs = Bfs::new().spill(folder.path(), "1");
    let mut first = Run::new(&bfs, &problem);
    assert!(first.step(&Limits::new().expanded(100)).unwrap().is_none());
    assert_refused(bfs.solve(&problem), "another search is using");
    assert!(first.resume(&Limits::new()).unwrap().is_unsolvable());
}

#[test]
fn a_file_in_place_of_the_folder_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_refused(count(&keyed(pancakes(None)), file.path(), 2), "cannot keep layers");
}
