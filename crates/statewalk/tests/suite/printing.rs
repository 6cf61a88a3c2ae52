//! Outcomes as text and as data.

use statewalk::Reward;
use statewalk::prelude::*;
use statewalk::{PathOf, Stats};

use crate::graphs::Graph;

fn outcomes() -> [Outcome<Graph>; 4] {
    let graph = Graph::parse("S>A:1, A>G:2, S>G:9");
    let astar = AStar::new(Graph::estimate);
    [
        astar.solve(&graph),
        astar.solve(&Graph::parse("S>A:1")),
        astar.solve_within(&graph, &Limits::new().expanded(1)),
        WeightedAStar::new(Graph::estimate, 1.5).solve(&Graph::parse("S>G:2")),
    ]
    .map(Result::unwrap)
}

#[test]
fn an_outcome_prints_what_it_is_worth() {
    assert_eq!(
        outcomes().map(|outcome| outcome.to_string()),
        [
            "solved: cost 3 in 2 steps, proved cheapest (2 expanded)",
            "unsolvable (2 expanded)",
            "stopped: the limit on expansions was reached; no plan costs less than 1 (1 expanded)",
            "solved: cost 2 in 1 step, at most 1.5 times the cheapest (1 expanded)",
        ]
    );
}

#[test]
fn a_precision_cuts_the_cost_and_not_the_words() {
    let mut path = PathOf::<Graph<(u8, f64)>>::new(0);
    path.push(0, 1, (1, 2.0_f64.sqrt())).unwrap();
    let outcome = statewalk::Answer::solved(Solution::new(path, Guarantee::None), Stats::default());
    assert_eq!(format!("{outcome:.2}"), "solved: cost (1, 1.41) in 1 step, not proved optimal (0 expanded)");
}

#[cfg(feature = "serde")]
#[test]
fn an_outcome_serialises_with_only_the_keys_that_apply() {
    use serde_json::json;

    let data = outcomes().map(|outcome| {
        let mut data = serde_json::to_value(&outcome).unwrap();
        assert_eq!(
            data.as_object_mut().unwrap().remove("stats").unwrap()["expanded"],
            outcome.stats().expanded()
        );
        data
    });
    let solved = json!({"status": "solved", "guarantee": "cheapest", "cost": 3, "steps": 2, "actions": [0, 1],
        "states": [b'S', b'A', b'G'], "lower_bound": 3});
    let stopped = json!({"status": "stopped", "reason": "expansions", "lower_bound": 1,
        "partial_path": {"cost": 0, "steps": 0, "actions": [], "states": [b'S']}});
    assert_eq!(data[..3], [solved, json!({"status": "unsolvable"}), stopped]);
    assert_eq!(serde_json::to_value(outcomes()[3].solution()).unwrap()["factor"], 1.5);
}

#[test]
fn a_reward_has_a_value_and_an_upper_bound() {
    let coins = FnProblem::weighted(0, |&n| (n < 2).then_some((n + 1, Reward(4))), |&n| n == 2);
    let strategy = AStar::new(|_: &_, n: &u32| Reward(5 * (2 - n)));
    let solved = strategy.solve(&coins).unwrap();
    assert!(solved.to_string().starts_with("solved: value 8 in 2 steps, proved best"), "{solved}");
    let stopped = strategy.solve_within(&coins, &Limits::new().expanded(1)).unwrap();
    let bound = stopped.upper_bound().unwrap();
    assert!(stopped.to_string().contains(&format!("; no plan earns more than {bound} ")), "{stopped}");
    #[cfg(feature = "serde")]
    {
        let data = serde_json::to_value(&solved).unwrap();
        assert!(data["value"] == 8 && data["upper_bound"] == 8 && data.get("cost").is_none(), "{data}");
    }
}
