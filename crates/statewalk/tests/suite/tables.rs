//! Distance tables: their entries against the `pathfinding` crate, their size, their limits and their faults.

use std::ops::Range;

use proptest::prelude::*;
use statewalk::index::Permutations;
use statewalk::prelude::*;
use statewalk::table::{Abstraction, BuildError, DistanceTable, FnAbstraction};

use crate::graphs::{random_graph, seeded};
use crate::oracle::distances;

/// A row of `len` cells with the goal at one end, and `spare` more that are walled in.
fn corridor(len: usize, spare: usize) -> impl Abstraction<Ranking = Range<usize>> + Sync {
    let beside =
        move |cell: usize| [cell.wrapping_sub(1), cell + 1].into_iter().filter(move |&it| it.max(cell) < len);
    FnAbstraction::new("corridor", 0..len + spare, [0], beside).undirected()
}

fn pancakes<const N: usize>() -> impl Abstraction<Ranking = Permutations<N>> + Sync {
    let flips = |stack: [u8; N]| {
        (2..=N)
            .map(move |count| std::array::from_fn(|at| stack[if at < count { count - 1 - at } else { at }]))
    };
    let sorted = std::array::from_fn(|at| at as u8);
    FnAbstraction::new("pancakes", Permutations::new(N).unwrap(), [sorted], flips).undirected()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn entries_are_the_fewest_steps(graph in random_graph(40, 120, Just(1_u64)), is_undirected: bool) {
        let back = graph.edges.iter().filter(|_| is_undirected).map(|&(from, to, cost)| (to, from, cost));
        let edges: Vec<_> = graph.edges.iter().copied().chain(back).collect();
        let into = |node| edges.iter().filter(move |edge| edge.1 == node).map(|edge| edge.0);
        let abstraction = FnAbstraction::new("graph", 0..40, graph.goals.clone(), into);
        let table = DistanceTable::build(&if is_undirected { abstraction.undirected() } else { abstraction })?;
        let expected = distances(edges.iter().map(|&(from, to, cost)| (to, from, cost)), &graph.goals);
        for node in 0..100 {
            prop_assert_eq!(table.get(&node).map(u64::from), expected.get(&node).copied(), "node {}", node);
        }
        prop_assert_eq!(table.stats().stored(), expected.len() as u64);
    }
}

#[test]
fn seven_pancakes_have_the_known_layers_and_the_last_are_found_from_what_is_left() {
    let table = DistanceTable::build(&pancakes::<7>()).unwrap();
    let layer = |flips| (0..5040).filter(|&index| table.at(index) == Some(flips)).count();
    assert_eq!((0..9).map(layer).collect::<Vec<_>>(), [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]);
    assert!(table.stats().expanded() < 5040 - 1016, "{:?}", table.stats());
}

#[test]
fn an_entry_takes_four_bits_up_to_a_distance_of_14_and_then_eight() {
    for (len, peak_bytes) in [(15, 50_000), (16, 150_000)] {
        let table = DistanceTable::build(&corridor(len, 100_000 - len)).unwrap();
        assert_eq!(table.stats().peak_bytes(), peak_bytes);
        assert!((0..100).all(|cell| table.get(&cell) == (cell < len).then_some(cell as u8)));
    }
}

#[test]
fn distances_stop_at_254() {
    let table = DistanceTable::build(&corridor(300, 0)).unwrap();
    assert!((0..300).all(|cell| table.get(&cell) == Some(cell.min(254) as u8)));
    assert_eq!(table.get(&300), None);
}

#[test]
fn a_state_with_no_entry_is_a_dead_end_to_the_heuristic() {
    let table = DistanceTable::build(&corridor(5, 5)).unwrap();
    let endless = FnProblem::new(7_usize, |&n| [n + 1], |&n| n == 0);
    assert!(AStar::new(table.heuristic(|_, &n: &usize| n)).solve(&endless).unwrap().is_unsolvable());
}

#[test]
fn building_obeys_its_limits() {
    let cancelled = statewalk::CancelToken::new();
    cancelled.cancel();
    for (limits, reason) in [
        (Limits::new().memory(49_999), StopReason::Memory),
        (Limits::new().memory(149_999), StopReason::Memory),
        (Limits::new().expanded(10), StopReason::Expansions),
        (Limits::new().time(std::time::Duration::ZERO), StopReason::Time),
        (Limits::new().cancel_token(&cancelled), StopReason::Cancelled),
    ] {
        let result = DistanceTable::build_observed(&corridor(100, 99_900), &limits, |_| {});
        assert_eq!(result.unwrap_err(), BuildError::Stopped(reason));
    }
    let endless = DistanceTable::build(&corridor(2, usize::MAX - 3));
    assert_eq!(endless.unwrap_err(), BuildError::Stopped(StopReason::Memory));
}

#[test]
fn a_fault_of_the_abstraction_is_named() {
    let ring = |goal, len| FnAbstraction::new("ring", 0..100_000, [goal], move |n| [(n + 1) % len]);
    let twice =
        FnAbstraction::new("twice", Permutations::new(4).unwrap(), [[0, 1]], |[first, _]| [[first, first]]);
    let rare = FnAbstraction::new("rare", 0..100_000, [77], |n| [if n == 77 { 100_000 } else { n }]);
    for (error, words) in [
        (DistanceTable::build(&ring(100_000, 100_000)).unwrap_err(), "\"ring\", a goal is not an item"),
        (
            DistanceTable::build(&ring(0, 100_000).undirected()).unwrap_err(),
            "from the index 1 to 0 has no step back",
        ),
        (DistanceTable::build(&twice).unwrap_err(), "a predecessor of the index 0 is not an item"),
        (DistanceTable::build(&rare).unwrap_err(), "a predecessor of the index 77 is not an item"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
#[cfg(debug_assertions)]
fn a_debug_build_finds_a_single_one_way_step_and_accepts_a_repeated_one() {
    let with_step_from = |from| {
        let into = move |n: usize| [n ^ 1].into_iter().chain((n == 77).then_some(from));
        DistanceTable::build(&FnAbstraction::new("pairs", 0..20_000, [0], into).undirected())
    };
    assert!(with_step_from(9).unwrap_err().to_string().contains("from the index 9 to 77 has no step back"));
    assert_eq!(with_step_from(76).unwrap().get(&1), Some(1));
}

#[test]
#[cfg(feature = "rayon")]
fn threads_build_the_same_bytes_and_obey_limits() {
    fn check(abstraction: &(impl Abstraction + Sync)) {
        let threads = statewalk::parallel::Threads::new(3).unwrap();
        let on_threads = |limits| DistanceTable::build_on(abstraction, &threads, &limits, |_| {});
        let [alone, together] = [DistanceTable::build(abstraction), on_threads(Limits::new())].map(|table| {
            let (table, mut bytes) = (table.unwrap(), Vec::new());
            table.write_to(&mut bytes).unwrap();
            (bytes, table.stats().stored())
        });
        assert!(alone == together);
        assert_eq!(
            on_threads(Limits::new().expanded(10)).err(),
            Some(BuildError::Stopped(StopReason::Expansions))
        );
    }
    check(&pancakes::<8>());
    check(&FnAbstraction::new("doubling", 0..100_000, [1], |n| [2 * n % 100_000, (2 * n + 1) % 100_000]));
}
