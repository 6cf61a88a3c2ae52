//! Breadth-first expansion by shards. In each round a shard stores the states that were posted to it, and
//! expands more of its part of the current layer.

use super::mail::{LOOKAHEAD, Mailbox, Partition, address, ancestry, deliver};
use super::workers::round;
use crate::engine::{Fronts, ParentLink, expand_layer, starts};
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::{Dominance, SearchProblem};
use crate::store::{Arrival, Id, LayerQueue, Link, NO_PARENT, NextLayer, hash};

pub(super) struct Wave<P: SearchProblem, L, D> {
    shards: Vec<Shard<P, L, D>>,
    is_started: bool,
}

#[repr(align(128))]
struct Shard<P: SearchProblem, L, D> {
    rule: D,
    partition: Partition,
    queue: LayerQueue<P::State, L>,
    fronts: Fronts<P::State, u32>,
    mailbox: Mailbox<Arrival<P::State, L>>,
    /// A goal among the successors, with its parent.
    goal: Option<(Id, P::State)>,
}

impl<P: SearchProblem<State: Send> + Sync, L: ParentLink + Send, D: Dominance<P> + Send> Wave<P, L, D> {
    /// A wave whose first layer to complete is the starts.
    pub(super) fn new(
        shards: usize,
        queue: impl Fn() -> LayerQueue<P::State, L>,
        rule: impl Fn() -> D,
    ) -> Self {
        let shard = |shard| Shard {
            rule: rule(),
            partition: Partition { shard, shards },
            queue: queue(),
            fronts: Fronts::default(),
            mailbox: Mailbox::new(shards),
            goal: None,
        };
        Self { shards: (0..shards).map(shard).collect(), is_started: false }
    }

    /// Expands the rest of the current layer, and returns the size of the next.
    ///
    /// If it `SEEKS_GOAL`, it skips dead ends, and returns early once a state is a goal.
    pub(super) fn complete_layer<const SEEKS_GOAL: bool>(
        &mut self,
        problem: &P,

        meter: &mut Meter<'_, P::State>,
    ) -> Result<usize> {
        if !self.is_started {
            let Shard { rule, partition, mailbox, goal, .. } = &mut self.shards[0];
            mailbox.clear(|arrival| problem.heap_bytes(&arrival.state), &mut meter.memory);
            let mut post = Post::<SEEKS_GOAL, _, _, _> { rule, partition: *partition, mailbox, goal };
            starts(problem, meter, |start, meter| post.send(problem, start, NO_PARENT, &mut meter.memory))?;
            self.is_started = true;
        }
        while self.shards.iter().all(|shard| shard.goal.is_none()) {
            deliver(&mut self.shards, |shard| &mut shard.mailbox);
            if !self.shards.iter().any(Shard::is_busy) {
                break;
            }
            // All tables grow in the same round. Otherwise each would grow while the other threads wait.
            let needs = self.shards.iter_mut().map(|it| it.queue.growing().len() + it.mailbox.unread());
            let capacity = needs.max().unwrap_or(0);
            let result = round(&mut self.shards, meter, u64::MAX, Shard::is_busy, |shard, meter| {
                shard.admit(problem, capacity, meter)?;
                shard.expand::<SEEKS_GOAL>(problem, meter)
            });
            meter.set_stored(self.shards.iter().map(|shard| shard.queue.len()).sum());
            result?;
        }
        self.shards.iter_mut().try_for_each(|shard| shard.queue.check_layer(problem, meter))?;
        Ok(self.shards.iter().map(|shard| shard.queue.stored_next_len()).sum())
    }

    /// The states that each shard has stored, in order of arrival.
    pub(super) fn tables(&self) -> impl Iterator<Item = &[P::State]> {
        self.shards.iter().map(|shard| shard.queue.table.states())
    }

    /// Makes the completed layer current.
    pub(super) fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) {
        self.shards.iter_mut().for_each(|shard| shard.queue.begin_layer(problem, meter));
    }
}

impl<P: SearchProblem, D> Wave<P, Link, D> {
    /// The states from a goal back to a start, once one is found.
    pub(super) fn back_from_goal(&self) -> Option<impl Iterator<Item = &P::State>> {
        let (parent, goal) = self.shards.iter().find_map(|shard| shard.goal.as_ref())?;
        Some([goal].into_iter().chain(ancestry(&self.shards, *parent, |shard| &shard.queue.table)))
    }
}

impl<P: SearchProblem, L: ParentLink, D: Dominance<P>> Shard<P, L, D> {
    fn is_busy(&self) -> bool {
        self.queue.front().is_some() || self.mailbox.unread() > 0
    }

    fn admit(&mut self, problem: &P, capacity: usize, meter: &mut Meter<'_, P::State>) -> Result {
        self.partition.check_capacity(capacity)?;
        let growing = self.queue.growing();
        growing.reserve(capacity - growing.len(), &mut meter.memory)?;
        let steps = self.queue.layers_begun;
        for inbox in &mut self.mailbox.inboxes {
            for position in (0..inbox.len()).rev().filter(|_| D::PRUNES) {
                if !self.fronts.admits(problem, &self.rule, &inbox[position].state, steps, meter)? {
                    meter.release_bytes(problem.heap_bytes(&inbox.swap_remove(position).state));
                }
            }
            self.queue.admit::<LOOKAHEAD>(problem, inbox, &mut meter.memory);
        }
        Ok(())
    }

    /// After a halt the last expansion is repeated, and its successors that were already posted do no harm.
    fn expand<const SEEKS_GOAL: bool>(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        let Self { rule, partition, queue, fronts, mailbox, goal } = self;
        mailbox.begin_round(&meter.memory);
        while queue.front().is_some() && !mailbox.is_full() && goal.is_none() {
            let post = Post::<SEEKS_GOAL, _, _, _> { rule, partition: *partition, mailbox, goal };
            expand_layer(problem, queue.rest(), post, meter, |state| {
                (SEEKS_GOAL && problem.is_dead_end(state)) || fronts.is_beaten(problem, rule, state)
            })?;
        }
        Ok(())
    }
}

/// Sends each successor to its owner. If it `SEEKS_GOAL`, it keeps a goal instead.
struct Post<'a, const SEEKS_GOAL: bool, P: SearchProblem, L, D> {
    rule: &'a D,
    partition: Partition,
    mailbox: &'a mut Mailbox<Arrival<P::State, L>>,
    goal: &'a mut Option<(Id, P::State)>,
}

impl<const SEEKS_GOAL: bool, P: SearchProblem, L: ParentLink, D: Dominance<P>> Post<'_, SEEKS_GOAL, P, L, D> {
    #[inline(always)]
    fn send(&mut self, problem: &P, state: P::State, parent: Id, memory: &mut Memory) -> Result {
        if SEEKS_GOAL && problem.is_goal(&state) {
            self.goal.get_or_insert((parent, state));
            return Ok(());
        }
        let (hash, heap_bytes) = (hash(&state), problem.heap_bytes(&state));
        let address = address(problem, self.rule, &state, hash);
        self.mailbox.post(address, Arrival { state, link: L::child_of(parent), hash }, heap_bytes, memory)
    }
}

impl<const SEEKS_GOAL: bool, P: SearchProblem, L: ParentLink, D: Dominance<P>> NextLayer<P, Link>
    for Post<'_, SEEKS_GOAL, P, L, D>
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
        self.send(problem, state, self.partition.global_id(link.parent), &mut meter.memory)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.mailbox.is_full() || self.goal.is_some()
    }
}
