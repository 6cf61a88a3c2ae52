//! Every strategy against the `pathfinding` crate on random graphs, on both stores, with every plan replayed.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_all;
use proptest::prelude::*;
use statewalk::prelude::*;
use statewalk::{ScalarCost, verify};

use crate::graphs::{Graph, Incremental, mix, random_graph, seeded};
use crate::strategies::{STORELESS, all};

/// The cheapest cost from any of `roots` to each node, over `(from, to, cost)` edges.
pub(crate) fn distances(
    edges: impl Iterator<Item = (usize, usize, u64)>,
    roots: &[usize],
) -> HashMap<usize, u64> {
    let edges: Vec<_> = edges.chain(roots.iter().map(|&root| (usize::MAX, root, 0))).collect();
    let from = |&node: &usize| edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
    dijkstra_all(&usize::MAX, from).into_iter().map(|(node, (_, cost))| (node, cost)).collect()
}

pub(crate) fn cheapest(graph: &Graph<u64>, cost: impl Fn(u64) -> u64) -> Option<u64> {
    let from_start =
        distances(graph.edges.iter().map(|&(from, to, step)| (from, to, cost(step))), &graph.starts);
    graph.goals.iter().filter_map(|goal| from_start.get(goal).copied()).min()
}

/// Gives each node a random share of its true distances, which is admissible but not consistent. Most of the
/// nodes that lead to no goal become dead ends.
fn with_estimates(mut graph: Graph<u64>, shares: &[u64]) -> Graph<u64> {
    let scaled = |true_costs: HashMap<usize, u64>| {
        (0..shares.len()).map(|node| true_costs.get(&node).unwrap_or(&9) * shares[node] / 4).collect()
    };
    let to_goal = distances(graph.edges.iter().map(|&(from, to, cost)| (to, from, cost)), &graph.goals);
    graph.dead_ends =
        (0..shares.len()).filter(|node| !to_goal.contains_key(node) && shares[*node] > 1).collect();
    graph.knows_undoing = shares[0] > 1;
    graph.estimates = scaled(to_goal);
    graph.from_start = scaled(distances(graph.edges.iter().copied(), &graph.starts));
    graph
}

pub(crate) fn convert<C: Cost>(graph: &Graph<u64>, cost: impl Fn(u64) -> C) -> Graph<C> {
    Graph {
        edges: graph.edges.iter().map(|&(from, to, step)| (from, to, cost(step))).collect(),
        starts: graph.starts.clone(),
        goals: graph.goals.clone(),
        estimates: graph.estimates.iter().copied().map(&cost).collect(),
        from_start: graph.from_start.iter().copied().map(&cost).collect(),
        dense_len: None,
        dead_ends: graph.dead_ends.clone(),
        knows_undoing: graph.knows_undoing,
    }
}

/// Checks each strategy's answer against its own promise. Costs are those of `exact`, times `unit`.
fn check_all<C: ScalarCost>(
    exact: &Graph<u64>,
    cost: impl Fn(u64) -> C,
    left_out: &[&str],
) -> Result<(), TestCaseError> {
    let (best, fewest_steps) = (cheapest(exact, |step| step), cheapest(exact, |_| 1));
    let is_zero_one =
        exact.edges.iter().all(|edge| cost(edge.2).as_small_integer().is_some_and(|step| step <= 1));
    for graph in convert(exact, &cost).on_both_stores() {
        for (name, strategy) in all(Incremental, Graph::estimate_from_start) {
            if left_out.contains(&name) || (name == "zero-one-bfs" && !is_zero_one) {
                continue;
            }
            let outcome = strategy.solve(&graph).unwrap();
            let (Some(solution), Some(best)) = (outcome.solution(), best.map(|best| cost(best).to_f64()))
            else {
                prop_assert!(best.is_none() && outcome.solution().is_none(), "{name}");
                prop_assert!(outcome.is_unsolvable() || name == "beam", "{name}");
                continue;
            };
            let replayed = verify(&graph, solution.actions()).unwrap();
            prop_assert!(replayed.cost() == solution.cost(), "{name}");
            prop_assert!(solution.actions().is_empty() || replayed.states() == solution.states(), "{name}");
            prop_assert!(
                outcome.lower_bound().is_none_or(|bound| bound.to_f64() <= best * (1.0 + 1e-9)),
                "{name}"
            );
            let is_kept = match solution.guarantee() {
                Guarantee::Cheapest => solution.cost().to_f64().ties(best),
                Guarantee::Bounded(factor) => solution.cost().to_f64() <= best * factor * (1.0 + 1e-9),
                Guarantee::FewestSteps => Some(solution.actions().len() as u64) == fewest_steps,
                _ => ["dfs", "greedy", "beam"].contains(&name),
            };
            prop_assert!(is_kept, "{name} broke its promise");
        }
    }
    Ok(())
}

pub(crate) fn informed(nodes: usize, edges: usize, max_cost: u64) -> impl Strategy<Value = Graph<u64>> {
    (random_graph(nodes, edges, 0..=max_cost), prop::collection::vec(0..=4_u64, nodes))
        .prop_map(|(graph, shares)| with_estimates(graph, &shares))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn promises_hold_with_costs_of_zero_and_one(graph in informed(9, 22, 1)) {
        check_all(&graph, |cost| cost as u32, &[])?;
    }

    #[test]
    fn promises_hold_with_small_costs(graph in informed(9, 22, 9)) {
        check_all(&graph, |cost| cost as i32, &[])?;
    }

    #[test]
    fn promises_hold_with_float_costs(graph in informed(9, 22, 9)) {
        check_all(&graph, |cost| cost as f64 * 0.1, &[])?;
    }

    #[test]
    fn promises_hold_on_larger_graphs(graph in prop_oneof![informed(50, 250, 1), informed(50, 250, 9), informed(50, 250, 5_000_000)]) {
        check_all(&graph, |cost| cost, &STORELESS)?;
    }

    #[test]
    fn a_narrow_cost_type_gives_the_answer_or_an_overflow(graph in random_graph(8, 16, 0..=200_u64)) {
        let best = cheapest(&graph, |step| step);
        for narrow in convert(&graph, |cost| cost as u8).on_both_stores() {
            for (name, strategy) in all(Graph::estimate, Graph::estimate_from_start) {
                if crate::strategies::CHEAPEST.contains(&name) {
                    let found = strategy.solve(&narrow).map(|outcome| outcome.cost().map(u64::from));
                    match best {
                        Some(0..=255) => prop_assert_eq!(found, Ok(best), "{}", name),
                        Some(_) => prop_assert_eq!(found, Err(SearchError::CostOverflow), "{}", name),
                        None => prop_assert!(!matches!(found, Ok(Some(_))), "{name}"),
                    }
                }
            }
        }
    }
}

/// With the larger bound, the search changes its store midway, while both costs are queued.
#[test]
fn zero_one_bfs_agrees_with_dijkstra_on_graphs_that_outgrow_its_first_tables() {
    const NODES: usize = 1500;
    let mixed = |n: usize| mix(n as u64);
    for goal in 1..12 {
        let edge = |n: usize| (n / 3, mixed(n + goal) as usize % NODES, u64::from(mixed(!n) % 3 > 0));
        let mut graph = Graph::<u64>::parse("S>G:1");
        (graph.edges, graph.starts, graph.goals) =
            ((0..3 * NODES).map(edge).collect(), vec![0], vec![goal * 100]);
        let (expected, hashed) = (cheapest(&graph, |step| step), ZeroOneBfs::new().solve(&graph).unwrap());
        for dense_len in [NODES, 200_000] {
            graph.dense_len = Some(dense_len);
            let outcome = ZeroOneBfs::new().solve(&graph).unwrap();
            assert_eq!((outcome.cost(), hashed.cost()), (expected, expected));
            assert_eq!(outcome.stats().expanded(), hashed.stats().expanded());
        }
    }
}

/// Three random steps from each node. With so many nodes, the look-ups in the dense array are prefetched.
struct Scattered(Option<usize>);

const SCATTERED_NODES: u64 = 130_000;

impl SearchProblem for Scattered {
    type State = u64;
    type Action = ();
    type Cost = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn successors(&self, &node: &u64, mut emit: impl FnMut((), u64, u64)) {
        (3 * node..3 * node + 3).for_each(|edge| emit((), mix(edge) % SCATTERED_NODES, mix(!edge) % 50));
    }

    fn dense_len(&self) -> Option<usize> {
        self.0
    }

    fn dense_index(&self, &node: &u64) -> usize {
        node as usize
    }
}

#[test]
fn scattered_look_ups_change_neither_the_costs_nor_the_order() {
    let (hashed, dense) = (Scattered(None), Scattered(Some(SCATTERED_NODES as usize)));
    let expected = dijkstra_all(&0, |node| {
        let mut steps = Vec::new();
        hashed.successors(node, |(), next, cost| steps.push((next, cost)));
        steps
    });
    let found: Vec<_> = statewalk::explore::cheapest_first(&dense).map(Result::unwrap).collect();
    assert!(found.len() > 100_000 && found.len() == expected.len() + 1);
    assert!(found[1..].iter().all(|(node, cost)| expected[node].1 == *cost));
    assert!(
        statewalk::explore::depth_first(&dense)
            .flatten()
            .eq(statewalk::explore::depth_first(&hashed).flatten())
    );
}
