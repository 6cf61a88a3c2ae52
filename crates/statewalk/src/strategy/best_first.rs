//! The loop of A*, weighted A*, greedy search and Dijkstra's algorithm, which differ in their order alone.

use crate::engine::{BestFirst, BestFirstOf, Guide, Incumbent, Order, RankedSearch};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, PathOf, Result, Verdict};
use crate::problem::{Cost, Dominance, SearchProblem, is_below, larger};
use crate::run::{Known, Search, TablesOf};
use crate::store::{Id, boxed_in, fits_ranks};

pub struct BestFirstSearch<P: SearchProblem, O, H, D> {
    /// Boxed, so that reuse copies nothing. It is `None` until the search has tables.
    pub(super) states: Option<Box<BestFirstOf<P>>>,
    pub(super) guide: Guide<O, H, D>,
    /// These two serve rewards alone.
    best: Incumbent<P>,
    upper_bound: Option<P::Cost>,
}

impl<P: SearchProblem, O, H, D> BestFirstSearch<P, O, H, D> {
    #[inline(always)]
    pub(super) fn new(order: O, heuristic: H, dominance: D) -> Self {
        let guide = Guide { order, heuristic, dominance };
        Self { states: None, guide, best: Incumbent::none(), upper_bound: None }
    }
}

/// The tables of a search, which are made now unless it has some.
#[inline(always)]
pub(super) fn tables<'a, P: SearchProblem>(
    states: &'a mut Option<Box<BestFirstOf<P>>>,
    problem: &P,
) -> &'a mut BestFirstOf<P> {
    boxed_in(states, || BestFirst::new(problem))
}

/// Expands the first open state, again and again, until that is a goal or there is none.
#[inline(always)]
fn find_goal<P: SearchProblem, O: Order<P::Cost>>(
    states: &mut BestFirstOf<P>,
    problem: &P,
    guide: &mut Guide<O, impl Heuristic<P>, impl Dominance<P>>,
    meter: &mut Meter<'_, P::State>,
) -> Result<Option<Id>> {
    while let Some(id) = states.peek_id::<O>(&mut meter.memory)? {
        if problem.is_goal(states.table.state(id)) {
            return Ok(Some(id));
        }
        if const { O::IS_TOTAL || !O::USES_COST } {
            states.expand_and_close(problem, guide, id, meter)?;
        } else {
            expand_apart(states, problem, guide, id, meter)?;
        }
    }
    Ok(None)
}

/// As `BestFirst::expand_and_close`, compiled once for weighted and anytime A*.
#[inline(always)]
pub(super) fn expand_apart<P: SearchProblem>(
    states: &mut BestFirstOf<P>,
    problem: &P,
    guide: &mut Guide<impl Order<P::Cost>, impl Heuristic<P>, impl Dominance<P>>,
    id: Id,
    meter: &mut Meter<'_, P::State>,
) -> Result {
    beside!(problem, states.expand_and_close(problem, guide, id, meter))
}

/// With rewards, a plan may go on through a goal and earn more, so the first goal need not end the search.
fn maximize<P: SearchProblem, O: Order<P::Cost>>(
    search: &mut BestFirstSearch<P, O, impl Heuristic<P>, impl Dominance<P>>,
    problem: &P,
    meter: &mut Meter<'_, P::State>,
) -> Result<Verdict<P>> {
    let BestFirstSearch { states, guide, best, upper_bound } = search;
    let states = tables(states, problem);
    states.start(problem, guide, meter)?;
    while let Some(id) = states.peek_id::<O>(&mut meter.memory)?
        && let node = states.table.node(id)
        && is_below(node.priority(), best.cost())
    {
        *upper_bound = Some(upper_bound.map_or(node.priority(), |bound| larger(bound, node.priority())));
        if is_below(node.cost, best.cost()) && problem.is_goal(states.table.state(id)) {
            let improved = best.improve(states.table.path_to(problem, id)?);
            if is_below(node.priority(), best.cost()) {
                return Ok(improved);
            }
        } else {
            states.expand_and_close(problem, guide, id, meter)?;
        }
    }
    if best.cost().is_none() {
        states.table.registry.check_closed(problem, meter)?;
    }
    best.prove(false)
}

impl<P: SearchProblem, O: Order<P::Cost>, H: Heuristic<P>, D: Dominance<P>> Search<P>
    for BestFirstSearch<P, O, H, D>
{
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if P::Cost::IS_REWARD {
            return maximize(self, problem, meter);
        }
        let (states, guide) = (tables(&mut self.states, problem), &mut self.guide);
        // With an estimate, costs that are not whole need the general loop's care about rounding.
        if const { P::IS_RANKED && O::IS_TOTAL && !D::PRUNES && (P::Cost::IS_INTEGER || !O::USES_ESTIMATE) }
            && states.table.ceiling.is_none()
            && fits_ranks(problem)
        {
            let search = boxed_in(&mut states.on_ranks, RankedSearch::new);
            let path = if const { O::USES_ESTIMATE } {
                search.solve::<true, P>(problem, &guide.heuristic, meter)?
            } else {
                search.solve::<false, P>(problem, &guide.heuristic, meter)?
            };
            return Ok(Verdict::of(path, Guarantee::Cheapest));
        }
        // Dial's algorithm is the same loop with a quicker queue. It goes first, for as long as it suits.
        let goal = match states.dial(problem, guide, meter)? {
            None => beside!(problem, find_goal(states, problem, guide, meter))?,
            goal => goal,
        };
        let Some(goal) = goal else {
            return states.check_exhausted(problem, meter).map(|()| Verdict::Unsolvable);
        };
        match states.plan::<P, O, D>(problem, goal) {
            Ok(path) => {
                let guarantee = guide.order.guarantee(path.cost());
                Ok(Verdict::solved(path, guarantee))
            }
            Err(halt) => Err(halt),
        }
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        // The other orders may reach a state by a more expensive path alone, and would then drop its children wrongly.
        if O::IS_TOTAL {
            tables(&mut self.states, problem).table.ceiling =
                Some(known.ceiling(problem, &self.guide.heuristic)?);
        }
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        let states = self.states.as_deref()?;
        match states.on_ranks::<P>() {
            _ if const { P::Cost::IS_REWARD } => self.best.bound(self.upper_bound),
            Some(search) => Some(search.highest_priority),
            None if O::IS_TOTAL => Some(states.highest_priority),
            // Weighted priorities are inflated, and say little more than the starts' estimates.
            None if O::USES_COST => states.start_estimate,
            None => None,
        }
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        if O::USES_ESTIMATE { self.states.as_deref()?.nearest_path(problem, false) } else { None }
    }

    fn nearest_path(&self, problem: &P) -> Option<PathOf<P>> {
        if O::USES_ESTIMATE { self.states.as_deref()?.nearest_path(problem, true) } else { None }
    }

    #[inline]
    fn reuse(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        self.states = tables.lend_best_first(problem);
    }

    #[inline]
    fn release(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        tables.take_back_best_first(self.states.take(), problem, D::PRUNES);
    }
}
