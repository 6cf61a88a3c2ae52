//! Puzzles as a user would write them: plain structs and no hints.

use std::convert::identity;

use statewalk::prelude::*;
use statewalk_benches::peer;

use crate::race::{Track, answer, cost};

pub fn race(track: &Track) {
    track.race(
        "Plain: Rush Hour, BFS",
        ("`pathfinding::bfs`", &|| answer(peer::bfs::<24, _>(&RushHour))),
        &|| cost(&Bfs::new(), &RushHour),
        None,
    );
    track.race(
        "Plain: Hanoi, BFS",
        ("`pathfinding::bfs`", &|| answer(peer::bfs::<6, _>(&Hanoi))),
        &|| cost(&Bfs::new(), &Hanoi),
        None,
    );
    track.race(
        "Plain: cart, Dijkstra",
        ("`pathfinding::dijkstra`", &|| answer(peer::dijkstra::<3, _, _>(&City, identity))),
        &|| cost(&Dijkstra::new(), &City),
        None,
    );
    track.race(
        "Plain: cart, A*",
        ("`pathfinding::astar`", &|| {
            answer(peer::astar::<3, _, _>(&City, |c| City.blocks_left(c), identity))
        }),
        &|| cost(&AStar::new(City::blocks_left), &City),
        None,
    );
}

/// Ten disks on four pegs, as in the tutorial.
struct Hanoi;

impl SearchProblem for Hanoi {
    type State = [u8; 10];
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> [u8; 10] {
        [0; 10]
    }

    fn is_goal(&self, pegs: &[u8; 10]) -> bool {
        *pegs == [3; 10]
    }

    fn successors(&self, pegs: &[u8; 10], mut emit: impl FnMut((u8, u8), [u8; 10], u32)) {
        let mut has_smaller = [false; 4];
        for (disk, &from) in pegs.iter().enumerate() {
            if !std::mem::replace(&mut has_smaller[usize::from(from)], true) {
                for to in (0..4).filter(|&to| !has_smaller[usize::from(to)]) {
                    let mut next = *pegs;
                    next[disk] = to;
                    emit((from, to), next, 1);
                }
            }
        }
    }
}

/// A cart crosses a city whose blocks cost 1 to 9. It cannot reverse, or go straight for more than three.
struct City;

const BLOCKS: i32 = 200;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cart {
    at: (i32, i32),
    heading: (i8, i8),
    run: u8,
}

impl City {
    fn blocks_left(&self, cart: &Cart) -> u32 {
        (2 * (BLOCKS - 1) - cart.at.0 - cart.at.1).unsigned_abs()
    }
}

impl SearchProblem for City {
    type State = Cart;
    type Action = (i8, i8);
    type Cost = u32;

    fn start(&self) -> Cart {
        Cart { at: (0, 0), heading: (1, 0), run: 0 }
    }

    fn is_goal(&self, cart: &Cart) -> bool {
        cart.at == (BLOCKS - 1, BLOCKS - 1)
    }

    fn successors(&self, cart: &Cart, mut emit: impl FnMut((i8, i8), Cart, u32)) {
        let (dx, dy) = cart.heading;
        for (heading, run) in [((dx, dy), cart.run + 1), ((dy, dx), 1), ((-dy, -dx), 1)] {
            let (x, y) = (cart.at.0 + i32::from(heading.0), cart.at.1 + i32::from(heading.1));
            if run <= 3 && (0..BLOCKS).contains(&x) && (0..BLOCKS).contains(&y) {
                let toll = 1 + (x * x * 31 + y * y * 17 + x * y * 7).unsigned_abs() % 1009 % 9;
                emit(heading, Cart { at: (x, y), heading, run }, toll);
            }
        }
    }
}

/// Cars slide along their length, one square at a time, until the car X reaches the exit.
struct RushHour;

type Lot = [[u8; 6]; 6];

impl SearchProblem for RushHour {
    type State = Lot;
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> Lot {
        [*b"AAABCD", *b"EFFBCD", *b"E.XXCD", *b"GGH...", *b".IH.JJ", *b".IKKLL"]
    }

    fn is_goal(&self, lot: &Lot) -> bool {
        lot[2][5] == b'X'
    }

    fn successors(&self, lot: &Lot, mut emit: impl FnMut(u8, Lot, u32)) {
        for (row, column) in (0..36_usize)
            .map(|square| (square / 6, square % 6))
            .filter(|&(row, column)| lot[row][column] == b'.')
        {
            for (down, right) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
                let square = |away: isize| {
                    (row.wrapping_add_signed(away * down), column.wrapping_add_signed(away * right))
                };
                let car_at = |away| lot.get(square(away).0)?.get(square(away).1).filter(|&&car| car != b'.');
                if let Some(&car) = car_at(1).filter(|_| car_at(1) == car_at(2)) {
                    let (mut next, tail) = (*lot, square(if car_at(3) == Some(&car) { 3 } else { 2 }));
                    (next[row][column], next[tail.0][tail.1]) = (car, b'.');
                    emit(car, next, 1);
                }
            }
        }
    }
}
