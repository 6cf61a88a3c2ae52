//! Generates the successors of several states before their turn, so that a large search waits for memory once for all
//! of them. Each state is still expanded and counted at its turn, so no order, count or limit changes.

use std::hash::Hash;

use crate::engine::{append_steps, finish};
use crate::meter::{Memory, Meter};
use crate::outcome::{Result, Stats};
use crate::problem::{Cost, Fits};
use crate::store::{Id, Node, Ring, Tree, hash_for};

/// A search with fewer states fits the processor's second cache, and gains nothing.
pub(super) const LARGE: usize = 1 << 13;
/// The most states in a batch, and about the most steps.
const PARENTS: usize = 96;
const STEPS: usize = 384;
/// A step's slot starts loading so many steps before its look-up, and the state in that slot so many. Spread out like
/// this, the waiting overlaps with the work on other steps.
const SLOT_LEAD: usize = 32;
const STATE_LEAD: usize = 12;
/// Better states may come first. After so many, the search has gone elsewhere, and what was generated is dropped.
const PATIENCE: u32 = 1024;

pub(super) struct Lookahead<S, A, C> {
    /// Each with the position of its first step. The next to be expanded is the last.
    parents: Vec<(Id, usize)>,
    /// The steps of those parents, and from `first` on those of the state that is being expanded.
    pub(super) steps: Vec<(A, S, C)>,
    pub(super) first: usize,
    /// Of the steps that were generated ahead, after `SLOT_LEAD` zeros, so that prefetching needs no test for the first steps.
    hashes: Vec<u32>,
    /// The expansions since the last of these parents.
    waited: u32,
}

impl<S: Clone + Eq + Hash, A, C: Cost> Lookahead<S, A, C> {
    pub(super) fn new() -> Self {
        Self { parents: Vec::new(), steps: Vec::new(), first: 0, hashes: Vec::new(), waited: 0 }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.parents.clear();
        self.steps.clear();
        self.first = 0;
    }

    /// Drops what was generated ahead, for a loop that makes no use of it.
    #[inline]
    pub(super) fn keep_only_current(&mut self) {
        if self.first != 0 {
            self.parents.clear();
            let len = self.steps.len() - self.first;
            for position in 0..len {
                self.steps.swap(position, self.first + position);
            }
            self.steps.truncate(len);
            self.first = 0;
        }
    }

    /// Whether it has the steps of `id` at hand. If so, that state is no goal and no dead end.
    #[inline(always)]
    pub(super) fn is_next(&self, id: Id) -> bool {
        matches!(self.parents.last(), Some(parent) if parent.0 == id)
    }

    /// The hashes of the current steps, after `take_next`, for `hash_at`.
    #[inline(always)]
    pub(super) fn hashes(&self) -> &[u32] {
        &self.hashes[self.first..]
    }

    /// Whether to `generate` now. Call it after each expansion, unless the next state `is_next`.
    #[inline(always)]
    pub(super) fn is_due(&mut self, tree: &Tree<S, Node<C>>) -> bool {
        self.waited += 1;
        while let Some(&(id, first)) = self.parents.last()
            && (self.waited > PATIENCE || !tree.record(id).is_open())
        {
            self.parents.pop();
            self.first = first;
        }
        self.parents.is_empty()
    }

    /// Generates the steps of `next` and of the states that follow it in `ring`, except goals and dead ends, and starts
    /// loading what their look-ups will read.
    #[inline(never)]
    pub(super) fn generate(
        &mut self,
        problem: &impl Fits<S, A, C>,
        tree: &Tree<S, Node<C>>,
        (next, ring): (Id, &mut Ring),
        meter: &mut Meter<'_, S>,
    ) -> Result {
        self.clear();
        self.waited = 0;
        // No further than the meter's next poll, so that slow code and a limit on expansions see no work in advance.
        let work = (meter.work_until_poll(), &meter.stats);
        let furthest = list_parents(&mut self.parents, (next, ring), work, &mut meter.memory)?;
        let (parents, steps) = (&mut self.parents[..], &mut self.steps);
        let kept = problem.run_beside(
            problem,
            #[inline(always)]
            |problem| {
                let (mut kept, mut position) = (0, furthest);
                while let Some(&(id, _)) = parents.get(position) {
                    let state = tree.state(id);
                    if tree.record(id).is_open() && !problem.is_goal(state) && !problem.is_dead_end(state) {
                        (parents[kept], kept) = ((id, steps.len()), kept + 1);
                        append_steps(problem, state, meter, steps);
                    }
                    position += 1;
                }
                kept
            },
        );
        self.parents.truncate(kept);
        let len = self.steps.len();
        if let Err(halt) = finish(meter).and_then(|()| fit_hashes(&mut self.hashes, len, &mut meter.memory)) {
            self.clear();
            return Err(halt);
        }
        // Without `zip`, which a user's crate would have to compile.
        let (mut hashes, mut steps) = (&mut self.hashes[SLOT_LEAD..][..len], &self.steps[..len]);
        while let ([hash, later_hashes @ ..], [step, later_steps @ ..]) = (hashes, steps) {
            (*hash, hashes, steps) = (hash_for(problem, &step.1), later_hashes, later_steps);
        }
        // The last steps are the first to be looked up.
        let last = &self.hashes[len..];
        tree.index.prefetch_probes(last);
        for &hash in &last[SLOT_LEAD - STATE_LEAD..] {
            tree.prefetch_match(hash);
        }
        self.first = len;
        Ok(())
    }

    /// Counts the expansion of `id`, which `is_next`, and makes its steps the current ones.
    #[inline(always)]
    pub(super) fn take_next(
        &mut self,
        tree: &Tree<S, Node<C>>,
        (id, cost): (Id, Option<C>),
        meter: &mut Meter<'_, S>,
    ) -> Result {
        meter.expand_at(tree.state(id), cost)?;
        (self.first, self.waited) = (self.parents.pop().unwrap_or((id, 0)).1, 0);
        meter.add_generated(self.steps.len() - self.first);
        Ok(())
    }
}

/// Lists `next` and as many of the states that follow it as `work` allows, backwards from the end of `parents`. Returns the
/// position of the furthest. Like `fit_hashes`, it is not generic, so that a user's crate need not compile it.
#[inline(never)]
fn list_parents(
    parents: &mut Vec<(Id, usize)>,
    (next, ring): (Id, &mut Ring),
    (work, stats): (usize, &Stats),
    memory: &mut Memory,
) -> Result<usize> {
    let steps_each = (stats.generated / stats.expanded.max(1)) as usize + 1;
    let count = PARENTS.min(STEPS / steps_each).min(work / (steps_each + 2));
    memory.reserve(parents, PARENTS)?;
    parents.resize(count, (next, 0));
    let later = count.saturating_sub(1);
    Ok(later - ring.upcoming(parents[..later].iter_mut().rev().map(|parent| &mut parent.0)))
}

/// Makes room for the hashes of so many `steps`.
#[inline(never)]
fn fit_hashes(hashes: &mut Vec<u32>, steps: usize, memory: &mut Memory) -> Result {
    memory.reserve(hashes, (SLOT_LEAD + steps).saturating_sub(hashes.len()))?;
    hashes.resize(SLOT_LEAD + steps, 0);
    Ok(())
}

/// The hash of the step at `position`, if `hashes` has it. It starts loading for the steps that come a little later.
#[inline(always)]
pub(super) fn hash_at<S, R>(hashes: &[u32], position: usize, tree: &Tree<S, R>) -> Option<u32> {
    let (hash, soon) = (*hashes.get(position + SLOT_LEAD)?, hashes[position + SLOT_LEAD - STATE_LEAD]);
    tree.index.prefetch_probe(hashes[position]);
    tree.prefetch_match(soon);
    Some(hash)
}
