//! The sliding tiles, always hashed. Their hints are the incremental estimate and `undoes`.

use std::convert::identity;
use std::hint::black_box;

use statewalk::explore::breadth_first;
use statewalk::prelude::*;
use statewalk_benches::hand_tiles::HandTiles;
use statewalk_benches::{WithoutHints, peer};
use statewalk_puzzles::Board;
use statewalk_puzzles::tiles::{Goal, Layout, Manhattan, Position, Tiles};

use crate::race::{Track, answer, cost};

/// The first seeds whose boards make A* store from one to five million states.
const SEEDS: [u64; 3] = [16, 17, 21];

pub fn race(track: &Track) {
    whole_space(track);
    let layouts = SEEDS.map(|seed| Layout::generate(4, 4, Goal::BlankLast, seed).expect("4×4 is valid"));
    let boards = layouts.each_ref().map(puzzle);
    let manhattan = Manhattan::to_goal(&boards[0]);
    let in_full = |tiles: &WithoutHints<Tiles>, position: &Position| manhattan.estimate(tiles.0, position);
    let total = |solve: &dyn Fn(&Tiles) -> f64| boards.iter().map(solve).sum();

    let astar = |tiles: &Tiles| peer::astar::<4, _, _>(tiles, |at| manhattan.estimate(tiles, at), identity);
    track.race(
        "15-puzzle A*",
        ("`pathfinding::astar`", &|| total(&|tiles| answer(astar(tiles)))),
        &|| total(&|tiles| cost(&AStar::new(manhattan.clone()), tiles)),
        Some(&|| total(&|tiles| cost(&AStar::new(in_full), &WithoutHints(tiles)))),
    );

    let idastar = |tiles: &Tiles| peer::idastar::<4, _>(tiles, |at| manhattan.estimate(tiles, at));
    let ours = || total(&|tiles| cost(&IdaStar::new(manhattan.clone()).check_cycles(false), tiles));
    track.race(
        "15-puzzle IDA*",
        ("`pathfinding::idastar`", &|| total(&|tiles| answer(idastar(tiles)))),
        &ours,
        Some(&|| total(&|tiles| cost(&IdaStar::new(in_full), &WithoutHints(tiles)))),
    );
    let by_hand = |layout: &Layout| black_box(HandTiles::new(layout.board().cells()).solve()).len() as f64;
    let by_hand = || layouts.iter().map(by_hand).sum();
    track.race("By hand: 15-puzzle IDA*", ("a loop of its own", &by_hand), &ours, None);
}

fn puzzle(layout: &Layout) -> Tiles {
    Tiles::new(layout, Goal::BlankLast).expect("it has at most 16 cells")
}

/// From the board that is farthest from the goal, so that the search sees nearly all 1.8 million states.
fn whole_space(track: &Track) {
    let work = "2×5 tiles BFS";
    if !track.wants(work) {
        return;
    }
    let in_order = Board::new(2, 5, vec![1, 2, 3, 4, 5, 6, 7, 8, 9, 0]).and_then(Layout::new);
    let solved = puzzle(&in_order.expect("each tile is there once"));
    let farthest = breadth_first(&solved).last().and_then(Result::ok).expect("the space has states");
    let tiles = puzzle(&solved.layout(farthest.0).expect("it is a position of this puzzle"));
    let peer = || answer(peer::bfs::<4, _>(&tiles));
    track.race(work, ("`pathfinding::bfs`", &peer), &|| cost(&Bfs::new(), &tiles), None);
}
