//! A count in another process, which is killed or runs out of disk.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use statewalk::explore::{Exploration, Layers};
use statewalk::prelude::*;

use crate::spaces::*;

const FOLDER: &str = "STATEWALK_TEST_FOLDER";
const CHILD: [&str; 4] = ["--exact", "kills::child", "--ignored", "--nocapture"];

/// A torus, whose many layers put most moments of a count near a write.
fn torus() -> impl SearchProblem<State = u64> {
    let steps = |&at: &u64| [(at + 1000) % 300_000, at / 1000 * 1000 + (at + 1) % 1000 % 90];
    FnProblem::new(0, steps, |_| false).keyed_by(|&at| at, |at| at)
}

fn count(folder: &Path, depth: usize) -> Result<Exploration<Layers>, SearchError> {
    Explorer::new(&torus()).spill(folder, "1").max_depth(depth).layers()
}

#[test]
#[ignore = "the other tests run it as a process of its own"]
fn child() {
    if let Some(folder) = std::env::var_os(FOLDER) {
        assert!(!count(folder.as_ref(), 380).unwrap().is_complete());
    }
}

#[test]
fn a_count_that_is_killed_at_any_moments_ends_with_the_right_layers() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || std::fs::metadata(folder.path().join("statewalk.layers")).map_or(0, |file| file.len());
    for round in 0..25 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.args(CHILD).env(FOLDER, folder.path()).stdout(Stdio::null()).spawn().unwrap();
        // Most rounds wait until the file has grown, and the others strike while it is being opened or checked.
        let goal = if round % 4 == 0 { 0 } else { saved() + 1500 };
        while saved() < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        std::thread::sleep(Duration::from_micros(round * 7919 % 5000));
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let layers = count(folder.path(), usize::MAX).unwrap().into_found();
    assert_eq!(layers.counts(), counts_of(&torus()));
    assert!(layers.resumed_from() > Some(20));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_after_which_the_count_can_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", r#"trap '' XFSZ; ulimit -f 16; exec "$0" "$@""#]).arg(std::env::current_exe().unwrap());
    let output = shell.args(CHILD).env(FOLDER, folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{output:?}");
    let layers = count(folder.path(), 120).unwrap().into_found();
    assert_eq!(layers.counts(), &counts_of(&torus())[..=120]);
    assert!(layers.resumed_from() > Some(20));
}
