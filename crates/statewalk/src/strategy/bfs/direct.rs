//! The beginning of a breadth-first search on plain states: each successor goes straight into the table. It is kept
//! beside the batches because a search of a few dozen states takes a quarter less time so.

use std::hash::Hash;

use crate::cost::Cost;
use crate::error::SearchError;
use crate::expansion::collect;
use crate::halt::Halt;
use crate::meter::{LONG_WORK, Meter};
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::store::{Id, KeptSteps, LayerQueue, Link, check_new_states, checked_index, hash_for};

pub(super) struct Direct<S, A, C> {
    steps: Vec<(A, S, C)>,
    kept: KeptSteps<A, C>,
    /// It is in the table, where it would not be tested again after a halt.
    pub(super) goal: Option<Id>,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Direct<S, A, C> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), kept: KeptSteps::new(), goal: None }
    }

    /// Searches until it has the path to a goal, or the queue is empty or no longer small.
    #[inline(never)]
    pub(super) fn search<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        queue: &mut LayerQueue<S, Link>,
        meter: &mut Meter<'_, S>,
    ) -> Result<Option<Path<P>>, Halt> {
        let Self { steps, kept, goal } = self;
        if goal.is_none() && queue.table.len() >= queue.direct_len() {
            return Ok(None);
        }
        queue.next_len(problem, meter)?;
        kept.resume(queue.table.len());
        let (most, mut capacity) = (queue.direct_len(), queue.table.capacity().min(kept.capacity()));
        while goal.is_none() && queue.table.len() < most {
            if queue.front().is_none() {
                queue.begin_layer(problem, meter);
            }
            let Some((id, state)) = queue.front() else { break };
            if problem.is_dead_end(state) {
                meter.tick().map(|()| steps.clear())?;
            } else {
                collect(problem, state, meter, steps)?;
            }
            // The step back is the one that is cheap to rule out.
            let before = queue.table.states().get(queue.table.parent(id) as usize).unwrap_or(state).clone();
            let tree = &mut queue.table;
            let first_child = tree.len();
            if first_child + steps.len() > capacity {
                tree.reserve(steps.len(), &mut meter.memory)?;
                kept.reserve(steps.len(), &mut meter.memory)?;
                capacity = tree.capacity().min(kept.capacity());
            }
            for (action, next, cost) in steps.iter() {
                if !cost.is_valid() {
                    return Err(SearchError::InvalidCost.into());
                }
                problem.dense_len().map(|len| checked_index(problem, next, len)).transpose()?;
                if *next == before {
                    continue;
                }
                let hash = hash_for(problem, next);
                match tree.find(hash, next) {
                    Err(vacancy) => {
                        if steps.len() >= LONG_WORK {
                            meter.keep_watch(tree.len() - first_child)?;
                        }
                        meter.reserve_bytes(problem.heap_bytes(next))?;
                        if goal.is_none() && problem.is_goal(next) {
                            *goal = Some(tree.len() as Id);
                        }
                        tree.insert(vacancy, hash, next.clone(), Link::to(id));
                        kept.push(action, *cost);
                    }
                    // Of parallel steps, a path takes the cheapest.
                    Ok(twin) if twin as usize >= first_child => {
                        if let Some(step) = kept.get_mut(twin).filter(|step| cost.precedes(step.1)) {
                            *step = (action.clone(), *cost);
                            tree.replace(twin, next.clone(), Link::to(id));
                        }
                    }
                    Ok(_) => {}
                }
            }
            check_new_states(problem, tree, first_child)?;
            meter.set_stored(tree.len());
            queue.pop();
        }
        goal.map(|goal| kept.path_to(problem, &queue.table, goal)).transpose()
    }
}
