//! Maximising: the longest walk from the first town to the last that visits none twice.
//!
//! Each road is a `Reward`, and the heuristic is an upper bound on what is still to come. Few walks share a state,
//! so storing states would gain little, and branch and bound needs memory only for the walk that it is on.

use statewalk::Reward;
use statewalk::prelude::*;
use statewalk::strategy::BranchAndBound;

/// By town, each road from it: where it leads, and its length. There are at most 64 towns.
struct Roads(Vec<Vec<(usize, u32)>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Walk {
    town: usize,
    visited: u64,
}

impl SearchProblem for Roads {
    type State = Walk;
    type Action = usize;
    type Cost = Reward<u32>;

    fn start(&self) -> Walk {
        Walk { town: 0, visited: 1 }
    }

    fn is_goal(&self, walk: &Walk) -> bool {
        walk.town == self.0.len() - 1
    }

    fn successors(&self, walk: &Walk, mut emit: impl FnMut(usize, Walk, Reward<u32>)) {
        // A search for rewards goes on through a goal, but this walk could never come back to it.
        if self.is_goal(walk) {
            return;
        }
        for &(town, length) in self.0[walk.town].iter().filter(|road| walk.visited >> road.0 & 1 == 0) {
            emit(town, Walk { town, visited: walk.visited | 1 << town }, Reward(length));
        }
    }
}

/// Each town that is left is entered at most once, at best by its longest road.
fn longest_roads(roads: &Roads, walk: &Walk) -> Reward<u32> {
    let left = (0..roads.0.len()).filter(|town| walk.visited >> town & 1 == 0 && !roads.is_goal(walk));
    Reward(left.filter_map(|town| roads.0[town].iter().map(|road| road.1).max()).sum())
}

/// Towns in a square, with roads of uneven lengths between neighbours.
fn lattice(side: usize) -> Roads {
    let apart = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let roads =
        |a| (0..side * side).filter(|&b| apart(a, b) == 1).map(|b| (b, 1 + (a * b % 9) as u32)).collect();
    Roads((0..side * side).map(roads).collect())
}

fn longest(roads: &Roads) -> Result<Outcome<Roads>, SearchError> {
    // Each step adds a town, so no state can recur, and the check for cycles would only cost time.
    BranchAndBound::new(longest_roads).check_cycles(false).solve(roads)
}

fn main() -> Result<(), SearchError> {
    if let Some(walk) = longest(&lattice(5))?.solution() {
        println!("length {}, {}: from 0 by {:?}", walk.value(), walk.guarantee(), walk.actions());
    }
    Ok(())
}

#[test]
fn it_finds_the_longest_of_all_walks() {
    fn by_recursion(roads: &Roads, walk: Walk) -> Option<u32> {
        let mut best = roads.is_goal(&walk).then_some(0);
        roads.successors(&walk, |_, next, step| {
            best = best.max(by_recursion(roads, next).map(|rest| step.0 + rest))
        });
        best
    }
    let roads = lattice(4);
    statewalk::check::Checker::new(&roads).heuristic(longest_roads).run().assert_ok();
    let walk = longest(&roads).unwrap().into_solution().unwrap();
    assert_eq!(
        (Some(walk.value()), walk.guarantee()),
        (by_recursion(&roads, roads.start()), Guarantee::Best)
    );
}
