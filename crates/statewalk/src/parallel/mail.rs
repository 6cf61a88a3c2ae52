//! How states reach the shard that owns them: posted during one round, and read in the next.

use crate::meter::Memory;
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::{Dominance, SearchProblem};
use crate::store::{Id, NO_PARENT, Tree, hash};

/// What a shard posts in a round: long enough to hide the meeting at its end, and small enough to stay cached.
const ROUND_BYTES: usize = 512 << 10;

/// How many messages ahead a reader prefetches.
pub(super) const LOOKAHEAD: usize = 16;

/// One of a fixed number of shards, which divide the states among them by hash.
#[derive(Clone, Copy)]
pub(super) struct Partition {
    pub(super) shard: usize,
    pub(super) shards: usize,
}

impl Partition {
    /// The id, among all shards, of this shard's state `local`.
    #[inline(always)]
    pub(super) fn global_id(self, local: Id) -> Id {
        (local as usize * self.shards + self.shard) as Id
    }

    /// Whether this many states in each shard all have a global id.
    pub(super) fn check_capacity(self, states: usize) -> Result {
        let fits = (states as u64).saturating_mul(self.shards as u64) < u64::from(NO_PARENT);
        if fits { Ok(()) } else { Err(Halt::stop(StopReason::Capacity)) }
    }
}

/// The shard that owns the states with `hash`.
#[inline(always)]
pub(super) fn owner(hash: u32, shards: usize) -> usize {
    // Mixed again, or each shard would fill only a part of its table, which places by the top bits.
    ((u64::from(hash.wrapping_mul(0x9E37_79B1)) * shards as u64) >> 32) as usize
}

/// The hash that decides the owner of `state`, given its own. States that a dominance compares must share an owner.
#[inline(always)]
pub(super) fn address<P: SearchProblem, D: Dominance<P>>(
    problem: &P,
    rule: &D,
    state: &P::State,
    own: u32,
) -> u32 {
    if D::PRUNES { hash(&rule.key(problem, state)) } else { own }
}

/// The states from the one with the global id `last` back to a start. `tree` gives a shard's states.
pub(super) fn ancestry<'a, W, S: 'a, R: 'a>(
    shards: &'a [W],
    last: Id,
    tree: fn(&W) -> &Tree<S, R>,
) -> impl Iterator<Item = &'a S> {
    let place = move |id| {
        (id != NO_PARENT).then(|| (tree(&shards[id as usize % shards.len()]), id / shards.len() as Id))
    };
    std::iter::successors(place(last), move |&(tree, id)| place(tree.parent(id)))
        .map(|(tree, id)| tree.state(id))
}

/// Keeps what one thread writes off the cache lines of the others.
#[repr(align(128))]
struct CachePadded<T>(T);

/// A shard's messages to and from each shard, itself included.
pub(super) struct Mailbox<T> {
    pub(super) inboxes: Vec<Vec<T>>,
    outboxes: Vec<CachePadded<Vec<T>>>,
    /// The bytes that may still be posted in this round.
    capacity: usize,
}

impl<T> Mailbox<T> {
    pub(super) fn new(shards: usize) -> Self {
        let inboxes = (0..shards).map(|_| Vec::new()).collect();
        Self { inboxes, outboxes: (0..shards).map(|_| CachePadded(Vec::new())).collect(), capacity: 0 }
    }

    /// The number of messages to read.
    pub(super) fn unread(&self) -> usize {
        self.inboxes.iter().map(Vec::len).sum()
    }

    pub(super) fn has_unsent(&self) -> bool {
        self.outboxes.iter().any(|outbox| !outbox.0.is_empty())
    }

    /// Sets the capacity for this round's messages, which leaves most of a memory limit to the states.
    pub(super) fn begin_round(&mut self, memory: &Memory) {
        self.capacity = (memory.available() / 16).clamp(1, ROUND_BYTES);
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.capacity == 0
    }

    /// Drops the messages that are not yet delivered.
    pub(super) fn clear(&mut self, heap_bytes: impl Fn(&T) -> usize, memory: &mut Memory) {
        let unsent = self.outboxes.iter_mut().flat_map(|outbox| outbox.0.drain(..));
        memory.release(unsent.map(|message| heap_bytes(&message)).sum());
    }

    /// Posts `message` to the owner of `hash`. Its `heap_bytes` are counted until the reader releases them.
    #[inline(always)]
    pub(super) fn post(&mut self, hash: u32, message: T, heap_bytes: usize, memory: &mut Memory) -> Result {
        self.capacity = self.capacity.saturating_sub(size_of::<T>() + heap_bytes);
        let owner = owner(hash, self.outboxes.len());
        memory.push_owner(&mut self.outboxes[owner].0, message, heap_bytes)
    }
}

/// Hands each outbox to its reader, in exchange for the emptied inbox. An inbox that a halt has left unread
/// keeps its outbox waiting.
pub(super) fn deliver<W, T>(shards: &mut [W], mailbox: impl Fn(&mut W) -> &mut Mailbox<T>) {
    for sender in 0..shards.len() {
        let mut outboxes = std::mem::take(&mut mailbox(&mut shards[sender]).outboxes);
        for (reader, CachePadded(outbox)) in shards.iter_mut().zip(&mut outboxes) {
            let inbox = &mut mailbox(reader).inboxes[sender];
            if inbox.is_empty() && !outbox.is_empty() {
                std::mem::swap(inbox, outbox);
            }
        }
        mailbox(&mut shards[sender]).outboxes = outboxes;
    }
}
