//! The snake and the grid against the `pathfinding` crate, on models written from the rules alone; and the
//! grid's own strategy and texts.

mod grid;
mod jumps;
mod mazes;
mod snake;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}
