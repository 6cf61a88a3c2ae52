//! Limits, pausing, cancelling and watching, under every strategy.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use statewalk::prelude::*;
use statewalk::{CancelToken, Observer};

use crate::graphs::{Graph, Plane};
use crate::strategies::{STORELESS, all_but, no_estimate};

fn endless() -> Plane {
    Plane { side: None, is_goal_walled_in: true, goal: (1 << 30, 0), ..Plane::room(1) }
}

const BIDIRECTIONAL: [&str; 2] = ["bidirectional-bfs", "bidirectional-astar"];

#[test]
fn pausing_changes_neither_the_plan_nor_the_counts() {
    for (side, left_out) in [(4, &[][..]), (40, &STORELESS[..])] {
        for dense_len in [None, Some(side as usize * side as usize)] {
            let room = Plane { dense_len, ..Plane::room(side) };
            for (name, strategy) in all_but(left_out, Plane::rows_left) {
                let summary = |outcome: Outcome<Plane>| {
                    let stats = outcome.stats();
                    let counts = (stats.expanded(), stats.generated(), stats.stored(), stats.peak_bytes());
                    (outcome.solution().unwrap().states().to_vec(), counts)
                };
                let mut run = Run::new(&strategy, &room);
                while !run.is_finished() {
                    let _ = run.resume(&Limits::new().expanded(3)).unwrap();
                }
                let paused = run.resume(&Limits::new()).unwrap();
                assert_eq!(summary(paused), summary(strategy.solve(&room).unwrap()), "{name}");
            }
        }
    }
}

#[test]
fn a_search_goes_on_after_each_memory_limit_is_raised() {
    for dense_len in [None, Some(3600), Some(3_000_000)] {
        let room = Plane { dense_len, ..Plane::room(60) };
        for (name, strategy) in all_but(&STORELESS, Plane::rows_left) {
            let (mut run, mut limit) = (Run::new(&strategy, &room), 0);
            let outcome = loop {
                let outcome = run.resume(&Limits::new().memory(limit)).unwrap();
                assert!(outcome.stats().peak_bytes() <= limit as u64, "{name}");
                if run.is_finished() {
                    break outcome;
                }
                assert_eq!(outcome.stop_reason(), Some(StopReason::Memory), "{name}");
                limit += 97;
            };
            let cost = outcome.cost().expect(name);
            assert!(
                cost == 118 || outcome.solution().unwrap().guarantee() == Guarantee::None,
                "{name}: {cost}"
            );
        }
    }
}

#[test]
fn a_memory_limit_is_mostly_used_and_never_passed() {
    for (name, strategy) in
        all_but(&BIDIRECTIONAL, Plane::rows_left).iter().filter(|(name, _)| *name != "iddfs")
    {
        let outcome = strategy.solve_within(&endless(), &Limits::new().memory(1 << 20)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory), "{name}");
        assert!((1 << 19..=1 << 20).contains(&outcome.stats().peak_bytes()), "{name}: {:?}", outcome.stats());
    }
}

#[test]
fn the_heap_that_states_own_counts_towards_the_limit() {
    struct Heavy;

    impl SearchProblem for Heavy {
        type State = Vec<u32>;
        type Action = ();
        type Cost = u32;

        fn start(&self) -> Vec<u32> {
            vec![0; 1000]
        }

        fn is_goal(&self, _: &Vec<u32>) -> bool {
            false
        }

        fn successors(&self, state: &Vec<u32>, mut emit: impl FnMut((), Vec<u32>, u32)) {
            emit((), vec![state[0] + 1; 1000], 1);
        }

        fn heap_bytes(&self, state: &Vec<u32>) -> usize {
            4 * state.capacity()
        }
    }

    let strategies: [&dyn SearchStrategy<Heavy>; 4] =
        [&Bfs::new(), &Dijkstra::new(), &Dfs::new(), &Iddfs::new()];
    for strategy in strategies {
        let outcome = strategy.solve_within(&Heavy, &Limits::new().memory(400_000)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory));
        assert!((40..100).contains(&outcome.stats().stored()), "{:?}", outcome.stats());
    }
}

#[test]
fn a_short_search_does_not_pay_for_a_large_space() {
    for dense_len in [1_000_000_000, usize::MAX] {
        for (name, strategy) in all_but(&STORELESS, no_estimate) {
            let outcome = strategy.solve(&Plane { dense_len: Some(dense_len), ..Plane::room(10) }).unwrap();
            assert!(
                outcome.is_solved() && outcome.stats().peak_bytes() < 50_000,
                "{name}: {:?}",
                outcome.stats()
            );
        }
    }
}

#[test]
fn changing_from_hashing_to_an_array_midway_loses_no_state() {
    for (name, strategy) in all_but(&STORELESS, Plane::rows_left) {
        let [hashed, switching] = [None, Some(5_000_000)].map(|dense_len| {
            let outcome = strategy.solve(&Plane { dense_len, ..Plane::room(60) }).unwrap();
            (outcome.cost(), outcome.stats().expanded())
        });
        // Bidirectional BFS looks for a meeting after each batch, and an array makes for fewer batches.
        assert!(hashed == switching || (name == "bidirectional-bfs" && hashed.0 == switching.0), "{name}");
    }
}

#[test]
fn a_time_limit_and_a_cancelled_token_stop_every_strategy() {
    for (name, strategy) in all_but(&BIDIRECTIONAL, no_estimate) {
        let timed = strategy.solve_within(&endless(), &Limits::new().time(Duration::from_millis(2))).unwrap();
        assert_eq!(timed.stop_reason(), Some(StopReason::Time), "{name}");

        let token = CancelToken::new();
        let mut observer = Observer::new().on_expand(|_| token.cancel());
        let cancelled =
            strategy.solve_observed(&endless(), &Limits::new().cancel_token(&token), &mut observer);
        assert_eq!(cancelled.unwrap().stop_reason(), Some(StopReason::Cancelled), "{name}");
    }
}

#[test]
fn progress_is_reported_with_a_rising_bound() {
    let (token, mut reports) = (CancelToken::new(), Vec::new());
    let mut observer = Observer::new().on_progress(|progress| {
        reports.push((progress.stats().expanded(), progress.lower_bound().unwrap()));
        if reports.len() == 2 {
            token.cancel();
        }
    });
    let _ = Dijkstra::new()
        .solve_observed(&endless(), &Limits::new().cancel_token(&token), &mut observer)
        .unwrap();
    drop(observer);
    assert!(reports[0].0 < reports[1].0 && reports[0].1 <= reports[1].1, "{reports:?}");
}

#[test]
fn a_stopped_informed_search_has_a_partial_path_and_no_solution() {
    let left_out = ["bfs", "zero-one-bfs", "dfs", "dijkstra", "iddfs", BIDIRECTIONAL[0], BIDIRECTIONAL[1]];
    let mut informed = all_but(&left_out, Plane::rows_left);
    let rows_done = |_: &Plane, cell: &(i32, i32)| cell.0.unsigned_abs();
    informed.push(("bidirectional-astar", Box::new(BidirectionalAStar::new(Plane::rows_left, rows_done))));
    for (name, strategy) in informed {
        let outcome = strategy.solve_within(&Plane::room(30), &Limits::new().expanded(12)).unwrap();
        let path = outcome.partial_path().unwrap();
        assert!(
            outcome.solution().is_none() && path.states()[0] == (0, 0) && path.end().0 >= 3,
            "{name}: {path:?}"
        );
    }
}

#[test]
fn anytime_astar_keeps_its_best_solution_at_a_limit_and_then_improves_it() {
    let graph =
        Graph::<u32>::parse("S>G:12, S>A:1, A>B:1, B>G:8").with_estimate('A', 9).with_estimate('B', 8);
    let mut run = Run::new(&AnytimeAStar::new(Graph::estimate, 2.0), &graph);

    let stopped = run.resume(&Limits::new().expanded(1)).unwrap();
    assert_eq!((stopped.stop_reason(), stopped.cost()), (Some(StopReason::Expansions), Some(12)));
    assert_eq!(
        (stopped.solution().unwrap().guarantee(), stopped.lower_bound()),
        (Guarantee::Bounded(1.2), Some(10))
    );
    assert_eq!(run.resume(&Limits::new().expanded(1)).unwrap().cost(), Some(12));

    let solution = run.resume(&Limits::new()).unwrap().into_solution().unwrap();
    assert_eq!((solution.cost(), solution.guarantee()), (10, Guarantee::Cheapest));
}

#[test]
fn a_fault_is_given_again_by_a_later_call() {
    let graph = Graph::<i32>::parse("S>G:-1");
    let mut run = Run::new(&Bfs::new(), &graph);
    for _ in 0..2 {
        assert_eq!(run.resume(&Limits::new()).unwrap_err(), SearchError::InvalidCost);
    }
}

#[test]
fn a_problem_needs_no_send_debug_or_ord() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Opaque(Rc<u8>);

    let calls = Cell::new(0);
    let next = |state: &Opaque| {
        calls.set(calls.get() + 1);
        [Opaque(Rc::new(*state.0 + 1))]
    };
    let problem = FnProblem::new(Opaque(Rc::new(0)), next, |state| *state.0 == 3);
    assert_eq!(AStar::new(no_estimate).solve(&problem).unwrap().cost(), Some(3));
    assert!(calls.get() >= 3);
}

#[test]
fn a_heuristic_can_be_lent_shared_or_boxed() {
    let room = Plane::room(5);
    let boxed: Box<dyn Heuristic<Plane>> = Box::new(Plane::rows_left);
    let costs = [
        AStar::new(boxed.by_ref()).solve(&room),
        AStar::new(&*boxed).solve(&room),
        AStar::new(std::sync::Arc::new(Plane::rows_left)).solve(&room),
        AStar::new(boxed).solve(&room),
    ];
    assert_eq!(costs.map(|outcome| outcome.unwrap().cost()), [Some(8); 4]);
}
