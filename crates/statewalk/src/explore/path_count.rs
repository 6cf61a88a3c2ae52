//! Counts all paths to a goal in an acyclic space: a state has as many as its successors have together.

use super::best_paths::PathCount;
use super::numbering::Numbering;
use super::{Exploration, Explorer};
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::{Cost, SearchProblem};
use crate::store::Id;

impl<P: SearchProblem> Explorer<'_, P> {
    /// Counts every path from a start to a goal, whatever it costs, in time linear in the space. It finds `None` if
    /// it was stopped.
    ///
    /// A path ends at the first goal that it reaches, though with [rewards](crate::Reward) it may also go on. Parallel
    /// steps make different paths. It does not look beyond a [dead end](SearchProblem::is_dead_end).
    ///
    /// ```
    /// use statewalk::explore::{Explorer, PathCount};
    /// use statewalk::prelude::*;
    ///
    /// let stairs = FnProblem::new(0, |&n| [n + 1, n + 2].into_iter().filter(|&n| n <= 10), |&n| n == 10);
    /// assert_eq!(Explorer::new(&stairs).count_paths()?.into_found(), Some(PathCount::Exactly(89)));
    /// # Ok::<(), SearchError>(())
    /// ```
    ///
    /// # Errors
    /// [`Cycle`](SearchError::Cycle) if it meets one, even one that leads to no goal. Also if a cost is invalid or
    /// a dense index is out of range.
    pub fn count_paths(self) -> Result<Exploration<Option<PathCount>>, SearchError> {
        let problem = self.problem;
        let (states, trail, waiting) = (Numbering::new(problem), Vec::new(), Vec::new());
        let counter = Counter { states, trail, waiting, next_start: 0, total: Some(0) };
        let exploration = self.run(counter, |counter, meter| counter.advance(problem, meter))?;
        let is_complete = exploration.is_complete();
        Ok(exploration
            .map(|counter| is_complete.then(|| counter.total.map_or(PathCount::TooMany, PathCount::Exactly))))
    }
}

/// `None` once it has overflowed.
type Count = Option<u128>;

#[derive(Clone, Copy, Default)]
enum Mark {
    #[default]
    New,
    OnTrail,
    Counted(Count),
}

/// A state whose paths are being counted.
struct Frame {
    id: Id,
    so_far: Count,
    /// Where its successors begin in `waiting`.
    first_waiting: usize,
}

struct Counter<P: SearchProblem> {
    states: Numbering<P, Mark>,
    trail: Vec<Frame>,
    /// The successors of the trail's states that are not yet added to their counts.
    waiting: Vec<Id>,
    next_start: Id,
    total: Count,
}

impl<P: SearchProblem> Counter<P> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        while self.next_start < self.states.starts(problem, meter)? {
            meter.tick()?;
            if let Some(frame) = self.trail.pop_if(|frame| frame.first_waiting == self.waiting.len()) {
                *self.states.record_mut(frame.id) = Mark::Counted(frame.so_far);
                continue;
            }
            let id = self.waiting.last().copied().unwrap_or(self.next_start);
            match *self.states.record(id) {
                Mark::New => self.enter(problem, id, meter)?,
                Mark::OnTrail => return Err(SearchError::Cycle.into()),
                Mark::Counted(count) => self.add(count),
            }
        }
        Ok(())
    }

    fn enter(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let (is_goal, first_waiting) = (problem.is_goal(self.states.state(id)), self.waiting.len());
        if (!is_goal || P::Cost::IS_REWARD) && !problem.is_dead_end(self.states.state(id)) {
            self.states.expand(problem, id, meter, |_, (to, _), _, meter| {
                meter.memory.push(&mut self.waiting, to)
            })?;
        }
        *self.states.record_mut(id) = Mark::OnTrail;
        meter.memory.push(&mut self.trail, Frame { id, so_far: Some(is_goal.into()), first_waiting })
    }

    /// Adds the count of the last waiting successor to its parent's, or that of the next start to the total.
    fn add(&mut self, count: Count) {
        let sum = if let Some(parent) = self.trail.last_mut() {
            self.waiting.pop();
            &mut parent.so_far
        } else {
            self.next_start += 1;
            &mut self.total
        };
        *sum = sum.zip(count).and_then(|(sum, count)| sum.checked_add(count));
    }
}
