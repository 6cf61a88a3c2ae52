//! Every name that `list` shows runs, and keeps its promise.

use crate::run::{run, run_on};

/// The names under `heading` in `statewalk list`.
fn listed(heading: &str) -> Vec<String> {
    let list = run("list").out;
    let entries =
        list.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
    entries.map(|line| line.split_whitespace().next().unwrap().to_owned()).collect()
}

/// A small instance of each puzzle, with its cheapest cost.
const INSTANCES: [(&str, &str, f64); 4] = [
    ("snake", "000001\n110010\n000011\n001010\n011000\n011000\n", 11.0),
    ("robot", "Bd-d-\n-----\nd----\n", 10.0),
    ("tiles", "4 1 3\n7 2 6\n5 8 0\n", 8.0),
    ("grid", "type octile\nheight 3\nwidth 4\nmap\n.@..\n....\n....\n", 3.0 + std::f64::consts::SQRT_2),
];

#[test]
fn every_strategy_solves_every_puzzle_and_keeps_its_guarantee() {
    let general = listed("Strategies:");
    assert_eq!(general.len(), 15);
    for (puzzle, input, cheapest) in INSTANCES {
        for strategy in general.iter().chain(&listed(&format!("Strategies for {puzzle} alone:"))) {
            let ran = run_on(input, &format!("solve {puzzle} --strategy {strategy} --json"));
            if (puzzle, strategy.as_str()) == ("grid", "zero-one-bfs") {
                ran.assert_refused("√2");
                continue;
            }
            let record = ran.record(0);
            let factor = match record["guarantee"].as_str().unwrap() {
                "cheapest" => 1.0,
                _ => record["factor"].as_f64().unwrap_or(f64::INFINITY),
            };
            let ratio = record["cost"].as_f64().unwrap() / cheapest;
            assert!(ratio > 1.0 - 1e-9 && ratio < factor + 1e-9, "{record}");
            assert_eq!(record["strategy"], *strategy);
        }
    }
}

#[test]
fn every_admissible_heuristic_finds_the_cheapest_from_one_end_and_from_both() {
    for (puzzle, input, cheapest) in INSTANCES {
        let heuristics = listed(&format!("Heuristics for {puzzle}:"));
        assert!(!heuristics.is_empty());
        for heuristic in heuristics.iter().filter(|&name| name != "dirt-first") {
            for strategy in ["", "-s idastar", "-s bidirectional-astar"] {
                let record =
                    run_on(input, &format!("solve {puzzle} {strategy} --heuristic {heuristic} --json"))
                        .record(0);
                assert!((record["cost"].as_f64().unwrap() - cheapest).abs() < 1e-9, "{record}");
                assert_eq!(record["heuristic"], *heuristic);
            }
        }
    }
}

#[test]
fn weighted_astar_without_reopening_expands_less_in_a_cave_and_keeps_its_bound() {
    let solve =
        |flags| run(&format!("solve grid caves.map --from 30,42 --to 104,36 --json {flags}")).record(0);
    let [cheapest, again, once] = ["", "-s weighted-astar", "-s weighted-astar --no-reopen"].map(solve);
    assert!(once["stats"]["expanded"].as_u64() < again["stats"]["expanded"].as_u64(), "{once} {again}");
    assert!(once["cost"].as_f64().unwrap() <= 2.0 * cheapest["cost"].as_f64().unwrap());
    assert!(once["no_reopen"] == true && again["no_reopen"].is_null());
    run("compare snake snake.txt -s astar,weighted-astar --no-reopen").assert_prints(0, "No reopening");
}

#[test]
fn a_heuristic_that_overestimates_cannot_back_a_guarantee() {
    run("solve robot robot.txt -s astar --heuristic dirt-first").assert_refused("overestimates");
    assert_eq!(
        run("solve robot robot.txt -s beam --heuristic dirt-first --json").record(0)["guarantee"],
        "none"
    );
}

#[test]
fn zero_one_bfs_refuses_a_higher_cost_even_where_no_step_has_it() {
    run_on("0000\n", "solve snake -s zero-one-bfs --rotation-cost 3").assert_refused("dijkstra");
    run_on("B--\n", "solve robot -s zero-one-bfs --clean-cost 2").assert_refused("dijkstra");
}

#[test]
fn the_costs_of_rotating_and_cleaning_count() {
    assert_eq!(run("solve snake snake.txt --rotation-cost 0 --cost-only").out, "17\n");
    assert_eq!(run("solve snake snake.txt --rotation-cost 5 --cost-only").out, "27\n");
    assert_eq!(run_on("Bd-d\n", "solve robot --clean-cost 10 --cost-only").out, "23\n");
}

#[test]
fn what_is_generated_can_be_solved_and_depends_on_the_seed_alone() {
    for (puzzle, flags) in
        [("snake", "--density 0.02"), ("robot", ""), ("tiles", ""), ("grid", "--density 0.1")]
    {
        let size = if puzzle == "tiles" { "3x4" } else { "9x12" };
        let generate = |seed| run(&format!("generate {puzzle} --size {size} --seed {seed} {flags}")).out;
        assert!(generate(1) == generate(1) && generate(1) != generate(2));
        run_on(&generate(1), &format!("solve {puzzle}")).assert_prints(0, &size.replace('x', "×"));
    }
}

#[test]
fn a_24_puzzle_gets_a_plan_that_claims_no_proof() {
    let board = run("generate tiles --size 5 --goal blank-first").out;
    let record = run_on(&board, "solve tiles --goal blank-first --json").record(0);
    assert!(record["guarantee"] == "none" || record["guarantee"] == "bounded", "{record}");
}
