//! The paths that lead to a beam's current layer. They share their beginnings, so they hold few states.

use super::candidates::Candidate;
use crate::meter::Memory;
use crate::outcome::{Halt, Result, StopReason};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, NO_PARENT};

/// Marks a state that is needed, until it has its new id.
const NEEDED: Id = 0;

pub(super) struct Ancestors<P: SearchProblem> {
    /// Each with its parent, which comes before it.
    all: Vec<(P::State, Id)>,
    /// For each position in the current layer, its parent in `all`.
    parents: Vec<Id>,
    /// The state with the smallest estimate in the earlier layers. It stays even without descendants.
    nearest: Id,
    pub(super) least_estimate: Option<P::Cost>,
    /// The size at which to drop the states whose descendants have died out.
    sweep_at: usize,
    new_ids: Vec<Id>,
}

impl<P: SearchProblem> Ancestors<P> {
    pub(super) fn new() -> Self {
        let (all, parents, new_ids) = (Vec::new(), Vec::new(), Vec::new());
        Self { all, parents, nearest: NO_PARENT, least_estimate: None, sweep_at: 0, new_ids }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// The states before `position` of the current layer, back to a start.
    pub(super) fn of(&self, position: Id) -> impl Iterator<Item = &P::State> {
        self.back_from(self.parents.get(position as usize).copied().unwrap_or(NO_PARENT))
    }

    /// As `of`, from the state with the smallest estimate in the earlier layers.
    pub(super) fn nearest(&self) -> impl Iterator<Item = &P::State> {
        self.back_from(self.nearest)
    }

    fn back_from(&self, id: Id) -> impl Iterator<Item = &P::State> {
        std::iter::successors(self.all.get(id as usize), |it| self.all.get(it.1 as usize)).map(|it| &it.0)
    }

    /// Reserves all that `advance` needs for a next layer of `len` states, and capacity for the `expected` number in all.
    pub(super) fn reserve(&mut self, len: usize, expected: usize, memory: &mut Memory) -> Result {
        let (additional, current) = (self.parents.len().min(len + 1), self.parents.len());
        if self.all.len() + current + len >= NO_PARENT as usize {
            return Err(Halt::stop(StopReason::Capacity));
        }
        self.new_ids.clear();
        let in_advance = expected.saturating_sub(self.all.len());
        memory.reserve(&mut self.all, additional.max(in_advance))?;
        memory.reserve(&mut self.parents, len)?;
        memory.reserve(&mut self.new_ids, current.max(self.all.len() + additional))?;
        self.new_ids.resize(current, NO_PARENT);
        Ok(())
    }

    /// Notes the `parents` of a part of the next layer, which are positions in the current one.
    pub(super) fn mark(&mut self, parents: impl Iterator<Item = Id>) {
        for parent in parents {
            self.parents.push(parent);
            mark(&mut self.new_ids, parent);
        }
    }

    /// Keeps the state at `position` of the current layer, if no earlier one has so small an `estimate`.
    pub(super) fn mark_nearest(&mut self, (estimate, position): (P::Cost, Id)) -> Option<Id> {
        self.least_estimate.is_none_or(|least| estimate.precedes(least)).then(|| {
            self.least_estimate = Some(estimate);
            mark(&mut self.new_ids, position);
            position
        })
    }

    /// Empties a `part` of the current layer that begins at position `first`, and takes its states that are marked.
    pub(super) fn take(&mut self, problem: &P, part: &mut Vec<Candidate<P>>, first: Id, memory: &mut Memory) {
        for (position, Candidate { state, .. }) in (first as usize..).zip(part.drain(..)) {
            if self.new_ids[position] == NEEDED {
                self.new_ids[position] = self.all.len() as Id;
                self.all.push((state, self.parents[position]));
            } else {
                memory.release(problem.heap_bytes(&state));
            }
        }
    }

    /// Makes the next layer current, once all of this one is taken. `nearer` is from `mark_nearest`.
    pub(super) fn advance(&mut self, problem: &P, nearer: Option<Id>, memory: &mut Memory) {
        self.nearest = nearer.map_or(self.nearest, |position| self.new_ids[position as usize]);
        self.parents.drain(..self.new_ids.len());
        self.parents.iter_mut().for_each(|parent| renumber(parent, &self.new_ids));
        if self.all.len() > self.sweep_at {
            self.sweep(problem, memory);
        }
    }

    /// Drops the states that lead to none of the current layer.
    fn sweep(&mut self, problem: &P, memory: &mut Memory) {
        let Self { all, parents, nearest, new_ids, .. } = self;
        new_ids.clear();
        new_ids.resize(all.len(), NO_PARENT);
        parents.iter().chain([&*nearest]).for_each(|&id| mark(new_ids, id));
        for id in (0..all.len()).rev() {
            if new_ids[id] == NEEDED {
                mark(new_ids, all[id].1);
            }
        }
        let (mut id, mut len) = (0, 0);
        all.retain_mut(|(state, parent)| {
            let stays = new_ids[id] == NEEDED;
            if stays {
                renumber(parent, new_ids);
                (new_ids[id], len) = (len, len + 1);
            } else {
                memory.release(problem.heap_bytes(state));
            }
            id += 1;
            stays
        });
        parents.iter_mut().chain([nearest]).for_each(|id| renumber(id, new_ids));
        self.sweep_at = self.all.len() + self.all.len() / 4 + self.parents.len() / 2;
    }

    pub(super) fn free(self, problem: &P, memory: &mut Memory) {
        memory.release(self.all.iter().map(|(state, _)| problem.heap_bytes(state)).sum());
        memory.free(self.all);
        memory.free(self.parents);
        memory.free(self.new_ids);
    }
}

#[inline(always)]
fn mark(new_ids: &mut [Id], id: Id) {
    new_ids.get_mut(id as usize).into_iter().for_each(|it| *it = NEEDED);
}

#[inline(always)]
fn renumber(id: &mut Id, new_ids: &[Id]) {
    *id = new_ids.get(*id as usize).copied().unwrap_or(NO_PARENT);
}
