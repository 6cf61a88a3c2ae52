//! Faults that other search libraries have shipped, each run against every strategy that it can apply to.

use std::f64::consts::SQRT_2;
use std::fmt::Debug;

use statewalk::prelude::*;
use statewalk::{Observer, ScalarCost};

use crate::graphs::{Chain, Graph, Plane, node};
use crate::strategies::{CHEAPEST, STORELESS, all, all_but, no_estimate};

type Ending<C> = Result<Outcome<Graph<C>>, SearchError>;

/// Runs the strategies that `is_chosen` accepts, on both stores.
fn each<C: ScalarCost>(graph: &Graph<C>, is_chosen: impl Fn(&str) -> bool, check: impl Fn(&str, Ending<C>)) {
    let chosen: Vec<_> =
        all(Graph::estimate, no_estimate).into_iter().filter(|(name, _)| is_chosen(name)).collect();
    assert!(!chosen.is_empty());
    for graph in graph.on_both_stores() {
        chosen.iter().for_each(|(name, strategy)| check(name, strategy.solve(&graph)));
    }
}

fn assert_cheapest<C: ScalarCost + Debug>(graph: &Graph<C>, cost: C) {
    each(
        graph,
        |name| CHEAPEST.contains(&name),
        |name, ending| assert_eq!(ending.unwrap().cost(), Some(cost), "{name}"),
    );
}

fn takes_any_cost(name: &str) -> bool {
    name != "zero-one-bfs"
}

#[test]
fn an_inconsistent_heuristic_reopens_a_state() {
    assert_cheapest(&Graph::parse("S>A:2, A>B:2, S>B:5, B>G:6").with_estimate('A', 7), 10_u32);
}

#[test]
fn a_goal_beyond_the_bound_is_not_taken() {
    assert_cheapest(&Graph::parse("S>G:10, S>A:1, A>G:1"), 2_u32);
}

#[test]
fn a_stale_queue_entry_is_not_expanded() {
    let graph = Graph::<u32>::parse("S>A:1, S>B:5, A>B:1, B>G:10");
    assert_cheapest(&graph, 12);
    for (name, strategy) in
        all_but(&[&STORELESS[..], &["zero-one-bfs", "widening-beam"]].concat(), no_estimate)
    {
        let mut times = 0;
        let count = |&state: &usize| times += usize::from(state == node('B'));
        assert!(
            strategy.solve_observed(&graph, &Limits::new(), &mut Observer::new().on_expand(count)).is_ok()
        );
        assert!(times <= 1, "{name} expanded B {times} times");
    }
}

#[test]
fn a_bidirectional_search_does_not_stop_at_the_first_touch() {
    let graph = Graph::<u32>::parse("S-a:1, a-x:1, x-c:1, c-G:1, S-b:1, b-d:1, d-G:1");
    let is_optimal = |name: &str| !["dfs", "greedy", "beam"].contains(&name);
    each(&graph, is_optimal, |name, ending| assert_eq!(ending.unwrap().cost(), Some(3), "{name}"));
}

#[test]
fn a_start_that_is_a_goal_needs_no_actions() {
    for edges in ["", "S>A:1, A>S:1"] {
        let graph = Graph::<u32> { goals: vec![node('S')], ..Graph::parse(edges) };
        each(
            &graph,
            |_| true,
            |name, ending| {
                let solution = ending.unwrap().into_solution().unwrap();
                assert_eq!(
                    (solution.cost(), solution.actions(), solution.states()),
                    (0, &[][..], &[node('S')][..]),
                    "{name}"
                );
            },
        );
    }
}

#[test]
fn an_exhausted_side_proves_an_endless_problem_unsolvable() {
    let plane = Plane { side: None, is_goal_walled_in: true, ..Plane::room(9) };
    for (name, strategy) in
        all_but(&[], no_estimate).iter().filter(|(name, _)| name.starts_with("bidirectional"))
    {
        assert!(
            strategy.solve_within(&plane, &Limits::new().expanded(10)).unwrap().is_unsolvable(),
            "{name}"
        );
    }
}

#[test]
fn of_parallel_edges_the_cheaper_is_the_action() {
    each(&Graph::<u32>::parse("S>G:3, S>G:2"), takes_any_cost, |name, ending| {
        let solution = ending.unwrap().into_solution().unwrap();
        assert_eq!((solution.cost(), solution.actions()), (2, &[1][..]), "{name}");
    });
}

#[test]
fn actions_belong_to_the_newest_parent() {
    each(
        &Graph::<u32>::parse("S>B:5, S>A:1, A>B:1, B>G:1"),
        |name| CHEAPEST.contains(&name),
        |name, ending| {
            assert_eq!(ending.unwrap().solution().unwrap().actions(), [1, 2, 3], "{name}");
        },
    );
}

#[test]
fn a_cost_never_wraps_around() {
    assert_cheapest(&Graph::parse("S>A:200, A>G:100, S>G:250"), 250_u8);
    each(&Graph::<u8>::parse("S>A:200, A>G:100"), takes_any_cost, |name, ending| {
        assert_eq!(ending.unwrap_err(), SearchError::CostOverflow, "{name}");
    });
}

#[test]
fn a_maximal_cost_serves_as_a_wall() {
    let graph = Graph::<u32>::parse("S>A:1, A>B:4294967295, B>A:4294967295, A>G:9");
    each(&graph, takes_any_cost, |name, ending| {
        let outcome = ending.unwrap();
        assert_eq!(outcome.cost(), Some(10), "{name}");
        assert!(outcome.stats().peak_bytes() < 20_000, "{name}");
    });
}

#[test]
fn a_fraction_in_zero_one_bfs_is_an_error() {
    for edges in ["S>G:1, S>A:0.25, A>G:0.25", "S>G:1, S>S:0.5", "S>G:2"] {
        each(
            &Graph::<f64>::parse(edges),
            |name| name == "zero-one-bfs",
            |_, ending| {
                assert_eq!(ending.unwrap_err(), SearchError::NotZeroOrOne, "{edges}");
            },
        );
    }
}

#[test]
fn a_negative_or_nan_cost_is_an_error() {
    for edges in ["S>A:1, A>G:-1", "S>A:1, A>G:NaN"] {
        each(
            &Graph::<f64>::parse(edges),
            |_| true,
            |name, ending| {
                assert_eq!(ending.unwrap_err(), SearchError::InvalidCost, "{name}");
            },
        );
    }
}

#[test]
fn a_negative_or_nan_estimate_is_an_error() {
    let is_informed = |name: &str| name.ends_with("astar") || name == "greedy" || name == "beam";
    for (place, estimate) in [('S', -1.0), ('A', -1.0), ('A', f64::NAN)] {
        each(
            &Graph::parse("S>A:1, A>B:1, B>G:1").with_estimate(place, estimate),
            is_informed,
            |name, ending| {
                assert_eq!(ending.unwrap_err(), SearchError::InvalidEstimate, "{name}");
            },
        );
    }
}

#[test]
fn the_estimate_does_not_leak_into_the_cost() {
    each(&Graph::<u32>::parse("S>G:2").with_estimate('G', 7), takes_any_cost, |name, ending| {
        assert_eq!(ending.unwrap().cost(), Some(2), "{name}");
    });
}

#[test]
fn cycles_of_cost_zero_are_finished_with() {
    each(
        &Graph::<u32>::parse("S>A:1, A>S:0, A>G:1"),
        |_| true,
        |name, ending| {
            assert_eq!(ending.unwrap().cost(), Some(2), "{name}");
        },
    );
    assert_cheapest(&Graph::parse("S-A:0, A-B:0, B-S:0, B>G:1"), 1_u32);
    for (name, strategy) in all_but(&STORELESS, no_estimate) {
        assert_eq!(
            strategy.solve(&Plane { step_cost: 0, ..Plane::room(30) }).unwrap().cost(),
            Some(0),
            "{name}"
        );
    }
}

#[test]
fn dfs_takes_the_first_successor_first() {
    let problem = FnProblem::new(0, |&n| [n + 1, n + 5], |&n| n == 10);
    assert_eq!(Dfs::new().solve(&problem).unwrap().solution().unwrap().states(), Vec::from_iter(0..=10));
}

#[test]
fn no_state_of_a_chain_of_diamonds_is_expanded_twice() {
    let diamonds = Chain { len: 90, has_diamonds: true, goal: 1000 };
    for (name, strategy) in all_but(
        &[&STORELESS[..], &["bidirectional-bfs", "bidirectional-astar", "widening-beam"]].concat(),
        no_estimate,
    ) {
        let outcome = strategy.solve(&diamonds).unwrap();
        let status =
            if name == "beam" { Status::Stopped(StopReason::Incomplete) } else { Status::Unsolvable };
        assert_eq!((outcome.status(), outcome.stats().expanded()), (status, 91), "{name}");
    }
}

#[test]
fn a_cost_of_whole_numbers_need_not_add_as_they_do() {
    /// A route's highest pass.
    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    struct Height(u32);

    impl Cost for Height {
        fn zero() -> Self {
            Self(0)
        }

        fn checked_add(self, other: Self) -> Option<Self> {
            Some(Self(self.0.max(other.0)))
        }

        fn as_small_integer(self) -> Option<u32> {
            Some(self.0)
        }
    }

    // The direct pass is met first, and is higher than the two of the way round, but lower than their sum.
    let passes = [(0, 2, 5), (0, 1, 3), (1, 2, 3)];
    let steps =
        |&at: &usize| passes.into_iter().filter(move |pass| pass.0 == at).map(|it| (it.1, Height(it.2)));
    let problem = FnProblem::weighted(0, steps, |&at| at == 2);
    let estimate = |_: &_, &at: &usize| Height([3, 3, 0][at]);
    assert_eq!(IdaStar::new(estimate).solve(&problem).unwrap().cost(), Some(Height(3)));
    assert_eq!(AStar::new(estimate).solve(&problem).unwrap().cost(), Some(Height(3)));
}

#[test]
fn a_path_of_a_million_states_needs_no_deep_stack() {
    let solve_all = || {
        let chain = Chain { len: 1_000_000, has_diamonds: false, goal: 1_000_000 };
        for (name, strategy) in all_but(&["iddfs"], |chain: &Chain, node| chain.goal - node) {
            assert_eq!(strategy.solve(&chain).unwrap().cost(), Some(1_000_000), "{name}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(solve_all).unwrap().join().unwrap();
}

#[test]
fn float_ties_do_not_flood_an_open_grid() {
    let steps = |&(row, column): &(i32, i32)| {
        let around = (-1..=1).flat_map(move |down| (-1..=1).map(move |right| (down, right)));
        around
            .map(move |(down, right)| {
                ((row + down, column + right), f64::from(down * down + right * right).sqrt())
            })
            .filter(|&((row, column), cost)| {
                cost > 0.0 && (0..500).contains(&row) && (0..500).contains(&column)
            })
    };
    for goal in [(499, 499), (499, 250), (123, 499)] {
        let octile = |_: &_, &(row, column): &(i32, i32)| {
            let (rows, columns) = (row.abs_diff(goal.0), column.abs_diff(goal.1));
            f64::from(rows.abs_diff(columns)) + SQRT_2 * f64::from(rows.min(columns))
        };
        let outcome =
            AStar::new(octile).solve(&FnProblem::weighted((0, 0), steps, |&at| at == goal)).unwrap();
        assert!(outcome.stats().expanded() < 1000, "{goal:?}: {}", outcome.stats().expanded());
    }
}

#[test]
fn a_limit_never_looks_like_a_proof() {
    for (name, strategy) in all_but(&[], Plane::rows_left) {
        let outcome = strategy.solve_within(&Plane::room(30), &Limits::new().expanded(20)).unwrap();
        assert_eq!(
            (outcome.stop_reason(), outcome.stats().expanded()),
            (Some(StopReason::Expansions), 20),
            "{name}"
        );
        assert!(!outcome.is_unsolvable() && outcome.solution().is_none(), "{name}");
        assert!(outcome.lower_bound() <= Some(58), "{name}");
    }
}

#[test]
fn a_dense_index_out_of_range_is_an_error() {
    let graph = Graph::<u32> { dense_len: Some(100), ..Graph::parse("S>x:1, x>G:1") };
    // The beams always hash.
    for (name, strategy) in all_but(&[&STORELESS[..], &["beam", "widening-beam"]].concat(), no_estimate) {
        let error = strategy.solve(&graph).unwrap_err();
        assert!(
            matches!(error, SearchError::DenseIndexOutOfRange { index: 120, len: 100, .. }),
            "{name}: {error}"
        );
    }
}

#[test]
fn tuple_costs_break_ties_by_their_second_member() {
    let roads = |&town: &char| match town {
        'S' => vec![('A', (1, 9.0)), ('B', (1, 2.0)), ('G', (3, 1.0))],
        _ => vec![('G', (1, 1.0))],
    };
    let problem = FnProblem::weighted('S', roads, |&town| town == 'G');
    assert_eq!(Dijkstra::new().solve(&problem).unwrap().cost(), Some((2, 3.0)));
    assert_eq!(IdaStar::new(no_estimate).solve(&problem).unwrap().cost(), Some((2, 3.0)));
}

#[test]
fn a_weight_below_one_and_an_empty_beam_are_refused() {
    let graph = Graph::<u32>::parse("S>G:1");
    for weight in [0.5, f64::NAN, f64::INFINITY] {
        assert!(matches!(
            WeightedAStar::new(no_estimate, weight).solve(&graph),
            Err(SearchError::Unsuitable(_))
        ));
        assert!(matches!(
            AnytimeAStar::new(no_estimate, weight).solve(&graph),
            Err(SearchError::Unsuitable(_))
        ));
    }
    assert!(matches!(Beam::new(no_estimate, 0).solve(&graph), Err(SearchError::Unsuitable(_))));
}
