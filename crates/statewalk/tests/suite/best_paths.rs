//! The graph of all best paths, against listing every path.

use std::collections::BTreeSet;

use proptest::prelude::*;
use statewalk::explore::{BestPaths, Explorer, PathCount};
use statewalk::prelude::*;

use crate::graphs::{Chain, Graph, Plane, node, random_graph, seeded};

fn best<P: SearchProblem>(problem: &P) -> BestPaths<P> {
    Explorer::new(problem).best_paths().unwrap().into_found().unwrap()
}

pub(crate) type Route = (Vec<usize>, Vec<usize>);

/// Adds each way to extend `route` to its first goal without a repeated state, with its cost.
pub(crate) fn every_path(graph: &Graph, route: Route, cost: u32, found: &mut BTreeSet<(u32, Route)>) {
    let end = *route.0.last().unwrap();
    if graph.is_goal(&end) {
        found.insert((cost, route));
        return;
    }
    graph.successors(&end, |action, next, step| {
        if !route.0.contains(&next) {
            every_path(
                graph,
                ([&route.0[..], &[next]].concat(), [&route.1[..], &[action]].concat()),
                cost + step,
                found,
            );
        }
    });
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_graph_holds_exactly_the_cheapest_simple_paths(graph in random_graph(7, 20, 0..3_u32)) {
        let mut all = BTreeSet::new();
        graph.starts.iter().for_each(|&start| every_path(&graph, (vec![start], vec![]), 0, &mut all));
        let cost = all.first().map(|path| path.0);
        let expected: Vec<_> = all.into_iter().filter(|path| Some(path.0) == cost).map(|path| path.1).collect();

        for graph in graph.on_both_stores() {
            let found = Explorer::new(&graph).best_paths().unwrap().into_found();
            prop_assert_eq!(found.as_ref().map(BestPaths::cost), cost);
            let Some(found) = found else { continue };
            let mut listed: Vec<_> = found.paths().map(|path| path.into_parts()).collect();
            listed.sort();
            prop_assert_eq!(&listed, &expected);
            if found.count() != PathCount::Cyclic {
                prop_assert_eq!(found.count(), PathCount::Exactly(expected.len() as u128));
                let states: BTreeSet<_> = expected.iter().flat_map(|route| &route.0).collect();
                prop_assert_eq!(found.states().iter().collect::<BTreeSet<_>>(), states);
            }
        }
    }
}

#[test]
fn diamonds_are_counted_without_listing_and_without_wrapping() {
    let count =
        |diamonds: u32| best(&Chain { len: 3 * diamonds, has_diamonds: true, goal: 3 * diamonds }).count();
    assert_eq!(
        [40, 127, 128].map(count),
        [PathCount::Exactly(1 << 40), PathCount::Exactly(1 << 127), PathCount::TooMany]
    );
}

#[test]
fn a_free_cycle_that_only_returns_adds_no_path() {
    for edges in ["S>A:1, A>S:0, A>G:1", "S-A:0, A>G:2", "S>A:1, A-B:0, B-C:0, A>A:0, A>G:1"] {
        let found = best(&Graph::<u32>::parse(edges));
        assert_eq!(
            (found.count(), found.states()),
            (PathCount::Exactly(1), &['S', 'A', 'G'].map(node)[..]),
            "{edges}"
        );
    }
}

#[test]
fn a_room_of_free_moves_is_cyclic_and_can_still_be_listed() {
    let found = best(&Plane { step_cost: 0, ..Plane::room(30) });
    assert_eq!(found.count(), PathCount::Cyclic);
    assert_eq!(found.paths().take(3).filter(|path| *path.end() == (29, 29)).count(), 3);
}

#[test]
fn float_sums_that_tie_are_equally_good() {
    assert_eq!(
        best(&Graph::<f64>::parse("S>A:0.1, A>G:0.2, S>G:0.3, S>G:0.3001")).count(),
        PathCount::Exactly(2)
    );
}

#[test]
fn a_stopped_search_for_best_paths_finds_none() {
    let room = Plane::room(9);
    let exploration = Explorer::new(&room).limits(Limits::new().expanded(100)).best_paths().unwrap();
    assert!(!exploration.is_complete() && exploration.found().is_none());
}
