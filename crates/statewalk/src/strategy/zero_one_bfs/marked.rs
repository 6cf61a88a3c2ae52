//! The same search with a byte for each dense index, where each successor goes straight into the tree and the deque.
//! It is kept beside the general loop because it is several times as fast: see docs/speed.md.
//!
//! Only two costs are ever queued, so a byte tells all about a state but its id. A state that gets cheaper is therefore
//! stored again, which can happen once.

use std::collections::VecDeque;

use super::{EXPANDED, Label, reserve, zero_or_one};
use crate::engine::expand;
use crate::meter::{Memory, Meter};
use crate::outcome::{Result, SearchError};
use crate::problem::SearchProblem;
use crate::store::{Id, Link, Tree, array_index, checked_index, out_of_range};

const UNSEEN: u8 = 0;
const DONE: u8 = 1;

#[inline(always)]
fn queued_at(cost: Label) -> u8 {
    2 + (cost % 2) as u8
}

/// The marks of the states in `tree`.
pub(super) fn marks_of<P: SearchProblem>(
    problem: &P,
    tree: &Tree<P::State, Label>,
    memory: &mut Memory,
) -> Result<Vec<u8>> {
    let len = problem.dense_len().unwrap_or(0);
    let mut marks = memory.zeroed(len)?;
    for (state, &label) in tree.states().iter().zip(tree.records()) {
        marks[checked_index(problem, state, len)?] = if label == EXPANDED { DONE } else { queued_at(label) };
    }
    Ok(marks)
}

#[inline(always)]
fn mark_at(marks: &mut [u8], index: usize) -> Result<&mut u8> {
    let len = marks.len();
    marks.get_mut(index).ok_or_else(|| out_of_range(index, len))
}

#[inline(never)]
pub(super) fn find_goal<P: SearchProblem>(
    problem: &P,
    tree: &mut Tree<P::State, Label>,
    marks: &mut [u8],
    deque: &mut VecDeque<Id>,
    meter: &mut Meter<'_, P::State>,
) -> Result<Option<Id>> {
    let mut capacity = 0;
    while let Some(id) = deque.pop_front() {
        let (state, cost_here) = (tree.state(id).clone(), *tree.record(id));
        let index = problem.dense_index(&state);
        if *mark_at(marks, index)? == DONE {
            continue;
        }
        if problem.is_goal(&state) {
            deque.push_front(id);
            return Ok(Some(id));
        }
        let done = if problem.is_dead_end(&state) {
            meter.tick()
        } else {
            expand(
                problem,
                &state,
                meter,
                #[inline(always)]
                |_, next, cost, meter| {
                    let Some(step) = zero_or_one(cost) else { return Err(SearchError::NotZeroOrOne.into()) };
                    let mark = mark_at(marks, array_index(problem, &next)?)?;
                    if *mark == UNSEEN || (step == 0 && *mark == queued_at(cost_here + 1)) {
                        if capacity == 0 {
                            capacity = grow(tree, deque, &mut meter.memory)?;
                        }
                        capacity -= 1;
                        *mark = queued_at(cost_here + step);
                        let next_id = tree.len() as Id;
                        tree.push(next, Link { parent: id, record: cost_here + step });
                        if step == 0 { deque.push_front(next_id) } else { deque.push_back(next_id) }
                    }
                    Ok(())
                },
            )
        };
        done.inspect_err(|_| deque.push_front(id))?;
        marks[index] = DONE;
    }
    Ok(None)
}

/// Returns how many states fit. The deque has one more place, to put a parent back after a halt.
#[cold]
#[inline(never)]
fn grow<S>(tree: &mut Tree<S, Label>, deque: &mut VecDeque<Id>, memory: &mut Memory) -> Result<usize> {
    tree.reserve(1, memory)?;
    reserve(deque, 2, memory)?;
    Ok((tree.capacity() - tree.len()).min(deque.capacity() - deque.len() - 1))
}
