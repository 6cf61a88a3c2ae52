//! A set of states in which none is a duplicate of another, or dominated by one.

use crate::meter::{Memory, Meter, hardware};
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::{Cost, Dominance, SearchProblem};
use crate::store::{Id, hash};

/// The end of a bucket's list.
const END: Id = Id::MAX;
/// In place of a link, for a member that a later one has dominated.
const DOMINATED: Id = Id::MAX - 1;
const MIN_BUCKETS: usize = 16;

/// A state at a cost, with any `data` beside it.
pub(super) struct Member<P: SearchProblem, X> {
    pub(super) state: P::State,
    pub(super) cost: P::Cost,
    /// The hash of its key, which without a dominance is the whole state.
    pub(super) hash: u32,
    next: Id,
    pub(super) data: X,
}

/// A state that may be in the next layer.
pub(super) type Candidate<P> = Member<P, Arrival<<P as SearchProblem>::Cost>>;

#[derive(Clone, Copy)]
pub(super) struct Arrival<C> {
    pub(super) estimate: C,
    /// The cost by which it is ranked. It is the real one, unless the beam favours the steps of a plan.
    pub(super) ranked_cost: C,
    /// A position in the layer before.
    pub(super) parent: Id,
}

impl<P: SearchProblem> Candidate<P> {
    /// All that is stored of it once its layer is past.
    pub(super) fn to_closed(&self) -> Member<P, ()> {
        Member { state: self.state.clone(), cost: self.cost, hash: self.hash, next: END, data: () }
    }
}

impl<P: SearchProblem, X> Member<P, X> {
    #[inline(always)]
    pub(super) fn new<D: Dominance<P>>(rule: (&P, &D), state: P::State, cost: P::Cost, data: X) -> Self {
        let hash = if D::PRUNES { hash(&rule.1.key(rule.0, &state)) } else { hash(&state) };
        Self { state, cost, hash, next: END, data }
    }

    #[inline(always)]
    fn has_key_of<D: Dominance<P>, Y>(&self, other: &Member<P, Y>, (problem, rule): (&P, &D)) -> bool {
        self.hash == other.hash
            && match D::PRUNES {
                true => rule.key(problem, &self.state) == rule.key(problem, &other.state),
                false => self.state == other.state,
            }
    }

    /// Whether its state is at least as good as that of `other`, which has the same key.
    #[inline(always)]
    fn dominates<Y>(&self, other: &Member<P, Y>, (problem, rule): (&P, &impl Dominance<P>)) -> bool {
        rule.dominates(problem, &self.state, &other.state) || self.state == other.state
    }
}

/// A hash table with a linked list for each bucket, so that states of one key lie in one list. Unlike
/// [`Fronts`](crate::engine::Fronts), it holds the search's only copy of a state, and can drop any of them.
pub(super) struct Candidates<P: SearchProblem, X = Arrival<<P as SearchProblem>::Cost>> {
    /// It includes those that were dominated since the last `retain`, after which they may be taken out.
    pub(super) members: Vec<Member<P, X>>,
    /// The first member of each bucket. Their number is a power of two.
    buckets: Vec<Id>,
}

impl<P: SearchProblem, X> Candidates<P, X> {
    pub(super) fn new() -> Self {
        Self { members: Vec::new(), buckets: Vec::new() }
    }

    /// The members that are not dominated, with their positions.
    pub(super) fn live(&self) -> impl Iterator<Item = (Id, &Member<P, X>)> {
        (0..).zip(&self.members).filter(|(_, member)| member.next != DOMINATED)
    }

    #[inline(always)]
    fn bucket(&self, hash: u32) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32) {
        hardware::prefetch(&self.buckets, self.bucket(hash));
    }

    /// Reserves capacity for `additional` more members.
    #[inline(always)]
    pub(super) fn reserve(&mut self, additional: usize, memory: &mut Memory) -> Result {
        let total = self.members.len() + additional;
        if total > self.buckets.len() / 2 {
            self.add_buckets(total, memory)?;
        }
        memory.reserve(&mut self.members, additional)
    }

    #[cold]
    fn add_buckets(&mut self, members: usize, memory: &mut Memory) -> Result {
        if members > DOMINATED as usize / 4 {
            return Err(Halt::stop(StopReason::Capacity));
        }
        let (len, mut buckets) = ((2 * members).next_power_of_two().max(MIN_BUCKETS), Vec::new());
        memory.reserve(&mut buckets, len)?;
        buckets.resize(len, END);
        memory.free(std::mem::replace(&mut self.buckets, buckets));
        self.link_all();
        Ok(())
    }

    /// Whether a member makes `new` needless, which a `step` has led to, or `None` if none has its key.
    #[inline(always)]
    pub(super) fn rules_out<Y>(
        &self,
        (new, step): (&Member<P, Y>, P::Cost),
        rule: (&P, &impl Dominance<P>),
    ) -> Option<bool> {
        let (mut position, mut answer) = (*self.buckets.get(self.bucket(new.hash))?, None);
        while let Some(old) = self.members.get(position as usize) {
            if old.has_key_of(new, rule) {
                let gains = new.cost.precedes(old.cost) && !new.cost.is_near(old.cost, step);
                if !gains && old.dominates(new, rule) {
                    return Some(true);
                }
                answer = Some(false);
            }
            position = old.next;
        }
        answer
    }

    /// Adds `new` unless a member is at least as good, and unlinks those that it dominates. It needs capacity from
    /// `reserve`, and the heap bytes of `new` must be counted already.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        mut new: Member<P, X>,
        rule: (&P, &impl Dominance<P>),
        meter: &mut Meter<'_, P::State>,
    ) {
        let bucket = self.bucket(new.hash);
        let (mut previous, mut position, mut vacancy) = (END, self.buckets[bucket], END);
        while let Some(old) = self.members.get_mut(position as usize) {
            let (here, has_key) = (std::mem::replace(&mut position, old.next), old.has_key_of(&new, rule));
            meter.add_work(usize::from(has_key));
            if has_key && !new.cost.precedes(old.cost) && old.dominates(&new, rule) {
                return meter.release_bytes(rule.0.heap_bytes(&new.state));
            } else if has_key && !old.cost.precedes(new.cost) && new.dominates(old, rule) {
                (old.next, vacancy) = (DOMINATED, here);
                let before = self.members.get_mut(previous as usize);
                *before.map_or(&mut self.buckets[bucket], |it| &mut it.next) = position;
            } else {
                previous = here;
            }
        }
        new.next = std::mem::replace(&mut self.buckets[bucket], vacancy.min(self.members.len() as Id));
        match self.members.get_mut(vacancy as usize) {
            Some(old) => meter.release_bytes(rule.0.heap_bytes(&std::mem::replace(old, new).state)),
            None => self.members.push(new),
        }
    }

    /// Drops the members that are dominated or that `keeps` rejects. Nothing is found until the next `link_all`.
    /// Returns the number of buckets that were in use, which is at most the number of keys.
    pub(super) fn retain(
        &mut self,
        problem: &P,
        memory: &mut Memory,
        keeps: impl Fn(Id, &Member<P, X>) -> bool,
    ) -> usize {
        let (mut position, mut used, mask) = (0, 0, self.buckets.len().wrapping_sub(1));
        self.members.retain(|member| {
            used +=
                usize::from(std::mem::replace(&mut self.buckets[member.hash as usize & mask], END) != END);
            let stays = member.next != DOMINATED && keeps(position, member);
            position += 1;
            memory.release(if stays { 0 } else { problem.heap_bytes(&member.state) });
            stays
        });
        used
    }

    /// Fills the buckets, which must be empty.
    pub(super) fn link_all(&mut self) {
        let mask = self.buckets.len().wrapping_sub(1);
        for (position, member) in (0..).zip(&mut self.members).filter(|(_, it)| it.next != DOMINATED) {
            member.next = std::mem::replace(&mut self.buckets[member.hash as usize & mask], position);
        }
    }

    pub(super) fn free(self, problem: &P, memory: &mut Memory) {
        free_all(self.members, problem, memory);
        memory.free(self.buckets);
    }
}

/// Drops `candidates`, and gives back their memory with that of their states.
pub(super) fn free_all<P: SearchProblem, X>(candidates: Vec<Member<P, X>>, problem: &P, memory: &mut Memory) {
    memory.release(candidates.iter().map(|candidate| problem.heap_bytes(&candidate.state)).sum());
    memory.free(candidates);
}
