//! The searches on several threads give the answers of one: on the pitfalls, and on random graphs.

use std::f64::consts::SQRT_2;
use std::fmt::Debug;
use std::sync::LazyLock;

use proptest::prelude::*;
use statewalk::explore::Explorer;
use statewalk::parallel::{ParallelAStar, ParallelBfs, ParallelIdaStar, Threads, ThreadsError};
use statewalk::prelude::*;
use statewalk::{ScalarCost, verify};

use crate::graphs::{Chain, Graph, Incremental, Plane, node, random_graph, seeded};
use crate::oracle::{cheapest, convert, informed};
use crate::strategies::{Named, no_estimate};
use crate::undirected_layers::BothWays;

pub(crate) static POOLS: LazyLock<[Threads; 3]> =
    LazyLock::new(|| [1, 2, 5].map(|count| Threads::new(count).unwrap()));

/// The threaded strategies in `names`, on each pool.
pub(crate) fn threaded<'a, P>(
    names: &[&str],
    estimate: impl Heuristic<P> + Copy + Send + Sync + 'a,
) -> Vec<Named<'a, P>>
where
    P: SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync + 'a,
{
    let on = |threads| -> [Named<'a, P>; 3] {
        [
            ("bfs", Box::new(ParallelBfs::new(threads))),
            ("astar", Box::new(ParallelAStar::new(estimate, threads))),
            ("idastar", Box::new(ParallelIdaStar::new(estimate, threads))),
        ]
    };
    POOLS.iter().flat_map(on).filter(|(name, _)| names.contains(name)).collect()
}

pub(crate) const ALL: &[&str] = &["bfs", "astar", "idastar"];
pub(crate) const STORING: &[&str] = &["bfs", "astar"];
const INFORMED: &[&str] = &["astar", "idastar"];

#[track_caller]
fn assert_ending<C: Cost + Debug + Send + Sync>(
    names: &[&str],
    graph: &Graph<C>,
    cost: Result<C, SearchError>,
) {
    for (name, strategy) in threaded(names, Graph::estimate) {
        assert_eq!(strategy.solve(graph).map(|outcome| outcome.cost()), cost.clone().map(Some), "{name}");
    }
}

#[test]
fn the_traps_for_cheapest_plans_are_avoided() {
    assert_ending(INFORMED, &Graph::parse("S>A:2, A>B:2, S>B:5, B>G:6").with_estimate('A', 7), Ok(10));
    assert_ending(INFORMED, &Graph::parse("S>G:10, S>A:1, A>G:1"), Ok(2));
    assert_ending(INFORMED, &Graph::parse("S>A:1, S>B:5, A>B:1, B>G:10"), Ok(12));
    assert_ending(ALL, &Graph::parse("S>G:2").with_estimate('G', 7), Ok(2));
    assert_ending(ALL, &Graph::parse("S>A:1, A>S:0, A>G:1"), Ok(2));
    assert_ending(ALL, &Graph::parse("S-a:1, a-x:1, x-c:1, c-G:1, S-b:1, b-d:1, d-G:1"), Ok(3));
    assert_ending(ALL, &Graph { goals: vec![node('S')], ..Graph::parse("S>A:1, A>S:1") }, Ok(0));
    assert_ending(ALL, &Graph::parse("S>A:1, A>B:4294967295, B>A:4294967295, A>G:9"), Ok(10_u32));
    assert_ending(INFORMED, &Graph::parse("S>A:200, A>G:100, S>G:250"), Ok(250_u8));
}

#[test]
fn faults_are_those_of_one_thread() {
    assert_ending(ALL, &Graph::<u8>::parse("S>A:200, A>G:100"), Err(SearchError::CostOverflow));
    for edges in ["S>A:1, A>G:-1", "S>A:1, A>G:NaN"] {
        assert_ending(ALL, &Graph::<f64>::parse(edges), Err(SearchError::InvalidCost));
    }
    for (place, estimate) in [('S', -1.0), ('A', f64::NAN)] {
        let graph = Graph::parse("S>A:1, A>G:1").with_estimate(place, estimate);
        assert_ending(INFORMED, &graph, Err(SearchError::InvalidEstimate));
    }
}

#[test]
fn actions_are_those_of_the_cheapest_edge_from_the_newest_parent() {
    for (edges, actions) in [("S>G:3, S>G:2", &[1][..]), ("S>B:5, S>A:1, A>B:1, B>G:1", &[1, 2, 3])] {
        for (name, strategy) in threaded(INFORMED, no_estimate) {
            let outcome = strategy.solve(&Graph::<u32>::parse(edges)).unwrap();
            assert_eq!(outcome.solution().unwrap().actions(), actions, "{name}");
        }
    }
}

#[test]
fn no_state_is_expanded_twice_without_cause() {
    for (name, strategy) in threaded(STORING, no_estimate) {
        let outcome = strategy.solve(&Chain { len: 90, has_diamonds: true, goal: 1000 }).unwrap();
        assert_eq!((outcome.status(), outcome.stats().expanded()), (Status::Unsolvable, 91), "{name}");
    }
    for (name, strategy) in threaded(STORING, no_estimate) {
        assert_eq!(
            strategy.solve(&Plane { step_cost: 0, ..Plane::room(30) }).unwrap().cost(),
            Some(0),
            "{name}"
        );
    }
}

#[test]
fn a_path_of_a_million_states_needs_no_deep_stack() {
    let chain = Chain { len: 1_000_000, has_diamonds: false, goal: 1_000_000 };
    for (name, strategy) in &threaded(ALL, |chain: &Chain, node: &u32| chain.goal - node)[3..6] {
        assert_eq!(strategy.solve(&chain).unwrap().cost(), Some(1_000_000), "{name}");
    }
}

#[test]
fn float_ties_do_not_flood_an_open_grid() {
    let steps = |&(row, column): &(i32, i32)| {
        [(0, 1, 1.0), (1, 0, 1.0), (1, 1, SQRT_2), (0, -1, 1.0), (-1, 0, 1.0)]
            .map(|(down, right, cost)| ((row + down, column + right), cost))
    };
    let octile = |_: &_, &(row, column): &(i32, i32)| {
        let (rows, columns) = (row.abs_diff(499), column.abs_diff(250));
        f64::from(rows.abs_diff(columns)) + SQRT_2 * f64::from(rows.min(columns))
    };
    let grid = FnProblem::weighted((0, 0), steps, |&at| at == (499, 250));
    let outcome = ParallelAStar::new(octile, &POOLS[1]).solve(&grid).unwrap();
    assert!(outcome.is_solved() && outcome.stats().expanded() < 2000, "{:?}", outcome.stats());
}

#[test]
fn threads_that_share_an_iteration_try_each_path_once() {
    let walled_in = Plane { is_goal_walled_in: true, ..Plane::room(4) };
    let work =
        |outcome: Outcome<Plane>| (outcome.status(), outcome.stats().expanded(), outcome.stats().generated());
    let alone = work(IdaStar::new(Plane::rows_left).solve(&walled_in).unwrap());
    for (_, strategy) in threaded(&["idastar"], Plane::rows_left) {
        assert_eq!(work(strategy.solve(&walled_in).unwrap()), alone);
    }
}

#[test]
fn an_absurd_number_of_threads_is_refused() {
    for count in [0, Threads::MAX + 1, usize::MAX] {
        assert_eq!(Threads::new(count).unwrap_err(), ThreadsError::Count(count));
    }
    assert!(Threads::per_core().unwrap().count() >= 1);
}

fn check_against_one_thread<C: ScalarCost + Debug + Send + Sync>(graph: &Graph<C>, names: &[&str]) {
    let fewest = Bfs::new().solve(graph).unwrap().solution().map(|solution| solution.actions().len());
    let best = Dijkstra::new().solve(graph).unwrap().cost();
    for (name, strategy) in threaded(names, Incremental) {
        let outcome = strategy.solve(graph).unwrap();
        assert_eq!(outcome.is_unsolvable(), best.is_none(), "{name}");
        let Some(solution) = outcome.solution() else { continue };
        assert_eq!(verify(graph, solution.actions()).unwrap().cost(), solution.cost(), "{name}");
        match solution.guarantee() {
            Guarantee::FewestSteps => assert_eq!((name, Some(solution.actions().len())), ("bfs", fewest)),
            guarantee => {
                assert!(guarantee == Guarantee::Cheapest && solution.cost().ties(best.unwrap()), "{name}")
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn costs_are_those_of_one_thread(graph in prop_oneof![informed(9, 30, 1), informed(9, 30, 9)]) {
        check_against_one_thread(&graph, ALL);
        check_against_one_thread(&convert(&graph, |cost| cost as f64 * 0.1), ALL);
    }

    /// So many values of f that the threads run ahead.
    #[test]
    fn costs_are_those_of_one_thread_on_larger_graphs(graph in informed(400, 2000, 5000)) {
        check_against_one_thread(&graph, STORING);
    }

    #[test]
    fn a_narrow_cost_type_gives_the_answer_or_an_overflow(graph in random_graph(8, 16, 0..=200_u64)) {
        if let Some(best) = cheapest(&graph, |step| step) {
            let ending = u8::try_from(best).map_err(|_| SearchError::CostOverflow);
            assert_ending(INFORMED, &convert(&graph, |cost| cost as u8), ending);
        }
    }

    #[test]
    fn layers_are_those_of_one_thread(graph in random_graph(60, 160, 0..3)) {
        let undirected = BothWays::of(graph.clone());
        for threads in &*POOLS {
            let (alone, together) = (Explorer::new(&graph).layers(), Explorer::new(&graph).parallel_layers(threads));
            prop_assert_eq!(alone.unwrap().into_found(), together.unwrap().into_found());
            let together = Explorer::new(&undirected).parallel_undirected_layers(threads);
            prop_assert_eq!(Explorer::new(&undirected).layers().unwrap().into_found(), together.unwrap().into_found());
        }
    }
}
