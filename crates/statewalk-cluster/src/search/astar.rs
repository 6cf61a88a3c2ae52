//! A* in rounds of equal f: all processes expand their states of the lowest f, and only when none is left
//! anywhere does it rise. So the first goal to be due is cheapest.

use statewalk::toolkit::{Fronts, Id, Node, OpenList, Route, StateTable};
use statewalk::{Cost, Guarantee, Halt, Heuristic, Meter, PathOf, SearchError, SearchProblem};

use super::ending::Break;
use super::mail::{Outbox, Place};
use super::part::Part;
use super::space::Space;
use crate::codec::{Codec, PortableCost};
use crate::net::{Message, Status};

/// A round expands at most this fraction of the work so far, and a few more. At the last f only the states
/// with the smallest estimates matter, and long rounds would waste work on the others.
const ROUND_FRACTION: u64 = 128;
const MIN_QUOTA: u64 = 32;
/// The states that are decoded before they are looked up, so that the cache misses overlap.
const BATCH_LEN: usize = 64;

pub(crate) struct BestFirst<P: SearchProblem, H> {
    heuristic: H,
    /// A parent's id is one of the rank that `open` names.
    table: StateTable<P::State, P::Action, P::Cost>,
    open: Open<P::Cost>,
    fronts: Fronts<P::State, P::Cost>,
    /// The f whose turn it is.
    bound: P::Cost,
    goal: Option<Id>,
}

struct Open<C> {
    list: OpenList<C>,
    /// By id, the rank that holds the state's parent.
    parent_ranks: Vec<u8>,
}

impl<C: Cost> Open<C> {
    /// Queues the states whose parents `rank` holds.
    #[inline(always)]
    fn from<S>(&mut self, rank: usize) -> impl FnMut(Id, Node<C>, &mut Meter<'_, S>) -> Result<(), Halt> {
        #[inline(always)]
        move |id, node, meter| {
            meter.reserve(&mut self.parent_ranks, 1)?;
            self.list.push(id, node.priority(), node.tie_break(), meter)?;
            match self.parent_ranks.get_mut(id as usize) {
                Some(known) => *known = rank as u8,
                None => self.parent_ranks.push(rank as u8),
            }
            Ok(())
        }
    }
}

impl<P: SearchProblem, H> BestFirst<P, H> {
    pub(crate) fn new(problem: &P, heuristic: H) -> Self {
        let open = Open { list: OpenList::new(), parent_ranks: Vec::new() };
        Self {
            heuristic,
            table: StateTable::new(problem),
            open,
            fronts: Fronts::default(),
            bound: Cost::zero(),
            goal: None,
        }
    }
}

impl<P: SearchProblem<Cost: PortableCost>, H: Heuristic<P>> Part<P> for BestFirst<P, H> {
    const GUARANTEE: Guarantee = Guarantee::Cheapest;

    fn name(&self) -> &'static str {
        "astar"
    }

    fn start(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let Self { heuristic, table, open, fronts, .. } = self;
        space.own_starts(meter, |start, meter| {
            if !space.admits(fronts, &start, Some(Cost::zero()), meter)? {
                return Ok(());
            }
            table.reach(space.problem, heuristic, &[(start, Route::start())], meter, open.from(space.rank))
        })
    }

    /// A state comes with its parent's id and cost, and the cost of its step. Actions have no bytes, so its
    /// estimate is made in full.
    fn admit(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        (sender, mut bytes): (usize, &[u8]),
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Break> {
        let mut batch = Vec::new();
        while let Some(state) = space.take(&mut bytes)? {
            let (parent, cost, step): (_, P::Cost, _) =
                PortableCost::decode(&mut bytes).ok_or(Break::BadCodec)?;
            if space.admits(&mut self.fronts, &state, cost.checked_add(step), meter)? {
                batch.push((state, Route::via(parent, cost, step)));
            }
            if batch.len() == BATCH_LEN || bytes.is_empty() {
                self.table.reach(space.problem, &self.heuristic, &batch, meter, self.open.from(sender))?;
                batch.clear();
            }
        }
        Ok(())
    }

    fn expand(
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        outbox: &mut Outbox,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        let Self { heuristic, table, open, fronts, bound, goal } = self;
        let (problem, mut scratch) = (space.problem, Vec::new());
        for _ in 0..meter.stats().expanded() / ROUND_FRACTION + MIN_QUOTA {
            let first = table.first_open(&mut open.list, meter)?;
            let Some((id, _)) = first.filter(|&(_, f)| !bound.precedes(f) && !outbox.is_full()) else {
                break;
            };
            if problem.is_goal(table.state(id)) {
                *goal = Some(id);
                break;
            }
            let cost = table.node(id).cost();
            let is_skipped = space.skips(fronts, id, table.state(id));
            let keeps = |next: &P::State, step, meter: &mut Meter<'_, P::State>| match space
                .address(next, &mut scratch)
            {
                (owner, _) if owner == space.rank => {
                    space.admits(fronts, next, cost.checked_add(step), meter)
                }
                address => outbox.post(address, |out| (id, cost, step).encode(out), meter).map(|()| false),
            };
            if is_skipped {
                meter.tick()?;
            } else {
                table.expand_where(problem, heuristic, id, meter, keeps, open.from(space.rank))?;
            }
            table.close(id);
        }
        Ok(())
    }

    fn status(&mut self, _: &P, meter: &mut Meter<'_, P::State>) -> Result<Status, Halt> {
        let lowest = self.table.first_open(&mut self.open.list, meter)?.map(|(_, priority)| {
            let mut bytes = Vec::new();
            priority.encode(&mut bytes);
            bytes
        });
        Ok(Status { lowest, has_overflowed: self.table.has_overflowed(), ..Status::default() })
    }

    fn advance(&mut self, _: &P, messages: &[Message], _: &mut Meter<'_, P::State>) -> Result<bool, Break> {
        let mut lowest: Option<P::Cost> = None;
        for mut bytes in messages.iter().filter_map(|message| message.status.lowest.as_deref()) {
            let priority = P::Cost::decode(&mut bytes).ok_or(Break::BadCodec)?;
            lowest = lowest.filter(|lowest| lowest.precedes(priority)).or(Some(priority));
        }
        match lowest {
            Some(lowest) if self.bound.precedes(lowest) => self.bound = lowest,
            None if messages.iter().any(|message| message.status.has_overflowed) => {
                return Err(Break::Halt(SearchError::CostOverflow.into()));
            }
            _ => {}
        }
        Ok(lowest.is_some())
    }

    fn goal(&self) -> Option<(&P::State, Option<Place>)> {
        self.goal.map(|id| self.link(id))
    }

    fn link(&self, id: Id) -> (&P::State, Option<Place>) {
        let rank = self.open.parent_ranks[id as usize];
        (self.table.state(id), self.table.parent(id).map(|id| Place { rank, id }))
    }

    fn check(&self, problem: &P, plan: PathOf<P>) -> Result<PathOf<P>, Halt> {
        plan.check_heuristic(problem, &self.heuristic)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        Some(self.bound)
    }
}
