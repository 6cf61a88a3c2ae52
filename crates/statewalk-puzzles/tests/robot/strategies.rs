//! The rules and the heuristics, under the library's strategies.

use proptest::prelude::*;
use statewalk::check::Checker;
use statewalk::prelude::*;
use statewalk_puzzles::robot::{DirtToDirt, Robot, SpanningTree, Square, Tour};
use statewalk_puzzles::{Board, Cell, PuzzleError};

use crate::floors::{LAYOUTS, any_floor, drawn, laid_out, replayed, seeded};
use crate::oracle;

fn strategies() -> Vec<Box<dyn SearchStrategy<Robot>>> {
    vec![
        Box::new(Bfs::new()),
        Box::new(ZeroOneBfs::new()),
        Box::new(BidirectionalBfs::new()),
        Box::new(AStar::new(SpanningTree::to_goal())),
        Box::new(AStar::new(Robot::manhattan)),
        Box::new(Dfs::new()),
        Box::new(Greedy::new(Robot::dirt_first)),
        Box::new(Dijkstra::new()),
        Box::new(Iddfs::new()),
        Box::new(IdaStar::new(SpanningTree::to_goal())),
        Box::new(WeightedAStar::new(SpanningTree::to_goal(), 2.0)),
        Box::new(AnytimeAStar::new(SpanningTree::to_goal(), 2.0)),
        Box::new(Beam::new(SpanningTree::to_goal(), 1000)),
        Box::new(BidirectionalAStar::new(SpanningTree::to_goal(), SpanningTree::from_start())),
        Box::new(BidirectionalAStar::new(Robot::manhattan, Robot::manhattan_from_start)),
        Box::new(Tour::nearest()),
        Box::new(Tour::bfs_sweep()),
        Box::new(Tour::dfs_sweep()),
        Box::new(DirtToDirt::new()),
    ]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_strategy_keeps_its_promise(robot in any_floor(4, 4)) {
        let robot = robot.clone().with_clean_cost(robot.clean_cost().min(1));
        let cheapest = oracle::cheapest_cost(&robot);
        for strategy in strategies() {
            let outcome = strategy.solve(&robot).unwrap();
            let Some(cheapest) = cheapest else {
                prop_assert!(outcome.is_unsolvable());
                continue;
            };
            let solution = replayed(&robot, &outcome);
            let factor = match solution.guarantee() {
                Guarantee::None => continue,
                guarantee => guarantee.factor().unwrap_or(1.0),
            };
            prop_assert!(solution.cost() >= cheapest && solution.cost() as f64 <= factor * cheapest as f64);
        }
    }

    #[test]
    fn the_checker_finds_no_fault_in_the_rules_or_the_admissible_heuristics(robot in any_floor(6, 6)) {
        let checker = Checker::new(&robot).reversible();
        let report = checker.heuristic(Robot::manhattan).heuristic(SpanningTree::to_goal()).run();
        report.assert_ok();
        prop_assert!(report.is_complete());
    }

    #[test]
    fn no_estimate_from_the_start_is_above_the_cost_from_the_start(robot in any_floor(5, 5)) {
        let successors = |state: &_| {
            let mut next = Vec::new();
            robot.successors(state, |_, state, cost| next.push((state, cost)));
            next
        };
        for (state, (_, cost)) in pathfinding::prelude::dijkstra_all(&robot.start(), successors) {
            prop_assert!(robot.manhattan_from_start(&state) <= cost);
            prop_assert!(SpanningTree::from_start().estimate(&robot, &state) <= cost);
        }
    }
}

#[test]
fn the_checker_finds_no_fault_when_states_share_their_dirt() {
    for layout in LAYOUTS {
        let robot = laid_out(layout, 31, 90, 1);
        let checker = Checker::new(&robot).max_states(2000).reversible();
        // No goal is in reach, so this tells only of consistency and of the problem's own methods.
        let report = checker.heuristic(Robot::manhattan).heuristic(SpanningTree::to_goal()).run();
        assert!(report.faults().is_empty(), "{report}");
    }
}

#[test]
fn dirt_out_of_reach_is_unsolvable_at_once() {
    let robot = drawn(&["Bddddddddd#d", "ddddddddddd#", "dddddddddddd"]);
    assert_eq!(robot.unreachable_dirt(), Some(Cell::new(0, 11)));
    for strategy in strategies() {
        assert!(strategy.solve_within(&robot, &Limits::new().expanded(5)).unwrap().is_unsolvable());
    }
}

#[test]
fn greedy_and_depth_first_search_expand_only_their_plan_on_large_floors() {
    for layout in LAYOUTS {
        let robot = laid_out(layout, 101, 2000, 1);
        for outcome in [Greedy::new(Robot::dirt_first).solve(&robot), Dfs::new().solve(&robot)] {
            let outcome = outcome.unwrap();
            assert!(
                outcome.stats().expanded() <= replayed(&robot, &outcome).states().len() as u64,
                "{layout:?}"
            );
        }
    }
}

#[test]
fn the_dearest_cleaning_does_not_overflow() {
    let robot = drawn(&["Bd-d"]).with_clean_cost(u32::MAX);
    let cost = Some(3 + 2 * u64::from(u32::MAX));
    assert_eq!(AStar::new(SpanningTree::to_goal()).solve(&robot).unwrap().cost(), cost);
    assert_eq!(DirtToDirt::new().solve(&robot).unwrap().cost(), cost);
}

#[test]
fn a_start_on_a_wall_or_off_the_floor_is_refused() {
    let floor = Board::new(1, 2, vec![Square::Wall, Square::Dirty]).unwrap();
    for start in [Cell::new(0, 0), Cell::new(0, 2), Cell::new(1, 1)] {
        assert_eq!(Robot::new(floor.clone(), start), Err(PuzzleError::BlockedStart(start)));
    }
}

#[test]
fn a_seed_always_gives_the_same_floor_with_a_fifth_of_it_dirty() {
    let generate = |seed| Robot::generate(10, 20, 0.2, seed).unwrap();
    assert_eq!(generate(1), generate(1));
    assert_ne!(generate(1), generate(2));
    assert_eq!(generate(1).start().dirt_left(), 40);
}
