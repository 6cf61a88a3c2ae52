//! The snake. Its hint is the dense index.

use std::convert::identity;
use std::hint::black_box;

use statewalk::prelude::*;
use statewalk_benches::hand_snake::HandSnake;
use statewalk_benches::{WithoutHints, boards, peer};
use statewalk_puzzles::snake::Snake;

use crate::race::{Track, answer, cost};

type Maker = fn(usize) -> Snake;

pub fn race(track: &Track) {
    let kinds: [(&str, Maker); 2] = [("open", boards::open_snake), ("cluttered", boards::cluttered_snake)];
    for race_on in [bfs, zero_one_bfs, by_hand] {
        for (kind, make) in kinds {
            for side in [100, 1000] {
                race_on(track, &format!("{kind} {side}²"), &|| make(side));
            }
        }
    }
}

fn bfs(track: &Track, board: &str, make: &dyn Fn() -> Snake) {
    let work = format!("Snake BFS, {board}");
    let Some(snake) = track.wants(&work).then(make) else { return };
    track.race(
        &work,
        ("`pathfinding::bfs`", &|| answer(peer::bfs::<3, _>(&snake))),
        &|| cost(&Bfs::new(), &snake),
        Some(&|| cost(&Bfs::new(), &WithoutHints(&snake))),
    );
}

fn zero_one_bfs(track: &Track, board: &str, make: &dyn Fn() -> Snake) {
    let work = format!("Snake 0-1 BFS, free rotations, {board}");
    let Some(snake) = track.wants(&work).then(|| make().with_rotation_cost(0)) else { return };
    track.race(
        &work,
        ("`pathfinding::dijkstra`", &|| answer(peer::dijkstra::<3, _, _>(&snake, identity))),
        &|| cost(&ZeroOneBfs::new(), &snake),
        Some(&|| cost(&ZeroOneBfs::new(), &WithoutHints(&snake))),
    );
}

fn by_hand(track: &Track, board: &str, make: &dyn Fn() -> Snake) {
    let work = format!("By hand: snake BFS, {board}");
    let Some(snake) = track.wants(&work).then(make) else { return };
    let by_hand = HandSnake::new(snake.walls());
    track.race(
        &work,
        ("a loop of its own", &|| answer(black_box(by_hand.solve()).map(|poses| poses.len() - 1))),
        &|| cost(&Bfs::new(), &snake),
        None,
    );
}
