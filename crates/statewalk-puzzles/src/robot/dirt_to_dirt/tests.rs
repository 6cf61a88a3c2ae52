//! Tests of the parts whose faults the local search would hide, since it nearly always finds the best order.

use rand::Rng;
use statewalk::{Halt, Meter, Search, SearchStrategy, Verdict};

use super::borders::Borders;
use super::distances::Distances;
use super::leg::TICKS;
use super::proof::Proof;
use super::territories::Territories;
use super::tree::Tree;
use crate::random::seeded;
use crate::robot::floor::Spot;
use crate::robot::{Robot, State};

/// Lends a meter to a test.
#[derive(Clone, Copy)]
struct Metered(fn(&Robot, &mut Meter<'_, State>));

impl SearchStrategy<Robot> for Metered {
    type Search = Self;

    fn begin(&self, _: &Robot) -> Self {
        *self
    }
}

impl Search<Robot> for Metered {
    fn advance(&mut self, robot: &Robot, meter: &mut Meter<'_, State>) -> Result<Verdict<Robot>, Halt> {
        self.0(robot, meter);
        Ok(Verdict::Incomplete)
    }
}

fn on_floors_with(dirt: u32, test: fn(&Robot, &mut Meter<'_, State>)) {
    for seed in 0..100 {
        let side = 10 + seed % 30;
        let robot = Robot::generate(side, side, f64::from(dirt) / (side * side) as f64, seed as u64).unwrap();
        let _ = Metered(test).solve(&robot).unwrap();
    }
}

fn stops(robot: &Robot) -> Vec<Spot> {
    robot.site.dirt.iter().copied().chain([robot.site.origin]).collect()
}

#[test]
fn the_proof_alone_finds_the_best_order() {
    on_floors_with(30, |robot, meter| {
        let surroundings = vec![(Vec::new(), 0); stops(robot).len()];
        let mut distances = Distances::new(stops(robot), true, surroundings, &[]);
        let mut proof = Proof::new(&mut distances, (0..30).collect());
        let best = super::DirtToDirt::new().solve(robot).unwrap().cost().unwrap() - 30;
        while !proof.is_over() {
            assert!(proof.lower_bound() <= best);
            proof.step(&robot.site.start, meter).unwrap();
        }
        assert_eq!((distances.length_of(proof.order()), proof.lower_bound()), (best, best));
    });
}

#[test]
fn territories_and_all_pairs_give_the_same_bound_under_any_delays() {
    on_floors_with(25, |robot, meter| {
        let (stops, mut rng) = (stops(robot), seeded(robot.site.floor.area() as u64));
        let mut delays: Vec<u32> = stops.iter().map(|_| rng.random_range(1..6 * TICKS)).collect();
        delays[0] = 0;
        let mut pairs = Borders::new(&robot.site, delays.clone());
        assert!(matches!(pairs, Borders::Measured(_)));
        let measured = (0..stops.len()).find_map(|_| pairs.find(&robot.site, &stops, meter).ok()).unwrap();
        let flooded =
            Borders::Flooded(Territories::new(delays.clone())).find(&robot.site, &stops, meter).unwrap();
        assert_eq!(Tree::new(&flooded, &delays).moves(), Tree::new(&measured, &delays).moves());
    });
}
