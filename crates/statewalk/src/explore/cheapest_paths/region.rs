//! The states nearest to the starts, with their cheapest costs and every step out of them.

use std::ops::Range;

use crate::explore::Numbering;
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, OpenList};

pub(super) struct Step<P: SearchProblem> {
    pub(super) from: Id,
    pub(super) action: P::Action,
    pub(super) to: Id,
    pub(super) cost: P::Cost,
    /// The step into the same state that was found before this one.
    pub(super) earlier: Option<usize>,
}

struct Record<C> {
    cost: Option<C>,
    is_settled: bool,
    last_step_in: Option<usize>,
}

impl<C> Default for Record<C> {
    fn default() -> Self {
        Self { cost: None, is_settled: false, last_step_in: None }
    }
}

/// What settling a state has added.
pub(super) enum Growth {
    Goal,
    Steps(Range<usize>),
}

pub(super) struct Region<P: SearchProblem> {
    states: Numbering<P, Record<P::Cost>>,
    pub(super) steps: Vec<Step<P>>,
    open: OpenList<P::Cost>,
    start_count: Id,
    pub(super) settled: usize,
    pub(super) has_overflowed: bool,
}

impl<P: SearchProblem> Region<P> {
    pub(super) fn new(problem: &P) -> Self {
        let (states, open) = (Numbering::new(problem), OpenList::new());
        Self { states, steps: Vec::new(), open, start_count: 0, settled: 0, has_overflowed: false }
    }

    /// Lengthens a table by state, so that it has an entry for each.
    pub(super) fn cover<T>(&self, table: &mut Vec<Option<T>>, meter: &mut Meter<'_, P::State>) -> Result {
        meter.reserve(table, self.states.len() - table.len())?;
        table.resize_with(self.states.len(), || None);
        Ok(())
    }

    pub(super) fn state(&self, id: Id) -> &P::State {
        self.states.state(id)
    }

    pub(super) fn is_start(&self, id: Id) -> bool {
        id < self.start_count
    }

    /// The cheapest cost to a settled state. For any other it is only the cheapest so far.
    pub(super) fn cost_to(&self, id: Id) -> P::Cost {
        self.states.record(id).cost.unwrap_or_else(Cost::zero)
    }

    pub(super) fn last_step_into(&self, id: Id) -> Option<usize> {
        self.states.record(id).last_step_in
    }

    /// The positions in `steps` of those that lead to `id`.
    pub(super) fn steps_into(&self, id: Id) -> impl Iterator<Item = usize> {
        std::iter::successors(self.last_step_into(id), |&step| self.steps[step].earlier)
    }

    /// The nearest state that is not settled. A path that leaves the region costs at least as much as it does.
    pub(super) fn peek(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Option<Id>> {
        while self.start_count < self.states.starts(problem, meter)? {
            self.states.record_mut(self.start_count).cost = Some(Cost::zero());
            self.open.push(self.start_count, Cost::zero(), Cost::zero(), meter)?;
            self.start_count += 1;
        }
        let first = self.open.first_live(|id| !self.states.record(id).is_settled, &mut meter.memory)?;
        Ok(first.map(|entry| entry.id))
    }

    /// Settles the state that `peek` gave.
    pub(super) fn settle(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result<Growth> {
        let (is_goal, before, known) = (problem.is_goal(self.state(id)), self.cost_to(id), self.steps.len());
        if !is_goal && !problem.is_dead_end(self.state(id)) {
            self.states.expand(problem, id, meter, |action, (to, end), cost, meter| {
                let Some(sum) = before.checked_add(cost) else {
                    self.has_overflowed = true;
                    return Ok(());
                };
                if !end.is_settled && end.cost.is_none_or(|known| sum.precedes(known)) {
                    end.cost = Some(sum);
                    self.open.push(to, sum, Cost::zero(), meter)?;
                }
                let earlier = end.last_step_in.replace(self.steps.len());
                meter.memory.push(&mut self.steps, Step { from: id, action, to, cost, earlier })
            })?;
        }
        self.states.record_mut(id).is_settled = true;
        self.settled += 1;
        Ok(if is_goal { Growth::Goal } else { Growth::Steps(known..self.steps.len()) })
    }
}
