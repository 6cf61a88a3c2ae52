//! The expansion step for a run of states, with the counts kept in registers and handed to the meter at the end.
//! Counting each state by itself costs BFS on a dense problem a seventh more instructions.

use super::list;
use crate::engine::finish;
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::Over;
use crate::store::Unexpanded;

/// The front of a queue, up to the meter's next look. Each state that it gives must be expanded or skipped.
pub(crate) struct Front<'a, 'm, S> {
    states: &'a [S],
    first: &'a mut usize,
    meter: &'a mut Meter<'m, S>,
    next: usize,
    generated: usize,
    skipped: usize,
}

impl<'a, 'm, S> Front<'a, 'm, S> {
    /// There must be a state to expand.
    #[inline(always)]
    pub(crate) fn new((states, first): Unexpanded<'a, S>, meter: &'a mut Meter<'m, S>) -> Result<Self> {
        let states = &states[..states.len().min(first.saturating_add(meter.grant()?))];
        Ok(Self { states, next: *first, first, meter, generated: 0, skipped: 0 })
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(u32, &'a S)> {
        let state = self.states.get(self.next).filter(|_| self.meter.allows(self.generated))?;
        self.next += 1;
        Some(((self.next - 1) as u32, state))
    }

    #[inline(always)]
    pub(crate) fn skip(&mut self) {
        self.skipped += 1;
    }

    /// Gives `visit` each successor of `state`. If it fails, or calls `Meter::poll_soon`, this state is the last.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        problem: &impl Over<S>,
        state: &S,
        mut visit: impl FnMut(S, &mut Meter<'_, S>) -> Result,
    ) {
        self.generated += list(
            problem,
            state,
            self.meter,
            |_| false,
            #[inline(always)]
            move |_, next, _, meter| visit(next, meter),
        );
    }

    /// Counts the work, and takes the states off the queue. After a halt they stay, and are expanded again.
    #[inline(always)]
    pub(crate) fn finish(self) -> Result {
        self.meter.add_expanded(&self.states[*self.first..self.next], self.skipped);
        self.meter.add_generated(self.generated);
        finish(self.meter).map(|()| *self.first = self.next)
    }
}
