//! The strategy that a stopped search advises gets further.

use crate::run::{HOPELESS, Ran, run, run_on};

fn advised(ran: &Ran) -> Vec<&str> {
    assert_eq!(ran.code, 3, "{}", ran.err);
    let names = ran.err.lines().find_map(|line| Some(line.split_once("try --strategy ")?.1));
    names
        .into_iter()
        .flat_map(|names| names.split([' ', ',']))
        .filter(|name| !matches!(*name, "" | "or"))
        .collect()
}

#[test]
fn what_is_advised_for_a_floor_fits_the_memory() {
    let floor = run("generate robot --size 30 --seed 1").out;
    let solve = |strategy: &str| run_on(&floor, &format!("solve robot -s {strategy} --memory-limit 30M"));
    let stopped = solve("bfs");
    assert_eq!(advised(&stopped), ["dirt-to-dirt", "nearest"]);
    assert_eq!(solve("nearest").code, 0);
}

#[test]
fn nothing_is_advised_where_the_plan_itself_does_not_fit() {
    let floor = run("generate robot --size 300 --density 0.9 --seed 1").out;
    for strategy in ["dirt-to-dirt", "nearest", "dfs-sweep", "bfs"] {
        let ran = run_on(&floor, &format!("solve robot -s {strategy} --memory-limit 30M"));
        assert_eq!(advised(&ran), [""; 0]);
        assert!(ran.err.contains("a larger --memory-limit"), "{}", ran.err);
    }
}

#[test]
fn no_two_strategies_advise_each_other() {
    let solve = |flags: &str| {
        run_on(HOPELESS, &format!("solve tiles --heuristic manhattan --memory-limit 30M {flags}"))
    };
    assert_eq!(advised(&solve("-s weighted-astar --weight 1.01")), ["idastar", "beam"]);
    assert_eq!(advised(&solve("-s beam --width 10000000")), ["idastar"]);
}

#[test]
fn deepening_on_a_map_advises_a_strategy_that_solves_it() {
    for flags in
        ["-s idastar --max-expanded 5000", "-s idastar --time-limit 20ms", "-s iddfs --max-expanded 5000"]
    {
        let wall = format!("{0}{0}@{0}{0}\n", ".".repeat(10)).repeat(40) + &".".repeat(41);
        let solve = |flags: &str| run_on(&wall, &format!("solve grid --from 0,0 --to 40,0 {flags}"));
        let stopped = solve(flags);
        let [other] = advised(&stopped)[..] else { panic!("{}", stopped.err) };
        assert_eq!(solve(&format!("-s {other} --max-expanded 5000")).code, 0);
    }
    let tiles = run_on(HOPELESS, "solve tiles -s idastar --heuristic manhattan --max-expanded 5000");
    assert_eq!(advised(&tiles), [""; 0]);
}
