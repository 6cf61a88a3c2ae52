//! Breadth-first search and the counting of layers: all processes finish a layer before any begins the next.

use statewalk::toolkit::{self, Fronts, Id, LayerQueue};
use statewalk::{Guarantee, Halt, Meter, SearchProblem};

use super::ending::Break;
use super::mail::{Outbox, Place};
use super::part::Part;
use super::space::Space;
use crate::codec::{Codec, PortableCost};
use crate::net::{Message, Status};

/// What is kept with each state: its parent in a search for a goal, and nothing in a count.
pub(crate) trait Kept: Copy {
    const SEEKS_GOAL: bool;

    fn of(parent: Option<Place>) -> Self;
    fn parent(self) -> Option<Place>;
}

impl Kept for Option<Place> {
    const SEEKS_GOAL: bool = true;

    fn of(parent: Option<Place>) -> Self {
        parent
    }

    fn parent(self) -> Option<Place> {
        self
    }
}

impl Kept for () {
    const SEEKS_GOAL: bool = false;

    fn of(_: Option<Place>) {}

    fn parent(self) -> Option<Place> {
        None
    }
}

pub(crate) struct Wave<S, L> {
    name: &'static str,
    queue: LayerQueue<S, L>,
    /// By the number of steps.
    fronts: Fronts<S, usize>,
    goal: Option<(S, Option<Place>)>,
    /// The size of each whole layer, over all processes.
    pub(crate) counts: Vec<u64>,
}

impl<S, L> Wave<S, L> {
    pub(crate) fn new(name: &'static str, queue: LayerQueue<S, L>) -> Self {
        Self { name, queue, fronts: Fronts::default(), goal: None, counts: Vec::new() }
    }
}

impl<P: SearchProblem, L: Kept> Part<P> for Wave<P::State, L> {
    const GUARANTEE: Guarantee = Guarantee::FewestSteps;

    fn name(&self) -> &'static str {
        self.name
    }

    fn start(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        space.own_starts(meter, |start, meter| {
            if L::SEEKS_GOAL && space.problem.is_goal(&start) {
                self.goal.get_or_insert((start.clone(), None));
            }
            if L::SEEKS_GOAL && !space.admits(&mut self.fronts, &start, Some(0), meter)? {
                return Ok(());
            }
            self.queue.push(space.problem, start, L::of(None), meter)
        })
    }

    /// In a search for a goal, a state comes with its parent's id.
    fn admit(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        (sender, mut bytes): (usize, &[u8]),
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Break> {
        while let Some(state) = space.take(&mut bytes)? {
            let parent = if L::SEEKS_GOAL { Id::decode(&mut bytes) } else { None };
            if L::SEEKS_GOAL && !space.admits(&mut self.fronts, &state, Some(self.counts.len()), meter)? {
                continue;
            }
            self.queue.push(
                space.problem,
                state,
                L::of(parent.map(|id| Place { rank: sender as u8, id })),
                meter,
            )?;
        }
        Ok(())
    }

    fn expand(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        outbox: &mut Outbox,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let (problem, mut scratch) = (space.problem, Vec::new());
        while let Some((id, state)) = self.queue.front().filter(|_| self.goal.is_none() && !outbox.is_full())
        {
            if L::SEEKS_GOAL && space.skips(&mut self.fronts, id, state) {
                meter.tick()?;
            } else {
                toolkit::expand(problem, state, meter, |_, next, _, meter| {
                    if L::SEEKS_GOAL && problem.is_goal(&next) {
                        self.goal = Some((next, Some(Place { rank: space.rank as u8, id })));
                        return Ok(());
                    }
                    let add_parent = |out: &mut Vec<u8>| {
                        if L::SEEKS_GOAL {
                            id.encode(out)
                        }
                    };
                    outbox.post(space.address(&next, &mut scratch), add_parent, meter)
                })?;
            }
            self.queue.pop();
        }
        Ok(())
    }

    fn status(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Status, Halt> {
        let next_layer = self.queue.next_len(problem, meter)? as u64;
        Ok(Status { is_busy: self.queue.front().is_some(), next_layer, ..Status::default() })
    }

    fn advance(
        &mut self,
        problem: &P,
        messages: &[Message],
        meter: &mut Meter<'_, P::State>,
    ) -> Result<bool, Break> {
        let count = messages.iter().map(|message| message.status.next_layer).sum();
        // The count comes first, so that a process that is halted in the check reports the layers that the others do.
        if count > 0 {
            meter.reserve(&mut self.counts, 1)?;
            self.counts.push(count);
        }
        self.queue.check_layer(problem, meter)?;
        if count > 0 {
            self.queue.begin_layer(problem, meter);
        }
        Ok(count > 0)
    }

    fn goal(&self) -> Option<(&P::State, Option<Place>)> {
        self.goal.as_ref().map(|(state, parent)| (state, *parent))
    }

    fn link(&self, id: Id) -> (&P::State, Option<Place>) {
        let (state, kept) = self.queue.get(id);
        (state, kept.parent())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }
}
