//! Takes an order of cleaning through the stages that shorten it and bound it, a moment's work at a time.

use statewalk::{Halt, Meter};

use super::distances::Distances;
use super::leg::Leg;
use super::local_search::LocalSearch;
use super::proof::{self, Proof};
use super::sketch;
use super::tree::Tree;
use super::tree_bound::TreeBound;
use crate::robot::State;
use crate::robot::site::Site;

/// Up to this many dirty cells, the proof goes on until it is done. With more, it gives up after so many cases.
const ALWAYS_PROVED_DIRT: usize = 40;
const MAX_CASES: usize = 400;
const KICKS_PER_DIRT: usize = 200;
/// Before a proof, kicks only give it a head start.
const KICKS_PER_DIRT_BEFORE_PROOF: usize = 20;
/// The local search's work in one step, and in all: a base, and more for each dirty cell.
const STEP_WORK: u64 = 200_000;
const BASE_WORK: u64 = 60_000_000;
const WORK_PER_DIRT: u64 = 8_000;
/// The first descent gives up after this much.
const MAX_DESCENT_WORK: u64 = 1_000_000_000;
/// Unless the search is thorough, the kicks get at most this much divided by the number of dirty cells. The other
/// stages take longer as those grow, and all together should take seconds.
const BRISK_WORK: u64 = 6_000_000_000_000;

enum Stage {
    Descending { borders: Vec<Leg> },
    Bounding(TreeBound),
    Kicking { kicks_left: usize },
    Proving { proof: Proof, cases: usize },
    Done,
}

pub(super) struct Planner {
    search: LocalSearch,
    stage: Stage,
    least_moves: u64,
    /// The local search's work at which this step ends. It outlasts a halt, so that pauses change no plan.
    step_end: u64,
    /// The work at which the kicks end.
    max_work: u64,
    is_thorough: bool,
}

impl Planner {
    /// Begins with `order`, or with a sketch from `borders` if it is shorter.
    pub(super) fn new(mut distances: Distances, borders: Vec<Leg>, order: &[u32], is_thorough: bool) -> Self {
        let tree = Tree::new(&borders, &vec![0; order.len() + 1]);
        let sketch = (!borders.is_empty()).then(|| sketch::order(&tree.legs, &borders, order.len()));
        let sketch = sketch.filter(|sketch| distances.length_of(sketch) < distances.length_of(order));
        let order = sketch.as_deref().unwrap_or(order);
        Self {
            search: LocalSearch::new(distances, order),
            stage: Stage::Descending { borders },
            step_end: 0,
            max_work: BASE_WORK + WORK_PER_DIRT * order.len() as u64,
            is_thorough,
            least_moves: tree.moves(),
        }
    }

    /// The best order so far.
    pub(super) fn order(&self) -> Vec<u32> {
        if let Stage::Proving { proof, .. } = &self.stage {
            proof.order().to_vec()
        } else {
            self.search.order()
        }
    }

    /// The moves that [`order`](Self::order) takes at most.
    pub(super) fn moves(&self) -> u64 {
        if let Stage::Proving { proof, .. } = &self.stage { proof.length() } else { self.search.length() }
    }

    /// No order takes fewer moves.
    pub(super) fn least_moves(&self) -> u64 {
        self.least_moves
    }

    pub(super) fn is_done(&self) -> bool {
        self.moves() <= self.least_moves
            || match &self.stage {
                Stage::Proving { proof, cases } => {
                    proof.is_over() || (proof.order().len() > ALWAYS_PROVED_DIRT && *cases >= MAX_CASES)
                }
                stage => matches!(stage, Stage::Done),
            }
    }

    /// Works for a millisecond or so.
    pub(super) fn step(&mut self, site: &Site, meter: &mut Meter<'_, State>) -> Result<(), Halt> {
        let (search, dirt) = (&mut self.search, site.dirt.len());
        let can_prove = dirt <= proof::MAX_DIRT;
        let (step_end, max_work) = (self.step_end, self.max_work);
        match &mut self.stage {
            Stage::Descending { .. } if !search.is_settled() && search.work() < MAX_DESCENT_WORK => {
                while !search.is_settled() && search.work() < step_end {
                    meter.expand(&site.start)?;
                    search.descend();
                }
            }
            Stage::Descending { .. } if can_prove => {
                self.stage = Stage::Kicking { kicks_left: KICKS_PER_DIRT_BEFORE_PROOF * dirt };
            }
            Stage::Descending { borders } => {
                let order = search.order();
                let bound = TreeBound::new(site, &mut search.distances, std::mem::take(borders), &order);
                self.least_moves = bound.moves();
                self.stage = Stage::Bounding(bound);
            }
            Stage::Bounding(bound) if !bound.is_over() => {
                bound.step(site, &search.distances, meter)?;
                self.least_moves = bound.moves();
            }
            Stage::Bounding(_) => {
                if !self.is_thorough {
                    self.max_work = max_work.min(search.work() + BRISK_WORK / dirt as u64);
                }
                self.stage = Stage::Kicking { kicks_left: KICKS_PER_DIRT * dirt };
            }
            Stage::Kicking { kicks_left } if *kicks_left > 0 && search.work() < max_work => {
                while *kicks_left > 0 && search.work() < step_end.min(max_work) {
                    meter.expand(&site.start)?;
                    search.kick();
                    *kicks_left -= 1;
                }
            }
            Stage::Kicking { .. } if can_prove => {
                let order = search.order();
                self.stage = Stage::Proving { proof: Proof::new(&mut search.distances, order), cases: 0 };
            }
            Stage::Proving { proof, cases } => {
                proof.step(&site.start, meter)?;
                *cases += 1;
                self.least_moves = proof.lower_bound();
            }
            Stage::Kicking { .. } | Stage::Done => self.stage = Stage::Done,
        }
        self.step_end = self.search.work() + STEP_WORK;
        Ok(())
    }
}
