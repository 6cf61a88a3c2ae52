//! The longest frame of a search of a million states, under a limit of a millisecond.

use std::time::{Duration, Instant};

use statewalk::prelude::*;
use statewalk_benches::WithoutHints;

use super::terrain::{Query, Square, Terrain};
use crate::race::Track;

/// Whatever else the machine does can only lengthen a frame, so the best of so many searches counts.
const SEARCHES: usize = 7;

pub fn report(track: &Track, terrain: &Terrain) {
    let corner = Square { x: terrain.side - 1, y: terrain.side - 1 };
    let query = Query { terrain, from: Square::default(), to: corner };
    let astar = || AStar::new(heuristic::from_state(move |at: &Square| at.distance(corner)));
    row(track, "A*", astar, &query);
    row(track, "A*, no hints", astar, &WithoutHints(&query));
    row(track, "BFS, no hints", Bfs::new, &WithoutHints(&query));
}

fn row<P: SearchProblem, T: SearchStrategy<P>>(
    track: &Track,
    name: &str,
    strategy: impl Fn() -> T,
    problem: &P,
) {
    let work = format!("Longest frame, {name}");
    if track.wants(&work) {
        let mut searcher = Searcher::new(strategy());
        let cold = (0..SEARCHES).map(|_| longest_frame(&mut Searcher::new(strategy()), problem)).min();
        let warm = (0..=SEARCHES).map(|_| longest_frame(&mut searcher, problem)).skip(1).min();
        println!(
            "| {work} | | | {:.2?} cold, {:.2?} warm | | |",
            cold.unwrap_or_default(),
            warm.unwrap_or_default()
        );
    }
}

/// Giving the tables back counts as part of the last frame.
fn longest_frame<P: SearchProblem>(
    searcher: &mut Searcher<impl SearchStrategy<P>, P::State, P::Action, P::Cost>,
    problem: &P,
) -> Duration {
    let (frame, mut longest) = (Limits::new().time(Duration::from_millis(1)), Duration::ZERO);
    let (mut began, mut run) = (Instant::now(), searcher.begin(problem));
    while run.step(&frame).expect("the problem has no fault").is_none() {
        (longest, began) = (longest.max(began.elapsed()), Instant::now());
    }
    searcher.recycle(run);
    longest.max(began.elapsed())
}
