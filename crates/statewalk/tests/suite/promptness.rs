//! A search sees its time limit and its token within a few hundred calls of the user's code, whatever those are.
//! The tests count calls, and measure no time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use statewalk::CancelToken;
use statewalk::explore::Explorer;
use statewalk::prelude::*;
use statewalk::table::{DistanceTable, FnAbstraction};

use crate::strategies::with_threads;

const LIMIT: Duration = Duration::from_millis(8);
/// Enough calls for the search to take the user's code for quick.
const QUICK_CALLS: u32 = 1500;
const MANY: u32 = 6000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Chain,
    DeadEnds,
    Starts,
    Goals,
}

/// No goal can be reached. One call sleeps through the time limit, and those after it are counted.
struct Sleeper {
    shape: Shape,
    calls: AtomicU32,
}

impl Sleeper {
    fn new(shape: Shape) -> Self {
        Self { shape, calls: AtomicU32::new(0) }
    }

    fn call(&self) {
        if self.calls.fetch_add(1, Relaxed) == QUICK_CALLS {
            std::thread::sleep(LIMIT);
        }
    }

    fn estimate(&self, _: &u32) -> u32 {
        self.call();
        0
    }

    #[track_caller]
    fn assert_prompt(&self, name: &str) {
        let late = self.calls.swap(0, Relaxed).saturating_sub(QUICK_CALLS);
        assert!(late <= 260, "{name} on {:?}: {late} calls after the limit", self.shape);
    }
}

impl SearchProblem for Sleeper {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn starts(&self, emit: impl FnMut(u32)) {
        (0..if self.shape == Shape::Starts { MANY } else { 1 }).for_each(emit);
    }

    fn is_goal(&self, _: &u32) -> bool {
        self.call();
        false
    }

    fn successors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
        self.call();
        (1..=if self.shape == Shape::DeadEnds { MANY } else { 1 }).for_each(|gap| emit((), n + gap, 1));
    }

    fn is_dead_end(&self, &n: &u32) -> bool {
        self.call();
        self.shape == Shape::DeadEnds && n > 0
    }
}

impl Reversible for Sleeper {
    fn goals(&self, emit: impl FnMut(u32)) {
        (u32::MAX - if self.shape == Shape::Goals { MANY } else { 1 }..u32::MAX).for_each(emit);
    }

    fn predecessors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
        self.call();
        emit((), n - 1, 1);
    }
}

#[test]
fn a_time_limit_is_seen_in_slow_steps_dead_ends_starts_and_goals() {
    let limits = Limits::new().time(LIMIT);
    for shape in [Shape::Chain, Shape::DeadEnds, Shape::Starts, Shape::Goals] {
        let problem = Sleeper::new(shape);
        let mut strategies = with_threads(&[], Sleeper::estimate);
        strategies.push((
            "both estimates",
            Box::new(BidirectionalAStar::new(Sleeper::estimate, Sleeper::estimate)),
        ));
        for (name, strategy) in strategies {
            assert!(!strategy.solve_within(&problem, &limits).unwrap().is_solved());
            problem.assert_prompt(name);
        }
        let explorer = || Explorer::new(&problem).limits(limits.clone());
        assert!(explorer().best_paths().unwrap().found().is_none());
        problem.assert_prompt("best paths");
        assert!(!explorer().layers().unwrap().is_complete());
        problem.assert_prompt("layers");
    }
    let sleeper = Sleeper::new(Shape::Goals);
    assert!(!Explorer::new(&sleeper).limits(limits.clone()).flow_field().unwrap().is_complete());
    sleeper.assert_prompt("a flow field");
    let chain = FnAbstraction::weighted("chain", ..MANY as usize, [0], |n| {
        [((n + 1) % MANY as usize, sleeper.estimate(&0))]
    });
    assert!(DistanceTable::build_observed(&chain, &limits, |_| {}).is_err());
    sleeper.assert_prompt("a weighted table");
}

#[test]
fn a_search_that_never_gets_any_time_still_ends() {
    let wide = Ends { count: 500, cancels_at: u32::MAX, token: CancelToken::new() };
    for (name, strategy) in with_threads(&[], |_: &Ends, _| 0) {
        let mut run = Run::new(&strategy, &wide);
        let calls =
            (0..20_000).position(|_| run.resume(&Limits::new().time(Duration::ZERO)).unwrap().is_solved());
        assert!(calls.is_some() || name == "beam", "{name}");
    }
}

/// From 0 to each of `1..=count`, and from `count` to the goal. At `cancels_at` it gives up, once.
struct Ends {
    count: u32,
    cancels_at: u32,
    token: CancelToken,
}

impl Ends {
    fn gives_up(&self, n: u32) -> bool {
        let gives_up = n == self.cancels_at && !self.token.is_cancelled();
        if gives_up {
            self.token.cancel();
        }
        gives_up
    }
}

impl SearchProblem for Ends {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, &n: &u32) -> bool {
        n == self.count + 1
    }

    fn successors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
        let next = if n == 0 { 1..self.count + 1 } else { n + 1..n + 1 + u32::from(n == self.count) };
        next.filter(|_| !self.gives_up(n)).for_each(|next| emit((), next, 1));
    }
}

impl Reversible for Ends {
    fn goals(&self, mut emit: impl FnMut(u32)) {
        emit(self.count + 1);
    }

    fn predecessors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
        if n > 0 && !self.gives_up(n) {
            emit((), if n > self.count { self.count } else { 0 }, 1);
        }
    }
}

#[test]
fn a_problem_that_gives_up_when_it_cancels_proves_nothing_and_the_run_can_go_on() {
    for (name, strategy) in with_threads(&[], |_: &Ends, _| 0) {
        let problem = Ends { count: 1, cancels_at: 0, token: CancelToken::new() };
        let mut run = Run::new(&strategy, &problem);
        let outcome = run.resume(&Limits::new().cancel_token(&problem.token)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Cancelled), "{name}");
        assert_eq!(run.resume(&Limits::new()).unwrap().cost(), Some(2), "{name}");
    }
    let problem = Ends { count: 1, cancels_at: 1, token: CancelToken::new() };
    let limits = Limits::new().cancel_token(&problem.token);
    assert!(!Explorer::new(&problem).limits(limits).distances().unwrap().is_complete());
}

#[test]
fn a_verdict_reached_with_the_token_cancelled_is_no_proof() {
    for is_goal in [false, true] {
        let token = CancelToken::new();
        let problem = FnProblem::new(
            0,
            |_| None,
            |_| {
                token.cancel();
                is_goal
            },
        );
        let outcome = Dijkstra::new().solve_within(&problem, &Limits::new().cancel_token(&token)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(StopReason::Cancelled));
        assert_eq!(outcome.solution().map(Solution::guarantee), is_goal.then_some(Guarantee::None));
    }
}

/// Each state has a free step back to the start, which takes the pruning time in proportion to the depth.
#[test]
fn best_paths_are_pruned_within_the_limits() {
    const LEN: u32 = 3000;
    let (token, listings) = (CancelToken::new(), AtomicU32::new(0));
    let steps = |&n: &u32| [(n + 1, 0), (0, 0)];
    // The goal is tested for the second time after the last listing, and then only the pruning is left.
    let problem = FnProblem::weighted(0, steps, |&n| {
        if n == LEN && listings.fetch_add(1, Relaxed) == 1 {
            token.cancel();
        }
        n == LEN
    });
    let explore = |limits| Explorer::new(&problem).limits(limits).best_paths().unwrap();
    let stopped = explore(Limits::new().cancel_token(&token));
    assert!(
        stopped.found().is_none()
            && stopped.stats().peak_bytes() < explore(Limits::new()).stats().peak_bytes()
    );
}
