//! Dominance and symmetry change the work, and no guarantee.

use proptest::prelude::*;
use statewalk::Reward;
use statewalk::check::{Checker, FaultKind};
use statewalk::prelude::*;
use statewalk::strategy::WideningBeam;
use statewalk::{Dominance, dominance, verify};

use crate::graphs::{Graph, seeded};
use crate::oracle::informed;
use crate::strategies::Named;

/// A graph whose steps also use fuel. A state is a node and the fuel that is left, and more is better.
#[derive(Debug)]
struct Fuelled(Graph<u64>);

impl Fuelled {
    fn estimate(&self, state: &(usize, u8)) -> u64 {
        self.0.estimate(&state.0)
    }
}

impl SearchProblem for Fuelled {
    type State = (usize, u8);
    type Action = usize;
    type Cost = u64;

    fn start(&self) -> (usize, u8) {
        unreachable!("strategies must call `starts`")
    }

    fn starts(&self, mut emit: impl FnMut((usize, u8))) {
        self.0.starts(|node| [6, 9].into_iter().for_each(|fuel| emit((node, fuel))));
    }

    fn is_goal(&self, state: &(usize, u8)) -> bool {
        self.0.is_goal(&state.0)
    }

    fn successors(&self, &(node, fuel): &(usize, u8), mut emit: impl FnMut(usize, (usize, u8), u64)) {
        self.0.successors(&node, |edge, next, cost| {
            fuel.checked_sub(edge as u8 % 5).into_iter().for_each(|fuel| emit(edge, (next, fuel), cost));
        });
    }

    fn heap_bytes(&self, state: &(usize, u8)) -> usize {
        state.1.into()
    }
}

fn more_fuel() -> impl Dominance<Fuelled> + Copy {
    dominance::by(|state: &(usize, u8)| state.0, |a, b| a.1 >= b.1)
}

pub(crate) fn pruned<'a, P>(
    estimate: fn(&P, &P::State) -> P::Cost,
    rule: impl Dominance<P> + Copy + 'a,
) -> [Named<'a, P>; 9]
where
    P: SearchProblem<Cost: statewalk::ScalarCost> + 'a,
{
    [
        ("bfs", Box::new(Bfs::new().pruned_by(rule))),
        ("dijkstra", Box::new(Dijkstra::new().pruned_by(rule))),
        ("greedy", Box::new(Greedy::new(estimate).pruned_by(rule))),
        ("astar", Box::new(AStar::new(estimate).pruned_by(rule))),
        ("weighted-astar", Box::new(WeightedAStar::new(estimate, 1.5).pruned_by(rule))),
        ("weighted-astar", Box::new(WeightedAStar::new(estimate, 1.5).reopen(false).pruned_by(rule))),
        ("anytime-astar", Box::new(AnytimeAStar::new(estimate, 3.0).pruned_by(rule))),
        ("beam", Box::new(Beam::new(estimate, 1000).pruned_by(rule))),
        ("widening-beam", Box::new(WideningBeam::new(estimate).pruned_by(rule))),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Short of memory at first, so that expansions are also repeated.
    #[test]
    fn every_guarantee_holds_under_a_true_dominance(graph in informed(12, 70, 6)) {
        let problem = Fuelled(graph);
        Checker::new(&problem).dominance(more_fuel()).run().assert_ok();
        let (best, fewest) = (Dijkstra::new().solve(&problem).unwrap().cost(), Bfs::new().solve(&problem).unwrap());
        for (name, strategy) in pruned(Fuelled::estimate, more_fuel()) {
            let mut run = Run::new(&strategy, &problem);
            let mut outcomes = (0..2000).map(|step| run.resume(&Limits::new().memory(step * 331)).unwrap());
            let outcome = outcomes.find(|outcome| outcome.stop_reason() != Some(StopReason::Memory)).expect(name);
            prop_assert_eq!(outcome.cost().is_some(), best.is_some(), "{}", name);
            let Some((solution, best)) = outcome.solution().zip(best) else { continue };
            prop_assert!(verify(&problem, solution.actions()).is_ok(), "{name}");
            let is_kept = match solution.guarantee() {
                Guarantee::Cheapest => solution.cost() == best,
                Guarantee::Bounded(factor) => solution.cost() as f64 <= factor * best as f64,
                Guarantee::FewestSteps => solution.actions().len() == fewest.solution().unwrap().actions().len(),
                _ => ["greedy", "beam"].contains(&name),
            };
            prop_assert!(is_kept, "{name} broke its promise");
        }
    }
}

/// Four tokens on a ring of nine cells, each moved one step at a time, until all are on the last.
fn ring() -> impl SearchProblem<State = [u8; 4], Action = usize, Cost = u32> {
    let moves = |&at: &[u8; 4]| {
        (0..4).map(move |token| (token, std::array::from_fn(|i| (at[i] + u8::from(i == token)) % 9), 1))
    };
    FnProblem::with_actions([3, 0, 2, 0], moves, |at| *at == [8; 4])
}

fn sorted(at: &[u8; 4]) -> [u8; 4] {
    let mut at = *at;
    at.sort_unstable();
    at
}

#[test]
fn symmetric_states_are_searched_once_and_the_plan_replays_on_the_real_puzzle() {
    const CLASSES: u64 = 495;
    for (name, strategy) in pruned(|_, _| 0, dominance::NoDominance) {
        let outcome = strategy.solve(&ring().up_to_symmetry(sorted)).unwrap();
        let solution = outcome.solution().unwrap();
        assert_eq!(verify(&ring(), solution.actions()).unwrap().states(), solution.states(), "{name}");
        assert!(
            name == "widening-beam" || outcome.stats().expanded() <= CLASSES,
            "{name}: {:?}",
            outcome.stats()
        );
        assert!(name == "greedy" || solution.cost() == 27, "{name}");
    }
}

#[test]
fn rewards_are_maximised_under_a_dominance() {
    const ITEMS: [(u32, u32); 8] = [(5, 10), (4, 40), (6, 30), (3, 50), (2, 9), (7, 52), (1, 3), (4, 37)];
    let steps = |&(next, room): &(usize, u32)| {
        let choices = ITEMS.get(next).into_iter().flat_map(|&item| [item, (0, 0)]);
        choices
            .filter(move |item| item.0 <= room)
            .map(move |(kg, profit)| ((next + 1, room - kg), Reward(profit)))
    };
    let knapsack = FnProblem::weighted((0, 15), steps, |state| state.0 == ITEMS.len());
    let bound = |_: &_, state: &(usize, u32)| Reward(ITEMS[state.0..].iter().map(|item| item.1).sum::<u32>());
    let more_room = dominance::by(|state: &(usize, u32)| state.0, |a, b| a.1 >= b.1);
    Checker::new(&knapsack).heuristic(bound).dominance(more_room).run().assert_ok();

    let plain = AStar::new(bound).solve(&knapsack).unwrap();
    let outcomes = [
        AStar::new(bound).pruned_by(more_room).solve(&knapsack),
        WideningBeam::new(bound).pruned_by(more_room).solve(&knapsack),
    ];
    let [astar, beam] = outcomes.map(Result::unwrap);
    assert_eq!([plain.value(), astar.value(), beam.value()], [Some(145); 3]);
    assert!(astar.stats().expanded() < plain.stats().expanded());
}

#[test]
fn the_checker_refutes_a_wrong_test_and_a_wrong_key_but_not_what_it_cannot_see() {
    let problem = Fuelled(Graph::parse("S>A:1, S>A:1, A>B:1, B>C:1, C>G:1"));
    let less_fuel = dominance::by(|state: &(usize, u8)| state.0, |a, b| a.1 <= b.1);
    let report = Checker::new(&problem).dominance(less_fuel).run();
    let fault = report.fault(FaultKind::FalseDominance).unwrap();
    assert!(fault.state().1 < fault.other_state().unwrap().1 && fault.found().is_none(), "{fault}");

    let without_one_token = |at: &[u8; 4]| [at[0], at[1], at[2], 8];
    assert!(
        Checker::new(&ring()).symmetry(without_one_token).run().fault(FaultKind::FalseSymmetry).is_some()
    );
    for max_states in [6500, 100_000] {
        let report = Checker::new(&ring()).max_states(max_states).symmetry(sorted).run();
        assert!(report.faults().is_empty(), "{report}");
    }
}
