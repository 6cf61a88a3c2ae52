//! Breadth-first search on keys, a layer at a time, for layer counts and for BFS. The [`LayerStore`] picks the storage.

mod checks;
mod handover;
mod plan;
mod trace;

use std::sync::OnceLock;

pub(crate) use checks::{check_key, leads_to};
use checks::{check_steps, fingerprint, layer_digest, state_of};
pub(crate) use handover::Stage;
pub(crate) use plan::KeyedBfs;
pub(crate) use trace::Trace;

use crate::engine::{expand, starts};
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{SearchProblem, key_bound};
use crate::store::layers::{Closing, Folder, Lane, LayerStore, Shape, Spill, prefetch_key};

/// Unpacking a key is often a long chain of arithmetic, and several in a row overlap.
const UNPACKED_TOGETHER: usize = 16;

/// What a search on keys is asked to do.
#[derive(Default)]
pub(crate) struct Task {
    /// It skips dead ends, and ends at the first goal.
    pub(crate) seeks_goal: bool,
    pub(crate) is_undirected: bool,
    pub(crate) max_depth: Option<usize>,
    /// How many keys of the last layer to remember.
    pub(crate) farthest: usize,
    pub(crate) spill: Option<Spill>,
}

pub(crate) struct KeyedSearch {
    pub(crate) store: LayerStore,
    task: Task,
    phase: Phase,
    pub(crate) farthest: Vec<u128>,
    /// The key of a goal, and that of its parent in the current layer unless it is a start.
    pub(crate) goal: OnceLock<(u128, Option<u128>)>,
    /// The depth of the last layer that an earlier run had saved.
    resumed_from: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    /// A new layer is current.
    Arrived,
    /// It is saved, if there is a folder.
    Committed,
    Opening,
    Expanding,
    Closing,
    Exhausted,
}

impl KeyedSearch {
    pub(crate) fn new<P: SearchProblem>(problem: &P, task: Task, lanes: usize) -> Self {
        let (is_undirected, needs_paths) = (task.is_undirected, task.seeks_goal || task.farthest > 0);
        let (key_bits, largest_key) = (P::KEY_BITS, key_bound(problem));
        let shape = Shape { key_bits, largest_key, is_undirected, needs_paths, lanes };
        let (store, goal) = (LayerStore::new(shape), OnceLock::new());
        Self { store, task, phase: Phase::Starting, farthest: Vec::new(), goal, resumed_from: None }
    }

    pub(crate) fn is_exhausted(&self) -> bool {
        self.phase == Phase::Exhausted
    }

    /// The size of each whole layer, and `resumed_from`.
    pub(crate) fn into_counts(mut self) -> (Vec<u64>, Option<usize>) {
        // A saved layer does not count until it has passed its checks.
        if self.phase == Phase::Arrived && self.resumed_from == Some(self.depth()) {
            self.resumed_from = self.depth().checked_sub(1);
            self.store.counts.pop();
        }
        (self.store.counts, self.resumed_from)
    }

    /// Searches until it has a goal, the deepest layer that is asked for, or all layers. `pass` runs
    /// [`expand`](Self::expand) to its end for each lane.
    pub(crate) fn advance<P: SearchProblem>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
        mut pass: impl FnMut(&Self, &mut Meter<'_, P::State>) -> Result,
    ) -> Result {
        while self.goal.get().is_none() {
            meter.stats.storage = self.store.storage();
            meter.stats.stored = meter.stats.stored.max(self.store.stored());
            self.phase = match self.phase {
                Phase::Starting => self.start(problem, meter)?,
                Phase::Arrived => {
                    if let Some(layer) =
                        self.store.layer(self.depth()).filter(|_| self.store.folder.is_some())
                    {
                        self.store.commit(layer_digest(problem, layer, self.task.seeks_goal, meter)?)?;
                    }
                    self.farthest = self.store.first_keys(self.task.farthest)?;
                    Phase::Committed
                }
                Phase::Committed if self.task.max_depth == Some(self.depth()) => break,
                Phase::Committed => self.take_saved(meter)?.unwrap_or(Phase::Opening),
                Phase::Opening if self.store.open(&mut meter.memory)? => Phase::Expanding,
                Phase::Opening => breathe(meter).map(|()| Phase::Opening)?,
                Phase::Expanding => pass(self, meter).map(|()| Phase::Closing)?,
                Phase::Closing => match self.store.close(&mut meter.memory)? {
                    Closing::Busy => breathe(meter).map(|()| Phase::Closing)?,
                    Closing::Unfinished => Phase::Expanding,
                    Closing::Layer => Phase::Arrived,
                    Closing::Exhausted => Phase::Exhausted,
                },
                Phase::Exhausted => break,
            };
        }
        Ok(())
    }

    /// The depth of the current layer.
    pub(crate) fn depth(&self) -> usize {
        self.store.counts.len().saturating_sub(1)
    }

    fn take_saved<S>(&mut self, meter: &mut Meter<'_, S>) -> Result<Option<Phase>> {
        breathe(meter)?;
        Ok(self.store.take_saved(&mut meter.memory)?.then(|| {
            self.resumed_from = Some(self.depth());
            Phase::Arrived
        }))
    }

    fn start<P: SearchProblem>(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Phase> {
        if let Some(spill) = self.task.spill.as_ref().filter(|_| self.store.folder.is_none()) {
            let fingerprint = fingerprint(problem, &spill.version, self.task.seeks_goal, meter)?;
            self.store.folder = Some(Folder::open(&spill.folder, fingerprint)?);
            meter.stats.storage = self.store.storage();
        }
        if let Some(phase) = self.take_saved(meter)? {
            return Ok(phase);
        }
        let (mut lane, batch_len) = (Lane::default(), self.store.batch_len(&meter.memory));
        let listed = starts(problem, meter, |start, meter| {
            let key = check_key(problem, &start)?;
            if self.task.seeks_goal && problem.is_goal(&start) {
                self.goal.get_or_init(|| (key, None));
            }
            if lane.waiting(P::KEY_BITS) >= batch_len {
                self.store.absorb(&mut lane, &mut meter.memory)?;
            }
            lane.push(key, P::KEY_BITS, &mut meter.memory)
        });
        let stored = listed.and_then(|()| self.store.finish(&mut lane, &mut meter.memory));
        lane.free(&mut meter.memory);
        stored.map(|()| Phase::Closing)
    }

    /// Expands keys of the current layer until the store has no more for `lane`, or interrupts it. It can go on after a halt.
    pub(crate) fn expand<const SEEKS_GOAL: bool, P: SearchProblem>(
        &self,
        problem: &P,
        lane: &mut Lane,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        beside!(problem, self.expand_lane::<SEEKS_GOAL, P>(problem, lane, meter))
    }

    #[inline(always)]
    fn expand_lane<const SEEKS_GOAL: bool, P: SearchProblem>(
        &self,
        problem: &P,
        lane: &mut Lane,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        let (store, mut states) = (&self.store, Vec::with_capacity(UNPACKED_TOGETHER));
        let (largest, batch_len) = (store.shape.largest_key, store.batch_len(&meter.memory));
        let words = store.bitmap_words();
        loop {
            if lane.expanded == lane.parents.len() {
                if !store.deal(lane, &mut meter.memory)? {
                    return store.finish(lane, &mut meter.memory);
                }
                meter.tick()?;
            }
            for &key in lane.parents[lane.expanded..].iter().take(UNPACKED_TOGETHER) {
                states.push(state_of(problem, key)?);
            }
            for state in &states {
                if lane.waiting(P::KEY_BITS) >= batch_len {
                    store.absorb(lane, &mut meter.memory)?;
                    if store.interrupts_lane() {
                        return Ok(());
                    }
                }
                if SEEKS_GOAL && problem.is_dead_end(state) {
                    meter.tick()?;
                    lane.expanded += 1;
                    continue;
                }
                let successors = &mut *lane;
                expand(
                    problem,
                    state,
                    meter,
                    #[inline(always)]
                    move |_, next, _, meter| {
                        let key = problem.state_key(&next);
                        if key > largest || (SEEKS_GOAL && problem.is_goal(&next)) {
                            return self.note_goal(problem, next, successors);
                        }
                        prefetch_key(words, key);
                        successors.push(key, P::KEY_BITS, &mut meter.memory)
                    },
                )?;
                if SEEKS_GOAL && self.goal.get().is_some() {
                    return Ok(());
                }
                lane.until_check = match lane.until_check.checked_sub(1) {
                    Some(left) => left,
                    None => check_steps(problem, state, store, meter)?,
                };
                lane.expanded += 1;
            }
            states.clear();
        }
    }

    /// For a successor that is a goal, unless its key is false.
    #[cold]
    #[inline(never)]
    fn note_goal<P: SearchProblem>(&self, problem: &P, goal: P::State, lane: &Lane) -> Result {
        let key = check_key(problem, &goal)?;
        self.goal.get_or_init(|| (key, Some(lane.parents[lane.expanded])));
        Ok(())
    }
}

/// Polls the limits in work that expands nothing. Once the expansions are used up, a pause would end the search, and
/// whether the last layer is whole would depend on the clock.
fn breathe<S>(meter: &mut Meter<'_, S>) -> Result {
    let is_spent = meter.expansions_left() == 0;
    meter.poll().or_else(|halt| if halt.is_pause() && is_spent { Ok(()) } else { Err(halt) })
}
