//! Works round petgraph's `DiMatrix`, which lists an incoming edge with its source and target swapped.
//!
//! Adaptors pass the fault on: `Reversed` to the outgoing edges, and the filters to what they keep. The list of all edges
//! is right under every adaptor, so the affected edges are taken from there.

use std::any::type_name;
use std::sync::OnceLock;

use petgraph::visit::{IntoEdges, NodeIndexable};

use crate::outcome::SearchError;

/// The edges to use in place of those that the graph lists for a node. `None` where the graph's own are right.
#[derive(Clone)]
pub(super) struct Corrections<E> {
    pub(super) outgoing: Option<SortedEdges<E>>,
    pub(super) incoming: Option<SortedEdges<E>>,
}

/// Whether `G` could be a matrix, whose edge ids are pairs of nodes. It lets the compiler drop the corrections for a `Graph`.
pub(super) const fn may_be_matrix<G: IntoEdges>() -> bool {
    size_of::<G::EdgeId>() == 2 * size_of::<G::NodeId>()
}

impl<E> Corrections<E> {
    /// No trait tells a matrix from another graph, but every adaptor's iterator has the matrix's in its type's name.
    pub(super) fn of<G: IntoEdges<EdgeRef = E>>() -> Result<Self, SearchError> {
        let adaptors =
            type_name::<G::Edges>().split_once("matrix_graph::Edges<").and_then(|(_, arguments)| {
                let is_directed = arguments.trim_start_matches("'_, ").starts_with("petgraph::Directed");
                is_directed.then(type_name::<E>)
            });
        if adaptors.is_some_and(|name| name.contains("undirected_adaptor::")) {
            // Half of the edges exist only with their ends swapped, so a cost could be read from the wrong end.
            let cause = "petgraph's `UndirectedAdaptor` swaps the ends of a `DiMatrix`'s edges; use an `UnMatrix` or a `DiGraph`";
            return Err(SearchError::Unsuitable(cause.into()));
        }
        let sorted = |_| SortedEdges(OnceLock::new());
        Ok(Self {
            outgoing: adaptors.filter(|name| name.contains("reversed::")).map(sorted),
            incoming: adaptors.map(sorted),
        })
    }
}

/// A graph's edges in order of one end. They are gathered on first use, since that reads the whole matrix.
#[derive(Clone)]
pub(super) struct SortedEdges<E>(OnceLock<Vec<E>>);

impl<E: Copy> SortedEdges<E> {
    /// The edges whose `end` is `node`.
    #[cold]
    pub(super) fn at<G>(&self, graph: G, node: G::NodeId, end: fn(&E) -> G::NodeId) -> &[E]
    where
        G: IntoEdges<EdgeRef = E> + NodeIndexable,
    {
        let (key, index) = (|edge: &E| graph.to_index(end(edge)), graph.to_index(node));
        let edges = self.0.get_or_init(|| {
            let mut edges: Vec<_> = graph.edge_references().collect();
            edges.sort_by_key(key);
            edges
        });
        let from_node = &edges[edges.partition_point(|edge| key(edge) < index)..];
        &from_node[..from_node.partition_point(|edge| key(edge) == index)]
    }
}
