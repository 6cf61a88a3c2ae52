//! What a search does only once it is large: it generates steps ahead, floods level ground in runs, and grows its tables
//! over several frames. None of that may show in an answer or a count.

use std::cell::Cell;
use std::time::Duration;

use statewalk::prelude::*;

use crate::graphs::{Plane, mix};
use crate::ranked::{Drone, Sky};
use crate::strategies::{all_but, no_estimate};

fn gist<S: Clone, A, C: Cost>(outcome: &statewalk::Answer<S, A, C>) -> (Option<Vec<S>>, u64, u64) {
    (
        outcome.solution().map(|plan| plan.states().to_vec()),
        outcome.stats().expanded(),
        outcome.stats().generated(),
    )
}

#[test]
fn an_observed_a_paused_and_an_unbroken_search_take_the_same_course() {
    for costs in [9, 100_000] {
        let sky = Sky { side: 100, seed: 3, costs };
        let steps = |drone: &Drone| {
            let mut steps = Vec::new();
            sky.successors(drone, |_, next, cost| steps.push((next, cost)));
            steps
        };
        let (_, cheapest) =
            pathfinding::prelude::dijkstra(&sky.start(), steps, |it| sky.is_goal(it)).unwrap();
        let wanted = ["bfs", "astar", "dijkstra", "weighted-astar"];
        for (name, strategy) in all_but(&[], no_estimate).into_iter().filter(|it| wanted.contains(&it.0)) {
            let whole = strategy.solve(&sky).unwrap();
            assert!(
                whole.stats().stored() > 20_000 && (name == "bfs" || whole.cost() == Some(cheapest)),
                "{name}"
            );
            // With an observer, nothing is generated ahead.
            let observed =
                strategy.solve_observed(&sky, &Limits::new(), &mut Observer::new().on_expand(|_| {}));
            assert!(gist(&observed.unwrap()) == gist(&whole), "{name}");
            for frame in [Limits::new().expanded(777), Limits::new().time(Duration::ZERO)] {
                let mut run = Run::new(&strategy, &sky);
                let paused = std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap();
                assert!(gist(&paused) == gist(&whole), "{name} in {frame:?}");
            }
        }
    }
}

/// An array over such loose bounds pays only once the search generates steps ahead.
#[test]
fn a_search_that_changes_to_an_array_late_takes_the_same_course() {
    let solve = |dense_len| gist(&Dijkstra::new().solve(&Plane { dense_len, ..Plane::room(120) }).unwrap());
    let hashed = solve(None);
    for len in [36_000_000, 41_000_000, 47_000_000] {
        assert!(solve(Some(len)) == hashed, "{len}");
    }
}

#[test]
fn no_step_is_generated_beyond_a_limit_on_expansions() {
    let calls = Cell::new(0);
    let children = |&n: &u64| {
        calls.set(calls.get() + 1);
        [2 * n, 2 * n + 1]
    };
    let outcome = Dijkstra::new()
        .solve_within(&FnProblem::new(1, children, |_| false), &Limits::new().expanded(20_001));
    assert_eq!((outcome.unwrap().stats().expanded(), calls.get()), (20_001, 20_001));
}

/// A frame with no time makes one small step, so the number of frames shows how finely work is divided.
#[test]
fn a_table_doubles_and_a_long_bucket_is_taken_over_many_frames() {
    let tree = FnProblem::new(1, |&n: &u64| [2 * n, 2 * n + 1], |&n| n == 1 << 15);
    let (mut run, frame) = (Run::new(&Dijkstra::new(), &tree), Limits::new().time(Duration::ZERO));
    let (mut expanded, mut idle, mut longest_idle) = (0, 0, 0);
    while run.step(&frame).unwrap().is_none() {
        idle =
            if std::mem::replace(&mut expanded, run.stats().expanded()) == expanded { idle + 1 } else { 0 };
        longest_idle = longest_idle.max(idle);
    }
    assert!(longest_idle > 30, "{longest_idle}");
    assert!(gist(&run.resume(&frame).unwrap()) == gist(&Dijkstra::new().solve(&tree).unwrap()));
}

#[test]
fn a_searcher_whose_run_ends_while_a_table_grows_is_fit_for_the_next_query() {
    let line = |goal| FnProblem::new(0, |&n: &u32| [n + 1], move |&n| n == goal);
    let (mut searcher, frame) = (Searcher::new(Dijkstra::new()), Limits::new().time(Duration::ZERO));
    for idle_frames in [1, 5, 9, 10, 11] {
        let (mut run, mut idle) = (searcher.begin(line(u32::MAX)), 0);
        while idle < idle_frames {
            let before = run.stats().expanded();
            assert!(run.step(&frame).unwrap().is_none());
            idle += u32::from(run.stats().expanded() == before);
        }
        searcher.recycle(run);
        assert_eq!(searcher.solve(&line(9000)).unwrap().cost(), Some(9000));
    }
}

#[test]
fn a_flood_is_right_where_level_ground_ends() {
    const SIDE: usize = 90;
    let is_free = |cell: usize| {
        [cell / SIDE, cell % SIDE].iter().all(|at| (1..SIDE - 1).contains(at))
            && (cell < 2 * SIDE || !mix(cell as u64).is_multiple_of(6))
    };
    // The rows from `swamp` on cost more to cross.
    for (swamp, bound) in [(SIDE, u32::MAX), (SIDE, 100), (60, u32::MAX), (3, 200)] {
        let around = move |&cell: &usize| {
            let steps =
                [cell + 1, cell - 1, cell + SIDE, cell - SIDE].into_iter().filter(move |&next| is_free(next));
            steps.map(move |next| (next, next, if next.max(cell) / SIDE >= swamp { 7 } else { 2_u32 }))
        };
        let plain = FnProblem::with_actions(SIDE + 1, around, |&cell| cell == SIDE + 1);
        let dense = BothEnds::new(plain.clone().with_dense_index(SIDE * SIDE, |&cell| cell), [SIDE + 1]);
        let expected = Explorer::new(&plain).distances_within(bound).unwrap();
        let (distances, field) = (
            Explorer::new(&dense).distances_within(bound).unwrap(),
            Explorer::new(&dense).flow_field_within(bound).unwrap(),
        );
        assert_eq!(
            [distances.stats().expanded(), field.stats().expanded()],
            [expected.found().len() as u64; 2]
        );
        assert!(distances.found().iter().map(|it| it.1).eq(expected.found().iter().map(|it| it.1)));
        for (cell, cost) in expected.found().iter() {
            assert_eq!((distances.found().get(cell), field.found().cost(cell)), (Some(cost), Some(cost)));
            let path = distances.found().path_to(cell).unwrap();
            assert_eq!(path.actions(), &path.states()[1..]);
            if let Some((action, next)) = field.found().next(cell) {
                let step = around(cell).find(|step| step.1 == *next).unwrap();
                assert_eq!((action, field.found().cost(next)), (next, Some(cost - step.2)));
            }
        }
    }
}

#[test]
fn a_one_way_step_deep_in_level_ground_is_an_error() {
    let line = FnProblem::new(
        0,
        |&n: &usize| [n + 1, n.wrapping_sub(usize::from(n != 9000))].into_iter().filter(|&n| n < 10_000),
        |&n| n == 0,
    );
    let problem = BothEnds::new(line.with_dense_index(10_000, |&n| n), [0]);
    assert!(matches!(Explorer::new(&problem).flow_field(), Err(SearchError::OneWayStep { .. })));
}
