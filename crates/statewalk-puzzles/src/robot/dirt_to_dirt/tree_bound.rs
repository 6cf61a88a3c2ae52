//! Held and Karp's lower bound on the moves, for floors with too much dirt for a proof.
//!
//! A plan is a spanning tree in which no stop has over two legs. A penalty on each leg at a stop lengthens every
//! plan alike, but changes the shortest tree; so penalties are raised where that tree branches. They are tuned
//! on a few legs for each stop. Only a tree over all pairs counts as a bound, and [`Borders`] finds that.

use std::ops::RangeInclusive;

use statewalk::{Halt, Meter};

use super::borders::{Borders, is_sparse_and_open};
use super::distances::Distances;
use super::leg::{Leg, MAX_DELAY, TICKS};
use super::tree::Tree;
use crate::robot::State;
use crate::robot::site::Site;

/// A round tunes the penalties and tries them on all pairs, which reveals legs that the tuning lacked. There are
/// as many rounds as look at this many cells, within a range.
const TRIAL_CELLS: usize = 12_000_000;
/// A stop takes a round as long as this many cells.
const CELLS_PER_STOP: usize = 25;
const ROUNDS: RangeInclusive<usize> = 2..=12;
/// The tuning builds at most this many trees, and sorts at most this many legs.
const MAX_TREES: usize = 1200;
const MAX_SORTED_LEGS: usize = 20_000_000;
/// The first stride for each tree to come, and the last stride, as shares of the average leg.
const FIRST_STRIDE_PER_TREE: f64 = 0.006;
const LAST_STRIDE: f64 = 0.02;
/// The share of the trend that outlasts a tree.
const INERTIA: f64 = 0.85;
/// The penalties are fractions of a tick while they are tuned.
const MAX_PENALTY: f64 = (MAX_DELAY / 2) as f64;

pub(super) struct TreeBound {
    legs: Vec<Leg>,
    /// In ticks, for each stop on the floor.
    penalties: Vec<f64>,
    /// The recent excess of each stop's legs, which steadies the tuning.
    trend: Vec<f64>,
    /// The next step of the tuning in ticks, and the factor by which each is below the last.
    stride: f64,
    decay: f64,
    trees_per_round: usize,
    trees_left: usize,
    rounds_left: usize,
    trial: Option<Borders>,
    moves: u64,
}

impl TreeBound {
    /// `borders` are those without delays, and `order` is a good one.
    pub(super) fn new(site: &Site, distances: &mut Distances, borders: Vec<Leg>, order: &[u32]) -> Self {
        let count = distances.stops().len();
        let moves = Tree::new(&borders, &vec![0; count]).moves();
        let mut legs = borders;
        for stop in 0..count as u32 {
            legs.extend(distances.neighbours(stop).iter().map(|link| Leg::new(stop, link.to, link.length)));
        }
        // With a whole plan among the legs, the penalties cannot grow without end.
        legs.extend(distances.legs_of(order));
        Leg::keep_shortest(&mut legs);

        let cells = if is_sparse_and_open(site) {
            count * count / 8
        } else {
            site.floor.area() + CELLS_PER_STOP * count
        };
        let rounds = (TRIAL_CELLS / cells.max(1)).clamp(*ROUNDS.start(), *ROUNDS.end());
        let trees = (MAX_SORTED_LEGS / legs.len()).min(MAX_TREES);
        let first_stride = LAST_STRIDE.max(FIRST_STRIDE_PER_TREE * trees as f64);
        Self {
            legs,
            penalties: vec![0.0; count],
            trend: vec![0.0; count],
            stride: first_stride * f64::from(TICKS) * moves as f64 / count as f64,
            // About (last / first) ^ (1 / trees), in operations that round alike on every platform.
            decay: 1.0
                - (f64::from(((first_stride / LAST_STRIDE) as u32).max(1).ilog2()) * 0.7
                    / trees.max(1) as f64),
            trees_per_round: trees / rounds,
            trees_left: trees / rounds,
            rounds_left: rounds,
            trial: None,
            moves,
        }
    }

    /// No plan takes fewer moves.
    pub(super) fn moves(&self) -> u64 {
        self.moves
    }

    pub(super) fn is_over(&self) -> bool {
        self.rounds_left == 0
    }

    /// Builds one tree.
    pub(super) fn step(
        &mut self,
        site: &Site,
        distances: &Distances,
        meter: &mut Meter<'_, State>,
    ) -> Result<(), Halt> {
        if self.trees_left > 0 {
            meter.expand(&site.start)?;
            self.tune();
            return Ok(());
        }
        let trial = self.trial.get_or_insert_with(|| Borders::new(site, delays(&self.penalties)));
        let borders = trial.find(site, distances.stops(), meter)?;
        let tree = Tree::new(&borders, &delays(&self.penalties));
        self.moves = self.moves.max(tree.moves());
        self.legs.extend(tree.legs);
        Leg::keep_shortest(&mut self.legs);
        (self.trial, self.rounds_left, self.trees_left) = (None, self.rounds_left - 1, self.trees_per_round);
        Ok(())
    }

    fn tune(&mut self) {
        let tree = Tree::new(&self.legs, &delays(&self.penalties));
        for ((penalty, trend), excess) in self.penalties.iter_mut().zip(&mut self.trend).zip(tree.excess) {
            *trend = INERTIA * *trend + (1.0 - INERTIA) * f64::from(excess);
            *penalty = (*penalty + self.stride * *trend).clamp(-MAX_PENALTY, MAX_PENALTY);
        }
        self.stride *= self.decay;
        self.trees_left -= 1;
    }
}

/// Adding the same to every penalty changes no bound, so they can be made whole and positive.
fn delays(penalties: &[f64]) -> Vec<u32> {
    penalties.iter().map(|penalty| (penalty + MAX_PENALTY) as u32).collect()
}
