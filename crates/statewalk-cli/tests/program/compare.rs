//! `compare`: who takes part, on what terms, and the forms of its output.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::run::{HOPELESS, Ran, run, run_on};

/// The cheapest plan costs 10, and going to the nearest dirt 11.
const FLOOR: &str = "Bd-d-\n-----\nd----\n";

fn column<'a>(records: &'a [Value], key: &str) -> Vec<&'a str> {
    records.iter().map(|record| record[key].as_str().unwrap_or_default()).collect()
}

fn csv_rows(ran: &Ran) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(ran.out.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_table_has_each_cost_and_gap_and_states_its_terms() {
    let ran = run_on(FLOOR, "compare robot -s astar,nearest");
    let (verdict, table) = ran.out.split_once("\n\n").unwrap();
    assert!(verdict.starts_with("Only astar proves the cheapest plan (cost 10)"), "{verdict}");
    let lines: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().take(6).collect()).collect();
    assert_eq!(lines[1], ["strategy", "status", "guarantee", "cost", "gap", "steps"]);
    assert_eq!(lines[2], ["astar", "solved", "cheapest", "10", "0%", "10"]);
    assert_eq!(lines[3], ["nearest", "solved", "none", "11", "+10.0%", "11"]);
    ran.assert_prints(0, "Each search had at most 2s. Heuristic spanning-tree for astar.");
}

#[test]
fn a_strategy_that_does_not_suit_is_a_row_only_if_it_is_asked_for() {
    let records = run("compare grid grid.map --json").records(0);
    assert_eq!(
        column(&records, "strategy")[..6],
        ["bfs", "bidirectional-bfs", "astar", "dfs", "greedy", "dijkstra"]
    );
    assert!(
        !column(&records, "strategy").contains(&"iddfs") && !column(&records, "status").contains(&"error")
    );
    let asked = run("compare grid grid.map -s bfs,zero-one-bfs --json").records(0);
    assert_eq!(column(&asked, "status"), ["solved", "error"]);
    assert!(column(&asked, "error")[1].contains("a diagonal costs"));
}

#[test]
fn the_strategies_differ_in_cost_and_in_work_on_the_samples() {
    for sample in ["snake snake-detours.txt", "robot robot.txt"] {
        let records = run(&format!("compare {sample} --max-expanded 20000 --json")).records(0);
        for figure in ["/cost", "/stats/expanded"] {
            let distinct: HashSet<_> = records.iter().filter_map(|it| it.pointer(figure)?.as_u64()).collect();
            assert!(distinct.len() >= 3, "{sample}: {figure}: {distinct:?}");
        }
    }
}

#[test]
fn a_row_of_json_has_all_that_solve_prints_and_more() {
    let mut solved = run("solve snake snake.txt -s weighted-astar --weight 1.5 --json").record(0);
    let mut row = run("compare snake snake.txt -s weighted-astar --weight 1.5 --json").record(0);
    for record in [&mut solved, &mut row] {
        (record["stats"]["seconds"], record["setup_seconds"]) = (Value::Null, Value::Null);
    }
    for (key, value) in solved.as_object().unwrap() {
        assert_eq!(&row[key], value, "{key}");
    }
    assert_eq!((&row["best_cost"], &row["gap"]), (&solved["cost"], &0.0.into()));
}

#[test]
fn a_search_that_would_never_end_is_stopped_and_the_rest_go_on() {
    let reasons = |limit| {
        let records = run_on(
            HOPELESS,
            &format!("compare tiles -s iddfs,beam --width 50 --heuristics manhattan --json {limit}"),
        )
        .records(0);
        assert_eq!(column(&records, "strategy"), ["iddfs", "beam"]);
        records[0]["reason"].clone()
    };
    assert_eq!(["", "--max-expanded 1000"].map(reasons), ["time", "expansions"]);
}

#[test]
fn a_strategy_runs_once_under_each_heuristic_that_keeps_its_promise() {
    let arguments = "compare robot -s astar,bfs,greedy,astar --heuristics manhattan,dirt-first";
    let records = run_on(FLOOR, &format!("{arguments} --json")).records(0);
    assert_eq!(column(&records, "strategy"), ["astar", "bfs", "greedy", "greedy"]);
    assert_eq!(column(&records, "heuristic"), ["manhattan", "", "manhattan", "dirt-first"]);
    run_on(FLOOR, arguments).assert_prints(0, "\ngreedy:dirt-first ");
}

#[test]
fn random_instances_are_those_of_generate() {
    let records = run("compare robot --sizes 4..6:2 --count 2 --seed 7 -s nearest --json").records(0);
    assert_eq!(column(&records, "instance"), ["4x4 seed 7", "4x4 seed 8", "6x6 seed 7", "6x6 seed 8"]);
    let solved =
        run_on(&run("generate robot --size 6 --seed 8").out, "solve robot -s nearest --json").record(0);
    assert_eq!(records[3]["actions"], solved["actions"]);
}

#[test]
fn a_summary_adds_up_the_rows_in_every_form() {
    let arguments = "compare snake --sizes 5,9 --density 0 -s bfs,astar";
    let rows = run(&format!("{arguments} --json")).records(0);
    let expanded: u64 = rows.iter().step_by(2).map(|row| row["stats"]["expanded"].as_u64().unwrap()).sum();
    let bfs = &run(&format!("{arguments} --json --summary")).records(0)[0];
    assert_eq!([&bfs["instances"], &bfs["solved"], &bfs["expanded"]], [6, 6, expanded]);
    assert_eq!(csv_rows(&run(&format!("{arguments} --csv --summary")))[0]["expanded"], expanded.to_string());
    run(arguments).assert_prints(0, "\n\nAll 6 instances\n");
    assert!(
        run(&format!("{arguments} --markdown --summary"))
            .out
            .contains(".\n\n### All 6 instances\n\n| strategy |")
    );
}

#[test]
fn a_bad_file_loses_none_of_the_others() {
    let arguments = "compare snake missing.txt snake.txt robot.txt snake.txt -s bfs";
    let statuses = ["error", "solved", "error", "solved"];
    assert_eq!(column(&run(&format!("{arguments} --json")).records(2), "status"), statuses);
    let rows = csv_rows(&run(&format!("{arguments} --csv")));
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), statuses);
    let ran = run(arguments);
    ran.assert_prints(2, "All 2 instances");
    assert!(ran.err.contains("missing.txt") && ran.err.contains("robot.txt"), "{}", ran.err);
}

#[test]
fn flags_that_cannot_be_honoured_are_refused() {
    for (arguments, words) in [
        ("snake.txt -s astr", "did you mean 'astar'"),
        ("snake.txt -s bfs --weight 2", "--weight applies to none"),
        ("snake.txt -s bfs --heuristics manhattan", "applies to none"),
        ("snake.txt --json --csv", "cannot be used with"),
        ("snake.txt --sizes 5", "cannot be used with"),
        ("--seed 3", "--sizes"),
        ("--sizes 9..3", "from the smaller to the larger"),
        ("--sizes 8000", "limit"),
        ("--sizes 2 --count 1e18", "limit"),
        ("missing.txt --csv", "cannot read"),
    ] {
        run(&format!("compare snake {arguments}")).assert_refused(words);
    }
}

/// Other systems forbid such names.
#[cfg(unix)]
mod odd_names {
    use super::*;
    use crate::run::{command, finish};

    fn compare_file(name: &str, flags: &str) -> Ran {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(name), FLOOR).unwrap();
        finish(command(&format!("compare robot -s astar {flags} --")).arg(name).current_dir(&folder), "")
    }

    #[test]
    fn no_name_becomes_a_formula_or_shifts_a_field() {
        for (name, field) in [
            ("a,\"b\".txt", "a,\"b\".txt"),
            ("=1+1", "'=1+1"),
            ("-2", "'-2"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("a;+1", "a;'+1"),
            ("\t=1\n=2", r"\t=1\n=2"),
        ] {
            let rows = csv_rows(&compare_file(name, "--csv"));
            assert_eq!((rows.len(), &*rows[0]["instance"], &*rows[0]["cost"]), (1, field, "10"));
        }
    }

    #[test]
    fn a_name_stays_text_in_markdown_and_on_a_terminal() {
        let name = "<b>*a*|[x](y)\n\x1b[2J";
        let markdown = compare_file(name, "--markdown");
        assert_eq!(markdown.out.lines().nth(2), Some(r"### \<b\>\*a\*\|\[x\](y)\\n\\u{1b}\[2J"));
        markdown.assert_prints(0, "\n| astar | solved | cheapest | 10 | 0% |");
        assert_eq!(compare_file(name, "").out.lines().nth(2), Some(r"<b>*a*|[x](y)\n\u{1b}[2J"));
    }
}

#[test]
fn a_limit_that_stops_the_tables_gives_a_stopped_row() {
    let board = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n";
    let ran = run_on(board, "compare tiles -s idastar --heuristics manhattan,pdb --time-limit 400ms --json");
    let records = ran.records(0);
    assert_eq!(
        (column(&records, "status"), column(&records, "reason")),
        (vec!["solved", "stopped"], vec!["", "time"])
    );
}
