//! A stronger bound for a sequential ordering: a pattern database over some of its nodes, the *waypoints*.
//!
//! Each node that is left is charged most of its cheapest edge in. The table has what it costs beyond those charges to
//! pass the waypoints that are left, in an order that is allowed.

use statewalk::prelude::*;

use super::orderings::{Orderings, Visit};

/// The table has an entry for each set of them and each node, which is 800 MB for 49 nodes.
const WAYPOINTS: usize = 22;
/// So many are chosen by how much they raise the bound, which takes a table for each candidate. The rest are far apart.
const TRIED: usize = 15;
/// With all of an edge charged, there would be many free ways around the waypoints.
const CHARGED_TENTHS: i32 = 9;
/// Two of these can be added.
const UNREACHABLE: i32 = i32::MAX / 4;

pub struct Waypoints {
    /// For each byte of a set and each value of it, the sum of its charges and its set of waypoints.
    by_byte: Vec<[(i32, usize); 256]>,
    /// For each set of waypoints, an entry for each node.
    table: Vec<i32>,
    nodes: usize,
}

impl Waypoints {
    pub fn new(orderings: &Orderings) -> Self {
        let nodes: Vec<usize> = (0..orderings.len()).collect();
        let charges: Vec<i32> =
            orderings.cheapest.iter().map(|edges| edges[0] * CHARGED_TENTHS / 10).collect();
        let rest = |from: usize, to: usize| match orderings.edge(from, to) {
            _ if from == to => 0,
            edge => edge.map_or(UNREACHABLE, |cost| cost - charges[to]),
        };
        let mut ways: Vec<Vec<i32>> =
            nodes.iter().map(|&from| nodes.iter().map(|&to| rest(from, to)).collect()).collect();
        for &via in &nodes {
            let onwards = ways[via].clone();
            for row in &mut ways {
                let there = row[via];
                row.iter_mut().zip(&onwards).for_each(|(way, onward)| *way = (there + onward).min(*way));
            }
        }
        let waypoints = choose(orderings, &ways);
        let of_byte = |first: usize, byte: usize| {
            let members = (first..nodes.len().min(first + 8)).filter(|node| byte >> (node - first) & 1 == 1);
            let bit = |node| waypoints.iter().position(|&it| it == node).map_or(0, |bit| 1 << bit);
            members.fold((0, 0), |(sum, set), node| (sum + charges[node], set | bit(node)))
        };
        let by_byte =
            (0..nodes.len()).step_by(8).map(|first| std::array::from_fn(|byte| of_byte(first, byte)));
        Self {
            by_byte: by_byte.collect(),
            table: table(orderings, &ways, &waypoints, &nodes),
            nodes: nodes.len(),
        }
    }
}

/// For each set of `waypoints` and each of `origins`, which include them, the cheapest way through the set to the last node.
fn table(orderings: &Orderings, ways: &[Vec<i32>], waypoints: &[usize], origins: &[usize]) -> Vec<i32> {
    let firsts = Vec::from_iter(waypoints.iter().map(|&node| {
        let before = (0..waypoints.len()).filter(|&bit| orderings.precedes(waypoints[bit], node));
        let place = origins.iter().position(|&it| it == node).expect("it is an origin");
        (
            before.map(|bit| 1 << bit).sum::<usize>(),
            place,
            Vec::from_iter(origins.iter().map(|&from| ways[from][node])),
        )
    }));
    let mut table: Vec<i32> = origins.iter().map(|&from| ways[from][ways.len() - 1]).collect();
    table.resize(origins.len() << waypoints.len(), UNREACHABLE);
    for set in 1..1 << waypoints.len() {
        for (bit, (before, place, ways_there)) in firsts.iter().enumerate() {
            if set >> bit & 1 == 1 && set & before == 0 {
                let rest = table[(set ^ 1 << bit) * origins.len() + place];
                let entries = table[set * origins.len()..].iter_mut().zip(ways_there);
                entries.for_each(|(entry, way)| *entry = (way + rest).min(*entry));
            }
        }
    }
    table
}

fn choose(orderings: &Orderings, ways: &[Vec<i32>]) -> Vec<usize> {
    let bound = |waypoints: &[usize]| {
        table(orderings, ways, waypoints, &[waypoints, &[0]].concat()).pop().unwrap_or(0)
    };
    let mut chosen = Vec::new();
    while chosen.len() < WAYPOINTS.min(ways.len().saturating_sub(2)) {
        let left = || (1..ways.len() - 1).filter(|node| !chosen.contains(node));
        let best = if chosen.len() < TRIED {
            // An order between two nodes counts only if both are waypoints.
            let pairs = left().flat_map(|a| left().map(move |b| vec![a, b]));
            let candidates =
                left().map(|node| vec![node]).chain(pairs.filter(|it| orderings.precedes(it[1], it[0])));
            let before = bound(&chosen);
            candidates
                .max_by_key(|nodes| (bound(&[&chosen[..], nodes].concat()) - before) / nodes.len() as i32)
        } else {
            let nearest = |&a: &usize| chosen.iter().chain(&[0]).map(|&b| ways[a][b].min(ways[b][a])).min();
            left().max_by_key(nearest).map(|node| vec![node])
        };
        chosen.extend(best.into_iter().flatten());
    }
    chosen
}

impl Heuristic<Orderings> for Waypoints {
    #[inline]
    fn estimate(&self, _: &Orderings, visit: &Visit) -> i32 {
        let parts = self.by_byte.iter().enumerate().map(|(byte, by_value)| by_value[visit.byte(byte)]);
        let (charges, set) = parts.fold((0, 0), |all, part| (all.0 + part.0, all.1 | part.1));
        charges + self.table[set * self.nodes + usize::from(visit.node)]
    }
}
