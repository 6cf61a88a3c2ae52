//! A* as a game would write it for its own four-way grid: stamped arrays, and a heap that is kept between queries.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::terrain::{Square, Terrain};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The query that wrote the rest.
    stamp: u32,
    cost: u32,
    parent: Square,
}

pub struct HandGrid {
    visits: Vec<Visit>,
    open: BinaryHeap<Entry>,
    stamp: u32,
}

/// Ordered by its key alone: the total above the estimate, so that one comparison also breaks ties.
#[derive(Eq)]
struct Entry {
    key: u64,
    square: Square,
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl HandGrid {
    pub fn new(terrain: &Terrain) -> Self {
        Self { visits: vec![Visit::default(); terrain.area()], open: BinaryHeap::new(), stamp: 0 }
    }

    /// The cheapest cost and its squares.
    pub fn route(&mut self, terrain: &Terrain, from: Square, to: Square) -> Option<(u32, Vec<Square>)> {
        let Self { visits, open, stamp } = self;
        *stamp += 1;
        open.clear();
        let entry = |square: Square, cost: u32| {
            let estimate = square.distance(to);
            Entry { key: u64::from(cost + estimate) << 32 | u64::from(estimate), square }
        };
        visits[terrain.index(from)] = Visit { stamp: *stamp, cost: 0, parent: from };
        open.push(entry(from, 0));
        while let Some(Entry { key, square }) = open.pop() {
            let cost = (key >> 32) as u32 - key as u32;
            if cost > visits[terrain.index(square)].cost {
                continue;
            }
            if square == to {
                let parent =
                    |&square: &Square| (square != from).then(|| visits[terrain.index(square)].parent);
                let mut squares: Vec<_> = std::iter::successors(Some(to), parent).collect();
                squares.reverse();
                return Some((cost, squares));
            }
            terrain.steps(square, |_, next, step| {
                let visit = &mut visits[terrain.index(next)];
                if visit.stamp != *stamp || cost + step < visit.cost {
                    *visit = Visit { stamp: *stamp, cost: cost + step, parent: square };
                    open.push(entry(next, cost + step));
                }
            });
        }
        None
    }
}
