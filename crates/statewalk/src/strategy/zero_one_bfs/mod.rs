//! 0-1 breadth-first search.

mod marked;

use std::collections::VecDeque;

use crate::engine::{Child, Fronts, check_marked, starts};
use crate::meter::{Memory, Meter};
use crate::outcome::{Guarantee, Result, SearchError, Verdict, refuse_rewards};
use crate::problem::{Cost, Dominance, NoDominance, SearchProblem};
use crate::run::{Search, SearchStrategy};
use crate::store::{Id, NO_PARENT, Owners, Place, Registry, allowed_from, repaid_from};

/// Breadth-first search with a deque: a free step goes to its front, and a step of cost 1 to its back.
///
/// - **Guarantee:** [`Cheapest`](Guarantee::Cheapest). Any other cost that it meets is a
///   [`NotZeroOrOne`](SearchError::NotZeroOrOne) error.
/// - **Time and memory:** each state cheaper than the goal is expanded once, and kept.
/// - **Choose it** when some steps are free and the rest cost 1, where [`Bfs`](super::Bfs) would be wrong.
///
/// ```
/// use statewalk::prelude::*;
///
/// // Doubling is free, and adding one costs 1.
/// let steps = |&n: &u32| [(n * 2, 0), (n + 1, 1)].into_iter().filter(|&(next, _)| next <= 20);
/// let problem = FnProblem::weighted(1, steps, |&n| n == 20);
/// assert_eq!(ZeroOneBfs::new().solve(&problem)?.cost(), Some(1));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ZeroOneBfs<D = NoDominance> {
    dominance: D,
}

uninformed!(ZeroOneBfs);

impl<P: SearchProblem, D: Dominance<P> + Clone> SearchStrategy<P> for ZeroOneBfs<D> {
    type Search = ZeroOneBfsSearch<P, D>;

    fn begin(&self, problem: &P) -> Self::Search {
        // Marks may store a state twice, which must be cheap.
        let suits = !D::PRUNES && !std::mem::needs_drop::<P::State>();
        let marks_from = problem.dense_len().filter(|_| suits).map(repaid_from);
        ZeroOneBfsSearch {
            registry: if marks_from.is_some() { Registry::below(None) } else { Registry::new(problem) },
            dominance: self.dominance.clone(),
            fronts: Fronts::default(),
            marks: None,
            owners: Owners::default(),
            marks_from: marks_from.unwrap_or(usize::MAX),
            deque: VecDeque::new(),
            children: Vec::new(),
            is_started: false,
        }
    }
}

pub struct ZeroOneBfsSearch<P: SearchProblem, D> {
    dominance: D,
    fronts: Fronts<P::State, Label>,
    registry: Registry<P::State, Label>,
    /// Replaces the registry's look-ups, from the moment that it holds `marks_from` states.
    marks: Option<Vec<u8>>,
    marks_from: usize,
    owners: Owners,
    deque: VecDeque<Id>,
    children: Vec<Child<P::State, P::Action, P::Cost>>,
    is_started: bool,
}

/// One more than the cheapest known cost of a state, or `EXPANDED`, on which no path improves.
/// There are fewer steps than ids, so it fits.
type Label = u32;
const EXPANDED: Label = 0;
const START: Label = 1;

impl<P: SearchProblem, D: Dominance<P>> Search<P> for ZeroOneBfsSearch<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if !self.is_started {
            self.start(problem, meter)?;
        }
        let goal = self.find_goal(problem, meter);
        meter.set_stored(self.registry.tree.len());
        let (goal, tree) = (goal?, &self.registry.tree);
        if self.marks.is_some() {
            // A sample should be of states that are expanded.
            let first_queued = self.deque.iter().min().filter(|_| !cfg!(debug_assertions));
            let states = &tree.states()[..first_queued.map_or(tree.len(), |&id| id as usize)];
            check_marked(problem, (states, &mut self.owners), goal.is_none(), meter)?;
        } else if goal.is_none() {
            self.registry.check_closed(problem, meter)?;
        }
        let Some(goal) = goal else { return Ok(Verdict::Unsolvable) };
        Ok(Verdict::solved(self.registry.tree.path_to(problem, goal)?, Guarantee::Cheapest))
    }
}

impl<P: SearchProblem, D: Dominance<P>> ZeroOneBfsSearch<P, D> {
    /// The goal stays in the deque, as does a state whose expansion is halted.
    fn find_goal(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Option<Id>> {
        loop {
            if self.registry.tree.len() >= self.marks_from {
                self.make_marks(problem, &mut meter.memory);
            }
            if let Some(marks) = problem.dense_len().and(self.marks.as_mut()) {
                return marked::find_goal(problem, &mut self.registry.tree, marks, &mut self.deque, meter);
            }
            let Some(id) = self.deque.pop_front() else { return Ok(None) };
            let tree = &self.registry.tree;
            if *tree.record(id) == EXPANDED {
                continue;
            }
            if problem.is_goal(tree.state(id)) {
                self.deque.push_front(id);
                return Ok(Some(id));
            }
            let done = if problem.is_dead_end(tree.state(id))
                || self.fronts.skips(problem, &self.dominance, id, tree.state(id))
            {
                meter.tick()
            } else {
                self.expand(problem, id, meter)
            };
            done.inspect_err(|_| self.deque.push_front(id))?;
            *self.registry.tree.record_mut(id) = EXPANDED;
        }
    }

    #[cold]
    fn make_marks(&mut self, problem: &P, memory: &mut Memory) {
        let tree = &self.registry.tree;
        self.marks_from = allowed_from(problem.dense_len().unwrap_or(0), memory);
        if tree.len() < self.marks_from {
            return;
        }
        // Without memory for the marks, hashing still works.
        self.marks = marked::marks_of(problem, tree, memory).ok();
        self.marks_from = usize::MAX;
        if self.marks.is_some() {
            self.registry.tree.drop_index(memory);
        }
    }

    fn start(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        refuse_rewards::<P::Cost>()?;
        starts(problem, meter, |start, meter| {
            if self.fronts.admits(problem, &self.dominance, &start, START, meter)?
                && let Place::New(opening) = self.registry.locate(problem, &start, &mut meter.memory)?
            {
                reserve(&mut self.deque, 1, &mut meter.memory)?;
                let id =
                    self.registry.insert(problem, opening, (start, NO_PARENT, START), &mut meter.memory)?;
                self.deque.push_back(id);
            }
            Ok(())
        })?;
        self.is_started = true;
        Ok(())
    }

    #[inline(always)]
    fn expand(&mut self, problem: &P, parent: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let Self { registry, deque, children, fronts, dominance, .. } = self;
        let cost_here = *registry.tree.record(parent);
        let improves = |label: Label, step: u32| cost_here + step < label;
        // A bad cost must get through to be reported.
        let matters =
            |&label: &Label, cost: P::Cost| zero_or_one(cost).is_none_or(|step| improves(label, step));
        let keeps = |next: &P::State, cost, meter: &mut Meter<'_, _>| {
            zero_or_one(cost)
                .map_or(Ok(true), |step| fronts.admits(problem, dominance, next, cost_here + step, meter))
        };
        registry.expand(problem, (parent, None), children, meter, keeps, matters)?;
        // One more than the children, to put the parent back after a halt.
        reserve(deque, children.len() + 1, &mut meter.memory)?;
        for child in children.drain(..) {
            let Some(step) = zero_or_one(child.cost) else { return Err(SearchError::NotZeroOrOne.into()) };
            let id = match registry.place(problem, child.key, &child.state) {
                Place::New(opening) => {
                    let node = (child.state, parent, cost_here + step);
                    registry.insert(problem, opening, node, &mut meter.memory)?
                }
                Place::Known(id) if improves(*registry.tree.record(id), step) => {
                    registry.tree.relink(id, parent, cost_here + step);
                    id
                }
                Place::Known(_) => continue,
            };
            if step == 0 { deque.push_front(id) } else { deque.push_back(id) }
        }
        Ok(())
    }
}

#[inline(always)]
fn zero_or_one<C: Cost>(cost: C) -> Option<u32> {
    if cost == C::zero() { Some(0) } else { cost.as_small_integer().filter(|&step| step == 1) }
}

#[inline(always)]
fn reserve(deque: &mut VecDeque<Id>, additional: usize, memory: &mut Memory) -> Result {
    if deque.capacity() - deque.len() < additional { grow(deque, additional, memory) } else { Ok(()) }
}

fn grow(deque: &mut VecDeque<Id>, additional: usize, memory: &mut Memory) -> Result {
    let mut ids = Vec::from(std::mem::take(deque));
    let result = memory.reserve(&mut ids, additional);
    *deque = ids.into();
    result
}
