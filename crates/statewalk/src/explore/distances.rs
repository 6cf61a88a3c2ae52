//! The cheapest cost from the starts to every state.

use std::fmt;

use super::{Exploration, Explorer};
use crate::engine::{BestFirst, ByCostAlone};
use crate::error::SearchError;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::store::{Id, Node, Registry};

/// The cheapest cost from the starts to each state that an exploration settled.
///
/// ```
/// use statewalk::{explore::Explorer, prelude::*};
///
/// let problem = FnProblem::weighted(0, |&n| [(n + 1, 2), (n + 3, 5)], |_| false);
/// let distances = Explorer::new(&problem).distances_within(7)?.into_found();
/// assert_eq!(distances.get(&4), Some(7));
/// assert_eq!(distances.get(&5), None);
/// assert_eq!(distances.path_to(&3).unwrap().states(), [0, 3]);
/// # Ok::<(), SearchError>(())
/// ```
pub struct Distances<'a, P: SearchProblem> {
    problem: &'a P,
    registry: Registry<P::State, Node<P::Cost>>,
    /// In order of cost.
    settled: Vec<Id>,
}

impl<P: SearchProblem> Distances<'_, P> {
    /// The cheapest cost to `state`, or `None` if it was not settled.
    pub fn get(&self, state: &P::State) -> Option<P::Cost> {
        self.id(state).map(|id| self.registry.tree.record(id).cost)
    }

    /// A cheapest path to `state`, or `None` if it was not settled.
    pub fn path_to(&self, state: &P::State) -> Option<Path<P>> {
        self.registry.tree.path_to(self.problem, self.id(state)?).ok()
    }

    /// The states with their costs, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&P::State, P::Cost)> + DoubleEndedIterator {
        self.settled.iter().map(|&id| (self.registry.tree.state(id), self.registry.tree.record(id).cost))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.settled.len()
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.settled.is_empty()
    }

    fn id(&self, state: &P::State) -> Option<Id> {
        let id = self.registry.find(self.problem, state).ok()?;
        id.filter(|&id| !self.registry.tree.record(id).is_open())
    }
}

impl<P: SearchProblem<State: fmt::Debug, Cost: fmt::Debug>> fmt::Debug for Distances<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<'a, P: SearchProblem> Explorer<'a, P> {
    /// Finds the cheapest cost to every state that can be reached.
    ///
    /// # Errors
    /// If a cost is invalid, a dense index is out of range, or the cost to some state overflows.
    pub fn distances(self) -> Result<Exploration<Distances<'a, P>>, SearchError> {
        self.settle(None)
    }

    /// Finds the cheapest cost to every state that costs at most `bound` to reach.
    ///
    /// # Errors
    /// If a cost is invalid or a dense index is out of range.
    pub fn distances_within(self, bound: P::Cost) -> Result<Exploration<Distances<'a, P>>, SearchError> {
        self.settle(Some(bound))
    }

    fn settle(self, bound: Option<P::Cost>) -> Result<Exploration<Distances<'a, P>>, SearchError> {
        let problem = self.problem;
        let work = (BestFirst::new(problem, ByCostAlone), Vec::new());
        let exploration = self.run(work, |(search, settled), meter| {
            search.settle(problem, bound, meter, |_, id, meter| meter.memory.push(settled, id))
        })?;
        Ok(exploration.map(|(search, settled)| Distances {
            problem,
            registry: search.table.registry,
            settled,
        }))
    }
}
