//! BFS on keys: the search for a goal, and then for the path to it.

use super::{KeyedSearch, Phase, Task, Trace, check_key};
use crate::meter::{LONG_WORK, Meter};
use crate::outcome::{Found, Path, Result};
use crate::problem::SearchProblem;
use crate::store::layers::{Closing, Lane, Spill};

#[cfg_attr(not(feature = "files"), allow(unreachable_pub, reason = "it is the search of `SpilledBfs`"))]
pub struct KeyedBfs {
    search: KeyedSearch,
    lane: Lane,
    trace: Option<Trace>,
}

impl KeyedBfs {
    pub(crate) fn new<P: SearchProblem>(problem: &P, spill: Option<Spill>) -> Self {
        let search = KeyedSearch::new(problem, Task { seeks_goal: true, spill, ..Task::default() }, 1);
        Self { search, lane: Lane::default(), trace: None }
    }

    /// Takes over the next layer from a search in a table. None of its `states` may be a goal. After a halt the search is
    /// of no use. `done` counts the work of all layers.
    pub(super) fn add_layer<P: SearchProblem>(
        &mut self,
        problem: &P,
        states: &mut dyn Iterator<Item = P::State>,
        done: &mut usize,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        let Self { search: KeyedSearch { store, phase, .. }, lane, .. } = self;
        let batch_len = store.batch_len(&meter.memory);
        for state in states {
            *done += 1;
            meter.keep_watch(*done)?;
            if lane.waiting(P::KEY_BITS) >= batch_len {
                store.absorb(lane, &mut meter.memory)?;
            }
            lane.push(check_key(problem, &state)?, P::KEY_BITS, &mut meter.memory)?;
        }
        store.finish(lane, &mut meter.memory)?;
        while matches!(store.close(&mut meter.memory)?, Closing::Busy) {
            *done = (*done + 1) | (LONG_WORK - 1);
            meter.keep_watch(*done)?;
        }
        *phase = Phase::Opening;
        Ok(())
    }

    /// Searches until it has the path to a goal, or has seen all states.
    pub(crate) fn find_plan<P: SearchProblem>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Found<P> {
        let Self { search, lane, trace } = self;
        search.advance(problem, meter, |search, meter| search.expand::<true, P>(problem, lane, meter))?;
        let path = search.goal.get().map(|&(goal, parent)| {
            let trail = || [goal].into_iter().chain(parent).collect();
            let trace = trace.get_or_insert_with(|| Trace::new(trail(), search.depth()));
            Path::through(problem, trace.states(problem, &search.store, meter)?)
        });
        let path = path.transpose()?;
        search.store.remove_files().map(|()| path)
    }
}
