//! The rules and every heuristic under the library's checker, and the estimates that are known by hand.

use statewalk::check::Checker;
use statewalk::explore;
use statewalk::prelude::*;
use statewalk::table::BuildError;
use statewalk_puzzles::Board;
use statewalk_puzzles::tiles::{
    Goal, Layout, LinearConflict, Manhattan, Packing, PatternSize, Patterns, Position, Tiles,
};

use crate::GOALS;

fn random(height: usize, width: usize, goal: Goal) -> Layout {
    Layout::generate(height, width, goal, 1).unwrap()
}

fn three_by_three(tiles: [u8; 9]) -> Tiles {
    Tiles::new(&Layout::new(Board::new(3, 3, tiles.to_vec()).unwrap()).unwrap(), Goal::BlankLast).unwrap()
}

fn checker<'a, W: Packing>(tiles: &'a Tiles<W>, patterns: &Patterns) -> Checker<'a, Tiles<W>> {
    Checker::new(tiles)
        .reversible()
        .undirected()
        .heuristic(Manhattan::to_goal(tiles))
        .heuristic(LinearConflict::to_goal(tiles))
        .carrying(patterns.clone())
}

fn goal_of<W: Packing>(tiles: &Tiles<W>) -> Position<W> {
    let mut goal = None;
    tiles.goals(|position| goal = Some(position));
    goal.unwrap()
}

#[test]
fn every_state_of_the_small_boards_passes_the_checker() {
    for (height, width, states) in [
        (1, 1, 1),
        (1, 5, 5),
        (4, 1, 4),
        (2, 2, 12),
        (2, 3, 360),
        (3, 2, 360),
        (2, 4, 20_160),
        (4, 2, 20_160),
        (3, 3, 181_440),
    ] {
        for goal in GOALS {
            let tiles = Tiles::new(&random(height, width, goal), goal).unwrap();
            let patterns = Patterns::build(&tiles, PatternSize::Small).unwrap();
            let report = checker(&tiles, &patterns).max_states(200_000).run();
            report.assert_ok();
            assert_eq!((report.states(), report.is_complete()), (states, true));
        }
    }
}

/// Estimates that are 0 at the goal and consistent are admissible, so a sample far from the goal tells too.
#[test]
fn the_larger_boards_pass_the_checker_near_the_goal_and_far_from_it() {
    let sizes = [(2, 5), (5, 2), (3, 4), (4, 3), (3, 5), (5, 3), (4, 4), (4, 5), (5, 4), (5, 5)];
    for ((height, width), goal) in sizes.into_iter().zip(GOALS.into_iter().cycle()) {
        let far = Tiles::wide(&random(height, width, goal), goal);
        let near = Tiles::wide(&far.layout(goal_of(&far)).unwrap(), goal);
        let patterns = Patterns::build(&far, PatternSize::Small).unwrap();
        checker(&near, &patterns).max_states(5000).run().assert_ok();
        let report = checker(&far, &patterns).max_states(5000).run();
        assert!(report.faults().is_empty(), "{report}");
    }
}

#[test]
fn any_goal_passes_the_checker_wherever_its_blank_is() {
    let small = [(1, 4), (2, 3), (4, 2), (3, 3), (3, 4)];
    let every_cell = small.into_iter().flat_map(|size| (0..size.0 * size.1).map(move |blank| (size, blank)));
    for ((height, width), blank) in every_cell.chain([((4, 4), 9), ((5, 5), 12)]) {
        let mut cells = random(height, width, Goal::Spiral).board().cells().to_vec();
        cells.retain(|&tile| tile != 0);
        cells.insert(blank, 0);
        let goal = Layout::new(Board::new(height, width, cells).unwrap()).unwrap();
        let [near, far] = [&goal, &goal.shuffled(1)]
            .map(|start| Tiles::wide(start, Goal::default()).with_goal(&goal).unwrap());
        let patterns = Patterns::build(&far, PatternSize::Small).unwrap();
        for tiles in [&near, &far] {
            let report = checker(tiles, &patterns).max_states(400).run();
            assert!(report.faults().is_empty() && (report.is_ok() || std::ptr::eq(tiles, &far)), "{report}");
            assert!(
                !tiles.is_dead_end(&tiles.start()) && patterns.try_estimate(tiles, &tiles.start()).is_some()
            );
        }
        assert!(
            patterns.estimate(&far, &far.start()) >= Manhattan::to_goal(&far).estimate(&far, &far.start())
        );
    }
}

#[test]
fn a_spiral_runs_clockwise_and_a_goal_must_fit() {
    let spiral = |height, width| Layout::solved(height, width, Goal::Spiral).unwrap();
    assert_eq!(spiral(3, 3).board().cells(), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
    assert_eq!(spiral(4, 4).board().cells(), [1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7]);
    assert_eq!(spiral(3, 2).board().cells(), [1, 2, 0, 3, 5, 4]);
    assert_eq!(spiral(3, 1).board().cells(), [1, 2, 0]);
    let error = Tiles::wide(&spiral(2, 3), Goal::Spiral).with_goal(&spiral(3, 2)).unwrap_err();
    assert_eq!(error.to_string(), "a goal of 3×2 does not fit a board of 2×3");
}

#[test]
fn groups_of_six_pass_the_checker() {
    let far = Tiles::new(&random(3, 4, Goal::BlankLast), Goal::BlankLast).unwrap();
    let near = Tiles::new(&far.layout(goal_of(&far)).unwrap(), Goal::BlankLast).unwrap();
    let patterns = Patterns::build(&far, PatternSize::Large).unwrap();
    checker(&near, &patterns).max_states(30_000).run().assert_ok();
    let report = checker(&far, &patterns).max_states(30_000).run();
    assert!(report.faults().is_empty(), "{report}");
}

#[test]
fn estimates_from_the_start_never_pass_the_distance_from_it() {
    let tiles = Tiles::new(&random(2, 4, Goal::BlankLast), Goal::BlankLast).unwrap();
    let (manhattan, conflict) = (Manhattan::from_start(&tiles), LinearConflict::from_start(&tiles));
    let mut stronger = 0;
    for (position, moves) in explore::breadth_first(&tiles).map(Result::unwrap) {
        let estimates = [manhattan.estimate(&tiles, &position), conflict.estimate(&tiles, &position)];
        assert!(estimates[0] <= estimates[1] && estimates[1] <= moves as u32, "{position:?}");
        stronger += usize::from(estimates[0] < estimates[1]);
    }
    assert!(stronger > 0);
}

#[test]
fn a_conflict_counts_the_tiles_that_must_step_aside_and_not_the_pairs() {
    for (board, added) in [
        ([3, 2, 1, 4, 5, 6, 7, 8, 0], 4),
        ([7, 2, 3, 4, 5, 6, 1, 8, 0], 4),
        ([2, 3, 1, 4, 5, 6, 7, 8, 0], 2),
        ([2, 0, 1, 4, 5, 6, 7, 8, 3], 4),
        ([1, 2, 3, 4, 5, 6, 0, 7, 8], 0),
    ] {
        let tiles = three_by_three(board);
        let manhattan = Manhattan::to_goal(&tiles).estimate(&tiles, &tiles.start());
        assert_eq!(
            LinearConflict::to_goal(&tiles).estimate(&tiles, &tiles.start()),
            manhattan + added,
            "{board:?}"
        );
    }
}

#[test]
fn one_group_of_all_the_tiles_gives_the_exact_distance() {
    let tiles = Tiles::new(&random(2, 3, Goal::BlankFirst), Goal::BlankFirst).unwrap();
    let solved = Tiles::new(&tiles.layout(goal_of(&tiles)).unwrap(), Goal::BlankFirst).unwrap();
    let patterns = Patterns::build(&tiles, PatternSize::Small).unwrap();
    for (position, moves) in explore::breadth_first(&solved).map(Result::unwrap) {
        assert_eq!(patterns.estimate(&tiles, &position), moves as u32);
    }
}

#[test]
fn each_heuristic_saves_work_over_the_one_before() {
    let tiles = three_by_three([8, 6, 7, 2, 5, 4, 3, 0, 1]);
    let heuristics: [Box<dyn Heuristic<Tiles>>; 3] = [
        Box::new(Manhattan::to_goal(&tiles)),
        Box::new(LinearConflict::to_goal(&tiles)),
        Box::new(Patterns::build(&tiles, PatternSize::Small).unwrap()),
    ];
    let outcomes = heuristics.map(|heuristic| IdaStar::new(heuristic).solve(&tiles).unwrap());
    assert!(outcomes.iter().all(|outcome| outcome.cost() == Some(31)));
    assert!(
        outcomes.is_sorted_by(|weaker, stronger| weaker.stats().generated() > stronger.stats().generated())
    );
}

#[test]
fn tables_for_another_size_or_goal_estimate_nothing_and_spoil_no_answer() {
    let tiles = Tiles::new(&random(2, 3, Goal::BlankLast), Goal::BlankLast).unwrap();
    for (height, width, goal) in
        [(3, 2, Goal::BlankLast), (2, 3, Goal::Spiral), (2, 3, Goal::BlankFirst), (3, 3, Goal::BlankLast)]
    {
        let patterns =
            Patterns::build(&Tiles::wide(&random(height, width, goal), goal), PatternSize::Small).unwrap();
        assert!(!patterns.serves(&tiles));
        Checker::new(&tiles).carrying(patterns.clone()).run().assert_ok();
        assert_eq!(patterns.estimate(&tiles, &tiles.start()), 0);
        assert_eq!(
            AStar::new(patterns).solve(&tiles).unwrap().cost(),
            Bfs::new().solve(&tiles).unwrap().cost()
        );
    }
}

#[test]
fn a_limit_that_holds_only_the_table_changes_no_estimate() {
    let tiles = Tiles::new(&random(2, 3, Goal::BlankLast), Goal::BlankLast).unwrap();
    let limits = Limits::new().memory(1 << 16);
    let patterns = Patterns::build_observed(&tiles, PatternSize::Small, &limits, |_| {}).unwrap();
    Checker::new(&tiles).carrying(patterns.clone()).run().assert_ok();
    assert_eq!(Some(patterns.estimate(&tiles, &tiles.start())), Bfs::new().solve(&tiles).unwrap().cost());
}

#[test]
fn building_obeys_its_limits() {
    let tiles = Tiles::new(&random(4, 4, Goal::BlankLast), Goal::BlankLast).unwrap();
    for (limits, reason) in [
        (Limits::new().memory(1 << 20), StopReason::Memory),
        (Limits::new().expanded(10), StopReason::Expansions),
    ] {
        let result = Patterns::build_observed(&tiles, PatternSize::Large, &limits, |_| {});
        assert_eq!(result.unwrap_err(), BuildError::Stopped(reason));
    }
}
