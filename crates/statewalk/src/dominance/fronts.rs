//! For each key, the states that no other dominates: its Pareto front. It stands before a search's own table, as a
//! filter, so that the table and its plans know nothing of dominance.
// These types are reachable only inside `SearchStrategy::Search`, and hold states that need not be `Debug`.
#![allow(missing_debug_implementations)]

use std::sync::Arc;

use super::Dominance;
use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::stop_reason::StopReason;
use crate::store::{Table, hash};

/// The filter as a search sees it. `C` is what the search minimises: the cost, or the number of steps.
pub trait Pruner<P: SearchProblem, C> {
    /// Whether it ever drops a state.
    const PRUNES: bool;

    /// Whether `state`, reached at `cost`, is worth keeping. Asking again gives true again, so that a halted
    /// expansion can be repeated, and the search's table must still recognise duplicates.
    fn admits(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: C,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Halt>;

    /// Whether a state that it admitted has since been dominated.
    fn is_superseded(&self, problem: &P, state: &P::State) -> bool;

    /// Forgets every state.
    fn clear(&mut self, problem: &P, meter: &mut Meter<'_, P::State>);
}

/// Compiles to nothing.
#[derive(Clone, Copy)]
pub struct NoPruning;

impl<P: SearchProblem, C> Pruner<P, C> for NoPruning {
    const PRUNES: bool = false;

    #[inline(always)]
    fn admits(&mut self, _: &P, _: &P::State, _: C, _: &mut Meter<'_, P::State>) -> Result<bool, Halt> {
        Ok(true)
    }

    #[inline(always)]
    fn is_superseded(&self, _: &P, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn clear(&mut self, _: &P, _: &mut Meter<'_, P::State>) {}
}

pub struct Fronts<P: SearchProblem, D: Dominance<P>, C> {
    rule: Arc<D>,
    /// Each key with the first member of its front, which for most keys is the only one.
    by_key: Table<D::Key, Member<P::State, C>>,
    /// The other members, and those that have left, as linked lists.
    others: Vec<Member<P::State, C>>,
    free: Next,
}

struct Member<S, C> {
    state: S,
    cost: C,
    next: Next,
}

/// A position in `others`.
type Next = u32;
const END: Next = Next::MAX;

impl<P: SearchProblem, D: Dominance<P>, C: Cost> Fronts<P, D, C> {
    pub(crate) fn new(rule: &Arc<D>) -> Self {
        Self { rule: Arc::clone(rule), by_key: Table::default(), others: Vec::new(), free: END }
    }

    #[inline(always)]
    fn members(&self, id: u32) -> impl Iterator<Item = &Member<P::State, C>> {
        std::iter::successors(Some(&self.by_key.values()[id as usize]), |member| {
            self.others.get(member.next as usize)
        })
    }

    /// Puts `new` first in the front of key `id`, and drops the members that it dominates.
    #[inline]
    fn join(&mut self, problem: &P, id: u32, mut new: Member<P::State, C>, memory: &mut Memory) {
        let Self { rule, by_key, others, free } = self;
        let is_beaten = |old: &Member<P::State, C>| {
            !old.cost.precedes(new.cost)
                && (rule.dominates(problem, &new.state, &old.state) || new.state == old.state)
        };
        let first = by_key.value_mut(id);
        let (mut position, mut kept) = (first.next, END);
        while let Some(old) = others.get_mut(position as usize) {
            let list = if is_beaten(old) { &mut *free } else { &mut kept };
            position = std::mem::replace(&mut old.next, std::mem::replace(list, position));
        }
        let keeps_first = !is_beaten(first);
        std::mem::swap(first, &mut new);
        let mut old = Member { next: kept, ..new };
        if keeps_first {
            match others.get_mut(*free as usize) {
                Some(place) => {
                    std::mem::swap(place, &mut old);
                    kept = std::mem::replace(free, old.next);
                }
                None => {
                    first.next = others.len() as Next;
                    return others.push(old);
                }
            }
        }
        first.next = kept;
        memory.release(problem.heap_bytes(&old.state));
    }
}

impl<P: SearchProblem, D: Dominance<P>, C: Cost> Pruner<P, C> for Fronts<P, D, C> {
    const PRUNES: bool = true;

    #[inline]
    fn admits(
        &mut self,
        problem: &P,
        state: &P::State,
        cost: C,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Halt> {
        self.by_key.reserve(1, &mut meter.memory)?;
        let key = self.rule.key(problem, state);
        let hash = hash(&key);
        let found = self.by_key.find(hash, &key);
        for (done, known) in found.iter().flat_map(|&id| self.members(id)).enumerate() {
            meter.keep_watch(done)?;
            if !cost.precedes(known.cost)
                && (self.rule.dominates(problem, &known.state, state) || known.state == *state)
            {
                return Ok(known.cost == cost && known.state == *state);
            }
        }
        if self.others.len() as u64 >= u64::from(END) {
            return Err(Halt::stop(StopReason::Capacity));
        }
        meter.reserve(&mut self.others, usize::from(found.is_ok()))?;
        meter.reserve_bytes(problem.heap_bytes(state))?;
        let new = Member { state: state.clone(), cost, next: END };
        match found {
            Ok(id) => self.join(problem, id, new, &mut meter.memory),
            Err(vacancy) => self.by_key.insert(vacancy, hash, key, new),
        }
        Ok(true)
    }

    #[inline]
    fn is_superseded(&self, problem: &P, state: &P::State) -> bool {
        let key = self.rule.key(problem, state);
        self.by_key
            .find(hash(&key), &key)
            .is_ok_and(|id| self.members(id).all(|member| member.state != *state))
    }

    fn clear(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) {
        let members = self.by_key.values().iter().chain(&self.others);
        meter.release_bytes(members.map(|member| problem.heap_bytes(&member.state)).sum());
        self.by_key.clear();
        self.others.clear();
        self.free = END;
    }
}
