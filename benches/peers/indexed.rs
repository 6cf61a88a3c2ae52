//! A problem with several fields, with no hints and with a ranking: a rover that crosses rough ground, and must rest.

use std::convert::identity;
use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;
use statewalk_benches::peer;

use crate::race::{Track, answer, cost};

/// A rover's charge is below this.
const CHARGES: usize = 7;
const CHARGING_COST: u32 = 20;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rover {
    row: usize,
    column: usize,
    charge: usize,
}

struct Ground {
    side: usize,
    roughness: Vec<u8>,
}

impl SearchProblem for Ground {
    type State = Rover;
    type Action = char;
    type Cost = u32;

    fn start(&self) -> Rover {
        Rover { row: 0, column: 0, charge: 0 }
    }

    fn is_goal(&self, rover: &Rover) -> bool {
        rover.row == self.side - 1 && rover.column == self.side - 1
    }

    fn successors(&self, rover: &Rover, mut emit: impl FnMut(char, Rover, u32)) {
        for (arrow, down, right) in [('→', 0, 1), ('↓', 1, 0), ('←', 0, -1), ('↑', -1, 0)] {
            let (row, column) =
                (rover.row.wrapping_add_signed(down), rover.column.wrapping_add_signed(right));
            if rover.charge > 0 && row < self.side && column < self.side {
                emit(
                    arrow,
                    Rover { row, column, charge: rover.charge - 1 },
                    self.roughness[row * self.side + column].into(),
                );
            }
        }
        emit('+', Rover { charge: CHARGES - 1, ..*rover }, CHARGING_COST);
    }
}

pub fn race(track: &Track) {
    for side in [200, 800] {
        let work = |kind: &str| format!("Rover, {side}², {kind}");
        if !["no hints", "ranked"].iter().any(|kind| track.wants(&work(kind))) {
            continue;
        }
        let mut rng = ChaCha8Rng::seed_from_u64(26);
        let ground = Ground { side, roughness: (0..side * side).map(|_| rng.random_range(1..10)).collect() };
        let peer = || answer(peer::dijkstra::<5, _, _>(&ground, identity));
        track.race(
            &work("no hints"),
            ("`pathfinding::dijkstra`", &peer),
            &|| cost(&Dijkstra::new(), &ground),
            None,
        );

        let fields = |rover: &Rover| [rover.row, rover.column, rover.charge];
        let fields =
            Fields::new([side, side, CHARGES], fields, |[row, column, charge]| Rover { row, column, charge });
        let ranked = (&ground).indexed_by(fields.expect("the sizes are small"));
        let by_hand = || answer(black_box(by_hand(&ground)).map(|found| found.0));
        if track
            .race(&work("ranked"), ("a hand loop", &by_hand), &|| cost(&Dijkstra::new(), &ranked), None)
            .is_some()
        {
            let stats = Dijkstra::new().solve(&ranked).expect("the problem has no fault").stats();
            println!(
                "| {} | | | {:.1} bytes a state | | |",
                work("ranked"),
                stats.peak_bytes() as f64 / stats.stored() as f64
            );
        }
    }
}

/// Dial's algorithm, with a cost and a parent for each index. It gives the cost, and the indices of the path.
fn by_hand(ground: &Ground) -> Option<(u32, Vec<u32>)> {
    let index = |rover: &Rover| (rover.row * ground.side + rover.column) * CHARGES + rover.charge;
    let mut links = vec![(u32::MAX, 0); ground.roughness.len() * CHARGES];
    let mut buckets: [Vec<Rover>; 32] = Default::default();
    links[0].0 = 0;
    buckets[0].push(ground.start());
    for cost in 0..u32::MAX {
        while let Some(rover) = buckets[cost as usize % 32].pop() {
            let here = index(&rover) as u32;
            if links[here as usize].0 < cost {
                continue;
            } else if ground.is_goal(&rover) {
                return Some((
                    cost,
                    std::iter::successors(Some(here), |&at| (at > 0).then(|| links[at as usize].1)).collect(),
                ));
            }
            ground.successors(&rover, |_, next, step| {
                if cost + step < links[index(&next)].0 {
                    links[index(&next)] = (cost + step, here);
                    buckets[(cost + step) as usize % 32].push(next);
                }
            });
        }
    }
    None
}
