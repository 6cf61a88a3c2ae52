//! Lazy traversals: iterators that expand a state only when the one after it is asked for.

use std::iter::FusedIterator;

use crate::engine::{BestFirst, ByCostAlone, DepthFirstWalk, Guide, Wavefront, ignore_action};
use crate::meter::Meter;
use crate::outcome::Halt;
use crate::problem::{NoDominance, SearchProblem};
use crate::store::{Id, LayerQueue};

/// Each state once, with its number of steps from the starts, nearest first.
///
/// A fault in the problem, or a refusal of memory, is the last item.
///
/// ```
/// use statewalk::{explore, prelude::*};
///
/// let endless = FnProblem::new(1, |&n| [n * 2, n * 3], |_| false);
/// let first: Vec<_> = explore::breadth_first(&endless).take(5).collect::<Result<_, _>>()?;
/// assert_eq!(first, [(1, 0), (2, 1), (3, 1), (4, 2), (6, 2)]);
/// # Ok::<(), statewalk::Halt>(())
/// ```
pub fn breadth_first<P: SearchProblem>(problem: &P) -> BreadthFirst<'_, P> {
    BreadthFirst {
        walker: Walker::new(problem),
        wavefront: Wavefront::on(LayerQueue::new(problem)),
        next: 0,
        depth: 0,
        is_layer_whole: false,
    }
}

/// Each state once, in the order in which recursion would enter them, first successor first.
///
/// A fault in the problem, or a refusal of memory, is the last item.
pub fn depth_first<P: SearchProblem>(problem: &P) -> DepthFirst<'_, P> {
    DepthFirst { walker: Walker::new(problem), walk: DepthFirstWalk::new(problem), last: None }
}

/// Each state once, with its cheapest cost from the starts, cheapest first.
///
/// A fault in the problem, a cost that overflows, or a refusal of memory is the last item.
pub fn cheapest_first<P: SearchProblem>(problem: &P) -> CheapestFirst<'_, P> {
    CheapestFirst { walker: Walker::new(problem), search: BestFirst::new(problem), last: None }
}

/// What the traversals share: they end for good at their first `None` or error.
struct Walker<'a, P: SearchProblem> {
    problem: &'a P,
    meter: Meter<'a, P::State>,
    has_ended: bool,
}

impl<'a, P: SearchProblem> Walker<'a, P> {
    fn new(problem: &'a P) -> Self {
        Self { problem, meter: Meter::unlimited(), has_ended: false }
    }

    fn step<T>(
        &mut self,
        step: impl FnOnce(&P, &mut Meter<'_, P::State>) -> Result<Option<T>, Halt>,
    ) -> Option<Result<T, Halt>> {
        let item = if self.has_ended { None } else { step(self.problem, &mut self.meter).transpose() };
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

/// The iterator of [`breadth_first`]. It expands a few dozen states ahead.
#[must_use]
pub struct BreadthFirst<'a, P: SearchProblem> {
    walker: Walker<'a, P>,
    wavefront: Wavefront<P::State, ()>,
    next: usize,
    /// Of the states from `next` on.
    depth: usize,
    is_layer_whole: bool,
}

impl<P: SearchProblem> Iterator for BreadthFirst<'_, P> {
    type Item = Result<(P::State, usize), Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walker.step(|problem, meter| {
            while self.next == self.wavefront.queue.table.len() {
                self.depth += usize::from(self.is_layer_whole);
                let next_layer = self.wavefront.advance(problem, meter, |_| false)?;
                if next_layer == Some(0) {
                    return Ok(None);
                }
                self.is_layer_whole = next_layer.is_some();
            }
            self.next += 1;
            Ok(Some((self.wavefront.queue.table.states()[self.next - 1].clone(), self.depth)))
        })
    }
}

/// The iterator of [`depth_first`].
#[must_use]
pub struct DepthFirst<'a, P: SearchProblem> {
    walker: Walker<'a, P>,
    walk: DepthFirstWalk<P::State, P::Action, P::Cost>,
    last: Option<Id>,
}

impl<P: SearchProblem> Iterator for DepthFirst<'_, P> {
    type Item = Result<P::State, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        self.walker.step(|problem, meter| {
            if let Some(last) = self.last {
                self.walk.expand(problem, &NoDominance, last, meter)?;
            }
            self.last = self.walk.peek(problem, &NoDominance, meter)?;
            Ok(self.last.map(|id| self.walk.tree().state(id).clone()))
        })
    }
}

/// The iterator of [`cheapest_first`].
#[must_use]
pub struct CheapestFirst<'a, P: SearchProblem> {
    walker: Walker<'a, P>,
    search: BestFirst<P::State, P::Action, P::Cost>,
    last: Option<Id>,
}

impl<P: SearchProblem> Iterator for CheapestFirst<'_, P> {
    type Item = Result<(P::State, P::Cost), Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        let search = &mut self.search;
        self.walker.step(|problem, meter| {
            search.start(problem, &mut Guide::dijkstra(), meter)?;
            if let Some(last) = self.last {
                search.expand(problem, &mut Guide::dijkstra(), last, meter, ignore_action)?;
                search.close(last);
            }
            let first = search.peek::<ByCostAlone>(&mut meter.memory)?;
            if first.is_none() {
                search.check_none_is_lost(problem, meter)?;
            }
            self.last = first.map(|entry| entry.id);
            Ok(first.map(|entry| (search.tree().state(entry.id).clone(), entry.priority)))
        })
    }
}

macro_rules! fused_and_debug {
    ($($traversal:ident)*) => {$(
        impl<P: SearchProblem> FusedIterator for $traversal<'_, P> {}

        opaque_debug!($traversal<'a, P> for 'a, P: SearchProblem);
    )*};
}

fused_and_debug!(BreadthFirst DepthFirst CheapestFirst);
