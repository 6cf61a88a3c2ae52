//! Looks for two states with one dense index, in a search that has changed from hashing to an array. An array takes
//! the second for the first, so these checks list some states' successors again, and compare each with the state
//! that is stored at its index. A debug build checks every state.

use std::hash::Hash;
use std::ops::Range;

use crate::engine::{StepSample, finish};
use crate::meter::Meter;
use crate::outcome::{Halt, Result};
use crate::problem::{Over, SearchProblem};
use crate::store::{Id, LayerQueue, Owners, PagedIds, Registry, collision};

/// A release build checks one state in this many as it expands them.
const SAMPLED_ONE_IN: Id = 128;
/// The same for marks. Their searches are quicker, and their check is slower.
const MARKED_ONE_IN: usize = 256;
/// A collision usually makes a goal look out of reach, so before a search says that, it checks up to this many states.
pub(super) const CHECKED_IF_UNSOLVABLE: usize = 1 << 22;

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    /// Checks the state `id`, which has just been expanded, if it is in the sample.
    #[inline(always)]
    pub(crate) fn check_sample<P: Over<S>>(&self, problem: &P, id: Id) -> Result {
        // Not the start, so that a very short search pays nothing.
        let is_sampled =
            !P::IS_RANK_CHECKED && (cfg!(debug_assertions) || id % SAMPLED_ONE_IN == SAMPLED_ONE_IN / 8);
        if is_sampled && let Some(ids) = self.dense(problem) {
            check_owners(problem, self.tree.states(), id as usize, ids)?;
        }
        Ok(())
    }

    /// As `check_sample`, for each of `ids`.
    #[inline]
    pub(crate) fn check_samples(&self, problem: &impl Over<S>, ids: Range<Id>) -> Result {
        let stride = if cfg!(debug_assertions) { 1 } else { SAMPLED_ONE_IN / 8 };
        (ids.start.next_multiple_of(stride)..ids.end)
            .step_by(stride as usize)
            .try_for_each(|id| self.check_sample(problem, id))
    }

    /// Checks a search that has run out of states.
    pub(crate) fn check_closed<P: Over<S>>(&mut self, problem: &P, meter: &mut Meter<'_, S>) -> Result {
        match (problem.dense_len(), &self.array.ids) {
            (Some(_), Some(ids)) if !P::IS_RANK_CHECKED && !cfg!(debug_assertions) => {
                let progress = (&mut self.checked, CHECKED_IF_UNSOLVABLE);
                check_latest(problem, self.tree.states(), progress, ids, meter)
            }
            _ => Ok(()),
        }
    }
}

/// Checks the latest `states`, up to `most` of them, of which so many are `checked` already.
fn check_latest<P: SearchProblem>(
    problem: &P,
    states: &[P::State],
    (checked, most): (&mut usize, usize),
    owners: &PagedIds,
    meter: &mut Meter<'_, P::State>,
) -> Result {
    while *checked < most && *checked < states.len() {
        let id = states.len() - 1 - *checked;
        meter.tick()?;
        if !problem.is_dead_end(&states[id]) && !problem.is_goal(&states[id]) {
            check_owners(problem, states, id, owners)?;
        }
        finish(meter)?;
        *checked += 1;
    }
    Ok(())
}

#[cold]
#[inline(never)]
fn check_owners<P: SearchProblem>(problem: &P, states: &[P::State], id: usize, owners: &PagedIds) -> Result {
    let mut result = Ok(());
    problem.successors(&states[id], |_, next, _| {
        let index = problem.dense_index(&next);
        // The first test lets the compiler drop the rest for a problem with no dense index.
        if problem.dense_len().is_some()
            && let Some(id) = owners.id(index)
            && states[id as usize] != next
        {
            result = Err(collision(index, &states[id as usize], &next));
        }
    });
    result
}

/// Checks a sample of the latest `states` of a search with marks. `is_unsolvable` says that it has run out of states.
#[inline]
pub(crate) fn check_marked<P: SearchProblem>(
    problem: &P,
    (states, owners): (&[P::State], &mut Owners),
    is_unsolvable: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result {
    let (Some(len), false) = (problem.dense_len(), P::IS_RANK_CHECKED || owners.has_passed) else {
        return Ok(());
    };
    let sampled = match is_unsolvable {
        _ if cfg!(debug_assertions) => states.len(),
        true => CHECKED_IF_UNSOLVABLE.min(states.len()),
        false => states.len() / MARKED_ONE_IN,
    };
    while owners.entered < sampled {
        let id = states.len() - 1 - owners.entered;
        meter.tick()?;
        // Where memory is short, the sample is what fits.
        if !owners.enter((id as Id, problem.dense_index(&states[id])), (len, states.len()), &mut meter.memory)
        {
            break;
        }
    }
    let Owners { ids: Some(ids), checked, entered, .. } = owners else { return Ok(()) };
    check_latest(problem, states, (checked, *entered), ids, meter)?;
    owners.clear();
    owners.has_passed = sampled > 0;
    Ok(())
}

impl<S: Clone + Eq + Hash, L: Copy> LayerQueue<S, L> {
    /// Looks for two states with one dense index among those that are expanded, if there are marks.
    #[inline]
    pub(crate) fn check_marks(
        &mut self,
        problem: &impl Over<S>,
        is_unsolvable: bool,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let expanded = &self.table.states()[..self.layer.start];
        if !self.is_marked(problem) {
            return Ok(());
        }
        check_marked(problem, (expanded, &mut self.owners), is_unsolvable, meter)
    }

    /// Checks a sample of the current layer, once it is expanded, if the queue is [`forgetting`](Self::forgetting).
    ///
    /// # Errors
    /// If a step has no step back, so that states would be counted again, or two states share a dense index.
    pub fn check_layer(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        if self.neighbours.is_none() {
            return Ok(());
        }
        self.check_marks(problem, false, meter)?;
        let mut sample = StepSample::after(meter.stats.generated);
        self.table.states().iter().try_for_each(|state| sample.check((problem, problem), state, false, meter))
    }
}
