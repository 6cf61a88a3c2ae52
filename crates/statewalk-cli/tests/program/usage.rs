//! Help, mistyped names, and flags that do not apply.

use crate::run::{run, run_on};

#[test]
fn help_has_examples_and_the_version_is_the_packages() {
    for command in ["", "solve", "explore", "generate", "completions"] {
        run(&format!("{command} --help")).assert_prints(0, "Examples:");
    }
    assert_eq!(run("--version").out, format!("statewalk {}\n", env!("CARGO_PKG_VERSION")));
    run("").assert_refused("Usage:");
}

#[test]
fn completions_know_the_strategies_and_heuristics() {
    for shell in ["bash", "zsh", "fish"] {
        let ran = run(&format!("completions {shell}"));
        ran.assert_prints(0, "bidirectional-astar");
        ran.assert_prints(0, "linear-conflict");
    }
}

#[test]
fn a_mistyped_name_gets_a_suggestion_before_any_input_is_read() {
    for (arguments, suggestion) in [
        ("slove snake", "'solve'"),
        ("solve snek", "'snake'"),
        ("solve snake --stratgy bfs", "'--strategy'"),
        ("solve snake -s djikstra", "did you mean 'dijkstra'"),
        ("solve snake -s A*", "did you mean 'astar'"),
        ("solve snake -s 0-1-bfs", "did you mean 'zero-one-bfs'"),
        ("solve snake -s bsf", "did you mean 'bfs'"),
        ("solve robot -s neerest", "did you mean 'nearest'"),
        ("solve snake -s nearest", "'nearest' is a strategy for robot"),
        ("solve tiles --heuristic manhatten", "did you mean 'manhattan'"),
        ("solve grid --heuristic pdb", "'pdb' is a heuristic for tiles"),
        ("solve tiles --goal blank-frist", "'blank-first'"),
    ] {
        run(arguments).assert_refused(suggestion);
    }
}

#[test]
fn a_flag_that_would_be_ignored_is_an_error() {
    for (arguments, words) in [
        ("solve snake snake.txt --clean-cost 2", "--clean-cost applies to robot, not to snake"),
        ("explore robot robot.txt --from 0,0", "--from applies to grid"),
        ("generate snake --size 4 --goal blank-first", "--goal applies to tiles"),
        ("generate tiles --size 4 --density 0.1", "--density does not apply"),
        ("solve snake snake.txt -s bfs --heuristic manhattan", "--heuristic does not apply to bfs"),
        ("solve snake snake.txt -s astar --weight 2", "--weight does not apply to astar"),
        ("solve snake snake.txt -s anytime-astar --no-reopen", "it needs --strategy weighted-astar"),
        ("solve snake snake.txt --width 2", "--width needs --strategy beam"),
        ("solve snake snake.txt --json --cost-only", "cannot be used with"),
        ("solve grid grid.map --scenario grid.map.scen --to 1,1", "cannot be used with"),
    ] {
        run(arguments).assert_refused(words);
    }
}

#[test]
fn an_absurd_value_is_refused_with_what_is_expected() {
    let solving = [
        "--max-expanded -1",
        "--max-expanded 1e99",
        "--time-limit 5",
        "--time-limit -1s",
        "--time-limit 9e99years",
        "--memory-limit 200",
        "--memory-limit 99999999999T",
        "--weight 0.5",
        "--weight nan",
        "--weight inf",
        "--width 0",
        "--rotation-cost -1",
        "--rotation-cost 0.5",
        "--rotation-cost 99999999999",
        "--from 3",
    ];
    for flag in solving {
        run(&format!("solve snake snake.txt {flag}")).assert_refused("expected");
    }
    for flags in ["--size 0", "--size 8193", "--size -3", "--size 4 --density 20", "--size 4 --density nan"] {
        run(&format!("generate robot {flags}")).assert_refused("expected");
    }
    run("generate tiles --size 6").assert_refused("limit of 5");
}

#[test]
fn the_largest_values_that_are_taken_do_no_harm() {
    let flags = "--max-expanded 18446744073709551615 --time-limit 500000000000years --memory-limit 16000000T";
    assert_eq!(run(&format!("solve snake snake.txt -s beam --width 1e19 {flags} --cost-only")).out, "19\n");
    run("solve snake snake.txt --rotation-cost 4294967295").assert_refused("overflows");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    run("solve snake missing.txt").assert_refused("missing.txt: cannot read");
    run("solve snake .").assert_refused("folder");
    run("solve snake").assert_refused("empty");
}

#[test]
fn the_ends_of_a_route_are_checked_in_terms_of_x_and_y() {
    run("solve grid grid.map --from 8,0 --to 1,1").assert_refused("the start at 8,0 is blocked");
    run("solve grid grid.map --to 1,12")
        .assert_refused("the goal is at 1,12, but the map is 24 wide and 12 high");
    run_on("", "solve grid --scenario -").assert_refused("both");
    let blocked = run("solve grid grid.map --to 8,0");
    assert_eq!((blocked.code, blocked.err.as_str()), (1, "note: grid.map: the goal at 8,0 is blocked\n"));
}
