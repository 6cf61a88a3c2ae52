//! The store that 0-1 BFS changes to, once a problem's dense index repays it: a byte for each index.
//!
//! Only two costs are ever queued, so a byte tells all about a state but its id. A state that gets cheaper
//! is therefore stored again, which can happen once.

use super::dense::{allowed_from, repaid_from};
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::SearchProblem;
use crate::store::{checked_index, out_of_range};

const UNSEEN: u8 = 0;
const EXPANDED: u8 = 1;
/// Plus one for an odd cost.
const QUEUED: u8 = 2;

pub(crate) struct CostMarks(Vec<u8>);

impl CostMarks {
    /// The number of stored states from which to make the marks. Storing a state twice must be cheap.
    pub(crate) fn repaid_from<P: SearchProblem>(problem: &P) -> Option<usize> {
        problem.dense_len().filter(|_| !std::mem::needs_drop::<P::State>()).map(repaid_from)
    }

    /// The number of stored states from which the marks take little more memory than hashing.
    pub(crate) fn allowed_from<P: SearchProblem>(problem: &P, memory: &Memory) -> usize {
        allowed_from(problem.dense_len().unwrap_or(0), memory)
    }

    /// The marks of `known` states, each with its cost if it is still queued.
    pub(crate) fn of<'a, P: SearchProblem<State: 'a>>(
        problem: &P,
        known: impl Iterator<Item = (&'a P::State, Option<u32>)>,
        memory: &mut Memory,
    ) -> Result<Self> {
        let mut marks = memory.zeroed(problem.dense_len().unwrap_or(0))?;
        for (state, cost) in known {
            let index = checked_index(problem, state, marks.len())?;
            marks[index] = cost.map_or(EXPANDED, queued_at);
        }
        Ok(Self(marks))
    }

    #[inline(always)]
    pub(crate) fn at(&mut self, index: usize) -> Result<Mark<'_>> {
        let len = self.0.len();
        self.0.get_mut(index).map(Mark).ok_or_else(|| out_of_range(index, len))
    }
}

pub(crate) struct Mark<'a>(&'a mut u8);

impl Mark<'_> {
    #[inline(always)]
    pub(crate) fn is_expanded(&self) -> bool {
        *self.0 == EXPANDED
    }

    /// Whether a `step` from the front of the queue, which is at `cost`, is the best path here so far.
    #[inline(always)]
    pub(crate) fn is_improved_by(&self, cost: u32, step: u32) -> bool {
        *self.0 == UNSEEN || (step == 0 && *self.0 == queued_at(cost + 1))
    }

    #[inline(always)]
    pub(crate) fn set_queued(self, cost: u32) {
        *self.0 = queued_at(cost);
    }

    #[inline(always)]
    pub(crate) fn set_expanded(self) {
        *self.0 = EXPANDED;
    }
}

#[inline(always)]
fn queued_at(cost: u32) -> u8 {
    QUEUED + (cost % 2) as u8
}
