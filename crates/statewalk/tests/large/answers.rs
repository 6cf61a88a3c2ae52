//! Counts and paths, in every storage.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::explore::{Exploration, Layers};
use statewalk::parallel::Threads;
use statewalk::prelude::*;
use statewalk::{CancelToken, Storage};

use crate::spaces::*;

type Count<P> = fn(Explorer<'_, P>) -> Result<Exploration<Layers>, SearchError>;

fn directed<P: SearchProblem<State: Send> + Sync>() -> Vec<Count<P>> {
    vec![|it| it.layers(), |it| it.parallel_layers(&Threads::new(3).unwrap())]
}

fn undirected<P: Undirected<State: Send> + Sync>() -> Vec<Count<P>> {
    vec![|it| it.undirected_layers(), |it| it.parallel_undirected_layers(&Threads::new(3).unwrap())]
}

/// Each form, with and without the farthest states and a limit on depth, and in a folder if there are keys.
fn assert_counts<P: SearchProblem<State: Debug>>(problem: &P, forms: Vec<Count<P>>, depth: usize) {
    let (layers, counts) = (oracle(problem), counts_of(problem));
    for count in forms {
        assert_eq!(count(Explorer::new(problem)).unwrap().found().counts(), counts);
        let (folder, mut paths) = (tempfile::tempdir().unwrap(), Vec::new());
        let cut =
            count(Explorer::new(problem).max_depth(depth).on_farthest(3, |path| paths.push(path))).unwrap();
        let last = depth.min(counts.len() - 1);
        assert_eq!(cut.found().counts(), &counts[..=last]);
        assert_eq!(cut.stop_reason(), (depth == last).then_some(StopReason::Depth));
        assert_eq!(paths.len(), layers[last].len().min(3));
        if P::KEY_BITS > 0 {
            let spilled = Explorer::new(problem).max_depth(depth).spill(folder.path(), "1");
            assert_eq!(count(spilled.on_farthest(1, |path| paths.push(path))).unwrap().found(), cut.found());
        }
        for path in paths {
            assert_path(problem, &path, last);
            assert!(layers[last].contains(path.end()), "{:?}", path.end());
        }
    }
}

fn assert_plan<P: SearchProblem>(problem: &P, outcome: &Outcome<P>) {
    let steps = oracle(problem).iter().position(|layer| layer.iter().any(|state| problem.is_goal(state)));
    assert_eq!((outcome.is_solved(), outcome.is_unsolvable()), (steps.is_some(), steps.is_none()));
    for (solution, steps) in outcome.solution().into_iter().zip(steps) {
        assert_path(problem, solution.path(), steps);
        assert!(problem.is_goal(solution.path().end()));
    }
}

const NODES: usize = 40;

fn graph(edges: &[(usize, usize)]) -> impl Undirected<State = usize> + Sync {
    let steps = |&node: &usize| edges.iter().filter(move |edge| edge.0 == node).map(|edge| edge.1);
    BothEnds::new(FnProblem::new(0, steps, |&node| node == 7).with_starts([0, 1, 0]), [7])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 25, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default() })]

    #[test]
    fn every_storage_agrees_with_a_plain_search(edges in prop::collection::vec((0..NODES, 0..NODES), 20..90), depth in 0..9_usize) {
        let both: Vec<_> = edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
        macro_rules! check {
            (|$graph:ident| $problem:expr) => {
                let [one_way, two_way] = [&edges, &both].map(|edges| { let $graph = graph(edges); $problem });
                assert_counts(&one_way, directed(), depth);
                assert_counts(&two_way, undirected(), depth);
            };
        }
        check!(|graph| graph);
        check!(|graph| graph.indexed_by(0..NODES));
        check!(|graph| graph.keyed_by(|&node| !(node as u64), |key| !key as usize));
        check!(|graph| graph.keyed_by(|&node| (node as u128) << 120, |key| (key >> 120) as usize));
    }

    #[test]
    fn bfs_in_files_finds_the_fewest_steps_however_it_is_paused(edges in prop::collection::vec((0..NODES, 0..NODES), 20..90)) {
        fn check(problem: &impl SearchProblem) {
            let folder = tempfile::tempdir().unwrap();
            let (mut run, frame) = (Run::new(&Bfs::new().spill(folder.path(), "1"), problem), Limits::new().expanded(2));
            assert_plan(problem, &std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap());
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
        check(&graph(&edges).indexed_by(0..NODES));
        check(&graph(&edges).keyed_by(|&node| node as u128, |key| key as usize));
    }
}

#[test]
fn a_ranking_that_fills_up_takes_a_bitmap_whose_depths_lead_back() {
    let problem = ranked(pancakes(None));
    for count in directed().into_iter().chain(undirected()) {
        let mut paths = Vec::new();
        let exploration = count(Explorer::new(&problem).on_farthest(2, |path| paths.push(path))).unwrap();
        assert_eq!(exploration.found().counts(), PANCAKE_LAYERS);
        assert_eq!(
            (exploration.stats().storage(), exploration.stats().expanded()),
            (Storage::Bitmap, 40_320)
        );
        paths.iter().for_each(|path| assert_path(&problem, path, 9));
        assert_ne!(paths[0].end(), paths[1].end());
    }
}

#[test]
fn a_loose_ranking_takes_no_bitmap() {
    let fields = Fields::new([1 << 20, 1 << 20], |&(a, b): &(usize, usize)| [a, b], |[a, b]| (a, b)).unwrap();
    let square = FnProblem::new((0, 0), |&(a, b)| [((a + 1) % 50, b), (a, (b + 1) % 50)], |_| false);
    let exploration = Explorer::new(&square.indexed_by(fields)).layers().unwrap();
    assert_eq!((exploration.found().states(), exploration.stats().storage()), (2500, Storage::Sorted));
}

#[test]
fn in_a_folder_a_small_limit_holds_many_runs_and_many_layers() {
    let (problem, limit) = (scatter(300_007, None), 700 << 10);
    let within = || Explorer::new(&problem).limits(Limits::new().memory(limit));
    let stopped = within().layers().unwrap();
    assert_eq!(stopped.stop_reason(), Some(StopReason::Memory));
    assert!(stopped.to_string().contains("`spill`"), "{stopped}");
    let (folder, counts) = (tempfile::tempdir().unwrap(), counts_of(&problem));
    let exploration = within().spill(folder.path(), "1").layers().unwrap();
    assert_eq!((exploration.found().counts(), exploration.stats().storage()), (&counts[..], Storage::Files));
    assert!(exploration.stats().peak_bytes() <= limit as u64);
}

#[test]
fn duplicates_are_removed_early_where_steps_far_outnumber_states() {
    // Each of 1,200 states leads to all of them, under keys that are too far apart to compress.
    let spread = |n: u64| n.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let problem = FnProblem::new(1, |_| (0..1200).map(spread), |_| false).keyed_by(|&n| n, |n| n);
    let exploration = Explorer::new(&problem).limits(Limits::new().memory(500 << 10)).layers().unwrap();
    assert_eq!((exploration.found().counts(), exploration.is_complete()), (&[1, 1200][..], true));
}

/// Comparing each layer with all before it, or sweeping for each, would take many minutes.
#[test]
fn a_deep_space_takes_no_quadratic_time() {
    let ring = || FnProblem::new(0, |&n: &usize| [(n + 1) % 50_000, n / 2], |_| false);
    let sorted = Explorer::new(&ring().keyed_by(|&n| n as u64, |key| key as usize)).layers().unwrap();
    let swept = Explorer::new(&ring().indexed_by(0..4_000_000)).layers().unwrap();
    assert_eq!((sorted.found().counts(), swept.found().counts()), (&[1; 50_000][..], &[1; 50_000][..]));
    assert_eq!((sorted.stats().storage(), swept.stats().storage()), (Storage::Sorted, Storage::Bitmap));
}

#[test]
fn up_to_a_symmetry_classes_are_counted_and_paths_are_real() {
    let moves =
        |&at: &[u8; 3]| (0..3).map(move |token| std::array::from_fn(|i| (at[i] + u8::from(i == token)) % 9));
    let ring = FnProblem::new([2, 1, 0], moves, |at| *at == [7; 3]);
    let sorted = |&(mut at): &[u8; 3]| {
        at.sort_unstable();
        at
    };
    let classes = (&ring).indexed_by(index::Digits::new([9; 3]).unwrap()).up_to_symmetry(sorted);
    let (counts, mut paths) = (counts_of(&classes), Vec::new());
    let exploration = Explorer::new(&classes).on_farthest(1, |path| paths.push(path)).layers().unwrap();
    assert_eq!(exploration.found().counts(), counts);
    assert_path(&ring, &paths[0], counts.len() - 1);
    let folder = tempfile::tempdir().unwrap();
    assert_plan(&ring, &Bfs::new().spill(folder.path(), "1").solve(&classes).unwrap());
}

#[test]
fn a_limit_on_expansions_leaves_the_layers_that_are_whole() {
    fn check(problem: &impl Pancakes) {
        for count in undirected() {
            let stopped = count(Explorer::new(problem).limits(Limits::new().expanded(2000))).unwrap();
            assert_eq!(
                (stopped.stop_reason(), stopped.stats().expanded()),
                (Some(StopReason::Expansions), 2000)
            );
            assert_eq!(stopped.found().counts(), &PANCAKE_LAYERS[..6]);
        }
    }
    check(&ranked(pancakes(None)));
    check(&keyed(pancakes(None)));
}

#[test]
fn an_endless_count_reports_progress_and_can_be_cancelled() {
    let (line, token) =
        (FnProblem::new(0_u64, |&n| [n + 1], |_| false).keyed_by(|&n| n, |n| n), CancelToken::new());
    let explorer =
        Explorer::new(&line).limits(Limits::new().cancel_token(&token)).on_progress(|_| token.cancel());
    assert_eq!(explorer.layers().unwrap().stop_reason(), Some(StopReason::Cancelled));
}

#[test]
fn bfs_leaves_its_table_for_keys_when_memory_is_short() {
    /// Returns the expansions beyond those of a search that stays in its table.
    fn repeated<P: SearchProblem>(problem: &P, limit: usize, storage: Storage) -> u64 {
        let mut searcher = Searcher::new(Bfs::new());
        let short = searcher.solve_within(problem, &Limits::new().memory(limit)).unwrap();
        let ample = searcher.solve(problem).unwrap();
        assert_path(problem, short.solution().unwrap().path(), ample.solution().unwrap().actions().len());
        assert!(problem.is_goal(short.solution().unwrap().path().end()));
        assert_eq!((short.stats().storage(), ample.stats().storage()), (storage, Storage::Table));
        short.stats().expanded().saturating_sub(ample.stats().expanded())
    }
    let mut layers = oracle(&scatter(200_003, None));
    let widest = layers.iter().map(Vec::len).max().unwrap() as u64;
    let problem = scatter(200_003, Some(layers.pop().unwrap()[0]));
    let ranked = (&problem).indexed_by(Fields::new([200_003], |&n| [n as usize], |[n]| n as u64).unwrap());
    assert!(repeated(&problem, 2500 << 10, Storage::Sorted) <= widest);
    assert!(repeated(&ranked, 2 << 20, Storage::Bitmap) <= widest);
    // Under so low a limit, it begins again.
    assert!(repeated(&ranked, 1200 << 10, Storage::Bitmap) > widest);
}

#[test]
fn bfs_goes_on_after_each_stop_for_memory() {
    let problem = keyed(pancakes(Some([1, 3, 5, 7, 0, 2, 4, 6])));
    let mut run = Run::new(&Bfs::new(), &problem);
    let mut outcomes = (1..).map(|step| run.resume(&Limits::new().memory(step * 9000)).unwrap());
    let outcome = outcomes.find(|outcome| outcome.stop_reason() != Some(StopReason::Memory)).unwrap();
    assert_plan(&problem, &outcome);
    assert_eq!(outcome.stats().storage(), Storage::Sorted);
}
