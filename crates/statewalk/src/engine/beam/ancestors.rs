//! The paths that lead to a beam's current layer. They share their beginnings, so they hold few states.

use super::candidates::Candidate;
use crate::meter::Memory;
use crate::outcome::{Halt, StopReason};
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, NO_PARENT};

/// Marks a state that is needed, until it has its new id.
const NEEDED: Id = 0;

struct Ancestor<S, C> {
    state: S,
    cost: C,
    estimate: C,
    parent: Id,
}

pub(super) struct Ancestors<S, C> {
    /// Parents come before their children.
    all: Vec<Ancestor<S, C>>,
    /// For each position in the current layer, its parent in `all`.
    parents: Vec<Id>,
    /// The state with the smallest estimate in the earlier layers. It stays even without descendants.
    nearest: Id,
    /// The size at which to drop the states whose descendants have died out.
    sweep_at: usize,
    new_ids: Vec<Id>,
}

impl<S, C: Cost> Ancestors<S, C> {
    pub(super) fn new() -> Self {
        Self { all: Vec::new(), parents: Vec::new(), nearest: NO_PARENT, sweep_at: 0, new_ids: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    /// The states before `position` of the current layer, back to a start, each with its cost and estimate.
    pub(super) fn of(&self, position: Id) -> impl Iterator<Item = (&S, C, C)> + Clone {
        self.back_from(self.parents.get(position as usize).copied().unwrap_or(NO_PARENT))
    }

    /// As `of`, from the state with the smallest estimate in the earlier layers.
    pub(super) fn nearest(&self) -> impl Iterator<Item = (&S, C, C)> + Clone {
        self.back_from(self.nearest)
    }

    fn back_from(&self, id: Id) -> impl Iterator<Item = (&S, C, C)> + Clone {
        std::iter::successors(self.all.get(id as usize), |it| self.all.get(it.parent as usize))
            .map(|it| (&it.state, it.cost, it.estimate))
    }

    /// Reserves all that `advance` needs for a next layer of `len` states, and capacity for the `expected` number in all.
    pub(super) fn reserve(&mut self, len: usize, expected: usize, memory: &mut Memory) -> Result<(), Halt> {
        let (additional, current) = (self.parents.len().min(len + 1), self.parents.len());
        if self.all.len() + current + len >= NO_PARENT as usize {
            return Err(Halt::stop(StopReason::Capacity));
        }
        self.new_ids.clear();
        let in_advance = expected.saturating_sub(self.all.len());
        memory.reserve(&mut self.all, additional.max(in_advance))?;
        memory.reserve(&mut self.parents, len)?;
        memory.reserve(&mut self.new_ids, current.max(self.all.len() + additional))
    }

    /// Notes the `parents` of the next layer, which are positions in the current one.
    pub(super) fn mark(&mut self, parents: impl Iterator<Item = Id>) {
        let current = self.parents.len();
        self.new_ids.resize(current, NO_PARENT);
        self.parents.extend(parents);
        for &parent in &self.parents[current..] {
            self.new_ids.get_mut(parent as usize).into_iter().for_each(|id| *id = NEEDED);
        }
    }

    /// After `mark`, takes those states of the current `layer` that have children, and makes the next layer current.
    /// `nearest` is the smallest estimate in `layer`, with its position.
    pub(super) fn advance(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        layer: impl Iterator<Item = Candidate<S, C>>,
        nearest: Option<(C, Id)>,
        memory: &mut Memory,
    ) {
        let known = self.all.get(self.nearest as usize).map(|it| it.estimate);
        let nearer =
            nearest.filter(|new| known.is_none_or(|known| new.0.precedes(known))).map(|new| new.1 as usize);
        nearer.into_iter().for_each(|position| self.new_ids[position] = NEEDED);
        layer.enumerate().for_each(|(position, Candidate { state, cost, data, .. })| {
            if self.new_ids[position] == NEEDED {
                self.new_ids[position] = self.all.len() as Id;
                self.all.push(Ancestor {
                    state,
                    cost,
                    estimate: data.estimate,
                    parent: self.parents[position],
                });
            } else {
                memory.release(problem.heap_bytes(&state));
            }
        });
        self.nearest = nearer.map_or(self.nearest, |position| self.new_ids[position]);
        self.parents.drain(..self.new_ids.len());
        self.parents.iter_mut().for_each(|parent| renumber(parent, &self.new_ids));
        if self.all.len() > self.sweep_at {
            self.sweep(problem, memory);
        }
    }

    /// Drops the states that lead to none of the current layer.
    fn sweep(&mut self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) {
        let Self { all, parents, nearest, new_ids, .. } = self;
        new_ids.clear();
        new_ids.resize(all.len(), NO_PARENT);
        let mark =
            |new_ids: &mut [Id], id: Id| new_ids.get_mut(id as usize).into_iter().for_each(|it| *it = NEEDED);
        parents.iter().chain([&*nearest]).for_each(|&id| mark(new_ids, id));
        for id in (0..all.len()).rev() {
            if new_ids[id] == NEEDED {
                mark(new_ids, all[id].parent);
            }
        }
        let (mut id, mut len) = (0, 0);
        all.retain_mut(|ancestor| {
            let stays = new_ids[id] == NEEDED;
            if stays {
                renumber(&mut ancestor.parent, new_ids);
                (new_ids[id], len) = (len, len + 1);
            } else {
                memory.release(problem.heap_bytes(&ancestor.state));
            }
            id += 1;
            stays
        });
        parents.iter_mut().chain([nearest]).for_each(|id| renumber(id, new_ids));
        self.sweep_at = self.all.len() + self.all.len() / 4 + self.parents.len() / 2;
    }

    pub(super) fn free(self, problem: &impl SearchProblem<State = S>, memory: &mut Memory) {
        memory.release(self.all.iter().map(|ancestor| problem.heap_bytes(&ancestor.state)).sum());
        memory.free(self.all);
        memory.free(self.parents);
        memory.free(self.new_ids);
    }
}

#[inline(always)]
fn renumber(id: &mut Id, new_ids: &[Id]) {
    *id = new_ids.get(*id as usize).copied().unwrap_or(NO_PARENT);
}
