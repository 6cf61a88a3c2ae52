//! Breadth-first expansion, one layer at a time.

mod short;

use std::hash::Hash;

pub(crate) use short::{BreadthFirst, BreadthFirstOf};

use crate::engine::{Front, starts};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{Over, SearchProblem};
use crate::store::{Batch, Id, LayerQueue, Link, NO_PARENT, NextLayer, Unexpanded};

/// What is kept with each state: its parent, or nothing.
pub(crate) trait ParentLink: Copy {
    fn child_of(parent: Id) -> Self;
}

impl ParentLink for Link {
    #[inline(always)]
    fn child_of(parent: Id) -> Self {
        Self { parent, record: () }
    }
}

impl ParentLink for () {
    #[inline(always)]
    fn child_of(_: Id) {}
}

/// Expands `states`, except those that `skip` accepts, until `next_layer` is full or the meter must look.
#[inline(never)]
pub(crate) fn expand_layer<P: SearchProblem, L: ParentLink>(
    problem: &P,
    states: Unexpanded<'_, P::State>,
    mut next_layer: impl NextLayer<P, L>,
    meter: &mut Meter<'_, P::State>,
    skip: impl Fn(&P::State) -> bool,
) -> Result {
    if !next_layer.can_serve(problem) {
        return Ok(());
    }
    let mut front = Front::new(states, meter)?;
    while !next_layer.is_full()
        && let Some((id, state)) = front.pop()
    {
        if skip(state) {
            front.skip();
            continue;
        }
        front.expand(
            problem,
            state,
            #[inline(always)]
            |next, meter| next_layer.add(problem, (next, L::child_of(id)), meter, |_, _| {}),
        );
    }
    front.finish()
}

pub(crate) struct Wavefront<S, L> {
    pub(crate) queue: LayerQueue<S, L>,
    is_started: bool,
}

impl<S: Clone + Eq + Hash, L: ParentLink> Wavefront<S, L> {
    /// A wavefront whose first `advance` stores the starts.
    pub(crate) fn on(queue: LayerQueue<S, L>) -> Self {
        Self { queue, is_started: false }
    }

    /// Expands a batch of the current layer, except states that `skip` accepts, and stores the new
    /// successors. Once the layer is done, it returns the size of the next, which becomes current.
    #[inline]
    pub(crate) fn advance(
        &mut self,
        problem: &impl Over<S>,
        meter: &mut Meter<'_, S>,
        skip: impl Fn(&S) -> bool,
    ) -> Result<Option<usize>> {
        let queue = &mut self.queue;
        if !self.is_started {
            starts(problem, meter, |start, meter| queue.push(problem, start, L::child_of(NO_PARENT), meter))?;
            self.is_started = true;
        }
        // Up to the end of the batch, wherever the meter looks, so that the timing changes no count.
        while !queue.batch_is_done(problem) {
            match queue.batch(problem) {
                Batch::Usual(states, next_layer) => expand_layer(problem, states, next_layer, meter, &skip)?,
                Batch::Bytes(states, next_layer) => expand_layer(problem, states, next_layer, meter, &skip)?,
                Batch::Bits(states, next_layer) => expand_layer(problem, states, next_layer, meter, &skip)?,
            }
        }
        let next_len = queue.next_len(problem, meter)?;
        if queue.front().is_some() {
            return Ok(None);
        }
        queue.check_layer(problem, meter)?;
        queue.begin_layer(problem, meter);
        Ok(Some(next_len))
    }
}
