//! The widening beam where it grows wide: its memory, its course at a memory limit, and its plans on threads.

use statewalk::heuristic::Zero;
use statewalk::prelude::*;

use crate::graphs::mix;

/// The towns that are left, the town that it is in, and the number of steps that were uphill.
type Visit = (u32, u32, u32);

/// The cheapest path through all towns, with at most half of its steps uphill.
fn path_through(towns: u32) -> impl SearchProblem<State = Visit, Action = u32, Cost = u32> + Sync {
    let steps = move |&(left, here, uphill): &Visit| {
        let step = move |to: u32| {
            let next = (left ^ 1 << to, to, uphill + u32::from(to > here));
            (to, next, mix(u64::from(here * towns + to)) as u32 % 100)
        };
        (0..towns).filter(move |to| left >> to & 1 == 1).map(step).filter(move |it| it.1.2 <= towns / 2)
    };
    FnProblem::with_actions(((1 << towns) - 2, 0, 0), steps, |visit| visit.0 == 0)
}

/// The outcome, and each better plan on the way.
fn course<P: SearchProblem>(
    strategy: &impl SearchStrategy<P>,
    problem: &P,
    limits: &Limits,
) -> (Outcome<P>, Vec<Vec<P::Action>>) {
    let (mut run, mut plans) = (Run::new(strategy, problem), Vec::new());
    let mut observer =
        Observer::new().on_solution(|plan: &SolutionOf<P>| plans.push(plan.actions().to_vec()));
    let mut outcomes = std::iter::repeat_with(|| run.resume_observed(limits, &mut observer).unwrap());
    let outcome = outcomes.find(|outcome| outcome.stop_reason() != Some(StopReason::Expansions)).unwrap();
    drop(observer);
    (outcome, plans)
}

#[test]
fn its_memory_does_not_grow_with_the_depth() {
    // Each layer has 256 states, and a later layer never has one of them again.
    let stored = |depth: u64| {
        let step = |(at, lane): (u64, u64), turn| {
            ((at + 1, (2 * lane + turn) % 256), mix(512 * at + 2 * lane + turn) % 9)
        };
        let lanes =
            FnProblem::weighted((0, 0), |&state| [0, 1].map(|turn| step(state, turn)), |it| it.0 == depth);
        let outcome = WideningBeam::new(Zero::new()).solve(&lanes).unwrap();
        assert_eq!(outcome.cost(), Dijkstra::new().solve(&lanes).unwrap().cost());
        outcome.stats().stored()
    };
    // Only the narrow beams store all their layers.
    assert!(stored(100) < 100 * 256 / 8);
}

#[test]
fn a_cycle_that_only_a_wide_beam_meets_is_finished_with() {
    // Of 100 roads from the start, only the most expensive leads on: to a free roundabout with no exit.
    let steps = |&at: &u32| match at {
        0 => (1..=100).map(|road| (road, road)).collect(),
        100..=102 => vec![(100 + (at + 1) % 3, 0)],
        _ => Vec::new(),
    };
    let roads = FnProblem::weighted(0, steps, |_| false);
    assert!(
        WideningBeam::new(Zero::new())
            .solve_within(&roads, &Limits::new().expanded(10_000))
            .unwrap()
            .is_unsolvable()
    );
}

#[test]
fn at_a_memory_limit_it_finds_better_plans_and_claims_no_proof() {
    let (problem, strategy) = (path_through(14), WideningBeam::new(Zero::new()));
    let optimum = Dijkstra::new().solve(&problem).unwrap().cost();
    let improves = [20_000, 24_000, 28_000, 32_000].map(|bytes| {
        let (mut run, limits) = (Run::new(&strategy, &problem), Limits::new().memory(bytes));
        let frame = limits.clone().expanded(5);
        let mut frames = std::iter::repeat_with(|| run.resume(&frame).unwrap()).take(10_000);
        let narrowed = frames.find(|it| it.proof_needs_memory()).unwrap();
        assert_eq!(narrowed.stop_reason(), Some(StopReason::Expansions));

        let end = run.resume(&limits).unwrap();
        assert_eq!((end.stop_reason(), end.proof_needs_memory()), (Some(StopReason::Memory), true));
        assert!(end.lower_bound() <= optimum && end.stats().peak_bytes() <= bytes as u64, "{end}");
        assert!(end.to_string().contains("a proof needs more memory"));
        let plan = end.solution().unwrap();
        assert_eq!(
            (verify(&problem, plan.actions()).unwrap().cost(), plan.guarantee()),
            (plan.cost(), Guarantee::None)
        );

        let proved = run.resume(&Limits::new()).unwrap();
        assert_eq!((proved.is_solved(), proved.cost(), proved.proof_needs_memory()), (true, optimum, false));
        end.cost() < narrowed.cost()
    });
    assert!(improves.contains(&true));
}

/// The best costs of the widening beam and of plain beams that double their width, after about equal work.
fn beside_widening_alone(towns: u32) -> (u32, u32) {
    let problem = path_through(towns);
    let plain_beam = |width: usize| {
        let mut layer = vec![(0, problem.start())];
        for _ in 1..towns {
            let (mut next, mut seen) = (Vec::new(), std::collections::HashSet::new());
            for (cost, visit) in layer {
                problem.successors(&visit, |_, visit, step| next.push((cost + step, visit)));
            }
            next.sort_unstable();
            layer = next.into_iter().filter(|it| seen.insert(it.1)).take(width).collect();
        }
        layer.first().map(|it| it.0)
    };
    let widening_alone = (0..=9).filter_map(|doublings| plain_beam(1 << doublings)).min().unwrap();
    let outcome = WideningBeam::new(Zero::new())
        .solve_within(&problem, &Limits::new().expanded(u64::from(towns) << 10));
    let plan = outcome.unwrap().into_solution().unwrap();
    assert_eq!(verify(&problem, plan.actions()).unwrap().cost(), plan.cost());
    (plan.cost(), widening_alone)
}

#[test]
fn far_from_a_proof_it_finds_better_plans_than_widening_alone() {
    // On one instance, either may be lucky.
    let (ours, plain): (Vec<_>, Vec<_>) = (26..=31).map(beside_widening_alone).unzip();
    assert!(ours.iter().sum::<u32>() < plain.iter().sum(), "{ours:?} against {plain:?}");
}

#[test]
fn beams_on_the_best_plan_leave_the_bound_and_the_proof_of_a_reward_true() {
    let earn = |&(at, lane): &(u64, u64)| {
        let step =
            move |turn| ((at + 1, (5 * lane + turn) % 600), Reward(mix(at << 32 | (5 * lane + turn)) % 90));
        (0..5).filter(move |_| at < 40).map(step)
    };
    let (lanes, bound) =
        (FnProblem::weighted((0, 0), earn, |it| it.0 == 40), |at: u64| Reward(900 * (40 - at)));
    let bound = statewalk::heuristic::from_state(move |it: &(u64, u64)| bound(it.0));
    let optimum = AStar::new(bound).solve(&lanes).unwrap().value();
    let mut run = Run::new(&WideningBeam::new(bound), &lanes);
    let outcomes = std::iter::repeat_with(|| run.resume(&Limits::new().expanded(500)).unwrap());
    let mut outcomes =
        outcomes.inspect(|it| assert!(it.value() <= optimum && it.upper_bound() >= optimum, "{it}"));
    assert_eq!(outcomes.find(|it| it.is_solved()).unwrap().value(), optimum);
}

#[test]
fn the_plans_are_the_same_however_it_is_paused_and_on_any_number_of_threads() {
    let problem = path_through(14);
    let flatter = dominance::by(|visit: &Visit| (visit.0, visit.1), |a: &Visit, b: &Visit| a.2 <= b.2);
    let strategy = WideningBeam::new(Zero::new()).pruned_by(flatter);
    let (outcome, plans) = course(&strategy, &problem, &Limits::new());
    assert_eq!(outcome.cost(), Dijkstra::new().solve(&problem).unwrap().cost());
    // So many states are divided among several shards.
    assert!(outcome.stats().stored() > 4096 && plans.len() > 3, "{:?}", outcome.stats());

    let assert_same = |(other, other_plans): (statewalk::Answer<_, _, _>, _)| {
        assert_eq!((other.stats().expanded(), &other_plans), (outcome.stats().expanded(), &plans));
    };
    assert_same(course(&strategy, &problem, &Limits::new().expanded(7)));
    #[cfg(feature = "rayon")]
    for (threads, limit) in crate::threads::POOLS.iter().zip([u64::MAX, 333, u64::MAX]) {
        let strategy =
            statewalk::parallel::ParallelWideningBeam::new(Zero::new(), threads).pruned_by(flatter);
        assert_same(course(&strategy, &problem, &Limits::new().expanded(limit)));
    }
}
