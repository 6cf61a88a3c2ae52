//! Finding the path to a key, in layers that record no parents.
//!
//! A parent is first sought among a state's own successors, which is quick, and works wherever a step can be undone.
//! Otherwise the layer before is expanded again, until one of its states leads there.

use super::breathe;
use super::checks::{leads_to, state_of};
use crate::engine::finish;
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::{SearchProblem, key_bound};
use crate::store::layers::{Cursor, LayerStore, SortedKeys};

pub(crate) struct Trace {
    /// The path so far, from its end.
    trail: Vec<u128>,
    /// The depth of the last key of the trail.
    depth: usize,
    scan: Scan,
}

/// The search for one parent.
#[derive(Default)]
struct Scan {
    /// The successors that also lead back, in rising order, once they are listed.
    neighbours: Option<Vec<u128>>,
    cursor: Cursor,
    /// The keys of the latest block that are still to be expanded.
    keys: Vec<u128>,
}

impl Trace {
    /// `trail` leads backwards to a key at `depth`.
    pub(crate) fn new(trail: Vec<u128>, depth: usize) -> Self {
        Self { trail, depth, scan: Scan::default() }
    }

    /// The states of the path, from a start. It can go on after a halt, and gives them again when it is called again.
    pub(crate) fn states<P: SearchProblem>(
        &mut self,
        problem: &P,
        store: &LayerStore,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Vec<P::State>> {
        while let (Some(depth), Some(&child)) = (self.depth.checked_sub(1), self.trail.last()) {
            let child = state_of(problem, child)?;
            if self.scan.neighbours.is_none() {
                let neighbours = neighbours(problem, &child);
                self.scan.neighbours = finish(meter).map(|()| Some(neighbours))?;
            }
            let parent = match store.layer(depth) {
                Some(layer) => self.scan.parent_in(problem, layer, &child, meter)?,
                None => {
                    self.scan.neighbours.iter().flatten().copied().find(|&key| store.marks_at(key, depth))
                }
            };
            self.trail.push(parent.ok_or(SearchError::BrokenPath)?);
            (self.depth, self.scan) = (depth, Scan::default());
            breathe(meter)?;
        }
        self.trail.iter().rev().map(|&key| state_of(problem, key)).collect()
    }
}

fn neighbours<P: SearchProblem>(problem: &P, state: &P::State) -> Vec<u128> {
    let mut successors = Vec::new();
    problem.successors(state, |_, next, _| successors.push(next));
    let both_ways = successors.iter().filter(|next| leads_to(problem, next, state));
    let mut keys: Vec<_> = both_ways.map(|next| problem.state_key(next)).collect();
    keys.retain(|&key| key <= key_bound(problem));
    keys.sort_unstable();
    keys
}

impl Scan {
    fn parent_in<P: SearchProblem>(
        &mut self,
        problem: &P,
        layer: &SortedKeys,
        child: &P::State,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<u128>> {
        let Self { neighbours, cursor, keys } = self;
        let neighbours = neighbours.get_or_insert_default();
        while let Some(&highest) = neighbours.last() {
            let has_block = layer.read(cursor, keys)?;
            if let Some(&parent) = neighbours.iter().find(|key| keys.binary_search(key).is_ok()) {
                return Ok(Some(parent));
            } else if !has_block || keys.last() > Some(&highest) {
                (*cursor, *neighbours, *keys) = Default::default();
            }
            breathe(meter)?;
        }
        while !keys.is_empty() || layer.read(cursor, keys)? {
            while let Some(&key) = keys.last() {
                if leads_to(problem, &state_of(problem, key)?, child) {
                    return Ok(Some(key));
                }
                finish(meter)?;
                keys.pop();
                if meter.tick().is_err() {
                    breathe(meter)?;
                }
            }
        }
        Ok(None)
    }
}
