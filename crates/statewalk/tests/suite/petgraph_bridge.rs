//! petgraph's graphs as problems, and explored spaces as graphs.

use std::hash::Hash;

use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{
    EdgeFiltered, EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeFiltered, NodeIndexable,
    Reversed,
};
use statewalk::check::Checker;
use statewalk::explore::Explorer;
use statewalk::graph::{GraphProblem, to_dot};
use statewalk::prelude::*;

use crate::graphs::{Graph, mix};

const EDGES: [(u32, u32, u32); 4] = [(0, 1, 4), (2, 1, 1), (0, 2, 1), (3, 1, 2)];

#[test]
fn edge_direction_is_respected_from_both_ends() {
    let (from, to) = (NodeIndex::new(0), NodeIndex::new(3));
    let directed = DiGraph::<(), u32>::from_edges(EDGES);
    let problem = GraphProblem::new(&directed, from, to, |edge| *edge.weight()).unwrap();
    Checker::new(&problem).reversible().run().assert_ok();
    assert!(BidirectionalBfs::new().solve(&problem).unwrap().is_unsolvable());

    let undirected = UnGraph::<(), u32>::from_edges(EDGES);
    let problem = GraphProblem::new(&undirected, from, to, |edge| *edge.weight()).unwrap();
    Checker::new(&problem).reversible().run().assert_ok();
    let solution = BidirectionalAStar::without_heuristics().solve(&problem).unwrap().into_solution().unwrap();
    assert_eq!(solution.actions().iter().map(|edge| edge.index()).collect::<Vec<_>>(), [2, 1, 3]);
}

/// The cheapest way from node 0 to node 4 is direct, unless each edge is charged the toll of its wrong end.
const TOLL_ROADS: [(u32, u32); 6] = [(0, 1), (0, 2), (3, 0), (2, 4), (0, 4), (2, 2)];
const TOLLS: [u32; 5] = [7, 2, 3, 1, 8];

/// The way between two of the nodes, where an edge costs the toll of its target.
fn toll_road<G>(graph: G, [from, to]: [usize; 2]) -> GraphProblem<G, impl Fn(G::EdgeRef) -> u32>
where
    G: IntoEdges + IntoNodeIdentifiers + NodeIndexable,
{
    let toll = move |edge: G::EdgeRef| TOLLS[graph.to_index(edge.target())];
    GraphProblem::new(graph, graph.from_index(from), graph.from_index(to), toll).unwrap()
}

#[track_caller]
fn assert_both_ends_agree<G>(graph: G)
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + IntoNodeIdentifiers + NodeIndexable,
{
    assert_eq!(cheapest_from_both_ends(graph, [0, 4]), Some(8));
    assert!(cheapest_from_both_ends(Reversed(graph), [4, 0]).is_some());
}

/// It searches a copy of the steps, so that the searches are not compiled for each kind of graph.
#[track_caller]
fn cheapest_from_both_ends<G>(graph: G, [from, to]: [usize; 2]) -> Option<u32>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + IntoNodeIdentifiers + NodeIndexable,
{
    let (problem, mut forward, mut backward) = (toll_road(graph, [from, to]), Vec::new(), Vec::new());
    let index = |node| problem.dense_index(&node);
    for node in graph.node_identifiers() {
        assert!(Some(index(node)) < problem.dense_len() && problem.is_goal(&node) == (index(node) == to));
        problem.successors(&node, |edge, next, cost| forward.push((edge, (index(node), index(next), cost))));
        problem.predecessors(&node, |edge, before, cost| {
            backward.push((edge, (index(before), index(node), cost)))
        });
    }
    assert!(
        forward.iter().all(|step| backward.contains(step))
            && backward.iter().all(|step| forward.contains(step))
    );
    let mut goals = Vec::new();
    problem.goals(|goal| goals.push(index(goal)));
    assert_eq!(goals, [to]);
    let copy = Graph::new(forward.into_iter().map(|step| step.1).collect(), index(problem.start()), to);
    Dijkstra::new().solve(&copy).unwrap().cost()
}

#[test]
fn every_kind_of_graph_has_the_same_steps_from_both_ends() {
    let directed = DiGraph::<(), ()>::from_edges(TOLL_ROADS);
    assert_both_ends_agree(&directed);
    assert_both_ends_agree(&UnGraph::<(), ()>::from_edges(TOLL_ROADS));
    assert_both_ends_agree(&StableDiGraph::<(), ()>::from_edges(TOLL_ROADS));
    assert_both_ends_agree(&StableUnGraph::<(), ()>::from_edges(TOLL_ROADS));
    assert_both_ends_agree(&DiGraphMap::<u32, ()>::from_edges(TOLL_ROADS));
    assert_both_ends_agree(&UnGraphMap::<u32, ()>::from_edges(TOLL_ROADS));
    assert_both_ends_agree(&DiMatrix::<(), (), std::hash::RandomState, Option<()>, u32>::from_edges(
        TOLL_ROADS,
    ));
    assert_both_ends_agree(&NodeFiltered::from_fn(&directed, |node| node.index() != 1));
    assert_both_ends_agree(&EdgeFiltered::from_fn(&directed, |edge| edge.target().index() != 1));
}

#[test]
fn the_graphs_that_list_no_incoming_edges_are_searched_forwards() {
    let matrix = UnMatrix::<(), (), std::hash::RandomState, Option<()>, u32>::from_edges(TOLL_ROADS);
    assert_eq!(Dijkstra::new().solve(&toll_road(&matrix, [0, 4])).unwrap().cost(), Some(8));
    let (mut sorted, mut list) = (TOLL_ROADS, petgraph::adj::UnweightedList::<u32>::new());
    sorted.sort_unstable();
    let rows = petgraph::csr::Csr::<(), ()>::from_sorted_edges(&sorted).unwrap();
    assert_eq!(Dijkstra::new().solve(&toll_road(&rows, [0, 4])).unwrap().cost(), Some(8));
    for from in 0..5 {
        list.add_node_from_edges(sorted.iter().filter(|edge| edge.0 == from).map(|edge| (edge.1, ())));
    }
    assert_eq!(Dijkstra::new().solve(&toll_road(&list, [0, 4])).unwrap().cost(), Some(8));
}

#[test]
fn a_graph_map_is_a_problem() {
    let graph = UnGraphMap::<u32, u32>::from_edges(EDGES);
    let problem = GraphProblem::new(&graph, 0, 3, |edge| *edge.2).unwrap();
    assert_eq!(Dijkstra::new().solve(&problem).unwrap().cost(), Some(4));
    assert!(GraphProblem::new(&graph, 7, 3, |_| 1).is_err());
}

#[test]
fn a_stable_graph_with_a_hole_is_a_problem() {
    let mut graph = StableDiGraph::<(), u32>::from_edges([(0, 1, 1), (1, 3, 1), (0, 2, 2), (2, 3, 2)]);
    graph.remove_node(1.into());
    let problem = GraphProblem::new(&graph, 0.into(), 3.into(), |edge| *edge.weight()).unwrap();
    assert_eq!(Dijkstra::new().solve(&problem).unwrap().cost(), Some(4));
    assert!(GraphProblem::new(&graph, 0.into(), 1.into(), |_| 1).is_err());
}

#[test]
fn a_missing_node_is_an_error_in_every_kind_of_graph() {
    let (graph, mut sorted) = (DiGraph::<(), ()>::from_edges(TOLL_ROADS), TOLL_ROADS);
    sorted.sort_unstable();
    let rows = petgraph::csr::Csr::<(), ()>::from_sorted_edges(&sorted).unwrap();
    let (stable, list) =
        (StableDiGraph::<(), ()>::from_edges(TOLL_ROADS), petgraph::adj::UnweightedList::<u32>::new());
    assert!(GraphProblem::new(&graph, 0.into(), 5.into(), |_| 1).is_err());
    assert!(GraphProblem::new(Reversed(&graph), 5.into(), 0.into(), |_| 1).is_err());
    assert!(
        GraphProblem::new(
            &NodeFiltered::from_fn(&graph, |node| node.index() != 1),
            0.into(),
            1.into(),
            |_| 1
        )
        .is_err()
    );
    assert!(GraphProblem::new(&stable, 0.into(), 99.into(), |_| 1).is_err());
    assert!(GraphProblem::new(&rows, 0, 99, |_| 1).is_err());
    assert!(GraphProblem::new(&list, 0, 0, |_| 1).is_err());
}

#[test]
fn an_explored_space_has_every_state_and_step() {
    let clock = FnProblem::new(0, |&hour| [(hour + 1) % 12, (hour + 1) % 12, hour], |_| true);
    let graph = Explorer::new(&clock).graph().unwrap().into_found();
    assert_eq!((graph.node_count(), graph.edge_count(), graph[NodeIndex::new(5)]), (12, 36, 5));
}

#[test]
fn labels_stay_text_in_dot() {
    let mut graph = DiGraph::<_, ()>::new();
    graph.add_node("a\" ] -> \\N &lt;\u{1b}\nb");
    let dot = to_dot(&graph, |label| label.to_string(), |()| String::new());
    assert!(dot.contains("label = \"a\\\" ] -> \\\\N &amp;lt;\u{FFFD}\\lb\""), "{dot}");
}

/// Large enough for the queue to be refitted many times, and for the store to prefetch its look-ups.
#[test]
fn a_large_random_graph_has_the_distances_that_petgraph_finds() {
    const NODES: u32 = 200_000;
    let mixed = |n: u32| mix(n.into()) as u32;
    let edges =
        (0..3 * NODES).map(|edge| (edge / 3, mixed(edge) % NODES, u64::from(mixed(!edge) >> (edge % 32))));
    let (graph, start) = (petgraph::graph::DiGraph::<(), u64>::from_edges(edges), 1.into());

    let expected = petgraph::algo::dijkstra(&graph, start, None, |edge| *edge.weight());
    let problem = GraphProblem::new(&graph, start, start, |edge| *edge.weight()).unwrap();
    let distances = Explorer::new(&problem).distances().unwrap().into_found();
    assert!(expected.len() > 150_000 && distances.len() == expected.len());
    assert!(distances.iter().all(|(node, cost)| expected[node] == cost));
}
