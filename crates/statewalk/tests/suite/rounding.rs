//! Guarantees hold where costs are rounded: for floats, tuples that hold them, and whole numbers too large for one.

use std::f32::consts::SQRT_2;
use std::fmt::Debug;
use std::time::Duration;

use proptest::prelude::*;
use statewalk::ScalarCost;
use statewalk::explore::{Explorer, PathCount, cheapest_first};
use statewalk::prelude::*;
use statewalk::table::DistanceTable;

use crate::graphs::{Graph, mix, node, random_graph, seeded};
use crate::strategies::{CHEAPEST, STORELESS, all_but, with_threads};

/// Each two steps of a half have a shortcut that is dearer by just under the tolerance of the cost so far.
fn ladder<C: Cost>(rungs: usize, tolerance: f64, cost: impl Fn(f64) -> C) -> Graph<C> {
    let rung = |n: usize| {
        let shortcut = cost(1.0 + n as f64 * 0.8 * tolerance);
        [(2 * n, 2 * n + 2, shortcut), (2 * n, 2 * n + 1, cost(0.5)), (2 * n + 1, 2 * n + 2, cost(0.5))]
    };
    Graph::new((0..rungs).flat_map(rung).collect(), 0, 2 * rungs)
}

fn assert_gains_do_not_add_up<C: ScalarCost + Debug + Send + Sync>(tolerance: f64, cost: impl Fn(f64) -> C) {
    const RUNGS: usize = 100;
    let mut graph = ladder(RUNGS, tolerance, &cost);
    // An exact estimate, and one that is zero where the shortcuts end, so that those are taken first.
    for is_exact in [true, false] {
        let left = |n: usize| if is_exact || n % 2 == 1 { (2 * RUNGS - n) as f64 / 2.0 } else { 0.0 };
        graph.estimates = (0..=2 * RUNGS).map(|n| cost(left(n))).collect();
        for (name, strategy) in with_threads(&STORELESS, Graph::estimate) {
            if CHEAPEST.contains(&name) {
                let outcome = strategy.solve(&graph).unwrap();
                assert!(outcome.cost().unwrap().ties(cost(RUNGS as f64)), "{name}: {:?}", outcome.cost());
            }
        }
    }
    let best = Explorer::new(&graph).best_paths().unwrap().into_found().unwrap();
    assert!(best.paths().all(|path| path.cost().ties(best.cost())));
}

#[test]
fn gains_within_the_tolerance_do_not_add_up() {
    assert_gains_do_not_add_up(1e-5, |cost| cost as f32);
    assert_gains_do_not_add_up(1e-9, |cost| cost);
}

#[test]
fn a_tuple_s_second_member_buys_nothing_within_the_tolerance() {
    let hops = ladder(100, 1e-9, |cost| (cost, 1_u32));
    assert!(Dijkstra::new().solve(&hops).unwrap().cost().unwrap().0.ties(100.0));
}

/// In an `f32` nearly every way to a cell of this maze has another rounding error.
#[test]
fn repairing_tiny_gains_expands_few_states_again() {
    const SIDE: i32 = 150;
    let is_free = |(x, y): (i32, i32)| {
        (0..SIDE).contains(&x)
            && (0..SIDE).contains(&y)
            && (x != SIDE - 9 || y < 3)
            && !mix((x * SIDE + y) as u64).is_multiple_of(19)
    };
    let steps = |&(x, y): &(i32, i32)| {
        let around = (-1..=1).flat_map(move |dx| (-1..=1).map(move |dy| ((x + dx, y + dy), dx * dy != 0)));
        around
            .filter(|step| is_free(step.0))
            .map(|(next, is_diagonal)| (next, if is_diagonal { SQRT_2 } else { 1.0 }))
    };
    let maze = FnProblem::weighted((1, 1), steps, |&(x, y)| x == SIDE - 1 && y > SIDE / 2);
    let octile = |_: &_, &(x, y): &(i32, i32)| {
        let (across, down) = ((SIDE - 1 - x) as f32, (SIDE / 2 + 1 - y).max(0) as f32);
        across.max(down) + (SQRT_2 - 1.0) * across.min(down)
    };
    let (found, cheapest) = (AStar::new(octile).solve(&maze).unwrap(), Dijkstra::new().solve(&maze).unwrap());
    assert!(found.cost().unwrap().ties(cheapest.cost().unwrap()));
    assert!(found.stats().expanded() < 2 * found.stats().stored(), "{:?}", found.stats());
}

#[test]
fn subnormal_costs_are_not_rounded_to_zero() {
    let graph = Graph::<f64>::parse("S>G:9e-320, S>A:1e-320, A>G:1e-320");
    for (name, strategy) in with_threads(&[], Graph::estimate) {
        if CHEAPEST.contains(&name) || name == "weighted-astar" {
            assert_eq!(strategy.solve(&graph).unwrap().cost(), Some(2e-320), "{name}");
        }
    }
}

/// Costs of tenths and a whole number, against the same in whole numbers alone.
fn check_tuples<C: Cost + Debug>(exact: &Graph<(u32, u32)>, cost: impl Fn((u32, u32)) -> C) {
    let edges = exact.edges.iter().map(|&(from, to, step)| (from, to, cost(step))).collect();
    let noisy = Graph { starts: exact.starts.clone(), goals: exact.goals.clone(), ..Graph::new(edges, 0, 0) };
    let agree = |found: Option<C>, expected: Option<(u32, u32)>| {
        assert!(found.zip(expected).map_or(found.is_none() && expected.is_none(), |(a, b)| a.ties(cost(b))));
    };
    let strategies: [&dyn SearchStrategy<Graph<C>>; 4] = [
        &Dijkstra::new(),
        &AStar::new(Graph::estimate),
        &IdaStar::new(Graph::estimate),
        &BidirectionalAStar::without_heuristics(),
    ];
    for strategy in strategies {
        agree(strategy.solve(&noisy).unwrap().cost(), Dijkstra::new().solve(exact).unwrap().cost());
    }
    let distances = Explorer::new(exact).distances().unwrap().into_found();
    assert_eq!(cheapest_first(&noisy).count(), distances.len());
    cheapest_first(&noisy).flatten().for_each(|(node, found)| agree(Some(found), distances.get(&node)));
    let tables = (
        DistanceTable::build(&noisy.abstraction(8)).unwrap(),
        DistanceTable::build(&exact.abstraction(8)).unwrap(),
    );
    (0..8).for_each(|node| agree(tables.0.get(&node), tables.1.get(&node)));
    let counts: [Option<PathCount>; 2] = [
        Explorer::new(&noisy).best_paths().unwrap().found().as_ref().map(|best| best.count()),
        Explorer::new(exact).best_paths().unwrap().found().as_ref().map(|best| best.count()),
    ];
    assert_eq!(counts[0], counts[1]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn noise_in_a_float_leaves_the_choice_to_the_next_member(graph in random_graph(8, 24, (0..8_u32, 0..50_u32))) {
        check_tuples(&graph, |(tenths, whole)| (f64::from(tenths) / 10.0, whole));
        check_tuples(&graph, |(tenths, whole)| (0_u8, tenths as f32 / 10.0, whole));
    }
}

#[test]
fn noise_does_not_outrank_a_second_member_that_arrives_by_a_free_step() {
    let (s, a, b, g) = (node('S'), node('A'), node('B'), node('G'));
    let edges = vec![(s, g, (0.3, 100)), (s, a, (0.1, 0)), (a, b, (0.2, 0)), (b, g, (0.0, 0))];
    assert_eq!(Dijkstra::new().solve(&Graph::new(edges, s, g)).unwrap().cost().unwrap().1, 0);
}

/// A direct step of `large` and `excess`, beside a way of `large` whose estimate is exact.
fn near_tie<C: Cost>(large: u64, excess: u64, cost: impl Fn(u64) -> C) -> Graph<C> {
    let (s, a, g) = (node('S'), node('A'), node('G'));
    Graph::new(vec![(s, g, cost(large + excess)), (s, a, cost(0)), (a, g, cost(large))], s, g)
        .with_estimate('A', cost(large))
}

#[test]
fn a_weight_s_promise_is_exact_for_large_whole_costs() {
    for large in [1 << 40, (1 << 61) - 1] {
        let graph = near_tie(large, 1, |cost| cost);
        assert_eq!(WeightedAStar::new(Graph::estimate, 1.0).solve(&graph).unwrap().cost(), Some(large));
        let times = near_tie(large, 1, Duration::from_nanos);
        let found = WeightedAStar::new(Graph::estimate, 1.0).solve(&times).unwrap().cost();
        assert_eq!(found, Some(Duration::from_nanos(large)));

        let first =
            AnytimeAStar::new(Graph::estimate, 2.0).solve_within(&graph, &Limits::new().expanded(1)).unwrap();
        let guarantee = first.solution().unwrap().guarantee();
        assert!(first.cost() == Some(large + 1) && guarantee.factor() > Some(1.0));
        assert_eq!(guarantee.to_string(), "at most 1.001 times the cheapest");

        let over_twice = near_tie(large, large + 1, |cost| cost);
        for (name, strategy) in all_but(&[], Graph::estimate) {
            if name.ends_with("astar") {
                assert_eq!(strategy.solve(&over_twice).unwrap().cost(), Some(large), "{name}");
            }
        }
        assert_eq!(WeightedAStar::new(Graph::estimate, 2.0).solve(&over_twice).unwrap().cost(), Some(large));
    }
}
