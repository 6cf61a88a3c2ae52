//! Finds the graph of best paths: settle every state up to the cheapest goal's cost, keep the steps that lose
//! nothing, and drop what leads to no goal.

use super::{BestPaths, Step};
use crate::engine::{BestFirst, BestFirstOf, ByCostAlone, Guide, expand, ignore_action};
use crate::explore::{Exploration, Explorer};
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::{Cost, SearchProblem, is_less};
use crate::store::{Id, NO_PARENT};

impl<P: SearchProblem> Explorer<'_, P> {
    /// Finds every cheapest path from a start to a goal. It finds `None` if there is no path, and also if it
    /// was stopped, so ask [`is_complete`](Exploration::is_complete) before taking that as a proof.
    ///
    /// # Errors
    /// As [`Dijkstra`](crate::strategy::Dijkstra).
    pub fn best_paths(self) -> Result<Exploration<Option<BestPaths<P>>>, SearchError> {
        let problem = self.problem;
        let (search, (settled, goals, steps)) = (BestFirst::new(problem), Default::default());
        let builder = Builder { search, settled, goals, linked: 0, steps, found: None };
        let exploration = self.run(builder, |builder, meter| {
            builder.settle(problem, meter)?;
            builder.link(problem, meter)?;
            builder.finish(problem, meter).map(|found| builder.found = found)
        })?;
        let is_complete = exploration.is_complete();
        Ok(exploration.map(|builder| builder.found.filter(|_| is_complete)))
    }
}

struct Builder<P: SearchProblem> {
    search: BestFirstOf<P>,
    /// In order of cost.
    settled: Vec<Id>,
    goals: Vec<usize>,
    /// How many of `settled` have their steps in `steps`.
    linked: usize,
    /// Each with the id that it leaves. They lead to ids too, until `finish` renumbers them.
    steps: Vec<(usize, Step<P>)>,
    found: Option<BestPaths<P>>,
}

impl<P: SearchProblem> Builder<P> {
    fn best_cost(&self) -> Option<P::Cost> {
        self.goals.first().map(|&goal| self.search.tree().record(goal as Id).cost)
    }

    fn settle(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        self.search.start(problem, &mut Guide::dijkstra(), meter)?;
        while let Some(entry) = self.search.peek::<ByCostAlone>(&mut meter.memory)? {
            if self.best_cost().is_some_and(|best| is_less(best, entry.priority)) {
                break;
            }
            meter.reserve(&mut self.settled, 1)?;
            let state = self.search.tree().state(entry.id);
            if problem.is_goal(state) {
                meter.tick()?;
                meter.memory.push(&mut self.goals, entry.id as usize)?;
            } else if problem.is_dead_end(state) {
                meter.tick()?;
            } else {
                self.search.expand(problem, &mut Guide::dijkstra(), entry.id, meter, ignore_action)?;
            }
            self.search.close(entry.id);
            self.settled.push(entry.id);
        }
        if self.goals.is_empty() { self.search.check_exhausted(problem, meter) } else { Ok(()) }
    }

    /// Collects the steps between settled states that are as cheap as any path to their end.
    fn link(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result {
        let registry = &self.search.table.registry;
        while let Some(&from) = self.settled.get(self.linked).filter(|_| !self.goals.is_empty()) {
            let (state, cost_before) = (registry.tree.state(from), registry.tree.record(from).cost);
            if problem.is_goal(state) {
                meter.tick()?;
            } else {
                expand(problem, state, meter, |action, state, cost, meter| {
                    let Some(to) = registry.find(problem, &state)? else { return Ok(()) };
                    let end = registry.tree.record(to);
                    if !end.is_open()
                        && cost_before.checked_add(cost).is_some_and(|sum| !is_less(end.cost, sum))
                    {
                        let step = Step { action, to: to as usize, cost };
                        meter.memory.push(&mut self.steps, (from as usize, step))?;
                    }
                    Ok(())
                })?;
            }
            self.linked += 1;
        }
        Ok(())
    }

    /// It never pauses, and cannot go on after a stop.
    fn finish(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Option<BestPaths<P>>> {
        let (Some(cost), tree) = (self.best_cost(), self.search.tree()) else { return Ok(None) };
        let mut starts = Vec::new();
        for start in (0..tree.len()).take_while(|&id| tree.parent(id as Id) == NO_PARENT) {
            meter.memory.push(&mut starts, start)?;
        }
        let is_kept = super::pruning::prune(tree.len(), &mut self.steps, (&starts, &self.goals), meter)?;
        self.settled.retain(|&id| is_kept[id as usize]);
        starts.retain(|&id| is_kept[id]);

        let mut position: Vec<usize> = meter.memory.zeroed(tree.len())?;
        let (mut states, mut steps) = (Vec::new(), Vec::new());
        meter.reserve(&mut states, self.settled.len())?;
        meter.reserve(&mut steps, self.settled.len())?;
        for (index, &id) in self.settled.iter().enumerate() {
            meter.reserve_bytes(problem.heap_bytes(tree.state(id)))?;
            position[id as usize] = index;
            states.push(tree.state(id).clone());
        }
        meter.reserve_bytes(self.steps.len() * size_of::<Step<P>>())?;
        // The steps are in the order of the states that they leave.
        let mut rest = self.steps.drain(..);
        for &id in &self.settled {
            let count = rest.as_slice().iter().take_while(|(from, _)| *from == id as usize).count();
            let own = rest.by_ref().take(count);
            steps.push(own.map(|(_, step)| Step { to: position[step.to], ..step }).collect());
        }
        starts.iter_mut().for_each(|start| *start = position[*start]);
        Ok(Some(BestPaths { cost, states, steps, starts }))
    }
}
