//! The cache of tables, and the tiles' goals.

use std::fs;
use std::path::Path;

use crate::run::{Ran, command, finish, run, run_on};

/// With the smallest tables that are always kept.
fn solve(cache: &Path, flags: &str) -> Ran {
    let mut command = command(&format!("solve tiles --heuristic pdb --cost-only {flags}"));
    let ran = finish(command.env("STATEWALK_CACHE_DIR", cache), "1 2 3 4\n5 6 7 8\n0 9 10 11\n");
    ran.assert_prints(0, "3");
    ran
}

#[test]
fn tables_are_kept_used_and_mended_unless_the_cache_is_off() {
    let folder = tempfile::tempdir().unwrap();
    let cache = folder.path().join("new/cache");
    assert_eq!(solve(&cache, "").err, "");
    let [file] = &cache.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()[..] else {
        panic!("expected one file");
    };
    let (whole, written) = (fs::read(file).unwrap(), || file.metadata().unwrap().modified().unwrap());
    let first = written();
    assert_eq!((solve(&cache, "").err.as_str(), written()), ("", first));

    let mut damaged = whole.clone();
    damaged[1000] ^= 1;
    fs::write(file, &damaged).unwrap();
    assert!(solve(&cache, "--no-cache").err.is_empty() && fs::read(file).unwrap() == damaged);
    assert!(solve(&cache, "--threads 2").err.contains("the table is damaged; building it again"));
    assert!(fs::read(file).unwrap() == whole);

    // A file is in the way of this folder.
    assert!(solve(&file.join("cache"), "").err.contains("built again next time"));
}

#[test]
fn a_goal_is_named_or_written_out() {
    for goal in ["spiral", "1,2,3,8,0,4,7,6,5", "123804765", "1,2,3/8,_,4/7,6,5"] {
        for heuristic in ["manhattan", "pdb-small"] {
            let ran =
                run_on("283164705", &format!("solve tiles --json --goal {goal} --heuristic {heuristic}"));
            assert_eq!(ran.record(0)["cost"], 5);
        }
    }
    assert!(run_on("283164705", "solve tiles").err.contains("--goal spiral would do"));
    let board = run("generate tiles --size 2x3 --goal 5,0,4,3,2,1").out;
    assert_eq!(run_on(&board, "solve tiles --goal 5,0,4,3,2,1").code, 0);
}

#[test]
fn a_bad_goal_is_refused_with_its_cause() {
    for (goal, words) in [
        ("1,2,3,0", "has 4 cells"),
        ("1,2,2,0", "3 is missing"),
        ("1,2,3,4", "0 is missing"),
        ("1,x", "in reading order"),
    ] {
        run_on("283164705", &format!("solve tiles --goal {goal}")).assert_refused(words);
    }
}
