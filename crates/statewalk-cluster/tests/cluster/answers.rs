//! A cluster gives the answers of one process, on every rank.

use statewalk::heuristic::Zero;
use statewalk::prelude::*;
use statewalk_cluster::{ClusterError, Job};

use crate::support::{Graph, Number, Switches, each_rank, job};

/// With loops, parallel edges, costs of zero and two starts.
fn random_graph(seed: u64) -> Graph<u32> {
    let mut state = seed;
    let mut below = |bound: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % bound
    };
    let edges = (0..40 + 6 * seed).map(|_| (below(70), below(70), below(6) as u32)).collect();
    Graph { edges, starts: vec![below(70), below(70)], goal: below(70) }
}

/// The true cost from odd nodes, and zero from even ones: admissible, but not consistent.
fn patchy(graph: &Graph<u32>, &node: &u64) -> u32 {
    let from_here = Graph { starts: vec![node], ..graph.clone() };
    Dijkstra::new().solve(&from_here).unwrap().cost().unwrap_or(9) * (node % 2) as u32
}

#[test]
fn random_graphs_get_the_layers_and_costs_of_one_process() {
    for ranks in [1, 3] {
        each_rank(ranks, |cluster| {
            for graph in (0..30).step_by(3).map(random_graph) {
                let layers = cluster.layers(job(graph.clone())).unwrap();
                assert_eq!(layers.found(), Explorer::new(&graph).layers().unwrap().found());

                let cheapest = cluster.astar(job(graph.clone()), patchy).unwrap();
                let fewest = cluster.bfs(job(graph.clone())).unwrap();
                let steps = |outcome: &Outcome<Graph<u32>>| {
                    outcome.solution().map(|solution| solution.actions().len())
                };
                assert_eq!(cheapest.cost(), Dijkstra::new().solve(&graph).unwrap().cost());
                assert_eq!(steps(&fewest), steps(&Bfs::new().solve(&graph).unwrap()));
                for outcome in [cheapest, fewest] {
                    let replayed =
                        outcome.solution().map(|solution| verify(&graph, solution.actions()).unwrap().cost());
                    assert_eq!((replayed, outcome.is_unsolvable()), (outcome.cost(), replayed.is_none()));
                }
            }
        });
    }
}

#[test]
fn large_layers_take_many_rounds_and_an_undirected_count_forgets_old_ones() {
    let alone = Explorer::new(&Switches(16)).layers().unwrap();
    each_rank(2, |cluster| {
        let [all, last] = [cluster.layers(job(Switches(16))), cluster.undirected_layers(job(Switches(16)))]
            .map(Result::unwrap);
        assert_eq!((all.found(), last.found()), (alone.found(), alone.found()));
        assert_eq!((all.stats().expanded(), all.stats().stored()), (1 << 16, 1 << 16));
        assert_eq!(last.stats().stored(), 11_440 + 12_870 + 11_440);
    });
}

#[test]
fn each_process_holds_about_its_share() {
    // A limit is for each process, and is reached by none.
    each_rank(4, |cluster| {
        let share = Limits::new().expanded(4096 * 11 / 10);
        assert!(cluster.layers(job(Switches(14)).limits(share)).unwrap().is_complete());
    });
}

#[test]
fn costs_keep_their_meaning_on_the_way() {
    each_rank(2, |cluster| {
        let mut cheapest =
            |edges: &[_]| cluster.astar(job(Graph::<u8>::of(edges)), Zero::new()).map(|found| found.cost());
        assert_eq!(cheapest(&[(0, 1, 200), (1, 9, 100), (0, 9, 250)]), Ok(Some(250)));
        assert_eq!(cheapest(&[(0, 1, 200), (1, 9, 100)]), Err(SearchError::CostOverflow.into()));

        let floats = Graph::of(&[(0, 9, 1.0), (0, 1, 0.25), (1, 9, 0.5)]);
        assert_eq!(cluster.astar(job(floats.clone()), Zero::new()).unwrap().cost(), Some(0.75));
        let error = cluster.astar(job(floats), |_: &_, &node: &u64| -(node as f64)).unwrap_err();
        assert_eq!(error, ClusterError::Search(SearchError::InvalidEstimate));

        let negative = Graph::of(&[(0, 1, 1), (1, 9, -1)]);
        assert_eq!(cluster.bfs(job(negative.clone())).unwrap_err(), SearchError::InvalidCost.into());
        assert_eq!(cluster.bfs(job(Graph { goal: 0, ..negative })).unwrap().cost(), Some(0));
    });
}

#[test]
fn a_limit_on_one_process_stops_all_for_that_reason() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let stops = [
        (Limits::new().expanded(100), StopReason::Expansions),
        (Limits::new().time(std::time::Duration::from_millis(5)), StopReason::Time),
        (Limits::new().memory(50_000), StopReason::Memory),
        (Limits::new().cancel_token(&cancelled), StopReason::Cancelled),
    ];
    let counts = each_rank(3, |cluster| {
        stops.clone().map(|(limits, reason)| {
            let limits = if cluster.rank() == 1 { limits } else { Limits::new() };
            let endless = || job(Switches(60)).limits(limits.clone());
            for outcome in [cluster.bfs(endless()).unwrap(), cluster.astar(endless(), Zero::new()).unwrap()] {
                assert_eq!((outcome.stop_reason(), outcome.cost()), (Some(reason), None));
            }
            let exploration = cluster.undirected_layers(endless()).unwrap();
            assert_eq!(exploration.stop_reason(), Some(reason));
            assert!([1, 60, 1770, 34_220, 487_635].starts_with(exploration.found().counts()));
            exploration.into_found()
        })
    });
    assert!(counts.iter().all(|of_rank| *of_rank == counts[0]));
}

#[test]
fn a_dominance_saves_work_and_keeps_the_optimum() {
    // The town is in the high bits, and the fuel in the low byte.
    let more_fuel = dominance::by(|state: &u64| state >> 8, |a, b| a >= b);
    let work = each_rank(3, |cluster| {
        let mut expanded = [0; 2];
        for graph in (0..30).step_by(3).map(random_graph) {
            let drive = |&state: &u64| {
                let roads =
                    graph.edges.iter().filter(|road| road.0 == state >> 8 && road.1 % 4 <= state & 255);
                roads.map(|road| (road.1 << 8 | ((state & 255) - road.1 % 4), road.2)).collect::<Vec<_>>()
            };
            let trip =
                || FnProblem::weighted(graph.starts[0] << 8 | 12, drive, |state| state >> 8 == graph.goal);
            let job = || Job::new("a trip", trip, Number);
            let plain = cluster.astar(job(), Zero::new()).unwrap();
            let cheapest = cluster.astar(job().pruned_by(more_fuel), Zero::new()).unwrap();
            assert_eq!(cheapest.cost(), Dijkstra::new().solve(&trip()).unwrap().cost());
            let fewest =
                [cluster.bfs(job().pruned_by(more_fuel)).unwrap(), Bfs::new().solve(&trip()).unwrap()];
            let [found, expected] = fewest.map(|outcome| outcome.solution().map(|it| it.actions().len()));
            assert_eq!(found, expected);
            expanded = [expanded[0] + plain.stats().expanded(), expanded[1] + cheapest.stats().expanded()];
        }
        expanded
    });
    assert!(work[0][1] < work[0][0], "{work:?}");
}

#[test]
fn a_plan_is_in_real_states_and_can_refute_the_heuristic() {
    each_rank(2, |cluster| {
        let alike = || Switches(5).up_to_symmetry(|on| (1 << on.count_ones()) - 1);
        let solution = cluster.bfs(Job::new("alike", alike, Number)).unwrap().into_solution().unwrap();
        assert_eq!(verify(&Switches(5), solution.actions()).unwrap().states(), solution.states());

        let doubled = |_: &Switches, on: &u64| 2 * (5 - on.count_ones());
        let outcome = cluster.astar(job(Switches(5)), doubled).unwrap();
        assert!(outcome.overestimate().is_some());
        assert_eq!(outcome.solution().unwrap().guarantee(), Guarantee::None);
    });
}
