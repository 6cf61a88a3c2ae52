//! `statewalk explore`.

use crate::run::{HOPELESS, run_on};

#[test]
fn a_board_of_either_parity_reaches_half_of_all_boards() {
    for board in ["1 2 3\n4 5 0\n", "2 1 3\n4 5 0\n"] {
        run_on(board, "explore tiles").assert_prints(0, "360 states, the farthest 21 steps from the start");
    }
}

#[test]
fn a_stopped_exploration_keeps_its_whole_layers() {
    let record = run_on(HOPELESS, "explore tiles --max-expanded 100 --json").record(3);
    assert!(record["status"] == "stopped" && record["reason"] == "expansions", "{record}");
    assert_eq!(record["layers"].as_array().unwrap()[..3], [1, 4, 12]);
}

#[test]
fn many_layers_share_lines_unless_all_are_asked_for() {
    let corridor = "0".repeat(301);
    run_on(&corridor, "explore snake").assert_prints(0, "295–299");
    assert!(run_on(&corridor, "explore snake --full").out.lines().count() > 300);
}

#[test]
fn the_graph_has_every_state_and_step_and_marks_the_goal() {
    let ran = run_on("1 2\n3 0\n", "explore tiles --dot");
    ran.assert_prints(0, "digraph {");
    let count = |text| ran.out.matches(text).count();
    assert_eq!((count("->"), count("label"), count("(goal)")), (24, 12 + 24, 1));
}

#[test]
fn a_graph_that_is_cut_short_is_well_formed_and_says_so() {
    let ran = run_on(HOPELESS, "explore tiles --dot --max-expanded 10");
    assert!(ran.code == 3 && ran.out.ends_with("}\n") && ran.err.contains("only the nearest"), "{ran:?}");
}

#[test]
fn a_bad_board_loses_none_of_the_other_explorations() {
    let records = run_on("1 1 3 0\n1 2 3 0\n2 1 3 0\n", "explore tiles --json").records(2);
    assert!(records[0]["status"] == "error" && records[1]["states"] == 12, "{records:?}");
}

#[test]
fn the_path_to_a_farthest_state_is_as_long_as_its_solution() {
    for threads in [1, 2] {
        let record = run_on("123456780", &format!("explore tiles --json --threads {threads}")).record(0);
        assert!(record["storage"] == "bitmap" && record["states"] == 181_440, "{record}");
        assert_eq!(record["farthest"]["actions"].as_array().unwrap().len(), 31);
        let farthest = record["farthest"]["state"].as_str().unwrap().replace('_', "0");
        assert_eq!(run_on(&farthest, "solve tiles --json").record(0)["cost"], 31);
    }
    run_on("000\n000\n", "explore snake").assert_prints(0, "Farthest");
}

#[test]
fn a_limit_on_depth_serves_every_puzzle_and_a_folder_only_one_with_keys() {
    let record = run_on("000\n000\n", "explore snake --max-depth 1 --json").record(3);
    assert!(record["reason"] == "depth" && record["layers"].as_array().unwrap().len() == 2, "{record}");
    let ran = run_on("000\n000\n", "explore snake --spill unused");
    assert!(ran.code == 2 && ran.err.contains("needs a ranking or a key"), "{ran:?}");
}

#[test]
fn a_folder_serves_the_same_puzzle_again_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let explore = |board, flags| {
        run_on(board, &format!("explore tiles --json --spill {} {flags}", folder.path().display()))
    };
    assert!(explore("1 2 3\n4 5 0", "--max-depth 9").record(3).get("resumed_from").is_none());
    for other in [explore("1 2 3\n4 0 5", ""), explore("1 2 3\n4 5 0", "--goal blank-first")] {
        assert!(other.code == 2 && other.err.contains("another problem"), "{other:?}");
    }
    let record = explore("1 2 3\n4 5 0", "").record(0);
    assert!(record["resumed_from"] == 9 && record["states"] == 360, "{record}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_count_that_stops_for_memory_names_the_folder() {
    let ran = run_on(HOPELESS, "explore tiles --memory-limit 1M");
    assert!(ran.code == 3 && ran.err.contains("--spill"), "{ran:?}");
}
