//! Records the first expansions of a search, with the states that they touch.

use indexmap::IndexSet;
use statewalk::prelude::*;

use super::fates::{Dominates, Edge, Fate, Fates, Order, StateId};
use super::portrayal::{Method, Portrayal};
use super::tape::Opaque;
use crate::board::motion::Motion;
use crate::text::short_lines;

pub(super) const MOST_EXPANSIONS: usize = 2000;
const MOST_ARRIVALS: usize = 10_000;
/// Of the states' own memory and their names, so that huge states end a recording sooner.
const MOST_BYTES: usize = 16 << 20;

/// A recording in which states are numbers.
#[derive(Default)]
pub(super) struct Steps {
    pub(super) fates: Fates,
    pub(super) heuristic: Option<String>,
    /// By state.
    pub(super) names: Vec<String>,
    pub(super) estimates: Vec<Option<f64>>,
    pub(super) motion: Option<Motion>,
    /// By arrival.
    pub(super) actions: Vec<String>,
}

impl Steps {
    #[inline(never)]
    fn new() -> Opaque<Self> {
        Box::new(Box::<Self>::default())
    }

    fn begin(
        &mut self,
        (order, is_reward): (Order, bool),
        [starts, goals]: [Vec<StateId>; 2],
        heuristic: Option<&str>,
    ) {
        self.actions.resize(starts.len() + goals.len(), String::new());
        (self.fates, self.heuristic) =
            (Fates::new(order, is_reward, &starts, &goals), heuristic.map(str::to_owned));
    }
}

pub(super) struct Stepper<P: SearchProblem> {
    pub(super) steps: Opaque<Steps>,
    pub(super) states: IndexSet<P::State, foldhash::fast::FixedState>,
    method: Method,
    /// By state, whether it is known to lead to no goal, and the hash of its key under a dominance.
    facts: Vec<(bool, u64)>,
    /// By arrival.
    actions: Vec<Option<P::Action>>,
    bytes: usize,
    is_full: bool,
}

impl<P: SearchProblem> Stepper<P> {
    pub(super) fn new(problem: &P, portrayal: &Portrayal<'_, P>, strategy: &str) -> Self {
        let (method, (states, facts, actions)) = (portrayal.methods.of(strategy), Default::default());
        let mut stepper =
            Self { steps: Steps::new(), states, method, facts, actions, bytes: 0, is_full: false };
        // The board is read against this state, so it comes first.
        stepper.number(problem, portrayal, problem.start());
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        problem.starts(|start| starts.push(start));
        if let Some(list) = portrayal.predecessors.filter(|_| method.is_bidirectional) {
            list(problem, None, &mut |_, _, _| {}, &mut goals);
        }
        let mut roots = [Vec::new(), Vec::new()];
        for (roots, states) in roots.iter_mut().zip([starts, goals]) {
            for state in states.into_iter().take(MOST_EXPANSIONS) {
                roots.push(stepper.number(problem, portrayal, state));
                stepper.actions.push(None);
            }
        }
        let heuristic = method.heuristic.map(|index| portrayal.heuristics[index].0.as_str());
        stepper.steps.begin((method.order, P::Cost::IS_REWARD), roots, heuristic);
        stepper
    }

    pub(super) fn expand(
        &mut self,
        problem: &P,
        portrayal: &Portrayal<'_, P>,
        state: &P::State,
        cost: Option<P::Cost>,
    ) {
        self.is_full |= self.steps.fates.expansions.len() >= MOST_EXPANSIONS
            || self.actions.len() >= MOST_ARRIVALS
            || self.bytes >= MOST_BYTES;
        if self.is_full {
            return;
        }
        let id = self.number(problem, portrayal, state.clone());
        let expansion = self.steps.fates.expand(id, cost.and_then(portrayal.number));
        let (is_backward, previous) =
            (expansion.is_backward, expansion.arrival.and_then(|it| self.actions[it].clone()));
        if self.steps.fates.has_jumped {
            return;
        }
        let mut listed = Vec::new();
        let mut emit = |action, next, cost| {
            self.bytes += problem.heap_bytes(&next);
            self.is_full |= listed.len() == MOST_ARRIVALS || self.bytes > 2 * MOST_BYTES;
            listed.extend((!self.is_full).then_some((action, next, cost)));
        };
        match portrayal.predecessors.filter(|_| is_backward) {
            Some(list) => list(problem, Some(state), &mut emit, &mut Vec::new()),
            None => problem.successors(state, emit),
        }
        if self.is_full {
            // Some of an expansion's successors would pass for all.
            self.steps.fates.expansions.pop();
            return;
        }
        for (action, next, cost) in listed {
            let next = self.number(problem, portrayal, next);
            let is_redundant = self.method.order == Order::DepthFirst
                && previous.as_ref().is_some_and(|it| problem.undoes(&action, it));
            let pruned = is_redundant
                .then_some(Fate::Redundant)
                .or((self.facts[next].0 && !is_backward).then_some(Fate::DeadEnd));
            let (states, facts) = (&self.states, &self.facts);
            let rule = portrayal.dominance.as_ref().filter(|_| self.method.prunes);
            let rule = rule.map(|(_, rule)| {
                move |a: StateId, b: StateId| {
                    facts[a].1 == facts[b].1 && rule(problem, &states[a], &states[b])
                }
            });
            let edge = Edge { state: next, cost: (portrayal.number)(cost), pruned };
            self.steps.fates.reach(edge, rule.as_ref().map(|rule| rule as Dominates<'_>));
            // The action of a step back means nothing.
            let name = portrayal
                .name_action
                .as_ref()
                .filter(|_| !is_backward)
                .map(|name| short_lines(&name(&action)));
            self.steps.actions.push(name.unwrap_or_default());
            self.actions.push(Some(action));
        }
    }

    fn number(&mut self, problem: &P, portrayal: &Portrayal<'_, P>, state: P::State) -> StateId {
        let (id, is_new) = self.states.insert_full(state);
        if is_new {
            let state = &self.states[id];
            let name = portrayal.name_state.as_ref().map(|name| name(problem, state)).unwrap_or_default();
            let estimate =
                self.method.heuristic.map(|index| portrayal.heuristics[index].1.try_estimate(problem, state));
            let key = portrayal.dominance.as_ref().map_or(0, |(key, _)| key(problem, state));
            self.facts.push((problem.is_dead_end(state) || estimate.is_some_and(|it| it.is_none()), key));
            self.bytes += name.len() + size_of::<P::State>();
            self.steps.names.push(short_lines(&name));
            self.steps.estimates.push(estimate.flatten().and_then(portrayal.number));
        }
        id
    }
}
