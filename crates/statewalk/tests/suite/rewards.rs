//! Maximising, against brute force.

use proptest::prelude::*;
use statewalk::Reward;
use statewalk::check::{Checker, FaultKind};
use statewalk::compare::Comparison;
use statewalk::explore::Explorer;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;
use statewalk::strategy::{BranchAndBound, WideningBeam};
use statewalk::table::DistanceTable;
use statewalk::{Observer, ScalarCost, verify};

use crate::graphs::{Graph, node, random_graph, seeded};
use crate::strategies::{Named, with_threads};

fn maximisers<'a, T: ScalarCost + 'a>() -> [Named<'a, Graph<Reward<T>>>; 3] {
    [
        ("astar", Box::new(AStar::new(Graph::estimate))),
        ("branch-and-bound", Box::new(BranchAndBound::new(Graph::estimate))),
        ("widening-beam", Box::new(WideningBeam::new(Graph::estimate))),
    ]
}

/// A graph of rewards, with this upper bound at every node.
fn rewards<T: ScalarCost + std::str::FromStr<Err: std::fmt::Debug>>(
    text: &str,
    bound: T,
) -> Graph<Reward<T>> {
    let edges =
        Graph::<T>::parse(text).edges.into_iter().map(|(from, to, reward)| (from, to, Reward(reward)));
    Graph { estimates: vec![Reward(bound); 128], ..Graph::new(edges.collect(), node('S'), node('G')) }
}

/// The most that any way from `from` to a goal earns, in a graph without cycles.
fn most(graph: &Graph<i32>, from: usize) -> Option<i32> {
    let onwards = graph
        .edges
        .iter()
        .filter(|edge| edge.0 == from)
        .filter_map(|edge| Some(edge.2 + most(graph, edge.1)?));
    onwards.chain(graph.goals.contains(&from).then_some(0)).max()
}

fn check<T: ScalarCost + std::fmt::Debug>(exact: &Graph<i32>, slack: &[i32], reward: impl Fn(i32) -> T) {
    let best = exact.starts.iter().filter_map(|&start| most(exact, start)).max().map(&reward);
    let edges = exact.edges.iter().map(|&(from, to, step)| (from, to, Reward(reward(step)))).collect();
    let estimates =
        (0..slack.len()).map(|node| Reward(reward(most(exact, node).unwrap_or(0) + slack[node]))).collect();
    let graph = Graph {
        starts: exact.starts.clone(),
        goals: exact.goals.clone(),
        estimates,
        ..Graph::new(edges, 0, 0)
    };
    let is_at_most = |a: T, b: T| a.to_f64() <= b.to_f64() + 1e-9;
    Checker::new(&graph).heuristic(Graph::estimate).allow_inconsistent().run().assert_ok();
    for graph in graph.on_both_stores() {
        for (name, strategy) in maximisers() {
            let (mut run, mut values) = (Run::new(&strategy, &graph), Vec::new());
            let mut observer = Observer::new().on_solution(|found| values.push(found.cost()));
            let outcome = loop {
                let outcome = run.resume_observed(&Limits::new().expanded(1), &mut observer).unwrap();
                assert!(
                    best.zip(outcome.upper_bound()).is_none_or(|(best, bound)| is_at_most(best, bound)),
                    "{name}"
                );
                if run.is_finished() {
                    break outcome;
                }
                assert!(
                    outcome.solution().is_none_or(|found| found.guarantee() == Guarantee::None),
                    "{name}"
                );
            };
            drop(observer);
            assert!(values.is_sorted_by(|earlier, later| later <= earlier), "{name}: {values:?}");
            assert_eq!(outcome.is_unsolvable(), best.is_none(), "{name}");
            if let Some((solution, best)) = outcome.solution().zip(best) {
                assert!(
                    is_at_most(best, solution.value()) && solution.guarantee() == Guarantee::Best,
                    "{name}"
                );
                assert!(
                    solution.actions().is_empty() || verify(&graph, solution.actions()).is_ok(),
                    "{name}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// With penalties, goals that lead on to better goals, and bounds that are inconsistent.
    #[test]
    fn the_best_plan_and_every_bound_on_the_way_are_true(
        mut graph in random_graph(9, 26, -5..20),
        slack in prop::collection::vec(0..15, 9),
    ) {
        graph.edges.retain(|edge| edge.0 != edge.1);
        graph.edges.iter_mut().for_each(|edge| (edge.0, edge.1) = (edge.0.min(edge.1), edge.0.max(edge.1)));
        check(&graph, &slack, |reward| reward);
        check(&graph, &slack, |reward| f64::from(reward) / 8.0);
    }
}

#[test]
fn a_cycle_that_earns_is_an_error_and_one_that_does_not_is_harmless() {
    for (name, strategy) in maximisers() {
        for cycle in ["S>A:1, A>S:1, S>G:5", "S>S:1, S>G:5", "S>G:5, G>A:2, A>B:0, B>G:-1"] {
            assert_eq!(strategy.solve(&rewards(cycle, 100)).unwrap_err(), SearchError::RewardCycle, "{name}");
            assert!(Checker::new(&rewards(cycle, 100)).run().fault(FaultKind::RewardCycle).is_some());
        }
        assert_eq!(
            strategy.solve(&rewards("S>A:3, A>S:-3, A>G:1, S>G:2", 100)).unwrap().value(),
            Some(4),
            "{name}"
        );
    }
    let unchecked = BranchAndBound::new(Graph::estimate).check_cycles(false);
    let outcome =
        unchecked.solve_within(&rewards("S>A:1, A>S:1, S>G:5", 100), &Limits::new().expanded(500)).unwrap();
    assert_eq!(outcome.stop_reason(), Some(StopReason::Expansions));
}

#[test]
fn an_overflow_is_an_error_in_a_plan_and_harmless_in_a_bound() {
    for (name, strategy) in maximisers() {
        let too_much = rewards("S>A:200, A>G:100, S>G:250", u8::MAX);
        assert_eq!(strategy.solve(&too_much).unwrap_err(), SearchError::CostOverflow, "{name}");
        assert_eq!(
            strategy.solve(&rewards("S>G:150, S>A:100, A>G:100", u8::MAX)).unwrap().value(),
            Some(200),
            "{name}"
        );
    }
    for (name, strategy) in maximisers() {
        let unbounded = rewards("S>G:1.5, S>A:1, A>G:1", f64::INFINITY);
        assert_eq!(strategy.solve(&unbounded).unwrap().value(), Some(2.0), "{name}");
        assert_eq!(strategy.solve(&rewards("S>G:NaN", 9.0)).unwrap_err(), SearchError::InvalidCost, "{name}");
    }
}

#[test]
fn a_bound_that_is_too_low_is_refuted_by_the_plan_or_the_checker() {
    let graph = rewards("S>G:5, S>A:1, A>G:9", 0);
    for (name, strategy) in maximisers() {
        let outcome = strategy.solve(&graph).unwrap();
        let refuted = outcome.overestimate().map(|it| (it.estimate(), it.actual() < Reward(0)));
        assert_eq!((refuted, outcome.upper_bound()), (Some((Some(Reward(0)), true)), None), "{name}");
        assert_eq!(outcome.solution().unwrap().guarantee(), Guarantee::None, "{name}");
    }
    let report = Checker::new(&graph).heuristic(Zero::new()).run();
    let fault = report.fault(FaultKind::BoundTooLow).unwrap();
    assert_eq!((*fault.state(), fault.expected()), (node('S'), Some(Reward(10))));
    assert!(fault.to_string().contains("at least 10"), "{fault}");
}

#[test]
fn whatever_relies_on_sums_that_only_get_worse_refuses_rewards() {
    let graph = rewards("S>G:1, S>A:0, A>B:1, B>G:1", 2);
    for (name, strategy) in with_threads(&[], Graph::estimate) {
        match strategy.solve(&graph) {
            Ok(outcome) => {
                let solution = outcome.solution().unwrap();
                assert!(
                    solution.value() == 2
                        || matches!(solution.guarantee(), Guarantee::None | Guarantee::FewestSteps),
                    "{name}"
                );
            }
            Err(error) => assert!(error.to_string().contains("cannot maximise"), "{name}: {error}"),
        }
    }
    assert!(Explorer::new(&graph).distances().is_err() && Explorer::new(&graph).best_paths().is_err());
    assert!(DistanceTable::build(&graph.abstraction(128)).is_err());
    let mixed = FnProblem::weighted(0, |&n| [(n + 1, (Reward(1), 1))], |&n| n == 1);
    assert_eq!(Bfs::new().solve(&mixed).unwrap_err(), SearchError::InvalidCost);
}

#[test]
fn a_comparison_speaks_of_values() {
    let graph = rewards("S>G:5, S>A:1, A>G:9", 10);
    let blind = |_: &_, &at: &usize| Reward(if at == node('S') { 10 } else { 0 });
    let report = Comparison::new()
        .strategy("astar", AStar::new(Graph::estimate))
        .strategy("blind", AStar::new(blind))
        .run(&graph);
    let table = report.to_string();
    assert!(
        ["value", "-50.0%", "claims the best plan, but astar found a better one"]
            .iter()
            .all(|words| table.contains(words)),
        "{table}"
    );
    #[cfg(feature = "serde")]
    {
        let row = &serde_json::to_value(&report).unwrap()[0];
        assert!(
            row["value"] == 10
                && row["upper_bound"] == 10
                && row["guarantee"] == "best"
                && row.get("cost").is_none()
        );
    }
}
