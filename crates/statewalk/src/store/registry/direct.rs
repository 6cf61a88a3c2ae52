//! Look-ups for Dial's algorithm, each compiled for one kind. `DENSE` must be what `is_dense` says.

use std::hash::Hash;

use super::Registry;
use crate::cost::Cost;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::problem::SearchProblem;
use crate::store::hash_index::hash;
use crate::store::node::Node;
use crate::store::table::Id;
use crate::store::tree::Link;

impl<S: Clone + Eq + Hash, C: Cost> Registry<S, Node<C>> {
    #[inline(always)]
    pub(crate) fn is_dense(&self, problem: &impl SearchProblem<State = S>) -> bool {
        self.dense(problem).is_some()
    }

    #[inline(always)]
    pub(crate) fn has_room(&self, additional: usize) -> bool {
        self.tree.len() + additional <= self.capacity
    }

    /// Tells without a branch whether the state at a dense index may be new, or cheaper at a cost.
    #[inline(always)]
    pub(crate) fn screen(&self) -> impl Fn(usize, C) -> bool {
        let (number_at, links) = (self.dense.as_ref().expect("it is dense").numbers(), self.tree.values());
        #[inline(always)]
        move |index, cost| {
            let number = number_at(index);
            (number == 0) | cost.precedes(links[number.saturating_sub(1) as usize].record.cost)
        }
    }

    /// Opens `state` at `cost` if it is new or cheaper, which needs room. `queue` gets its id, and its estimate if
    /// it is known, and gives its link. Returns false if `queue` refuses.
    #[inline(always)]
    pub(crate) fn open<const DENSE: bool>(
        &mut self,
        (state, index, cost): (&S, usize, C),
        memory: &mut Memory,
        queue: impl FnOnce(Id, Option<C>) -> Option<Link<Node<C>>>,
    ) -> Result<bool, Halt> {
        let (new_id, tree) = (self.tree.len() as Id, &mut self.tree);
        let slot =
            DENSE.then(|| self.dense.as_mut().expect("it is dense").slot(index, memory)).transpose()?;
        let hash = if DENSE { 0 } else { hash(state) };
        let found = match &slot {
            Some(number) => number.checked_sub(1).ok_or(None),
            None => tree.find(hash, state).map_err(Some),
        };
        match found {
            Ok(id) if !cost.precedes(tree.record(id).cost) => return Ok(true),
            Ok(id) => {
                let Some(link) = queue(id, Some(tree.record(id).estimate)) else { return Ok(false) };
                *tree.value_mut(id) = link;
            }
            Err(vacancy) => {
                let Some(link) = queue(new_id, None) else { return Ok(false) };
                slot.into_iter().for_each(|slot| *slot = new_id + 1);
                match vacancy {
                    Some(vacancy) => tree.insert(vacancy, hash, state.clone(), link),
                    None => tree.push(state.clone(), link),
                }
            }
        }
        Ok(true)
    }
}
