//! Rewards and dominance, through the knapsack and the tours.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::{Ran, built, first_words, full, run};

static KNAPSACK: LazyLock<PathBuf> = LazyLock::new(|| built("knapsack", "knapsack", "main.rs"));
static TSPTW: LazyLock<PathBuf> = LazyLock::new(|| built("tsptw", "tsptw", "main.rs"));

/// The best is 11, from the last two, and the bound at the start is 12.
fn knapsack(arguments: &str) -> Ran {
    run(Command::new(&*KNAPSACK), "3 10\n8 6\n6 5\n5 5\n", arguments)
}

#[test]
fn a_reward_has_its_own_words_and_keys() {
    let ran = knapsack("solve in --json -s branch-and-bound");
    let keys = ["value", "upper_bound", "guarantee", "cost", "lower_bound"];
    assert_eq!(ran.values(&keys), json!([11, 11, "best", null, null]));
    let better = &ran.values(&["solutions"])[0];
    assert_eq!([&better[0]["value"], &better[1]["value"]], [8, 11]);
    assert!(ran.err.contains("a plan of value 8: not proved"), "{ran:?}");
    assert!(knapsack("solve in --svg out").written.contains("value 11 in 3 steps, proved best"));
    assert_eq!(
        knapsack("compare in -s astar --json").values(&["best_value", "best_cost"]),
        json!([11, null])
    );
    assert!(knapsack("solve in in").out.starts_with("instance      value"));
}

#[test]
fn the_knapsack_says_which_column_it_took_for_which() {
    let [usual, swapped] =
        ["", " --columns weight-profit"].map(|flag| knapsack(&format!("solve in --cost-only{flag}")));
    assert!(usual.out == "11\n" && usual.err.contains("its profit and then its weight"), "{usual:?}");
    assert!(swapped.out == "6\n" && swapped.err.contains("its weight and then its profit"), "{swapped:?}");
}

#[test]
fn a_stop_keeps_the_best_plan_and_a_bound() {
    let ran = knapsack("solve in -s widening-beam --max-expanded 4");
    assert_eq!(ran.code, Some(3));
    assert!(ran.out.contains("value 8 in 3 steps, not proved"), "{ran:?}");
    let compared = knapsack("compare in -s widening-beam --max-expanded 4").out.replace('\n', " ");
    assert!(compared.contains("value 8, from widening-beam, and no plan earns more than 11"), "{compared}");
    assert!(ran.out.contains("no plan earns more than 11, so this is within 27.3% of the best"), "{ran:?}");
}

#[test]
fn only_the_strategies_that_suit_are_offered() {
    assert_eq!(
        first_words(&knapsack("list").out).join(" "),
        "Strategies: bfs astar dfs iddfs branch-and-bound widening-beam Heuristics: dantzig"
    );
    knapsack("solve in -s dijkstra").assert_refused("dijkstra needs a cost to minimise");
    assert!(!knapsack("solve --help").out.contains("--weight"));
    assert!(knapsack("compare in").out.contains("branch-and-bound"));
    assert!(!full("9", "compare in").out.contains("branch-and-bound"));
    assert_eq!(full("9", "solve in -s branch-and-bound --cost-only").out, "2.5\n");
}

#[test]
fn a_dominance_saves_work_at_the_same_cost_and_can_be_left_out() {
    let tsptw = |arguments| run(Command::new(&*TSPTW), include_str!("../../tsptw/deliveries.txt"), arguments);
    let both = tsptw("compare in -s dijkstra --compare-dominance --json").out;
    let rows: Vec<Value> = both.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&rows[0]["dominance"], &rows[1]["dominance"]], [true, false]);
    assert_eq!(rows[0]["cost"].as_f64().unwrap(), rows[1]["cost"]);
    assert!(rows[0]["stats"]["expanded"].as_u64() < rows[1]["stats"]["expanded"].as_u64());
    assert!(tsptw("compare in -s astar --compare-dominance --csv").out.contains(",astar:no-dominance,"));

    let keys = ["strategy", "dominance", "guarantee"];
    assert_eq!(tsptw("solve in --json").values(&keys), json!(["widening-beam", true, "cheapest"]));
    assert_eq!(
        tsptw("solve in --json --no-dominance").values(&keys),
        json!(["widening-beam", false, "cheapest"])
    );
    tsptw("solve in -s iddfs --no-dominance").assert_refused("does not apply to iddfs");
    full("9", "solve in --no-dominance").assert_refused("applies to no strategy of reach");
    assert!(!full("", "compare --help").out.contains("dominance"));
}
