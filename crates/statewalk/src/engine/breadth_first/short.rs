//! The beginning of a breadth-first search on plain states: each successor goes straight into the table. It is kept
//! beside the batches because a search of a few dozen states takes a quarter less time so.

use std::hash::Hash;

use crate::engine::{Fronts, ParentLink, Ranks, StoredSteps, collect};
use crate::meter::{LONG_WORK, Memory, Meter};
use crate::outcome::{Found, SearchError};
use crate::problem::{Cost, Fits, Over, SearchProblem};
use crate::store::{Apart, Id, LayerQueue, Link, check_new_states, hash_for, index_of};

/// The tables of a breadth-first search for a goal. They name no problem, so that a `Searcher` can reuse them.
pub(crate) struct BreadthFirst<S, A, C> {
    pub(crate) queue: LayerQueue<S, Link>,
    pub(crate) fronts: Fronts<S, u32>,
    pub(crate) is_started: bool,
    /// A goal that the batches have found, with its parent.
    pub(crate) goal: Option<(Id, S)>,
    /// A goal that the short search has stored, and would not test again after a halt.
    stored_goal: Option<Id>,
    /// Takes the place of all this in a search on ranks.
    pub(crate) on_ranks: Apart<Option<Box<BreadthFirst<Id, (), C>>>>,
    steps: Vec<(A, S, C)>,
    stored: StoredSteps<A, C>,
}

pub(crate) type BreadthFirstOf<P> =
    BreadthFirst<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> BreadthFirst<S, A, C> {
    #[inline]
    pub(crate) fn new(problem: &impl Over<S>) -> Self {
        Self {
            queue: LayerQueue::new(problem),
            fronts: Fronts::default(),
            is_started: false,
            goal: None,
            stored_goal: None,
            on_ranks: Apart::default(),
            steps: Vec::new(),
            stored: StoredSteps::new(),
        }
    }

    /// Forgets the search of `problem`, and keeps the capacity.
    #[inline]
    pub(crate) fn clear<P: Over<S>>(&mut self, problem: &P, is_pruned: bool, memory: &mut Memory) {
        if const { P::IS_RANKED }
            && let Some(on_ranks) = &mut *self.on_ranks
        {
            on_ranks.clear_queue(&Ranks::new(problem, 0), memory);
        }
        if is_pruned {
            self.fronts.clear(problem, memory);
        }
        self.clear_queue(problem, memory);
    }

    #[inline]
    fn clear_queue(&mut self, problem: &impl Over<S>, memory: &mut Memory) {
        self.queue.clear(problem, memory);
        self.stored.stop();
        (self.is_started, self.goal, self.stored_goal) = (false, None, None);
    }

    /// Searches until it has the path to a goal, or the queue is empty or no longer small.
    #[inline(never)]
    pub(crate) fn search_short<P: Fits<S, A, C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter<'_, S>,
    ) -> Found<P> {
        let Self { queue, steps, stored, stored_goal: goal, .. } = self;
        if goal.is_none() && queue.table.len() >= queue.direct_len() {
            return Ok(None);
        }
        if queue.has_waiting() {
            queue.next_len(problem, meter)?;
        }
        if queue.table.len() == 1 {
            stored.begin(&mut meter.memory)?;
        }
        stored.resume(queue.table.len());
        let (most, mut capacity) = (queue.direct_len(), queue.table.capacity().min(stored.capacity()));
        while goal.is_none() && queue.table.len() < most {
            queue.refill_layer();
            let Some((id, state)) = queue.front() else { break };
            steps.clear();
            if problem.is_dead_end(state) {
                meter.tick()?;
            } else {
                collect(problem, (state, None), meter, steps)?;
            }
            // The step back is the one that is cheap to rule out.
            let before = queue.table.states().get(queue.table.parent(id) as usize).unwrap_or(state).clone();
            let tree = &mut queue.table;
            let first_child = tree.len();
            if first_child + steps.len() > capacity {
                tree.reserve(steps.len(), &mut meter.memory)?;
                stored.reserve(steps.len(), &mut meter.memory)?;
                capacity = tree.capacity().min(stored.capacity());
            }
            for (action, next, cost) in steps.iter() {
                if !cost.is_valid() {
                    return Err(SearchError::InvalidCost.into());
                }
                index_of(problem, next)?;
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
                        tree.insert(vacancy, hash, next.clone(), Link::child_of(id));
                        stored.push(action, *cost);
                    }
                    // Of parallel steps, a path takes the cheapest.
                    Ok(twin) if twin as usize >= first_child && stored.is_above(twin, *cost) => {
                        stored.replace(twin, action, *cost);
                        tree.replace(twin, next.clone(), Link::child_of(id));
                    }
                    Ok(_) => {}
                }
            }
            check_new_states(problem, tree, first_child)?;
            meter.set_stored(tree.len());
            queue.pop();
        }
        let Some(goal) = *goal else { return Ok(None) };
        Ok(Some(stored.path_to(problem, &queue.table, goal)?))
    }
}
