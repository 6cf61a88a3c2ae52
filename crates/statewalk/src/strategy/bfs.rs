//! Breadth-first search.

use crate::engine::keyed::Stage;
use crate::engine::{BreadthFirst, BreadthFirstOf, Front, Fronts, ParentLink, Ranks, starts};
use crate::meter::Meter;
use crate::outcome::{Found, Guarantee, Result, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::{Search, SearchStrategy, TablesOf};
use crate::store::{Batch, Id, Link, NO_PARENT, NextLayer, Unexpanded, boxed_in, fits_ranks};

/// Breadth-first search: expands states in the order in which they were reached.
///
/// - **Guarantee:** [`FewestSteps`](Guarantee::FewestSteps). Where costs differ, that need not be cheapest.
/// - **Time and memory:** each state nearer than the goal is expanded at most once, and kept. With a ranking or a
///   [key](SearchProblem::keyed_by), a large search moves to a few bytes a state, and expands part of one layer again.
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
#[derive(Clone, Copy, Debug)]
pub struct Bfs<D = NoDominance> {
    dominance: D,
}

uninformed!(Bfs);

impl<P: SearchProblem, D: Dominance<P> + Clone> SearchStrategy<P> for Bfs<D> {
    type Search = BfsSearch<P, D>;

    fn begin(&self, _: &P) -> Self::Search {
        BfsSearch { states: None, dominance: self.dominance.clone(), stage: Stage::default() }
    }
}

pub struct BfsSearch<P: SearchProblem, D> {
    /// Boxed, so that reuse copies nothing. It is `None` until the search has tables.
    states: Option<Box<BreadthFirstOf<P>>>,
    dominance: D,
    stage: Stage,
}

impl<P: SearchProblem, D: Dominance<P>> Search<P> for BfsSearch<P, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        let Self { states, dominance, stage } = self;
        let states = boxed_in(states, || BreadthFirst::new(problem));
        let path = if const { P::KEY_BITS > 0 && !D::PRUNES } {
            stage.advance(problem, states, meter, |states, meter| {
                search_table(states, problem, dominance, meter)
            })?
        } else {
            search_table(states, problem, dominance, meter)?
        };
        Ok(Verdict::of(path, Guarantee::FewestSteps))
    }

    #[inline]
    fn reuse(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        self.states = tables.lend_breadth_first(problem);
    }

    #[inline]
    fn release(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        // A search on keys has freed the tables, and the account now holds only what goes with the search.
        if !matches!(self.stage, Stage::Keys(_)) {
            tables.take_back_breadth_first(self.states.take(), problem, D::PRUNES);
        }
    }
}

#[inline(always)]
fn search_table<P: SearchProblem, D: Dominance<P>>(
    states: &mut BreadthFirstOf<P>,
    problem: &P,
    rule: &D,
    meter: &mut Meter<'_, P::State>,
) -> Found<P> {
    // An index is no smaller than the smallest states.
    if const { P::IS_RANKED && !D::PRUNES && size_of::<P::State>() > size_of::<Id>() } && fits_ranks(problem)
    {
        search_ranks(states, problem, meter)
    } else {
        search(states, problem, rule, meter)
    }
}

/// Searches until it has the path to a goal, or the queue is empty.
#[inline(always)]
fn search<P: SearchProblem, D: Dominance<P>>(
    states: &mut BreadthFirstOf<P>,
    problem: &P,
    rule: &D,
    meter: &mut Meter<'_, P::State>,
) -> Found<P> {
    if !states.is_started {
        starts(problem, meter, |start, meter| {
            if states.goal.is_none() && problem.is_goal(&start) {
                states.goal = Some((NO_PARENT, start.clone()));
            }
            if const { D::PRUNES } && !states.fronts.admits(problem, rule, &start, 0, meter)? {
                return Ok(());
            }
            states.queue.push_start(problem, start, Link::child_of(NO_PARENT), meter)
        })?;
        states.is_started = true;
    }
    if const { !D::PRUNES && !std::mem::needs_drop::<P::State>() }
        && states.goal.is_none()
        && let Some(path) = states.search_short(problem, meter)?
    {
        return Ok(Some(path));
    }
    let BreadthFirst { queue, fronts, goal, .. } = states;
    while goal.is_none() && queue.refill(problem, meter)? {
        let pruning = (&mut *fronts, rule, queue.layers_begun);
        match queue.batch(problem) {
            Batch::Usual(states, next) => find_goal(problem, states, next, pruning, goal, meter)?,
            Batch::Bytes(states, next) => find_goal(problem, states, next, pruning, goal, meter)?,
            Batch::Bits(states, next) => find_goal(problem, states, next, pruning, goal, meter)?,
        }
    }
    queue.check_marks(problem, goal.is_none(), meter)?;
    let Some((parent, goal)) = goal else { return Ok(None) };
    Ok(Some(queue.table.path_beyond(problem, *parent, Some(goal))?))
}

/// The same search, with indices in place of states.
fn search_ranks<P: SearchProblem>(
    states: &mut BreadthFirstOf<P>,
    problem: &P,
    meter: &mut Meter<'_, P::State>,
) -> Found<P> {
    let ranks = Ranks::new(problem, meter.stats.expanded);
    if let Some(reused) = states.on_ranks.as_mut().filter(|_| !states.is_started) {
        reused.queue.fit(&ranks, &mut meter.memory);
    }
    states.is_started = true;
    let states = boxed_in(&mut states.on_ranks, || BreadthFirst::new(&ranks));
    let real = |&index: &Id| problem.dense_state(index as usize);
    let found = meter.for_stand_ins(real, |meter| search(states, &ranks, &NoDominance, meter));
    ranks.conclude(found, states.queue.table.states(), meter)
}

/// Takes each state at the front of the queue, lists its successors, and keeps the new ones, until one is a goal.
/// `fronts` drops those that are dominated, and they lie so many `steps` from the starts.
#[inline(never)]
fn find_goal<P: SearchProblem, D: Dominance<P>>(
    problem: &P,
    states: Unexpanded<'_, P::State>,
    mut next_layer: impl NextLayer<P, Link>,
    (fronts, rule, steps): (&mut Fronts<P::State, u32>, &D, u32),
    goal: &mut Option<(Id, P::State)>,
    meter: &mut Meter<'_, P::State>,
) -> Result {
    if !next_layer.can_serve(problem) {
        return Ok(());
    }
    let mut front = Front::new(states, meter)?;
    while !next_layer.is_full()
        && let Some((id, state)) = front.pop()
    {
        if problem.is_dead_end(state) || fronts.is_beaten(problem, rule, state) {
            front.skip();
            continue;
        }
        let (next_layer, fronts, goal) = (&mut next_layer, &mut *fronts, &mut *goal);
        front.expand(
            problem,
            state,
            #[inline(always)]
            move |next, meter| {
                if const { D::PRUNES } && !fronts.admits(problem, rule, &next, steps, meter)? {
                    return Ok(());
                }
                next_layer.add(problem, (next, Link::child_of(id)), meter, |new, meter| {
                    // Recognising a goal here, and not at its turn, saves a layer.
                    if problem.is_goal(new) && goal.is_none() {
                        *goal = Some((id, new.clone()));
                        meter.poll_soon();
                    }
                })
            },
        );
    }
    front.finish()
}
