//! Fills a table by Dijkstra's algorithm from the goals, with one queue for each cost.
//!
//! Unlike a search it keeps no parents and no expanded states, so a dense table needs little beyond its bytes.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::table::{Code, Table};
use crate::cost::{Cost, refuse_rewards};
use crate::error::SearchError;
use crate::expansion::{expand, starts};
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::problem::{Backward, Reversible};

/// The states that are expanded before their steps are looked up, so that the cache misses overlap.
const BATCH: usize = 32;

pub(super) struct Builder<A: Reversible> {
    table: Table<A::State, A::Cost>,
    /// The level of code `n` is at `n - 1`, since code 0 stands for no entry.
    levels: Vec<Level<A::State>>,
    /// The levels that are not finished.
    pending: BTreeMap<Ordered<A::Cost>, Code>,
    /// The last answer from `pending`. With equal costs, it is nearly always the next one too.
    recent: Option<(A::Cost, Code)>,
    /// The predecessors of a batch, with the costs of their steps.
    steps: Vec<(A::State, A::Cost)>,
    /// States whose cost overflowed. That is a fault unless a cheaper way to them turns up.
    overflowed: Vec<A::State>,
    highest: A::Cost,
    is_started: bool,
}

/// The states of one cost that wait to be expanded.
struct Level<S> {
    states: Vec<S>,
    /// Whether some have since moved to a cheaper level. If not, none needs looking up again.
    has_stale: bool,
}

impl<A: Reversible> Builder<A> {
    pub(super) fn new() -> Self {
        Self {
            table: Table::new(),
            levels: Vec::new(),
            pending: BTreeMap::new(),
            recent: None,
            steps: Vec::new(),
            overflowed: Vec::new(),
            highest: Cost::zero(),
            is_started: false,
        }
    }

    /// The table and its highest cost.
    pub(super) fn finish(self) -> (Table<A::State, A::Cost>, A::Cost) {
        (self.table, self.highest)
    }

    /// Works until the table is whole. It can go on after a pause, but not after a stop.
    pub(super) fn advance(&mut self, abstraction: &A, meter: &mut Meter<'_, A::State>) -> Result<(), Halt> {
        if !std::mem::replace(&mut self.is_started, true) {
            refuse_rewards::<A::Cost>()?;
            starts(&Backward(abstraction), meter, |goal, meter| {
                hold(abstraction, &mut self.steps, (goal, Cost::zero()), meter)
            })?;
            self.relax_steps(abstraction, Cost::zero(), meter)?;
        }
        while let Some((&Ordered(cost), &code)) = self.pending.first_key_value() {
            while !self.levels[code as usize - 1].states.is_empty() {
                let slice = self.expand_batch(abstraction, (cost, code), meter);
                self.relax_steps(abstraction, cost, meter)?;
                slice?;
            }
            meter.memory.free(std::mem::take(&mut self.levels[code as usize - 1].states));
            self.pending.pop_first();
            meter.release_bytes(Self::PENDING_BYTES);
        }
        if self.overflowed.iter().any(|state| self.table.get(abstraction, state).is_none()) {
            return Err(SearchError::CostOverflow.into());
        }
        Ok(())
    }

    /// What `pending` holds for a level, in nodes that may be half empty.
    const PENDING_BYTES: usize = 2 * size_of::<(A::Cost, Code)>();

    #[inline]
    fn expand_batch(
        &mut self,
        abstraction: &A,
        (cost, code): (A::Cost, Code),
        meter: &mut Meter<'_, A::State>,
    ) -> Result<(), Halt> {
        let Self { table, levels, steps, highest, .. } = self;
        let level = &mut levels[code as usize - 1];
        for _ in 0..BATCH {
            let Some(state) = level.states.last() else { break };
            if !level.has_stale || table.code(abstraction, state) == code {
                expand(
                    &Backward(abstraction),
                    state,
                    meter,
                    #[inline(always)]
                    |_, before, step, meter| {
                        table.prefetch(abstraction, &before);
                        hold(abstraction, steps, (before, step), meter)
                    },
                )?;
                *highest = cost;
            }
            meter.release_bytes(abstraction.heap_bytes(state));
            level.states.pop();
        }
        Ok(())
    }

    /// Enters each of `steps`, which lead to states that cost `base`, if it is the cheapest way so far.
    #[inline]
    fn relax_steps(
        &mut self,
        abstraction: &A,
        base: A::Cost,
        meter: &mut Meter<'_, A::State>,
    ) -> Result<(), Halt> {
        let (mut steps, memory) = (std::mem::take(&mut self.steps), &mut meter.memory);
        for (state, step) in steps.drain(..) {
            memory.release(abstraction.heap_bytes(&state));
            let old = self.table.code(abstraction, &state);
            match (base.checked_add(step), self.table.cost(old)) {
                (Some(cost), known) if known.is_none_or(|known| cost.precedes(known)) => {
                    self.enter(abstraction, state, old, cost, memory)?;
                }
                (None, None) => {
                    memory.take_for_states(abstraction.heap_bytes(&state))?;
                    memory.push(&mut self.overflowed, state)?;
                }
                _ => {}
            }
        }
        self.steps = steps;
        meter.set_stored(self.table.len());
        Ok(())
    }

    #[inline(always)]
    fn enter(
        &mut self,
        abstraction: &A,
        state: A::State,
        old: Code,
        cost: A::Cost,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        let new = match self.recent {
            Some((recent, code)) if recent == cost => code,
            _ => self.code_for(cost, memory)?,
        };
        self.table.replace(abstraction, &state, (old, new), memory)?;
        if let Some(former) = old.checked_sub(1) {
            self.levels[former as usize].has_stale = true;
        }
        memory.take_for_states(abstraction.heap_bytes(&state))?;
        let states = &mut self.levels[new as usize - 1].states;
        if states.capacity() == 0 {
            // Where costs all differ there is a level for each state, so it starts with room for just one.
            memory.take_for_states(size_of::<A::State>())?;
            states.try_reserve_exact(1)?;
        }
        memory.push(states, state)
    }

    /// The code of the level for `cost`, which is made if need be.
    #[inline(never)]
    fn code_for(&mut self, cost: A::Cost, memory: &mut Memory) -> Result<Code, Halt> {
        let code = match self.pending.get(&Ordered(cost)) {
            Some(&code) => code,
            None => {
                let code = self.table.add_cost(cost, memory)?;
                memory.push(&mut self.levels, Level { states: Vec::new(), has_stale: false })?;
                memory.take_for_states(Self::PENDING_BYTES)?;
                self.pending.insert(Ordered(cost), code);
                code
            }
        };
        self.recent = Some((cost, code));
        Ok(code)
    }
}

/// Adds `step` to those that wait to be relaxed.
#[inline(always)]
fn hold<A: Reversible>(
    abstraction: &A,
    steps: &mut Vec<(A::State, A::Cost)>,
    step: (A::State, A::Cost),
    meter: &mut Meter<'_, A::State>,
) -> Result<(), Halt> {
    let heap_bytes = abstraction.heap_bytes(&step.0);
    meter.memory.push_owner(steps, step, heap_bytes)
}

/// A valid cost, in the order of [`Cost::precedes`].
struct Ordered<C>(C);

impl<C: Cost> PartialEq for Ordered<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Ordered<C> {}

impl<C: Cost> PartialOrd for Ordered<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Ordered<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.precedes(self.0).cmp(&self.0.precedes(other.0))
    }
}
