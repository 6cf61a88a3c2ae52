//! Lazy traversals: iterators that expand a state only when the one after it is asked for.

use std::iter::FusedIterator;

use crate::engine::{BestFirst, ByCostAlone, DepthFirstWalk, Guide, Wavefront, ignore_action};
use crate::meter::Meter;
use crate::outcome::{Halt, Result};
use crate::problem::{NoDominance, SearchProblem};
use crate::store::LayerQueue;

/// Each state once, with its number of steps from the starts, nearest first. It expands a few dozen states ahead.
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
pub fn breadth_first<P: SearchProblem>(
    problem: &P,
) -> impl FusedIterator<Item = Result<(P::State, usize), Halt>> {
    let mut wavefront = Wavefront::<_, ()>::on(LayerQueue::new(problem));
    // `depth` is that of the states from `next` on.
    let (mut next, mut depth, mut is_layer_whole) = (0, 0, false);
    traverse(problem, move |meter| {
        while next == wavefront.queue.table.len() {
            depth += usize::from(is_layer_whole);
            let next_layer = wavefront.advance(problem, meter, |_| false)?;
            if next_layer == Some(0) {
                return Ok(None);
            }
            is_layer_whole = next_layer.is_some();
        }
        next += 1;
        Ok(Some((wavefront.queue.table.states()[next - 1].clone(), depth)))
    })
}

/// Each state once, in the order in which recursion would enter them, first successor first.
///
/// A fault in the problem, or a refusal of memory, is the last item.
pub fn depth_first<P: SearchProblem>(problem: &P) -> impl FusedIterator<Item = Result<P::State, Halt>> {
    let (mut walk, mut last) = (DepthFirstWalk::new(problem, NoDominance), None);
    traverse(problem, move |meter| {
        last.map_or(Ok(()), |last| walk.expand(problem, last, meter))?;
        last = walk.peek(problem, meter)?;
        Ok(last.map(|id| walk.tree().state(id).clone()))
    })
}

/// Each state once, with its cheapest cost from the starts, cheapest first.
///
/// A fault in the problem, a cost that overflows, or a refusal of memory is the last item.
pub fn cheapest_first<P: SearchProblem>(
    problem: &P,
) -> impl FusedIterator<Item = Result<(P::State, P::Cost), Halt>> {
    let (mut search, mut last) = (BestFirst::new(problem), None);
    traverse(problem, move |meter| {
        search.start(problem, &mut Guide::dijkstra(), meter)?;
        if let Some(last) = last {
            search.expand(problem, &mut Guide::dijkstra(), last, meter, ignore_action)?;
            search.close(last);
        }
        let Some(first) = search.peek::<ByCostAlone>(&mut meter.memory)? else {
            return search.check_none_is_lost(problem, meter).map(|()| None);
        };
        last = Some(first.id);
        Ok(Some((search.tree().state(first.id).clone(), first.priority)))
    })
}

/// The items that `step` gives, up to its first `None` or error.
fn traverse<'a, P: SearchProblem, T>(
    _problem: &'a P,
    mut step: impl FnMut(&mut Meter<'a, P::State>) -> Result<Option<T>>,
) -> impl FusedIterator<Item = Result<T>> {
    let (mut meter, mut has_failed) = (Meter::unlimited(), false);
    let next =
        move || (!has_failed).then(|| step(&mut meter))?.inspect_err(|_| has_failed = true).transpose();
    std::iter::from_fn(next).fuse()
}
