//! Mazes, moves, costs and scenarios.

use crate::run::{run, run_on};

const MAZE: &str = "#####\n#S  #\n#  G#\n#####\n";

fn cost(input: &str, flags: &str) -> f64 {
    run_on(input, &format!("solve grid --json {flags}")).record(0)["cost"].as_f64().unwrap()
}

#[test]
fn the_ends_of_a_maze_are_its_marks_unless_flags_give_them() {
    assert_eq!(cost(MAZE, ""), 1.0 + 2_f64.sqrt());
    assert_eq!(
        [cost(MAZE, "--to 3,1"), cost(MAZE, "--from 2,2"), cost("S.S\n#.G\n", "--from 2,0")],
        [2.0, 1.0, 1.0]
    );
    run_on("S.S\n#.G\n", "solve grid").assert_refused("one start, found a second");
    run_on("S..\n#..\n", "solve grid").assert_refused("--to X,Y");
    run_on("#..\n#..\n", "solve grid").assert_refused("S and G");
}

#[test]
fn four_moves_take_no_diagonal_and_suit_zero_one_bfs() {
    for strategy in ["jps", "astar", "zero-one-bfs"] {
        assert_eq!(cost(MAZE, &format!("--moves 4 -s {strategy}")), 3.0);
    }
    run_on(MAZE, "solve grid --moves 6").assert_refused("expected 4");
    let ran = run("solve grid grid.map --scenario grid.map.scen --moves 4");
    assert!(ran.code == 0 && ran.err.contains("not checked") && !ran.out.contains("ublished"), "{ran:?}");
}

#[test]
fn jump_points_are_the_default_unless_cells_have_costs() {
    let strategy = |flags| run(&format!("solve grid --json {flags}")).record(0)["strategy"].clone();
    assert_eq!([strategy("grid.map"), strategy("maze.txt")], ["jps", "astar"]);
    run("solve grid maze.txt -s jps").assert_refused("astar takes any cost");
    run("solve grid maze.txt -s zero-one-bfs --moves 4").assert_refused("cost more");
}

#[test]
fn a_lone_short_route_on_a_large_map_is_left_to_astar() {
    let map = run("generate grid --size 200 --density 0").out;
    let strategy = |flags| run_on(&map, &format!("solve grid --json {flags}")).record(0)["strategy"].clone();
    assert_eq!(["--to 9,9", "--to 9,9 -s jps", ""].map(strategy), ["astar", "jps", "jps"]);
}

#[test]
fn a_cost_is_paid_on_entering_and_shows_in_the_terminal() {
    assert_eq!([cost("29\n", ""), cost("29\n", "--from 1,0 --to 0,0")], [9.0, 2.0]);
    run("solve grid maze.txt").assert_prints(0, "9 9 9 9 9 9");
}

#[test]
fn a_query_for_another_map_is_refused_and_counted_so() {
    let scenario = "0 maps/lake.map 0 0 1 0 1\n0 maps/grid.map 0 0 2 0 2\n0 grid.map 0 0 3 0 3\n";
    let ran = run_on(scenario, "solve grid grid.map --scenario -");
    ran.assert_prints(2, "2 of 3 lengths are as published; 1 refused\n");
    assert!(ran.err.contains("line 1: the query is for the map maps/lake.map"), "{}", ran.err);
}

#[test]
fn two_maps_of_which_neither_is_the_file_are_one_error() {
    let ran = run_on("0 a/x.map 0 0 1 0 1\n0 b/x.map 0 0 2 0 2\n", "solve grid grid.map --scenario -");
    ran.assert_refused("two maps, a/x.map and b/x.map");
}

#[test]
fn flags_name_the_walls_and_the_ends() {
    let matrix = "1111111\n1201031\n1000001\n1111111\n";
    run_on(matrix, "solve grid").assert_refused("--walls 1 or --walls 0, and the ends, as in --ends 23");
    run_on(matrix, "solve grid --moves 4 --walls 1 --ends 23 --cost-only").assert_prints(0, "6");
    run_on(matrix, "solve grid --walls 12 --ends 23").assert_refused("both --walls and --ends");
    run_on(matrix, "solve grid --ends 2").assert_refused("two different characters");
}

#[test]
fn the_start_is_no_s_above_a_plan_that_goes_south() {
    run_on("S.G\n", "solve grid").assert_prints(0, "S start");
    let ran = run_on("S.\n#.\n#G\n", "solve grid");
    ran.assert_prints(0, "@ start");
    ran.assert_prints(0, "E S×2");
}
