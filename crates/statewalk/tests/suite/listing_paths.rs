//! The cheapest paths in order, and the number of all paths, against listing every path.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use statewalk::Reward;
use statewalk::explore::{Explorer, PathCount};
use statewalk::prelude::*;
use statewalk::{CancelToken, Path, PathOf};

use crate::best_paths::{Route, every_path};
use crate::graphs::{Chain, Graph, Plane, node, random_graph, seeded};

fn cheapest<P: SearchProblem>(problem: &P, k: usize) -> Vec<PathOf<P>> {
    Explorer::new(problem).cheapest_paths().take(k).map(Result::unwrap).collect()
}

fn costs<P: SearchProblem>(problem: &P, k: usize) -> Vec<P::Cost> {
    cheapest(problem, k).iter().map(Path::cost).collect()
}

fn count<P: SearchProblem>(problem: &P) -> Result<PathCount, SearchError> {
    Explorer::new(problem).count_paths().map(|exploration| exploration.into_found().unwrap())
}

fn brute_force(graph: &Graph) -> Vec<(u32, Route)> {
    let mut all = BTreeSet::new();
    graph.starts.iter().for_each(|&start| every_path(graph, (vec![start], vec![]), 0, &mut all));
    all.into_iter().collect()
}

/// A walk of more steps than there are nodes must repeat one.
fn reaches_a_cycle(graph: &Graph, nodes: usize) -> bool {
    let mut ends = BTreeSet::from_iter(graph.starts.iter().copied());
    for _ in 0..nodes {
        ends = graph
            .edges
            .iter()
            .filter(|edge| ends.contains(&edge.0) && !graph.is_goal(&edge.0))
            .map(|edge| edge.1)
            .collect();
    }
    !ends.is_empty()
}

fn diamonds(count: u32) -> Chain {
    Chain { len: 3 * count, has_diamonds: true, goal: 3 * count }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_simple_path_is_listed_once_and_in_order(
        graph in prop_oneof![random_graph(6, 24, 0..3_u32), random_graph(12, 45, 0..30_u32)],
    ) {
        let expected = brute_force(&graph);
        for graph in graph.on_both_stores() {
            let mut listed: Vec<_> = cheapest(&graph, usize::MAX).into_iter().map(|path| (path.cost(), path.into_parts())).collect();
            prop_assert!(listed.is_sorted_by_key(|path| path.0));
            listed.sort();
            prop_assert_eq!(&listed, &expected);
        }
        let edges = graph.edges.iter().map(|&(from, to, cost)| (from, to, f64::from(cost) / 10.0)).collect();
        let tenths = Graph { starts: graph.starts.clone(), goals: graph.goals.clone(), ..Graph::new(edges, 0, 0) };
        let listed = costs(&tenths, usize::MAX).into_iter().map(|cost| (cost * 10.0).round() as u32);
        prop_assert!(listed.eq(expected.iter().map(|path| path.0)));
    }

    #[test]
    fn the_paths_whose_costs_fit_come_before_an_overflow(graph in random_graph(6, 20, 0..140_u32)) {
        let edges = graph.edges.iter().map(|&(from, to, cost)| (from, to, cost as u8)).collect();
        let narrow = Graph { starts: graph.starts.clone(), goals: graph.goals.clone(), ..Graph::new(edges, 0, 0) };
        let mut listed: Vec<_> = Explorer::new(&narrow).cheapest_paths().map(|path| path.map(|path| path.cost())).collect();
        let has_error = listed.pop_if(|last| *last == Err(SearchError::CostOverflow)).is_some();
        let all = brute_force(&graph);
        let fitting: Vec<_> = all.iter().filter_map(|path| u8::try_from(path.0).ok()).map(Ok).collect();
        prop_assert!(has_error || fitting.len() == all.len());
        prop_assert_eq!(listed, fitting);
    }

    #[test]
    fn the_count_is_that_of_listing_or_else_there_is_a_cycle(mut graph in random_graph(7, 24, 0..3_u32), kind in 0..3) {
        if kind > 0 {
            graph.edges.retain(|edge| edge.0 < edge.1);
            graph.starts.push(0);
        }
        let listed = PathCount::Exactly(brute_force(&graph).len() as u128);
        let expected = if reaches_a_cycle(&graph, 7) { Err(SearchError::Cycle) } else { Ok(listed) };
        for graph in graph.on_both_stores() {
            prop_assert_eq!(count(&graph), expected.clone());
        }
    }
}

#[test]
fn an_endless_space_gives_its_cheapest_paths_after_little_work() {
    let plane = Plane { side: None, goal: (1, 1), ..Plane::room(0) };
    let walled = FnProblem::new(
        (0, 0),
        |&(x, y): &(i32, i32)| {
            [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
                .into_iter()
                .filter(|(x, y)| x.abs() < 5 && y.abs() < 5)
        },
        |&at| at == (1, 1),
    );
    let mut paths = Explorer::new(&plane).cheapest_paths();
    let listed: Vec<_> = paths.by_ref().take(100).map(|path| path.unwrap().cost()).collect();
    assert_eq!((&listed[..7], &listed), (&[2, 2, 4, 4, 4, 4, 6][..], &costs(&walled, 100)));
    assert!(paths.stats().expanded() < 400, "{:?}", paths.stats());
}

#[test]
fn an_endless_branch_with_no_goal_holds_up_no_path() {
    let next = |&n: &u32| if n == 0 { vec![(1, 1), (2, 1), (1, 50)] } else { vec![(n + 1, 1)] };
    assert_eq!(costs(&FnProblem::weighted(0, next, |&n| n == 1), 2), [1, 50]);
}

#[test]
fn a_count_is_exact_while_it_fits() {
    assert_eq!(count(&diamonds(127)), Ok(PathCount::Exactly(1 << 127)));
    assert_eq!(count(&diamonds(128)), Ok(PathCount::TooMany));
    assert_eq!(count(&Chain { goal: u32::MAX, ..diamonds(200) }), Ok(PathCount::Exactly(0)));
}

#[test]
fn dead_ends_are_not_entered_and_a_bad_cost_is_an_error() {
    let graph = Graph { dead_ends: vec![node('A')], ..Graph::<i32>::parse("S>A:1, A>A:-1, S>G:5") };
    assert_eq!((count(&graph), costs(&graph, 9)), (Ok(PathCount::Exactly(1)), vec![5]));

    let graph = Graph { dead_ends: Vec::new(), ..graph };
    assert_eq!(count(&graph), Err(SearchError::InvalidCost));
    let errors: Vec<_> = Explorer::new(&graph).cheapest_paths().map(Result::err).collect();
    assert_eq!(errors, [Some(SearchError::InvalidCost)]);
}

#[test]
fn a_deep_space_needs_no_deep_stack_and_no_quadratic_time() {
    const DEPTH: u32 = 200_000;
    let work = || {
        assert_eq!(count(&Chain { len: DEPTH, has_diamonds: false, goal: DEPTH }), Ok(PathCount::Exactly(1)));
        let corridor = FnProblem::new(0, |&n: &u32| [n + 1, n.saturating_sub(1)], |&n| n == DEPTH);
        assert_eq!(costs(&corridor, 2), [DEPTH]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_limit_counts_for_the_whole_listing_and_never_looks_like_its_end() {
    let token = CancelToken::new();
    token.cancel();
    let plane = Plane { side: None, goal: (1, 1), ..Plane::room(0) };
    let endless = FnProblem::new(0_u64, |&n| [n + 1], |_| false);
    for (limits, reason) in [
        (Limits::new().expanded(50), StopReason::Expansions),
        (Limits::new().memory(100_000), StopReason::Memory),
        (Limits::new().time(Duration::from_millis(5)), StopReason::Time),
        (Limits::new().cancel_token(&token), StopReason::Cancelled),
    ] {
        let mut paths = Explorer::new(&plane).limits(limits.clone()).cheapest_paths();
        let listed: Vec<_> = paths.by_ref().map(|path| path.unwrap().cost()).collect();
        assert_eq!((paths.stop_reason(), &listed), (Some(reason), &costs(&plane, listed.len())));
        assert!(paths.next().is_none());
        assert!(reason != StopReason::Expansions || (paths.stats().expanded() == 50 && !listed.is_empty()));
        assert!(reason != StopReason::Memory || paths.stats().peak_bytes() <= 100_000);

        let counted = Explorer::new(&endless).limits(limits).count_paths().unwrap();
        assert_eq!((counted.stop_reason(), counted.into_found()), (Some(reason), None));
    }
}

#[test]
fn paths_with_rewards_are_counted_through_goals_and_cannot_be_ranked() {
    let coins = FnProblem::weighted(0, |&n| (n < 3).then_some((n + 1, Reward(1))), |&n| n > 0);
    assert_eq!(count(&coins), Ok(PathCount::Exactly(3)));
    assert!(matches!(Explorer::new(&coins).cheapest_paths().next(), Some(Err(SearchError::Unsuitable(_)))));
}
