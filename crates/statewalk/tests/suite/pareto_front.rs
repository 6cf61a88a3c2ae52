//! The Pareto front of two costs, against brute force.

use proptest::prelude::*;
use statewalk::heuristic::Zero;
use statewalk::prelude::*;

use crate::graphs::{Graph, node, random_graph, seeded};

type Pair = (u32, u32);

/// Adds the costs of all paths without loops, from the end of `path` to a goal.
fn brute_force(graph: &Graph<Pair>, path: &mut Vec<usize>, cost: Pair, found: &mut Vec<Pair>) {
    let here = path[path.len() - 1];
    found.extend(graph.goals.contains(&here).then_some(cost));
    for &(_, to, step) in graph.edges.iter().filter(|edge| edge.0 == here) {
        if !path.contains(&to) {
            path.push(to);
            brute_force(graph, path, (cost.0 + step.0, cost.1 + step.1), found);
            path.pop();
        }
    }
}

fn front_from(graph: &Graph<Pair>, starts: &[usize]) -> Vec<Pair> {
    let mut all = Vec::new();
    starts.iter().for_each(|&start| brute_force(graph, &mut vec![start], (0, 0), &mut all));
    all.sort_unstable();
    all.dedup_by(|later, earlier| later.1 >= earlier.1);
    all
}

fn costs<C: Cost>(
    front: impl Iterator<Item = Result<statewalk::Path<usize, usize, C>, SearchError>>,
) -> Vec<Result<C, SearchError>> {
    front.map(|plan| plan.map(|plan| plan.cost())).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// With free cycles, parallel steps, several starts and goals, and estimates that are inconsistent.
    #[test]
    fn the_front_and_each_budget_agree_with_brute_force(
        mut graph in random_graph(8, 30, (0..9_u32, 0..9_u32)),
        shares in prop::collection::vec((0..=2_u32, 0..=2_u32), 8),
        budget in 0..20_u32,
    ) {
        let estimate = |node: usize| {
            let front = front_from(&graph, &[node]);
            front.first().zip(front.last()).map_or((9, 9), |(first, last)| (first.0 * shares[node].0 / 2, last.1 * shares[node].1 / 2))
        };
        graph.estimates = (0..8).map(estimate).collect();
        let expected = front_from(&graph, &graph.starts);
        for graph in graph.on_both_stores() {
            let front = || Explorer::new(&graph).pareto_front(Graph::estimate);
            let plans = front().collect::<Result<Vec<_>, _>>()?;
            prop_assert_eq!(&plans.iter().map(|plan| plan.cost()).collect::<Vec<_>>(), &expected);
            for plan in plans.iter().filter(|plan| !plan.actions().is_empty()) {
                let replayed = verify(&graph, plan.actions())?;
                prop_assert_eq!((replayed.cost(), replayed.states()), (plan.cost(), plan.states()));
            }
            let affordable: Vec<_> = expected.iter().copied().filter(|cost| cost.1 <= budget).map(Ok).collect();
            prop_assert_eq!(costs(front().within(budget)), affordable);
        }
    }
}

fn graph<C: Cost>(edges: &[(char, char, C)]) -> Graph<C> {
    Graph::new(
        edges.iter().map(|&(from, to, cost)| (node(from), node(to), cost)).collect(),
        node('S'),
        node('G'),
    )
}

#[test]
fn it_is_lazy_and_says_when_a_limit_ended_it() {
    // Each further step halves the toll of the exit, and the road has no end.
    let steps = |&at: &i32| [(at + 1, (1, 0.0)), (-1, (0, 0.5_f64.powi(at)))];
    let endless = FnProblem::weighted(0, steps, |&at| at == -1);
    let mut front = Explorer::new(&endless).limits(Limits::new().expanded(20)).pareto_front(Zero::new());
    assert_eq!(front.nth(2).unwrap().unwrap().cost(), (2, 0.25));
    assert!(front.stats().expanded() <= 4 && front.stop_reason().is_none());
    assert!(front.by_ref().count() < 20);
    assert_eq!(front.stop_reason(), Some(StopReason::Expansions));
}

#[test]
fn rounding_noise_makes_no_point_and_breaks_no_budget() {
    let noisy = graph(&[
        ('S', 'A', (0.1, 0.1)),
        ('A', 'G', (0.2, 0.2)),
        ('S', 'G', (0.3, 0.4)),
        ('S', 'G', (0.4, 0.3)),
    ]);
    let front = || Explorer::new(&noisy).pareto_front(Zero::new());
    assert_eq!(costs(front()), [Ok((0.1 + 0.2, 0.1 + 0.2))]);
    assert_eq!(costs(front().within(0.3)), costs(front()));
    assert!(matches!(costs(front().within(f64::NAN))[..], [Err(SearchError::Unsuitable(_))]));
}

#[test]
fn an_overestimate_a_negative_cost_and_an_overflow_are_errors() {
    let front = |graph: Graph<(i8, i8)>| costs(Explorer::new(&graph).pareto_front(Graph::estimate));
    let refuted = front(graph(&[('S', 'G', (5, 5))]).with_estimate('S', (1, 6)));
    assert!(matches!(refuted[..], [Err(SearchError::Overestimate { .. })]));
    assert_eq!(front(graph(&[('S', 'G', (5, -1))])), [Err(SearchError::InvalidCost)]);
    let long = graph(&[('S', 'G', (5, 5)), ('S', 'A', (100, 0)), ('A', 'G', (100, 0))]);
    assert_eq!(front(long), [Ok((5, 5)), Err(SearchError::CostOverflow)]);
}
