//! Look-ups for Dial's algorithm, each compiled for one kind. `DENSE` says whether the array is in use.

use std::hash::Hash;

use crate::meter::Memory;
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, Link, Node, Registry, owner_of};

impl<S: Clone + Eq + Hash, C: Cost> Registry<S, Node<C>> {
    /// Tells without a branch whether the state at a dense index may be new, or cheaper at a cost.
    #[inline(always)]
    pub(crate) fn screen(&self) -> impl Fn(usize, C) -> bool {
        let (number_at, links) = (self.dense.as_ref().expect("it is dense").values(), self.tree.values());
        #[inline(always)]
        move |index, cost| {
            let number = number_at(index);
            (number == 0) | cost.precedes(links[number.saturating_sub(1) as usize].record.cost)
        }
    }

    /// Opens `state`, whose `key` is its index or its hash, at `cost` if it is new or cheaper, which needs capacity. `queue` gets its id, and its estimate if
    /// it is known, and gives its link. Returns false if `queue` refuses, memory is short, or another state
    /// has its index.
    #[inline(always)]
    pub(crate) fn open<const DENSE: bool>(
        &mut self,
        problem: &impl SearchProblem<State = S>,
        (state, key, cost): (&S, usize, C),
        memory: &mut Memory,
        queue: impl FnOnce(Id, Option<C>) -> Option<Link<Node<C>>>,
    ) -> bool {
        let (new_id, tree) = (self.tree.len() as Id, &mut self.tree);
        let slot = DENSE.then(|| self.dense.as_mut().expect("it is dense").slot(key, memory));
        let Ok(slot) = slot.transpose() else { return false };
        let hash = key as u32;
        let found = match &slot {
            Some(number) => number.checked_sub(1).ok_or(None),
            None => tree.find(hash, state).map_err(Some),
        };
        match found {
            Ok(id) if !cost.precedes(tree.record(id).cost) => return true,
            Ok(id) => {
                let Some(link) = queue(id, Some(tree.record(id).estimate)) else { return false };
                // Equal states can differ in what `Eq` ignores, and this is the one that the new action leads to.
                tree.replace(id, state.clone(), link);
            }
            // The general rule reports the collision.
            Err(_) if !DENSE && owner_of(problem, tree, hash, state).is_some() => return false,
            Err(vacancy) => {
                let Some(link) = queue(new_id, None) else { return false };
                slot.into_iter().for_each(|slot| *slot = new_id + 1);
                match vacancy {
                    Some(vacancy) => tree.insert(vacancy, hash, state.clone(), link),
                    None => tree.push(state.clone(), link),
                }
            }
        }
        true
    }
}
