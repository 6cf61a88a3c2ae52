//! The Pareto front of routes by time and toll, against bi-objective A* written for this one map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;

use crate::race::Track;

/// A square of junctions, crossed from corner to corner. The quicker a junction, the higher its toll tends to be.
struct City {
    side: u32,
    /// The time and the toll of entering each junction.
    costs: Vec<(u32, u32)>,
    /// From each junction, the least time and the least toll to the goal.
    estimates: Vec<(u32, u32)>,
}

impl City {
    fn generate(side: u32) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let cost = |_| {
            let time = rng.random_range(1..10);
            (time, (10 - time) / 2 + rng.random_range(0..6))
        };
        let mut city = Self { side, costs: (0..side * side).map(cost).collect(), estimates: Vec::new() };
        let to_goal = |member: fn((u32, u32)) -> u32| {
            let back = |&to: &u32| {
                city.neighbours(to)
                    .map(move |from| (from, to))
                    .map(|(from, to)| (from, member(city.costs[to as usize])))
            };
            pathfinding::prelude::dijkstra_all(&(side * side - 1), back)
        };
        let tables = [to_goal(|cost| cost.0), to_goal(|cost| cost.1)];
        let estimate = |at| tables.each_ref().map(|table| table.get(&at).map_or(0, |it| it.1)).into();
        city.estimates = (0..side * side).map(estimate).collect();
        city
    }

    #[inline]
    fn neighbours(&self, at: u32) -> impl Iterator<Item = u32> + use<> {
        let (side, row, column) = (self.side, at / self.side, at % self.side);
        let ways = [
            (column + 1 < side, 1),
            (row + 1 < side, side),
            (column > 0, u32::MAX),
            (row > 0, side.wrapping_neg()),
        ];
        ways.into_iter().filter(|way| way.0).map(move |way| at.wrapping_add(way.1))
    }
}

impl SearchProblem for City {
    type State = u32;
    type Action = ();
    type Cost = (u32, u32);

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == self.side * self.side - 1
    }

    fn successors(&self, &at: &u32, mut emit: impl FnMut((), u32, (u32, u32))) {
        self.neighbours(at).for_each(|next| emit((), next, self.costs[next as usize]));
    }
}

/// Each point of the front, with its route.
fn by_hand(city: &City) -> Vec<((u32, u32), Vec<u32>)> {
    let pack = |time: u32, toll: u32| Reverse(u64::from(time) << 32 | u64::from(toll));
    let (goal, mut least_toll) = (city.costs.len() - 1, vec![u32::MAX; city.costs.len()]);
    let mut open = BinaryHeap::from([(pack(city.estimates[0].0, city.estimates[0].1), 0, u32::MAX)]);
    let (mut expanded, mut front) = (Vec::<(u32, u32)>::new(), Vec::new());
    while let Some((Reverse(total), at, parent)) = open.pop() {
        let estimate = city.estimates[at as usize];
        let (time, toll) = ((total >> 32) as u32 - estimate.0, total as u32 - estimate.1);
        if toll >= least_toll[at as usize] || total as u32 >= least_toll[goal] {
            continue;
        }
        least_toll[at as usize] = toll;
        expanded.push((at, parent));
        if at as usize == goal {
            let back = std::iter::successors(expanded.last(), |label| expanded.get(label.1 as usize));
            front.push(((time, toll), back.map(|label| label.0).collect()));
            continue;
        }
        city.neighbours(at).for_each(|next| {
            let (step, estimate) = (city.costs[next as usize], city.estimates[next as usize]);
            let (time, toll) = (time + step.0, toll + step.1);
            if toll < least_toll[next as usize] && toll + estimate.1 < least_toll[goal] {
                open.push((pack(time + estimate.0, toll + estimate.1), next, expanded.len() as u32 - 1));
            }
        });
    }
    front
}

pub fn race(track: &Track) {
    for side in [40, 100] {
        let work = format!("Pareto front, {side}² junctions");
        if track.wants(&work) {
            let city = City::generate(side);
            let product = |(time, toll): (u32, u32)| f64::from(time) * f64::from(toll);
            let theirs = || by_hand(&city).into_iter().map(|point| product(point.0)).sum();
            let ours = || {
                let front =
                    Explorer::new(&city).pareto_front(|city: &City, &at: &u32| city.estimates[at as usize]);
                front.map(|plan| product(plan.expect("the problem has no fault").cost())).sum()
            };
            track.race(&work, ("a hand loop", &theirs), &ours, None);
        }
    }
}
