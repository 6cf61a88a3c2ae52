//! Sequential ordering: the cheapest path through all nodes, where some must come before others.

use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;

use super::peer::Model;

const MAX_NODES: usize = 128;

type Set = [u64; 2];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Visit {
    unvisited: Set,
    pub node: u8,
}

impl Visit {
    /// Eight nodes of the set that is left.
    #[inline]
    pub fn byte(&self, byte: usize) -> usize {
        usize::from((self.unvisited[byte / 8] >> (byte % 8 * 8)) as u8)
    }
}

pub struct Orderings {
    /// A negative cost says that its column must come before its row.
    costs: Vec<Vec<i32>>,
    predecessors: Vec<Set>,
    /// For each node, its cheapest edges in and out. The last node is not left.
    pub cheapest: Vec<[i32; 2]>,
    /// The sums of those, for each byte of a set and each value of it.
    sums: Vec<[[i32; 2]; 256]>,
}

impl Orderings {
    fn new(costs: Vec<Vec<i32>>) -> Self {
        let len = costs.len();
        assert!(len <= MAX_NODES, "an ordering has at most {MAX_NODES} nodes");
        let mut this = Self { costs, predecessors: Vec::new(), cheapest: Vec::new(), sums: Vec::new() };
        let least = |edge: &dyn Fn(usize) -> Option<i32>| (0..len).filter_map(edge).min().unwrap_or(0);
        this.cheapest = (0..len)
            .map(|node| [least(&|from| this.edge(from, node)), least(&|to| this.edge(node, to))])
            .collect();
        let sum = |eight: &[[i32; 2]], byte: usize| {
            [0, 1].map(|way| {
                (0..eight.len()).filter(|bit| byte >> bit & 1 == 1).map(|bit| eight[bit][way]).sum()
            })
        };
        this.sums =
            this.cheapest.chunks(8).map(|eight| std::array::from_fn(|byte| sum(eight, byte))).collect();
        this.predecessors =
            (0..len).map(|node| set_of((0..len).filter(|&other| this.precedes(other, node)))).collect();
        this
    }

    pub fn len(&self) -> usize {
        self.costs.len()
    }

    pub fn precedes(&self, a: usize, b: usize) -> bool {
        self.costs[b][a] < 0
    }

    /// The cost of an edge, unless the order rules it out.
    pub fn edge(&self, from: usize, to: usize) -> Option<i32> {
        let is_usable = from != to
            && !self.precedes(to, from)
            && !(0..self.len()).any(|via| self.precedes(from, via) && self.precedes(via, to));
        is_usable.then_some(self.costs[from][to])
    }

    /// Random costs, with each pair of nodes in a fixed order at this `chance`.
    pub fn generate(nodes: usize, chance: f64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut cost = |from: usize, to: usize| {
            let is_ordered = to < from && (to == 0 || from == nodes - 1 || rng.random_bool(chance));
            if is_ordered { -1 } else { rng.random_range(1..1000) }
        };
        Self::new((0..nodes).map(|from| (0..nodes).map(|to| cost(from, to)).collect()).collect())
    }

    /// A file in TSPLIB's format.
    pub fn read(path: &Path) -> Self {
        let text = std::fs::read_to_string(path).expect("the file can be read");
        let (_, matrix) = text.split_once("EDGE_WEIGHT_SECTION").expect("it has a matrix");
        let numbers: Vec<i32> = matrix.split_whitespace().map_while(|word| word.parse().ok()).collect();
        let len = numbers[0] as usize;
        assert_eq!(numbers.len(), 1 + len * len, "the matrix is whole");
        Self::new(numbers[1..].chunks(len).map(<[i32]>::to_vec).collect())
    }
}

fn set_of(nodes: impl Iterator<Item = usize>) -> Set {
    let mut set = Set::default();
    nodes.for_each(|node| set[node / 64] |= 1 << (node % 64));
    set
}

impl SearchProblem for Orderings {
    type State = Visit;
    type Action = usize;
    type Cost = i32;

    fn start(&self) -> Visit {
        Visit { unvisited: set_of(1..self.costs.len()), node: 0 }
    }

    #[inline]
    fn is_goal(&self, visit: &Visit) -> bool {
        visit.unvisited == Set::default()
    }

    #[inline]
    fn successors(&self, &Visit { unvisited, node }: &Visit, mut emit: impl FnMut(usize, Visit, i32)) {
        let costs = &self.costs[usize::from(node)];
        for (word, mut rest) in unvisited.into_iter().enumerate() {
            while rest != 0 {
                let next = 64 * word + rest.trailing_zeros() as usize;
                let (before, bit) = (self.predecessors[next], rest & rest.wrapping_neg());
                rest ^= bit;
                if before[0] & unvisited[0] | before[1] & unvisited[1] == 0 {
                    let unvisited =
                        std::array::from_fn(|it| unvisited[it] ^ if it == word { bit } else { 0 });
                    emit(next, Visit { unvisited, node: next as u8 }, costs[next]);
                }
            }
        }
    }
}

/// Each node that is left must be entered, and all but the last left, by some edge. The bound is the larger sum.
#[derive(Clone, Copy)]
pub struct CheapestEdges;

impl Heuristic<Orderings> for CheapestEdges {
    #[inline]
    fn estimate(&self, orderings: &Orderings, visit: &Visit) -> i32 {
        let mut sums = [0, orderings.cheapest[usize::from(visit.node)][1]];
        for (byte, by_value) in orderings.sums.iter().enumerate() {
            let [into, out] = by_value[visit.byte(byte)];
            sums = [sums[0] + into, sums[1] + out];
        }
        sums[0].max(sums[1])
    }
}

#[derive(Clone, Copy)]
pub struct SameState;

impl Dominance<Orderings> for SameState {
    type Key = Visit;

    fn key(&self, _: &Orderings, visit: &Visit) -> Visit {
        *visit
    }
}

impl Model for Orderings {
    type Ordered = i32;
    type Bound = CheapestEdges;
    type Rule = SameState;

    const BOUND: CheapestEdges = CheapestEdges;
    const RULE: SameState = SameState;
    const PRUNES: bool = false;

    fn to_f64(cost: i32) -> f64 {
        cost.into()
    }
}
