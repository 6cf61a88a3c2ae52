//! One thread's part of A*: the states whose hash falls to it, and its own frontier of them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::mail::{LOOKAHEAD, Mailbox, Partition, address};
use crate::engine::{ByTotalCost, Fronts, StateTable, expand};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::{Cost, Dominance, SearchProblem, smaller};
use crate::store::{Id, Node, OpenList, Place, Registry, Route, hash};

#[repr(align(128))]
pub(super) struct Shard<P: SearchProblem, H, D> {
    pub(super) heuristic: Arc<H>,
    pub(super) rule: D,
    partition: Partition,
    /// Its parents are global ids.
    pub(super) table: StateTable<P::State, P::Action, P::Cost>,
    pub(super) open: OpenList<P::Cost>,
    fronts: Fronts<P::State, P::Cost>,
    /// Taken from the open list in order, and not yet expanded in full. Their states are being prefetched.
    taken: VecDeque<(Id, P::Cost)>,
    /// The lowest priority that waits here, as of the last `note_lowest`.
    pub(super) lowest: Option<P::Cost>,
    /// The lowest priority among the parents of the messages that are not yet read.
    pub(super) lowest_posted: Option<P::Cost>,
    pub(super) mailbox: Mailbox<Step<P>>,
    /// The priority and the global id of the best goal that has been first in this frontier.
    pub(super) goal: Option<(P::Cost, Id)>,
    /// The smallest estimate that has been first in this frontier, and its state's global id.
    pub(super) nearest: Option<(P::Cost, Id)>,
}

/// A step, posted to the owner of its end. It carries the parent, so that the owner can estimate
/// incrementally, and only for the states that are new.
pub(super) struct Step<P: SearchProblem> {
    state: P::State,
    hash: u32,
    action: P::Action,
    route: Route<P::Cost>,
    parent: P::State,
    parent_estimate: P::Cost,
}

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> Shard<P, H, D> {
    pub(super) fn new(heuristic: Arc<H>, rule: D, partition: Partition) -> Self {
        Self {
            heuristic,
            rule,
            partition,
            table: StateTable::on(Registry::below(None)),
            open: OpenList::new(),
            fronts: Fronts::default(),
            taken: VecDeque::new(),
            lowest: None,
            lowest_posted: None,
            mailbox: Mailbox::new(partition.shards),
            goal: None,
            nearest: None,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.table.tree().len()
    }

    /// Reserves capacity for `total` states.
    pub(super) fn reserve(&mut self, problem: &P, total: usize, memory: &mut Memory) -> Result {
        self.partition.check_capacity(total)?;
        self.table.registry.reserve(problem, total - self.len(), memory)
    }

    pub(super) fn start(&mut self, problem: &P, start: P::State, meter: &mut Meter<'_, P::State>) -> Result {
        if !self.fronts.admits(problem, &self.rule, &start, Cost::zero(), meter)? {
            return Ok(());
        }
        self.reserve(problem, self.len() + 1, &mut meter.memory)?;
        let place = self.table.registry.place(problem, hash(&start) as usize, &start);
        let estimate = |_: &_, start: &P::State| self.heuristic.try_estimate(problem, start);
        let arrival = (place, Cow::Owned(start), Route::start());
        self.table.relax(problem, arrival, estimate, meter, (Some(&mut self.open), &mut ByTotalCost))?;
        self.note_lowest(&mut meter.memory)
    }

    /// Reads the inboxes. Needs capacity from `reserve`. A step that meets a halt stays unread.
    pub(super) fn admit(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        let Self { heuristic, rule, table, open, fronts, mailbox, .. } = self;
        for inbox in &mut mailbox.inboxes {
            // From the last, since queues give out their newest first among equals.
            while let Some(Step { state, hash, action, route, parent, parent_estimate }) = inbox.last() {
                // First a step's slot is fetched, and later the known state that the slot points to.
                let hash_after = |steps: usize| inbox.len().checked_sub(steps).map(|at| inbox[at].hash);
                hash_after(LOOKAHEAD).into_iter().for_each(|hash| table.tree().prefetch_slot(hash));
                hash_after(LOOKAHEAD / 2).into_iter().for_each(|hash| table.tree().prefetch_match(hash));
                let place = table.registry.place(problem, *hash as usize, state);
                if matches!(place, Place::New(_)) {
                    meter.tick()?;
                }
                let estimate = |_: &_, state: &P::State| {
                    heuristic.estimate_child(problem, parent, *parent_estimate, action, state)
                };
                let guide = (problem, &**heuristic, &*rule);
                let admits = |cost| fronts.admits_below(guide, (state, cost), table.ceiling, meter);
                // The table deals with an overflow.
                if route.cost()?.map_or(Ok(true), admits)? {
                    let arrival = (place, Cow::Borrowed(state), *route);
                    table.relax(problem, arrival, estimate, meter, (Some(open), &mut ByTotalCost))?;
                }
                meter.release_bytes(problem.heap_bytes(state) + problem.heap_bytes(parent));
                inbox.pop();
            }
        }
        Ok(())
    }

    pub(super) fn note_lowest(&mut self, memory: &mut Memory) -> Result {
        let listed = self.open.first_live(|_| true, memory)?.map(|entry| entry.priority);
        self.lowest = listed.into_iter().chain(self.taken.iter().map(|entry| entry.1)).reduce(smaller);
        Ok(())
    }

    /// Expands the open states whose priority `is_due`, in order, until one is a goal or the round is over.
    pub(super) fn expand_due(
        &mut self,
        problem: &P,

        is_due: impl Fn(P::Cost) -> bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        self.mailbox.begin_round(&meter.memory);
        while let Some(id) = self.first_open(&is_due, meter)? {
            let (state, node, global) =
                (self.table.state(id), self.table.node(id), self.partition.global_id(id));
            // Not the entry's, since the mail may have brought a cheaper path after that was taken.
            let priority = node.priority();
            if self.nearest.is_none_or(|(nearest, _)| node.estimate.precedes(nearest)) {
                self.nearest = Some((node.estimate, global));
            }
            let is_goal = problem.is_goal(state);
            if is_goal {
                self.goal =
                    self.goal.filter(|&(best, _)| !priority.precedes(best)).or(Some((priority, global)));
            } else if problem.is_dead_end(state) || self.fronts.skips(problem, &self.rule, id, state) {
                meter.tick()?;
            } else {
                self.lowest_posted =
                    Some(self.lowest_posted.map_or(priority, |known| smaller(known, priority)));
                self.post_steps(problem, id, meter)?;
            }
            self.table.close(id);
            self.taken.pop_front();
            // The next state is not taken before its turn, since the mail may bring a better one.
            if is_goal || self.mailbox.is_full() || meter.expansions_left() == 0 {
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn first_open(
        &mut self,
        is_due: impl Fn(P::Cost) -> bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<Id>> {
        let (wanted, list) = (meter.expansions_left().clamp(1, LOOKAHEAD as u64) as usize, &mut self.open);
        loop {
            while self.taken.len() < wanted
                && list.first_live(|_| true, &mut meter.memory)?.is_some_and(|entry| is_due(entry.priority))
                && let Some(entry) = list.pop(meter)?
            {
                self.table.tree().prefetch(entry.0);
                self.taken.push_back(entry);
            }
            match self.taken.front() {
                Some(&(stale, _)) if !self.table.node(stale).is_open() => self.taken.pop_front(),
                first => return Ok(first.map(|entry| entry.0)),
            };
        }
    }

    /// After a halt it can be repeated: the steps that were already posted do no harm.
    #[inline(always)]
    fn post_steps(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let (parent, global) = (self.table.state(id), self.partition.global_id(id));
        let Node { cost: before, estimate: parent_estimate, .. } = self.table.node(id);
        expand(
            problem,
            parent,
            meter,
            #[inline(always)]
            |action, state, cost, meter| {
                let (hash, heap_bytes) =
                    (hash(&state), problem.heap_bytes(&state) + problem.heap_bytes(parent));
                let address = address(problem, &self.rule, &state, hash);
                let route = Route::via(global, before, cost);
                let step = Step { state, hash, action, route, parent: parent.clone(), parent_estimate };
                self.mailbox.post(address, step, heap_bytes, &mut meter.memory)
            },
        )
    }
}
