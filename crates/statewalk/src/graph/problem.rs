//! A petgraph graph as a problem.

use std::any::type_name;
use std::fmt;
use std::hash::Hash;

use petgraph::Direction;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable};

use super::matrix::{Corrections, may_be_matrix};
use crate::outcome::SearchError;
use crate::problem::{Cost, Reversible, SearchProblem};

/// The way from one node of a graph to another. States are node ids, actions are edge ids, and the graph's
/// node indices are the dense index. It is [`Reversible`] if the graph can list incoming edges.
///
/// ```
/// use petgraph::Graph;
/// use statewalk::{graph::GraphProblem, prelude::*};
///
/// let mut towns = Graph::new();
/// let (home, work) = (towns.add_node("home"), towns.add_node("work"));
/// let (_bus, train) = (towns.add_edge(home, work, 3.0), towns.add_edge(home, work, 2.5));
///
/// let commute = GraphProblem::new(&towns, home, work, |edge| *edge.weight())?;
/// assert_eq!(Dijkstra::new().solve(&commute)?.solution().unwrap().actions(), [train]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct GraphProblem<G: IntoEdges, F> {
    graph: G,
    start: G::NodeId,
    goal: G::NodeId,
    node_bound: usize,
    cost_of: F,
    corrections: Corrections<G::EdgeRef>,
}

impl<G: IntoEdges + IntoNodeIdentifiers + NodeIndexable, F> GraphProblem<G, F> {
    /// The problem of going from `start` to `goal`, where `cost_of` gives each edge's cost.
    ///
    /// It takes constant time on a `Graph`, a `Csr` or an adjacency `List`, and on a `StableGraph` or a `GraphMap` for
    /// nodes with an outgoing edge. Otherwise it looks through the nodes for the two. On a `DiMatrix`, the first
    /// step backwards, or the first step under `Reversed`, copies the list of edges.
    ///
    /// # Errors
    /// If either node is not in the graph, or it is an `UndirectedAdaptor` over a `DiMatrix`, whose edges petgraph lists wrongly.
    pub fn new<C: Cost>(graph: G, start: G::NodeId, goal: G::NodeId, cost_of: F) -> Result<Self, SearchError>
    where
        F: Fn(G::EdgeRef) -> C,
    {
        for (name, node) in [("start", start), ("goal", goal)] {
            if !has_node(graph, node) {
                return Err(SearchError::Unsuitable(format!("the {name} is not a node of the graph")));
            }
        }
        let corrections = Corrections::of::<G>()?;
        Ok(Self { graph, start, goal, node_bound: graph.node_bound(), cost_of, corrections })
    }
}

impl<G: IntoEdges, F> GraphProblem<G, F> {
    /// The graph, for a heuristic to look at.
    pub fn graph(&self) -> G {
        self.graph
    }

    /// The goal node.
    pub fn goal(&self) -> G::NodeId {
        self.goal
    }
}

impl<G, F, C> SearchProblem for GraphProblem<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    type State = G::NodeId;
    type Action = G::EdgeId;
    type Cost = C;

    fn start(&self) -> G::NodeId {
        self.start
    }

    #[inline]
    fn is_goal(&self, node: &G::NodeId) -> bool {
        *node == self.goal
    }

    #[inline]
    fn successors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        if const { may_be_matrix::<G>() }
            && let Some(sorted) = &self.corrections.outgoing
        {
            for &edge in sorted.at(self.graph, node, EdgeRef::source) {
                emit(edge.id(), edge.target(), (self.cost_of)(edge));
            }
            return;
        }
        for edge in self.graph.edges(node) {
            emit(edge.id(), other_end(edge, node), (self.cost_of)(edge));
        }
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        Some(self.node_bound)
    }

    #[inline]
    fn dense_index(&self, &node: &G::NodeId) -> usize {
        self.graph.to_index(node)
    }
}

impl<G, F, C> Reversible for GraphProblem<G, F>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash> + NodeIndexable,
    F: Fn(G::EdgeRef) -> C,
    C: Cost,
{
    fn goals(&self, mut emit: impl FnMut(G::NodeId)) {
        emit(self.goal);
    }

    #[inline]
    fn predecessors(&self, &node: &G::NodeId, mut emit: impl FnMut(G::EdgeId, G::NodeId, C)) {
        let step = |edge: G::EdgeRef| emit(edge.id(), other_end(edge, node), (self.cost_of)(edge));
        match &self.corrections.incoming {
            Some(sorted) if const { may_be_matrix::<G>() } => {
                sorted.at(self.graph, node, EdgeRef::target).iter().copied().for_each(step)
            }
            _ => self.graph.edges_directed(node, Direction::Incoming).for_each(step),
        }
    }
}

/// petgraph has no trait that asks this, and each quick way makes some of its graphs panic on a missing node. So the
/// way is chosen by the name of the type that lists the nodes, which adaptors such as `Reversed` pass on.
fn has_node<G: IntoEdges + IntoNodeIdentifiers + NodeIndexable>(graph: G, node: G::NodeId) -> bool {
    match probe_for::<G>() {
        Some(Probe::Index) => graph.to_index(node) < graph.node_bound(),
        Some(Probe::Edges) if graph.edges(node).next().is_some() => true,
        _ => graph.node_identifiers().any(|known| known == node),
    }
}

#[derive(Debug, PartialEq)]
enum Probe {
    /// The nodes are numbered without gaps, and any id has an index.
    Index,
    /// A missing node has no edges.
    Edges,
}

fn probe_for<G: IntoNodeIdentifiers>() -> Option<Probe> {
    let path = type_name::<G::NodeIdentifiers>().strip_prefix("petgraph::")?;
    let is_any_of = |names: &[&str]| names.iter().any(|name| path.starts_with(name));
    if is_any_of(&["graph_impl::NodeIndices", "csr::", "adj::"]) {
        return Some(Probe::Index);
    }
    is_any_of(&["graph_impl::stable_graph::", "graphmap::"]).then_some(Probe::Edges)
}

/// petgraph's graph types do not agree on which end of a listed edge is its source.
#[inline]
fn other_end<E: EdgeRef<NodeId: Eq>>(edge: E, node: E::NodeId) -> E::NodeId {
    if edge.source() == node { edge.target() } else { edge.source() }
}

opaque_debug!(GraphProblem<G, F> { start, goal } for G: IntoEdges<NodeId: fmt::Debug>, F);

#[cfg(test)]
mod tests {
    use petgraph::prelude::{DiGraph, StableDiGraph, UnGraphMap};

    use super::*;

    #[test]
    fn the_common_graphs_are_not_scanned() {
        assert_eq!(probe_for::<&DiGraph<(), ()>>(), Some(Probe::Index));
        assert_eq!(probe_for::<&petgraph::csr::Csr>(), Some(Probe::Index));
        assert_eq!(probe_for::<&petgraph::adj::List<()>>(), Some(Probe::Index));
        assert_eq!(probe_for::<&StableDiGraph<(), ()>>(), Some(Probe::Edges));
        assert_eq!(probe_for::<&UnGraphMap<u32, ()>>(), Some(Probe::Edges));
    }
}
