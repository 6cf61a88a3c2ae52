//! How several threads share an iteration: one gives another half of its untried states.

use std::ops::Range;

use super::bounds::Bounds;
use super::tree::{Node, Tree};
use super::{Deepening, Measure};
use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::problem::SearchProblem;

impl<P: SearchProblem, M: Measure<P>, R> Deepening<P, M, R> {
    /// Whether its part of this iteration is done.
    pub(crate) fn is_idle(&self) -> bool {
        self.tree.next.is_empty()
    }

    /// The smallest estimate that `partial_path` leads to.
    pub(crate) fn nearest_estimate(&self) -> Option<M::Value> {
        self.tree.nearest
    }

    /// Takes over what the idle `other` has learnt for the next iteration.
    pub(crate) fn learn_from(&mut self, other: &mut Self) {
        let learnt = std::mem::replace(&mut other.bounds, Bounds::new(self.bounds.current));
        learnt.next().into_iter().for_each(|total| self.bounds.learn(total, Cost::zero()));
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
        problem: &P,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let mut kept = self.tree.untried.clone();
        kept.push(self.tree.next.clone());
        // An odd state goes to each side in turn. The next one stays, so that both have work.
        let (mut given, mut odd) = (kept.clone(), 0);
        for (kept, given) in kept.iter_mut().zip(&mut given).rev() {
            (given.start, odd) = (given.end - (given.len() + odd) / 2, (given.len() + odd) % 2);
            kept.end = given.start;
        }
        given.retain(|siblings| !siblings.is_empty());
        if let Err(halt) = idle.copy(problem, &self.tree, &given, &mut meter.memory) {
            idle.tree.untried.clear();
            idle.tree.trim(problem, &mut meter.memory);
            return Err(halt);
        }
        idle.bounds.current = self.bounds.current;
        idle.tree.backtrack(problem, &mut meter.memory);
        kept.retain(|siblings| !siblings.is_empty());
        self.tree.next = kept.pop().unwrap_or(0..0);
        self.tree.untried.clone_from(&kept);
        self.tree.trim(problem, &mut meter.memory);
        Ok(())
    }

    /// Copies the `given` states of `other`, and its path as far down as they lie.
    fn copy(
        &mut self,
        problem: &P,
        other: &Tree<P, M>,
        given: &[Range<usize>],
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        let Some(deepest) = given.last() else { return Ok(()) };
        let (mut given, mut parent) = (given.iter().peekable(), 0);
        let path = other.way_to(other.next.start + 1).take_while(|&index| index < deepest.start);
        for node in path.map(|index| &other.nodes[index]) {
            let link = self.tree.nodes.len() + 1;
            let siblings = given.next_if(|siblings| other.nodes[siblings.start].parent == node.parent);
            for node in [node].into_iter().chain(&other.nodes[siblings.cloned().unwrap_or(0..0)]) {
                let copy = Node { parent, ..node.clone() };
                memory.push_owner(&mut self.tree.nodes, copy, problem.heap_bytes(&node.state))?;
            }
            if siblings.is_some() {
                memory.push(&mut self.tree.untried, link..self.tree.nodes.len())?;
            }
            if self.checks_cycles {
                self.ancestors.enter(problem, parent, (link, &node.state, node.cost), memory)?;
            }
            parent = link;
        }
        Ok(())
    }
}
