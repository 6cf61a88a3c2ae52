//! The states of a search by cost, and the one rule for a state that is new, cheaper or reopened.

use std::borrow::Cow;
use std::hash::Hash;

use crate::engine::{ByTotalCost, Child, Fate, Order, keep_all, starts};
use crate::heuristic::Heuristic;
use crate::meter::{LONG_WORK, Memory, Meter};
use crate::outcome::{Halt, PathOf, Result, SearchError};
use crate::problem::{Cost, Fits, Over, SearchProblem, is_below, is_same_sum};
use crate::store::{
    CycleTest, Id, Link, NO_PARENT, Node, NodeStatus, OpenList, Place, Registry, Route, Tree,
};

/// The states that a search has reached, each with the cheapest path to it so far. `S`, `A` and `C` are the
/// problem's state, action and cost.
///
/// The table decides which states are *open*: those that are new, or cheaper than before. It hands each to a
/// `queue` closure, and the strategy decides the order. A state is left out if the heuristic sees no path on
/// from it, or if its cost plus estimate [overflows](Self::has_overflowed).
///
/// After a halt, any method can be called again with the same arguments. If `queue` fails, its state is
/// offered again by the next call, so it may put each state in several lists.
pub struct StateTable<S, A, C> {
    pub(crate) registry: Registry<S, Node<C>>,
    pub(super) children: Vec<Child<S, A, C>>,
    /// A state whose expansion another loop has counted, and whose `children` it has listed.
    pub(super) listed: Option<Id>,
    /// The cost of a plan that is known. No state is stored that cannot beat it.
    pub(crate) ceiling: Option<C>,
    has_overflowed: bool,
    cycles: CycleTest,
    /// The state on which a `queue` closure failed.
    unqueued: Option<Id>,
}

/// The list that takes the states which are opened, unless the caller queues them itself, and their order.
type Queue<'a, C, O> = (Option<&'a mut OpenList<C>>, &'a mut O);

impl<S: Clone + Eq + Hash, A, C: Cost> StateTable<S, A, C> {
    /// An empty table for `problem`, which every later call must be given too.
    #[inline]
    pub fn new(problem: &impl SearchProblem<State = S, Action = A, Cost = C>) -> Self {
        Self::on(Registry::new(problem))
    }

    #[inline]
    pub(crate) fn on(registry: Registry<S, Node<C>>) -> Self {
        Self {
            registry,
            children: Vec::new(),
            listed: None,
            ceiling: None,
            has_overflowed: false,
            cycles: CycleTest::default(),
            unqueued: None,
        }
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, Node<C>> {
        &self.registry.tree
    }

    /// Forgets the states and keeps the capacity, for a search of `problem`, which may be another than the last. The capacity
    /// is not counted in that search's memory.
    pub fn clear(&mut self, problem: &impl SearchProblem<State = S>) {
        self.reset(&mut Memory::default());
        self.registry.fit(problem, &mut Memory::default());
    }

    #[inline]
    pub(crate) fn reset(&mut self, memory: &mut Memory) {
        self.registry.clear(memory);
        self.children.clear();
        (self.ceiling, self.listed) = (None, None);
        (self.has_overflowed, self.cycles, self.unqueued) = (false, CycleTest::default(), None);
    }

    /// The state `id`. This and the other methods panic on an id that is not the table's.
    #[inline(always)]
    pub fn state(&self, id: Id) -> &S {
        self.tree().state(id)
    }

    /// The cost and the estimate of `id`.
    #[inline(always)]
    pub fn node(&self, id: Id) -> Node<C> {
        *self.tree().record(id)
    }

    /// The parent of `id`, or `None` for a start.
    pub fn parent(&self, id: Id) -> Option<Id> {
        Some(self.tree().parent(id)).filter(|&parent| parent != NO_PARENT)
    }

    /// The cheapest path to `id` so far. A path to a goal is compared with the estimates along it, as by
    /// [`Path::check_heuristic`](crate::Path::check_heuristic).
    ///
    /// # Errors
    /// As [`Path::through`](crate::Path::through).
    pub fn path_to<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &self,
        problem: &P,
        id: Id,
    ) -> Result<PathOf<P>, Halt> {
        let (path, links, mut next) = (self.tree().path_to(problem, id)?, self.tree().values(), id);
        let stored = std::iter::from_fn(move || {
            let Link { parent, record } = links.get(next as usize)?;
            next = *parent;
            Some((record.cost, record.estimate))
        });
        if problem.is_goal(path.end()) { path.check_stored(problem, stored) } else { Ok(path) }
    }

    /// Whether a state was left out because its cost overflowed. Running out of states then proves nothing,
    /// and is a [`CostOverflow`](SearchError::CostOverflow).
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed && self.ceiling.is_none()
    }

    /// Closes `id`, once it is expanded or known to lead nowhere.
    #[inline(always)]
    pub fn close(&mut self, id: Id) {
        self.registry.tree.record_mut(id).status = NodeStatus::Closed;
    }

    /// Drops the stale entries at the front of `list`, and returns the id and the priority of the first that
    /// is open. That one stays in the list.
    ///
    /// # Errors
    /// If memory is short.
    #[inline(always)]
    pub fn first_open<K: Cost>(
        &self,
        list: &mut OpenList<K>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<(Id, K)>, Halt> {
        let first = list.first_live(|id| self.tree().record(id).is_open(), &mut meter.memory)?;
        list.upcoming(1).into_iter().for_each(|id| self.tree().prefetch(id));
        Ok(first.map(|entry| (entry.id, entry.priority)))
    }

    /// Opens the problem's starts.
    ///
    /// # Errors
    /// As [`expand`](Self::expand).
    pub fn open_starts<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, S>,
        mut queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.offer(self.unqueued, &mut queue, meter)?;
        starts(problem, meter, |start, meter| {
            // The listing goes on after `queue` has failed, and only one state can wait to be offered again.
            if self.unqueued.is_some() {
                return Ok(());
            }
            let opened = self.reach_by(problem, heuristic, (Cow::Owned(start), Route::start()), meter)?;
            self.offer(opened, &mut queue, meter)
        })
    }

    /// Opens the successors of `id` that are new, or cheaper than before.
    ///
    /// # Errors
    /// If the slice is over, memory is short, a cost or an estimate is invalid, or `queue` fails.
    #[inline(always)]
    pub fn expand<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
        queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.expand_where(problem, heuristic, id, meter, keep_all, queue)
    }

    /// As [`expand`](Self::expand), for the successors that `keeps` accepts, with the cost of their step.
    ///
    /// # Errors
    /// Also if `keeps` fails.
    #[inline(always)]
    pub fn expand_where<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
        keeps: impl FnMut(&S, C, &mut Meter<'_, S>) -> Result<bool, Halt>,
        mut queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.offer(self.unqueued, &mut queue, meter)?;
        let offer =
            |table: &mut Self, id, _, meter: &mut Meter<'_, S>| table.offer(Some(id), &mut queue, meter);
        self.expand_by(problem, heuristic, id, meter, (keeps, offer), (None, &mut ByTotalCost))
    }

    /// Opens each of `arrivals` that is new, or cheaper than before: states that were found elsewhere. The parent
    /// of a route is stored as it is, so it may be an id of another table. A few dozen at a time are fastest.
    ///
    /// # Errors
    /// As [`expand`](Self::expand).
    pub fn reach<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        arrivals: &[(S, Route<C>)],
        meter: &mut Meter<'_, S>,
        mut queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        // Starts loading their slots, so that the cache misses overlap.
        arrivals.iter().try_for_each(|(state, _)| self.registry.key(problem, state).map(drop))?;
        self.offer(self.unqueued, &mut queue, meter)?;
        for (done, (state, route)) in arrivals.iter().enumerate() {
            meter.keep_watch(done)?;
            let opened = self.reach_by(problem, heuristic, (Cow::Borrowed(state), *route), meter)?;
            self.offer(opened, &mut queue, meter)?;
        }
        Ok(())
    }

    /// Hands a state that was `opened` to a user's `queue`. If that fails, the state stays stored, since its id may be in one
    /// of several lists by then.
    #[inline(always)]
    fn offer(
        &mut self,
        opened: Option<Id>,
        queue: &mut impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let Some(id) = opened else { return Ok(()) };
        let result = queue(id, self.node(id), meter);
        self.unqueued = result.is_err().then_some(id);
        result
    }

    /// Opens a start, and leaves it to the caller to queue.
    #[inline(always)]
    pub(crate) fn open_start<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        start: S,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        if let Place::New(opening) = self.registry.locate(problem, &start, &mut meter.memory)?
            && let Some(estimate) = checked_estimate(heuristic.try_estimate(problem, &start))?
        {
            self.has_overflowed |= C::zero().with_estimate(estimate).is_none();
            if can_beat(self.ceiling, C::zero(), estimate) {
                let node = Node { cost: C::zero(), estimate, status: NodeStatus::Open };
                self.registry.insert(problem, opening, (start, NO_PARENT, node), &mut meter.memory)?;
                meter.set_stored(self.tree().len());
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn reach_by<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        (state, route): (Cow<'_, S>, Route<C>),
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Id>> {
        let place = self.registry.locate(problem, &state, &mut meter.memory)?;
        let estimate = |_: &Self, state: &S| heuristic.try_estimate(problem, state);
        let opened = self.relax(problem, (place, state, route), estimate, meter, (None, &mut ByTotalCost))?;
        meter.set_stored(self.tree().len());
        Ok(opened)
    }

    /// `on_open` gets each child that is new or cheaper, with the action that leads to it.
    #[inline(always)]
    pub(crate) fn expand_by<P: Fits<S, A, C>, O: Order<C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
        (keeps, mut on_open): (
            impl FnMut(&S, C, &mut Meter<'_, S>) -> Result<bool>,
            impl FnMut(&mut Self, Id, A, &mut Meter<'_, S>) -> Result,
        ),
        (mut list, order): Queue<'_, C, O>,
    ) -> Result {
        let parent = self.node(id);
        let sees_every_step = order.sees_every_step();
        let improves = |known: &Node<C>, step| {
            sees_every_step
                || O::USES_COST
                    && match parent.cost.checked_add(step) {
                        Some(cost) => cost.precedes(known.cost),
                        None => C::IS_REWARD,
                    }
        };
        let expanded = (id, if O::USES_COST { Some(parent.cost) } else { None });
        if self.listed.take() != Some(id) {
            self.registry.expand(problem, expanded, &mut self.children, meter, keeps, improves)?;
        }
        let mut estimated = 0;
        // From the last, so that the first successor is the newest, which leaves first among close equals.
        while let Some(child) = self.children.pop() {
            let place = self.registry.place(problem, child.key, &child.state);
            if matches!(place, Place::New(_)) && self.children.len() >= LONG_WORK {
                meter.keep_watch(estimated)?;
                estimated += 1;
            }
            let estimate = |table: &Self, state: &S| {
                heuristic.estimate_child(problem, table.state(id), parent.estimate, &child.action, state)
            };
            let route = Route::via(id, parent.cost, if O::USES_COST { child.cost } else { C::zero() });
            let (arrival, list) = ((place, Cow::Owned(child.state), route), list.as_deref_mut());
            if let Some(opened) = self.relax(problem, arrival, estimate, meter, (list, order))? {
                on_open(self, opened, child.action, meter)?;
            }
        }
        meter.set_stored(self.tree().len());
        Ok(())
    }

    /// The rule. `estimate` is asked only about a state that is new. Returns the id of the state if it was opened.
    #[inline(always)]
    pub(crate) fn relax(
        &mut self,
        problem: &impl Over<S>,
        (place, state, route): (Place, Cow<'_, S>, Route<C>),
        estimate: impl FnOnce(&Self, &S) -> Option<C>,
        meter: &mut Meter<'_, S>,
        (list, order): Queue<'_, C, impl Order<C>>,
    ) -> Result<Option<Id>> {
        let sees_step = order.sees_every_step() && route.parent != NO_PARENT;
        if let (Place::Known(id), true) = (place, sees_step) {
            order.note_step(self.node(route.parent).estimate, route.step, self.node(id).estimate);
        }
        let mut listed = None;
        let (id, node, opening) = match (place, route.cost()?) {
            (Place::New(mut opening), Some(cost)) => {
                let Some(estimate) = checked_estimate(estimate(self, &state))? else { return Ok(None) };
                if self.ceiling.is_some() && !can_beat(self.ceiling, cost, estimate) {
                    return Ok(None);
                } else if sees_step {
                    order.note_step(self.node(route.parent).estimate, route.step, estimate);
                }
                self.registry.prepare(problem, &mut opening, &state, &mut meter.memory)?;
                (self.tree().len() as Id, Node { cost, estimate, status: NodeStatus::Open }, Some(opening))
            }
            (Place::Known(id), Some(cost)) if cost.precedes(self.node(id).cost) => {
                let known = self.node(id);
                if const { C::IS_REWARD }
                    && self.closes_cycle(id, (route.parent, cost), meter.stats.generated)?
                {
                    return Ok(None);
                }
                // A gain is measured by its step, so that all that are dropped stay a tiny share of the plan.
                if !known.is_open()
                    && (cost.is_near(known.cost, route.step)
                        || !order.reopens(id, known, route, &mut meter.memory)?)
                {
                    return Ok(None);
                }
                let is_revisit =
                    !matches!(known.status, NodeStatus::Open) && (C::IS_REWARD || cost.ties(known.cost));
                let status = if is_revisit { NodeStatus::Revisited } else { NodeStatus::Open };
                if const { C::HAS_FLOATS }
                    && known.is_open()
                    && let Ok((priority, _)) = order.rank(known)
                {
                    listed = Some(priority);
                }
                (id, Node { cost, status, ..known }, None)
            }
            // A path that overflows loses nothing at a known state, since that has a cheaper one.
            _ => {
                self.has_overflowed |= matches!(place, Place::New(_));
                return Ok(None);
            }
        };
        let is_new = opening.is_some();
        let heap_bytes = |state: &S| if is_new { problem.heap_bytes(state) } else { 0 };
        let rank = match order.rank(node) {
            // After a gain that rounding hides, the state's entry still serves.
            Ok((priority, _)) if listed == Some(priority) => None,
            Ok(rank) => Some(rank),
            Err(fate) => {
                self.has_overflowed |= matches!(fate, Fate::Overflow);
                meter.release_bytes(heap_bytes(&state));
                return Ok(None);
            }
        };
        if let (Some(list), Some((priority, tie_break))) = (list, rank)
            && let Err(halt) = list.push(id, priority, tie_break, meter)
        {
            meter.release_bytes(heap_bytes(&state));
            return Err(halt);
        }
        let link = Link { parent: route.parent, record: node };
        match opening {
            Some(opening) => self.registry.store(problem, opening, state.into_owned(), link),
            None => self.registry.tree.relink(id, route.parent, node),
        }
        Ok(Some(id))
    }

    /// Whether a link from `id` to `parent`, at `cost`, would close a cycle that earns only rounding error. Such a cycle is
    /// no fault, but must never be linked. Any other is an error.
    fn closes_cycle(&mut self, id: Id, (parent, cost): (Id, C), generated: u64) -> Result<bool> {
        let known = self.node(id);
        // Only a state that has been expanded, or is being, can lie on the way to its own parent.
        if known.status == NodeStatus::Open && id != parent {
            return Ok(false);
        }
        let is_rounding = is_same_sum(cost, known.cost);
        let credit = if is_rounding { u64::MAX } else { generated };
        match self.cycles.closes_one(&self.registry.tree, parent, id, credit)? {
            true if !is_rounding => Err(SearchError::RewardCycle.into()),
            closes => Ok(closes),
        }
    }
}

/// For `StateTable::expand_by`, in a search that finds its plan's actions again.
#[inline(always)]
pub(crate) fn ignore_action<T, S, A>(_: &mut T, _: Id, _: A, _: &mut Meter<'_, S>) -> Result {
    Ok(())
}

#[inline(always)]
pub(super) fn can_beat<C: Cost>(ceiling: Option<C>, cost: C, estimate: C) -> bool {
    matches!(cost.with_estimate(estimate), Some(total) if is_below(total, ceiling))
}

/// Passes on an estimate, or its absence, unless it is invalid.
#[inline(always)]
pub(crate) fn checked_estimate<C: Cost>(estimate: Option<C>) -> Result<Option<C>> {
    match estimate {
        Some(it) if !it.is_valid() => Err(SearchError::InvalidEstimate.into()),
        _ => Ok(estimate),
    }
}

opaque_debug!(StateTable<S, A, C> for S, A, C);
