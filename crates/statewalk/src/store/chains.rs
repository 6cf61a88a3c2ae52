//! A hash index over states that no longer change. Each bucket is a chain, so building it takes no branch and no
//! comparison, and a fraction of the time of a table that can grow.

use std::hash::Hash;

use crate::meter::Memory;
use crate::outcome::Result;
use crate::store::{Id, hash};

/// Both vectors hold ids plus one, and 0 for none.
pub(crate) struct Chains {
    heads: Vec<Id>,
    next: Vec<Id>,
}

impl Chains {
    pub(crate) const BYTES_PER_STATE: usize = 2 * size_of::<Id>();

    pub(crate) fn of<S: Hash>(states: &[S], memory: &mut Memory) -> Result<Self> {
        let (mut heads, mut next) = (memory.zeroed::<Id>(states.len())?, Vec::new());
        next.try_reserve_exact(states.len())?;
        let link = |(number, state)| std::mem::replace(&mut heads[bucket(state, states.len())], number);
        next.extend((1..).zip(states).map(link));
        Ok(Self { heads, next })
    }

    /// The id of `state` among the `states` that it was made of.
    pub(crate) fn find<S: Hash + Eq>(&self, states: &[S], state: &S) -> Option<Id> {
        let first = self.heads.get(bucket(state, self.heads.len()))?.checked_sub(1);
        std::iter::successors(first, |&id| self.next[id as usize].checked_sub(1))
            .find(|&id| states[id as usize] == *state)
    }
}

#[inline(always)]
fn bucket<S: Hash>(state: &S, buckets: usize) -> usize {
    ((u64::from(hash(state)) * buckets as u64) >> 32) as usize
}
