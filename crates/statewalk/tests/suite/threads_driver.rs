//! Limits, pausing, cancelling and panics, on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use statewalk::explore::Explorer;
use statewalk::parallel::ParallelBfs;
use statewalk::prelude::*;
use statewalk::{CancelToken, Observer};

use crate::graphs::Plane;
use crate::strategies::no_estimate;
use crate::threads::{ALL, POOLS, STORING, threaded};
use crate::undirected_layers::Line;

fn endless() -> Plane {
    Plane { side: None, is_goal_walled_in: true, goal: (1 << 30, 0), ..Plane::room(1) }
}

/// Towns with a dozen roads each, of all different lengths.
fn roads() -> impl SearchProblem<State = u64, Action: Send, Cost = u64> + Sync {
    let from = |&town: &u64| {
        let mixed = move |road: u64| (town * 12 + road).pow(2).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20;
        (0..12).map(move |road| (mixed(road) % 3000, mixed(road) / 3000 % 100_000))
    };
    FnProblem::weighted(0, from, |&town| town == 2999)
}

#[test]
fn the_limit_on_expansions_is_exact_and_proves_nothing() {
    for limit in [0, 1, 20, 333] {
        for (name, strategy) in threaded(ALL, Plane::rows_left) {
            let outcome = strategy.solve_within(&Plane::room(30), &Limits::new().expanded(limit)).unwrap();
            let ending = (outcome.stop_reason(), outcome.stats().expanded());
            assert_eq!(ending, (Some(StopReason::Expansions), limit), "{name}");
            assert!(outcome.solution().is_none() && outcome.lower_bound() <= Some(58), "{name}");
            assert!(name == "bfs" || limit < 20 || outcome.partial_path().unwrap().end().0 >= 3, "{name}");
        }
    }
}

#[test]
fn a_search_paused_after_every_expansion_still_ends() {
    for (names, side) in [(ALL, 4), (STORING, 15)] {
        let room = Plane::room(side);
        for (name, strategy) in threaded(names, Plane::rows_left) {
            let mut run = Run::new(&strategy, &room);
            while run.resume(&Limits::new().expanded(1)).unwrap().stop_reason().is_some() {}
            assert_eq!(run.resume(&Limits::new()).unwrap().cost(), Some(2 * side as u32 - 2), "{name}");
        }
    }
}

/// Raises the memory limit by `step` at each stop. No stop may lose work, or overstate the bound.
fn solve_short_of_memory<P: SearchProblem>(
    strategy: &impl SearchStrategy<P>,
    problem: &P,
    step: usize,
) -> Option<P::Cost> {
    let (mut run, mut limit, mut bound) = (Run::new(strategy, problem), 0, None);
    loop {
        let outcome = run.resume(&Limits::new().memory(limit)).unwrap();
        assert!(outcome.stats().peak_bytes() <= limit as u64);
        if run.is_finished() {
            assert!(bound <= outcome.cost());
            return outcome.cost();
        }
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory));
        (limit, bound) = (limit + step, outcome.lower_bound());
    }
}

#[test]
fn a_search_goes_on_after_each_memory_limit_is_raised() {
    for (names, side) in [(ALL, 5), (STORING, 50)] {
        for (name, strategy) in threaded(names, Plane::rows_left) {
            assert_eq!(
                solve_short_of_memory(&strategy, &Plane::room(side), 397),
                Some(2 * side as u32 - 2),
                "{name}"
            );
        }
    }
    let best = Dijkstra::new().solve(&roads()).unwrap().cost();
    for (_, strategy) in threaded(&["astar"], no_estimate) {
        assert_eq!(solve_short_of_memory(&strategy, &roads(), 997), best);
    }
}

#[test]
fn a_memory_limit_is_mostly_used_and_never_passed() {
    for (name, strategy) in threaded(STORING, Plane::rows_left) {
        let outcome = strategy.solve_within(&endless(), &Limits::new().memory(1 << 20)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Memory), "{name}");
        assert!((1 << 19..=1 << 20).contains(&outcome.stats().peak_bytes()), "{name}: {:?}", outcome.stats());
    }
}

#[test]
fn the_heap_of_states_is_counted_and_given_back() {
    let explorer = || Explorer::new(&Line(2000)).limits(Limits::new().memory(200_000));
    for threads in &*POOLS {
        assert_eq!(explorer().parallel_layers(threads).unwrap().stop_reason(), Some(StopReason::Memory));
        assert_eq!(explorer().parallel_undirected_layers(threads).unwrap().found().states(), 4001);
    }
}

#[test]
fn a_time_limit_and_a_cancelled_token_stop_every_strategy() {
    for (name, strategy) in &threaded(ALL, no_estimate)[3..6] {
        let timed = strategy.solve_within(&endless(), &Limits::new().time(Duration::from_millis(2))).unwrap();
        assert_eq!(timed.stop_reason(), Some(StopReason::Time), "{name}");

        let token = CancelToken::new();
        let mut observer = Observer::new().on_progress(|_| token.cancel());
        let cancelled =
            strategy.solve_observed(&endless(), &Limits::new().cancel_token(&token), &mut observer);
        assert_eq!(cancelled.unwrap().stop_reason(), Some(StopReason::Cancelled), "{name}");
    }
}

#[test]
fn a_panic_in_the_problem_reaches_the_caller_and_leaves_the_threads_usable() {
    let next = |&n: &u64| if n == 700 { std::panic::resume_unwind(Box::new(n)) } else { [2 * n, 2 * n + 1] };
    let tree = FnProblem::new(1, next, |_| false);
    for (name, strategy) in threaded(ALL, no_estimate) {
        let payload = catch_unwind(AssertUnwindSafe(|| strategy.solve(&tree).is_ok())).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&700_u64), "{name}");
        assert!(strategy.solve_within(&tree, &Limits::new().expanded(50)).is_ok(), "{name}");
    }
    assert!(
        catch_unwind(AssertUnwindSafe(|| Explorer::new(&tree).parallel_layers(&POOLS[1]).is_ok())).is_err()
    );
}

#[test]
fn a_caller_in_another_pool_runs_none_of_that_pool_s_jobs_meanwhile() {
    let outer = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let other_job_ran = AtomicBool::new(false);
    let slow = |&n: &u32| {
        std::thread::sleep(Duration::from_millis(1));
        [n + 1]
    };
    let (problem, strategy) = (FnProblem::new(0, slow, |&n| n == 20), ParallelBfs::new(&POOLS[1]));
    let search = || (strategy.solve(&problem).unwrap().cost(), other_job_ran.load(Relaxed));
    let (found, ()) = outer.join(search, || other_job_ran.store(true, Relaxed));
    assert_eq!(found, (Some(20), false));
}

#[test]
fn a_worker_has_the_stack_of_a_main_thread() {
    #[inline(never)]
    fn recurse(top: Option<usize>) -> u32 {
        let frame = [0_u8; 10_000];
        let here = std::hint::black_box(&frame).as_ptr().addr();
        let is_deep = top.is_some_and(|top| top.abs_diff(here) > 7 << 20);
        if is_deep { 1 } else { std::hint::black_box(recurse(top.or(Some(here)))) }
    }
    // The plan is rebuilt on this thread, which has a test's small stack.
    let step = || if rayon::current_thread_index().is_some() { recurse(None) } else { 1 };
    let problem = FnProblem::new(0, |&n| [n + step()], |&n| n == 2);
    assert_eq!(ParallelBfs::new(&POOLS[1]).solve(&problem).unwrap().cost(), Some(2));
}
