//! The search of A*, weighted A*, greedy search and Dijkstra's algorithm, which differ in their order alone.

use std::hash::Hash;

use super::tables::Tables;
use crate::cost::{Cost, larger};
use crate::detached::{Detached, DetachedFrom};
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BestFirst, Incumbent, Keyed, Order, is_below};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::open_list::Entry;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::Verdict;
use crate::solution::Solution;

#[allow(private_bounds, reason = "it is reachable only inside `SearchStrategy::Search`")]
pub struct Ordered<S: Clone + Eq + Hash, A: Clone, C: Cost, O: Keyed<C>, X = NoPruning> {
    pub(super) search: BestFirst<S, A, C, O, X>,
    /// These two serve rewards alone.
    best: Incumbent<Detached<S, A, C>>,
    upper_bound: Option<C>,
}

/// The same, with the types of problem `P`.
pub(super) type OrderedOn<P, O, X> =
    Ordered<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost, O, X>;

pub(super) fn ordered<P: SearchProblem, O: Order<P::Cost>, X>(
    problem: &P,
    order: O,
    pruner: X,
) -> OrderedOn<P, O, X> {
    Ordered { search: BestFirst::pruned(problem, order, pruner), best: Incumbent::none(), upper_bound: None }
}

impl<P: SearchProblem, O: Order<P::Cost>, X: Pruner<P, P::Cost>> Tables<P> for OrderedOn<P, O, X> {
    fn advance(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Verdict<P>, Halt> {
        let guarantee = self.search.open.order.guarantee()?;
        if P::Cost::IS_REWARD {
            return maximize(self, problem, heuristic, meter).map(Verdict::recast);
        }
        let search = &mut self.search;
        let path = match search.dial(problem, heuristic, meter)? {
            Some(path) => path,
            None => match search.find_goal(problem, heuristic, meter)? {
                Some(goal) if O::USES_COST && O::USES_ESTIMATE => search.table.path_to(problem, goal)?,
                Some(goal) => search.tree().path_to(problem, goal)?,
                None => return search.exhausted(problem, meter),
            },
        };
        let guarantee = search.open.order.weakened(guarantee, path.cost());
        Ok(Verdict::Solved(Solution::new(path, guarantee)))
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        if P::Cost::IS_REWARD {
            self.best.bound(self.upper_bound)
        } else {
            O::lower_bound(self.search.highest_priority, self.search.start_estimate)
        }
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        if O::USES_ESTIMATE { self.search.partial_path(problem) } else { None }
    }

    fn nearest_path(&self, problem: &P) -> Option<Path<P>> {
        if O::USES_ESTIMATE { self.search.nearest_path(problem) } else { None }
    }

    #[inline]
    fn clear(&mut self, _: Option<&P>, memory: &mut Memory) {
        self.search.clear(memory);
        (self.best, self.upper_bound) = (Incumbent::none(), None);
    }

    fn fit(&mut self, problem: &P, memory: &mut Memory) {
        self.search.table.registry.fit(problem, memory);
    }
}

/// A plan may go on through a goal and earn more, so the first goal need not end the search.
fn maximize<P: SearchProblem, O: Order<P::Cost>, X: Pruner<P, P::Cost>>(
    Ordered { search, best, upper_bound }: &mut OrderedOn<P, O, X>,
    problem: &P,
    heuristic: &impl Heuristic<P>,
    meter: &mut Meter<'_, P::State>,
) -> Result<Verdict<DetachedFrom<P>>, Halt> {
    search.start(problem, heuristic, meter)?;
    while let Some(Entry { id, .. }) = search.peek(&mut meter.memory)?
        && let node = search.table.node(id)
        && is_below(node.priority(), best.cost())
    {
        *upper_bound = Some(upper_bound.map_or(node.priority(), |bound| larger(bound, node.priority())));
        if is_below(node.cost, best.cost()) && problem.is_goal(search.table.state(id)) {
            let improved = best.improve(search.table.path_to(problem, id)?.recast());
            if is_below(node.priority(), best.cost()) {
                return Ok(improved);
            }
        } else {
            search.expand_and_close(problem, heuristic, id, meter)?;
        }
    }
    search.table.registry.check_closed(problem, meter)?;
    best.prove(false)
}
