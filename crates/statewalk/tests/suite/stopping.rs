//! A search that is stopped and resumed ends as an unbroken one does: for every strategy, with and without a
//! dominance, for every reason, and wherever it is stopped.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{CancelToken, dominance, verify};

use crate::dominance::pruned;
use crate::graphs::{Graph, seeded};
use crate::oracle::informed;
use crate::strategies::{Named, STORELESS, with_threads};

/// A place in a graph, and the fuel there.
type Truck = (usize, u8);

/// A drive needs a full tank. Refuelling is free, so a state's own children dominate it.
#[derive(Debug)]
struct Trip {
    graph: Graph<u64>,
    tank: u8,
    token: CancelToken,
    /// It cancels the token when these have run out, and then gives up listing.
    steps_left: AtomicU64,
}

impl Trip {
    fn new(graph: &Graph<u64>, tank: u8, steps_left: u64) -> Self {
        Self { graph: graph.clone(), tank, token: CancelToken::new(), steps_left: steps_left.into() }
    }

    fn estimate(&self, truck: &Truck) -> u64 {
        self.graph.estimate(&truck.0)
    }

    /// Passes steps on to `emit`, until it is time to cancel.
    fn counted(&self, mut emit: impl FnMut(usize, Truck, u64)) -> impl FnMut(usize, Truck, u64) {
        let mut has_given_up = false;
        move |action, truck, cost| {
            if self.steps_left.fetch_sub(1, Relaxed) == 0 {
                self.token.cancel();
                has_given_up = true;
            }
            if !has_given_up {
                emit(action, truck, cost);
            }
        }
    }
}

impl SearchProblem for Trip {
    type State = Truck;
    type Action = usize;
    type Cost = u64;

    fn start(&self) -> Truck {
        unreachable!("strategies must call `starts`")
    }

    fn starts(&self, mut emit: impl FnMut(Truck)) {
        self.graph.starts(|place| emit((place, 0)));
    }

    fn is_goal(&self, truck: &Truck) -> bool {
        self.graph.is_goal(&truck.0)
    }

    fn successors(&self, &(place, fuel): &Truck, emit: impl FnMut(usize, Truck, u64)) {
        let mut emit = self.counted(emit);
        (fuel + 1..=self.tank).for_each(|more| emit(1000 + usize::from(more), (place, more), 0));
        if fuel == self.tank {
            self.graph.successors(&place, |edge, next, cost| emit(edge, (next, 0), cost));
        }
    }

    fn heap_bytes(&self, _: &Truck) -> usize {
        // So that storing any one state can be what a limit refuses.
        100
    }
}

impl Reversible for Trip {
    fn goals(&self, mut emit: impl FnMut(Truck)) {
        self.graph.goals(|place| (0..=self.tank).for_each(|fuel| emit((place, fuel))));
    }

    fn predecessors(&self, &(place, fuel): &Truck, emit: impl FnMut(usize, Truck, u64)) {
        let mut emit = self.counted(emit);
        (0..fuel).for_each(|less| emit(1000 + usize::from(fuel), (place, less), 0));
        if fuel == 0 {
            self.graph.predecessors(&place, |edge, before, cost| emit(edge, (before, self.tank), cost));
        }
    }
}

fn strategies(left_out: &[&str]) -> Vec<Named<'static, Trip>> {
    let more_fuel = dominance::by(|truck: &Truck| truck.0, |a: &Truck, b: &Truck| a.1 >= b.1);
    with_threads(left_out, Trip::estimate).into_iter().chain(pruned(Trip::estimate, more_fuel)).collect()
}

/// The status, and what the guarantee fixes of a plan that replays.
fn gist(trip: &Trip, outcome: &Outcome<Trip>) -> (Status, Option<(&'static str, u64)>) {
    trip.steps_left.store(u64::MAX, Relaxed);
    let promise = outcome.solution().map(|plan| {
        assert_eq!(verify(trip, plan.actions()).unwrap().cost(), plan.cost());
        let fixed = match plan.guarantee() {
            Guarantee::Cheapest => plan.cost(),
            Guarantee::FewestSteps => plan.actions().len() as u64,
            _ => 0,
        };
        (plan.guarantee().name(), fixed)
    });
    (outcome.status(), promise)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn one_stop_anywhere_changes_no_answer(graph in informed(4, 12, 1)) {
        for (name, strategy) in strategies(&[]) {
            let unbroken = Trip::new(&graph, 2, u64::MAX);
            let outcome = strategy.solve(&unbroken).unwrap();
            let (steps, stats) = (u64::MAX - unbroken.steps_left.load(Relaxed), outcome.stats());
            let expected = gist(&unbroken, &outcome);
            let by_expansions = (0..stats.expanded()).map(|count| (u64::MAX, Limits::new().expanded(count)));
            let by_memory = (0..stats.peak_bytes() as usize).step_by(97).map(|bytes| (u64::MAX, Limits::new().memory(bytes)));
            for (steps_left, limits) in by_expansions.chain(by_memory).chain((0..steps).map(|left| (left, Limits::new()))) {
                let trip = Trip::new(&graph, 2, steps_left);
                let mut run = Run::new(&strategy, &trip);
                let _ = run.resume(&limits.clone().cancel_token(&trip.token)).unwrap();
                let resumed = run.resume(&Limits::new()).unwrap();
                prop_assert_eq!(gist(&trip, &resumed), expected, "{} at step {} or {:?}", name, steps_left, limits);
            }
        }
    }

    /// A time limit can stop an expansion only if that has many steps.
    #[test]
    fn frames_with_no_time_change_no_answer(graph in informed(3, 8, 1)) {
        let (trip, frame) = (Trip::new(&graph, 66, u64::MAX), Limits::new().time(Duration::ZERO));
        for (name, strategy) in strategies(&[&STORELESS[..], &["beam", "bidirectional-bfs", "bidirectional-astar"]].concat()) {
            let mut run = Run::new(&strategy, &trip);
            let stepped = std::iter::repeat_with(|| run.step(&frame).unwrap()).flatten().next().unwrap();
            prop_assert_eq!(gist(&trip, &stepped), gist(&trip, &strategy.solve(&trip).unwrap()), "{}", name);
        }
    }
}
