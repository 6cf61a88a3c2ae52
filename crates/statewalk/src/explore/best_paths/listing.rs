//! Lists the best paths by walking their graph.

use std::iter::FusedIterator;

use super::BestPaths;
use crate::outcome::{Path, PathOf};
use crate::problem::SearchProblem;

/// The iterator of [`BestPaths::paths`].
#[must_use]
pub struct Paths<'a, P: SearchProblem> {
    graph: &'a BestPaths<P>,
    next_start: usize,
    /// The current path: each state, and how many of its steps have been tried.
    trail: Vec<(usize, usize)>,
    is_on_trail: Vec<bool>,
    has_cycles: bool,
}

impl<'a, P: SearchProblem> Paths<'a, P> {
    pub(super) fn new(graph: &'a BestPaths<P>) -> Self {
        let (has_cycles, len) = (graph.count() == super::PathCount::Cyclic, graph.states.len());
        Self { graph, next_start: 0, trail: Vec::new(), is_on_trail: vec![false; len], has_cycles }
    }

    /// The next state to add to the trail, after backing up as far as needed.
    fn next_state(&mut self) -> Option<usize> {
        while let Some((state, tried)) = self.trail.last_mut() {
            if let Some(step) = self.graph.steps[*state].get(*tried) {
                *tried += 1;
                if !self.has_cycles || self.reaches_goal(step.to) {
                    return Some(step.to);
                }
            } else {
                self.is_on_trail[*state] = false;
                self.trail.pop();
            }
        }
        self.next_start += 1;
        self.graph.starts.get(self.next_start - 1).copied()
    }

    /// Whether a goal can be reached without crossing the trail. Asking first keeps the listing from
    /// wandering for ever in a corner of free steps that the trail has cut off.
    fn reaches_goal(&self, from: usize) -> bool {
        let (mut is_seen, mut waiting) = (self.is_on_trail.clone(), vec![from]);
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[state], true) {
                if self.graph.steps[state].is_empty() {
                    return true;
                }
                waiting.extend(self.graph.steps[state].iter().map(|step| step.to));
            }
        }
        false
    }

    fn path(&self) -> Option<PathOf<P>> {
        let mut path = Path::new(self.graph.states[self.trail.first()?.0].clone());
        for &(state, tried) in &self.trail[..self.trail.len() - 1] {
            let step = &self.graph.steps[state][tried - 1];
            path.push(step.action.clone(), self.graph.states[step.to].clone(), step.cost).ok()?;
        }
        Some(path)
    }
}

impl<P: SearchProblem> Iterator for Paths<'_, P> {
    type Item = PathOf<P>;

    fn next(&mut self) -> Option<PathOf<P>> {
        loop {
            let state = self.next_state()?;
            self.is_on_trail[state] = true;
            self.trail.push((state, 0));
            if self.graph.steps[state].is_empty() {
                return self.path();
            }
        }
    }
}

impl<P: SearchProblem> FusedIterator for Paths<'_, P> {}

opaque_debug!(Paths<'_, P> for P: SearchProblem);
