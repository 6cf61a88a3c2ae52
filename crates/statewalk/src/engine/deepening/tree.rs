//! What a depth-first search holds: its path, and the siblings of each state on it.

use std::ops::Range;

use super::measure::Measure;
use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::problem::SearchProblem;

/// One more than the index of a node, or 0 for none. So a truncation to `len` keeps the links up to `len`.
pub(super) type Link = usize;

/// A state within the bound.
pub(super) struct Node<P: SearchProblem, M: Measure<P>> {
    pub(super) state: P::State,
    /// `None` for a start.
    pub(super) action: Option<P::Action>,
    pub(super) cost: M::Value,
    pub(super) estimate: M::Value,
    pub(super) data: M::Data,
    pub(super) parent: Link,
}

impl<P: SearchProblem, M: Measure<P>> Node<P, M> {
    #[inline(always)]
    pub(super) fn total(&self) -> M::Value {
        self.cost.with_estimate(self.estimate).unwrap_or(self.cost)
    }
}

impl<P: SearchProblem, M: Measure<P>> Clone for Node<P, M> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), action: self.action.clone(), ..*self }
    }
}

/// Siblings lie together, after their parent, and stay where they are until all have been tried.
pub(super) struct Tree<P: SearchProblem, M: Measure<P>> {
    pub(super) nodes: Vec<Node<P, M>>,
    /// The untried siblings at the end of `nodes`. The first is next. It is empty only if all the rest is.
    pub(super) next: Range<usize>,
    /// Those of the levels above that have any. The last is the deepest.
    pub(super) untried: Vec<Range<usize>>,
    /// The smallest estimate that has been expanded.
    pub(super) nearest: Option<M::Value>,
    /// The way to `nearest` leads to this node, and then through `abandoned` in reverse.
    anchor: Link,
    abandoned: Vec<P::State>,
    /// The heap that is counted for `abandoned`.
    abandoned_bytes: usize,
}

impl<P: SearchProblem, M: Measure<P>> Tree<P, M> {
    pub(super) fn new() -> Self {
        let (nodes, untried, abandoned) = (Vec::new(), Vec::new(), Vec::new());
        Self { nodes, next: 0..0, untried, nearest: None, anchor: 0, abandoned, abandoned_bytes: 0 }
    }

    /// Is done with the next node. Those that have been added since are its children, and come next.
    ///
    /// # Errors
    /// If memory is short. Nothing has changed then.
    #[inline(always)]
    pub(super) fn advance(&mut self, problem: &P, memory: &mut Memory) -> Result<(), Halt> {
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
    pub(super) fn backtrack(&mut self, problem: &P, memory: &mut Memory) {
        self.next = self.untried.pop().unwrap_or(0..0);
        self.trim(problem, memory);
    }

    /// Drops the nodes after `next`.
    #[inline(always)]
    pub(super) fn trim(&mut self, problem: &P, memory: &mut Memory) {
        let len = self.next.end;
        if self.anchor > len {
            self.abandon_from(problem, len, memory);
        }
        discard(problem, &mut self.nodes, len, memory);
    }

    /// Takes note of the `estimate` of the node at `link`, which has been expanded.
    #[inline(always)]
    pub(super) fn note(&mut self, link: Link, estimate: M::Value) {
        if self.nearest.is_none_or(|nearest| estimate.precedes(nearest)) {
            (self.nearest, self.anchor) = (Some(estimate), link);
            self.abandoned.clear();
        }
    }

    #[cold]
    fn abandon_from(&mut self, problem: &P, len: usize, memory: &mut Memory) {
        if self.abandoned.is_empty() {
            memory.release(std::mem::take(&mut self.abandoned_bytes));
        }
        while self.anchor > len {
            let Node { state, parent, .. } = &self.nodes[self.anchor - 1];
            let heap_bytes = problem.heap_bytes(state);
            match memory.push_owner(&mut self.abandoned, state.clone(), heap_bytes) {
                Ok(()) => self.abandoned_bytes += heap_bytes,
                // The search needs the memory more, so the way ends early.
                Err(_) => self.abandoned.clear(),
            }
            self.anchor = *parent;
        }
    }

    /// The indices from a start to the node at `link`.
    pub(super) fn way_to(&self, link: Link) -> impl Iterator<Item = usize> + use<P, M> {
        let parent = |&index: &usize| self.nodes[index].parent.checked_sub(1);
        std::iter::successors(link.checked_sub(1), parent).collect::<Vec<_>>().into_iter().rev()
    }

    pub(super) fn states_to(&self, link: Link) -> Vec<P::State> {
        self.way_to(link).map(|index| self.nodes[index].state.clone()).collect()
    }

    /// The cost and the estimate of the node at `link`, and of each of its ancestors.
    pub(super) fn estimates_from(&self, link: Link) -> impl Iterator<Item = (M::Value, M::Value)> + Clone {
        let node = |link: Link| self.nodes.get(link.wrapping_sub(1));
        std::iter::successors(node(link), move |child| node(child.parent)).map(|it| (it.cost, it.estimate))
    }

    pub(super) fn states_to_nearest(&self) -> Vec<P::State> {
        self.states_to(self.anchor).into_iter().chain(self.abandoned.iter().rev().cloned()).collect()
    }

    pub(super) fn all_untried(&self) -> impl Iterator<Item = &Node<P, M>> {
        self.untried.iter().chain([&self.next]).flat_map(|siblings| &self.nodes[siblings.clone()])
    }
}

/// Truncates `nodes`, whose heap was counted.
#[inline(always)]
pub(super) fn discard<P: SearchProblem, M: Measure<P>>(
    problem: &P,
    nodes: &mut Vec<Node<P, M>>,
    len: usize,
    memory: &mut Memory,
) {
    memory.release(nodes.iter().skip(len).map(|node| problem.heap_bytes(&node.state)).sum());
    nodes.truncate(len);
}
