//! Searches, tables and inputs that are too large.

use crate::run::{HOPELESS, run_on};
#[cfg(target_os = "linux")]
use crate::run::{finish, under_ulimit};

#[test]
fn the_memory_limit_leaves_room_for_the_program_and_comes_with_advice() {
    let ran = run_on(HOPELESS, "solve tiles -s dijkstra --memory-limit 40M --json");
    let peak = ran.record(3)["stats"]["peak_bytes"].as_u64().unwrap();
    assert!((10 << 20..39 << 20).contains(&peak), "{peak}");
    for words in ["the limit of 40.0 MiB", "a larger --memory-limit", "try --strategy idastar"] {
        assert!(ran.err.contains(words), "{}", ran.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_the_system_limits_stops_with_its_statistics() {
    // BFS moves to keys, which take long to fill any but a low limit.
    for (limit, strategy) in [("-v 200000", "dijkstra"), ("-d 60000", "dijkstra"), ("-d 50000", "bfs")] {
        let mut solve = under_ulimit(limit, &format!("solve tiles -s {strategy} --json"));
        let record = finish(&mut solve, HOPELESS).record(3);
        assert!(
            record["reason"] == "memory" && record["stats"]["expanded"].as_u64() > Some(1000),
            "{record}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_refusal_by_the_system_below_the_memory_limit_is_a_stop() {
    let mut solve = under_ulimit("-v 200000", "solve tiles -s dijkstra --memory-limit 100G --json");
    assert_eq!(finish(&mut solve, HOPELESS).record(3)["reason"], "memory");
}

#[test]
fn tables_are_built_under_the_limits() {
    for (limit, reason) in [("--memory-limit 12M", "memory"), ("--time-limit 1ms", "time")] {
        let ran = run_on(HOPELESS, &format!("solve tiles -s idastar --heuristic pdb {limit} --json"));
        assert_eq!(ran.record(3)["reason"], reason);
        assert!(ran.err.contains("the tables of pdb were not finished"), "{}", ran.err);
    }
}

#[test]
fn a_stopped_anytime_search_keeps_its_best_plan_and_its_bound() {
    let ran = run_on(
        HOPELESS,
        "solve tiles -s anytime-astar --weight 5 --heuristic manhattan --max-expanded 300000",
    );
    for words in ["the limit on expansions was reached", "Best yet", "no plan costs less than", "Plan"] {
        ran.assert_prints(3, words);
    }
}

#[test]
fn input_that_would_pass_the_memory_limit_is_refused() {
    let board = format!("{}\n", "0".repeat(2000)).repeat(2000);
    run_on(&board, "solve snake --memory-limit 9M").assert_refused("9.00 MiB of --memory-limit");
    run_on(&"123456780\n".repeat(100_000), "solve tiles --memory-limit 9M").assert_refused("needs about");
    let walled = format!("B#{}\n", "-".repeat(998)) + &format!("{}\n", "-".repeat(1000)).repeat(999);
    run_on(&walled, "solve robot --memory-limit 9M").assert_refused("needs about");
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_or_batch_that_the_system_has_no_room_for_is_refused() {
    finish(&mut under_ulimit("-d 30000", "generate snake --size 8000"), "").assert_refused("free memory");
    let boards = "123456780\n".repeat(500_000);
    finish(&mut under_ulimit("-d 60000", "solve tiles"), &boards).assert_refused("free memory");
}

#[test]
fn a_limit_that_the_program_itself_fills_comes_without_advice_on_strategies() {
    let ran = run_on("867254301", "solve tiles --memory-limit 1M --json");
    assert_eq!(ran.record(3)["reason"], "memory");
    assert!(ran.err.contains("already in use") && !ran.err.contains("--strategy"), "{}", ran.err);
}

#[test]
fn a_cost_that_overflows_is_refused_in_the_users_terms() {
    let narrow = "001\n001\n011\n011\n001\n001\n000\n";
    run_on(narrow, "solve snake --rotation-cost 4294967295").assert_refused("give its steps lower costs");
}
