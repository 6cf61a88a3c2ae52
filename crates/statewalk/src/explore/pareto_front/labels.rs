//! Bi-objective A*. A label is a path to a state, and labels leave the queue in the order of their pairs of totals.
//!
//! With a consistent heuristic, a later label of a state never has a lower first cost. So one comparison, with the
//! state's least second cost, tells whether it is dominated.

use std::ops::Range;

use crate::engine::checked_estimate;
use crate::explore::Numbering;
use crate::heuristic::Heuristic;
use crate::meter::{Meter, hardware};
use crate::outcome::{Found, Halt, Path, PathOf, Result, SearchError, StopReason};
use crate::problem::{Cost, SearchProblem, is_cheaper, is_less, larger, name_of, smaller};
use crate::store::{Id, OpenList};

const NONE: Id = Id::MAX;
/// So many of the labels that leave next are loaded ahead.
const PREFETCHED: usize = 4;

pub(super) struct Labels<P: SearchProblem, H, A, B> {
    heuristic: H,
    states: Numbering<P, ()>,
    /// By the state's id.
    vertices: Vec<Vertex<A, B>>,
    /// The steps of each state that has been expanded, since most are expanded many times.
    edges: Vec<(Id, (A, B))>,
    actions: Vec<P::Action>,
    labels: Vec<Label<A, B>>,
    /// The first of the labels that were dropped, whose places are reused.
    free: Id,
    open: OpenList<(A, B)>,
    /// Taken from the queue, and not yet expanded.
    current: Option<Id>,
    opened_starts: Id,
    pub(super) budget: Option<B>,
    /// The second cost of the last plan, which every later one must beat.
    to_beat: Option<B>,
    has_overflowed: bool,
}

struct Vertex<A, B> {
    /// `None` if no goal can be reached.
    estimate: Option<(A, B)>,
    is_goal: bool,
    edges: Option<Range<Id>>,
    /// The last of its expanded labels.
    last: Id,
    /// The highest first cost and the least second cost among them.
    extremes: (A, B),
}

#[derive(Clone, Copy)]
struct Label<A, B> {
    cost: (A, B),
    state: Id,
    parent: Id,
    edge: Id,
    /// The label of the same state that was expanded before it, or the next that is free.
    link: Id,
}

impl<A: Cost, B: Cost, P: SearchProblem<Cost = (A, B)>, H: Heuristic<P>> Labels<P, H, A, B> {
    pub(super) fn new(problem: &P, heuristic: H) -> Self {
        Self {
            heuristic,
            states: Numbering::new(problem),
            vertices: Vec::new(),
            edges: Vec::new(),
            actions: Vec::new(),
            labels: Vec::new(),
            free: NONE,
            open: OpenList::new(),
            current: None,
            opened_starts: 0,
            budget: None,
            to_beat: None,
            has_overflowed: false,
        }
    }

    /// It can go on after a pause, but not after a stop.
    pub(super) fn next_plan(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Found<P> {
        if self.budget.is_some_and(|budget| !budget.is_valid()) {
            return Err(SearchError::Unsuitable("the budget is negative or NaN".into()).into());
        }
        while self.opened_starts < self.states.starts(problem, meter)? {
            self.estimate_new_states(problem, meter)?;
            let start =
                Label { cost: Cost::zero(), state: self.opened_starts, parent: NONE, edge: NONE, link: NONE };
            self.offer(start, meter)?;
            self.opened_starts += 1;
        }
        loop {
            if self.current.is_none() {
                self.current = self.open.pop(meter)?.map(|(id, _)| id);
                // Labels leave in no order of their places, so each would be a cache miss.
                for later in (0..PREFETCHED).filter_map(|others| self.open.upcoming(others)) {
                    hardware::prefetch(&self.labels, later as usize);
                }
            }
            let Some(id) = self.current else {
                return if self.has_overflowed { Err(SearchError::CostOverflow.into()) } else { Ok(None) };
            };
            let label = self.labels[id as usize];
            if self.total_if_useful(&label).is_none() {
                meter.tick()?;
                self.labels[id as usize].link = std::mem::replace(&mut self.free, id);
            } else if self.vertices[label.state as usize].is_goal {
                (self.to_beat, self.current) = (Some(label.cost.1), None);
                return self.plan(id).map(Some);
            } else {
                self.expand(problem, id, meter)?;
            }
            self.current = None;
        }
    }

    /// Its cost plus estimate, unless it is dominated or cannot lead to a plan that is wanted.
    #[inline(always)]
    fn total_if_useful(&mut self, label: &Label<A, B>) -> Option<(A, B)> {
        let (vertex, cost) = (&self.vertices[label.state as usize], label.cost);
        if vertex.last != NONE
            && !is_less(cost.1, vertex.extremes.1)
            && (!is_less(cost.0, vertex.extremes.0) || self.is_dominated(cost, vertex.last))
        {
            return None;
        }
        let total = cost.checked_add(vertex.estimate?);
        self.has_overflowed |= total.is_none();
        total.filter(|total| {
            self.to_beat.is_none_or(|last| is_cheaper(total.1, last))
                && self.budget.is_none_or(|budget| !is_cheaper(budget, total.1))
        })
    }

    /// Compares `cost` with each expanded label of a state, as only an inconsistent heuristic makes necessary.
    #[cold]
    fn is_dominated(&self, cost: (A, B), last: Id) -> bool {
        let mut expanded =
            std::iter::successors(self.labels.get(last as usize), |it| self.labels.get(it.link as usize));
        expanded.any(|other| !is_less(cost.0, other.cost.0) && !is_less(cost.1, other.cost.1))
    }

    #[inline(always)]
    fn offer(&mut self, label: Label<A, B>, meter: &mut Meter<'_, P::State>) -> Result {
        let Some(total) = self.total_if_useful(&label) else { return Ok(()) };
        let id = match self.labels.get_mut(self.free as usize) {
            Some(place) => std::mem::replace(&mut self.free, std::mem::replace(place, label).link),
            None => {
                meter.memory.push(&mut self.labels, label)?;
                checked_id(self.labels.len())? - 1
            }
        };
        self.open.push(id, total.rounded(), Cost::zero(), meter)
    }

    #[inline(always)]
    fn expand(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let Label { cost, state, .. } = self.labels[id as usize];
        let edges = match self.vertices[state as usize].edges.clone() {
            Some(edges) => {
                meter.expand(self.states.state(state))?;
                meter.add_generated(edges.len());
                edges
            }
            None => self.store_edges(problem, state, meter)?,
        };
        let vertex = &mut self.vertices[state as usize];
        let (first, second) = if vertex.last == NONE { cost } else { vertex.extremes };
        vertex.extremes = (larger(first, cost.0), smaller(second, cost.1));
        self.labels[id as usize].link = std::mem::replace(&mut vertex.last, id);
        for edge in edges {
            let (state, step) = self.edges[edge as usize];
            match cost.checked_add(step) {
                Some(cost) => self.offer(Label { cost, state, parent: id, edge, link: NONE }, meter)?,
                None => self.has_overflowed |= self.vertices[state as usize].estimate.is_some(),
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn store_edges(&mut self, problem: &P, state: Id, meter: &mut Meter<'_, P::State>) -> Result<Range<Id>> {
        let first = self.edges.len() as Id;
        self.states.expand(problem, state, meter, |action, (to, _), cost, meter| {
            meter.memory.push(&mut self.actions, action)?;
            meter.memory.push(&mut self.edges, (to, cost))
        })?;
        self.estimate_new_states(problem, meter)?;
        Ok(self.vertices[state as usize].edges.insert(first..checked_id(self.edges.len())?).clone())
    }

    fn estimate_new_states(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        for (done, id) in (self.vertices.len()..self.states.len()).enumerate() {
            meter.keep_watch(done)?;
            meter.add_work(2);
            let state = self.states.state(id as Id);
            let is_goal = problem.is_goal(state);
            let estimate = checked_estimate(self.heuristic.try_estimate(problem, state))?;
            let estimate = estimate.filter(|_| is_goal || !problem.is_dead_end(state));
            let vertex = Vertex { estimate, is_goal, edges: None, last: NONE, extremes: Cost::zero() };
            meter.memory.push(&mut self.vertices, vertex)?;
        }
        Ok(())
    }

    fn plan(&self, goal: Id) -> Result<PathOf<P>> {
        let whole = self.labels[goal as usize].cost;
        let back =
            std::iter::successors(self.labels.get(goal as usize), |it| self.labels.get(it.parent as usize));
        let (len, mut states, mut actions) = (back.clone().count(), Vec::new(), Vec::new());
        states.try_reserve_exact(len)?;
        actions.try_reserve_exact(len)?;
        for label in back {
            let state = self.states.state(label.state);
            let total =
                self.vertices[label.state as usize].estimate.and_then(|it| label.cost.checked_add(it));
            if total.is_some_and(|total| is_cheaper(whole.0, total.0) || is_cheaper(whole.1, total.1)) {
                return Err(SearchError::Overestimate { state: name_of(state) }.into());
            }
            states.push(state.clone());
            actions.extend(self.actions.get(label.edge as usize).cloned());
        }
        states.reverse();
        actions.reverse();
        Path::from_parts(states, actions, whole)
    }
}

#[inline(always)]
fn checked_id(len: usize) -> Result<Id> {
    if len < NONE as usize { Ok(len as Id) } else { Err(Halt::stop(StopReason::Capacity)) }
}
