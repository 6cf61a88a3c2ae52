//! Builds users' programs outside the workspace, and runs them.

// Only so that the formatter and the linter see it.
#[allow(dead_code)]
mod doors;
#[allow(dead_code)]
mod hoard;
mod optimising;
#[path = "../project/mod.rs"]
mod project;
// Only so that the formatter and the linter see it.
#[allow(dead_code)]
mod reach;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use project::Project;
use serde_json::{Value, json};

static REACH: LazyLock<PathBuf> = LazyLock::new(|| built("reach", "tests/programs", "reach.rs"));
static SOKOBAN: LazyLock<PathBuf> = LazyLock::new(|| built("sokoban", "sokoban", "main.rs"));

/// The program whose modules are in `folder`, and whose root is `main`.
fn built(name: &str, folder: &str, main: &str) -> PathBuf {
    let project = Project::new(name, &["statewalk", "statewalk-app"]);
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for file in folder.read_dir().unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), project.0.join("src").join(file.file_name())).unwrap();
    }
    project.succeed("build", &std::fs::read_to_string(folder.join(main)).unwrap());
    project.0.with_file_name("newcomer-target").join("debug").join(name)
}

#[derive(Debug)]
struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
    /// The file called `out`, if it wrote one.
    written: String,
}

/// Runs `command` in a folder of its own, where the file `in` holds `input`.
fn run(mut command: Command, input: impl AsRef<[u8]>, arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), input).unwrap();
    std::fs::write(folder.path().join("迷路"), "2").unwrap();
    let output =
        command.args(arguments.split(' ')).current_dir(&folder).env("NO_COLOR", "1").output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let written = std::fs::read_to_string(folder.path().join("out")).unwrap_or_default();
    Ran { code: output.status.code(), out, err, written }
}

fn bare(input: impl AsRef<[u8]>, arguments: &str) -> Ran {
    run(Command::new(&*REACH), input, arguments)
}

fn full(input: &str, arguments: &str) -> Ran {
    let mut command = Command::new(&*REACH);
    command.env("FULL", "1");
    run(command, input, arguments)
}

fn pair(input: &str, arguments: &str) -> Ran {
    let mut command = Command::new(&*REACH);
    command.env("PAIR", "1");
    run(command, input, arguments)
}

fn first_words(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.split_whitespace().next()).collect()
}

impl Ran {
    /// The values of `keys` in the one line of JSON.
    fn values(&self, keys: &[&str]) -> Value {
        let record: Value = serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"));
        keys.iter().map(|&key| record[key].clone()).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        assert!(self.code == Some(2) && self.err.contains(words), "{self:?}");
    }
}

#[test]
fn a_problem_and_its_parser_are_enough_for_every_command() {
    let solved = bare("5", "solve in --json").values(&["puzzle", "strategy", "cost", "actions"]);
    assert_eq!(solved, json!(["reach", "dijkstra", 2.0, ["乘\x07", "乘\x07", "add"]]));
    assert!(bare("5", "solve in").out.contains(r"Plan        乘\u{7}×2 add"));
    assert!(bare("5", "solve in --svg out").written.contains("dijkstra: cost 2 in 3 steps"));
    assert_eq!(bare("0", "solve in").code, Some(1));
    assert_eq!(bare("5", "explore in --json").values(&["layers"]), json!([[1, 1, 2, 1]]));
    assert!(bare("5", "explore in --dot").out.contains(r#"label = "5\l(goal)""#));
    assert!(bare("5\n9", "compare in --html out").written.contains("3 strategies on the reach puzzle"));
    assert!(bare("", "completions bash").out.contains("dijkstra"));
}

#[test]
fn a_puzzle_is_offered_only_what_it_can_do_and_told_what_it_lacks() {
    assert_eq!(
        first_words(&bare("", "list").out),
        ["Strategies:", "bfs", "zero-one-bfs", "dfs", "dijkstra", "iddfs"]
    );
    let help = ["--help", "solve --help", "compare --help"].map(|arguments| bare("", arguments).out).concat();
    for absent in ["generate", "--threads", "--peers", "--heuristic", "--weight", "--sizes", "<PUZZLE>"] {
        assert!(!help.contains(absent), "{absent} in {help}");
    }
    for (arguments, words) in [
        ("solve in -s astar", "astar needs a heuristic, which reach does not have"),
        ("solve in -s bidirectional-bfs", "needs a way to search backwards"),
        ("solve in --heuristic any", "reach has no heuristic"),
        ("solve in --weight 2", "--weight applies to no strategy of reach"),
        ("solve in --threads 2", "runs on one thread"),
        ("explore in --threads 2", "runs on one thread"),
        ("solve in --peers 127.0.0.1:1", "needs a build of reach for clusters"),
        ("compare --sizes 5", "reach has no generator"),
    ] {
        bare("5", arguments).assert_refused(words);
    }
}

#[test]
fn a_bad_instance_is_placed_and_loses_none_of_the_others() {
    let ran = bare("4\n\n  x4\nnowhere\n3\n", "solve in --cost-only");
    assert_eq!((ran.code, ran.out.as_str()), (Some(2), "1\n?\n?\n1.5\n"));
    let errors =
        "error: in: line 3, column 3: expected a number, in \"x4\"\nerror: in: line 4: that is no place\n";
    assert_eq!(ran.err, errors);
}

#[test]
fn a_file_that_is_no_puzzle_is_refused_as_in_our_program() {
    bare("", "solve missing").assert_refused("missing: cannot read the file");
    bare("", "solve .").assert_refused("folder");
    bare(" \n", "solve in").assert_refused("in: the input is empty");
    bare(b"PK\x03\x04\0\0", "solve in").assert_refused("not text");
    bare("1".repeat(1 << 20), "solve in --memory-limit 1M").assert_refused("passes the limit");
}

#[test]
fn a_file_from_any_editor_gives_the_same_answers() {
    let utf16: Vec<u8> = "\u{feff}4\r\n3\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [&b"4\r3"[..], b"\xEF\xBB\xBF4\r\n3\r\n", &utf16] {
        assert_eq!(bare(input, "solve in --cost-only").out, "1\n1.5\n");
    }
}

#[test]
fn the_columns_of_a_batch_line_up_after_a_wide_name() {
    let out = bare("2", "solve in 迷路").out;
    let names: Vec<_> = out.lines().skip(1).take(2).map(|line| line.split("0.500").next().unwrap()).collect();
    assert_eq!(names[0].replace("in  ", "迷路"), names[1]);
}

#[test]
fn flags_strategies_and_defaults_of_ones_own_are_used() {
    let ran = |input, flags: &str| {
        full(input, &format!("solve in --json{flags}")).values(&["strategy", "guarantee"])
    };
    assert_eq!(ran("9", ""), json!(["astar", "cheapest"]));
    assert_eq!(ran("999", ""), json!(["quick", "none"]));
    assert_eq!(ran("999", " --heuristic counting"), json!(["astar", "cheapest"]));
    assert_eq!(ran("9", " -s dfs"), json!(["dfs", "fewest-steps"]));
    assert_eq!(full("9", "solve in --factor 9 --cost-only").out, "0.5\n");
}

#[test]
fn two_puzzles_keep_their_own_flags_of_one_name() {
    assert_eq!(pair("9", "solve --factor 9 reach in --cost-only").out, "0.5\n");
    assert_eq!(pair("9", "solve --factor loss in -s bfs --cost-only").out, "-1\n");
    assert!(pair("", "completions bash").out.contains("complete -F _two_puzzles 'two-puzzles'"));
}

#[test]
fn no_plan_is_told_from_a_value_of_minus_one() {
    assert_eq!(pair("9", "solve loss in -s bfs --cost-only").out, "none\n");
}

#[test]
fn tables_that_reach_a_limit_are_a_stop_with_advice() {
    let ran = full("9", "solve in --heuristic slow --json");
    assert_eq!((ran.code, ran.values(&["status", "reason"])), (Some(3), json!(["stopped", "time"])));
    assert!(ran.err.contains("try --heuristic counting"), "{ran:?}");
}

#[test]
fn a_generator_serves_generate_and_compare() {
    assert_eq!(full("", "generate --size 7 --seed 2").out, "9\n");
    full("", "generate --size 2x3").assert_refused("one number");
    let ran = full("", "compare --sizes 8,30 --count 2 -s bfs --csv --html out");
    let instances: Vec<_> = ran.out.lines().skip(1).map(|line| line.split(',').nth(1).unwrap()).collect();
    assert_eq!(instances, ["8x8 seed 0", "8x8 seed 1", "30x30 seed 0", "30x30 seed 1"]);
    assert!(ran.written.contains("Growth"));
}

#[test]
fn sokoban_solves_draws_and_compares_its_levels() {
    let sokoban = |input, arguments| run(Command::new(&*SOKOBAN), input, arguments);
    let levels = include_str!("../../sokoban/levels.xsb");
    for arguments in ["solve in --cost-only", "solve in --cost-only --threads 2"] {
        assert_eq!(sokoban(levels, arguments).out, "3\n6\n19\n8\n26\n");
    }
    let out = sokoban("Hall\n#######\n#@$ .*#\n#######\n", "solve in").out;
    assert!(out.contains("██@ □ · G ■ ██") && out.contains("1,2 RIGHT → 1,3 RIGHT"), "{out}");
    sokoban("Hall\n#####\n#@$o#\n#####\n", "solve in")
        .assert_refused("in: line 3, column 4: expected one of");
    assert!(sokoban(levels, "compare in -s astar,greedy --html out").written.contains("the sokoban puzzle"));
}

#[test]
fn a_cached_table_outlives_no_change_of_the_rules_in_the_input_or_in_the_code() {
    let (project, cache) =
        (Project::new("doors", &["statewalk", "statewalk-app"]), tempfile::tempdir().unwrap());
    let solve = |door: &str, heuristic: &str| {
        let mut command = Command::new(project.0.with_file_name("newcomer-target").join("debug/doors"));
        command.env("STATEWALK_CACHE_DIR", cache.path());
        let ran = run(command, door, &format!("solve in --cost-only --heuristic {heuristic}"));
        assert_eq!(ran.out.trim(), "4", "{ran:?}");
    };
    let written = || cache.path().join("doors-rings.table").metadata().unwrap().modified().unwrap();
    project.succeed("build", include_str!("doors.rs"));
    solve("5000", "code");
    let first = written();
    solve("5000", "code");
    assert_eq!(written(), first);
    solve("7000", "input");
    project.succeed("build", &include_str!("doors.rs").replace("5000", "9000"));
    solve("9000", "code");
}

#[test]
#[cfg(target_os = "linux")]
fn the_memory_limit_holds_for_memory_that_the_search_cannot_count() {
    let project = Project::new("hoard", &["statewalk", "statewalk-app"]);
    project.succeed("build", include_str!("hoard.rs"));
    // Without the watchdog, the limit on expansions would end each search at about 400 MiB.
    let within_64_mib = |input: &str, command: &str| {
        let program = Command::new(project.0.with_file_name("newcomer-target").join("debug/hoard"));
        let ran = run(program, input, &format!("{command} --json --memory-limit 64M --max-expanded 100000"));
        let peak: u64 = ran.err.lines().last().unwrap().parse().unwrap();
        assert!(peak < 100 << 10, "{command}: {peak} KiB");
        (ran.out.matches("\"memory\"").count(), ran)
    };
    // The second instance gets the memory that the first has freed.
    let (stops, ran) = within_64_mib("999999999\n10000\n", "solve in -s bfs");
    assert!(stops == 1 && ran.code == Some(3) && ran.out.contains("\"cost\":13"), "{ran:?}");
    let (stops, ran) = within_64_mib("999999999", "explore in");
    assert!(stops == 1 && ran.code == Some(3), "{ran:?}");
    let (stops, ran) = within_64_mib("999999999", "compare in --strategies bfs,dijkstra");
    assert_eq!(stops, 2, "{ran:?}");
}
