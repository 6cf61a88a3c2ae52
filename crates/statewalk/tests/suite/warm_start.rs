//! Every strategy, started from a known plan or bound.

use proptest::prelude::*;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;

use crate::graphs::{Graph, node, seeded};
use crate::oracle::{cheapest, informed};
use crate::strategies::{CHEAPEST, with_threads};

/// Those that drop the states which cannot beat what is known.
const PRUNING: [&str; 6] =
    ["dijkstra", "astar", "anytime-astar", "idastar", "branch-and-bound", "widening-beam"];

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn from_a_plan_the_answer_is_never_worse_and_its_guarantee_is_true(graph in informed(9, 22, 9)) {
        let Some(first) = Dfs::new().solve(&graph)?.into_solution() else { return Ok(()) };
        let optimal = Dijkstra::new().solve(&graph)?.into_solution().unwrap();
        for (graph, given) in graph.on_both_stores().iter().flat_map(|graph| [(graph, &first), (graph, &optimal)]) {
            for (name, strategy) in with_threads(&["zero-one-bfs"], Graph::estimate) {
                let outcome = WarmStart::from_plan(strategy, given.path().clone()).solve(graph)?;
                let plan = outcome.solution().unwrap();
                prop_assert!(plan.cost() <= given.cost() && outcome.lower_bound() <= Some(optimal.cost()), "{name}");
                prop_assert!(plan.guarantee().is_optimal() || !CHEAPEST.contains(&name), "{name}");
                let factor = plan.guarantee().factor().or(plan.guarantee().is_optimal().then_some(1.0));
                prop_assert!(factor.is_none_or(|it| plan.cost() as f64 <= it * optimal.cost() as f64), "{name}");
            }
        }
    }

    #[test]
    fn a_bound_is_beaten_or_proved_unbeatable(graph in informed(9, 22, 9), bound in 0..14_u64) {
        let optimum = cheapest(&graph, |step| step);
        for (name, strategy) in with_threads(&["zero-one-bfs"], Graph::estimate) {
            let outcome = WarmStart::from_bound(strategy, bound).solve(&graph)?;
            let better = optimum.filter(|&cost| cost < bound);
            prop_assert!(outcome.cost().is_none_or(|cost| cost < bound), "{name}");
            prop_assert!(!outcome.is_unsolvable() || optimum.is_none(), "{name}");
            prop_assert!(outcome.cost() == better || !CHEAPEST.contains(&name), "{name}");
            if outcome.stop_reason() == Some(StopReason::Bound) {
                prop_assert_eq!((better, outcome.lower_bound()), (None, Some(bound)), "{}", name);
            } else {
                prop_assert!(better.is_some() || !PRUNING.contains(&name), "{name}: {outcome}");
            }
        }
    }
}

#[test]
fn no_state_is_stored_that_cannot_beat_the_bound() {
    let mut edges: Vec<_> = (2..2000).map(|far| (0, far, 50_u32)).collect();
    edges.push((0, 1, 7));
    let graph = Graph::new(edges, 0, 1);
    for (name, strategy) in
        with_threads(&[], Graph::estimate).into_iter().filter(|it| PRUNING.contains(&it.0))
    {
        let outcome = WarmStart::from_bound(strategy, 50).solve(&graph).unwrap();
        assert!(outcome.cost() == Some(7) && outcome.stats().stored() < 10, "{name}: {:?}", outcome.stats());
    }
    let pruned = || AStar::new(Graph::estimate).pruned_by(dominance::by(|&at: &usize| at, |_, _| true));
    let peak = |bound| WarmStart::from_bound(pruned(), bound).solve(&graph).unwrap().stats().peak_bytes();
    assert!(4 * peak(50) < peak(51));
}

#[test]
fn a_given_plan_that_refutes_the_heuristic_is_not_proved() {
    let graph = Graph::<u32>::parse("S>G:10, S>A:1, A>G:1").with_estimate('S', 11);
    for (name, strategy) in
        with_threads(&["dijkstra"], Graph::estimate).into_iter().filter(|it| PRUNING.contains(&it.0))
    {
        let outcome = WarmStart::from_plan(strategy, verify(&graph, &[0]).unwrap()).solve(&graph).unwrap();
        assert_eq!(outcome.overestimate().map(|it| *it.state()), Some(node('S')), "{name}");
        assert_eq!((outcome.solution().unwrap().guarantee(), outcome.lower_bound()), (Guarantee::None, None));
    }
}

#[test]
fn a_plan_is_replayed_on_the_problem_as_it_is_now() {
    let before = Graph::<u32>::parse("S>A:1, A>G:1");
    let strategy = WarmStart::from_plan(Dijkstra::new(), verify(&before, &[0, 1]).unwrap());
    let stopped =
        strategy.solve_within(&Graph::parse("S>A:4, A>G:4, S>G:5"), &Limits::new().expanded(0)).unwrap();
    assert_eq!((stopped.cost(), stopped.is_solved()), (Some(8), false));

    let error = |graph: Graph| strategy.solve(&graph).unwrap_err().to_string();
    assert!(error(Graph::parse("S>A:1, S>G:1")).contains("step 2"));
    assert!(error(Graph { starts: vec![node('A')], ..before.clone() }).contains("start"));
    assert!(error(Graph { goals: vec![node('A')], ..before.clone() }).contains("goal"));
    assert!(error(Graph { dead_ends: vec![node('A')], ..before }).contains("is_dead_end"));
    assert!(WarmStart::from_bound(Dijkstra::new(), f64::NAN).solve(&Graph::parse("S>G:1")).is_err());
}

#[test]
fn an_overflow_cannot_beat_a_known_plan() {
    let graph = Graph::<u8>::parse("S>G:250, S>A:200, A>G:100");
    for (name, strategy) in
        with_threads(&[], Graph::estimate).into_iter().filter(|it| CHEAPEST.contains(&it.0))
    {
        let outcome = WarmStart::from_plan(strategy, verify(&graph, &[0]).unwrap()).solve(&graph);
        assert_eq!(outcome.map(|it| it.lower_bound()), Ok(Some(250)), "{name}");
    }
}

#[test]
fn a_reward_is_beaten_by_a_higher_one() {
    let steps =
        |&n: &u32| [(1, n + 1, Reward(2_u32)), (2, n + 2, Reward(3))].into_iter().filter(|step| step.1 <= 4);
    let (chain, bound) = (
        FnProblem::with_actions(0, steps, |&n| n == 4),
        heuristic::from_state(|n: &u32| Reward(3 * (4 - n))),
    );
    let strategies = || -> [Box<dyn SearchStrategy<_>>; 3] {
        [
            Box::new(AStar::new(bound)),
            Box::new(BranchAndBound::new(bound)),
            Box::new(WideningBeam::new(bound)),
        ]
    };
    for given in [&[2, 2][..], &[1; 4]] {
        for strategy in strategies() {
            let outcome =
                WarmStart::from_plan(strategy, verify(&chain, given).unwrap()).solve(&chain).unwrap();
            assert_eq!(
                (outcome.value(), outcome.solution().unwrap().guarantee()),
                (Some(8), Guarantee::Best)
            );
        }
    }
    for strategy in strategies() {
        let outcome = WarmStart::from_bound(strategy, Reward(9)).solve(&chain).unwrap();
        assert_eq!((outcome.stop_reason(), outcome.upper_bound()), (Some(StopReason::Bound), Some(9)));
    }
}

#[test]
fn a_bound_ends_a_search_of_an_endless_problem() {
    let endless = FnProblem::new(0_u32, |&n| [n + 1], |_| false);
    let mut run = Run::new(&WarmStart::from_bound(AStar::new(Zero::new()), 20), &endless);
    assert_eq!(run.resume(&Limits::new().expanded(1000)).unwrap().stop_reason(), Some(StopReason::Bound));
    assert!(run.is_finished());
}
