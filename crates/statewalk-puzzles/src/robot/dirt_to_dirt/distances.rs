//! The moves between any two stops, in memory proportional to their number.
//!
//! The stops are the dirty cells by number, then the start, then a finish that every stop reaches for free.
//! Without walls a distance is computed. With walls it is looked up if the survey measured it, and is otherwise
//! that of the shortest chain of measured routes, which may be a little too long.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leg::Leg;
use crate::robot::floor::Spot;

/// How many of its nearest stops are a stop's neighbours, and how many it may have with those across a border.
const NEAREST: usize = 6;
const MAX_NEIGHBOURS: usize = 14;
/// The length from the finish back to the start. It is so short that no improvement parts them.
const WELD: i64 = -(1 << 40);

/// A route to another stop. Links sort by length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) length: u32,
    pub(super) to: u32,
}

pub(super) struct Distances {
    stops: Vec<Spot>,
    neighbours: Vec<Vec<Link>>,
    routes: Option<Routes>,
    /// A count of elementary steps, by which effort is bounded without a clock.
    pub(super) work: u64,
}

impl Distances {
    pub(super) fn new(
        stops: Vec<Spot>,
        is_open: bool,
        surroundings: Vec<(Vec<Link>, u32)>,
        borders: &[Leg],
    ) -> Self {
        let (mut measured, mut neighbours) = (vec![Vec::new(); stops.len()], vec![Vec::new(); stops.len()]);
        let join = |lists: &mut [Vec<Link>], a: u32, b: u32, length: u32| {
            let length = if is_open { stops[a as usize].manhattan(stops[b as usize]) } else { length };
            lists[a as usize].push(Link { length, to: b });
            lists[b as usize].push(Link { length, to: a });
        };
        for (stop, (links, _)) in (0..).zip(&surroundings) {
            links
                .iter()
                .filter(|link| link.to != stop)
                .for_each(|link| join(&mut measured, stop, link.to, link.length));
        }
        for leg in borders {
            join(&mut measured, leg.ends.0, leg.ends.1, leg.length);
            join(&mut neighbours, leg.ends.0, leg.ends.1, leg.length);
        }
        let nearest = if borders.is_empty() { MAX_NEIGHBOURS } else { NEAREST };
        for (measured, neighbours) in measured.iter_mut().zip(&mut neighbours) {
            measured.sort_unstable_by_key(|link| (link.to, link.length));
            measured.dedup_by_key(|link| link.to);
            *neighbours = choose_neighbours(measured, nearest, neighbours);
        }
        let radii = surroundings.iter().map(|&(_, radius)| radius).collect();
        Self { routes: (!is_open).then(|| Routes::new(measured, radii)), stops, neighbours, work: 0 }
    }

    /// The cell of each stop but the finish.
    pub(super) fn stops(&self) -> &[Spot] {
        &self.stops
    }

    pub(super) fn start(&self) -> u32 {
        self.finish() - 1
    }

    pub(super) fn finish(&self) -> u32 {
        self.stops.len() as u32
    }

    /// The stops on the floor that are worth joining `stop` to, the nearest first.
    #[inline]
    pub(super) fn neighbours(&self, stop: u32) -> &[Link] {
        self.neighbours.get(stop as usize).map_or(&[], Vec::as_slice)
    }

    /// The legs of the plan that cleans in `order`.
    pub(super) fn legs_of(&mut self, order: &[u32]) -> impl Iterator<Item = Leg> {
        let pairs = std::iter::once(self.start()).chain(order.iter().copied()).zip(order);
        pairs.map(|(a, &b)| Leg::new(a, b, self.between(a, b) as u32))
    }

    pub(super) fn length_of(&mut self, order: &[u32]) -> u64 {
        self.legs_of(order).map(|leg| u64::from(leg.length)).sum()
    }

    #[inline]
    pub(super) fn between(&mut self, a: u32, b: u32) -> i64 {
        self.below(a, b, i64::MAX).unwrap_or(i64::from(u32::MAX))
    }

    /// The distance, if it is below `limit`. A low limit saves work.
    #[inline]
    pub(super) fn below(&mut self, a: u32, b: u32, limit: i64) -> Option<i64> {
        self.work += 1;
        let (Some(from), Some(to)) = (self.stops.get(a as usize), self.stops.get(b as usize)) else {
            return Some(if a.min(b) == self.start() { WELD } else { 0 }).filter(|&length| length < limit);
        };
        let mut length = from.manhattan(*to);
        if let Some(routes) = self.routes.as_mut().filter(|_| a != b && i64::from(length) < limit) {
            length = routes.length(&self.stops, a, b, limit.min(u32::MAX.into()) as u32, &mut self.work);
        }
        Some(i64::from(length)).filter(|&length| length < limit)
    }
}

/// The `nearest` of `measured`, and those that lead the way of `borders`: they alone join clusters.
fn choose_neighbours(measured: &[Link], nearest: usize, borders: &[Link]) -> Vec<Link> {
    let mut by_length = measured.to_vec();
    by_length.sort_unstable();
    let is_chosen =
        |&(rank, link): &(usize, &Link)| rank < nearest || borders.iter().any(|border| border.to == link.to);
    by_length.iter().enumerate().filter(is_chosen).map(|(_, &link)| link).take(MAX_NEIGHBOURS).collect()
}

/// A distance that was searched for: exact if it is below `limit`, and otherwise not below that.
#[derive(Clone, Copy, Default)]
struct Memo {
    ends: (u32, u32),
    length: u32,
    limit: u32,
}

struct Routes {
    /// For each stop, sorted by the other end.
    measured: Vec<Vec<Link>>,
    /// For each stop, a distance that no unmeasured one is below.
    radii: Vec<u32>,
    memos: Vec<Memo>,
    reached: Vec<u32>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u32, Reverse<u32>, u32)>>,
}

impl Routes {
    fn new(measured: Vec<Vec<Link>>, radii: Vec<u32>) -> Self {
        let memos = vec![Memo::default(); (128 * measured.len()).min(1 << 18).max(4 * measured.len())];
        let reached = vec![u32::MAX; measured.len()];
        Self { measured, radii, memos, reached, touched: Vec::new(), queue: BinaryHeap::new() }
    }

    /// The distance, or some number that is not below `limit`.
    fn length(&mut self, stops: &[Spot], a: u32, b: u32, limit: u32, work: &mut u64) -> u32 {
        *work += 2;
        let links = &self.measured[a as usize];
        if let Ok(index) = links.binary_search_by_key(&b, |link| link.to) {
            return links[index].length;
        }
        // Floods look for dirt alone, so a radius says nothing about the way to the start, which is the last stop.
        let (ends, start) = ((a.min(b), a.max(b)), stops.len() as u32 - 1);
        let radius = |from: u32, to: u32| if to == start { 0 } else { self.radii[from as usize] };
        if radius(a, b).max(radius(b, a)) >= limit {
            return limit;
        }
        let hash = (u64::from(ends.0) << 32 | u64::from(ends.1)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let slot = hash as usize % self.memos.len();
        let memo = self.memos[slot];
        if memo.ends != ends || (memo.length >= memo.limit && memo.limit < limit) {
            self.memos[slot] = Memo { ends, length: self.search(stops, a, b, limit, work), limit };
        }
        self.memos[slot].length
    }

    /// A* along the measured routes. It gives `limit` if no chain of them is shorter.
    fn search(&mut self, stops: &[Spot], from: u32, to: u32, limit: u32, work: &mut u64) -> u32 {
        self.touched.drain(..).for_each(|stop| self.reached[stop as usize] = u32::MAX);
        self.queue.clear();
        self.queue.push(Reverse((0, Reverse(0), from)));
        let mut shortest = limit;
        while let Some(Reverse((least, Reverse(so_far), stop))) = self.queue.pop() {
            if least >= shortest {
                break;
            }
            if so_far > self.reached[stop as usize] {
                continue;
            }
            *work += 8 + self.measured[stop as usize].len() as u64 / 2;
            for link in &self.measured[stop as usize] {
                let length = so_far + link.length;
                let least = length + stops[link.to as usize].manhattan(stops[to as usize]);
                if link.to == to {
                    shortest = shortest.min(length);
                } else if least < shortest && length < self.reached[link.to as usize] {
                    *work += 4;
                    self.reached[link.to as usize] = length;
                    self.touched.push(link.to);
                    self.queue.push(Reverse((least, Reverse(length), link.to)));
                }
            }
        }
        shortest
    }
}
