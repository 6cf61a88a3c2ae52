//! The entries of a pattern database.
//!
//! An entry is not a cost but a code for one: its position in a list of the costs met. Most tables have few
//! different costs, so a code fits a byte whatever the cost's type and size.

use std::hash::Hash;

use crate::cost::Cost;
use crate::halt::Halt;
use crate::hardware;
use crate::memory::Memory;
use crate::problem::SearchProblem;
use crate::stop_reason::StopReason;
use crate::store::{self, checked_index, hash};

pub(super) type Code = u32;

/// The code of a state that has no entry.
pub(super) const ABSENT: Code = 0;

/// States are hashed until they fill one in this many dense indices, so that a small abstraction does not
/// pay for a loose bound.
const SPARSEST_ARRAY: usize = 512;

pub(super) struct Table<S, C> {
    codes: Codes<S>,
    /// The cost of code `n` is at `n - 1`.
    costs: Vec<C>,
    len: usize,
}

enum Codes<S> {
    Hashed(store::Table<S, Code>),
    Bytes(Vec<u8>),
    Words(Vec<Code>),
}

impl<S: Clone + Eq + Hash, C: Cost> Table<S, C> {
    pub(super) fn new() -> Self {
        Self { codes: Codes::Hashed(store::Table::default()), costs: Vec::new(), len: 0 }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn get<A: SearchProblem<State = S>>(&self, abstraction: &A, state: &S) -> Option<C> {
        self.cost(self.code(abstraction, state))
    }

    #[inline(always)]
    pub(super) fn cost(&self, code: Code) -> Option<C> {
        self.costs.get((code as usize).wrapping_sub(1)).copied()
    }

    #[inline(always)]
    pub(super) fn code<A: SearchProblem<State = S>>(&self, abstraction: &A, state: &S) -> Code {
        match &self.codes {
            Codes::Bytes(codes) => {
                codes.get(abstraction.dense_index(state)).map_or(ABSENT, |&code| code.into())
            }
            Codes::Words(codes) => codes.get(abstraction.dense_index(state)).map_or(ABSENT, |&code| code),
            Codes::Hashed(hashed) => {
                hashed.find(hash(state), state).map_or(ABSENT, |id| hashed.values()[id as usize])
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch<A: SearchProblem<State = S>>(&self, abstraction: &A, state: &S) {
        if let Codes::Bytes(codes) = &self.codes
            && let Some(code) = codes.get(abstraction.dense_index(state))
        {
            hardware::prefetch(std::slice::from_ref(code), 0);
        }
    }

    /// Changes the entry of `state`, which is `old`, to `new`.
    #[inline(always)]
    pub(super) fn replace<A: SearchProblem<State = S>>(
        &mut self,
        abstraction: &A,
        state: &S,
        (old, new): (Code, Code),
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        self.len += usize::from(old == ABSENT);
        match &mut self.codes {
            Codes::Bytes(codes) => *entry(codes, abstraction, state)? = new as u8,
            Codes::Words(codes) => *entry(codes, abstraction, state)? = new,
            Codes::Hashed(hashed) => {
                set(hashed, abstraction, state, new, memory)?;
                if let Some(len) = abstraction.dense_len() {
                    checked_index(abstraction, state, len)?;
                    if old == ABSENT && self.len == len.div_ceil(SPARSEST_ARRAY) {
                        self.become_dense(abstraction, len, memory)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A new code, which stands for `cost`.
    pub(super) fn add_cost(&mut self, cost: C, memory: &mut Memory) -> Result<Code, Halt> {
        memory.push(&mut self.costs, cost)?;
        if let Codes::Bytes(bytes) = &mut self.codes
            && self.costs.len() > usize::from(u8::MAX)
        {
            let mut words: Vec<Code> = memory.zeroed(bytes.len())?;
            words.iter_mut().zip(&*bytes).for_each(|(word, &byte)| *word = byte.into());
            memory.free(std::mem::take(bytes));
            self.codes = Codes::Words(words);
        }
        Code::try_from(self.costs.len()).map_err(|_| Halt::stop(StopReason::Capacity))
    }

    #[cold]
    fn become_dense<A: SearchProblem<State = S>>(
        &mut self,
        abstraction: &A,
        len: usize,
        memory: &mut Memory,
    ) -> Result<(), Halt> {
        let fits_bytes = self.costs.len() <= usize::from(u8::MAX);
        let array = if fits_bytes {
            memory.zeroed(len).map(Codes::Bytes)
        } else {
            memory.zeroed(len).map(Codes::Words)
        };
        // Without room for the array, hashing still works.
        if let Ok(array) = array
            && let Codes::Hashed(hashed) = std::mem::replace(&mut self.codes, array)
        {
            for (state, &code) in hashed.states().iter().zip(hashed.values()) {
                self.replace(abstraction, state, (code, code), memory)?;
            }
            hashed.free(|state| abstraction.heap_bytes(state), memory);
        }
        Ok(())
    }
}

#[inline(always)]
fn entry<'a, T, A: SearchProblem>(
    codes: &'a mut [T],
    abstraction: &A,
    state: &A::State,
) -> Result<&'a mut T, Halt> {
    let index = checked_index(abstraction, state, codes.len())?;
    Ok(&mut codes[index])
}

fn set<A: SearchProblem>(
    hashed: &mut store::Table<A::State, Code>,
    abstraction: &A,
    state: &A::State,
    code: Code,
    memory: &mut Memory,
) -> Result<(), Halt> {
    hashed.reserve(1, memory)?;
    let hash = hash(state);
    match hashed.find(hash, state) {
        Ok(id) => *hashed.value_mut(id) = code,
        Err(vacancy) => {
            memory.take_for_states(abstraction.heap_bytes(state))?;
            hashed.insert(vacancy, hash, state.clone(), code);
        }
    }
    Ok(())
}
