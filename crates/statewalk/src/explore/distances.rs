//! The cheapest cost from the starts to every state: the whole tree of Dijkstra's algorithm.

use std::fmt;
use std::hash::Hash;

use super::{Exploration, Explorer};
use crate::engine::{BestFirst, ByCostAlone, Flood, Guide};
use crate::meter::{Memory, Meter};
use crate::outcome::{Path, Result, SearchError, StopReason};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Chains, Entry, Id, Node, Tree, hash};

/// The cheapest cost from the starts to each state that an exploration settled. `S`, `A` and `C` are the problem's
/// state, action and cost. It owns its data, and each look-up hashes one state.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::weighted(0, |&n| [(n + 1, 2), (n + 3, 5)], |_| false);
/// let distances = Explorer::new(&problem).distances_within(7)?.into_found();
/// assert_eq!(distances.get(&4), Some(7));
/// assert_eq!(distances.get(&5), None);
/// assert_eq!(distances.path_to(&3).unwrap().states(), [0, 3]);
/// # Ok::<(), SearchError>(())
/// ```
pub struct Distances<S, A, C> {
    pub(super) tree: Tree<S, Node<C>>,
    /// By id, the action between a state and its parent. A start has none.
    pub(super) actions: Vec<Option<A>>,
    /// In order of cost.
    settled: Vec<Id>,
    /// Finds the states if the search did so by a dense index, which belongs to the problem.
    chains: Option<Chains>,
}

pub(super) type DistancesOf<P> =
    Distances<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

type TreeOf<P> = Tree<<P as SearchProblem>::State, Node<<P as SearchProblem>::Cost>>;

impl<S: Eq + Hash, A, C: Cost> Distances<S, A, C> {
    /// The cheapest cost to `state`, or `None` if it was not settled.
    pub fn get(&self, state: &S) -> Option<C> {
        self.id(state).map(|id| self.tree.record(id).cost)
    }

    /// A cheapest path to `state`, or `None` if it was not settled.
    pub fn path_to(&self, state: &S) -> Option<Path<S, A, C>>
    where
        S: Clone,
        A: Clone,
    {
        let mut ids: Vec<_> = self.tree.ancestors(self.id(state)?).collect();
        ids.reverse();
        let actions = ids.iter().filter_map(|&id| self.actions.get(id as usize)?.clone()).collect();
        let states = ids.iter().map(|&id| self.tree.state(id).clone()).collect();
        Path::from_parts(states, actions, self.get(state)?).ok()
    }

    /// The states with their costs, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, C)> + DoubleEndedIterator {
        self.settled.iter().map(|&id| (self.tree.state(id), self.tree.record(id).cost))
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.settled.len()
    }

    /// Whether there are no states.
    pub fn is_empty(&self) -> bool {
        self.settled.is_empty()
    }

    pub(super) fn id(&self, state: &S) -> Option<Id> {
        let id = match &self.chains {
            Some(chains) => chains.find(self.tree.states(), state),
            None => self.tree.find(hash(state), state).ok(),
        };
        id.filter(|&id| !self.tree.record(id).is_open())
    }
}

impl<S: Eq + Hash + fmt::Debug, A, C: Cost + fmt::Debug> fmt::Debug for Distances<S, A, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<P: SearchProblem> Explorer<'_, P> {
    /// Finds the cheapest cost to every state that can be reached.
    ///
    /// # Errors
    /// If a cost is invalid, a dense index is wrong, or the cost to some state overflows.
    pub fn distances(self) -> Result<Exploration<DistancesOf<P>>, SearchError> {
        let problem = self.problem;
        self.settle(problem, None, |_, _, _, _| Ok(None))
    }

    /// Finds the cheapest cost to every state that costs at most `bound` to reach.
    ///
    /// # Errors
    /// If a cost is invalid or a dense index is wrong.
    pub fn distances_within(self, bound: P::Cost) -> Result<Exploration<DistancesOf<P>>, SearchError> {
        let problem = self.problem;
        self.settle(problem, Some(bound), |_, _, _, _| Ok(None))
    }

    /// Settles every state of `problem` that costs at most `bound`. `on_settled` may give it another action. It gets the
    /// action of a step back to the parent at the same cost, if the search happens to know one.
    pub(super) fn settle(
        self,
        problem: &impl SearchProblem<State = P::State, Action = P::Action, Cost = P::Cost>,
        bound: Option<P::Cost>,
        mut on_settled: impl FnMut(
            &TreeOf<P>,
            Id,
            Option<P::Action>,
            &mut Meter<'_, P::State>,
        ) -> Result<Option<P::Action>>,
    ) -> Result<Exploration<DistancesOf<P>>, SearchError> {
        let is_dense = problem.dense_len().is_some();
        let exploration =
            self.run((BestFirst::new(problem), Flood::new(bound)), |(search, flood), meter| {
                search.start(problem, &mut Guide::dijkstra(), meter)?;
                loop {
                    if flood.level.is_some() {
                        let result =
                            beside!(problem, search.settle_level(problem, flood, &mut on_settled, meter));
                        meter.set_stored(search.tree().len());
                        result.and_then(|()| search.reorder(&mut ByCostAlone, meter))?;
                        flood.level = None;
                    }
                    if is_dense {
                        flood.count_chains(search.tree().len(), &mut meter.memory)?;
                    }
                    let first = search.peek::<ByCostAlone>(&mut meter.memory)?;
                    let Some(Entry { id, .. }) = first.filter(|entry| flood.reaches(entry.priority)) else {
                        break;
                    };
                    let mut set_action = |id: Id, action, meter: &mut Meter<'_, _>| {
                        while flood.actions.len() <= id as usize {
                            meter.memory.push(&mut flood.actions, None)?;
                        }
                        flood.actions[id as usize] = Some(action);
                        Ok(())
                    };
                    search.expand(problem, &mut Guide::dijkstra(), id, meter, |_, id, action, meter| {
                        set_action(id, action, meter)
                    })?;
                    on_settled(search.tree(), id, None, meter)?
                        .map_or(Ok(()), |action| set_action(id, action, meter))?;
                    meter.memory.push(&mut flood.settled, id)?;
                    search.close(id);
                    search.try_level(problem, flood);
                }
                if bound.is_none() { search.check_none_is_lost(problem, meter) } else { Ok(()) }
            })?;
        let mut exploration = exploration.map(|(search, Flood { actions, settled, .. })| Distances {
            tree: search.table.registry.tree,
            actions,
            settled,
            chains: None,
        });
        if is_dense {
            // That memory was counted as the search went.
            let (found, mut memory) = (&mut exploration.found, Memory::default());
            found.tree.drop_index(&mut memory);
            found.chains = Chains::of(found.tree.states(), &mut memory).ok();
            if found.chains.is_none() {
                (found.settled, exploration.stop_reason) = (Vec::new(), Some(StopReason::Memory));
            }
        }
        Ok(exploration)
    }
}
