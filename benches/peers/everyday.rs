//! Problems with no hints, of the kinds that suit our stores and queues least.

use std::cell::RefCell;
use std::convert::identity;
use std::hint::black_box;

use ordered_float::OrderedFloat;
use statewalk::prelude::*;
use statewalk::{Searcher, heuristic};
use statewalk_benches::peer;

use crate::race::{Side, Track, answer, cost, cost_of};

type Square = (u16, u16);

pub fn race(track: &Track) {
    heap_states(track);
    let millions = terrain(500, |toll| 1_000_000 + u64::from(toll) * 977);
    track.race(
        "Dijkstra, costs in the millions",
        ("`pathfinding::dijkstra`", &|| answer(peer::dijkstra::<4, _, _>(&millions, identity))),
        &|| cost(&Dijkstra::new(), &millions),
        None,
    );
    let floats = terrain(500, |toll| 0.1 + f64::from(toll).sqrt());
    let dijkstra = || peer::dijkstra::<4, _, _>(&floats, OrderedFloat).map(|cost| cost.0);
    track.race(
        "Dijkstra, float costs",
        ("`pathfinding::dijkstra`", &|| answer(dijkstra())),
        &|| cost(&Dijkstra::new(), &floats),
        None,
    );
    for side in [3, 9] {
        tiny(track, side);
    }
}

/// A square of cells to cross from corner to corner. Entering a cell has a toll below 4096.
struct Terrain<F> {
    side: u16,
    cost_of_toll: F,
}

fn terrain<C: Cost, F: Fn(u32) -> C>(side: u16, cost_of_toll: F) -> Terrain<F> {
    Terrain { side, cost_of_toll }
}

impl<C: Cost, F: Fn(u32) -> C> SearchProblem for Terrain<F> {
    type State = Square;
    type Action = u8;
    type Cost = C;

    fn start(&self) -> Square {
        (0, 0)
    }

    fn is_goal(&self, &square: &Square) -> bool {
        square == (self.side - 1, self.side - 1)
    }

    fn successors(&self, &(x, y): &Square, mut emit: impl FnMut(u8, Square, C)) {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        for (direction, (x, y)) in (0..).zip(beside) {
            if x < self.side && y < self.side {
                let bits = (u32::from(x) << 16 | u32::from(y)).wrapping_mul(0x9E37_79B9);
                emit(
                    direction,
                    (x, y),
                    (self.cost_of_toll)((bits ^ bits >> 15).wrapping_mul(0x85EB_CA6B) >> 20),
                );
            }
        }
    }
}

/// Sorting nine pancakes, with each stack in a `Vec`.
struct Pancakes;

impl SearchProblem for Pancakes {
    type State = Vec<u8>;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Vec<u8> {
        vec![1, 5, 2, 8, 4, 9, 6, 3, 7]
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn successors(&self, stack: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>, u32)) {
        for count in 2..=stack.len() {
            let mut flipped = stack.clone();
            flipped[..count].reverse();
            emit(count, flipped, 1);
        }
    }
}

fn heap_states(track: &Track) {
    let pancakes = Pancakes;
    track.race(
        "BFS, heap-owning states",
        ("`pathfinding::bfs`", &|| answer(peer::bfs::<8, _>(&pancakes))),
        &|| cost(&Bfs::new(), &pancakes),
        None,
    );
    track.race(
        "Dijkstra, heap-owning states",
        ("`pathfinding::dijkstra`", &|| answer(peer::dijkstra::<8, _, _>(&pancakes, identity))),
        &|| cost(&Dijkstra::new(), &pancakes),
        None,
    );
}

fn tiny(track: &Track, side: u16) {
    let (even, hilly) = (terrain(side, |_| 1_u32), terrain(side, |toll| 1 + toll % 9));
    let states = side * side;
    let distance = |&(x, y): &Square| u32::from(2 * (side - 1) - x - y);
    let bfs = || answer(peer::bfs::<4, _>(black_box(&even)));
    let dijkstra = || answer(peer::dijkstra::<4, _, _>(black_box(&hilly), identity));
    let astar = || answer(peer::astar::<4, _, _>(black_box(&hilly), distance, identity));
    let guided = AStar::new(heuristic::from_state(distance));
    let work = |name| format!("Tiny {name}, {states} states");
    cold_and_warm(track, &work("BFS"), ("`pathfinding::bfs`", &bfs), Bfs::new(), &even);
    cold_and_warm(track, &work("Dijkstra"), ("`pathfinding::dijkstra`", &dijkstra), Dijkstra::new(), &hilly);
    cold_and_warm(track, &work("A*"), ("`pathfinding::astar`", &astar), guided, &hilly);
}

fn cold_and_warm<P: SearchProblem<Cost = u32>>(
    track: &Track,
    work: &str,
    peer: (&str, Side),
    strategy: impl SearchStrategy<P>,
    problem: &P,
) {
    track.race(&format!("{work}, cold"), peer, &|| cost(&strategy, problem), None);
    let searcher = RefCell::new(Searcher::new(strategy));
    track.race(
        &format!("{work}, warm"),
        peer,
        &|| cost_of(searcher.borrow_mut().solve(black_box(problem))),
        None,
    );
}
