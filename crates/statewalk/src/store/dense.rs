//! A problem's dense index, and the rule for when an array over it is worth making.

use crate::error::SearchError;
use crate::halt::Halt;
use crate::memory::Memory;
use crate::problem::SearchProblem;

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
pub(super) fn repaid_from(bytes: usize) -> usize {
    bytes.saturating_sub(FREE_BYTES).div_ceil(CLEARED_PER_STATE)
}

/// The bytes that the arrays of a search with `stored` states may take.
#[inline]
pub(super) fn allowance(stored: usize, memory: &Memory) -> usize {
    SPARE_BYTES.min(memory.limit() / 8) + stored.saturating_mul(HASHED_PER_STATE)
}

/// The number of stored states from which `bytes` are within the allowance.
#[inline]
pub(super) fn allowed_from(bytes: usize, memory: &Memory) -> usize {
    bytes.saturating_sub(allowance(0, memory)).div_ceil(HASHED_PER_STATE)
}

/// The dense index of `state`, if it is below `len`.
#[inline(always)]
pub(crate) fn checked_index<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    len: usize,
) -> Result<usize, Halt> {
    let index = problem.dense_index(state);
    if index < len { Ok(index) } else { Err(out_of_range(index, len)) }
}

#[cold]
pub(super) fn out_of_range(index: usize, len: usize) -> Halt {
    SearchError::DenseIndexOutOfRange { index, len }.into()
}
