//! The states on a depth-first search's path, by which it finds cycles.

use std::hash::Hash;

use super::stack::Position;
use crate::meter::Memory;
use crate::outcome::Result;
use crate::problem::Over;
use crate::store::hash;

/// Most look-ups find nothing, and with so many buckets for each state they nearly always meet an empty one.
const BUCKETS_PER_STATE: usize = 8;

/// A hash table with a chain for each bucket. The state that leaves is the newest, and so the first of its chain.
pub(super) struct Ancestors<S, C> {
    path: Vec<Ancestor<S, C>>,
    /// Their number is a power of two.
    heads: Vec<Position>,
}

struct Ancestor<S, C> {
    state: S,
    cost: C,
    /// Its node in the stack.
    link: Position,
    hash: usize,
    next: Position,
}

impl<S: Clone + Eq + Hash, C: Copy> Ancestors<S, C> {
    pub(super) fn new() -> Self {
        Self { path: Vec::new(), heads: Vec::new() }
    }

    /// Makes the path end in `state`, right after its `parent`.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        problem: &impl Over<S>,
        parent: Position,
        (link, state, cost): (Position, &S, C),
        memory: &mut Memory,
    ) -> Result {
        while let Some(left) = self.path.pop_if(|last| last.link > parent) {
            *head(&mut self.heads, left.hash) = left.next;
            memory.release(problem.heap_bytes(&left.state));
        }
        if self.path.len() * BUCKETS_PER_STATE >= self.heads.len() {
            self.grow(memory)?;
        }
        let hash = hash(state) as usize;
        let new = Ancestor { state: state.clone(), cost, link, hash, next: *head(&mut self.heads, hash) };
        memory.push_owner(&mut self.path, new, problem.heap_bytes(state))?;
        *head(&mut self.heads, hash) = self.path.len();
        Ok(())
    }

    #[cold]
    fn grow(&mut self, memory: &mut Memory) -> Result {
        let heads = memory.zeroed(2 * self.heads.len().max(BUCKETS_PER_STATE))?;
        memory.free(std::mem::replace(&mut self.heads, heads));
        for (position, ancestor) in (1..).zip(&mut self.path) {
            ancestor.next = std::mem::replace(head(&mut self.heads, ancestor.hash), position);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn cost_of(&self, state: &S) -> Option<C> {
        let hash = hash(state) as usize;
        let mut position = *self.heads.get(hash & self.heads.len().wrapping_sub(1))?;
        loop {
            let ancestor = self.path.get(position.wrapping_sub(1))?;
            if ancestor.hash == hash && ancestor.state == *state {
                return Some(ancestor.cost);
            }
            position = ancestor.next;
        }
    }
}

#[inline(always)]
fn head(heads: &mut [Position], hash: usize) -> &mut Position {
    &mut heads[hash & (heads.len() - 1)]
}
