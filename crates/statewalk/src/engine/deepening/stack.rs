//! What a depth-first search holds: its path, and the siblings of each state on it.

use std::ops::Range;

use crate::meter::Memory;
use crate::outcome::{Path, PathOf, Result};
use crate::problem::{Cost, Fits, Over};

/// One more than the index of a node, or 0 for none. So a truncation to `len` keeps the links up to `len`.
pub(super) type Position = usize;

/// A state within the bound.
#[derive(Clone)]
pub(super) struct Frame<S, A, C, D> {
    pub(super) state: S,
    /// `None` for a start.
    pub(super) action: Option<A>,
    pub(super) cost: C,
    pub(super) estimate: C,
    pub(super) data: D,
    pub(super) parent: Position,
}

impl<S: Clone, A: Clone, C: Cost, D: Copy> Frame<S, A, C, D> {
    #[inline(always)]
    pub(super) fn total(&self) -> C {
        self.cost.with_estimate(self.estimate).unwrap_or(self.cost)
    }
}

/// Siblings lie together, after their parent, and stay where they are until all have been tried.
pub(super) struct Stack<S, A, C, D> {
    pub(super) nodes: Vec<Frame<S, A, C, D>>,
    /// The untried siblings at the end of `nodes`. The first is next. It is empty only if all the rest is.
    pub(super) next: Range<usize>,
    /// Those of the levels above that have any. The last is the deepest.
    pub(super) untried: Vec<Range<usize>>,
    /// The smallest estimate that has been expanded.
    pub(super) nearest: Option<C>,
    /// The path to `nearest` leads to this node, and then through `abandoned` in reverse.
    anchor: Position,
    abandoned: Vec<S>,
    /// The heap that is counted for `abandoned`.
    abandoned_bytes: usize,
}

impl<S: Clone + Eq + std::hash::Hash, A: Clone, C: Cost, D: Copy> Stack<S, A, C, D> {
    pub(super) fn new() -> Self {
        let (nodes, untried, abandoned) = (Vec::new(), Vec::new(), Vec::new());
        Self { nodes, next: 0..0, untried, nearest: None, anchor: 0, abandoned, abandoned_bytes: 0 }
    }

    /// Is done with the next node. Those that have been added since are its children, and come next.
    ///
    /// # Errors
    /// If memory is short. Nothing has changed then.
    #[inline(always)]
    pub(super) fn advance(&mut self, problem: &impl Over<S>, memory: &mut Memory) -> Result {
        let (siblings, children) = (self.next.start + 1..self.next.end, self.next.end..self.nodes.len());
        if !children.is_empty() {
            if !siblings.is_empty() {
                memory.push(&mut self.untried, siblings)?;
            }
            self.next = children;
        } else if !siblings.is_empty() {
            self.next = siblings;
        } else {
            self.backtrack(problem, memory);
        }
        Ok(())
    }

    /// Goes on with the deepest level of `untried`.
    #[inline(always)]
    pub(super) fn backtrack(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        self.next = self.untried.pop().unwrap_or(0..0);
        self.trim(problem, memory);
    }

    /// Drops the nodes after `next`.
    #[inline(always)]
    pub(super) fn trim(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        let len = self.next.end;
        if self.anchor > len {
            self.abandon_from(problem, len, memory);
        }
        discard(problem, &mut self.nodes, len, memory);
    }

    /// Takes note of the `estimate` of the node at `link`, which has been expanded.
    #[inline(always)]
    pub(super) fn note(&mut self, link: Position, estimate: C) {
        if self.nearest.is_none_or(|nearest| estimate.precedes(nearest)) {
            (self.nearest, self.anchor) = (Some(estimate), link);
            self.abandoned.clear();
        }
    }

    #[cold]
    fn abandon_from(&mut self, problem: &impl Over<S>, len: usize, memory: &mut Memory) {
        if self.abandoned.is_empty() {
            memory.release(std::mem::take(&mut self.abandoned_bytes));
        }
        while self.anchor > len {
            let Frame { state, parent, .. } = &self.nodes[self.anchor - 1];
            let heap_bytes = problem.heap_bytes(state);
            match memory.push_owner(&mut self.abandoned, state.clone(), heap_bytes) {
                Ok(()) => self.abandoned_bytes += heap_bytes,
                // The search needs the memory more, so the path ends early.
                Err(_) => self.abandoned.clear(),
            }
            self.anchor = *parent;
        }
    }

    /// The node at `link`, and each of its ancestors.
    pub(super) fn back_from(&self, link: Position) -> impl Iterator<Item = &Frame<S, A, C, D>> + Clone {
        let node = |link: Position| self.nodes.get(link.wrapping_sub(1));
        std::iter::successors(node(link), move |child| node(child.parent))
    }

    pub(super) fn all_untried(&self) -> impl Iterator<Item = &Frame<S, A, C, D>> {
        self.untried.iter().chain([&self.next]).flat_map(|siblings| &self.nodes[siblings.clone()])
    }

    /// The path to the next node, or to the `nearest`.
    pub(super) fn path<P: Fits<S, A, C>>(&self, problem: &P, is_to_nearest: bool) -> Result<PathOf<P>> {
        let (beyond, link) =
            if is_to_nearest { (&self.abandoned[..], self.anchor) } else { (&[][..], self.next.start + 1) };
        Path::back_through(problem, beyond.iter().chain(self.back_from(link).map(|node| &node.state)))
    }
}

/// Truncates `nodes`, whose heap was counted.
#[inline(always)]
pub(super) fn discard<S, A, C, D>(
    problem: &impl Over<S>,
    nodes: &mut Vec<Frame<S, A, C, D>>,
    len: usize,
    memory: &mut Memory,
) {
    memory.release(nodes.iter().skip(len).map(|node| problem.heap_bytes(&node.state)).sum());
    nodes.truncate(len);
}
