//! Redundant moves and carried data: in the depth-first strategies, and under the checker.

use proptest::prelude::*;
use statewalk::Reward;
use statewalk::check::{Checker, FaultKind};
use statewalk::heuristic::{Carrying, Max, Sum, Zero};
use statewalk::prelude::*;
use statewalk::strategy::BranchAndBound;

use crate::graphs::{Graph, mix, random_graph, seeded};
use crate::oracle::{cheapest, informed};

/// `graph`, with a rule for redundant edges.
fn with_rule<C: Cost>(
    graph: &Graph<C>,
    rule: impl Fn(&usize, &usize) -> bool + Send + Sync + 'static,
) -> impl SearchProblem<State = usize, Action = usize, Cost = C> {
    let steps = |node: &usize| {
        let mut steps = Vec::new();
        graph.successors(node, |edge, next, cost| steps.push((edge, next, cost)));
        steps
    };
    FnProblem::with_actions(0, steps, |node| graph.is_goal(node))
        .with_starts(graph.starts.clone())
        .with_undoes(rule)
}

/// Three dials of four marks, each turned by one to three marks at a time. The action is the dial.
fn dials(
    start: [u8; 3],
    rule: fn(&usize, &usize) -> bool,
) -> impl SearchProblem<State = [u8; 3], Action = usize, Cost = u32> + Sync {
    let turned = |at: [u8; 3], dial, by| std::array::from_fn(|it| (at[it] + by * u8::from(it == dial)) % 4);
    let turns =
        move |&at: &[u8; 3]| (0..9).map(move |turn| (turn / 3, turned(at, turn / 3, turn as u8 % 3 + 1), 1));
    FnProblem::with_actions(start, turns, |&at| at == [0; 3]).with_undoes(rule)
}

#[test]
fn each_depth_first_strategy_skips_and_keeps_its_optimum() {
    fn check<P: SearchProblem<Cost = u32>>(problems: &[P; 2], strategy: impl SearchStrategy<P>) {
        let [plain, skipping] = problems.each_ref().map(|problem| strategy.solve(problem).unwrap());
        assert_eq!((plain.cost(), skipping.cost()), (Some(3), Some(3)));
        assert!(2 * skipping.stats().generated() < plain.stats().generated());
    }
    let problems = &[dials([1; 3], |_, _| false), dials([1; 3], |dial, previous| dial <= previous)];
    check(problems, IdaStar::new(Zero::new()));
    check(problems, Iddfs::new());
    check(problems, BranchAndBound::new(Zero::new()));
    #[cfg(feature = "rayon")]
    check(
        problems,
        statewalk::parallel::ParallelIdaStar::new(
            Zero::new(),
            &statewalk::parallel::Threads::new(2).unwrap(),
        ),
    );
}

#[test]
fn the_checker_passes_one_order_and_refutes_none_on_a_sample_of_any_size() {
    let right = dials([0; 3], |dial, previous| dial <= previous);
    let wrong = dials([0; 3], |dial, previous| dial + previous == 1);
    for states in [1, 5, 20, 40, 64] {
        let report = Checker::new(&right).max_states(states).run();
        assert!(report.faults().is_empty(), "{report}");
        let report = Checker::new(&wrong).max_states(states).run();
        assert_eq!(report.faults().is_empty(), states < 40, "{report}");
        if let Some(fault) = report.fault(FaultKind::FalseRedundancy) {
            assert_eq!((fault.state(), fault.path().unwrap().actions()), (&[1, 1, 0], &[0, 1][..]));
            assert_eq!(fault.expected(), Some(2));
        }
    }
}

#[test]
fn the_checker_finds_a_lost_shortest_way_and_a_lost_reward() {
    let graph = Graph::<u32>::parse("S>A:9, A>G:9, S>B:1, B>C:1, C>G:1");
    assert!(
        Checker::new(&with_rule(&graph, |&edge, _| edge == 1))
            .run()
            .fault(FaultKind::FalseRedundancy)
            .is_some()
    );

    let rewards = [(0, 1, 1), (1, 2, 1), (0, 2, 1)].map(|(from, to, earned)| (from, to, Reward(earned)));
    let graph = Graph::new(rewards.to_vec(), 0, 2);
    Checker::new(&with_rule(&graph, |_, _| false)).run().assert_ok();
    let skipping_all = with_rule(&graph, |_, _| true);
    let report = Checker::new(&skipping_all).run();
    assert_eq!(report.fault(FaultKind::FalseRedundancy).unwrap().expected(), Some(Reward(2)));
}

/// A graph's estimates, with the node as the data. It gives the node's estimate, and hands on the child's node plus
/// its `error`.
#[derive(Clone, Copy)]
struct ByNode {
    error: usize,
}

impl Heuristic<Graph<u64>> for ByNode {
    fn estimate(&self, graph: &Graph<u64>, node: &usize) -> u64 {
        graph.estimate(node)
    }
}

impl Carrying<Graph<u64>> for ByNode {
    type Data = usize;

    fn estimate_with_data(&self, graph: &Graph<u64>, &node: &usize) -> Option<(u64, usize)> {
        Some((graph.estimate(&node), node))
    }

    fn estimate_from_data(
        &self,
        graph: &Graph<u64>,
        parent: &usize,
        data: &usize,
        _: &usize,
        child: &usize,
    ) -> Option<(u64, usize)> {
        (data == parent).then(|| (graph.estimate(child), child + self.error))
    }
}

#[test]
fn the_checker_finds_data_that_spoils_a_later_estimate() {
    let graph = Graph::<u64>::parse("S>A:1, A>G:1");
    let right = ByNode { error: 0 };
    Checker::new(&graph).carrying(Sum::new(right, Max::new(right, right))).run().assert_ok();
    let report = Checker::new(&graph).carrying(Max::new(right, ByNode { error: 1 })).run();
    assert_eq!(report.fault(FaultKind::CarriedMismatch).unwrap().other_state(), Some(&usize::from(b'G')));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_rule_that_passes_loses_no_optimum_and_no_sample_of_it_fails(graph in random_graph(6, 16, 0..4_u64), seed: u32) {
        let rule = move |&edge: &usize, &previous: &usize| mix(u64::from(seed) + 16 * edge as u64 + previous as u64).is_multiple_of(3);
        let problem = with_rule(&graph, rule);
        let passes = |states| Checker::new(&problem).max_states(states).run().faults().is_empty();
        if passes(6) {
            prop_assert!((0..6).all(passes));
            prop_assert_eq!(IdaStar::new(Zero::new()).solve(&problem)?.cost(), cheapest(&graph, |cost| cost));
            let steps = Iddfs::new().solve(&problem)?.solution().map(|it| it.actions().len() as u64);
            prop_assert_eq!(steps, cheapest(&graph, |_| 1));
        }
    }

    #[test]
    fn each_state_gets_its_own_data_across_pauses_and_threads(graph in informed(8, 20, 5)) {
        let (heuristic, best) = (ByNode { error: 0 }, cheapest(&graph, |cost| cost));
        let mut strategies: Vec<Box<dyn SearchStrategy<Graph<u64>>>> = Vec::new();
        strategies.extend([Box::new(IdaStar::new(heuristic).carrying()) as _, Box::new(BranchAndBound::new(heuristic).carrying()) as _]);
        #[cfg(feature = "rayon")]
        strategies.push(Box::new(statewalk::parallel::ParallelIdaStar::new(heuristic, &statewalk::parallel::Threads::new(2)?).carrying()));
        for strategy in &strategies {
            let mut run = Run::new(strategy, &graph);
            let slices = std::iter::repeat_with(|| run.resume(&Limits::new().expanded(2)).unwrap());
            let end = { slices }.find(|outcome| outcome.status().stop_reason().is_none()).unwrap();
            prop_assert_eq!(end.cost(), best);
        }
    }
}
