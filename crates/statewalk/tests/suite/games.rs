//! The nearest reachable state, flow fields, and the searches that begin in a ring of buckets and outgrow it.

use std::cell::RefCell;

use proptest::prelude::*;
use statewalk::explore::Explorer;
use statewalk::prelude::*;
use statewalk::{BothEnds, Observer, heuristic};

use crate::graphs::{Graph, Plane, mix, random_graph, seeded};
use crate::oracle::distances;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_nearest_path_is_the_cheapest_to_the_smallest_estimate(
        graph in random_graph(12, 30, 0..9_u64),
        estimates in prop::collection::vec(0..4_u64, 12),
    ) {
        let graph = Graph { goals: Vec::new(), estimates, ..graph };
        let reachable = distances(graph.edges.iter().copied(), &graph.starts);
        let expected = reachable.iter().map(|(node, &cost)| (graph.estimate(node), cost)).min();
        let nearest = |strategy: &dyn SearchStrategy<Graph<u64>>| {
            let outcome = strategy.solve(&graph).unwrap();
            assert!(outcome.is_unsolvable() && outcome.solution().is_none() && outcome.partial_path().is_none());
            outcome.nearest_path().map(|path| (graph.estimate(path.end()), path.cost()))
        };
        prop_assert_eq!(nearest(&AStar::new(Graph::estimate)), expected);
        prop_assert_eq!(nearest(&Dijkstra::new()), None);
        let (weighted, anytime) = (WeightedAStar::new(Graph::estimate, 2.0), AnytimeAStar::new(Graph::estimate, 2.0));
        for found in [nearest(&Greedy::new(Graph::estimate)), nearest(&weighted), nearest(&anytime)] {
            prop_assert_eq!(found.map(|found| found.0), expected.map(|expected| expected.0));
        }
    }

    #[test]
    fn a_flow_field_leads_every_state_to_a_goal_at_the_cheapest_cost(
        graph in random_graph(12, 30, 0..9_u64),
        bound in 0..40_u64,
    ) {
        let to_goal = distances(graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)), &graph.goals);
        for graph in graph.on_both_stores() {
            let field = Explorer::new(&graph).flow_field_within(bound).unwrap().into_found();
            prop_assert!(field.iter().map(|(_, cost)| cost).is_sorted());
            for node in 0..12 {
                prop_assert_eq!(field.cost(&node), to_goal.get(&node).copied().filter(|&cost| cost <= bound));
                let (mut at, mut total) = (node, 0);
                for (&action, &next) in field.steps_from(&node) {
                    prop_assert_eq!(field.next(&at), Some((&action, &next)));
                    prop_assert_eq!((graph.edges[action].0, graph.edges[action].1), (at, next));
                    (at, total) = (next, total + graph.edges[action].2);
                }
                prop_assert_eq!(field.cost(&node).map(|_| (graph.is_goal(&at), total)), field.cost(&node).map(|cost| (true, cost)));
            }
        }
    }
}

#[test]
fn a_flow_field_that_is_stopped_is_true_as_far_as_it_goes() {
    let exploration =
        Explorer::new(&Plane::room(30)).limits(Limits::new().expanded(50)).flow_field().unwrap();
    assert_eq!(
        (exploration.stop_reason(), exploration.found().iter().len()),
        (Some(StopReason::Expansions), 50)
    );
    assert!(exploration.found().iter().all(|(&(row, column), cost)| cost as i32 == 58 - row - column));
}

#[test]
fn a_flow_field_refuses_steps_that_cost_another_amount_backwards() {
    let tolls = [1, 5, 1];
    let steps =
        |&at: &usize| (0..3_usize).filter(move |next| next.abs_diff(at) == 1).map(|next| (next, tolls[next]));
    let problem = BothEnds::new(FnProblem::weighted(0, steps, |&at| at == 2), [2]);
    let error = Explorer::new(&problem).flow_field().unwrap_err();
    assert!(matches!(error, SearchError::OneWayStep { costs_differ: true, .. }), "{error}");
}

/// Whatever ends the ring's part in a search, each state is still expanded once and in order of cost.
#[test]
fn a_search_outgrows_the_ring_without_a_trace() {
    type Steps = fn(u32) -> Vec<(u32, u64)>;
    let kinds: [(&str, Steps); 5] = [
        ("a dear step", |n| vec![(n + 1, if n == 500 { 256 } else { 255 }), (n + 2, 255)]),
        ("a wide step", |n| (1..if n == 500 { 100 } else { 3 }).map(|gap| (n + gap, gap.into())).collect()),
        ("a wide frontier", |n| (1..4).map(|k| (3 * n + k, 1 + mix((n + k).into()) % 3)).collect()),
        ("many states", |n| vec![(n + 1, 1), (n + 2, 3)]),
        ("costs beyond 32 bits", |n| vec![(n + 1, if n == 9 { 1 << 32 } else { 1 })]),
    ];
    for (name, steps) in kinds {
        let len = if name == "many states" { 40_000 } else { 5000 };
        let next = |&n: &u32| steps(n).into_iter().filter(|step| step.0 < len);
        let costs = pathfinding::prelude::dijkstra_all(&0, next);
        let mut order = Vec::new();
        let mut observer = Observer::new().on_expand(|n| order.push(costs.get(n).map_or(0, |found| found.1)));
        let outcome = Dijkstra::new().solve_observed(
            &FnProblem::weighted(0, next, |_| false),
            &Limits::new(),
            &mut observer,
        );
        drop(observer);
        assert!(outcome.unwrap().is_unsolvable() && order.is_sorted(), "{name}");
        assert_eq!(order.len(), costs.len() + 1, "{name}");
    }
}

#[test]
fn of_parallel_steps_a_plan_takes_the_first_of_the_cheapest() {
    let graph = Graph::<u32>::parse("S>A:3, S>A:2, S>A:2, A>G:1, A>G:1, A>G:4");
    for graph in graph.on_both_stores() {
        for strategy in
            [&Bfs::new() as &dyn SearchStrategy<_>, &Dijkstra::new(), &AStar::new(Graph::estimate)]
        {
            let solution = strategy.solve(&graph).unwrap().into_solution().unwrap();
            assert_eq!((solution.actions(), solution.cost()), (&[1, 3][..], 3));
        }
    }
}

#[test]
fn the_largest_estimate_can_be_queued() {
    let graph = Graph::parse("S>A:0, A>B:0").with_estimate('S', u32::MAX).with_estimate('A', u32::MAX);
    assert_eq!(AStar::new(Graph::estimate).solve(&graph).unwrap().stats().expanded(), 3);
}

#[test]
fn a_goal_is_not_lost_when_memory_runs_out_beside_it() {
    let fan = FnProblem::new(0, |&n| [n + 1, n + 2], |&n| n == 1)
        .with_heap_bytes(|&n| if n == 2 { 1 << 20 } else { 0 });
    let mut run = Run::new(&Bfs::new(), &fan);
    let _ = run.resume(&Limits::new().memory(100_000)).unwrap();
    assert_eq!(run.resume(&Limits::new().expanded(10)).unwrap().cost(), Some(1));
}

#[test]
fn a_star_does_not_call_the_heuristic_while_the_problem_lists_steps() {
    let shared = RefCell::new(());
    let steps = |&n: &u32| {
        let borrowed = shared.borrow_mut();
        (1..3).map(move |gap| (&borrowed, n + gap).1)
    };
    let strategy =
        AStar::new(heuristic::from_state(|&n: &u32| (shared.borrow_mut(), 20_u32.saturating_sub(n) / 2).1));
    assert_eq!(strategy.solve(&FnProblem::new(0, steps, |&n| n == 20)).unwrap().cost(), Some(10));
}
