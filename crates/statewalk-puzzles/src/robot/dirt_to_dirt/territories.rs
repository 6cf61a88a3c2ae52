//! Gives each cell to its closest stop, in one pass over the floor, to learn which stops are neighbours.
//!
//! The borders between territories hold a minimum spanning tree of all pairs of stops (Mehlhorn's lemma), so
//! that tree needs no table of distances. It stays true when each stop sets out after a delay of its own.

use std::collections::VecDeque;

use statewalk::{Halt, Meter};

use super::leg::{Leg, TICKS};
use crate::robot::State;
use crate::robot::floor::{Floor, Spot};

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Claim {
    stop: u32,
    time: u32,
}

pub(super) struct Territories {
    delays: Vec<u32>,
    /// The stops that have not set out, the latest first.
    waiting: Vec<u32>,
    claims: Vec<Claim>,
    frontier: VecDeque<Spot>,
    /// With repeats, which are dropped whenever it is full. That is quicker than a hashed table.
    borders: Vec<Leg>,
    charged_bytes: usize,
}

impl Territories {
    pub(super) fn new(delays: Vec<u32>) -> Self {
        let mut waiting: Vec<u32> = (0..delays.len() as u32).collect();
        waiting.sort_unstable_by_key(|&stop| std::cmp::Reverse((delays[stop as usize], stop)));
        let (claims, frontier, borders) = Default::default();
        Self { delays, waiting, claims, frontier, borders, charged_bytes: 0 }
    }

    /// For each two territories that touch, the shortest route between their stops across that border.
    pub(super) fn borders(
        &mut self,
        floor: &Floor,
        stops: &[Spot],
        state: &State,
        meter: &mut Meter<'_, State>,
    ) -> Result<Vec<Leg>, Halt> {
        self.allocate(floor, meter)?;
        loop {
            let next = self.frontier.front().map(|&spot| (spot, self.claims[floor.index(spot)]));
            let due = self.waiting.last().map(|&stop| Claim { stop, time: self.delays[stop as usize] });
            // A stop sets out before any later claim is made, so the frontier stays in order of time.
            if let Some(claim) = due.filter(|due| next.is_none_or(|(_, next)| due.time <= next.time + TICKS))
            {
                self.waiting.pop();
                self.arrive(floor, stops[claim.stop as usize], claim);
            } else if let Some((spot, claim)) = next {
                self.frontier.try_reserve(4)?;
                meter.expand(&state.at(spot))?;
                self.frontier.pop_front();
                for (_, next) in floor.exits(spot) {
                    meter.add_generated(1);
                    self.arrive(floor, next, Claim { time: claim.time + TICKS, ..claim });
                }
            } else {
                break;
            }
        }
        meter.release_bytes(std::mem::take(&mut self.charged_bytes));
        Leg::keep_shortest(&mut self.borders);
        self.borders.shrink_to_fit();
        Ok(std::mem::take(&mut self.borders))
    }

    fn allocate(&mut self, floor: &Floor, meter: &mut Meter<'_, State>) -> Result<(), Halt> {
        // Territories form a planar map, which has under three borders for each.
        const BYTES_PER_STOP: usize = 128;
        if self.charged_bytes == 0 {
            let bytes = floor.area() * size_of::<Claim>() + self.delays.len() * BYTES_PER_STOP;
            meter.reserve_bytes(bytes)?;
            self.charged_bytes = bytes;
        }
        if self.claims.is_empty() {
            self.borders.try_reserve_exact(8 * self.delays.len())?;
            self.claims.try_reserve_exact(floor.area())?;
            self.claims.resize(floor.area(), Claim { stop: NOBODY, time: 0 });
        }
        Ok(())
    }

    fn arrive(&mut self, floor: &Floor, spot: Spot, claim: Claim) {
        let owner = &mut self.claims[floor.index(spot)];
        if owner.stop == NOBODY {
            *owner = claim;
            self.frontier.push_back(spot);
            return;
        }
        let moves = |claim: Claim| (claim.time - self.delays[claim.stop as usize]) / TICKS;
        // A border is met from both sides, unless a stop sets out from another's cell.
        if owner.stop < claim.stop || moves(claim) == 0 {
            if self.borders.len() == self.borders.capacity() {
                Leg::keep_shortest(&mut self.borders);
            }
            self.borders.push(Leg::new(claim.stop, owner.stop, moves(claim) + moves(*owner)));
        }
    }
}
