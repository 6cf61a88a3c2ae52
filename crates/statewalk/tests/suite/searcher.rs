//! A searcher gives what a fresh search gives, whatever it was asked before.

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use proptest::prelude::*;
use statewalk::Answer;
use statewalk::prelude::*;

use crate::graphs::{Graph, Incremental, Plane, random_graph, seeded};

/// All of a result but its time and its memory.
fn gist<S: Debug + Clone + Eq + std::hash::Hash, A: Debug, C: Cost + Debug>(
    result: Result<Answer<S, A, C>, SearchError>,
) -> String {
    let gist = result.map(|outcome| {
        let counts = [outcome.stats().expanded(), outcome.stats().generated()];
        format!("{outcome} {:?} {:?} {counts:?}", outcome.solution(), outcome.nearest_path())
    });
    format!("{gist:?}")
}

/// Asks each query at once, and frame by frame. Before some it begins another, and gives that up.
fn assert_as_fresh<P>(strategy: impl SearchStrategy<P> + Clone, queries: &[P])
where
    P: SearchProblem<State: Debug, Action: Debug, Cost: Debug>,
{
    let (mut searcher, frame) = (Searcher::new(strategy.clone()), Limits::new().expanded(3));
    for (query, other) in queries.iter().zip(queries.iter().rev()) {
        let expected = gist(strategy.solve(query));
        assert_eq!(gist(searcher.solve(query)), expected);
        let mut abandoned = searcher.begin(other);
        let _ = abandoned.step(&frame);
        assert_eq!(gist(searcher.solve(query)), expected);
        searcher.recycle(abandoned);
        let mut run = searcher.begin(query);
        let stepped = std::iter::repeat_with(|| run.step(&frame).transpose()).flatten().next();
        assert_eq!(gist(stepped.unwrap()), expected);
        searcher.recycle(run);
    }
}

/// With estimates that need not be admissible, steps beyond a ring of buckets, sums that overflow, and dense bounds
/// that are missing, too small or loose.
fn random_query() -> impl Strategy<Value = Graph<u16>> {
    let cost = prop_oneof![20 => 0..4_u16, 1 => 250..260_u16, 1 => Just(40_000)];
    let dense_len = prop::sample::select(vec![None, Some(28), Some(30), Some(3000), Some(5_000_000)]);
    (random_graph(30, 90, cost), prop::collection::vec(0..4_u16, 0..30), dense_len)
        .prop_map(|(graph, estimates, dense_len)| Graph { estimates, dense_len, ..graph })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn earlier_queries_change_no_answer(queries in prop::collection::vec(random_query(), 1..6)) {
        assert_as_fresh(AStar::new(Incremental), &queries);
        assert_as_fresh(WeightedAStar::new(Incremental, 1.5), &queries);
        assert_as_fresh(Greedy::new(Incremental), &queries);
        assert_as_fresh(Dijkstra::new(), &queries);
        assert_as_fresh(Bfs::new(), &queries);
    }

    /// Among so few states, what one query leaves often has the very size that the next would expect.
    #[test]
    fn nor_do_tiny_ones(queries in prop::collection::vec(random_graph(4, 6, 1..3_u16), 30)) {
        assert_as_fresh(Dijkstra::new(), &queries);
        assert_as_fresh(Bfs::new(), &queries);
    }
}

#[test]
fn large_and_small_queries_take_turns() {
    let sizes = [(70, true), (3, true), (70, false), (4, false), (20, true), (40, false)];
    let rooms = sizes.map(|(side, is_dense)| Plane {
        dense_len: is_dense.then_some((side * side) as usize),
        is_goal_walled_in: side == 20,
        ..Plane::room(side)
    });
    assert_as_fresh(AStar::new(Plane::rows_left), &rooms);
    assert_as_fresh(Bfs::new(), &rooms);
}

#[test]
fn rewards_are_maximised_across_frames() {
    let edges = [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (0, 5, 2), (5, 6, 1), (6, 7, 1), (7, 8, 3)];
    let graph = Graph::new(edges.map(|(from, to, gain)| (from, to, Reward(gain))).to_vec(), 0, 4);
    let queries = [vec![1, 4, 5, 8], vec![2]].map(|goals| Graph {
        goals,
        estimates: vec![Reward(9); 9],
        ..graph.clone()
    });
    assert_eq!(Searcher::new(AStar::new(Incremental)).solve(&queries[0]).unwrap().cost(), Some(Reward(7)));
    assert_as_fresh(AStar::new(Incremental), &queries);
}

#[test]
fn another_strategy_brings_its_own_guarantee() {
    let (mut searcher, room, limits) = (Searcher::new(Bfs::new()), Plane::room(9), Limits::new());
    let guarantee =
        |result: Result<Outcome<Plane>, _>| result.map(|outcome| outcome.solution().unwrap().guarantee());
    for weight in [2.0, 3.0] {
        let weighted = WeightedAStar::new(Plane::rows_left, weight);
        let mut run = searcher.begin(&room);
        assert!(run.step(&limits.clone().expanded(2)).unwrap().is_none());
        searcher.recycle(run);
        assert_eq!(guarantee(searcher.solve_by(&weighted, &room, &limits)), Ok(Guarantee::Bounded(weight)));
        assert!(searcher.solve_by(&WeightedAStar::new(Plane::rows_left, 0.5), &room, &limits).is_err());
    }
    assert_eq!(guarantee(searcher.solve(&room)), Ok(Guarantee::FewestSteps));
}

#[test]
fn the_tables_of_a_run_that_began_on_its_own_serve_a_query_with_no_dense_index() {
    fn check(strategy: impl SearchStrategy<Plane>) {
        let dense = Plane { dense_len: Some(70 * 70), ..Plane::room(70) };
        let mut run = Run::new(&strategy, &dense);
        assert_eq!(run.resume(&Limits::new()).unwrap().cost(), Some(138));
        let mut searcher = Searcher::new(strategy);
        searcher.recycle(run);
        assert_eq!(searcher.solve(&Plane::room(9)).unwrap().cost(), Some(16));
    }
    check(Dijkstra::new());
    check(Bfs::new());
}

#[test]
fn a_panic_in_the_problem_leaves_nothing_behind() {
    let mut searcher = Searcher::new(Dijkstra::new());
    let line =
        |goal: u8| FnProblem::new(0_u8, move |&n| [n.checked_add(1).unwrap()], move |&n| n == goal && n > 0);
    assert!(catch_unwind(AssertUnwindSafe(|| searcher.solve(&line(0)))).is_err());
    assert_eq!(searcher.solve(&line(5)).unwrap().cost(), Some(5));
    assert!(catch_unwind(AssertUnwindSafe(|| searcher.solve(&line(0)))).is_err());
    let peak = |outcome: Result<Answer<_, _, _>, _>| outcome.map(|it| it.stats().peak_bytes());
    assert_eq!(
        peak(searcher.solve_by(&Dfs::new(), &line(5), &Limits::new())),
        peak(Dfs::new().solve(&line(5)))
    );
}

#[test]
fn room_beyond_a_memory_limit_is_given_up() {
    let mut searcher = Searcher::new(Dijkstra::new());
    assert!(searcher.solve(&Plane::room(100)).unwrap().stats().peak_bytes() > 50_000);
    let outcome = searcher.solve_within(&Plane::room(5), &Limits::new().memory(20_000)).unwrap();
    assert!(outcome.is_solved() && outcome.stats().peak_bytes() <= 20_000);
}

#[test]
fn the_heap_of_earlier_states_is_not_counted() {
    let mut searcher = Searcher::new(Bfs::new());
    let words = FnProblem::new(0, |&n| [n + 1], |&n| n == 50).with_heap_bytes(|_| 1000);
    let peaks = [(); 4].map(|()| searcher.solve(&words).unwrap().stats().peak_bytes());
    assert!(peaks[0] > 50_000 && peaks[3] == peaks[1], "{peaks:?}");
}

struct Corridor<D>(D);

impl<D: std::ops::Deref<Target = Vec<bool>>> SearchProblem for Corridor<D> {
    type State = usize;
    type Action = ();
    type Cost = usize;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, &at: &usize) -> bool {
        at + 1 == self.0.len()
    }

    fn successors(&self, &at: &usize, mut emit: impl FnMut((), usize, usize)) {
        self.0.get(at + 1).filter(|&&is_open| is_open).into_iter().for_each(|_| emit((), at + 1, 1));
    }
}

#[test]
fn one_struct_owns_a_map_a_paused_query_and_a_route() {
    type Query = Corridor<Arc<Vec<bool>>>;
    type Strategy = AStar<fn(&Query, &usize) -> usize>;
    struct Game {
        doors: Arc<Vec<bool>>,
        searcher: Searcher<Strategy, usize, (), usize>,
        run: Run<Box<Query>, Strategy>,
    }
    let strategy: Strategy = AStar::new(|corridor, at| corridor.0.len() - 1 - at);
    let (doors, mut searcher) = (Arc::new(vec![true; 10]), Searcher::new(strategy));
    let run = searcher.begin(Box::new(Corridor(Arc::clone(&doors))));
    let (mut game, frame) = (Game { doors, searcher, run }, Limits::new().expanded(4));
    assert!(game.run.step(&frame).unwrap().is_none());
    assert_eq!(game.run.partial_path().unwrap().end(), &4);
    Arc::make_mut(&mut game.doors)[3] = false;
    game = std::thread::spawn(move || game).join().unwrap();
    assert_eq!(game.run.resume(&Limits::new()).unwrap().cost(), Some(9), "the run has its snapshot");
    game.searcher.recycle(game.run);
    let outcome = game.searcher.solve(&Corridor(game.doors)).unwrap();
    assert!(outcome.is_unsolvable() && outcome.partial_path().is_none());
    assert_eq!(outcome.nearest_path().unwrap().states(), [0, 1, 2]);
}

#[test]
fn an_outcome_of_any_strategy_lets_the_map_change() {
    let mut doors = vec![true; 4];
    let outcome = Dfs::new().solve(&Corridor(&doors)).unwrap();
    doors.clear();
    assert_eq!(outcome.solution().unwrap().states(), [0, 1, 2, 3]);
}

#[test]
fn a_step_lists_no_more_successors_on_a_deep_search_than_it_expands() {
    let calls = Cell::new(0);
    let count = |&n: &u32| {
        calls.set(calls.get() + 1);
        [n + 1]
    };
    let (chain, frame) = (FnProblem::new(0, count, |&n| n == 2000), Limits::new().expanded(10));
    let strategy = AStar::new(heuristic::from_state(|n: &u32| 2000 - n));
    let (mut run, mut reusing) = (Run::new(&strategy, &chain), Searcher::new(strategy.clone()).begin(&chain));
    for _ in 0..150 {
        assert!(run.step(&frame).unwrap().is_none() && reusing.step(&frame).unwrap().is_none());
        assert_eq!(calls.take(), 20);
    }
    assert_eq!(run.partial_path().unwrap().end(), &1500);
}

#[test]
fn stepping_ends_when_the_search_cannot_go_on() {
    let endless = FnProblem::new(0_u64, |&n| [n + 1], |_| false);
    let frame = Limits::new().expanded(100).memory(10_000);
    let (mut run, mut reusing) = (Run::new(&Bfs::new(), &endless), Searcher::new(Bfs::new()).begin(&endless));
    let by_run = (0..100).find_map(|_| run.step(&frame).unwrap());
    let by_searcher = (0..100).find_map(|_| reusing.step(&frame).unwrap());
    assert_eq!(by_run.unwrap().stop_reason(), Some(StopReason::Memory));
    assert_eq!(by_searcher.unwrap().stop_reason(), Some(StopReason::Memory));
}

#[test]
fn a_query_with_several_starts_takes_no_steps_from_the_query_before() {
    let line =
        |starts: Vec<u32>, goal| FnProblem::new(0, |&n| [n + 1], move |&n| n == goal).with_starts(starts);
    let strategies: [Box<dyn SearchStrategy<_>>; 2] = [Box::new(Bfs::new()), Box::new(Dijkstra::new())];
    for strategy in strategies {
        let mut searcher = Searcher::new(strategy);
        // It stores as many states as the next query has starts.
        assert_eq!(searcher.solve(&line(vec![0], 1)).unwrap().cost(), Some(1));
        let plan = searcher.solve(&line(vec![10, 20], 22)).unwrap().into_solution().unwrap();
        assert_eq!(plan.states(), [20, 21, 22]);
    }
}
