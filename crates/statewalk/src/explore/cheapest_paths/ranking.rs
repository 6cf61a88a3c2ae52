//! Ranks the paths that are not yet listed, by their endings.
//!
//! Followed back from its goal, such a path goes along a listed one, and then leaves it by some step. All that have
//! that step and ending in common are one [`Branch`]. So each is in exactly one branch, and is listed once.

use super::detour::Detour;
use super::region::{Growth, Region};
use crate::meter::Meter;
use crate::outcome::{Found, Halt, Path, PathOf, Result, SearchError, StopReason, refuse_rewards};
use crate::problem::{Cost, SearchProblem, capped_sum, is_cheaper, smaller};
use crate::store::{Id, OpenList};

/// The part of a listed path from one of its states to its goal.
#[derive(Clone, Copy)]
struct Ending<C> {
    state: Id,
    /// `None` at the goal.
    next: Option<Link>,
    /// The number of its steps.
    len: usize,
    cost: C,
    /// The position in `endings` of the first whole path that had it.
    path: usize,
    /// The ending from the same state that was listed before this one.
    earlier: Option<usize>,
}

/// A step of the region, and the ending that follows it.
#[derive(Clone, Copy)]
struct Link {
    step: usize,
    ending: usize,
}

/// The paths that come to `state`, and go on by `next`, or else have it as their goal.
#[derive(Clone, Copy)]
struct Branch<C> {
    state: Id,
    next: Option<Link>,
    /// None of them costs less.
    bound: C,
    /// How many states the region must have settled before another search is worth its time.
    ripe_at: usize,
}

pub(super) struct Ranking<P: SearchProblem> {
    region: Region<P>,
    endings: Vec<Ending<P::Cost>>,
    /// By state, the last ending from it.
    last_ending: Vec<Option<usize>>,
    branches: Vec<Branch<P::Cost>>,
    queue: OpenList<P::Cost>,
    detour: Detour<P::Cost>,
    /// By state, the last marked path that visits it, and the length of its ending from there.
    marks: Vec<Option<(usize, usize)>>,
    marked_path: Option<usize>,
}

impl<P: SearchProblem> Ranking<P> {
    pub(super) fn new(problem: &P) -> Self {
        let (endings, last_ending, branches, queue, marks) = Default::default();
        let (region, detour) = (Region::new(problem), Detour::new());
        Self { region, endings, last_ending, branches, queue, detour, marks, marked_path: None }
    }

    /// It can go on after a pause, but not after a stop.
    pub(super) fn next_path(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Found<P> {
        refuse_rewards::<P::Cost>()?;
        loop {
            meter.tick()?;
            let open = self.region.peek(problem, meter)?;
            let radius = open.map(|id| self.region.cost_to(id));
            let first = self.queue.first_live(|_| true, &mut meter.memory)?.map(|entry| entry.id);
            let is_due = |&id: &u32| {
                let branch = &self.branches[id as usize];
                radius.is_none_or(|radius| {
                    !radius.precedes(branch.bound) && branch.ripe_at <= self.region.settled
                })
            };
            if let Some(id) = first.filter(is_due) {
                self.queue.pop(meter)?;
                if let Some(start) = self.search(id, radius, meter)? {
                    return self.list(self.branches[id as usize], start, meter).map(Some);
                }
            } else if let Some(id) = open {
                self.grow(problem, id, meter)?;
            } else if self.region.has_overflowed || self.detour.has_overflowed {
                return Err(SearchError::CostOverflow.into());
            } else {
                return Ok(None);
            }
        }
    }

    /// Settles `id`. A new goal begins a branch, and so does a new step into a listed path.
    fn grow(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result {
        let Growth::Steps(steps) = self.region.settle(problem, id, meter)? else {
            return self.add_branch(id, None, meter);
        };
        for step in steps {
            let mut next = self.last_ending.get(self.region.steps[step].to as usize).copied().flatten();
            while let Some(ending) = next {
                self.add_branch(id, Some(Link { step, ending }), meter)?;
                next = self.endings[ending].earlier;
            }
        }
        Ok(())
    }

    fn add_branch(&mut self, state: Id, next: Option<Link>, meter: &mut Meter<'_, P::State>) -> Result {
        let id = u32::try_from(self.branches.len()).map_err(|_| Halt::stop(StopReason::Capacity))?;
        // An overflow counts only if the branch has a path, which its search will show.
        let bound = capped_sum(self.region.cost_to(state), self.cost_after(next).unwrap_or_else(Cost::zero));
        meter.memory.push(&mut self.branches, Branch { state, next, bound, ripe_at: 0 })?;
        self.queue.push(id, bound, Cost::zero(), meter)
    }

    /// The cost from a state to the goal, unless it overflows.
    fn cost_after(&self, next: Option<Link>) -> Option<P::Cost> {
        next.map_or(Some(Cost::zero()), |link| {
            self.region.steps[link.step].cost.checked_add(self.endings[link.ending].cost)
        })
    }

    /// Gives the start of a path that meets the branch's bound. Otherwise it queues the branch again with a better
    /// bound, or drops it. No state outside the region costs less than `radius`.
    fn search(
        &mut self,
        id: u32,
        radius: Option<P::Cost>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Option<Id>> {
        let branch = self.branches[id as usize];
        let ending = branch.next.map(|link| self.endings[link.ending]);
        if let Some(ending) = ending {
            self.mark(ending.path, meter)?;
        }
        let is_on_ending = |state: Id| {
            ending.is_some_and(|ending| {
                self.marks[state as usize].is_some_and(|(path, len)| path == ending.path && len <= ending.len)
            })
        };
        if is_on_ending(branch.state) {
            return Ok(None);
        }
        let Some(after) = self.cost_after(branch.next) else {
            self.detour.has_overflowed = true;
            return Ok(None);
        };
        let found = self.detour.find(&self.region, (branch.state, after), is_on_ending, meter)?;
        if let Some((start, _)) = found.filter(|&(_, cost)| !is_cheaper(branch.bound, cost)) {
            return Ok(Some(start));
        }
        let (inside, outside) = (found.map(|(_, cost)| cost), radius.map(|radius| capped_sum(radius, after)));
        if let Some(bound) = inside.into_iter().chain(outside).reduce(smaller) {
            // If only a larger region can tell, waiting until it has doubled keeps the searches few.
            let ripe_at = if inside == Some(bound) { 0 } else { 2 * self.region.settled };
            self.branches[id as usize] = Branch { bound, ripe_at, ..branch };
            self.queue.push(id, bound, Cost::zero(), meter)?;
        }
        Ok(None)
    }

    fn mark(&mut self, path: usize, meter: &mut Meter<'_, P::State>) -> Result {
        self.region.cover(&mut self.marks, meter)?;
        if self.marked_path.replace(path) != Some(path) {
            for ending in along(&self.endings, path) {
                self.marks[ending.state as usize] = Some((path, ending.len));
            }
            meter.add_work(self.endings[path].len);
        }
        Ok(())
    }

    /// Builds the path that `search` found, and splits the rest of its branch by where they leave that path.
    fn list(
        &mut self,
        branch: Branch<P::Cost>,
        start: Id,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<PathOf<P>> {
        let (mut steps, mut state) = (Vec::new(), start);
        while let Some(step) = self.detour.step_from(state) {
            meter.memory.push(&mut steps, step)?;
            state = self.region.steps[step].to;
        }
        let (path, mut next) = (self.endings.len() + steps.len(), branch.next);
        self.region.cover(&mut self.last_ending, meter)?;
        loop {
            let (ending, taken) = (self.add_ending(state, next, path, meter)?, steps.pop());
            let mut other = self.region.last_step_into(state);
            while let Some(step) = other {
                if other != taken {
                    self.add_branch(self.region.steps[step].from, Some(Link { step, ending }), meter)?;
                }
                other = self.region.steps[step].earlier;
            }
            let Some(step) = taken else { break };
            (state, next) = (self.region.steps[step].from, Some(Link { step, ending }));
        }
        meter.memory.free(steps);

        let mut found = Path::new(self.region.state(start).clone());
        for link in along(&self.endings, path).filter_map(|ending| ending.next) {
            let step = &self.region.steps[link.step];
            found.push(step.action.clone(), self.region.state(step.to).clone(), step.cost)?;
        }
        Ok(found)
    }

    fn add_ending(
        &mut self,
        state: Id,
        next: Option<Link>,
        path: usize,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<usize> {
        let (position, len) = (self.endings.len(), next.map_or(0, |link| self.endings[link.ending].len + 1));
        let cost = self.cost_after(next).ok_or(SearchError::CostOverflow)?;
        let earlier = self.last_ending[state as usize].replace(position);
        meter.memory.push(&mut self.endings, Ending { state, next, len, cost, path, earlier })?;
        Ok(position)
    }
}

/// The ending at `first`, and each shorter one down to the goal.
fn along<C>(endings: &[Ending<C>], first: usize) -> impl Iterator<Item = &Ending<C>> {
    std::iter::successors(endings.get(first), |ending| ending.next.map(|link| &endings[link.ending]))
}
