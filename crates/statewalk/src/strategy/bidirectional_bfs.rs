//! Breadth-first search from both ends.

use crate::engine::{Wavefront, check_backward_part, check_both_sides};
use crate::meter::Meter;
use crate::outcome::{Guarantee, Path, Result, Verdict};
use crate::problem::{Backward, Reversible};
use crate::run::{Search, SearchStrategy};
use crate::store::{Id, LayerQueue, Link};

/// Breadth-first search from the starts and from the goals, until the two meet. It grows the side that has
/// fewer states, by a whole layer, and is right on directed graphs.
///
/// - **Guarantee:** [`FewestSteps`](Guarantee::FewestSteps).
/// - **Time and memory:** two searches of half the depth. If each state leads to b new ones, that is about
///   2·b^(d/2) states, against b^d for [`Bfs`](super::Bfs).
/// - **Choose it** when every step costs the same, the space grows quickly with depth, and goals are few.
///
/// ```
/// use statewalk::prelude::*;
///
/// /// From 1 to a target, by adding one or doubling.
/// struct Doubling { target: u32 }
/// # impl SearchProblem for Doubling {
/// #     type State = u32;
/// #     type Action = ();
/// #     type Cost = u32;
/// #     fn start(&self) -> u32 { 1 }
/// #     fn is_goal(&self, &n: &u32) -> bool { n == self.target }
/// #     fn successors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) { emit((), n + 1, 1); emit((), n * 2, 1) }
/// # }
///
/// impl Reversible for Doubling {
///     fn goals(&self, mut emit: impl FnMut(u32)) {
///         emit(self.target);
///     }
///
///     fn predecessors(&self, &n: &u32, mut emit: impl FnMut((), u32, u32)) {
///         if n > 0 { emit((), n - 1, 1) }
///         if n % 2 == 0 { emit((), n / 2, 1) }
///     }
/// }
///
/// let outcome = BidirectionalBfs::new().solve(&Doubling { target: 10 })?;
/// assert_eq!(outcome.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BidirectionalBfs {}

impl BidirectionalBfs {
    /// The strategy.
    pub fn new() -> Self {
        Self {}
    }

    refuse_dominance!(PrunesFromBothEnds);
}

impl<P: Reversible> SearchStrategy<P> for BidirectionalBfs {
    type Search = BidirectionalBfsSearch<P::State>;

    fn begin(&self, problem: &P) -> Self::Search {
        let sides = [(); 2].map(|()| Wavefront::on(LayerQueue::new(problem)));
        let (compared, growing) = ([0; 2], FORWARD);
        BidirectionalBfsSearch { sides, compared, growing, meeting: None, is_exhausted: false }
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub struct BidirectionalBfsSearch<S> {
    sides: [Wavefront<S, Link>; 2],
    /// How many states of each side have been looked for in the other.
    compared: [usize; 2],
    /// The side that is in the middle of a layer. The other has finished its last.
    growing: usize,
    meeting: Option<S>,
    /// Whether the growing side has run out of states.
    is_exhausted: bool,
}

impl<P: Reversible> Search<P> for BidirectionalBfsSearch<P::State> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        while self.meeting.is_none() && !self.is_exhausted {
            let next_layer = match self.growing {
                FORWARD => self.sides[FORWARD].advance(problem, meter, |state| problem.is_dead_end(state))?,
                _ => self.sides[BACKWARD].advance(&Backward(problem), meter, |_| false)?,
            };
            let sizes = self.sides.each_ref().map(|side| side.queue.table.len());
            meter.set_stored(sizes[FORWARD] + sizes[BACKWARD]);

            // The whole layers did not touch, so the first touch of this one is on a shortest path.
            let (grown, other) = (&self.sides[self.growing].queue, &self.sides[1 - self.growing].queue);
            let known = std::mem::replace(&mut self.compared[self.growing], sizes[self.growing]);
            self.meeting =
                grown.table.states()[known..].iter().find(|state| other.contains(problem, state)).cloned();
            match next_layer {
                Some(0) => self.is_exhausted = true,
                Some(_) => self.growing = if sizes[BACKWARD] < sizes[FORWARD] { BACKWARD } else { FORWARD },
                None => {}
            }
        }
        let is_exhausted = |side| self.is_exhausted && self.growing == side;
        self.sides[FORWARD].queue.check_marks(problem, is_exhausted(FORWARD), meter)?;
        self.sides[BACKWARD].queue.check_marks(&Backward(problem), is_exhausted(BACKWARD), meter)?;
        let [forward, backward] = self.sides.each_ref().map(|side| &side.queue.table);
        check_both_sides(problem, [forward.states(), backward.states()], false, meter)?;
        if self.is_exhausted {
            return Ok(Verdict::Unsolvable);
        }
        let [to_meeting, from_meeting] = [forward, backward].map(|tree| {
            let position = tree.states().iter().rposition(|state| Some(state) == self.meeting.as_ref());
            position.map(|id| id as Id).ok_or(crate::SearchError::BrokenPath)
        });
        let backward_part = backward.ancestry(from_meeting?);
        check_backward_part(problem, backward_part.clone(), false)?;
        let rest = Vec::from_iter(backward_part.skip(1));
        let path = Path::back_through(problem, rest.into_iter().rev().chain(forward.ancestry(to_meeting?)))?;
        Ok(Verdict::solved(path, Guarantee::FewestSteps))
    }
}
