//! Problems and heuristics made of closures, and searching an undirected problem from both ends.

use std::cell::Cell;

use proptest::prelude::*;
use statewalk::check::{Checker, FaultKind};
use statewalk::explore::Explorer;
use statewalk::heuristic::{Max, Zero, from_state, try_from_state};
use statewalk::prelude::*;
use statewalk::{BothEnds, Scratch, fn_mut, verify};

use crate::graphs::{Graph, node, random_graph, seeded};
use crate::strategies::{CHEAPEST, all, all_but, no_estimate, with_threads};

#[test]
fn a_heuristic_of_the_state_alone_guides_every_strategy() {
    let line = BothEnds::new(FnProblem::new(0, |&n| [n + 1, n - 1], |&n| n == 9), [9]);
    let distance = from_state(|n: &i32| n.abs_diff(9));
    for (name, strategy) in all(distance, no_estimate) {
        assert_eq!(strategy.solve(&line).unwrap().cost(), Some(9), "{name}");
    }
    assert_eq!(AStar::new(distance).solve(&line).unwrap().stats().expanded(), 9);
}

#[test]
fn a_closure_that_sees_no_goal_ends_an_endless_search_and_is_checked() {
    let ahead = try_from_state(|&n| 9_u32.checked_sub(n).map(|left| left / 2));
    let evens = FnProblem::new(0, |&n| [n + 2], |&n| n == 9);
    assert!(IdaStar::new(ahead).solve(&evens).unwrap().is_unsolvable());
    assert!(AStar::new(Max::new(Zero::new(), ahead)).solve(&evens).unwrap().is_unsolvable());

    let clock = FnProblem::new(0, |&n| [(n + 5) % 12], |&n| n == 9);
    assert!(Checker::new(&clock).heuristic(ahead).run().fault(FaultKind::Overestimate).is_some());
}

#[test]
fn closures_that_change_what_they_capture_serve_every_strategy() {
    let (mut listings, mut estimates) = (0, 0);
    {
        let next = fn_mut(|&n: &i32| {
            listings += 1;
            [n + 1, n - 1]
        });
        let distance = from_state(fn_mut(|n: &i32| {
            estimates += 1;
            n.abs_diff(5)
        }));
        let line = BothEnds::new(FnProblem::new(0, next, |&n| n == 5), [5]);
        let lent = distance.by_ref();
        Checker::new(&line).max_states(20).heuristic(lent).undirected().run().assert_ok();
        for (name, strategy) in all(lent, no_estimate) {
            assert_eq!(strategy.solve(&line).unwrap().cost(), Some(5), "{name}");
        }
    }
    assert!(listings > 0 && estimates > 0);
}

/// A line, whose steps and estimates go through one buffer.
struct Buffered(Scratch<Vec<i32>>);

impl Buffered {
    fn with_neighbours<R>(&self, n: i32, then: impl FnOnce(&[i32]) -> R) -> R {
        self.0.with(|buffer| {
            buffer.clear();
            buffer.extend([n - 1, n + 1].into_iter().filter(|n| n.abs() < 9));
            then(buffer)
        })
    }
}

impl SearchProblem for Buffered {
    type State = i32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> i32 {
        0
    }

    fn is_goal(&self, &n: &i32) -> bool {
        n == 5
    }

    fn successors(&self, &n: &i32, mut emit: impl FnMut((), i32, u32)) {
        self.with_neighbours(n, |neighbours| neighbours.iter().for_each(|&next| emit((), next, 1)));
    }
}

#[test]
fn successors_and_the_heuristic_can_share_scratch_space_under_every_strategy() {
    let line = BothEnds::new(Buffered(Scratch::default()), [5]);
    let estimate = |line: &BothEnds<Buffered>, &n: &i32| line.with_neighbours(n, |_| n.abs_diff(5));
    Checker::new(&line).heuristic(estimate).reversible().undirected().run().assert_ok();
    for (name, strategy) in with_threads(&[], estimate) {
        assert_eq!(strategy.solve(&line).unwrap().cost(), Some(5), "{name}");
    }
}

#[test]
fn scratch_space_keeps_its_value_and_lends_a_blank_one_while_that_is_in_use() {
    let scratch = Scratch::new(vec![1]);
    scratch.with(|values| values.push(2));
    assert_eq!(
        scratch.with(|outer| (outer.clone(), scratch.with(|inner| inner.clone()))),
        (vec![1, 2], vec![1])
    );
    assert_eq!(scratch.with(|values| values.clone()), [1, 2]);
}

#[test]
fn the_optional_closures_work_in_any_order() {
    let plain = FnProblem::weighted(0, |&n| [((n + 5) % 12, 2)], |&n| n == 1);
    let previous = |&n: &usize| [((n + 7) % 12, 2)];
    fn check(clock: &impl Reversible<State = usize, Action = (), Cost = u32>) {
        assert_eq!((clock.dense_len(), clock.dense_index(&3), clock.heap_bytes(&3)), (Some(12), 8, 30));
        Checker::new(clock).reversible().run().assert_ok();
        assert_eq!(BidirectionalAStar::without_heuristics().solve(clock).unwrap().cost(), Some(10));
    }
    assert_eq!((plain.dense_len(), plain.heap_bytes(&3)), (None, 0));
    check(
        &plain
            .clone()
            .with_predecessors([1], previous)
            .with_dense_index(12, |n| 11 - n)
            .with_heap_bytes(|n| 10 * n),
    );
    check(
        &plain.with_heap_bytes(|n| 10 * n).with_dense_index(12, |n| 11 - n).with_predecessors([1], previous),
    );
}

#[test]
fn both_ends_keeps_the_problems_hints_and_lists_a_state_once_for_each_expansion() {
    let graph = Graph {
        dense_len: Some(128),
        dead_ends: vec![node('A')],
        knows_undoing: true,
        ..Graph::<u32>::parse("S-A:1, S-G:1")
    };
    let both = BothEnds::new(graph, [node('G')]);
    assert_eq!((SearchProblem::dense_len(&both), both.dense_index(&7)), (Some(128), 7));
    assert!(both.is_dead_end(&node('A')) && both.undoes(&1, &0));

    let listings = Cell::new(0);
    let next = |&n: &i32| {
        listings.set(listings.get() + 1);
        [n - 1, n + 1]
    };
    let line = BothEnds::new(FnProblem::new(0, next, |&n| n == 50).with_heap_bytes(|_| 3), [50]);
    // It stops before the verdict, which would check the steps back.
    let stopped = BidirectionalBfs::new().solve_within(&line, &Limits::new().expanded(80)).unwrap();
    assert_eq!((listings.get(), stopped.stats().expanded(), line.heap_bytes(&0)), (80, 80, 3));
}

#[test]
fn the_checker_refutes_a_directed_problem_in_both_ends() {
    let one_way = BothEnds::new(Graph::<u32>::parse("S>G:1"), [node('G')]);
    assert!(Checker::new(&one_way).undirected().run().fault(FaultKind::NotUndirected).is_some());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_plan_from_both_ends_has_forward_actions(mut graph in random_graph(6, 8, 1..4_u32)) {
        graph.edges.extend(graph.edges.clone().into_iter().map(|(from, to, cost)| (to, from, cost)));
        let cheapest = Dijkstra::new().solve(&graph).unwrap().cost();
        let both = BothEnds::new(graph.clone(), graph.goals.clone());
        Checker::new(&both).reversible().undirected().run().assert_ok();
        let layers = [Explorer::new(&both).layers(), Explorer::new(&both).undirected_layers()];
        let [plain, undirected] = layers.map(|layers| layers.unwrap().into_found().counts().to_vec());
        prop_assert_eq!(plain, undirected);
        for (name, strategy) in all_but(&["zero-one-bfs", "beam"], no_estimate) {
            let outcome = strategy.solve(&both).unwrap();
            let replayed = outcome.solution().map(|solution| verify(&graph, solution.actions()).unwrap().cost());
            prop_assert_eq!(replayed.is_some(), cheapest.is_some(), "{}", name);
            prop_assert!(!CHEAPEST.contains(&name) || replayed == cheapest, "{}", name);
        }
    }
}
