//! A problem's dense index, and the rule for when an array over it is worth making.

use crate::meter::Memory;
use crate::outcome::{Halt, Result, SearchError};
use crate::problem::{SearchProblem, name_of};
use crate::store::{Id, Table, hash};
use std::hash::Hash;

/// Clearing this many bytes takes about as long as hashing one state and its successors.
const CLEARED_PER_STATE: usize = 256;
/// An array this small is made at once.
const FREE_BYTES: usize = 1 << 10;
/// About what hashing takes for each state.
const HASHED_PER_STATE: usize = 24;
/// The most that an array may take beyond what hashing would.
const SPARE_BYTES: usize = 4 << 20;

/// The number of stored states from which an array of `bytes` repays the time to clear it. Hashing until
/// then keeps a short search from paying for a large space.
#[inline]
pub(crate) fn repaid_from(bytes: usize) -> usize {
    bytes.saturating_sub(FREE_BYTES).div_ceil(CLEARED_PER_STATE)
}

/// The bytes that the arrays of a search with `stored` states may take.
#[inline]
pub(super) fn allowance(stored: usize, memory: &Memory) -> usize {
    SPARE_BYTES.min(memory.limit() / 8) + stored.saturating_mul(HASHED_PER_STATE)
}

/// The number of stored states from which `bytes` are within the allowance.
#[inline]
pub(crate) fn allowed_from(bytes: usize, memory: &Memory) -> usize {
    bytes.saturating_sub(allowance(0, memory)).div_ceil(HASHED_PER_STATE)
}

/// The dense index of `state`, if it is below `len`.
#[inline(always)]
pub(crate) fn checked_index<P: SearchProblem>(problem: &P, state: &P::State, len: usize) -> Result<usize> {
    let index = problem.dense_index(state);
    match index < len {
        true => Ok(index),
        // A copy, so that the state itself can stay in registers.
        false if const { P::IS_RANKED } => Err(false_ranking(problem, state.clone())),
        false => Err(out_of_range(index, len)),
    }
}

/// The dense index of `state`, or 0 if the problem has none. A wrong index is reported whether or not a search grows large enough
/// to use it.
#[inline(always)]
pub(crate) fn index_of<P: SearchProblem>(problem: &P, state: &P::State) -> Result<usize> {
    if let Some(len) = problem.dense_len() { checked_index(problem, state, len) } else { Ok(0) }
}

/// The index of `state` in an array that checks its own bound. A ranking's is checked here, where the state can be named.
#[inline(always)]
pub(crate) fn array_index<P: SearchProblem>(problem: &P, state: &P::State) -> Result<usize> {
    if P::IS_RANKED {
        checked_index(problem, state, problem.dense_len().unwrap_or(0))
    } else {
        Ok(problem.dense_index(state))
    }
}

/// The state of a ranked problem at an `index` that a search has reached.
#[inline(always)]
pub(crate) fn state_at<P: SearchProblem>(problem: &P, index: Id) -> Result<P::State> {
    #[cold]
    fn no_state(index: Id) -> Halt {
        let reason = "`dense_state` gives nothing".into();
        SearchError::FalseRanking { state: format!("at index {index}"), reason }.into()
    }
    problem.dense_state(index as usize).ok_or_else(|| no_state(index))
}

/// Fails unless a ranked problem gives `state` back from its index.
pub(crate) fn check_rank<P: SearchProblem>(problem: &P, state: &P::State) -> Result {
    let is_true = problem.dense_state(array_index(problem, state)?).as_ref() == Some(state);
    if is_true { Ok(()) } else { Err(false_ranking(problem, state.clone())) }
}

#[cold]
#[inline(never)]
fn false_ranking<P: SearchProblem>(problem: &P, state: P::State) -> Halt {
    let (index, len) = (problem.dense_index(&state), problem.dense_len().unwrap_or(0));
    let reason = if index >= len {
        problem.why_unranked(&state).unwrap_or_else(|| format!("its index {index} is not below {len}"))
    } else {
        let other = problem.dense_state(index).as_ref().map_or_else(|| "nothing".to_owned(), name_of);
        format!("its index {index} gives back {other}")
    };
    SearchError::FalseRanking { state: name_of(&state), reason }.into()
}

#[cold]
pub(crate) fn out_of_range(index: usize, len: usize) -> Halt {
    SearchError::DenseIndexOutOfRange { index, len }.into()
}

/// The hash by which a state is stored. With a dense index it is that of the index, so that two states which share
/// one meet in the table.
#[inline(always)]
pub(crate) fn hash_for<P: SearchProblem>(problem: &P, state: &P::State) -> u32 {
    if problem.dense_len().is_some() { hash(&problem.dense_index(state)) } else { hash(state) }
}

/// Fails if a state of a hashed `table`, from id `first` on, shares its dense index with another.
#[inline(always)]
pub(crate) fn check_new_states<P: SearchProblem, V>(
    problem: &P,
    table: &Table<P::State, V>,
    mut first: usize,
) -> Result {
    while problem.dense_len().is_some()
        && let Some(state) = table.states().get(first)
    {
        check_unowned(problem, table, hash_for(problem, state), state)?;
        first += 1;
    }
    Ok(())
}

/// Fails if a hashed `table` has another state with the dense index of `state`, whose `hash` is from `hash_for`.
#[inline(always)]
pub(crate) fn check_unowned<P: SearchProblem, V>(
    problem: &P,
    table: &Table<P::State, V>,
    hash: u32,
    state: &P::State,
) -> Result {
    match table.find_by(hash, |other| problem.dense_index(other) == problem.dense_index(state)) {
        Ok(owner) if table.state(owner) != state => {
            Err(collision(problem.dense_index(state), table.state(owner), state))
        }
        _ => Ok(()),
    }
}

#[cold]
pub(crate) fn collision<S: Hash>(index: usize, owner: &S, other: &S) -> Halt {
    SearchError::DenseIndexCollision { index, states: [name_of(owner), name_of(other)] }.into()
}
