//! The keys of positions.

use statewalk::prelude::*;
use statewalk_puzzles::tiles::{Layout, Tiles};

use crate::GOALS;

#[test]
fn every_reachable_position_has_a_key_that_gives_it_back() {
    for (height, width, seed) in
        (1..=5).flat_map(|height| (1..=5).flat_map(move |width| [0, 1].map(|seed| (height, width, seed))))
    {
        let layout = Layout::generate(height, width, GOALS[seed], seed as u64).unwrap();
        Checker::new(&Tiles::wide(&layout, GOALS[0])).max_states(400).run().assert_ok();
        if let Ok(narrow) = Tiles::new(&layout, GOALS[0]) {
            Checker::new(&narrow).max_states(400).run().assert_ok();
        }
    }
}

#[test]
fn the_keys_of_a_small_board_have_no_gaps() {
    for (height, width) in [(2, 2), (2, 3), (3, 2), (4, 2)] {
        let tiles = Tiles::new(&Layout::generate(height, width, GOALS[1], 3).unwrap(), GOALS[0]).unwrap();
        let states = Explorer::new(&tiles).undirected_layers().unwrap().found().states();
        assert_eq!(u128::from(states), tiles.largest_key() + 1);
    }
}
