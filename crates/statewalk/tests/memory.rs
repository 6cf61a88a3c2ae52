//! Memory limits, against what the allocator really hands out. It counts the whole process, so this is a program
//! of its own, whose tests take turns.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use statewalk::explore::Explorer;
use statewalk::prelude::*;
use statewalk::table::{DistanceTable, FnAbstraction};
use statewalk::{ScalarCost, Searcher, heuristic};

#[allow(dead_code)]
#[path = "suite/strategies.rs"]
mod strategies;

use strategies::{STORELESS, all_but, no_estimate, with_threads};

static HELD: AtomicUsize = AtomicUsize::new(0);
thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: each call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        HELD.fetch_sub(layout.size(), Relaxed);
        PEAK.fetch_max(HELD.fetch_add(size, Relaxed) + size, Relaxed);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The most heap that `work` held.
fn peak_of<T>(work: impl FnOnce() -> T) -> usize {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    drop(work());
    PEAK.load(Relaxed) - before
}

/// Each state has `steps` successors and owns `heap` bytes. There are `ends` starts, and as many goals, out of reach.
#[derive(Clone, Copy, Debug)]
struct Wide {
    steps: u64,
    ends: u64,
    heap: usize,
}

impl Wide {
    fn state(&self, number: u64) -> (u64, Vec<u8>) {
        (number, vec![0; self.heap])
    }
}

impl SearchProblem for Wide {
    type State = (u64, Vec<u8>);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> Self::State {
        self.state(0)
    }

    fn starts(&self, emit: impl FnMut(Self::State)) {
        (0..self.ends).map(|start| self.state(2 * start)).for_each(emit);
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        state.0 % 2 == 1
    }

    fn successors(&self, state: &Self::State, mut emit: impl FnMut((), Self::State, u32)) {
        (1..=self.steps).for_each(|step| emit((), self.state(state.0 + 2 * step), 0));
    }

    fn heap_bytes(&self, _: &Self::State) -> usize {
        self.heap
    }
}

impl Reversible for Wide {
    fn goals(&self, emit: impl FnMut(Self::State)) {
        (0..self.ends).map(|goal| self.state(2 * goal + 1)).for_each(emit);
    }

    fn predecessors(&self, state: &Self::State, emit: impl FnMut((), Self::State, u32)) {
        self.successors(state, emit);
    }
}

impl Undirected for Wide {}

#[test]
fn huge_fan_out_and_many_starts_or_goals_stay_within_the_limit() {
    const LIMIT: usize = 1 << 20;
    let (_turn, limits) = (take_turn(), Limits::new().memory(LIMIT));
    for (steps, ends, heap) in [(80_000, 1, 0), (1, 80_000, 0), (3000, 1, 1000), (1, 3000, 1000)] {
        let wide = Wide { steps, ends, heap };
        let assert_within =
            |name: &str, peak: usize| assert!(peak <= LIMIT + LIMIT / 16, "{name} on {wide:?}: {peak} bytes");
        for (name, strategy) in with_threads(&[], no_estimate) {
            let solve = || {
                assert_eq!(
                    strategy.solve_within(&wide, &limits).unwrap().stop_reason(),
                    Some(StopReason::Memory)
                )
            };
            assert_within(name, peak_of(solve));
        }
        let explorer = || Explorer::new(&wide).limits(limits.clone());
        assert_within("layers", peak_of(|| explorer().layers()));
        assert_within("undirected layers", peak_of(|| explorer().undirected_layers()));
        assert_within("distances", peak_of(|| explorer().distances()));
        assert_within("best paths", peak_of(|| explorer().best_paths()));
        assert_within("a flow field", peak_of(|| explorer().flow_field()));
        let into = |n: usize| (1..=steps as usize).map(move |gap| ((n + gap) % 100_000, gap));
        let ring = FnAbstraction::weighted("ring", ..100_000, [0], into);
        let build = || DistanceTable::build_observed(&ring, &limits.clone().expanded(100), |_| {});
        assert_within("a weighted table", peak_of(build));
    }
}

#[test]
fn the_graph_of_best_paths_is_within_the_limit() {
    let _turn = take_turn();
    let city = FnProblem::new((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&corner| corner == (50, 50));
    let explore = |limit| Explorer::new(&city).limits(Limits::new().memory(limit)).best_paths().unwrap();
    for limit in (1..12).map(|tenths| tenths * 120_000) {
        assert!(peak_of(|| explore(limit)) <= limit + 4096, "{limit}");
    }
    assert!(explore(11 * 120_000).is_complete());
}

/// A line of states whose indices lie `gap` apart, below `dense_len`.
struct Strides {
    gap: usize,
    dense_len: Option<usize>,
}

const STRIDES: usize = 20_000;

impl SearchProblem for Strides {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &n: &usize) -> bool {
        n == STRIDES
    }

    fn successors(&self, &n: &usize, mut emit: impl FnMut((), usize, u32)) {
        emit((), n + 1, 1);
    }

    fn dense_len(&self) -> Option<usize> {
        self.dense_len
    }

    fn dense_index(&self, &n: &usize) -> usize {
        n * self.gap
    }
}

impl Reversible for Strides {
    fn goals(&self, mut emit: impl FnMut(usize)) {
        emit(STRIDES);
    }

    fn predecessors(&self, &n: &usize, mut emit: impl FnMut((), usize, u32)) {
        n.checked_sub(1).into_iter().for_each(|before| emit((), before, 1));
    }
}

#[test]
fn a_sparse_index_takes_little_more_than_hashing_and_fits_a_limit_that_hashing_fits_well() {
    let _turn = take_turn();
    for (name, strategy) in all_but(&STORELESS, no_estimate) {
        let hashed = strategy.solve(&Strides { gap: 0, dense_len: None }).unwrap().stats().peak_bytes();
        for gap in [64, 700, 6000] {
            let sparse = Strides { gap, dense_len: Some((STRIDES + 2) * gap) };
            let peak = strategy.solve(&sparse).unwrap().stats().peak_bytes();
            // A debug build stores each marked state again, in both halves of a search, to look for a shared index.
            let allowance =
                if cfg!(debug_assertions) && name == "bidirectional-bfs" { 20 << 20 } else { 10 << 20 };
            assert!(peak <= hashed + allowance, "{name}, {gap} apart: {peak} bytes, against {hashed}");
            let outcome = strategy.solve_within(&sparse, &Limits::new().memory(2 * hashed as usize)).unwrap();
            assert_eq!(outcome.cost(), Some(STRIDES as u32), "{name}, {gap} apart");
        }
    }
}

/// From corner to corner of a square, on a map that is 1000 wide.
struct Crossing<C> {
    side: usize,
    is_dense: bool,
    tolls: [C; 3],
}

impl<C: Cost> SearchProblem for Crossing<C> {
    type State = usize;
    type Action = u8;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at == self.side * 1001
    }

    fn successors(&self, &at: &usize, mut emit: impl FnMut(u8, usize, C)) {
        for next in [at + 1, at + 1000].into_iter().filter(|next| (next % 1000).max(next / 1000) <= self.side)
        {
            emit(0, next, self.tolls[(at * at / 7 + next) % 3]);
        }
    }

    fn dense_len(&self) -> Option<usize> {
        self.is_dense.then_some(1_000_000)
    }

    fn dense_index(&self, &at: &usize) -> usize {
        at
    }
}

#[test]
fn a_warm_query_allocates_only_its_states_and_its_actions() {
    fn check<C: ScalarCost>(strategy: impl SearchStrategy<Crossing<C>> + Clone, tolls: [C; 3]) {
        for is_dense in [false, true] {
            let mut searcher = Searcher::new(strategy.clone());
            let calls = [130, 130, 3, 20, 130].map(|side| {
                CALLS.set(0);
                assert!(searcher.solve(&Crossing { side, is_dense, tolls }).unwrap().is_solved());
                CALLS.get()
            });
            assert!(
                calls[0] > 2 && calls[1..] == [2; 4],
                "{}: {calls:?}",
                std::any::type_name_of_val(&searcher)
            );
        }
    }
    let _turn = take_turn();
    check(Bfs::new(), [1, 2, 3]);
    check(Dijkstra::new(), [1, 2, 3]);
    check(
        AStar::new(|it: &Crossing<usize>, at: &usize| (2 * it.side).saturating_sub(at % 1000 + at / 1000)),
        [1, 2, 900],
    );
    check(WeightedAStar::new(heuristic::Zero::new(), 2.0), [1.0, 1.4, 3.0]);
    check(Greedy::new(heuristic::from_state(|at: &usize| at * at % 997)), [1, 2, 3]);
}

/// Sixteen switches, flipped one at a time.
struct Switches;

impl SearchProblem for Switches {
    type State = u16;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u16 {
        0
    }

    fn is_goal(&self, _: &u16) -> bool {
        false
    }

    fn successors(&self, &on: &u16, mut emit: impl FnMut((), u16, u32)) {
        (0..16).for_each(|switch| emit((), on ^ 1 << switch, 1));
    }

    fn dense_len(&self) -> Option<usize> {
        Some(1 << 16)
    }

    fn dense_index(&self, &on: &u16) -> usize {
        on.into()
    }
}

impl Undirected for Switches {}

#[test]
fn forgetting_layers_saves_memory_on_a_dense_problem_too() {
    let _turn = take_turn();
    let (all, last) =
        (Explorer::new(&Switches).layers().unwrap(), Explorer::new(&Switches).undirected_layers().unwrap());
    assert_eq!(all.found(), last.found());
    assert!(last.stats().peak_bytes() <= all.stats().peak_bytes(), "{:?}", (last.stats(), all.stats()));
}
