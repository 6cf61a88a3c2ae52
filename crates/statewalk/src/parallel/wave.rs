//! Breadth-first expansion by shards. In each round a shard stores the states that were posted to it, and
//! expands more of its part of the current layer.

use std::hash::Hash;

use super::mail::{LOOKAHEAD, Mailbox, Partition, ancestry, deliver};
use super::workers::Workers;
use crate::engine::{Kept, expand_layer};
use crate::expansion::starts;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::store::{Arrival, Id, LayerQueue, Link, NO_PARENT, NextLayer, hash};

pub(super) struct Wave<S, L> {
    shards: Workers<Shard<S, L>>,
    is_started: bool,
}

struct Shard<S, L> {
    partition: Partition,
    queue: LayerQueue<S, L>,
    mailbox: Mailbox<Arrival<S, L>>,
    /// A goal among the successors, with its parent.
    goal: Option<(Id, S)>,
}

impl<S: Clone + Eq + Hash + Send, L: Kept + Send> Wave<S, L> {
    /// A wave whose first layer to complete is the starts.
    pub(super) fn new(shards: usize, queue: impl Fn() -> LayerQueue<S, L>) -> Self {
        let shard = |shard| Shard {
            partition: Partition { shard, shards },
            queue: queue(),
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
        meter: &mut Meter<'_, S>,
    ) -> Result<usize, Halt> {
        if !self.is_started {
            let Shard { partition, mailbox, goal, .. } = self.shards.get_mut(0);
            mailbox.clear(|arrival| problem.heap_bytes(&arrival.state), &mut meter.memory);
            let mut post = Post::<SEEKS_GOAL, _, _> { partition: *partition, mailbox, goal };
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
            let room = needs.max().unwrap_or(0);
            let result = self.shards.round(meter, u64::MAX, Shard::is_busy, |shard, meter| {
                shard.admit(problem, room, meter)?;
                shard.expand::<SEEKS_GOAL, P>(problem, meter)
            });
            meter.set_stored(self.shards.iter().map(|shard| shard.queue.len()).sum());
            result?;
        }
        self.shards.iter_mut().try_for_each(|shard| shard.queue.check_layer(problem, meter))?;
        Ok(self.shards.iter().map(|shard| shard.queue.stored_next_len()).sum())
    }

    /// Makes the completed layer current.
    pub(super) fn advance<P: SearchProblem<State = S>>(&mut self, problem: &P, meter: &mut Meter<'_, S>) {
        self.shards.iter_mut().for_each(|shard| shard.queue.begin_layer(problem, meter));
    }
}

impl<S: Clone> Wave<S, Link> {
    /// The states from a start to a goal, once one is found.
    pub(super) fn way_to_goal(&self) -> Result<Option<Vec<S>>, Halt> {
        let Some((parent, goal)) = self.shards.iter().find_map(|shard| shard.goal.as_ref()) else {
            return Ok(None);
        };
        let mut states = ancestry(&self.shards, *parent, |shard| &shard.queue.table)?;
        states.push(goal.clone());
        Ok(Some(states))
    }
}

impl<S: Clone + Eq + Hash, L: Kept> Shard<S, L> {
    fn is_busy(&self) -> bool {
        self.queue.front().is_some() || self.mailbox.unread() > 0
    }

    fn admit<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        room: usize,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        self.partition.check_capacity(room)?;
        self.queue.reserve(room, &mut meter.memory)?;
        for inbox in &mut self.mailbox.inboxes {
            self.queue.admit::<LOOKAHEAD>(problem, inbox, &mut meter.memory);
        }
        Ok(())
    }

    /// After a halt the last expansion is repeated, and its successors that were already posted do no harm.
    fn expand<const SEEKS_GOAL: bool, P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let Self { partition, queue, mailbox, goal } = self;
        mailbox.begin_round(&meter.memory);
        while queue.front().is_some() && !mailbox.is_full() && goal.is_none() {
            let post = Post::<SEEKS_GOAL, _, _> { partition: *partition, mailbox, goal };
            expand_layer(problem, queue.rest(), post, meter, |state| {
                SEEKS_GOAL && problem.is_dead_end(state)
            })?;
        }
        Ok(())
    }
}

/// Sends each successor to its owner. If it `SEEKS_GOAL`, it keeps a goal instead.
struct Post<'a, const SEEKS_GOAL: bool, S, L> {
    partition: Partition,
    mailbox: &'a mut Mailbox<Arrival<S, L>>,
    goal: &'a mut Option<(Id, S)>,
}

impl<const SEEKS_GOAL: bool, S: Hash, L: Kept> Post<'_, SEEKS_GOAL, S, L> {
    #[inline(always)]
    fn send(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        state: S,
        parent: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        if SEEKS_GOAL && problem.is_goal(&state) {
            self.goal.get_or_insert((parent, state));
            return Ok(());
        }
        let (hash, heap_bytes) = (hash(&state), problem.heap_bytes(&state));
        self.mailbox.post(
            hash,
            Arrival { state, link: L::child_of(parent), hash },
            heap_bytes,
            &mut meter.memory,
        )
    }
}

impl<const SEEKS_GOAL: bool, P: SearchProblem, L: Kept> NextLayer<P, Link>
    for Post<'_, SEEKS_GOAL, P::State, L>
{
    #[inline(always)]
    fn add(
        &mut self,
        problem: &P,
        (state, link): (P::State, Link),
        meter: &mut Meter<'_, P::State>,
        on_new: impl FnOnce(&P::State, &mut Meter<'_, P::State>),
    ) -> Result<(), Halt> {
        on_new(&state, meter);
        self.send(problem, state, self.partition.global_id(link.parent), meter)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.mailbox.is_full() || self.goal.is_some()
    }
}
