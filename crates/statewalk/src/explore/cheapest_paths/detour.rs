//! The cheapest path from a start to a state that avoids some others: A* backwards through the region, whose
//! costs from the starts are its heuristic. Where nothing is in the way, it walks straight to a start.

use super::region::Region;
use crate::meter::Meter;
use crate::outcome::Result;
use crate::problem::{Cost, SearchProblem};
use crate::store::{Id, OpenList};

/// How a state leads on to the goal.
#[derive(Clone, Copy)]
struct Way<C> {
    cost: C,
    step: Option<usize>,
    is_closed: bool,
}

/// It keeps its tables between searches, so that a short one pays for no large region.
pub(super) struct Detour<C> {
    ways: Vec<Option<Way<C>>>,
    reached: Vec<Id>,
    open: OpenList<C>,
    pub(super) has_overflowed: bool,
}

impl<C: Cost> Detour<C> {
    pub(super) fn new() -> Self {
        Self { ways: Vec::new(), reached: Vec::new(), open: OpenList::new(), has_overflowed: false }
    }

    /// The start of the cheapest path to `end`, and its cost plus `cost_after`. It never pauses.
    pub(super) fn find<P: SearchProblem<Cost = C>>(
        &mut self,
        region: &Region<P>,
        (end, cost_after): (Id, C),
        is_avoided: impl Fn(Id) -> bool,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<(Id, C)>> {
        self.reached.drain(..).for_each(|id| self.ways[id as usize] = None);
        self.open.clear();
        region.cover(&mut self.ways, meter)?;
        self.reach(region, end, Some(cost_after), None, meter)?;
        let mut tried = 0;
        while let Some((id, _)) = self.open.pop(meter)? {
            let Some(way) = self.ways[id as usize].as_mut().filter(|way| !way.is_closed) else { continue };
            way.is_closed = true;
            let cost = way.cost;
            if region.is_start(id) {
                return Ok(Some((id, cost)));
            }
            for index in region.steps_into(id) {
                meter.keep_watch(tried)?;
                tried += 1;
                let step = &region.steps[index];
                if !is_avoided(step.from) {
                    self.reach(region, step.from, step.cost.checked_add(cost), Some(index), meter)?;
                }
            }
        }
        Ok(None)
    }

    /// The step by which the last path that was found leaves `id`, unless it ends there.
    pub(super) fn step_from(&self, id: Id) -> Option<usize> {
        self.ways[id as usize]?.step
    }

    /// `cost` is `None` if it has overflowed.
    fn reach<P: SearchProblem<Cost = C>>(
        &mut self,
        region: &Region<P>,
        id: Id,
        cost: Option<C>,
        step: Option<usize>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result {
        let (known, before) = (self.ways[id as usize], region.cost_to(id));
        if known.is_some_and(|known| known.is_closed || cost.is_none_or(|cost| !cost.precedes(known.cost))) {
            return Ok(());
        }
        let Some((cost, total)) = cost.and_then(|cost| Some((cost, before.checked_add(cost)?))) else {
            self.has_overflowed = true;
            return Ok(());
        };
        meter.memory.push(&mut self.reached, id)?;
        self.ways[id as usize] = Some(Way { cost, step, is_closed: false });
        self.open.push(id, total, before, meter)
    }
}
