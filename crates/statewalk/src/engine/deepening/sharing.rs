//! How several threads share an iteration: one gives another half of its untried states.

use std::hash::Hash;
use std::ops::Range;

use super::bounds::Bounds;
use super::stack::{Frame, Stack};
use crate::engine::Deepening;
use crate::meter::{Memory, Meter};
use crate::outcome::Result;
use crate::problem::{Cost, Over};

impl<S: Clone + Eq + Hash, A: Clone, C: Cost, D: Copy> Deepening<S, A, C, D, false> {
    /// Whether its part of this iteration is done.
    pub(crate) fn is_idle(&self) -> bool {
        self.stack.next.is_empty()
    }

    /// The smallest estimate that `partial_path` leads to.
    pub(crate) fn nearest_estimate(&self) -> Option<C> {
        self.stack.nearest
    }

    /// Takes over what the idle `other` has learnt for the next iteration.
    pub(crate) fn learn_from(&mut self, other: &mut Self) {
        let learnt = std::mem::replace(&mut other.bounds, Bounds::new(self.bounds.current));
        learnt.next.into_iter().for_each(|total| self.bounds.learn(total, Cost::zero()));
        self.bounds.has_overflowed |= learnt.has_overflowed;
    }

    /// Gives the `idle` search the later half of the untried states at every depth, with copies of the path that leads
    /// to them. That halves the work, whatever the shape of the tree.
    ///
    /// # Errors
    /// If memory is short. Nothing is given then.
    pub(crate) fn share_with(
        &mut self,
        idle: &mut Self,
        problem: &impl Over<S>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let mut kept = self.stack.untried.clone();
        kept.push(self.stack.next.clone());
        // An odd state goes to each side in turn. The next one stays, so that both have work.
        let (mut given, mut odd) = (kept.clone(), 0);
        for (kept, given) in kept.iter_mut().zip(&mut given).rev() {
            (given.start, odd) = (given.end - (given.len() + odd) / 2, (given.len() + odd) % 2);
            kept.end = given.start;
        }
        given.retain(|siblings| !siblings.is_empty());
        if let Err(halt) = idle.copy(problem, &self.stack, &given, &mut meter.memory) {
            idle.stack.untried.clear();
            idle.stack.trim(problem, &mut meter.memory);
            return Err(halt);
        }
        idle.bounds.current = self.bounds.current;
        idle.stack.backtrack(problem, &mut meter.memory);
        kept.retain(|siblings| !siblings.is_empty());
        self.stack.next = kept.pop().unwrap_or(0..0);
        self.stack.untried.clone_from(&kept);
        self.stack.trim(problem, &mut meter.memory);
        Ok(())
    }

    /// Copies the `given` states of `other`, and its path as far down as they lie.
    fn copy(
        &mut self,
        problem: &impl Over<S>,
        other: &Stack<S, A, C, D>,
        given: &[Range<usize>],
        memory: &mut Memory,
    ) -> Result {
        let Some(deepest) = given.last() else { return Ok(()) };
        let (mut given, mut parent) = (given.iter().peekable(), 0);
        let path = other
            .back_from(other.next.start + 1)
            .skip_while(|node| node.parent > other.nodes[deepest.start].parent);
        for node in Vec::from_iter(path).into_iter().rev() {
            let link = self.stack.nodes.len() + 1;
            let siblings = given.next_if(|siblings| other.nodes[siblings.start].parent == node.parent);
            for node in [node].into_iter().chain(&other.nodes[siblings.cloned().unwrap_or(0..0)]) {
                let copy = Frame { parent, ..node.clone() };
                memory.push_owner(&mut self.stack.nodes, copy, problem.heap_bytes(&node.state))?;
            }
            if siblings.is_some() {
                memory.push(&mut self.stack.untried, link..self.stack.nodes.len())?;
            }
            if self.checks_cycles {
                self.ancestors.enter(problem, parent, (link, &node.state, node.cost), memory)?;
            }
            parent = link;
        }
        Ok(())
    }
}
