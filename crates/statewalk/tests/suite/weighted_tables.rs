//! Tables whose steps have costs: their entries against the `pathfinding` crate, their limits, their files and their use.

use std::ops::RangeTo;
use std::time::Duration;

use proptest::prelude::*;
use statewalk::CancelToken;
use statewalk::check::Checker;
use statewalk::explore::Explorer;
use statewalk::heuristic::{Sum, try_from_state};
use statewalk::prelude::*;
use statewalk::table::{Abstraction, BuildError, DistanceTable, FnAbstraction, LoadError};

use crate::graphs::{Graph, Plane, node, random_graph, seeded};
use crate::oracle::distances;

type Table<C> = DistanceTable<RangeTo<usize>, C>;
type Weighted<F, C> = FnAbstraction<RangeTo<usize>, F, C>;

fn bytes_of<C: Cost>(table: &Table<C>) -> Vec<u8> {
    let mut bytes = Vec::new();
    table.write_to(&mut bytes).unwrap();
    bytes
}

/// As it is built, and as it is read back on trust.
fn check_entries(graph: &Graph<u64>, nodes: usize) -> Result<(), TestCaseError> {
    let expected = distances(graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)), &graph.goals);
    let plain = graph.abstraction(nodes);
    let abstraction =
        FnAbstraction::weighted("graph", ..nodes, graph.goals.clone(), |node| plain.predecessors(node))
            .with_version("1");
    let built = Table::build(&abstraction)?;
    let read = Table::read_from(&bytes_of(&built)[..], &abstraction, &Limits::new().expanded(0))?;
    for node in 0..nodes + 9 {
        prop_assert_eq!(
            [built.get(&node), read.get(&node)],
            [expected.get(&node).copied(); 2],
            "node {}",
            node
        );
    }
    prop_assert_eq!(
        [built.stats().stored(), built.stats().expanded(), read.stats().stored()],
        [expected.len() as u64; 3]
    );
    Ok(())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn entries_are_the_cheapest_costs_with_free_steps_and_unreachable_nodes(graph in random_graph(20, 60, 0..4_u64)) {
        check_entries(&graph, 20)?;
    }

    #[test]
    fn a_quotient_graph_gives_a_consistent_heuristic_and_cheapest_plans(graph in random_graph(20, 50, 0..9_u64)) {
        let edges = graph.edges.iter().map(|&(from, to, cost)| (from / 2, to / 2, cost)).collect();
        let quotient = Graph { edges, goals: graph.goals.iter().map(|goal| goal / 2).collect(), ..graph.clone() };
        let ranked = Table::build(&quotient.abstraction(10))?.heuristic(|_: &Graph<u64>, node| node / 2);
        let field = Explorer::new(&quotient).flow_field()?.into_found();
        let hashed = try_from_state(|node: &usize| field.cost(&(node / 2)));
        Checker::new(&graph).heuristic(ranked.clone()).heuristic(hashed).run().assert_ok();
        let costs = [AStar::new(ranked).solve(&graph)?.cost(), AStar::new(hashed).solve(&graph)?.cost()];
        prop_assert_eq!(costs, [Dijkstra::new().solve(&graph)?.cost(); 2]);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn entries_are_right_with_hundreds_of_different_costs(graph in random_graph(400, 2000, 0..100_000_u64)) {
        check_entries(&graph, 400)?;
    }
}

/// A square whose goal is its last cell.
fn room(side: usize, step_cost: u32) -> impl Abstraction<u32, Ranking = RangeTo<usize>> {
    let beside = move |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let around = [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, column.wrapping_sub(1)),
            (row, column + 1),
        ];
        around
            .into_iter()
            .filter(move |it| it.0.max(it.1) < side)
            .map(move |it| (it.0 * side + it.1, step_cost))
    };
    FnAbstraction::weighted("room", ..side * side, [side * side - 1], beside)
}

/// A row of `len` states, in which each step leads on towards `goal`, or past it.
fn chain<C: Cost>(len: usize, goal: usize, cost: C) -> Weighted<impl Fn(usize) -> Option<(usize, C)>, C> {
    FnAbstraction::weighted("chain", ..len, [goal], move |n: usize| Some((n.checked_sub(1)?, cost)))
}

#[test]
fn a_table_takes_about_a_byte_an_entry_even_for_costs_above_255() {
    let table = Table::build(&room(128, 1000)).unwrap();
    assert_eq!(table.get(&0), Some(254_000));
    assert!(table.stats().peak_bytes() < 3 * 128 * 128, "{:?}", table.stats());
}

#[test]
fn entries_widen_for_the_256th_cost_and_for_the_65_536th() {
    for (len, bits) in [(255, 8), (256, 16), (65_535, 16), (65_536, 32)] {
        let chain = chain(len, len - 1, 3).with_version("1");
        let bytes = bytes_of(&Table::build(&chain).unwrap());
        let table = Table::read_from(&bytes[..], &chain, &Limits::new()).unwrap();
        assert!(bytes[32] == bits && (0..len).all(|n| table.get(&n) == Some(3 * (len - 1 - n))));
    }
}

#[test]
fn a_room_of_free_steps_has_one_cost() {
    let table = Table::build(&room(300, 0)).unwrap();
    assert_eq!((table.get(&0), table.stats().stored()), (Some(0), 90_000));
}

#[test]
fn costs_of_any_type_are_built_and_saved() {
    fn two_steps<C: Cost>(cost: C) -> Option<C> {
        let chain = chain(3, 2, cost).with_version("1");
        Table::read_from(&bytes_of(&Table::build(&chain).unwrap())[..], &chain, &Limits::new())
            .unwrap()
            .get(&0)
    }
    assert_eq!(two_steps(0.375), Some(0.75));
    assert_eq!(two_steps((1_u8, 0.25_f32)), Some((2, 0.5)));
    assert_eq!(two_steps(Duration::from_secs(2)), Some(Duration::from_secs(4)));
}

#[test]
fn a_file_is_refused_if_it_is_cut_or_damaged_or_a_rare_step_has_changed() {
    let bytes = bytes_of(&Table::build(&chain(9, 5, 2)).unwrap());
    let read = |bytes: &[u8]| Table::read_from(bytes, &chain(9, 5, 2), &Limits::new());
    assert_eq!((bytes[8], bytes.len(), read(&bytes).unwrap().get(&0)), (2, 48 + 16 + 5 * 8 + 8, Some(10)));
    assert!((0..bytes.len()).all(|len| matches!(read(&bytes[..len]), Err(LoadError::Cut))));
    for bit in 0..8 * bytes.len() {
        let mut bytes = bytes.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(read(&bytes).is_err(), "bit {bit}");
    }
    let star = |toll: u32| {
        FnAbstraction::weighted("star", ..10_000, [3], move |n| {
            (n == 3).then_some([(7, 5), (8, toll)]).into_iter().flatten()
        })
    };
    let bytes = bytes_of(&Table::build(&star(9)).unwrap());
    assert!(matches!(Table::read_from(&bytes[..], &star(1), &Limits::new()), Err(LoadError::Stale)));
    // The entries keep their order here, and the costs come from today's rules.
    assert_eq!(Table::read_from(&bytes[..], &star(6), &Limits::new()).unwrap().get(&8), Some(6));
}

#[test]
fn a_state_without_an_entry_is_not_searched() {
    let endless = FnProblem::new(6_usize, |&n| [n + 1], |&n| n == 5);
    let heuristic = Table::build(&chain(10, 5, 1_u32)).unwrap().heuristic(|_, &n: &usize| n.min(9));
    assert_eq!((heuristic.try_estimate(&endless, &6), heuristic.estimate(&endless, &6)), (None, 5));
    let outcome = AStar::new(heuristic).solve(&endless).unwrap();
    assert!(outcome.is_unsolvable());
    assert_eq!(outcome.stats().expanded(), 0);
}

#[test]
fn one_table_serves_two_mappings_and_a_batch_on_several_threads() {
    let table = Table::build(&chain(21, 20, 1_u32)).unwrap();
    let left = |to: i32, at: i32| 20 - to.abs_diff(at) as usize;
    let rows = table.heuristic(|room: &Plane, at| left(room.goal.0, at.0));
    let columns = table.heuristic(|room: &Plane, at| left(room.goal.1, at.1));
    let strategy = &AStar::new(Sum::new(rows, columns));
    std::thread::scope(|scope| {
        for side in [5, 10, 20] {
            scope.spawn(move || {
                let (outcome, steps) = (strategy.solve(&Plane::room(side)).unwrap(), 2 * (side as u32 - 1));
                assert_eq!((outcome.cost(), outcome.stats().expanded()), (Some(steps), steps.into()));
            });
        }
    });
}

#[test]
fn a_faulty_abstraction_is_an_error() {
    fn fault<C: Cost>(graph: Graph<C>, nodes: usize) -> SearchError {
        match Table::build(&graph.abstraction(nodes)) {
            Err(BuildError::Search(error)) => error,
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(fault(Graph::<i32>::parse("S>A:1, A>G:-1"), 128), SearchError::InvalidCost);
    assert_eq!(fault(Graph::<f64>::parse("S>G:NaN"), 128), SearchError::InvalidCost);
    assert_eq!(fault(Graph::<u8>::parse("S>A:200, A>G:100"), 128), SearchError::CostOverflow);
    for nodes in [0, node('G') + 1] {
        assert!(
            fault(Graph::<u32>::parse("S>G:1"), nodes).to_string().contains("not an item of the ranking")
        );
    }
}

#[test]
fn an_overflow_is_harmless_where_a_cheaper_path_turns_up() {
    let graph = Graph::<u8>::parse("S>A:200, A>G:100, S>B:100, B>G:150");
    assert_eq!(Table::build(&graph.abstraction(128)).unwrap().get(&node('S')), Some(250));
}

#[test]
fn every_limit_stops_a_long_build() {
    let token = CancelToken::new();
    token.cancel();
    for (limits, reason) in [
        (Limits::new().expanded(1000), StopReason::Expansions),
        (Limits::new().time(Duration::from_millis(5)), StopReason::Time),
        (Limits::new().memory(100_000), StopReason::Memory),
        (Limits::new().cancel_token(&token), StopReason::Cancelled),
    ] {
        assert_eq!(
            Table::build_observed(&room(9000, 1), &limits, |_| {}).unwrap_err(),
            BuildError::Stopped(reason)
        );
    }
}

#[test]
fn a_build_under_a_memory_limit_is_whole_or_stopped() {
    let mut whole = 0;
    for limit in (0..25).map(|step| step * 3000) {
        match Table::build_observed(&room(130, 1), &Limits::new().memory(limit), |_| {}) {
            Ok(table) => {
                assert_eq!((table.stats().stored(), table.get(&0)), (130 * 130, Some(258)));
                assert!(table.stats().peak_bytes() <= limit as u64);
                whole += 1;
            }
            Err(error) => assert_eq!(error, BuildError::Stopped(StopReason::Memory)),
        }
    }
    assert!((1..25).contains(&whole));
}

#[test]
fn a_build_reports_progress_and_can_be_cancelled_from_there() {
    let (token, mut reported) = (CancelToken::new(), None);
    let result = Table::build_observed(&room(9000, 1), &Limits::new().cancel_token(&token), |progress| {
        reported = Some((progress.stats().expanded(), progress.stats().stored(), progress.lower_bound()));
        token.cancel();
    });
    assert_eq!(result.unwrap_err(), BuildError::Stopped(StopReason::Cancelled));
    assert!(
        matches!(reported, Some((expanded @ 1.., stored, Some(_))) if expanded == stored),
        "{reported:?}"
    );
}

#[test]
fn a_build_that_pauses_for_progress_gives_the_same_table() {
    let (plain, mut reports) = (room(100, 1), 0);
    let slow = FnAbstraction::weighted("room", ..10_000, [9999], |cell| {
        std::thread::sleep(Duration::from_millis(if cell == 5050 { 110 } else { 0 }));
        plain.predecessors(cell)
    });
    let table = Table::build_observed(&slow, &Limits::new(), |_| reports += 1).unwrap();
    assert!(reports > 0 && table.stats().expanded() == 10_000);
    assert!((0..10_000).all(|cell| table.get(&cell) == Some((198 - cell / 100 - cell % 100) as u32)));
}
