//! What each kind of search does in a round.

use statewalk::toolkit::Id;
use statewalk::{Guarantee, Halt, Meter, PathOf, SearchProblem};

use super::ending::Break;
use super::mail::{Outbox, Place};
use super::space::Space;
use crate::codec::Codec;
use crate::net::{Message, Status};

/// A kind of search, as one process sees it.
pub(crate) trait Part<P: SearchProblem> {
    const GUARANTEE: Guarantee;

    /// Tells this kind of search from the others.
    fn name(&self) -> &'static str;

    /// Stores the starts that this process owns.
    fn start(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt>;

    /// Stores the states in the bytes that a rank has sent. It never pauses.
    fn admit(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        mail: (usize, &[u8]),
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Break>;

    /// Expands states until `outbox` is full or none is due.
    fn expand(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        outbox: &mut Outbox,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt>;

    /// What the others must know at the end of a round.
    fn status(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Status, Halt>;

    /// Moves on to the next layer or cost, once no process is busy. Returns false if there is none.
    fn advance(
        &mut self,
        problem: &P,
        messages: &[Message],
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Break>;

    /// The goal that this process has found, and its parent.
    fn goal(&self) -> Option<(&P::State, Option<Place>)>;

    /// A stored state and its parent.
    fn link(&self, id: Id) -> (&P::State, Option<Place>);

    /// Compares the `plan` with the heuristic, if there is one.
    fn check(&self, _problem: &P, plan: PathOf<P>) -> Result<PathOf<P>, Halt> {
        Ok(plan)
    }

    /// A cost that no solution is below.
    fn lower_bound(&self) -> Option<P::Cost>;
}
