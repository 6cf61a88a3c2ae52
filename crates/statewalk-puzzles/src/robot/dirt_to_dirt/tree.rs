//! A minimum spanning tree of the stops, and the lower bound that it gives.

use super::leg::{Leg, TICKS};

/// A minimum spanning tree under penalties.
pub(super) struct Tree {
    pub(super) legs: Vec<Leg>,
    /// How many more legs each stop has than in a plan that ends on the dirt with the least penalty.
    pub(super) excess: Vec<i32>,
    /// Its length with the penalties for that excess.
    ticks: i64,
}

impl Tree {
    /// By Kruskal's algorithm. The last stop is the start.
    pub(super) fn new(legs: &[Leg], penalties: &[u32]) -> Self {
        let penalty = |stop: u32| u64::from(penalties[stop as usize]);
        let weight =
            |leg: &Leg| u64::from(leg.length) * u64::from(TICKS) + penalty(leg.ends.0) + penalty(leg.ends.1);
        // The weight above the index: plain integers sort fastest.
        let mut keys: Vec<u64> = (0..).zip(legs).map(|(index, leg)| weight(leg) << 28 | index).collect();
        keys.sort_unstable();

        let start = penalties.len() - 1;
        let mut tree = Self { legs: Vec::with_capacity(start), excess: vec![-2; start + 1], ticks: 0 };
        let mut parents: Vec<u32> = (0..=start as u32).collect();
        for leg in keys.into_iter().map(|key| legs[key as usize % (1 << 28)]) {
            let (a, b) = (root(&mut parents, leg.ends.0), root(&mut parents, leg.ends.1));
            if a != b {
                parents[a.max(b) as usize] = a.min(b);
                tree.excess[leg.ends.0 as usize] += 1;
                tree.excess[leg.ends.1 as usize] += 1;
                tree.ticks += i64::from(leg.length) * i64::from(TICKS);
                tree.legs.push(leg);
            }
        }
        tree.excess[start] += 1;
        tree.excess[(0..start).min_by_key(|&stop| penalties[stop]).unwrap_or(start)] += 1;
        tree.ticks += tree
            .excess
            .iter()
            .zip(penalties)
            .map(|(&excess, &penalty)| i64::from(excess) * i64::from(penalty))
            .sum::<i64>();
        tree
    }

    /// No plan takes fewer moves, if the legs held a minimum spanning tree of all pairs.
    pub(super) fn moves(&self) -> u64 {
        (self.ticks.max(0) as u64).div_ceil(TICKS.into())
    }
}

fn root(parents: &mut [u32], mut stop: u32) -> u32 {
    while parents[stop as usize] != stop {
        parents[stop as usize] = parents[parents[stop as usize] as usize];
        stop = parents[stop as usize];
    }
    stop
}
