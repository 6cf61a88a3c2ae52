//! The tours of `examples/tsptw`.

#[path = "../../../examples/tsptw/tours.rs"]
mod model;

use std::path::Path;

use model::{CheapestEdges, EarlierTime, Tours};
use ordered_float::OrderedFloat;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::peer::Model;

impl Model for Tours {
    type Ordered = OrderedFloat<f64>;
    type Bound = CheapestEdges;
    type Rule = EarlierTime;

    const BOUND: CheapestEdges = CheapestEdges;
    const RULE: EarlierTime = EarlierTime;
    const PRUNES: bool = true;

    fn to_f64(cost: OrderedFloat<f64>) -> f64 {
        cost.0
    }
}

/// Points in a square of 50, with windows up to `window` wide around the times of one tour, so that one is possible.
pub fn generate(nodes: usize, window: f64) -> Tours {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let points: Vec<(f64, f64)> =
        (0..nodes).map(|_| (rng.random_range(0.0..50.0), rng.random_range(0.0..50.0))).collect();
    let from = |a: &(f64, f64)| points.iter().map(|b| (a.0 - b.0).hypot(a.1 - b.1).round()).collect();
    let travel: Vec<Vec<f64>> = points.iter().map(from).collect();
    let (mut windows, mut left) = (vec![(0.0, 1e6); nodes], (1..nodes).collect::<Vec<_>>());
    let (mut here, mut time) = (0, 0.0);
    while !left.is_empty() {
        // The tour goes on to one of the two nearest points.
        left.sort_by(|&a, &b| travel[here][b].total_cmp(&travel[here][a]));
        let nearest = left.len().saturating_sub(2);
        left[nearest..].shuffle(&mut rng);
        let next = left.pop().expect("some are left");
        (here, time) = (next, time + travel[here][next]);
        let [before, after] = [(); 2].map(|()| rng.random_range(0.0..window).round());
        windows[next] = ((time - before).max(0.0), time + after);
    }
    Tours::new(travel, windows).expect("the instance is valid")
}

pub fn read(path: &Path) -> Tours {
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let numbers: Vec<f64> =
        text.split_whitespace().map(|word| word.parse().expect("it holds only numbers")).collect();
    let (nodes, (travel, windows)) =
        (numbers[0] as usize, numbers[1..].split_at((numbers[0] as usize).pow(2)));
    let windows = windows.chunks(2).map(|window| (window[0], window[1])).collect();
    Tours::new(travel.chunks(nodes).map(<[f64]>::to_vec).collect(), windows).expect("the instance is valid")
}
