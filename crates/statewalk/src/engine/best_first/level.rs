//! Dijkstra's algorithm for a dense problem in which every step costs the same. States then arrive in order of cost, so
//! the tree is its own queue. It is kept beside the general loop because a flow field takes a third of the time so.

use std::hash::Hash;
use std::hint::select_unpredictable as select;

use crate::engine::{BestFirst, sift};
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::{Cost, Fits, Over, is_cheaper};
use crate::store::{Chains, Id, Link, Node, NodeStatus, Registry, Tree};

/// So many states are expanded before their new successors are stored.
const RUN: usize = 64;
/// The most steps to new states in a run.
const STEPS: usize = 512;

/// What a flood keeps beside the tree.
pub(crate) struct Flood<S, A, C> {
    /// By id, the action between a state and its parent. A start has none.
    pub(crate) actions: Vec<Option<A>>,
    /// In order of cost.
    pub(crate) settled: Vec<Id>,
    /// States that cost more are not settled.
    pub(crate) bound: Option<C>,
    /// Scratch space for the steps that may lead to new states, each with the id that it leaves.
    steps: Vec<(Id, Option<A>, S)>,
    /// What every step costs, while `settle_level` is at work.
    pub(crate) level: Option<C>,
    has_been_level: bool,
    /// The number of states whose [`Chains`] are counted.
    chained: usize,
}

impl<S, A, C: Cost> Flood<S, A, C> {
    pub(crate) fn new(bound: Option<C>) -> Self {
        let (actions, settled, steps) = Default::default();
        Self { actions, settled, bound, steps, level: None, has_been_level: false, chained: 0 }
    }

    /// Counts the memory in which the result will look up so many `states` of a dense problem.
    #[inline]
    pub(crate) fn count_chains(&mut self, states: usize, memory: &mut Memory) -> Result {
        memory.take(states.saturating_sub(self.chained) * Chains::BYTES_PER_STATE)?;
        self.chained = self.chained.max(states);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn reaches(&self, cost: C) -> bool {
        self.bound.is_none_or(|bound| !is_cheaper(bound, cost))
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> BestFirst<S, A, C> {
    /// Begins a level stretch if there is an array, and the open states are the newest and all cost the same. A flood
    /// gets one stretch, since leaving it reads every state.
    #[inline(always)]
    pub(crate) fn try_level(&self, problem: &impl Fits<S, A, C>, flood: &mut Flood<S, A, C>) {
        if std::mem::needs_drop::<S>() || flood.has_been_level || self.table.registry.dense(problem).is_none()
        {
            return;
        }
        let open = &self.tree().values()[flood.settled.len()..];
        let is_like_first =
            |link: &Link<Node<C>>| link.record.is_open() && link.record.cost == open[0].record.cost;
        if !open.is_empty() && open.iter().rev().all(is_like_first) {
            let mut level = C::zero();
            problem.successors(self.tree().state(flood.settled.len() as Id), |_, _, step| level = step);
            (flood.level, flood.has_been_level) = (Some(level).filter(|step| step.is_valid()), true);
        }
    }

    /// Settles states until one is beyond the bound or has an unusual step, or none is left. The general loop must then
    /// `reorder`. `on_settled` also gets the action of a step back to the parent, and may give the state another action.
    #[inline(always)]
    pub(crate) fn settle_level(
        &mut self,
        problem: &impl Fits<S, A, C>,
        flood: &mut Flood<S, A, C>,
        on_settled: &mut impl FnMut(&Tree<S, Node<C>>, Id, Option<A>, &mut Meter<'_, S>) -> Result<Option<A>>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let (Some(step), Some(len), registry) = (flood.level, problem.dense_len(), &mut self.table.registry)
        else {
            return Ok(());
        };
        while let Some(here) = registry.tree.values().get(flood.settled.len()).map(|link| link.record.cost)
            && let Some(cost) = here.checked_add(step).filter(|_| flood.reaches(here))
        {
            let (from, Some(ids)) = (flood.settled.len(), &registry.array.ids) else { break };
            let (tree, number_at, end) = (&registry.tree, ids.values(), registry.tree.len().min(from + RUN));
            let (missing, mut kept, mut done) = (tree.len() - flood.actions.len(), 0, from);
            meter.reserve(&mut flood.actions, missing)?;
            meter.reserve(&mut flood.settled, RUN)?;
            flood.actions.resize(tree.len(), None);
            if flood.steps.is_empty() {
                meter.reserve(&mut flood.steps, STEPS)?;
                flood.steps.resize(STEPS, (0, None, tree.state(0).clone()));
            }
            let (slots, actions) = (&mut flood.steps[..], &mut flood.actions[..end]);
            let (states, links) = (&tree.states()[..end], &tree.values()[..end]);
            let result = loop {
                let Some(link) = links.get(done).filter(|link| link.record.cost == here) else {
                    break Ok(());
                };
                let (id, state) = (done as Id, &states[done]);
                let (parent, generated, mut back) =
                    (link.parent.wrapping_add(1), meter.stats.generated, None);
                let sifted = sift(
                    problem,
                    (state, None),
                    meter,
                    (slots, kept),
                    #[inline(always)]
                    |action, next, price| {
                        let index = problem.dense_index(&next);
                        let is_usual = index < len && price == step && problem.heap_bytes(&next) == 0;
                        let number = is_usual.then(|| number_at(index))?;
                        back = select(number == parent, Some(action.clone()), back.take());
                        Some(((id, Some(action), next), number == 0))
                    },
                );
                let Ok(Some(count)) = sifted else {
                    // It is expanded again: by the general loop if it is the first of its run.
                    break sifted.map(|_| meter.take_back((meter.stats.generated - generated) as usize));
                };
                match on_settled(tree, id, back, meter) {
                    Ok(None) => {}
                    Ok(action) => actions[done] = action,
                    Err(halt) => break Err(halt),
                }
                (kept, done) = (count, done + 1);
            };
            flood.settled.extend(from as Id..done as Id);
            drop(number_at);
            flood.store(problem, registry, (from, kept), cost, &mut meter.memory)?;
            if result.map(|()| done == from)? {
                break;
            }
        }
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Flood<S, A, C> {
    /// Closes the settled states `from` that id on, and stores at `cost` the new ends of the first `kept` steps.
    #[inline(always)]
    fn store(
        &mut self,
        problem: &impl Over<S>,
        registry: &mut Registry<S, Node<C>>,
        (from, kept): (usize, usize),
        cost: C,
        memory: &mut Memory,
    ) -> Result {
        (from..self.settled.len())
            .for_each(|id| registry.tree.record_mut(id as Id).status = NodeStatus::Closed);
        self.count_chains(registry.tree.len() + kept, memory)?;
        memory.reserve(&mut self.actions, kept)?;
        registry.tree.reserve(kept, memory)?;
        let stored = registry.tree.len();
        let (ids, steps, mut count) =
            (registry.array.ids.as_mut().expect("it is dense"), &mut self.steps[..kept], 0);
        for position in 0..kept {
            let slot = ids.slot(problem.dense_index(&steps[position].2), memory)?;
            let is_new = *slot == 0;
            *slot = select(is_new, (stored + count + 1) as Id, *slot);
            steps[count] = steps[position].clone();
            count += usize::from(is_new);
        }
        let record = Node { cost, estimate: C::zero(), status: NodeStatus::Open };
        let new = steps[..count].iter();
        self.actions.extend(new.clone().map(|step| step.1.clone()));
        registry.tree.extend_from(
            new.clone().map(|step| step.2.clone()),
            new.map(|step| Link { parent: step.0, record }),
        );
        // This gives up the array if its pages take too much.
        registry.reserve(problem, 0, memory)?;
        registry.check_samples(problem, from as Id..self.settled.len() as Id)
    }
}
