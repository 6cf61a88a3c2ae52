//! Tours with time windows and sequential orderings, against `rpid`. Both sides run the same model, bound and dominance.
//!
//! `STATEWALK_TOURS=a.txt:b.txt` adds files in the format of `examples/tsptw`, and `STATEWALK_ORDERINGS` in TSPLIB's.
//! `STATEWALK_HARD_ORDERING` names one more, on which our beam runs alone with a stronger bound.

mod orderings;
mod peer;
mod tours;
mod waypoints;

use std::path::Path;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use orderings::Orderings;
use peer::Model;
use statewalk::ScalarCost;
use statewalk::parallel::{ParallelWideningBeam, Threads};
use statewalk::prelude::*;
use waypoints::Waypoints;

use crate::memory;
use crate::race::Track;

/// An instance that `rpid` proves sooner is too short to count in the mean.
const SHORTEST: Duration = Duration::from_millis(10);
/// One that its beam proves sooner is too short for a second thread.
const SHORTEST_ON_THREADS: Duration = Duration::from_millis(300);
/// A solver that takes longer than this is out of the race for the proof.
const LIMIT: Duration = Duration::from_secs(10);
/// The beams' memory is measured at this many expansions, or at the proof.
const EXPANSIONS: u64 = 500_000;
/// The same for the run with a stronger bound. It finds the same plans on any machine.
const LONG_RUN: u64 = 100_000_000;

static THREADS: LazyLock<Threads> = LazyLock::new(|| Threads::new(2).expect("two threads can start"));

#[derive(Clone, Copy, Debug)]
enum Solver {
    AStar,
    Beam,
    BeamOnTwoThreads,
}

/// The time and the cost of each better plan of a run, and the time of its proof.
struct Course {
    plans: Vec<(Duration, f64)>,
    proved_in: Option<Duration>,
}

impl Course {
    fn best_at(&self, time: Duration) -> Option<f64> {
        self.plans.iter().rfind(|plan| plan.0 <= time).map(|plan| plan.1)
    }

    fn optimum(&self) -> f64 {
        self.proved_in.and(self.best_at(Duration::MAX)).expect("the optimum is proved")
    }
}

/// What is printed after the rows.
#[derive(Default)]
struct Results {
    one_thread: Vec<f64>,
    two_threads: Vec<f64>,
    notes: Vec<String>,
}

pub fn race(track: &Track) -> Vec<String> {
    let mut results = Results::default();
    for (nodes, window) in [(41, 100.0), (61, 80.0), (101, 60.0)] {
        race_on(
            track,
            &format!("Tours, {nodes} nodes, windows of {window}"),
            || tours::generate(nodes, window),
            &mut results,
        );
    }
    race_on(track, "Orderings, 40 nodes", || Orderings::generate(40, 0.15), &mut results);
    race_on_files(track, ("Tours", "STATEWALK_TOURS"), tours::read, &mut results);
    race_on_files(track, ("Orderings", "STATEWALK_ORDERINGS"), Orderings::read, &mut results);
    for (threads, ratios) in [("one thread", results.one_thread), ("two threads", results.two_threads)] {
        if !ratios.is_empty() {
            let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
            println!(
                "| Proofs on {threads}, geometric mean of {} | `rpid` | | | {mean:.2}× | |",
                ratios.len()
            );
        }
    }
    let hard = std::env::var_os("STATEWALK_HARD_ORDERING").filter(|_| track.wants("Hard ordering"));
    results.notes.extend(hard.map(|path| run_long(&Orderings::read(path.as_ref()))));
    results.notes
}

fn run_long(orderings: &Orderings) -> String {
    let (began, mut found_after) = (Instant::now(), Duration::ZERO);
    let strategy = ParallelWideningBeam::new(Waypoints::new(orderings), &THREADS);
    let mut observer = Observer::new().on_solution(|_| found_after = began.elapsed());
    let outcome = strategy.solve_observed(orderings, &Limits::new().expanded(LONG_RUN), &mut observer);
    drop(observer);
    let outcome = outcome.expect("the problem has no fault");
    format!("Hard ordering, on two threads: {outcome}. That plan came after {found_after:.0?}.")
}

fn race_on_files<M: Model>(
    track: &Track,
    (kind, variable): (&str, &str),
    read: fn(&Path) -> M,
    results: &mut Results,
) {
    for path in std::env::var_os(variable).iter().flat_map(std::env::split_paths) {
        let work = format!("{kind}, {}", path.file_name().unwrap_or_default().to_string_lossy());
        race_on(track, &work, || read(&path), results);
    }
}

fn race_on<M: Model>(track: &Track, work: &str, model: impl FnOnce() -> M, results: &mut Results) {
    if !track.wants(work) {
        return;
    }
    let model = &model();
    let sides = [peer::run::<M>, run::<M>];
    if let Some(side) = track.child_side() {
        let run = sides[usize::from(side == "statewalk")];
        return memory::print_rise(|| drop(run(model, Solver::Beam, None, Some(EXPANSIONS))));
    } else if track.runs_once() {
        let [astar, beam] = [Solver::AStar, Solver::Beam]
            .map(|it| move || run(model, it, None, Some(EXPANSIONS)).plans.len() as f64);
        track.race(work, ("", &|| 0.0), &|| astar() + beam(), None);
        return;
    }
    let beams = sides.map(|run| run(model, Solver::Beam, Some(LIMIT), None));
    // Each side's faster solver counts.
    let [theirs, ours] = [0, 1].map(|side| {
        let beam = beams[side].proved_in;
        let astar = sides[side](model, Solver::AStar, Some(beam.unwrap_or(LIMIT)), None).proved_in;
        let times = [(Solver::AStar, astar), (Solver::Beam, beam)];
        times.into_iter().filter_map(|(solver, time)| Some((solver, time?))).min_by_key(|it| it.1)
    });
    let optimum = |side: usize, solver| move || sides[side](model, solver, None, None).optimum();
    match theirs.zip(ours) {
        Some(((_, time), _)) if time < SHORTEST => return,
        Some(((theirs, _), (ours, _))) => {
            let against = format!("`rpid`'s {theirs:?}, by our {ours:?}");
            results.one_thread.extend(track.race(
                work,
                (&against, &optimum(0, theirs)),
                &optimum(1, ours),
                None,
            ));
        }
        None => {
            let [theirs, ours] =
                [theirs, ours].map(|it| it.map_or("not proved".into(), |it| format!("{:.2?}", it.1)));
            println!("| {work} | `rpid`, in {LIMIT:?} | {theirs} | {ours} | | |");
        }
    }
    let (on_two, ours) = (format!("{work}, two threads"), optimum(1, Solver::BeamOnTwoThreads));
    if beams.iter().any(|beam| beam.proved_in.is_none()) {
        results.notes.push(best_plans(work, &beams));
        results.notes.push(best_plans(
            &on_two,
            &sides.map(|run| run(model, Solver::BeamOnTwoThreads, Some(LIMIT), None)),
        ));
    } else if beams[0].proved_in > Some(SHORTEST_ON_THREADS) {
        let theirs = optimum(0, Solver::BeamOnTwoThreads);
        results.two_threads.extend(track.race(&on_two, ("`rpid`'s Beam on two", &theirs), &ours, None));
        track.race(&on_two, ("our Beam on one", &optimum(1, Solver::Beam)), &ours, None);
    }
    if let [Some(theirs), Some(ours)] =
        ["rpid", "statewalk"].map(|side| Some(memory::rise_in_child(side, work)? / 1e6))
    {
        results
            .notes
            .push(format!("{work}: our beam takes {ours:.1} MB, against {theirs:.1} MB for `rpid`'s."));
    }
}

fn best_plans(work: &str, courses: &[Course; 2]) -> String {
    let best =
        |course: &Course, time| course.best_at(time).map_or("none".into(), |cost| format!("{cost:.0}"));
    let [theirs, ours] =
        courses.each_ref().map(|it| format!("{} and {}", best(it, Duration::from_secs(1)), best(it, LIMIT)));
    format!("{work}: our beam's best plans at 1 s and {LIMIT:?} cost {ours}, against {theirs} for `rpid`'s.")
}

fn run<M: Model>(model: &M, solver: Solver, time: Option<Duration>, expansions: Option<u64>) -> Course {
    macro_rules! boxed {
        ($strategy:expr) => {
            if M::PRUNES { Box::new($strategy.pruned_by(M::RULE)) } else { Box::new($strategy) }
        };
    }
    let strategy: Box<dyn SearchStrategy<M>> = match solver {
        Solver::AStar => boxed!(AStar::new(M::BOUND)),
        Solver::Beam => boxed!(WideningBeam::new(M::BOUND)),
        Solver::BeamOnTwoThreads => boxed!(ParallelWideningBeam::new(M::BOUND, &THREADS)),
    };
    let limits = time.into_iter().fold(Limits::new(), Limits::time);
    let limits = expansions.into_iter().fold(limits, Limits::expanded);
    let (mut plans, began) = (Vec::new(), Instant::now());
    let mut observer = Observer::new()
        .on_solution(|plan: &SolutionOf<M>| plans.push((began.elapsed(), plan.cost().to_f64())));
    let outcome = strategy.solve_observed(model, &limits, &mut observer).expect("the problem has no fault");
    drop(observer);
    Course { plans, proved_in: outcome.is_solved().then(|| began.elapsed()) }
}
