//! Breadth-first search.

mod direct;

use self::direct::Direct;
use crate::dominance::{NoPruning, Pruner};
use crate::expansion::{Front, Unexpanded, starts};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::{Guarantee, Solution};
use crate::store::{Batch, Id, LayerQueue, Link, NO_PARENT, NextLayer};
use crate::strategy::pruned::Prunable;
use crate::strategy::tables::Tables;

/// Breadth-first search: expands states in the order in which they were reached.
///
/// - **Guarantee:** [`FewestSteps`](Guarantee::FewestSteps). Where costs differ, that need not be cheapest.
/// - **Time and memory:** each state nearer than the goal is expanded at most once, and kept.
/// - **Choose it** when every step costs the same. It does the least work per state.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(1, |&n| [n + 1, n * 2], |&n| n == 10);
/// let outcome = Bfs::new().solve(&problem)?;
/// assert_eq!(outcome.solution().unwrap().states(), [1, 2, 4, 5, 10]);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Bfs {}

impl Bfs {
    /// The strategy.
    pub fn new() -> Self {
        Self {}
    }
}

impl<P: SearchProblem> SearchStrategy<P> for Bfs {
    type Search = BfsSearch<P::State, P::Action, P::Cost, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem> Prunable<P> for Bfs {
    type Measure = u32;
    type With<X: Pruner<P, u32>> = BfsSearch<P::State, P::Action, P::Cost, X>;

    fn begin_with<X: Pruner<P, u32>>(&self, problem: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        BfsSearch {
            direct: Direct::new(),
            queue: LayerQueue::new(problem),
            pruner: pruner(),
            is_started: false,
            goal: None,
        }
    }
}

impl<P: SearchProblem> Tables<P> for BfsSearch<P::State, P::Action, P::Cost, NoPruning> {
    fn advance(
        &mut self,
        problem: &P,
        _: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Verdict<P>, Halt> {
        Search::advance(self, problem, meter)
    }

    #[inline]
    fn clear(&mut self, searched: Option<&P>, memory: &mut Memory) {
        self.queue.clear(searched, memory);
        (self.is_started, self.goal, self.direct.goal) = (false, None, None);
    }

    fn fit(&mut self, problem: &P, memory: &mut Memory) {
        self.queue.fit(problem, memory);
    }
}

pub struct BfsSearch<S, A, C, X> {
    direct: Direct<S, A, C>,
    queue: LayerQueue<S, Link>,
    pruner: X,
    is_started: bool,
    /// With its parent.
    goal: Option<(Id, S)>,
}

impl<P: SearchProblem, X: Pruner<P, u32>> Search<P> for BfsSearch<P::State, P::Action, P::Cost, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let Self { direct, queue, pruner, is_started, goal } = self;
        if !*is_started {
            starts(problem, meter, |start, meter| {
                if goal.is_none() && problem.is_goal(&start) {
                    *goal = Some((NO_PARENT, start.clone()));
                }
                match pruner.admits(problem, &start, 0, meter)? {
                    true => queue.push(problem, start, Link::to(NO_PARENT), meter),
                    false => Ok(()),
                }
            })?;
            *is_started = true;
        }
        if const { !X::PRUNES && !std::mem::needs_drop::<P::State>() }
            && goal.is_none()
            && let Some(path) = direct.search(problem, queue, meter)?
        {
            return Ok(Verdict::Solved(Solution::new(path, Guarantee::FewestSteps)));
        }
        while goal.is_none() && queue.refill(problem, meter)? {
            let steps = queue.layers_begun();
            match queue.batch(problem) {
                Batch::Hashed(states, next_layer) => {
                    find_goal(problem, states, next_layer, (pruner, steps), goal, meter)?
                }
                Batch::Bytes(states, next_layer) => {
                    find_goal(problem, states, next_layer, (pruner, steps), goal, meter)?
                }
                Batch::Bits(states, next_layer) => {
                    find_goal(problem, states, next_layer, (pruner, steps), goal, meter)?
                }
            }
        }
        queue.check_marks(problem, goal.is_none(), meter)?;
        let Some((parent, goal)) = goal else { return Ok(Verdict::Unsolvable) };
        let path = queue.table.path_beyond(problem, *parent, [&*goal].into_iter())?;
        Ok(Verdict::Solved(Solution::new(path, Guarantee::FewestSteps)))
    }
}

/// Takes each state at the front of the queue, lists its successors, and keeps the new ones, until one is a goal.
/// `pruner` drops those that are dominated, and they lie so many `steps` from the starts.
#[inline(never)]
fn find_goal<P: SearchProblem>(
    problem: &P,
    states: Unexpanded<'_, P::State>,
    mut next_layer: impl NextLayer<P, Link>,
    (pruner, steps): (&mut impl Pruner<P, u32>, u32),
    goal: &mut Option<(Id, P::State)>,
    meter: &mut Meter<'_, P::State>,
) -> Result<(), Halt> {
    let mut front = Front::new(states, meter)?;
    while !next_layer.is_full()
        && let Some((id, state)) = front.pop()
    {
        if problem.is_dead_end(state) || pruner.is_superseded(problem, state) {
            front.skip();
            continue;
        }
        let (next_layer, pruner, goal) = (&mut next_layer, &mut *pruner, &mut *goal);
        front.expand(
            problem,
            state,
            #[inline(always)]
            move |next, meter| {
                if !pruner.admits(problem, &next, steps, meter)? {
                    return Ok(());
                }
                next_layer.add(problem, (next, Link::to(id)), meter, |new, meter| {
                    // Recognising a goal here, and not at its turn, saves a layer.
                    if problem.is_goal(new) {
                        goal.get_or_insert_with(|| (id, new.clone()));
                        meter.look_soon();
                    }
                })
            },
        );
    }
    front.finish()
}
