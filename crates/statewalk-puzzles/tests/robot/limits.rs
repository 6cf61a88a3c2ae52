//! The robot's own strategies under limits.

use statewalk::CancelToken;
use statewalk::Observer;
use statewalk::prelude::*;
use statewalk_puzzles::robot::{DirtToDirt, Robot, Tour};

use crate::floors::{Layout, laid_out, replayed};

fn strategies() -> [Box<dyn SearchStrategy<Robot>>; 4] {
    [
        Box::new(Tour::nearest()),
        Box::new(Tour::bfs_sweep()),
        Box::new(Tour::dfs_sweep()),
        Box::new(DirtToDirt::new()),
    ]
}

fn floors() -> [Robot; 4] {
    [(Layout::Open, 15, 30), (Layout::Rubble, 15, 30), (Layout::Open, 60, 70), (Layout::Streets, 25, 70)]
        .map(|(layout, side, dirt)| laid_out(layout, side, dirt, 1))
}

/// Resumes under `limits(call)` until the search ends, and checks that it ends as if it had never stopped.
fn assert_resumes(reason: StopReason, limits: impl Fn(usize) -> Limits) {
    for robot in floors() {
        for strategy in strategies() {
            let (mut run, mut calls) = (Run::new(&strategy, &robot), 0);
            let outcome = loop {
                let outcome = run.resume(&limits(calls)).unwrap();
                if outcome.is_solved() {
                    break outcome;
                }
                assert_eq!(outcome.stop_reason(), Some(reason));
                assert!(outcome.solution().is_none_or(|best| best.guarantee() != Guarantee::Cheapest));
                calls += 1;
            };
            assert!(calls > 0);
            assert_eq!(
                replayed(&robot, &outcome).actions(),
                strategy.solve(&robot).unwrap().solution().unwrap().actions()
            );
        }
    }
}

#[test]
fn a_search_that_is_paused_again_and_again_ends_with_the_same_plan() {
    assert_resumes(StopReason::Expansions, |_| Limits::new().expanded(7));
}

#[test]
fn a_search_goes_on_when_it_is_given_more_memory() {
    assert_resumes(StopReason::Memory, |calls| Limits::new().memory(calls * 500));
}

#[test]
fn a_memory_limit_is_kept() {
    let robot = Robot::generate(100, 100, 0.2, 1).unwrap();
    for strategy in strategies() {
        let outcome = strategy.solve_within(&robot, &Limits::new().memory(100_000)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory));
        assert!(outcome.stats().peak_bytes() <= 100_000);
    }
}

#[test]
fn cancelling_keeps_the_best_plan_so_far_and_a_bound() {
    let (robot, token) = (Robot::generate(60, 60, 0.2, 1).unwrap(), CancelToken::new());
    let mut costs = Vec::new();
    let mut observer = Observer::new().on_solution(|solution: &SolutionOf<Robot>| {
        costs.push(solution.cost());
        if costs.len() == 3 {
            token.cancel();
        }
    });
    let outcome =
        DirtToDirt::new().solve_observed(&robot, &Limits::new().cancel_token(&token), &mut observer).unwrap();
    drop(observer);
    assert_eq!(outcome.stop_reason(), Some(StopReason::Cancelled));
    assert!(costs[0] > costs[1] && costs[1] > costs[2]);
    assert_eq!(replayed(&robot, &outcome).cost(), costs[2]);
    assert!(outcome.lower_bound().unwrap() < costs[2]);
}
