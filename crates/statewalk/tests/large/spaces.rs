//! The problems of these tests, and a plain search to compare with.

use std::collections::HashSet;

use statewalk::prelude::*;
use statewalk::{Path, PathOf};

/// The layers of `problem`.
pub(crate) fn oracle<P: SearchProblem>(problem: &P) -> Vec<Vec<P::State>> {
    let (mut seen, mut layers, mut next) = (HashSet::new(), Vec::new(), Vec::new());
    problem.starts(|start| next.push(start));
    loop {
        let layer: Vec<_> = next.drain(..).filter(|state| seen.insert(state.clone())).collect();
        layer.iter().for_each(|state| problem.successors(state, |_, child, _| next.push(child)));
        if layer.is_empty() {
            return layers;
        }
        layers.push(layer);
    }
}

pub(crate) fn counts_of<P: SearchProblem>(problem: &P) -> Vec<u64> {
    oracle(problem).iter().map(|layer| layer.len() as u64).collect()
}

/// Panics unless `path` takes so many real `steps` from a start.
pub(crate) fn assert_path<P: SearchProblem>(problem: &P, path: &PathOf<P>, steps: usize) {
    let mut is_start = false;
    problem.starts(|start| is_start |= start == path.states()[0]);
    assert!(is_start && Path::through(problem, path.states().to_vec()).is_ok());
    assert_eq!(path.actions().len(), steps);
}

pub(crate) type Stack = [u8; 8];

pub(crate) const SORTED: Stack = [0, 1, 2, 3, 4, 5, 6, 7];
/// The published layers of eight pancakes.
pub(crate) const PANCAKE_LAYERS: [u64; 10] = [1, 7, 42, 251, 1191, 4281, 10561, 15011, 8520, 455];

pub(crate) fn flipped(mut stack: Stack, count: usize) -> Stack {
    stack[..count].reverse();
    stack
}

pub(crate) trait Pancakes: Undirected<State = Stack, Action = (), Cost = u32> + Sync {}

impl<P: Undirected<State = Stack, Action = (), Cost = u32> + Sync> Pancakes for P {}

pub(crate) fn pancakes(goal: Option<Stack>) -> impl Pancakes {
    let flips = |&stack: &Stack| (2..9).map(move |count| flipped(stack, count));
    BothEnds::new(FnProblem::new(SORTED, flips, move |&stack| Some(stack) == goal), goal)
}

pub(crate) fn ranked(problem: impl Pancakes) -> impl Pancakes {
    problem.indexed_by(Permutations::new(8).unwrap())
}

pub(crate) fn keyed(problem: impl Pancakes) -> impl Pancakes {
    problem.keyed_by(|&stack| u64::from_le_bytes(stack), u64::to_le_bytes)
}

/// Numbers below `len`, each of which leads to two others that look random. Hardly any step can be undone.
pub(crate) fn scatter(
    len: u64,
    goal: Option<u64>,
) -> impl SearchProblem<State = u64, Action = (), Cost = u32> + Sync {
    let steps = move |&n: &u64| [(n * n + 1) % len, (n * 7 + 3) % len];
    FnProblem::new(1, steps, move |&n| Some(n) == goal).keyed_by(|&n| n << 30, |key| key >> 30)
}
