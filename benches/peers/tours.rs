//! Tours with time windows, against `rpid`. Both sides run the example's model, bound and dominance, by A* and by a
//! beam that widens, and each side's faster solver counts.
//!
//! `STATEWALK_TOURS=a.txt:b.txt` adds files in the example's format.

#[path = "../../examples/tsptw/tours.rs"]
mod model;

use std::cmp::Ordering;
use std::path::Path;
use std::time::{Duration, Instant};

use model::{CheapestEdges, EarlierTime, Tours, Visit};
use ordered_float::OrderedFloat;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rpid::solvers::{self, CabsParameters, Search, SearchParameters};
use statewalk::Dominance;
use statewalk::prelude::*;
use statewalk::strategy::WideningBeam;

use crate::race::{Track, cost};

/// An instance that `rpid` proves sooner is too short to count in the mean.
const SHORTEST: Duration = Duration::from_millis(10);
/// A solver that takes longer than this is out of the race.
const LIMIT: Duration = Duration::from_secs(10);

pub fn race(track: &Track) {
    let mut ratios = Vec::new();
    for (nodes, window) in [(21, 200.0), (41, 100.0), (61, 80.0), (101, 60.0)] {
        let work = format!("Tours, {nodes} nodes, windows of {window}");
        ratios.extend(track.wants(&work).then(|| race_on(track, &work, &generate(nodes, window))).flatten());
    }
    let paths: Vec<_> = std::env::var_os("STATEWALK_TOURS").iter().flat_map(std::env::split_paths).collect();
    for path in paths {
        let work = format!("Tours, {}", path.file_name().unwrap_or_default().to_string_lossy());
        ratios.extend(track.wants(&work).then(|| race_on(track, &work, &read(&path))).flatten());
    }
    if !ratios.is_empty() {
        let mean = (ratios.iter().map(|ratio: &f64| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("| Tours, geometric mean of {} | `rpid` | | | {mean:.2}× | |", ratios.len());
    }
}

/// Returns our ratio, if the instance counts.
fn race_on(track: &Track, work: &str, tours: &Tours) -> Option<f64> {
    let (astar, beam) = (AStar::new(CheapestEdges), WideningBeam::new(CheapestEdges));
    let ours: [Box<dyn SearchStrategy<Tours>>; 2] =
        [Box::new(astar.pruned_by(EarlierTime)), Box::new(beam.pruned_by(EarlierTime))];
    let proves = |solver: usize, limit| {
        ours[solver].solve_within(tours, &Limits::new().time(limit)).is_ok_and(|end| end.is_solved())
    };
    let (our_solver, theirs) =
        (faster(proves), faster(|solver, limit| by_rpid(tours, solver, Some(limit)).is_some()));
    let (Some((our_solver, _)), Some((their_solver, their_time))) = (our_solver, theirs) else {
        let verdict = |solver: Option<_>| if solver.is_some() { "proved" } else { "not proved" };
        println!("| {work} | `rpid`, in {LIMIT:?} | {} | {} | | |", verdict(theirs), verdict(our_solver));
        return None;
    };
    if their_time < SHORTEST {
        return None;
    }
    let names = ["A*", "beam"];
    let against = format!("`rpid`'s {}, by our {}", names[their_solver], names[our_solver]);
    let peer = || by_rpid(tours, their_solver, None).expect("the tour is possible");
    track.race(work, (&against, &peer), &|| cost(&ours[our_solver], tours), None)
}

/// Which of two solvers `proves` the optimum sooner, and its time.
fn faster(proves: impl Fn(usize, Duration) -> bool) -> Option<(usize, Duration)> {
    (0..2).fold(None, |best, solver| {
        let (limit, began) = (best.map_or(LIMIT, |(_, time)| time), Instant::now());
        proves(solver, limit).then(|| (solver, began.elapsed())).filter(|&(_, time)| time < limit).or(best)
    })
}

/// The proved optimum, by A* or by the complete anytime beam search.
fn by_rpid(tours: &Tours, solver: usize, limit: Option<Duration>) -> Option<f64> {
    let parameters = SearchParameters {
        quiet: true,
        time_limit: limit.map(|limit| limit.as_secs_f64()),
        ..Default::default()
    };
    let solution = match solver {
        0 => solvers::create_astar(Peer(tours), parameters).search(),
        _ => solvers::create_cabs(Peer(tours), parameters, CabsParameters::default()).search(),
    };
    solution.cost.filter(|_| solution.is_optimal).map(|cost| cost.0)
}

struct Peer<'a>(&'a Tours);

/// The form of the trait that fills a buffer, so that an expansion allocates nothing.
impl rpid::DpMut for Peer<'_> {
    type State = Visit;
    type CostType = OrderedFloat<f64>;
    type Label = usize;

    fn get_target(&self) -> Visit {
        self.0.start()
    }

    fn get_successors(&mut self, visit: &Visit, out: &mut Vec<(Visit, Self::CostType, usize)>) {
        self.0.successors(visit, |node, next, cost| out.push((next, cost.into(), node)));
    }

    fn get_base_cost(&mut self, visit: &Visit) -> Option<Self::CostType> {
        self.0.is_goal(visit).then_some(0.0.into())
    }
}

impl rpid::Dominance for Peer<'_> {
    type State = Visit;
    type Key = <EarlierTime as Dominance<Tours>>::Key;

    fn get_key(&self, visit: &Visit) -> Self::Key {
        EarlierTime.key(self.0, visit)
    }

    fn compare(&self, a: &Visit, b: &Visit) -> Option<Ordering> {
        Some(EarlierTime.dominates(self.0, a, b).cmp(&EarlierTime.dominates(self.0, b, a)))
    }
}

impl rpid::BoundMut for Peer<'_> {
    type State = Visit;
    type CostType = OrderedFloat<f64>;

    fn get_dual_bound(&mut self, visit: &Visit) -> Option<Self::CostType> {
        Some(CheapestEdges.estimate(self.0, visit).into())
    }
}

/// Points in a square of 50, with windows up to `window` wide around the times of one tour, so that one is possible.
fn generate(nodes: usize, window: f64) -> Tours {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let points: Vec<(f64, f64)> =
        (0..nodes).map(|_| (rng.random_range(0.0..50.0), rng.random_range(0.0..50.0))).collect();
    let from = |a: &(f64, f64)| points.iter().map(|b| (a.0 - b.0).hypot(a.1 - b.1).round()).collect();
    let travel: Vec<Vec<f64>> = points.iter().map(from).collect();
    let (mut windows, mut left) = (vec![(0.0, 1e6); nodes], (1..nodes).collect::<Vec<_>>());
    let (mut here, mut time) = (0, 0.0);
    while !left.is_empty() {
        // The tour goes on to one of the two nearest points.
        left.sort_by(|&a, &b| travel[here][b].total_cmp(&travel[here][a]));
        let nearest = left.len().saturating_sub(2);
        left[nearest..].shuffle(&mut rng);
        let next = left.pop().expect("some are left");
        (here, time) = (next, time + travel[here][next]);
        let [before, after] = [(); 2].map(|()| rng.random_range(0.0..window).round());
        windows[next] = ((time - before).max(0.0), time + after);
    }
    Tours::new(travel, windows).expect("the instance is valid")
}

fn read(path: &Path) -> Tours {
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let numbers: Vec<f64> =
        text.split_whitespace().map(|word| word.parse().expect("it holds only numbers")).collect();
    let (nodes, (travel, windows)) =
        (numbers[0] as usize, numbers[1..].split_at((numbers[0] as usize).pow(2)));
    let windows = windows.chunks(2).map(|window| (window[0], window[1])).collect();
    Tours::new(travel.chunks(nodes).map(<[f64]>::to_vec).collect(), windows).expect("the instance is valid")
}
