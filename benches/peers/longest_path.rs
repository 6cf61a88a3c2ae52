//! The longest simple path between opposite corners of a 6×6 lattice with edges of seeded lengths, against a plain
//! recursion. The recursion tries every path. We run with an obvious upper bound, and with one that rules out no path.

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::Reward;
use statewalk::prelude::*;
use statewalk::strategy::BranchAndBound;

use crate::race::{Track, cost};

const SIDE: usize = 6;
const GOAL: usize = SIDE * SIDE - 1;

/// For each corner, its neighbours with the lengths of the edges.
struct Lattice(Vec<Vec<(usize, u32)>>);

impl SearchProblem for Lattice {
    /// The corners that have been visited, and the last.
    type State = (u64, usize);
    type Action = ();
    type Cost = Reward<u32>;

    fn start(&self) -> (u64, usize) {
        (1, 0)
    }

    fn is_goal(&self, &(_, at): &(u64, usize)) -> bool {
        at == GOAL
    }

    #[inline]
    fn successors(&self, &(visited, at): &(u64, usize), mut emit: impl FnMut((), (u64, usize), Reward<u32>)) {
        for &(next, length) in &self.0[at] {
            if visited >> next & 1 == 0 {
                emit((), (visited | 1 << next, next), Reward(length));
            }
        }
    }
}

/// Each corner that is left adds at most its longest edge.
struct LongestEdges(Vec<u32>);

impl Heuristic<Lattice> for LongestEdges {
    fn estimate(&self, _: &Lattice, &(visited, at): &(u64, usize)) -> Reward<u32> {
        let left = self.0.iter().enumerate().filter(|(corner, _)| at != GOAL && visited >> corner & 1 == 0);
        Reward(left.map(|(_, length)| length).sum())
    }

    fn estimate_child(
        &self,
        _: &Lattice,
        _: &(u64, usize),
        before: Reward<u32>,
        (): &(),
        &(_, at): &(u64, usize),
    ) -> Option<Reward<u32>> {
        Some(Reward(if at == GOAL { 0 } else { before.0 - self.0[at] }))
    }
}

fn recurse(lattice: &Lattice, visited: u64, at: usize) -> Option<u32> {
    if at == GOAL {
        return Some(0);
    }
    let mut longest = None;
    for &(next, length) in &lattice.0[at] {
        if visited >> next & 1 == 0 {
            longest = longest.max(recurse(lattice, visited | 1 << next, next).map(|rest| rest + length));
        }
    }
    longest
}

pub fn race(track: &Track) {
    let (mut rng, mut edges) = (ChaCha8Rng::seed_from_u64(1), vec![Vec::new(); SIDE * SIDE]);
    for at in 0..SIDE * SIDE {
        for next in [(at % SIDE + 1 < SIDE).then_some(at + 1), Some(at + SIDE).filter(|&below| below <= GOAL)]
            .into_iter()
            .flatten()
        {
            let length = rng.random_range(1..500);
            edges[at].push((next, length));
            edges[next].push((at, length));
        }
    }
    let lattice = Lattice(edges);
    let no_bound = |_: &Lattice, &(_, at): &(u64, usize)| Reward(if at == GOAL { 0 } else { 1_000_000 });
    let longest = LongestEdges(
        lattice.0.iter().map(|edges| edges.iter().fold(0, |most, edge| edge.1.max(most))).collect(),
    );
    let (bounded, blind) =
        (BranchAndBound::new(longest).check_cycles(false), BranchAndBound::new(no_bound).check_cycles(false));
    let by_hand = || recurse(black_box(&lattice), 1, 0).expect("the corners are joined").into();
    track.race("By hand: longest path, 6×6", ("a recursion", &by_hand), &|| cost(&bounded, &lattice), None);
    track.race(
        "By hand: longest path, 6×6, no bound",
        ("a recursion", &by_hand),
        &|| cost(&blind, &lattice),
        None,
    );
}
