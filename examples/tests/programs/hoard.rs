//! A user's program whose states own memory that no estimate can see. It ends by printing its peak resident size in KiB.

use std::hash::{Hash, Hasher};
use std::process::ExitCode;

use statewalk::prelude::*;
use statewalk_app::App;

/// A node of an endless binary tree, with ballast.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Node(u64, Vec<u8>);

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

fn main() -> ExitCode {
    let children = |node: &Node| [1, 2].map(|k| Node(node.0.wrapping_mul(2).wrapping_add(k), vec![1; 2000]));
    let tree =
        move |goal: u64| FnProblem::new(Node(0, Vec::new()), children, move |node: &Node| node.0 == goal);
    let exit = App::batch("hoard", |text| text.lines().collect(), move |line| line.parse().map(tree)).run();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    eprintln!(
        "{}",
        status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next()).unwrap_or("")
    );
    exit
}
