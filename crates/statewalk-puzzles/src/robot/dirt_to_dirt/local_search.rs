//! Shortens an order of cleaning by 2-opt and 3-opt moves, and kicks it out of each local optimum.
//!
//! The names are Lin and Kernighan's: a move parts `t1` from `t2`, joins `t2` to `t3`, parts that from `t4`, and
//! so on, and ends by joining its last stop to `t1`.

use std::collections::VecDeque;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::distances::Distances;
use super::ring::Ring;
use crate::random::seeded;

/// A kick's cuts are up to 2 to this power stops apart.
const MAX_KICK_SCALE: u32 = 5;
/// One kick in this many is wide.
const WIDE_KICK_ODDS: u32 = 6;
const MAX_WIDE_KICK_SCALE: u32 = 10;
/// A move after a kick joins stops at most this far apart, since it reverses all between them and is mostly undone.
const KICK_REACH: usize = 10_000;

pub(super) struct LocalSearch {
    pub(super) distances: Distances,
    ring: Ring,
    /// In moves of the robot.
    length: i64,
    /// The stops around which a move may pay.
    pending: VecDeque<u32>,
    is_pending: Vec<bool>,
    rng: ChaCha8Rng,
    /// How far apart in the ring the stops of a move may be.
    reach: usize,
}

/// A move's first exchange, and what it has gained with `t4` parted and not yet joined.
#[derive(Clone, Copy)]
struct Opening {
    stops: [u32; 4],
    is_forward: bool,
    gain: i64,
}

impl LocalSearch {
    /// Begins with `order`.
    pub(super) fn new(mut distances: Distances, order: &[u32]) -> Self {
        let stops: Vec<u32> = order.iter().copied().chain([distances.finish(), distances.start()]).collect();
        let ring = Ring::new(stops.clone());
        let length = distances.length_of(order) as i64;
        Self {
            distances,
            ring,
            length,
            is_pending: vec![true; stops.len()],
            pending: stops.into(),
            rng: seeded(0),
            reach: usize::MAX,
        }
    }

    /// The moves that [`order`](Self::order) takes at most.
    pub(super) fn length(&self) -> u64 {
        self.length as u64
    }

    pub(super) fn order(&self) -> Vec<u32> {
        let start = self.distances.start();
        let is_forward = self.ring.next(start, true) != self.distances.finish();
        let stops = std::iter::successors(Some(start), |&stop| Some(self.ring.next(stop, is_forward)));
        stops.skip(1).take(start as usize).collect()
    }

    /// The effort so far, in steps of a few nanoseconds.
    pub(super) fn work(&self) -> u64 {
        self.distances.work + self.ring.work / 8
    }

    /// Whether no move is left to try.
    pub(super) fn is_settled(&self) -> bool {
        self.pending.is_empty()
    }

    /// Looks for a move around one stop.
    pub(super) fn descend(&mut self) {
        self.try_next();
        self.ring.keep();
    }

    /// Puts three neighbouring runs in the opposite order, which no single move undoes, and descends from
    /// there. The result stays unless it is longer: ties are common on a grid, and lead on to gains.
    pub(super) fn kick(&mut self) {
        self.reach = KICK_REACH;
        let Some([(a, b1), (b2, c1), (c2, d1), (d2, e)]) = self.choose_cuts() else { return };
        let mut total =
            |legs: [(u32, u32); 4]| legs.map(|(a, b)| self.distances.between(a, b)).iter().sum::<i64>();
        let parted = total([(a, b1), (b2, c1), (c2, d1), (d2, e)]);
        if parted < 0 {
            // It would part the finish from the start.
            return;
        }
        let (before, gain) = (self.length, parted - total([(a, d1), (d2, c1), (c2, b1), (b2, e)]));
        self.apply(
            &[[a, b1, d2], [a, d2, d1], [d2, c2, c1], [c2, b2, b1]],
            gain,
            &[a, b1, b2, c1, c2, d1, d2, e],
        );
        while !self.is_settled() {
            self.try_next();
        }
        if self.length > before {
            self.ring.undo();
            self.length = before;
        }
        self.ring.keep();
    }

    /// Four legs in the ring's order. Most kicks cut anywhere in a short stretch. A few take the longest legs
    /// of a long one, and so reorder whole clusters or rooms.
    fn choose_cuts(&mut self) -> Option<[(u32, u32); 4]> {
        let is_wide = self.rng.random_ratio(1, WIDE_KICK_ODDS);
        let room = (self.ring.len() as u32 - 2) / 4;
        let max_scale =
            if is_wide { (room.checked_ilog2()? + 1).min(MAX_WIDE_KICK_SCALE) } else { MAX_KICK_SCALE };
        let longest =
            Some(room.min(1 << self.rng.random_range(1..=max_scale))).filter(|&longest| longest > 0)?;
        let mut stop = self.rng.random_range(0..self.ring.len() as u32);
        Some([(); 4].map(|()| {
            let steps = self.rng.random_range(1..=longest) as usize;
            let legs = (0..if is_wide { steps } else { 1 })
                .map(|step| (self.ring.after(stop, step), self.ring.after(stop, step + 1)));
            let cut = legs.max_by_key(|&(a, b)| self.distances.between(a, b)).unwrap_or_default();
            stop = self.ring.after(stop, steps);
            cut
        }))
    }

    fn try_next(&mut self) {
        let Some(t1) = self.pending.pop_front() else { return };
        self.is_pending[t1 as usize] = false;
        let _ = self.try_parting(t1, true) || self.try_parting(t1, false);
    }

    /// The stop of this rank among those that `stop` may be joined to, if that leaves some of `gain`.
    #[inline]
    fn candidate(&self, stop: u32, rank: usize, gain: i64) -> Option<(u32, i64)> {
        let neighbours = self.distances.neighbours(stop);
        let (other, length) = match rank.checked_sub(1) {
            None => (self.distances.finish(), 0),
            Some(rank) => neighbours.get(rank).map(|link| (link.to, i64::from(link.length)))?,
        };
        (length < gain).then_some((other, gain - length))
    }

    /// Whether `a` and `b` are within reach, and neither the same nor joined already.
    fn may_join(&self, a: u32, b: u32) -> bool {
        let steps = self.ring.steps(a, b, true);
        (2..=self.reach).contains(&steps.min(self.ring.len() - steps))
    }

    fn try_parting(&mut self, t1: u32, is_forward: bool) -> bool {
        let t2 = self.ring.next(t1, is_forward);
        let parted = self.distances.between(t1, t2);
        for rank in 0.. {
            let Some((t3, gain)) = self.candidate(t2, rank, parted) else { break };
            if !self.may_join(t2, t3) {
                continue;
            }
            for t4 in [self.ring.next(t3, !is_forward), self.ring.next(t3, is_forward)] {
                let gain = gain + self.distances.between(t3, t4);
                if self.try_closing(Opening { stops: [t1, t2, t3, t4], is_forward, gain }) {
                    return true;
                }
            }
        }
        false
    }

    fn try_closing(&mut self, Opening { stops: [t1, t2, t3, t4], is_forward, gain }: Opening) -> bool {
        // Otherwise the run from t2 to t3 is now a loop of its own, which a third exchange must open.
        let is_two_opt = t4 != self.ring.next(t3, is_forward);
        if is_two_opt && self.try_move(&[[t1, t2, t4]], gain, &[t1, t2, t3, t4]) {
            return true;
        }
        for rank in 0.. {
            let Some((t5, gain)) = self.candidate(t4, rank, gain) else { break };
            if t5 == t1 || !self.may_join(t4, t5) {
                continue;
            }
            let is_inside = self.ring.steps(t2, t5, is_forward) < self.ring.steps(t2, t3, is_forward);
            let (ahead, behind) = (self.ring.next(t5, is_forward), self.ring.next(t5, !is_forward));
            let mut try_with = |t6: u32, reversals: &[[u32; 3]]| {
                let gain = gain + self.distances.between(t5, t6);
                self.try_move(reversals, gain, &[t1, t2, t3, t4, t5, t6])
            };
            let is_made = if is_two_opt {
                let t6 = if is_inside { ahead } else { behind };
                try_with(t6, &[[t1, t2, t4], [t1, t4, t6]])
            } else {
                is_inside
                    && (try_with(ahead, &[[t1, t2, t3], [t1, t3, ahead], [t3, t5, t2]])
                        || t5 != t2 && try_with(behind, &[[t1, t2, behind], [t2, t5, t3]]))
            };
            if is_made {
                return true;
            }
        }
        false
    }

    /// Makes the move through `stops`, if joining the last to the first leaves some of `gain`.
    #[inline]
    fn try_move(&mut self, reversals: &[[u32; 3]], gain: i64, stops: &[u32]) -> bool {
        let Some(closing) = self.distances.below(stops[stops.len() - 1], stops[0], gain) else {
            return false;
        };
        self.apply(reversals, gain - closing, stops);
        true
    }

    fn apply(&mut self, reversals: &[[u32; 3]], gain: i64, stops: &[u32]) {
        reversals.iter().for_each(|&[before, first, last]| self.ring.reverse(before, first, last));
        self.length -= gain;
        for &stop in stops {
            if !std::mem::replace(&mut self.is_pending[stop as usize], true) {
                self.pending.push_back(stop);
            }
        }
    }
}
