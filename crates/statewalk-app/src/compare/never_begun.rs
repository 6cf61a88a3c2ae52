//! The stand-in for a strategy whose tables were stopped by a limit, so that it gets a row like any that stops.

use statewalk::{Halt, Meter, Search, SearchProblem, SearchStrategy, StopReason, Verdict};

#[derive(Clone, Copy)]
pub(super) struct NeverBegun(pub(super) StopReason);

impl<P: SearchProblem> SearchStrategy<P> for NeverBegun {
    type Search = Self;

    fn begin(&self, _: &P) -> Self {
        *self
    }
}

impl<P: SearchProblem> Search<P> for NeverBegun {
    fn advance(&mut self, _: &P, _: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        Err(Halt::stop(self.0))
    }
}
