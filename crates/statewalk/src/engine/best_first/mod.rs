//! The open and closed states of a best-first search, and the steps of its loop: peek, expand and close.

mod dial;
mod level;
mod lookahead;

use std::hash::Hash;

use self::dial::Dial;
pub(crate) use self::dial::queue_all;
pub(crate) use self::level::Flood;
use crate::engine::{ByCostAlone, Fronts, Order, RankedSearch, StateTable, ignore_action, starts};
use crate::heuristic::{Heuristic, Zero};
use crate::meter::{Memory, Meter};
use crate::outcome::{PathOf, Result, SearchError, refuse_rewards};
use crate::problem::{Cost, Dominance, Fits, NoDominance, Over, SearchProblem, larger, least, smaller};
use crate::store::{Apart, Entry, Id, Link, Node, OpenList, Tree};

/// It names neither the problem nor the strategy, so that a `Searcher` can reuse it for any.
pub(crate) struct BestFirst<S, A, C> {
    pub(crate) table: StateTable<S, A, C>,
    pub(crate) open: Apart<OpenList<C>>,
    fronts: Fronts<S, C>,
    dial: Dial<S, A, C>,
    /// Takes the place of all this in a search on ranks.
    pub(crate) on_ranks: Option<Box<RankedSearch<S, C>>>,
    /// Taken from the open list, and not yet expanded in full.
    current: Option<Entry<C>>,
    /// The highest priority that has been first in the open list.
    pub(crate) highest_priority: C,
    /// The state with the smallest estimate that has been first in the open list.
    nearest: Option<(Id, C)>,
    /// The smallest estimate of a start.
    pub(crate) start_estimate: Option<C>,
    is_started: bool,
}

pub(crate) type BestFirstOf<P> =
    BestFirst<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

/// What a strategy brings to a best-first search.
pub(crate) struct Guide<O, H, D = NoDominance> {
    pub(crate) order: O,
    pub(crate) heuristic: H,
    pub(crate) dominance: D,
}

impl<O, H> Guide<O, H> {
    pub(crate) fn new(order: O, heuristic: H) -> Self {
        Self { order, heuristic, dominance: NoDominance }
    }
}

impl Guide<ByCostAlone, Zero> {
    pub(crate) fn dijkstra() -> Self {
        Self::new(ByCostAlone, Zero::new())
    }
}

impl<S: Clone + Eq + Hash, A, C: Cost> BestFirst<S, A, C> {
    #[inline]
    pub(crate) fn new(problem: &impl Fits<S, A, C>) -> Self {
        Self {
            dial: Dial::new(),
            table: StateTable::new(problem),
            open: Apart::new(OpenList::new()),
            fronts: Fronts::default(),
            on_ranks: None,
            current: None,
            highest_priority: C::zero(),
            nearest: None,
            start_estimate: None,
            is_started: false,
        }
    }

    #[inline(always)]
    pub(crate) fn tree(&self) -> &Tree<S, Node<C>> {
        self.table.tree()
    }

    /// Opens and queues the starts, unless that is done.
    pub(crate) fn start<P: SearchProblem<State = S, Cost = C>, O: Order<C>>(
        &mut self,
        problem: &P,
        guide: &mut Guide<O, impl Heuristic<P>, impl Dominance<P>>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        if !self.is_started {
            self.open_starts(problem, guide, meter)?;
            self.reorder(&mut guide.order, meter)?;
            self.is_started = true;
        }
        Ok(())
    }

    #[inline]
    fn open_starts<P: SearchProblem<State = S, Cost = C>, O: Order<C>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        Guide { order, heuristic, dominance }: &mut Guide<O, impl Heuristic<P>, D>,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        if const { !O::IS_TOTAL } {
            order.validate()?;
        }
        if const { !O::TAKES_REWARDS } {
            refuse_rewards::<C>()?;
        }
        starts(problem, meter, |start, meter| {
            if const { D::PRUNES } && !self.fronts.admits(problem, dominance, &start, C::zero(), meter)? {
                return Ok(());
            }
            self.table.open_start(problem, heuristic, start, meter)
        })?;
        for start in self.table.tree().values() {
            let estimate = start.record.estimate;
            self.start_estimate = Some(smaller(estimate, self.start_estimate.unwrap_or(estimate)));
        }
        Ok(())
    }

    /// The first open state in order `O`. It stays the first until it is closed.
    #[inline(always)]
    pub(crate) fn peek<O: Order<C>>(&mut self, memory: &mut Memory) -> Result<Option<Entry<C>>> {
        self.peek_id::<O>(memory).map(|_| self.current)
    }

    /// The same, for a hot loop. An entry that shares a result with a halt is copied a byte at a time.
    #[inline(always)]
    pub(crate) fn peek_id<O: Order<C>>(&mut self, memory: &mut Memory) -> Result<Option<Id>> {
        let (tree, list) = (self.table.tree(), &mut self.open);
        while self.current.is_none() {
            list.sort_next(is_open(tree.values()), memory)?;
            let Some(entry) = list.pop_sorted() else { return Ok(None) };
            if let Some(next) = list.upcoming(0) {
                tree.prefetch(next);
            }
            let node = *tree.record(entry.id);
            if node.is_open() {
                self.current = Some(entry);
                self.highest_priority = larger(self.highest_priority, entry.priority);
                if O::USES_ESTIMATE
                    && !matches!(self.nearest, Some((_, least)) if !node.estimate.precedes(least))
                {
                    self.nearest = Some((entry.id, node.estimate));
                }
                return Ok(Some(entry.id));
            }
        }
        Ok(self.current.map(|entry| entry.id))
    }

    /// Expands the state that `peek` gave, unless it is a dead end or dominated, and closes it.
    #[inline(always)]
    pub(crate) fn expand_and_close<P: Fits<S, A, C>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        guide: &mut Guide<impl Order<C>, impl Heuristic<P>, D>,
        id: Id,
        meter: &mut Meter<'_, S>,
    ) -> Result {
        let state = self.table.state(id);
        if problem.is_dead_end(state) || self.fronts.skips(problem, &guide.dominance, id, state) {
            meter.tick()?;
        } else {
            self.expand(problem, guide, id, meter, ignore_action)?;
        }
        self.close(id);
        Ok(())
    }

    /// Opens the successors of `id` that are new or cheaper, and not dominated. `on_open` gets each, with its action.
    #[inline(always)]
    pub(crate) fn expand<P: Fits<S, A, C>, O: Order<C>, D: Dominance<P>>(
        &mut self,
        problem: &P,
        Guide { order, heuristic, dominance }: &mut Guide<O, impl Heuristic<P>, D>,
        id: Id,
        meter: &mut Meter<'_, S>,
        on_open: impl FnMut(&mut StateTable<S, A, C>, Id, A, &mut Meter<'_, S>) -> Result,
    ) -> Result {
        let (fronts, here) = (&mut self.fronts, self.table.node(id).cost);
        let (heuristic, ceiling) = (&*heuristic, self.table.ceiling);
        self.table.expand_by(
            problem,
            heuristic,
            id,
            meter,
            (
                #[inline(always)]
                move |next: &S, step, meter: &mut Meter<'_, S>| {
                    if const { !D::PRUNES } {
                        return Ok(true);
                    }
                    // The table deals with an overflow.
                    let Some(cost) = here.checked_add(step) else { return Ok(true) };
                    let cost = if O::USES_COST { cost } else { C::zero() };
                    fronts.admits_below((problem, heuristic, dominance), (next, cost), ceiling, meter)
                },
                on_open,
            ),
            (Some(&mut self.open), order),
        )
    }

    /// Closes the state that `peek` gave.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: Id) {
        self.table.close(id);
        self.current = None;
    }

    /// Queues the open states anew, once the order has changed. After a halt, it can be repeated.
    pub(crate) fn reorder(&mut self, order: &mut impl Order<C>, meter: &mut Meter<'_, S>) -> Result {
        self.current = None;
        queue_open(&mut self.open, self.table.tree().values(), order, &mut meter.memory)
    }

    /// Fails unless running out of states proves that there is no solution.
    pub(crate) fn check_exhausted(&mut self, problem: &impl Over<S>, meter: &mut Meter<'_, S>) -> Result {
        self.table.registry.check_closed(problem, meter)?;
        if self.table.has_overflowed() { Err(SearchError::CostOverflow.into()) } else { Ok(()) }
    }

    /// For a search that has expanded all it could: fails if an overflow kept it from some state altogether.
    pub(crate) fn check_none_is_lost(&self, problem: &impl Over<S>, meter: &mut Meter<'_, S>) -> Result {
        let suspects = if self.table.has_overflowed() { self.tree().states() } else { &[] };
        for (done, state) in suspects.iter().enumerate() {
            meter.keep_watch(done)?;
            let mut is_lost = false;
            problem.successors(state, |_, next, _| {
                is_lost |= matches!(self.table.registry.find(problem, &next), Ok(None))
            });
            if is_lost {
                return Err(SearchError::CostOverflow.into());
            }
        }
        Ok(())
    }

    /// The search on ranks, if that is the one under way.
    #[inline(always)]
    pub(crate) fn on_ranks<P: SearchProblem>(&self) -> Option<&RankedSearch<S, C>> {
        if const { P::IS_RANKED } {
            self.on_ranks.as_deref().filter(|search| search.is_started)
        } else {
            None
        }
    }

    /// The path to the state with the smallest estimate so far. If the search `is_exhausted`, that is the cheapest such state.
    pub(crate) fn nearest_path<P: Over<S>>(&self, problem: &P, is_exhausted: bool) -> Option<PathOf<P>> {
        if const { P::IS_RANKED }
            && let Some(search) = self.on_ranks::<P>()
        {
            return search.nearest_path(problem);
        }
        let nearest = match is_exhausted {
            true if C::IS_REWARD => None,
            true => self.nearest.and(nearest_from(self.tree().values(), 0, None)),
            false => self.nearest,
        };
        self.tree().path_to(problem, nearest?.0).ok()
    }

    /// Forgets the search of `problem`, and keeps the capacity.
    #[inline(always)]
    pub(crate) fn clear<P: Over<S>>(&mut self, problem: &P, is_pruned: bool, memory: &mut Memory) {
        self.table.reset(memory);
        if !self.dial.is_running() {
            self.open.clear();
        }
        self.dial.clear();
        if const { P::IS_RANKED }
            && let Some(search) = &mut self.on_ranks
        {
            search.clear(memory);
        }
        if is_pruned {
            self.fronts.clear(problem, memory);
        }
        (self.current, self.highest_priority, self.nearest) = (None, C::zero(), None);
        (self.start_estimate, self.is_started) = (None, false);
    }
}

/// Empties `list`, and queues the open states. It names no state, so that it can be precompiled.
#[inline(never)]
pub(crate) fn queue_open<C: Cost>(
    list: &mut OpenList<C>,
    links: &[Link<Node<C>>],
    order: &impl Order<C>,
    memory: &mut Memory,
) -> Result {
    list.clear();
    for (id, link) in (0..).zip(links) {
        if link.record.is_open()
            && let Ok((priority, tie_break)) = order.rank(link.record)
        {
            list.push_rarely(Entry { priority, tie_break, id }, memory)?;
        }
    }
    Ok(())
}

/// The cheapest of the states with the smallest estimate, among `best` and those from id `first` on, with that estimate.
#[inline(never)]
pub(crate) fn nearest_from<C: Cost>(
    links: &[Link<Node<C>>],
    first: usize,
    best: Option<(Id, C)>,
) -> Option<(Id, C)> {
    let ids = best.map(|best| best.0 as usize).into_iter().chain(first..links.len());
    let ((estimate, _), id) = least(ids.map(|id| ((links[id].record.estimate, links[id].record.cost), id)))?;
    Some((id as Id, estimate))
}

/// Its type names only the cost, so that the sorting of an open list is compiled once for all strategies.
#[inline(always)]
pub(crate) fn is_open<C: Cost>(links: &[Link<Node<C>>]) -> impl Fn(Id) -> bool {
    #[inline(always)]
    move |id| links[id as usize].record.is_open()
}
