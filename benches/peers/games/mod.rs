//! Routes on a user's own map. *Cold* makes its tables for each query, and *warm* keeps them in a `Searcher`.

mod floods;
mod frames;
mod hand;
mod terrain;

use std::cell::RefCell;
use std::convert::identity;
use std::hint::black_box;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;
use statewalk::{Searcher, explore};
use statewalk_benches::{WithoutHints, peer};

use crate::race::{Track, answer, cost, cost_of};
use hand::HandGrid;
use terrain::{Query, Square, Terrain, manhattan};

pub fn race(track: &Track) {
    let mut rng = ChaCha8Rng::seed_from_u64(16);
    let terrain = Terrain::random(512, 0.2, 3, &mut rng);
    // Enough queries that the processor cannot learn their branches.
    for (range, count) in [(4, 4000), (16, 1000), (48, 200), (200, 20)] {
        let work = |kind: &str| format!("Game A*, {count} routes within {range}, {kind}");
        if track.wants(&work("cold")) || track.wants(&work("warm")) {
            routes(track, &work, &queries(&terrain, range, count));
        }
    }
    let open = Terrain::random(1000, 0.0, 9, &mut rng);
    million(track, &open);
    frames::report(track, &open);
    floods::race(track, "level", &Terrain::random(512, 0.2, 1, &mut rng));
    floods::race(track, "costs of 1 to 3", &terrain);
}

/// Between squares that are joined, and at most `range` apart in each direction.
fn queries<'a>(terrain: &'a Terrain, range: i16, count: usize) -> Vec<Query<'a>> {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let reached_from = |from| -> Vec<Square> {
        let everywhere = Query { terrain, from, to: from };
        explore::breadth_first(&everywhere).map(|found| found.expect("the map has no fault").0).collect()
    };
    let regions = (0..8).map(|x| reached_from(Square { x, y: terrain.side / 2 }));
    // A search may leave a wall, but never enter one, so its start is left out.
    let mainland = regions.max_by_key(Vec::len).expect("there are some").split_off(1);
    let mut is_mainland = vec![false; terrain.area()];
    mainland.iter().for_each(|&square| is_mainland[terrain.index(square)] = true);
    let candidates = std::iter::repeat_with(|| {
        let from = *mainland.choose(rng).expect("the map is not all wall");
        let [x, y] = [from.x, from.y].map(|at| at.wrapping_add_signed(rng.random_range(-range..=range)));
        Query { terrain, from, to: Square { x, y } }
    });
    let is_solvable =
        |Query { to, .. }: &Query| to.x.max(to.y) < terrain.side && is_mainland[terrain.index(*to)];
    candidates.filter(is_solvable).take(count).collect()
}

fn routes(track: &Track, work: &dyn Fn(&str) -> String, queries: &[Query]) {
    let total = |solve: &mut dyn FnMut(&Query) -> f64| queries.iter().map(black_box).map(solve).sum::<f64>();
    let theirs =
        || total(&mut |query| answer(peer::astar::<4, _, _>(query, |at| manhattan(query, at), identity)));

    let cold = AStar::new(manhattan);
    let unhinted = AStar::new(|query: &WithoutHints<Query>, at: &Square| manhattan(query.0, at));
    track.race(
        &work("cold"),
        ("`pathfinding::astar`", &theirs),
        &|| total(&mut |query| cost(&cold, query)),
        Some(&|| total(&mut |query| cost(&unhinted, &WithoutHints(query)))),
    );

    let (searcher, unhinted) = (RefCell::new(Searcher::new(cold)), RefCell::new(Searcher::new(unhinted)));
    let warm = || total(&mut |query| cost_of(searcher.borrow_mut().solve(query)));
    track.race(
        &work("warm"),
        ("`pathfinding::astar`", &theirs),
        &warm,
        Some(&|| total(&mut |query| cost_of(unhinted.borrow_mut().solve(&WithoutHints(query))))),
    );

    let hand = RefCell::new(HandGrid::new(queries[0].terrain));
    let by_hand = |query: &Query| black_box(hand.borrow_mut().route(query.terrain, query.from, query.to));
    let by_hand = || total(&mut |query| answer(by_hand(query).map(|(cost, _)| cost)));
    track.race(&work("warm"), ("a hand loop", &by_hand), &warm, None);
}

/// From corner to corner, which both searches need nearly every state for.
fn million(track: &Track, terrain: &Terrain) {
    let corner = Square { x: terrain.side - 1, y: terrain.side - 1 };
    let query = Query { terrain, from: Square::default(), to: corner };
    let unhinted = AStar::new(|query: &WithoutHints<Query>, at: &Square| manhattan(query.0, at));
    track.race(
        "Game A*, a million states",
        ("`pathfinding::astar`", &|| {
            answer(peer::astar::<4, _, _>(&query, |at| manhattan(&query, at), identity))
        }),
        &|| cost(&AStar::new(manhattan), &query),
        Some(&|| cost(&unhinted, &WithoutHints(&query))),
    );
    track.race(
        "Game Dijkstra, a million states",
        ("`pathfinding::dijkstra`", &|| answer(peer::dijkstra::<4, _, _>(&query, identity))),
        &|| cost(&Dijkstra::new(), &query),
        Some(&|| cost(&Dijkstra::new(), &WithoutHints(&query))),
    );
}
