//! Peak memory, and the row for BFS over hashed `u64` states. Each side runs in a process of its own, and reports how far
//! its peak resident size rose, without the program's own code. Linux alone tells us that.

use std::process::Command;

use statewalk::prelude::*;
use statewalk_benches::peer;

use crate::race::{CHILD_FLAG, Track, answer, cost};

const STATES: u64 = 5_000_000;

pub fn report(track: &Track) {
    let work = "Peak memory, BFS over 5 million `u64` states";
    if !track.wants(work) {
        return;
    }
    if let Some(side) = track.child_side() {
        let tree = FnProblem::new(1_u64, |&n| [2 * n, 2 * n + 1], |&n| n == STATES);
        let steps =
            || if side == "statewalk" { cost(&Bfs::new(), &tree) } else { answer(peer::bfs::<2, _>(&tree)) };
        print_rise(|| assert_eq!(steps(), f64::from(STATES.ilog2())));
    } else if let [Some(theirs), Some(ours)] =
        ["pathfinding", "statewalk"].map(|side| Some(rise_in_child(side, work)? / STATES as f64))
    {
        println!("\n{work}: {ours:.1} bytes a state, against {theirs:.1} for `pathfinding::bfs`.");
    }
}

/// The bytes that a child process [prints](print_rise) for this side of a row.
pub fn rise_in_child(side: &str, work: &str) -> Option<f64> {
    peak_bytes()?;
    let child =
        std::env::current_exe().and_then(|me| Command::new(me).args([CHILD_FLAG, side, work]).output());
    let printed = child.expect("this program can run itself").stdout;
    Some(String::from_utf8_lossy(&printed).trim().parse().expect("it prints a number"))
}

pub fn print_rise(work: impl FnOnce()) {
    let before = peak_bytes();
    work();
    println!("{}", peak_bytes().zip(before).map_or(0, |(after, before)| after.saturating_sub(before)));
}

fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = |key| {
        let line = status.lines().find_map(|line| line.strip_prefix(key))?;
        line.trim().strip_suffix(" kB")?.parse::<u64>().ok()
    };
    Some((kilobytes("VmHWM:")? - kilobytes("RssFile:")?) * 1024)
}
