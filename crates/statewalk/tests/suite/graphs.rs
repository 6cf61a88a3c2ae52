//! Small explicit graphs as problems.

use std::fmt::Debug;
use std::ops::RangeTo;
use std::str::FromStr;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::prelude::*;
use statewalk::table::{Abstraction, FnAbstraction};

/// Actions are positions in `edges`.
#[derive(Clone, Debug)]
pub(crate) struct Graph<C = u32> {
    pub(crate) edges: Vec<(usize, usize, C)>,
    pub(crate) starts: Vec<usize>,
    pub(crate) goals: Vec<usize>,
    /// By node. Missing ones are zero.
    pub(crate) estimates: Vec<C>,
    pub(crate) from_start: Vec<C>,
    pub(crate) dense_len: Option<usize>,
    pub(crate) dead_ends: Vec<usize>,
    /// Whether it tells which steps undo each other.
    pub(crate) knows_undoing: bool,
}

/// A number that looks random.
pub(crate) fn mix(n: u64) -> u64 {
    let n = (n ^ 0x5555).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (n ^ n >> 31).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32
}

/// A graph's `estimates`, which checks that a child is estimated from its true parent.
#[derive(Clone, Copy)]
pub(crate) struct Incremental;

impl<C: Cost> Heuristic<Graph<C>> for Incremental {
    fn estimate(&self, graph: &Graph<C>, node: &usize) -> C {
        graph.estimate(node)
    }

    fn estimate_child(
        &self,
        graph: &Graph<C>,
        parent: &usize,
        estimate: C,
        &action: &usize,
        child: &usize,
    ) -> Option<C> {
        let (from, to, _) = graph.edges[action];
        assert!((from, to) == (*parent, *child) && estimate == graph.estimate(parent));
        // Some dead ends are left for the search to ask the problem about.
        (!graph.dead_ends.contains(child) || child.is_multiple_of(2)).then(|| graph.estimate(child))
    }
}

pub(crate) fn node(name: char) -> usize {
    name as usize
}

impl<C: Cost + FromStr<Err: Debug>> Graph<C> {
    /// From edges like `S>A:2, A-G:1`, where `-` goes both ways. The start is S and the goal is G.
    pub(crate) fn parse(text: &str) -> Self {
        let mut edges = Vec::new();
        for edge in text.split(", ").filter(|edge| !edge.is_empty()) {
            let (ends, cost) = (edge.as_bytes(), edge[4..].parse().unwrap());
            edges.push((ends[0].into(), ends[2].into(), cost));
            if ends[1] == b'-' {
                edges.push((ends[2].into(), ends[0].into(), cost));
            }
        }
        Self::new(edges, node('S'), node('G'))
    }
}

impl<C: Cost> Graph<C> {
    pub(crate) fn new(edges: Vec<(usize, usize, C)>, start: usize, goal: usize) -> Self {
        let (starts, goals, estimates, from_start) = (vec![start], vec![goal], Vec::new(), Vec::new());
        Self {
            edges,
            starts,
            goals,
            estimates,
            from_start,
            dense_len: None,
            dead_ends: Vec::new(),
            knows_undoing: false,
        }
    }

    /// The graph itself, on so many `nodes`, for a table to be built from.
    pub(crate) fn abstraction(&self, nodes: usize) -> impl Abstraction<C, Ranking = RangeTo<usize>> {
        let into = |node| self.edges.iter().filter(move |edge| edge.1 == node).map(|edge| (edge.0, edge.2));
        FnAbstraction::weighted("graph", ..nodes, self.goals.clone(), into)
    }

    pub(crate) fn with_estimate(mut self, name: char, estimate: C) -> Self {
        self.estimates.resize(128, C::zero());
        self.estimates[node(name)] = estimate;
        self
    }

    pub(crate) fn estimate(&self, node: &usize) -> C {
        self.estimates.get(*node).copied().unwrap_or(C::zero())
    }

    pub(crate) fn estimate_from_start(&self, node: &usize) -> C {
        self.from_start.get(*node).copied().unwrap_or(C::zero())
    }

    /// This graph hashed, and with a dense index.
    pub(crate) fn on_both_stores(&self) -> [Self; 2] {
        [None, Some(128)].map(|dense_len| Self { dense_len, ..self.clone() })
    }
}

impl<C: Cost> SearchProblem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        unreachable!("strategies must call `starts`")
    }

    fn starts(&self, emit: impl FnMut(usize)) {
        self.starts.iter().copied().for_each(emit);
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }

    fn successors(&self, node: &usize, mut emit: impl FnMut(usize, usize, C)) {
        for (action, &(_, to, cost)) in self.edges.iter().enumerate().filter(|(_, edge)| edge.0 == *node) {
            emit(action, to, cost);
        }
    }

    fn dense_len(&self) -> Option<usize> {
        self.dense_len
    }

    fn dense_index(&self, node: &usize) -> usize {
        *node
    }

    fn is_dead_end(&self, node: &usize) -> bool {
        self.dead_ends.contains(node)
    }

    fn undoes(&self, &action: &usize, &previous: &usize) -> bool {
        assert_eq!(self.edges[previous].1, self.edges[action].0);
        self.knows_undoing && self.edges[action].1 == self.edges[previous].0
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goals(&self, emit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(emit);
    }

    fn predecessors(&self, node: &usize, mut emit: impl FnMut(usize, usize, C)) {
        for (action, &(from, _, cost)) in self.edges.iter().enumerate().filter(|(_, edge)| edge.1 == *node) {
            emit(action, from, cost);
        }
    }
}

/// Graphs with self-loops, parallel edges, and any number of starts and goals.
pub(crate) fn random_graph<C: Cost + Debug>(
    nodes: usize,
    edges: usize,
    cost: impl Strategy<Value = C>,
) -> impl Strategy<Value = Graph<C>> {
    let ends = || prop::collection::vec(0..nodes, 0..3);
    (prop::collection::vec((0..nodes, 0..nodes, cost), 0..edges), 0..nodes, ends(), 0..nodes, ends(), 0..4)
        .prop_map(|(edges, start, more_starts, goal, more_goals, kind)| {
            let (starts, goals) =
                if kind == 0 { (more_starts, more_goals) } else { (vec![start], vec![goal]) };
            Graph { starts, goals, ..Graph::new(edges, 0, 0) }
        })
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A walk on the plane by unit steps, inside `0..side` unless that is `None`.
pub(crate) struct Plane {
    pub(crate) side: Option<i32>,
    pub(crate) goal: (i32, i32),
    pub(crate) is_goal_walled_in: bool,
    pub(crate) step_cost: u32,
    pub(crate) dense_len: Option<usize>,
}

impl Plane {
    pub(crate) fn room(side: i32) -> Self {
        Self {
            side: Some(side),
            goal: (side - 1, side - 1),
            is_goal_walled_in: false,
            step_cost: 1,
            dense_len: None,
        }
    }

    /// Weak enough for informed strategies to have work to do.
    pub(crate) fn rows_left(&self, &(row, _): &(i32, i32)) -> u32 {
        row.abs_diff(self.goal.0) * self.step_cost
    }
}

impl SearchProblem for Plane {
    type State = (i32, i32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (i32, i32) {
        (0, 0)
    }

    fn is_goal(&self, at: &(i32, i32)) -> bool {
        *at == self.goal
    }

    fn successors(&self, &at: &(i32, i32), mut emit: impl FnMut((), (i32, i32), u32)) {
        for next in [(at.0, at.1 + 1), (at.0 + 1, at.1), (at.0, at.1 - 1), (at.0 - 1, at.1)] {
            let is_inside =
                self.side.is_none_or(|side| (0..side).contains(&next.0) && (0..side).contains(&next.1));
            if is_inside && !(self.is_goal_walled_in && [at, next].contains(&self.goal)) {
                emit((), next, self.step_cost);
            }
        }
    }

    fn dense_len(&self) -> Option<usize> {
        self.dense_len
    }

    fn dense_index(&self, &(row, column): &(i32, i32)) -> usize {
        (row * self.side.unwrap_or(0) + column) as usize
    }
}

impl Reversible for Plane {
    fn goals(&self, mut emit: impl FnMut((i32, i32))) {
        emit(self.goal);
    }

    fn predecessors(&self, at: &(i32, i32), emit: impl FnMut((), (i32, i32), u32)) {
        self.successors(at, emit);
    }
}

/// The nodes `0..=len` in a line; or, as diamonds, with two ways from each third node to the next.
pub(crate) struct Chain {
    pub(crate) len: u32,
    pub(crate) has_diamonds: bool,
    pub(crate) goal: u32,
}

impl SearchProblem for Chain {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, node: &u32) -> bool {
        *node == self.goal
    }

    fn successors(&self, &node: &u32, mut emit: impl FnMut((), u32, u32)) {
        let gaps: &[u32] =
            if self.has_diamonds { [&[1, 2][..], &[2], &[1]][node as usize % 3] } else { &[1] };
        gaps.iter().filter(|_| node < self.len).for_each(|gap| emit((), node + gap, 1));
    }
}

impl Reversible for Chain {
    fn goals(&self, mut emit: impl FnMut(u32)) {
        emit(self.goal);
    }

    fn predecessors(&self, &node: &u32, mut emit: impl FnMut((), u32, u32)) {
        for before in node.saturating_sub(2)..node {
            self.successors(&before, |(), next, cost| {
                if next == node {
                    emit((), before, cost);
                }
            });
        }
    }
}
