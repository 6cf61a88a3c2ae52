//! A game's own four-way map, and a query on it, written as a user would: with no padding, tables or inlining hints.

use rand::Rng;
use statewalk::SearchProblem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Square {
    pub x: u16,
    pub y: u16,
}

impl Square {
    pub fn distance(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

pub struct Terrain {
    pub side: u16,
    /// The cost of entering each square, and 0 for a wall.
    tolls: Vec<u8>,
}

impl Terrain {
    pub fn random(side: u16, walls: f64, highest_toll: u8, rng: &mut impl Rng) -> Self {
        let toll = |_| if rng.random_bool(walls) { 0 } else { rng.random_range(1..=highest_toll) };
        Self { side, tolls: (0..usize::from(side).pow(2)).map(toll).collect() }
    }

    pub fn area(&self) -> usize {
        self.tolls.len()
    }

    pub fn index(&self, square: Square) -> usize {
        usize::from(square.y) * usize::from(self.side) + usize::from(square.x)
    }

    pub fn toll(&self, square: Square) -> u32 {
        self.tolls[self.index(square)].into()
    }

    pub fn steps(&self, square: Square, mut emit: impl FnMut(u8, Square, u32)) {
        for (direction, (dx, dy)) in (0..).zip([(1, 0), (0, 1), (-1, 0), (0, -1)]) {
            let next = Square { x: square.x.wrapping_add_signed(dx), y: square.y.wrapping_add_signed(dy) };
            if next.x < self.side && next.y < self.side && self.tolls[self.index(next)] != 0 {
                emit(direction, next, self.tolls[self.index(next)].into());
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub terrain: &'a Terrain,
    pub from: Square,
    pub to: Square,
}

pub fn manhattan(query: &Query, square: &Square) -> u32 {
    square.distance(query.to)
}

impl SearchProblem for Query<'_> {
    type State = Square;
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> Square {
        self.from
    }

    fn is_goal(&self, &square: &Square) -> bool {
        square == self.to
    }

    fn successors(&self, &square: &Square, emit: impl FnMut(u8, Square, u32)) {
        self.terrain.steps(square, emit);
    }

    fn dense_len(&self) -> Option<usize> {
        Some(self.terrain.area())
    }

    fn dense_index(&self, &square: &Square) -> usize {
        self.terrain.index(square)
    }
}
