//! The exact distances among a few stops, and what the proof derives from them alone.

use rand::Rng;

use super::flow::{crossings, ends_of, members};
use super::relaxation::{Edge, Set, TOLERANCE};
use crate::random::seeded;
use crate::robot::dirt_to_dirt::distances::Distances;

/// Each edge is lengthened by less than this, since the simplex method stalls on a grid's many ties.
const JITTER: f64 = 1e-4;
/// More than the jitter and the rounding errors of a whole walk.
pub(super) const MARGIN: f64 = 0.05;

/// The stops are the dirt by number, then the start, then the finish.
pub(super) struct Table {
    /// Between any two stops on the floor.
    lengths: Vec<Vec<u64>>,
    /// It divides every distance from dirt to dirt.
    grain: u64,
}

impl Table {
    pub(super) fn new(distances: &mut Distances) -> Self {
        let stops = 0..=distances.start();
        let row = |a| stops.clone().map(|b| distances.between(a, b) as u64).collect();
        let lengths: Vec<Vec<u64>> = stops.clone().map(row).collect();
        let dirt = lengths.len() - 1;
        let grain = lengths[..dirt].iter().flat_map(|row| &row[..dirt]).fold(0, |a, &b| common_divisor(a, b));
        Self { lengths, grain: grain.max(1) }
    }

    pub(super) fn start(&self) -> usize {
        self.lengths.len() - 1
    }

    pub(super) fn finish(&self) -> usize {
        self.lengths.len()
    }

    pub(super) fn length_of(&self, order: &[u32]) -> u64 {
        let stops = order.iter().map(|&stop| stop as usize);
        std::iter::once(self.start()).chain(stops.clone()).zip(stops).map(|(a, b)| self.lengths[a][b]).sum()
    }

    /// A relaxation that is longer than this holds no walk shorter than `length`.
    pub(super) fn cutoff(&self, length: u64) -> f64 {
        let first_legs = self.lengths[self.start()][..self.start()].iter().filter(|&&leg| leg < length);
        let shorter = first_legs.map(|leg| leg + (length - 1 - leg) / self.grain * self.grain).max();
        shorter.map_or(-1.0, |shorter| shorter as f64 + MARGIN)
    }

    /// The edges that pass no dirt on any shortest route, and a free one from each stop to the finish.
    /// A walk may visit dirt again, so it needs no others, and that rids corridors of their ties.
    pub(super) fn edges(&self) -> Vec<Edge> {
        let lengths = &self.lengths;
        let passes_dirt = |a: usize, b: usize| {
            (0..self.start())
                .any(|via| via != a && via != b && lengths[a][via] + lengths[via][b] == lengths[a][b])
        };
        let pairs = (0..self.finish()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let direct = pairs.filter(|&(a, b)| !passes_dirt(a, b)).map(|(a, b)| (a, b, lengths[a][b]));
        let mut rng = seeded(0);
        let edge = |(a, b, length): (usize, usize, u64)| Edge {
            ends: 1 << a | 1 << b,
            length: length as f64 + JITTER * rng.random::<f64>(),
        };
        direct.chain((0..self.finish()).map(|stop| (self.finish(), stop, 0))).map(edge).collect()
    }

    /// Sets whose borders are not crossed an even number of times, with that number, the most promising
    /// first. There are none only if the solution is a walk.
    ///
    /// Whole clusters are offered, since a rule on one stop of a cluster only shifts the fault to the next.
    pub(super) fn odd_sets(&self, uses: &[(Set, f64)], order: &[u32]) -> Vec<(Set, f64)> {
        let mut sets: Vec<Set> = (0..self.start()).map(|stop| 1 << stop).collect();
        for &(ends, _) in uses {
            sets.push(ends);
            let (a, b) = ends_of(ends);
            if b < self.finish() {
                let reach = self.lengths[a][b] / 2;
                sets.push(ends | self.ball(a, reach) | self.ball(b, reach));
            }
        }
        for first in 0..order.len() {
            sets.extend(order[first..].iter().scan(0, |run, stop| {
                *run |= 1 << stop;
                Some(*run)
            }));
        }
        sets.sort_unstable();
        sets.dedup();
        let rated = sets.into_iter().filter_map(|set| {
            let count = crossings(uses, set);
            let oddness = 1.0 - (count % 2.0 - 1.0).abs();
            (oddness > 100.0 * TOLERANCE)
                .then(|| (set, count, oddness * (self.shortest_exit(set) as f64 + 0.5)))
        });
        let mut rated: Vec<_> = rated.collect();
        rated.sort_by(|a, b| b.2.total_cmp(&a.2).then(a.0.count_ones().cmp(&b.0.count_ones())));
        rated.into_iter().map(|(set, count, _)| (set, count)).collect()
    }

    fn ball(&self, centre: usize, radius: u64) -> Set {
        (0..).zip(&self.lengths[centre]).map(|(stop, &length)| Set::from(length < radius) << stop).sum()
    }

    /// The shortest way out of `set`, which hints at what a further crossing costs.
    fn shortest_exit(&self, set: Set) -> u64 {
        let on_floor = (1 << self.finish()) - 1;
        let ways_out = |a: usize| members(!set & on_floor).map(move |b| self.lengths[a][b]);
        members(set & on_floor).flat_map(ways_out).min().unwrap_or(0)
    }
}

fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
