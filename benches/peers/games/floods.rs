//! A flow field over a whole map, against the loop that a game would write: BFS on level ground, and otherwise
//! Dijkstra's algorithm with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use statewalk::prelude::*;

use super::terrain::{Query, Square, Terrain};
use crate::race::Track;

/// By index, the cost to the goal and the next square.
type Field = Vec<Option<(u32, Square)>>;

pub fn race(track: &Track, kind: &str, terrain: &Terrain) {
    let squares = || (0..terrain.side).flat_map(|y| (0..terrain.side).map(move |x| Square { x, y }));
    let goal = squares()
        .skip(terrain.area() / 2 + 200)
        .find(|&it| terrain.toll(it) != 0)
        .expect("the map is not all wall");
    let query = Query { terrain, from: goal, to: goal };
    let total = |cost: &dyn Fn(Square) -> Option<u32>| {
        squares().step_by(101).filter_map(cost).map(f64::from).sum::<f64>()
    };
    let is_level = squares().all(|square| terrain.toll(square) <= 1);
    let by_hand = || {
        let field = if is_level { by_queue(terrain, goal) } else { by_heap(terrain, goal) };
        total(&|square| field[terrain.index(square)].map(|entry| entry.0))
    };
    let ours = || {
        let field = match is_level {
            true => Explorer::new(&BothEnds::new(query, [goal])).flow_field(),
            false => Explorer::new(&query).flow_field(),
        };
        let field = field.expect("the map has no fault").into_found();
        total(&|square| field.cost(&square))
    };
    track.race(&format!("Flow field, 512², {kind}"), ("a hand loop", &by_hand), &ours, None);
}

impl Reversible for Query<'_> {
    fn goals(&self, mut emit: impl FnMut(Square)) {
        emit(self.to);
    }

    fn predecessors(&self, &square: &Square, mut emit: impl FnMut(u8, Square, u32)) {
        self.terrain
            .steps(square, |direction, before, _| emit(direction ^ 2, before, self.terrain.toll(square)));
    }
}

fn by_queue(terrain: &Terrain, goal: Square) -> Field {
    let (mut field, mut queue, mut done) = (vec![None; terrain.area()], vec![(0, goal)], 0);
    field[terrain.index(goal)] = Some((0, goal));
    while let Some(&(cost, square)) = queue.get(done) {
        terrain.steps(square, |_, before, _| {
            if field[terrain.index(before)].is_none() {
                field[terrain.index(before)] = Some((cost + 1, square));
                queue.push((cost + 1, before));
            }
        });
        done += 1;
    }
    field
}

fn by_heap(terrain: &Terrain, goal: Square) -> Field {
    let (mut field, mut open): (Field, _) =
        (vec![None; terrain.area()], BinaryHeap::from([Reverse((0, goal.x, goal.y))]));
    field[terrain.index(goal)] = Some((0, goal));
    while let Some(Reverse((cost, x, y))) = open.pop() {
        let square = Square { x, y };
        let through = cost + terrain.toll(square);
        if field[terrain.index(square)].is_some_and(|known| known.0 == cost) {
            terrain.steps(square, |_, before, _| {
                if field[terrain.index(before)].is_none_or(|known| through < known.0) {
                    field[terrain.index(before)] = Some((through, square));
                    open.push(Reverse((through, before.x, before.y)));
                }
            });
        }
    }
    field
}
