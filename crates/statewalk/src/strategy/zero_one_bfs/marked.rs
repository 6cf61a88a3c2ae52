//! The same search on [`CostMarks`], where each successor goes straight into the tree and the deque.
//! It is kept beside the general loop because it is several times as fast: see docs/speed.md.

use std::collections::VecDeque;

use super::{Label, reserve, zero_or_one};
use crate::engine::expand;
use crate::meter::{Memory, Meter};
use crate::outcome::{Result, SearchError};
use crate::problem::SearchProblem;
use crate::store::{CostMarks, Id, Link, Tree, array_index};

#[inline(never)]
pub(super) fn find_goal<P: SearchProblem>(
    problem: &P,
    tree: &mut Tree<P::State, Label>,
    marks: &mut CostMarks,
    deque: &mut VecDeque<Id>,
    meter: &mut Meter<'_, P::State>,
) -> Result<Option<Id>> {
    let mut capacity = 0;
    while let Some(id) = deque.pop_front() {
        let (state, cost_here) = (tree.state(id).clone(), *tree.record(id));
        let index = problem.dense_index(&state);
        if marks.at(index)?.is_expanded() {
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
                    let mark = marks.at(array_index(problem, &next)?)?;
                    if mark.is_improved_by(cost_here, step) {
                        if capacity == 0 {
                            capacity = grow(tree, deque, &mut meter.memory)?;
                        }
                        capacity -= 1;
                        mark.set_queued(cost_here + step);
                        let next_id = tree.len() as Id;
                        tree.push(next, Link { parent: id, record: cost_here + step });
                        if step == 0 { deque.push_front(next_id) } else { deque.push_back(next_id) }
                    }
                    Ok(())
                },
            )
        };
        done.inspect_err(|_| deque.push_front(id))?;
        marks.at(index)?.set_expanded();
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
