//! Each of petgraph's adaptors, and each pair of them, over each kind of graph: a problem's steps against a plain list.

use std::collections::BTreeSet;
use std::hash::{Hash, RandomState};

use petgraph::csr::Csr;
use petgraph::graph::Frozen;
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::prelude::{DiGraph, DiGraphMap, StableDiGraph, StableUnGraph, UnGraph, UnGraphMap};
use petgraph::visit::{
    EdgeFiltered, EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeFiltered, NodeIndexable,
    Reversed, UndirectedAdaptor,
};
use statewalk::graph::GraphProblem;
use statewalk::prelude::*;

/// Sorted, and the nodes first appear in order, so that every kind of graph numbers them alike.
const EDGES: [(u32, u32, u32); 8] =
    [(0, 1, 1), (0, 2, 2), (1, 3, 3), (2, 2, 4), (2, 3, 5), (3, 0, 6), (3, 4, 7), (4, 2, 8)];

/// Each step's source, target and weight.
#[derive(Clone, Debug, Default, PartialEq)]
struct Steps(BTreeSet<(usize, usize, u32)>);

impl Steps {
    fn directed() -> Self {
        Self(EDGES.iter().map(|&(from, to, weight)| (from as usize, to as usize, weight)).collect())
    }

    fn reversed(&self) -> Self {
        Self(self.0.iter().map(|&(from, to, weight)| (to, from, weight)).collect())
    }

    fn undirected(&self) -> Self {
        Self(&self.0 | &self.reversed().0)
    }

    fn filtered(&self, keeps: fn(usize, usize) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|&(from, to, _)| keeps(from, to)).collect())
    }
}

/// It drops one direction of an edge, and keeps the other.
fn keeps_edge(from: usize, to: usize) -> bool {
    ![(3, 2), (0, 2), (4, 3)].contains(&(from, to))
}

trait Graph: IntoEdges<NodeId: Eq + Hash, EdgeWeight = u32> + IntoNodeIdentifiers + NodeIndexable {}

impl<G: IntoEdges<NodeId: Eq + Hash, EdgeWeight = u32> + IntoNodeIdentifiers + NodeIndexable> Graph for G {}

type Seen = (usize, usize, u32);

/// An edge's cost is all that the cost function saw of it.
fn problem<G: Graph>(graph: G) -> Result<GraphProblem<G, impl Fn(G::EdgeRef) -> Seen>, SearchError> {
    let seen = move |edge: G::EdgeRef| {
        (graph.to_index(edge.source()), graph.to_index(edge.target()), *edge.weight())
    };
    GraphProblem::new(graph, graph.from_index(0), graph.from_index(4), seen)
}

fn forwards<G: Graph>(graph: G, expected: &Steps) {
    let name = std::any::type_name::<G>();
    let problem = match problem(graph) {
        Err(error) if name.contains("UndirectedAdaptor") && name.contains("MatrixGraph") => {
            return assert!(error.to_string().contains("use an `UnMatrix`"), "{error}");
        }
        result => result.unwrap(),
    };
    let mut steps = Steps::default();
    for node in graph.node_identifiers() {
        problem.successors(&node, |_, next, seen| {
            assert_eq!((seen.0, seen.1), (graph.to_index(node), graph.to_index(next)), "{name}");
            steps.0.insert(seen);
        });
    }
    assert_eq!(&steps, expected, "{name}");
}

fn both_ways<G: Graph + IntoEdgesDirected>(graph: G, expected: &Steps) {
    forwards(graph, expected);
    let (problem, name, mut steps) = (problem(graph).unwrap(), std::any::type_name::<G>(), Steps::default());
    for node in graph.node_identifiers() {
        problem.predecessors(&node, |action, before, seen| {
            let mut is_mirrored = false;
            problem.successors(&before, |forward, next, cost| {
                is_mirrored |= forward == action && next == node && cost == seen
            });
            assert!(is_mirrored, "{seen:?} in {name}");
            steps.0.insert(seen);
        });
    }
    assert_eq!(&steps, expected, "{name}");
}

/// Calls `$check` on the graph as it is, and under each adaptor that any graph can have.
macro_rules! under_filters {
    ($check:ident, $graph:ident, $steps:ident) => {
        let index = |node| $graph.to_index(node);
        $check($graph, $steps);
        $check(
            &NodeFiltered::from_fn($graph, |node| index(node) != 1),
            &$steps.filtered(|from, to| from != 1 && to != 1),
        );
        let keeps = |edge: G::EdgeRef| keeps_edge(index(edge.source()), index(edge.target()));
        $check(&EdgeFiltered::from_fn($graph, keeps), &$steps.filtered(keeps_edge));
    };
}

fn filtered_forwards<G: Graph>(graph: G, steps: &Steps) {
    under_filters!(forwards, graph, steps);
}

fn under_one<G: Graph + IntoEdgesDirected>(graph: G, steps: &Steps) {
    under_filters!(both_ways, graph, steps);
    both_ways(Reversed(graph), &steps.reversed());
    forwards(UndirectedAdaptor(graph), &steps.undirected());
}

fn under_two<G: Graph + IntoEdgesDirected>(graph: G, steps: &Steps) {
    under_filters!(under_one, graph, steps);
    under_one(Reversed(graph), &steps.reversed());
    filtered_forwards(UndirectedAdaptor(graph), &steps.undirected());
    both_ways(&Frozen::new(&mut { graph }), steps);
}

#[test]
fn graphs_that_list_incoming_edges_have_the_right_steps_under_every_adaptor() {
    let (directed, undirected) = (&Steps::directed(), &Steps::directed().undirected());
    under_two(&DiMatrix::<(), u32, RandomState, Option<u32>, u32>::from_edges(EDGES), directed);
    under_two(&DiGraph::<(), u32>::from_edges(EDGES), directed);
    under_one(&UnGraph::<(), u32>::from_edges(EDGES), undirected);
    under_one(&StableDiGraph::<(), u32>::from_edges(EDGES), directed);
    under_one(&StableUnGraph::<(), u32>::from_edges(EDGES), undirected);
    under_one(&DiGraphMap::<u32, u32>::from_edges(EDGES), directed);
    under_one(&UnGraphMap::<u32, u32>::from_edges(EDGES), undirected);
}

#[test]
fn the_other_graphs_have_the_right_steps_under_the_filters() {
    let (directed, undirected) = (&Steps::directed(), &Steps::directed().undirected());
    filtered_forwards(&UnMatrix::<(), u32, RandomState, Option<u32>, u32>::from_edges(EDGES), undirected);
    filtered_forwards(&Csr::<(), u32>::from_sorted_edges(&EDGES).unwrap(), directed);
    let (mut rows, mut list) =
        (Csr::<(), u32, petgraph::Undirected>::with_nodes(5), petgraph::adj::List::<u32>::new());
    for node in 0..5 {
        list.add_node_from_edges(EDGES.iter().filter(|edge| edge.0 == node).map(|edge| (edge.1, edge.2)));
    }
    for (from, to, weight) in EDGES {
        rows.add_edge(from, to, weight);
    }
    filtered_forwards(&rows, undirected);
    filtered_forwards(&list, directed);
}
