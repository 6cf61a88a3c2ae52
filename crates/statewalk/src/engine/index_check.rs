//! Looks for two states with one dense index, in a search that has changed from hashing to an array. An array takes
//! the second for the first, so these checks list some states' successors again, and compare each with the state
//! that is stored at its index. A debug build checks every state.

use std::hash::Hash;
use std::ops::Range;

use crate::engine::{StepSample, finish};
use crate::meter::Meter;
use crate::outcome::Halt;
use crate::problem::SearchProblem;
use crate::store::{Id, LayerQueue, NO_PARENT, Place, Registry, check_owner, hash_for, owner_of};

/// A release build checks one state in this many as it expands them.
const SAMPLED_ONE_IN: Id = 128;
/// The same for marks. Their searches are quicker, and their check is slower.
const MARKED_ONE_IN: usize = 256;
/// A collision usually makes a goal look out of reach, so before a search says that, it checks up to this many states.
pub(super) const CHECKED_IF_UNSOLVABLE: usize = 1 << 22;
/// The progress of a check of marks that need not be made again after a later pause.
const PASSED: (usize, usize) = (usize::MAX, 0);

impl<S: Clone + Eq + Hash, R> Registry<S, R> {
    /// Checks the state `id`, which has just been expanded, if it is in the sample.
    #[inline(always)]
    pub(crate) fn check_sample<P: SearchProblem<State = S>>(&self, problem: &P, id: Id) -> Result<(), Halt> {
        // Not the start, so that a very short search pays nothing.
        let is_sampled =
            !P::IS_RANK_CHECKED && (cfg!(debug_assertions) || id % SAMPLED_ONE_IN == SAMPLED_ONE_IN / 8);
        if is_sampled && self.dense(problem).is_some() { self.check_successors(problem, id) } else { Ok(()) }
    }

    /// As `check_sample`, for each of `ids`.
    #[inline]
    pub(crate) fn check_samples<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        ids: Range<Id>,
    ) -> Result<(), Halt> {
        let stride = if cfg!(debug_assertions) { 1 } else { SAMPLED_ONE_IN / 8 };
        (ids.start.next_multiple_of(stride)..ids.end)
            .step_by(stride as usize)
            .try_for_each(|id| self.check_sample(problem, id))
    }

    /// Checks a search that has run out of states.
    pub(crate) fn check_closed<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        if self.dense(problem).is_some() && !P::IS_RANK_CHECKED && !cfg!(debug_assertions) {
            self.check_latest(problem, meter)
        } else {
            Ok(())
        }
    }

    fn check_latest<P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let most = if cfg!(debug_assertions) { usize::MAX } else { CHECKED_IF_UNSOLVABLE };
        while self.check_progress.1 < self.tree.len().min(most) {
            let id = (self.tree.len() - 1 - self.check_progress.1) as Id;
            meter.tick()?;
            if !problem.is_dead_end(self.tree.state(id)) {
                self.check_successors(problem, id)?;
            }
            finish(meter).map(|()| self.check_progress.1 += 1)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn check_successors<P: SearchProblem<State = S>>(&self, problem: &P, id: Id) -> Result<(), Halt> {
        let mut result = Ok(());
        problem.successors(self.tree.state(id), |_, next, _| {
            let owner = match &self.dense {
                Some(ids) => ids.reader()(problem.dense_index(&next)),
                None => owner_of(problem, &self.tree, hash_for(problem, &next), &next),
            };
            if let Err(collision) = check_owner(problem, owner.map(|id| self.tree.state(id)), &next) {
                result = Err(collision);
            }
        });
        result
    }
}

impl<S: Clone + Eq + Hash> Registry<S, ()> {
    /// Checks a search whose marks do not say which state has an index, with this empty registry, which does. It takes the
    /// latest of the `count` states that are `expanded`. `is_unsolvable` says that the search has run out of states.
    #[inline(never)]
    pub(crate) fn check_marked<'a, P: SearchProblem<State = S>>(
        &mut self,
        problem: &P,
        (expanded, count): (impl DoubleEndedIterator<Item = &'a S>, usize),
        is_unsolvable: bool,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt>
    where
        S: 'a,
    {
        let sampled = match is_unsolvable {
            _ if P::IS_RANK_CHECKED || problem.dense_len().is_none() || self.check_progress == PASSED => {
                return Ok(());
            }
            _ if cfg!(debug_assertions) => count,
            true => CHECKED_IF_UNSOLVABLE,
            false if count < MARKED_ONE_IN => return Ok(()),
            false => count / MARKED_ONE_IN,
        };
        let filled = expanded.rev().take(sampled).skip(self.check_progress.0).try_for_each(|state| {
            meter.tick()?;
            if let Place::New(opening) = self.locate(problem, state, &mut meter.memory)? {
                self.insert(problem, opening, (state.clone(), NO_PARENT, ()), meter)?;
            }
            self.check_progress.0 += 1;
            Ok(())
        });
        // Where memory is short, the sample is what fits.
        filled.or_else(Halt::unless_memory)?;
        self.check_progress.0 = sampled;
        self.check_latest(problem, meter)?;
        meter.release_bytes(self.tree.states().iter().map(|state| problem.heap_bytes(state)).sum());
        self.clear(&mut meter.memory);
        self.check_progress = PASSED;
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, L: Copy> LayerQueue<S, L> {
    /// Looks for two states with one dense index among those that are expanded, if there are marks.
    #[inline]
    pub(crate) fn check_marks(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        is_unsolvable: bool,
        meter: &mut Meter<'_, S>,
    ) -> Result<(), Halt> {
        let expanded = &self.table.states()[..self.layer.start];
        if self.is_marked(problem) {
            self.owners.check_marked(problem, (expanded.iter(), expanded.len()), is_unsolvable, meter)
        } else {
            Ok(())
        }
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
        if !self.is_forgetting() {
            return Ok(());
        }
        self.check_marks(problem, false, meter)?;
        let mut sample = StepSample::after(meter.stats.generated);
        self.table.states().iter().try_for_each(|state| sample.check((problem, problem), state, false, meter))
    }
}
