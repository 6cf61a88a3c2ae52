//! The states of a search by cost, and the one rule for a state that is new, cheaper or reopened.

use std::borrow::Cow;
use std::hash::Hash;

use crate::engine::{ByTotalCost, Child, Lookahead, Order, Policy, Queue, keep_all, starts};
use crate::heuristic::Heuristic;
use crate::meter::{LONG_WORK, Memory, Meter};
use crate::outcome::{Halt, PathOf, SearchError};
use crate::problem::{Cost, SearchProblem, is_same_sum};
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
    children: Vec<Child<S, A, C>>,
    pub(crate) ahead: Lookahead<S, A, C>,
    has_overflowed: bool,
    cycles: CycleTest,
    /// The state on which a `queue` closure failed.
    unqueued: Option<Id>,
}

impl<S: Clone + Eq + Hash, A, C: Cost> StateTable<S, A, C> {
    /// An empty table for `problem`, which every later call must be given too.
    pub fn new(problem: &impl SearchProblem<State = S, Action = A, Cost = C>) -> Self {
        Self::on(Registry::new(problem))
    }

    pub(crate) fn on(registry: Registry<S, Node<C>>) -> Self {
        Self {
            registry,
            children: Vec::new(),
            ahead: Lookahead::new(),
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
        self.ahead.clear();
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
        let path = self.tree().path_to(problem, id)?;
        if problem.is_goal(path.end()) {
            path.check_stored(problem, self.tree().estimates(id))
        } else {
            Ok(path)
        }
    }

    /// Whether a state was left out because its cost overflowed. Running out of states then proves nothing,
    /// and is a [`CostOverflow`](SearchError::CostOverflow).
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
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
        list.upcoming().nth(1).into_iter().for_each(|id| self.tree().prefetch(id));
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
        queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.queueing(queue, meter, |table, queue, meter| {
            starts(problem, meter, |start, meter| {
                table.reach_by(problem, heuristic, (Cow::Owned(start), Route::start()), meter, queue)
            })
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
        queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.queueing(
            queue,
            meter,
            #[inline(always)]
            |table, queue, meter| {
                table.expand_by(problem, heuristic, id, meter, (keeps, ignore_action), queue)
            },
        )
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
        queue: impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        // Starts loading their slots, so that the cache misses overlap.
        arrivals.iter().try_for_each(|(state, _)| self.registry.key(problem, state).map(drop))?;
        self.queueing(queue, meter, |table, queue, meter| {
            arrivals.iter().enumerate().try_for_each(|(done, (state, route))| {
                meter.keep_watch(done)?;
                table.reach_by(problem, heuristic, (Cow::Borrowed(state), *route), meter, queue)
            })
        })
    }

    /// Does `work` with a `queue` closure as its policy, after any state that the last such closure failed on.
    #[inline(always)]
    fn queueing<F: FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt>>(
        &mut self,
        mut queue: F,
        meter: &mut Meter<'_, S>,
        work: impl FnOnce(&mut Self, &mut Queue<F>, &mut Meter<'_, S>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        if let Some(id) = self.unqueued {
            queue(id, self.node(id), meter)?;
            self.unqueued = None;
        }
        let mut policy = Queue { queue, order: ByTotalCost, failure: None };
        let result = work(self, &mut policy, meter);
        let Some((id, halt)) = policy.failure else { return result };
        self.unqueued = Some(id);
        Err(halt.or_worse(result.err()))
    }

    #[inline]
    pub(crate) fn reach_by<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        (state, route): (Cow<'_, S>, Route<C>),
        meter: &mut Meter<'_, S>,
        policy: &mut impl Policy<S, C>,
    ) -> Result<(), Halt> {
        let place = self.registry.locate(problem, &state, &mut meter.memory)?;
        let estimate = |_: &Self, state: &S| heuristic.try_estimate(problem, state);
        self.relax(problem, (place, state, route), estimate, meter, policy)?;
        meter.set_stored(self.tree().len());
        Ok(())
    }

    /// `on_open` gets each child that is new or cheaper, with the action that leads to it.
    #[inline(always)]
    pub(crate) fn expand_by<P: SearchProblem<State = S, Action = A, Cost = C>, Q: Policy<S, C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        id: Id,
        meter: &mut Meter<'_, S>,
        (keeps, mut on_open): (
            impl FnMut(&S, C, &mut Meter<'_, S>) -> Result<bool, Halt>,
            impl FnMut(Id, A, &mut Meter<'_, S>) -> Result<(), Halt>,
        ),
        policy: &mut Q,
    ) -> Result<(), Halt> {
        let parent = self.node(id);
        let sees_every_step = policy.order().sees_every_step();
        let improves = |known: &Node<C>, step| {
            sees_every_step
                || Q::Order::USES_COST
                    && parent.cost.checked_add(step).map_or(C::IS_REWARD, |cost| cost.precedes(known.cost))
        };
        let expanded = (id, Q::Order::USES_COST.then_some(parent.cost));
        if self.ahead.is_next(id) && self.registry.dense(problem).is_none() {
            self.ahead.expand(problem, &mut self.registry, expanded, &mut self.children, meter)?;
        } else {
            self.registry.expand(problem, expanded, &mut self.children, meter, keeps, improves)?;
        }
        let mut estimated = 0;
        // From the last, so that the first successor is the newest, which leaves first among close equals.
        while let Some(child) = self.children.pop() {
            let place = self.registry.place_child(problem, &child);
            if matches!(place, Place::New(_)) && self.children.len() >= LONG_WORK {
                meter.keep_watch(estimated)?;
                estimated += 1;
            }
            let estimate = |table: &Self, state: &S| {
                heuristic.estimate_child(problem, table.state(id), parent.estimate, &child.action, state)
            };
            let route = Route::via(id, parent.cost, if Q::Order::USES_COST { child.cost } else { C::zero() });
            if let Some(opened) =
                self.relax(problem, (place, Cow::Owned(child.state), route), estimate, meter, policy)?
            {
                on_open(opened, child.action, meter)?;
            }
        }
        meter.set_stored(self.tree().len());
        Ok(())
    }

    /// The rule. `estimate` is asked only about a state that is new. Returns the id of the state if it was opened.
    #[inline(always)]
    pub(crate) fn relax<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        (place, state, route): (Place, Cow<'_, S>, Route<C>),
        estimate: impl FnOnce(&Self, &S) -> Option<C>,
        meter: &mut Meter<'_, S>,
        policy: &mut impl Policy<S, C>,
    ) -> Result<Option<Id>, Halt> {
        let mut opened = None;
        if let (Place::Known(id), true) =
            (&place, policy.order().sees_every_step() && route.parent != NO_PARENT)
        {
            policy.order().note_step(self.node(route.parent).estimate, route.step, self.node(*id).estimate);
        }
        match (place, route.cost()?) {
            (Place::New(opening), Some(cost)) => {
                let Some(estimate) = checked_estimate(estimate(self, &state))? else { return Ok(None) };
                if policy.order().sees_every_step() && route.parent != NO_PARENT {
                    policy.order().note_step(self.node(route.parent).estimate, route.step, estimate);
                }
                let record = Node { cost, estimate, status: NodeStatus::Open };
                let link = Link { parent: route.parent, record };
                self.registry.insert_if(problem, opening, (state, link), meter, |id, meter| {
                    opened = policy
                        .queue(id, record, None, meter)?
                        .is_queued(&mut self.has_overflowed)
                        .then_some(id);
                    Ok(opened.is_some())
                })?;
            }
            (Place::Known(id), Some(cost)) if cost.precedes(self.node(id).cost) => {
                let known = self.node(id);
                // A gain is measured by its step, so that all that are dropped stay a tiny share of the plan.
                let is_noise = || cost.is_near(known.cost, route.step);
                // Only a state that has been expanded, or is being, can lie on the way to its own parent.
                let may_be_cycle = C::IS_REWARD && (known.status != NodeStatus::Open || id == route.parent);
                // A cycle that earns only rounding error is no fault, so it must never be linked.
                let is_rounding = may_be_cycle && is_same_sum(cost, known.cost);
                let credit = if is_rounding { u64::MAX } else { meter.stats.generated };
                if may_be_cycle && self.cycles.closes_one(&self.registry.tree, route.parent, id, credit)? {
                    return if is_rounding { Ok(None) } else { Err(SearchError::RewardCycle.into()) };
                }
                if known.is_open()
                    || (!is_noise() && policy.order().reopens(id, known, route, &mut meter.memory)?)
                {
                    let is_revisit =
                        known.status != NodeStatus::Open && (C::IS_REWARD || cost.ties(known.cost));
                    let node = Node {
                        cost,
                        status: if is_revisit { NodeStatus::Revisited } else { NodeStatus::Open },
                        ..known
                    };
                    if policy.queue(id, node, Some(known), meter)?.is_queued(&mut self.has_overflowed) {
                        self.registry.tree.relink(id, route.parent, node);
                        opened = Some(id);
                    }
                }
            }
            (Place::New(_), None) => self.has_overflowed = true,
            // A path that overflows loses nothing here, since the state has a cheaper one.
            (Place::Known(_), _) => {}
        }
        Ok(opened)
    }
}

/// For `StateTable::expand_by`, in a search that finds its plan's actions again.
#[inline(always)]
pub(crate) fn ignore_action<S, A>(_: Id, _: A, _: &mut Meter<'_, S>) -> Result<(), Halt> {
    Ok(())
}

/// Passes on an estimate, or its absence, unless it is invalid.
#[inline(always)]
pub(crate) fn checked_estimate<C: Cost>(estimate: Option<C>) -> Result<Option<C>, Halt> {
    if estimate.is_none_or(Cost::is_valid) { Ok(estimate) } else { Err(SearchError::InvalidEstimate.into()) }
}

opaque_debug!(StateTable<S, A, C> for S, A, C);
