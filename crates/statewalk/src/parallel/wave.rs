//! Breadth-first expansion by shards. In each round a shard stores the states that were posted to it, and
//! expands more of its part of the current layer.

use std::hash::Hash;

use super::mail::{LOOKAHEAD, Mailbox, Partition, address, ancestry, deliver};
use super::workers::Workers;
use crate::engine::{Fronts, ParentLink, expand_layer, starts};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{Dominance, SearchProblem};
use crate::store::{Arrival, Id, LayerQueue, Link, NO_PARENT, NextLayer, hash};

pub(super) struct Wave<S, L> {
    shards: Workers<Shard<S, L>>,
    is_started: bool,
}

struct Shard<S, L> {
    partition: Partition,
    queue: LayerQueue<S, L>,
    fronts: Fronts<S, u32>,
    mailbox: Mailbox<Arrival<S, L>>,
    /// A goal among the successors, with its parent.
    goal: Option<(Id, S)>,
}

impl<S: Clone + Eq + Hash + Send, L: ParentLink + Send> Wave<S, L> {
    /// A wave whose first layer to complete is the starts.
    pub(super) fn new(shards: usize, queue: impl Fn() -> LayerQueue<S, L>) -> Self {
        let shard = |shard| Shard {
            partition: Partition { shard, shards },
            queue: queue(),
            fronts: Fronts::default(),
            mailbox: Mailbox::new(shards),
            goal: None,
        };
        Self { shards: Workers::new(shards, shard), is_started: false }
    }

    /// Expands the rest of the current layer, and returns the size of the next.
    ///
    /// If it `SEEKS_GOAL`, it skips dead ends, and returns early once a state is a goal.
    pub(super) fn complete_layer<const SEEKS_GOAL: bool, P: SearchProblem<State = S> + Sync>(
        &mut self,
        problem: &P,
        rule: &(impl Dominance<P> + Sync),
        meter: &mut Meter<'_, S>,
    ) -> Result<usize> {
        if !self.is_started {
            let Shard { partition, mailbox, goal, .. } = self.shards.get_mut(0);
            mailbox.clear(|arrival| problem.heap_bytes(&arrival.state), &mut meter.memory);
            let mut post = Post::<SEEKS_GOAL, _, _, _> { rule, partition: *partition, mailbox, goal };
            starts(problem, meter, |start, meter| post.send(problem, start, NO_PARENT, meter))?;
            self.is_started = true;
        }
        while self.shards.iter().all(|shard| shard.goal.is_none()) {
            deliver(&mut self.shards, |shard| &mut shard.mailbox);
            if !self.shards.iter().any(Shard::is_busy) {
                break;
            }
            // All tables grow in the same round. Otherwise each would grow while the other threads wait.
            let needs = self.shards.iter().map(|shard| shard.queue.growing().len() + shard.mailbox.unread());
            let capacity = needs.max().unwrap_or(0);
            let result = self.shards.round(meter, u64::MAX, Shard::is_busy, |shard, meter| {
                shard.admit(problem, rule, capacity, meter)?;
                shard.expand::<SEEKS_GOAL, P>(problem, rule, meter)
            });
            meter.set_stored(self.shards.iter().map(|shard| shard.queue.len()).sum());
            result?;
        }
        self.shards.iter_mut().try_for_each(|shard| shard.queue.check_layer(problem, meter))?;
        Ok(self.shards.iter().map(|shard| shard.queue.stored_next_len()).sum())
    }

    /// The states that each shard has stored, in order of arrival.
    pub(super) fn tables(&self) -> impl Iterator<Item = &[S]> {
        self.shards.iter().map(|shard| shard.queue.table.states())
    }

    /// Makes the completed layer current.
    pub(super) fn advance<P: SearchProblem<State = S>>(&mut self, problem: &P, meter: &mut Meter<'_, S>) {
        self.shards.iter_mut().for_each(|shard| shard.queue.begin_layer(problem, meter));
    }
}

impl<S> Wave<S, Link> {
    /// The states from a goal back to a start, once one is found.
    pub(super) fn back_from_goal(&self) -> Option<impl Iterator<Item = &S>> {
        let (parent, goal) = self.shards.iter().find_map(|shard| shard.goal.as_ref())?;
        Some([goal].into_iter().chain(ancestry(&self.shards, *parent, |shard| &shard.queue.table)))
    }
}

impl<S: Clone + Eq + Hash, L: ParentLink> Shard<S, L> {
    fn is_busy(&self) -> bool {
        self.queue.front().is_some() || self.mailbox.unread() > 0
    }

    fn admit<P: SearchProblem<State = S>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        rule: &D,
        capacity: usize,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        self.partition.check_capacity(capacity)?;
        self.queue.reserve(capacity, &mut meter.memory)?;
        for inbox in &mut self.mailbox.inboxes {
            for position in (0..inbox.len()).rev().filter(|_| D::PRUNES) {
                if !self.fronts.admits(
                    problem,
                    rule,
                    &inbox[position].state,
                    self.queue.layers_begun(),
                    meter,
                )? {
                    meter.release_bytes(problem.heap_bytes(&inbox.swap_remove(position).state));
                }
            }
            self.queue.admit::<LOOKAHEAD>(problem, inbox, &mut meter.memory);
        }
        Ok(())
    }

    /// After a halt the last expansion is repeated, and its successors that were already posted do no harm.
    fn expand<const SEEKS_GOAL: bool, P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        rule: &impl Dominance<P>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let Self { partition, queue, fronts, mailbox, goal } = self;
        mailbox.begin_round(&meter.memory);
        while queue.front().is_some() && !mailbox.is_full() && goal.is_none() {
            let post = Post::<SEEKS_GOAL, _, _, _> { rule, partition: *partition, mailbox, goal };
            expand_layer(problem, queue.rest(), post, meter, |state| {
                (SEEKS_GOAL && problem.is_dead_end(state)) || fronts.is_superseded(problem, rule, state)
            })?;
        }
        Ok(())
    }
}

/// Sends each successor to its owner. If it `SEEKS_GOAL`, it keeps a goal instead.
struct Post<'a, const SEEKS_GOAL: bool, S, L, D> {
    rule: &'a D,
    partition: Partition,
    mailbox: &'a mut Mailbox<Arrival<S, L>>,
    goal: &'a mut Option<(Id, S)>,
}

impl<const SEEKS_GOAL: bool, S: Hash, L: ParentLink, D> Post<'_, SEEKS_GOAL, S, L, D> {
    #[inline(always)]
    fn send<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        state: S,
        parent: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result
    where
        D: Dominance<P>,
    {
        if SEEKS_GOAL && problem.is_goal(&state) {
            self.goal.get_or_insert((parent, state));
            return Ok(());
        }
        let (hash, heap_bytes) = (hash(&state), problem.heap_bytes(&state));
        self.mailbox.post(
            address(problem, self.rule, &state, hash),
            Arrival { state, link: L::child_of(parent), hash },
            heap_bytes,
            &mut meter.memory,
        )
    }
}

impl<const SEEKS_GOAL: bool, P: SearchProblem, L: ParentLink, D: Dominance<P>> NextLayer<P, Link>
    for Post<'_, SEEKS_GOAL, P::State, L, D>
{
    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        (state, link): (P::State, Link),
        meter: &mut Meter<'_, P::State>,
        on_new: impl FnOnce(&P::State, &mut Meter<'_, P::State>),
    ) -> Result {
        on_new(&state, meter);
        self.send(problem, state, self.partition.global_id(link.parent), meter)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.mailbox.is_full() || self.goal.is_some()
    }
}
