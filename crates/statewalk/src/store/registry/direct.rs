//! Look-ups for Dial's algorithm, each compiled for one kind. `DENSE` says whether the array is in use.

use std::hash::Hash;

use crate::meter::Memory;
use crate::problem::{Cost, Over};
use crate::store::{Id, Link, Node, Registry, Vacancy, check_unowned};

impl<S: Clone + Eq + Hash, C: Cost> Registry<S, Node<C>> {
    /// Tells without a branch whether the state at a dense index may be new, or cheaper at a cost.
    #[inline(always)]
    pub(crate) fn screen(&self) -> impl Fn(usize, C) -> bool {
        let (number_at, links) = (self.array.ids.as_ref().expect("it is dense").values(), self.tree.values());
        #[inline(always)]
        move |index, cost| {
            let number = number_at(index);
            (number == 0) | cost.precedes(links[number.saturating_sub(1) as usize].record.cost)
        }
    }

    /// Opens `state`, whose `key` is its dense index or else its hash, at `cost` if it is new or cheaper, which needs capacity. `queue` gets its
    /// id, and its estimate if it is known, and gives its link. Returns false if `queue` refuses, memory is short, or another
    /// state has its index.
    #[inline(always)]
    pub(crate) fn open<const DENSE: bool>(
        &mut self,
        problem: &impl Over<S>,
        (state, key, cost): (&S, usize, C),
        memory: &mut Memory,
        queue: impl FnOnce(Id, Option<C>) -> Option<Link<Node<C>>>,
    ) -> bool {
        let (new_id, tree) = (self.tree.len() as Id, &mut self.tree);
        let (mut no_slot, hash) = (0, key as u32);
        let (found, slot) = if DENSE {
            let Ok(slot) = self.array.ids.as_mut().expect("it is dense").slot(key, memory) else {
                return false;
            };
            (slot.checked_sub(1).ok_or(Vacancy(0)), slot)
        } else {
            (tree.find(hash, state), &mut no_slot)
        };
        let (id, estimate) = match found {
            Ok(id) if cost.precedes(tree.record(id).cost) => (id, Some(tree.record(id).estimate)),
            Ok(_) => return true,
            // The general rule reports the collision.
            Err(_)
                if !DENSE
                    && problem.dense_len().is_some()
                    && check_unowned(problem, tree, hash, state).is_err() =>
            {
                return false;
            }
            Err(_) => (new_id, None),
        };
        let Some(link) = queue(id, estimate) else { return false };
        match found {
            // Equal states can differ in what `Eq` ignores, and this is the one that the new action leads to.
            Ok(_) => tree.replace(id, state.clone(), link),
            Err(_) if DENSE => {
                *slot = new_id + 1;
                tree.push(state.clone(), link);
            }
            Err(vacancy) => tree.insert(vacancy, hash, state.clone(), link),
        }
        true
    }
}
