//! `--threads`, and `--peers` in a build without it.

use crate::run::{HOPELESS, run, run_on};

#[test]
fn two_threads_give_the_costs_and_layers_of_one() {
    for (search, keys) in [
        ("solve snake snake.txt --strategy bfs", ["cost", "guarantee"]),
        ("solve robot robot.txt --strategy astar", ["cost", "guarantee"]),
        ("solve tiles tiles-batch.txt --strategy idastar", ["cost", "guarantee"]),
        ("explore snake snake.txt", ["states", "layers"]),
        ("explore tiles tiles-batch.txt", ["states", "layers"]),
    ] {
        let [one, two] = [1, 2].map(|threads| {
            let records = run(&format!("{search} --json --threads {threads}")).records(0);
            records.iter().map(|record| keys.map(|key| record[key].clone())).collect::<Vec<_>>()
        });
        assert!(one == two && !one[0][0].is_null(), "{search}");
    }
}

#[test]
fn limits_hold_on_threads() {
    let record =
        run_on(HOPELESS, "solve tiles -s astar --heuristic manhattan --threads 2 --max-expanded 999 --json")
            .record(3);
    assert_eq!((&record["threads"], &record["stats"]["expanded"]), (&2.into(), &999.into()));
}

#[test]
fn a_strategy_with_no_threaded_form_says_so() {
    run("solve snake snake.txt --strategy dfs --threads 2")
        .assert_refused("it needs bfs, astar, idastar or widening-beam");
    for search in ["solve robot robot.txt", "compare snake snake.txt --strategies bfs,dfs"] {
        let ran = run(&format!("{search} --threads 2"));
        assert!(ran.code == 0 && ran.err.contains("on one thread"), "{}", ran.err);
    }
}

#[test]
fn threads_make_a_star_the_default_on_a_map() {
    let records = run("solve grid grid.map --threads 2 --json").records(0);
    assert_eq!((&records[0]["strategy"], &records[0]["threads"]), (&"astar".into(), &2.into()));
}

#[test]
fn an_absurd_number_of_threads_is_refused() {
    for count in ["0", "-1", "257", "1.5", "99999999999999999999"] {
        run(&format!("explore snake snake.txt --threads {count}")).assert_refused("limit of 256");
    }
}

#[cfg(not(feature = "cluster"))]
#[test]
fn a_build_without_clusters_says_how_to_get_them() {
    run("explore snake snake.txt --peers 127.0.0.1:1,127.0.0.1:2 --rank 0")
        .assert_refused("--features cluster");
}
