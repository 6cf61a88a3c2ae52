//! An explored space as a petgraph graph, and its DOT text.

use petgraph::dot::Dot;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::error::SearchError;
use crate::expansion::starts;
use crate::explore::{Exploration, Explorer};
use crate::halt::Halt;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::stop_reason::StopReason;
use crate::store::{Child, Id, NO_PARENT, Place, Registry, keep_all};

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
        let builder = Builder {
            registry: Registry::new(problem),
            graph: DiGraph::new(),
            next: 0,
            children: Vec::new(),
        };
        Ok(self.run(builder, |builder, meter| builder.advance(problem, meter))?.map(|builder| builder.graph))
    }
}

struct Builder<P: SearchProblem> {
    /// Its ids are the graph's node indices.
    registry: Registry<P::State, ()>,
    graph: StateGraph<P>,
    next: Id,
    children: Vec<Child<P::State, P::Action, P::Cost>>,
}

impl<P: SearchProblem> Builder<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<(), Halt> {
        if self.next == 0 {
            starts(problem, meter, |start, meter| {
                let place = self.registry.locate(problem, &start, &mut meter.memory)?;
                self.node(problem, place, start, meter).map(drop)
            })?;
        }
        while (self.next as usize) < self.registry.tree.len() {
            self.registry.expand(problem, self.next, &mut self.children, meter, keep_all, |_, _| true)?;
            self.children.reverse();
            while let Some(child) = self.children.pop() {
                let to =
                    self.node(problem, self.registry.place_child(problem, &child), child.state, meter)?;
                // Twice the size, since the graph's vectors double.
                meter.reserve_bytes(2 * size_of::<petgraph::graph::Edge<(P::Action, P::Cost)>>())?;
                let edge = self.graph.try_add_edge(self.next.into(), to, (child.action, child.cost));
                edge.map_err(|_| Halt::stop(StopReason::Capacity))?;
            }
            self.next += 1;
        }
        Ok(())
    }

    fn node(
        &mut self,
        problem: &P,
        place: Place,
        state: P::State,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<NodeIndex, Halt> {
        match place {
            Place::Known(id) => Ok(id.into()),
            Place::New(opening) => {
                meter.reserve_bytes(
                    2 * size_of::<petgraph::graph::Node<P::State>>() + problem.heap_bytes(&state),
                )?;
                self.registry.insert(problem, opening, (state.clone(), NO_PARENT, ()), meter)?;
                meter.set_stored(self.registry.tree.len());
                Ok(self.graph.add_node(state))
            }
        }
    }
}

/// `graph` in Graphviz's DOT language. The labels stay text, whatever characters they hold.
pub fn to_dot<N, E>(
    graph: &DiGraph<N, E>,
    mut node_label: impl FnMut(&N) -> String,
    mut edge_label: impl FnMut(&E) -> String,
) -> String {
    let labelled = graph.map(|_, node| as_text(&node_label(node)), |_, edge| as_text(&edge_label(edge)));
    Dot::new(&labelled).to_string()
}

/// petgraph escapes quotes, backslashes and line ends. Graphviz also reads entities, and rejects controls.
fn as_text(label: &str) -> String {
    label.replace('&', "&amp;").replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")
}
