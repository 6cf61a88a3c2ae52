//! A user's slip that a search has seen is never reported as a proof.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::explore::Explorer;
use statewalk::prelude::*;
use statewalk::strategy::WideningBeam;
use statewalk::{BothEnds, Observer, Reward, heuristic};

use crate::graphs::{Graph, mix, node, random_graph, seeded};
use crate::oracle::{cheapest, informed};
use crate::strategies::with_threads;

const UNINFORMED: [&str; 8] =
    ["bfs", "zero-one-bfs", "bidirectional-bfs", "dfs", "dijkstra", "iddfs", "greedy", "beam"];

#[test]
fn a_plan_that_refutes_the_heuristic_is_kept_with_no_guarantee_and_no_bound() {
    let graph = Graph::<u32>::parse("S>A:1, S>G:10, A>G:1").with_estimate('S', 100).with_estimate('A', 50);
    for (name, strategy) in with_threads(&UNINFORMED, Graph::estimate) {
        let outcome = strategy.solve(&graph).unwrap();
        let (plan, overestimate) = (outcome.solution().expect(name), outcome.overestimate().expect(name));
        assert_eq!((plan.guarantee(), outcome.lower_bound()), (Guarantee::None, None), "{name}");
        assert!(overestimate.estimate() == Some(graph.estimate(overestimate.state())), "{name}");
        assert!(overestimate.estimate() > Some(overestimate.actual()), "{name}");
        assert!(outcome.to_string().contains(&format!("state ({})", overestimate.state())), "{outcome}");
    }
}

#[test]
fn an_estimate_from_the_start_and_one_at_the_goal_are_refuted_too() {
    let mut graph = Graph::<u32>::parse("S>A:1, A>G:1").with_estimate('G', 7);
    assert_eq!(
        AStar::new(Graph::estimate).solve(&graph).unwrap().overestimate().unwrap().state(),
        &node('G')
    );
    graph.from_start = std::mem::take(&mut graph.estimates);
    let outcome = BidirectionalAStar::new(Graph::estimate, Graph::estimate_from_start).solve(&graph).unwrap();
    assert_eq!(outcome.overestimate().map(|it| (*it.state(), it.actual())), Some((node('G'), 2)));
}

#[test]
fn a_later_plan_does_not_hide_what_an_earlier_one_refuted() {
    let graph = Graph::<u32>::parse("S>A:9, A>G:1, S>B:1, B>G:8").with_estimate('A', 2).with_estimate('B', 8);
    let mut costs = Vec::new();
    let mut observer = Observer::new().on_solution(|plan| costs.push(plan.cost()));
    let outcome = AnytimeAStar::new(Graph::estimate, 3.0)
        .solve_observed(&graph, &Limits::new(), &mut observer)
        .unwrap();
    drop(observer);
    assert_eq!((costs[0], outcome.cost()), (10, Some(9)));
    assert_eq!(outcome.overestimate().map(|it| *it.state()), Some(node('A')));
}

#[test]
fn the_rounding_of_a_long_float_sum_refutes_nothing() {
    const STEP: f32 = std::f32::consts::SQRT_2;
    let diagonal = FnProblem::weighted(0_u32, |&n| [(n + 1, STEP)], |&n| n == 20_000);
    let outcome =
        AStar::new(heuristic::from_state(|&n| (20_000 - n) as f32 * STEP)).solve(&diagonal).unwrap();
    assert_eq!(outcome.solution().unwrap().guarantee(), Guarantee::Cheapest);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_guarantee_stands_beside_an_estimate_above_the_rest_of_its_plan(
        graph in random_graph(7, 18, 0..9_u64),
        estimates in prop::collection::vec(0..12_u64, 7),
    ) {
        let graph = Graph { estimates, ..graph };
        for (name, strategy) in with_threads(&UNINFORMED, Graph::estimate) {
            let Some(plan) = strategy.solve(&graph).unwrap().into_solution() else { continue };
            let rest = |done: usize| plan.actions()[done..].iter().map(|&edge| graph.edges[edge].2).sum::<u64>();
            let is_refuted = plan.states().iter().enumerate().any(|(done, state)| graph.estimate(state) > rest(done));
            prop_assert!(!is_refuted || plan.guarantee() == Guarantee::None, "{name}");
        }
    }

    #[test]
    fn the_factor_without_reopening_is_true_of_an_inconsistent_heuristic(graph in informed(9, 30, 100)) {
        for graph in graph.on_both_stores() {
            let outcome = WeightedAStar::new(Graph::estimate, 1.05).reopen(false).solve(&graph).unwrap();
            if let Some((plan, best)) = outcome.solution().zip(cheapest(&graph, |cost| cost)) {
                prop_assert!(plan.guarantee().factor().is_none_or(|factor| plan.cost() as f64 <= factor * best as f64));
            }
        }
    }
}

#[test]
fn an_ignored_cheaper_path_widens_the_factor() {
    let graph = Graph::<u32>::parse("S>A:1, S>B:100, A>B:1, B>G:100").with_estimate('A', 101);
    let plan = WeightedAStar::new(Graph::estimate, 1.1)
        .reopen(false)
        .solve(&graph)
        .unwrap()
        .into_solution()
        .unwrap();
    assert_eq!(plan.cost(), 200);
    assert!((200.0 / 102.0..2.2).contains(&plan.guarantee().factor().unwrap()), "{plan}");
}

fn around(side: i32, (x, y): (i32, i32)) -> impl Iterator<Item = (i32, i32)> {
    let is_inside = move |(x, y): &(i32, i32)| (0..side).contains(x) && (0..side).contains(y);
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(is_inside)
}

#[test]
fn both_ends_on_terrain_is_an_error_where_costs_matter() {
    let toll = |(x, y): (i32, i32)| 1 + mix((x * 6 + y) as u64) as u32 % 5;
    let map =
        FnProblem::weighted((0, 1), |&at| around(6, at).map(|next| (next, toll(next))), |&at| at == (5, 3));
    let map = BothEnds::new(map, [(5, 3)]);
    let error = BidirectionalAStar::without_heuristics().solve(&map).unwrap_err();
    assert!(matches!(error, SearchError::OneWayStep { costs_differ: true, .. }), "{error}");
    assert_eq!(BidirectionalBfs::new().solve(&map).unwrap().solution().unwrap().actions().len(), 7);
}

#[test]
fn a_step_with_no_step_back_is_named() {
    let mut graph = Graph::<u32>::parse("S-A:1, A-B:1, B-C:1, C-D:1, D-G:1, A>D:1");
    let errors = |graph: &Graph| {
        let both = BothEnds::new(graph.clone(), [node('G')]);
        [
            BidirectionalBfs::new().solve(&both).err(),
            BidirectionalAStar::without_heuristics().solve(&both).err(),
            Explorer::new(&both).flow_field().err(),
            Explorer::new(&both).undirected_layers().err(),
            #[cfg(feature = "rayon")]
            Explorer::new(&both)
                .parallel_undirected_layers(&statewalk::parallel::Threads::new(2).unwrap())
                .err(),
        ]
    };
    for error in errors(&graph) {
        let text = error.unwrap().to_string();
        assert!(
            ["AD", "DA"]
                .map(str::as_bytes)
                .iter()
                .any(|it| text.contains(&format!("({}) and ({})", it[0], it[1]))),
            "{text}"
        );
    }
    graph.edges.push((node('D'), node('A'), 1));
    assert!(errors(&graph).iter().all(Option::is_none));
}

#[test]
fn listed_goals_are_tested_both_ways() {
    let line = FnProblem::new(0_i32, |&n| [n - 1, n + 1], |&n| n == 1 || n == 9);
    for (goals, named) in [(vec![1, 5, 9], "(5)"), (vec![9], "(1)")] {
        let both = BothEnds::new(line.clone(), goals);
        for result in
            [BidirectionalBfs::new().solve(&both), BidirectionalAStar::without_heuristics().solve(&both)]
        {
            assert!(matches!(result, Err(SearchError::GoalsDisagree { state, .. }) if state == named));
        }
    }
}

#[test]
fn a_dense_index_that_forgets_a_field_is_an_error_that_names_both_states() {
    // With the loose bound, the search hashes to its end.
    for (side, len) in [(10, 100), (40, 1600), (10, 1 << 30)] {
        let fetch = |&(x, y, key): &(i32, i32, bool)| {
            around(side, (x, y)).map(move |(x, y)| (x, y, key || (x, y) == (4, 5)))
        };
        let errand = FnProblem::new((0, 0, false), fetch, |&state| state == (0, 0, true))
            .with_dense_index(len, |&(x, y, _)| (x * side + y) as usize);
        let strategies: [&dyn SearchStrategy<_>; 5] = [
            &Bfs::new(),
            &ZeroOneBfs::new(),
            &Dijkstra::new(),
            &Dfs::new(),
            &Greedy::new(heuristic::Zero::new()),
        ];
        let errors = strategies.map(|strategy| strategy.solve(&errand).err());
        for error in errors
            .into_iter()
            .chain([Explorer::new(&errand).layers().err(), Explorer::new(&errand).distances().err()])
        {
            let Some(SearchError::DenseIndexCollision { states: [first, second], .. }) = error else {
                panic!("{error:?}")
            };
            assert!(
                first != second && first[..first.len() - 2] == second[..second.len() - 2],
                "{first} {second}"
            );
        }
    }
}

#[test]
fn the_heap_of_common_types_is_estimated() {
    fn bytes<S: Clone + Eq + std::hash::Hash>(state: S) -> usize {
        FnProblem::new(state.clone(), |_| None, |_| false).heap_bytes(&state)
    }
    let estimates = [
        bytes(vec![0_u64; 50]),
        bytes("x".repeat(400)),
        bytes(Box::new([0_u32; 100])),
        bytes(BTreeSet::from_iter(0..50_u64)),
    ];
    assert!(estimates.iter().all(|bytes| (800..1000).contains(bytes)), "{estimates:?}");
    assert_eq!(bytes([0_u64; 50]), 0);
}

#[test]
fn a_cycle_of_rewards_is_found_even_where_most_tests_for_one_are_skipped() {
    const END: u32 = 150;
    for has_cycle in [false, true] {
        let steps = |&n: &u32| {
            let back = (has_cycle && n == END - 1).then_some((END - 9, Reward(1)));
            [(n + 1, Reward(2_u32)), (n + 2, Reward(3))].into_iter().filter(|step| step.0 <= END).chain(back)
        };
        let chain = FnProblem::weighted(0, steps, |&n| n == END);
        let bound = heuristic::from_state(|n: &u32| Reward(3 * (END - n) + 99_000 * u32::from(has_cycle)));
        let expected = if has_cycle { Err(SearchError::RewardCycle) } else { Ok(Some(2 * END)) };
        assert_eq!(WideningBeam::new(bound).solve(&chain).map(|outcome| outcome.value()), expected);
        assert_eq!(AStar::new(bound).solve(&chain).map(|outcome| outcome.value()), expected);
    }
}
