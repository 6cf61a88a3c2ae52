//! An explored space as a petgraph graph, and its DOT text.

use petgraph::dot::Dot;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::explore::{Exploration, Explorer, Numbering};
use crate::outcome::{Halt, SearchError, StopReason};
use crate::problem::SearchProblem;
use crate::store::Id;

/// States as nodes, in breadth-first order from the starts, and steps as edges with their action and cost.
pub type StateGraph<P> =
    DiGraph<<P as SearchProblem>::State, (<P as SearchProblem>::Action, <P as SearchProblem>::Cost)>;

impl<P: SearchProblem> Explorer<'_, P> {
    /// Gathers every state and step. After a stop, the last states lack their steps.
    ///
    /// ```
    /// use statewalk::{explore::Explorer, graph, prelude::*};
    ///
    /// let switch = FnProblem::with_actions(false, |&on| [("flip", !on, 1)], |_| false);
    /// let space = Explorer::new(&switch).graph()?.into_found();
    /// assert_eq!((space.node_count(), space.edge_count()), (2, 2));
    /// let dot = graph::to_dot(&space, |on| on.to_string(), |(action, _)| action.to_string());
    /// assert!(dot.contains(r#"0 -> 1 [ label = "flip" ]"#));
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If a cost is invalid or a dense index is out of range.
    pub fn graph(self) -> Result<Exploration<StateGraph<P>>, SearchError> {
        let problem = self.problem;
        let work = (Numbering::<P, ()>::new(problem), DiGraph::new(), 0);
        let exploration = self.run(work, |(states, graph, next), meter| {
            states.starts(problem, meter)?;
            let mut steps = Vec::new();
            loop {
                // The graph's vectors double, so each item counts twice. Its node indices are the states' ids.
                while graph.node_count() < states.len() {
                    let state = states.state(graph.node_count() as Id);
                    meter.reserve_bytes(
                        2 * size_of::<petgraph::graph::Node<P::State>>() + problem.heap_bytes(state),
                    )?;
                    graph.add_node(state.clone());
                }
                for (action, to, cost) in steps.drain(..) {
                    meter.reserve_bytes(2 * size_of::<petgraph::graph::Edge<(P::Action, P::Cost)>>())?;
                    let edge =
                        graph.try_add_edge(NodeIndex::from(*next - 1), NodeIndex::from(to), (action, cost));
                    edge.map_err(|_| Halt::stop(StopReason::Capacity))?;
                }
                if *next as usize == states.len() {
                    return Ok(());
                }
                states.expand(problem, *next, meter, |action, (to, _), cost, _| {
                    steps.push((action, to, cost));
                    Ok(())
                })?;
                *next += 1;
            }
        })?;
        Ok(exploration.map(|(_, graph, _)| graph))
    }
}

/// `graph` in Graphviz's DOT language. The labels stay text, whatever characters they hold.
pub fn to_dot<N, E>(
    graph: &DiGraph<N, E>,
    mut node_label: impl FnMut(&N) -> String,
    mut edge_label: impl FnMut(&E) -> String,
) -> String {
    write_dot(&graph.map(|_, node| as_text(&node_label(node)), |_, edge| as_text(&edge_label(edge))))
}

/// It is not generic, so that a user's crate does not compile it.
fn write_dot(labelled: &DiGraph<String, String>) -> String {
    Dot::new(labelled).to_string()
}

/// petgraph escapes quotes, backslashes and line ends. Graphviz also reads entities, and rejects controls.
fn as_text(label: &str) -> String {
    label.replace('&', "&amp;").replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}
