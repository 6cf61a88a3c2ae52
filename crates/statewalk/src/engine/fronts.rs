//! For each key of a dominance, the states that no other dominates: its Pareto front.

use super::state_table::{can_beat, checked_estimate};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::{Cost, Dominance, Over, SearchProblem};
use crate::store::{Id, Table, Vacancy, hash};

/// The filter for dominated states, which stands before a search's own table. So that table and its plans know
/// nothing of dominance. `S` is the state, and `M` what the search minimises: the cost, or the number of steps.
///
/// Every call must be given the same dominance. For a strategy that has none, they compile to nothing.
pub struct Fronts<S, M> {
    /// The first member of each front, by the hash of its key. For most keys it is the only one.
    firsts: Table<Member<S, M>, ()>,
    /// The other members, and the places that are free, as linked lists.
    others: Vec<Member<S, M>>,
    free: Next,
    /// The last state that `skips` let pass.
    expanding: Option<Id>,
}

struct Member<S, M> {
    state: S,
    cost: M,
    next: Next,
}

/// A position in `others`.
type Next = u32;
const END: Next = Next::MAX;

impl<S, M> Default for Fronts<S, M> {
    fn default() -> Self {
        Self { firsts: Table::default(), others: Vec::new(), free: END, expanding: None }
    }
}

impl<S: Clone + Eq, M: Cost> Fronts<S, M> {
    /// Whether `state`, reached at `cost`, is worth keeping. Asking again gives true again, so that a halted
    /// expansion can be repeated, and the search's table must still recognise duplicates.
    ///
    /// # Errors
    /// If memory is short, or the slice is over.
    #[inline(always)]
    pub fn admits<P: SearchProblem<State = S>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        rule: &D,
        state: &S,
        cost: M,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool, Halt> {
        if D::PRUNES { self.offer(problem, rule, state, cost, meter) } else { Ok(true) }
    }

    /// As `admits`, beside a table that has a `ceiling`. A state that the table would leave out is not stored here either.
    #[inline(always)]
    pub(crate) fn admits_below<P: SearchProblem<State = S, Cost = M>, D: Dominance<P>>(
        &mut self,
        (problem, heuristic, rule): (&P, &impl Heuristic<P>, &D),
        (state, cost): (&S, M),
        ceiling: Option<M>,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool> {
        let is_cut_off = D::PRUNES
            && ceiling.is_some()
            && checked_estimate(heuristic.try_estimate(problem, state))?
                .is_none_or(|it| !can_beat(ceiling, cost, it));
        Ok(!is_cut_off && self.admits(problem, rule, state, cost, meter)?)
    }

    /// Whether a state that it admitted has since been dominated, so that it need not be expanded.
    ///
    /// When a halted expansion of `id` is repeated, it is false again: the state's own child may have superseded it
    /// before that child was stored.
    #[inline(always)]
    pub fn skips<P: SearchProblem<State = S>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        rule: &D,
        id: Id,
        state: &S,
    ) -> bool {
        D::PRUNES
            && self.expanding.replace(id) != Some(id)
            && self.is_beaten(problem, rule, state)
            && self.expanding.take().is_some()
    }

    /// As `skips`, for a search in which no state can dominate its own parent.
    #[inline(always)]
    pub(crate) fn is_beaten<P: Over<S>, D: Dominance<P>>(&self, problem: &P, rule: &D, state: &S) -> bool {
        D::PRUNES
            && self.find(problem, rule, state).1.is_ok_and(|id| self.members(id).all(|it| it.state != *state))
    }

    /// Forgets every state, and keeps the capacity.
    pub(crate) fn clear(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        let members = self.firsts.states().iter().chain(&self.others);
        memory.release(members.map(|it| problem.heap_bytes(&it.state)).sum());
        self.firsts.reset(memory);
        self.others.clear();
        (self.free, self.expanding) = (END, None);
    }

    /// The hash of the key of `state`, and the front that has this key.
    #[inline(always)]
    fn find<P: Over<S>>(
        &self,
        problem: &P,
        rule: &impl Dominance<P>,
        state: &S,
    ) -> (u32, Result<Id, Vacancy>) {
        let key = rule.key(problem, state);
        let hash = hash(&key);
        (hash, self.firsts.find_by(hash, |first| rule.key(problem, &first.state) == key))
    }

    #[inline(always)]
    fn members(&self, id: Id) -> impl Iterator<Item = &Member<S, M>> {
        std::iter::successors(Some(self.firsts.state(id)), |member| self.others.get(member.next as usize))
    }

    #[inline]
    fn offer<P: Over<S>>(
        &mut self,
        problem: &P,
        rule: &impl Dominance<P>,
        state: &S,
        cost: M,
        meter: &mut Meter<'_, S>,
    ) -> Result<bool> {
        self.firsts.reserve(1, &mut meter.memory)?;
        let (hash, found) = self.find(problem, rule, state);
        for (done, known) in found.iter().flat_map(|&id| self.members(id)).enumerate() {
            meter.keep_watch(done)?;
            if !cost.precedes(known.cost)
                && (rule.dominates(problem, &known.state, state) || known.state == *state)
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
            Ok(id) => self.join(problem, rule, id, new, &mut meter.memory),
            Err(vacancy) => self.firsts.insert(vacancy, hash, new, ()),
        }
        Ok(true)
    }

    /// Puts `new` first in the front `id`, and drops the members that it dominates.
    #[inline]
    fn join<P: Over<S>>(
        &mut self,
        problem: &P,
        rule: &impl Dominance<P>,
        id: Id,
        mut new: Member<S, M>,
        memory: &mut Memory,
    ) {
        let Self { firsts, others, free, .. } = self;
        let is_beaten = |old: &Member<S, M>| {
            !old.cost.precedes(new.cost)
                && (rule.dominates(problem, &new.state, &old.state) || new.state == old.state)
        };
        let first = firsts.state_mut(id);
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

opaque_debug!(Fronts<S, M> for S, M);
