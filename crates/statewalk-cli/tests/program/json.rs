//! The released JSON keys and exit statuses. They may grow, but never change.

use serde_json::{Value, json};

use crate::run::{HOPELESS, run, run_on};

#[track_caller]
fn assert_keys(value: &Value, expected: &str) {
    let mut expected: Vec<_> = expected.split_whitespace().collect();
    expected.sort_unstable();
    let mut keys: Vec<_> = value.as_object().unwrap().keys().collect();
    keys.sort_unstable();
    assert_eq!(keys, expected);
}

const ALWAYS: &str = "puzzle instance strategy status stats setup_seconds";
const PLAN: &str = "cost guarantee steps actions";

#[test]
fn a_solved_instance_has_its_plan_and_status_0() {
    let record = run_on("000\n100\n100\n", "solve snake --json").record(0);
    assert_keys(&record, &format!("{ALWAYS} {PLAN} heuristic lower_bound"));
    assert_keys(&record["stats"], "expanded generated stored peak_bytes seconds");
    let expected = json!({
        "puzzle": "snake", "instance": "stdin", "strategy": "astar", "heuristic": "manhattan", "status": "solved",
        "cost": 3, "lower_bound": 3, "guarantee": "cheapest", "steps": 3, "actions": ["RIGHT", "DOWN", "DOWN"],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&record[key], value, "{key}");
    }
}

#[test]
fn an_unsolvable_instance_has_no_plan_and_status_1() {
    let record = run_on("001\n100\n000\n", "solve snake --strategy bfs --json").record(1);
    assert_keys(&record, ALWAYS);
    assert_eq!(record["status"], "unsolvable");
}

#[test]
fn bad_input_has_no_record_and_status_2() {
    run_on("000\n020\n000\n", "solve snake --json").assert_refused("stdin: line 2, column 2");
}

#[test]
fn a_stopped_search_has_its_reason_and_status_3() {
    let limits =
        [("--max-expanded 9", "expansions"), ("--time-limit 1ms", "time"), ("--memory-limit 20M", "memory")];
    for (limit, reason) in limits {
        let record = run_on(HOPELESS, &format!("solve tiles -s dfs --json {limit}")).record(3);
        assert_keys(&record, &format!("{ALWAYS} reason"));
        assert_eq!((&record["status"], &record["reason"]), (&json!("stopped"), &json!(reason)));
    }
}

#[test]
fn a_beam_that_finds_nothing_has_stopped_and_proved_nothing() {
    let ran = run_on("00000\n00110\n00110\n00000\n", "solve snake -s beam --width 1 --json");
    let record = ran.record(3);
    assert_eq!((&record["reason"], &record["width"]), (&json!("incomplete"), &json!(1)));
    assert!(ran.err.contains("--width"));
}

#[test]
fn a_bounded_plan_has_its_factor() {
    let record =
        run("solve tiles tiles.txt -s weighted-astar --weight 3 --heuristic manhattan --json").record(0);
    assert_eq!((&record["guarantee"], &record["weight"]), (&json!("bounded"), &json!(3.0)));
    assert!((1.0..=3.0).contains(&record["factor"].as_f64().unwrap()));
}

#[test]
fn an_anytime_search_lists_each_better_solution() {
    let ran = run_on("867254301", "solve tiles -s anytime-astar --weight 9 --heuristic manhattan --json");
    let record = ran.record(0);
    let solutions = record["solutions"].as_array().unwrap();
    assert_keys(&solutions[0], "cost factor seconds");
    let costs: Vec<_> = solutions.iter().map(|solution| solution["cost"].as_u64().unwrap()).collect();
    assert!(costs.len() > 1 && costs.is_sorted_by(|a, b| a > b) && costs.ends_with(&[31]), "{costs:?}");
    assert_eq!(ran.err.matches("a plan of cost").count(), costs.len());
}

#[test]
fn a_query_of_a_scenario_has_its_published_cost() {
    let records = run("solve grid grid.map --scenario grid.map.scen --json").records(0);
    assert_keys(
        &records[0],
        &format!("{ALWAYS} {PLAN} heuristic lower_bound published_cost matches_published"),
    );
    assert_eq!(records[0]["instance"], "grid.map.scen:2");
    assert!(records.len() == 6 && records.iter().all(|record| record["matches_published"] == true));
}

#[test]
fn a_bad_instance_of_a_batch_has_its_error() {
    let records = run_on("123456780\n123456788\n", "solve tiles --json").records(2);
    assert_keys(&records[1], "puzzle instance status error");
    assert_eq!(records[1]["status"], "error");
}

#[test]
fn an_exploration_has_its_layers() {
    let record = run_on("1 2\n3 0\n", "explore tiles --json").record(0);
    assert_keys(&record, "puzzle instance status states layers storage farthest stats");
    assert_eq!((&record["status"], &record["states"]), (&json!("explored"), &json!(12)));
    assert_eq!(record["layers"], json!([1, 2, 2, 2, 2, 2, 1]));
}
