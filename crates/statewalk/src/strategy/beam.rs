//! Beam search.

use std::ops::Range;
use std::sync::Arc;

use crate::expansion::starts;
use crate::open_list::OpenList;
use crate::store::{Child, Id, NO_PARENT, Place, Registry, checked_estimate, keep_all};
use crate::{
    Cost, Guarantee, Halt, Heuristic, Meter, Path, Search, SearchError, SearchProblem, SearchStrategy,
    Solution, Verdict,
};

/// Breadth-first search that keeps, of each layer, only the states with the smallest estimates.
///
/// - **Guarantee:** [`None`](Guarantee::None). It may drop every way to a goal, and then it stops as
///   [`Incomplete`](crate::StopReason::Incomplete), having proved nothing.
/// - **Time and memory:** the width times the length of the plan.
/// - **Choose it** for large problems with long plans, where weighted A* runs out of memory.
///
/// ```
/// use statewalk::prelude::*;
///
/// let problem = FnProblem::new(0_i32, |&n| [n - 1, n + 5], |&n| n == 13);
/// let outcome = Beam::new(|_: &_, n: &i32| n.abs_diff(13), 2).solve(&problem)?;
/// assert_eq!(outcome.cost(), Some(5));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Beam<H> {
    heuristic: Arc<H>,
    width: usize,
}

impl<H> Beam<H> {
    /// Keeps `width` states of each layer. With 0, searching is an [`Unsuitable`](SearchError::Unsuitable) error.
    pub fn new(heuristic: H, width: usize) -> Self {
        Self { heuristic: Arc::new(heuristic), width }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for Beam<H> {
    type Search = BeamSearch<P, H>;

    fn begin(&self, problem: &P) -> Self::Search {
        BeamSearch {
            heuristic: Arc::clone(&self.heuristic),
            width: self.width,
            kept: Registry::new(problem),
            layer: 0..0,
            candidates: Vec::new(),
            ranking: OpenList::new(),
            chosen: None,
            children: Vec::new(),
            is_started: false,
        }
    }
}

pub struct BeamSearch<P: SearchProblem, H> {
    heuristic: Arc<H>,
    width: usize,
    /// With their estimates.
    kept: Registry<P::State, P::Cost>,
    /// What is left to expand of the current layer.
    layer: Range<Id>,
    /// For the next layer, with their parents. The ids in `ranking` are positions here.
    candidates: Vec<(P::State, Id)>,
    ranking: OpenList<P::Cost>,
    /// Taken from the ranking and not yet stored, so that a search short of memory does not lose it.
    chosen: Option<(Id, P::Cost)>,
    children: Vec<Child<P::State, P::Action, P::Cost>>,
    is_started: bool,
}

impl<P: SearchProblem, H: Heuristic<P>> Search<P> for BeamSearch<P, H> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        if self.width == 0 {
            return Err(SearchError::Unsuitable("the width of a beam must be at least 1".into()).into());
        }
        if !self.is_started {
            starts(problem, meter, |start, meter| {
                let estimate = self.heuristic.try_estimate(problem, &start);
                self.nominate(problem, (start, NO_PARENT), estimate, meter)
            })?;
            if self.candidates.is_empty() {
                return Ok(Verdict::Unsolvable);
            }
            self.is_started = true;
        }
        loop {
            while let Some(id) = self.layer.clone().next() {
                self.expand(problem, id, meter)?;
                self.layer.start += 1;
            }
            self.keep_best(problem, meter)?;
            let tree = &self.kept.tree;
            let layer = self.layer.end..tree.len() as Id;
            for (done, id) in layer.clone().enumerate() {
                meter.keep_watch(done)?;
                if problem.is_goal(tree.state(id)) {
                    return Ok(Verdict::Solved(Solution::new(tree.path_to(problem, id)?, Guarantee::None)));
                }
            }
            meter.add_work(layer.len());
            if layer.is_empty() {
                return Ok(Verdict::Incomplete);
            }
            self.layer = layer;
        }
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        let estimates = (0..).zip(self.kept.tree.records());
        let (nearest, _) =
            estimates.reduce(|best, other| if other.1.precedes(*best.1) { other } else { best })?;
        self.kept.tree.path_to(problem, nearest).ok()
    }
}

impl<P: SearchProblem, H: Heuristic<P>> BeamSearch<P, H> {
    fn expand(&mut self, problem: &P, id: Id, meter: &mut Meter<'_, P::State>) -> Result<(), Halt> {
        self.kept.expand(problem, id, &mut self.children, meter, keep_all, |_, _| false)?;
        // Each is asked for its estimate, and whether it is a dead end.
        meter.add_work(self.children.len());
        let count = self.children.len();
        while let Some(child) = self.children.pop() {
            meter.keep_watch(count - self.children.len())?;
            if matches!(self.kept.place_child(problem, &child), Place::New(_)) {
                let (parent, &parent_estimate) = (self.kept.tree.state(id), self.kept.tree.record(id));
                let estimate = self.heuristic.estimate_child(
                    problem,
                    parent,
                    parent_estimate,
                    &child.action,
                    &child.state,
                );
                self.nominate(problem, (child.state, id), estimate, meter)?;
            }
        }
        Ok(())
    }

    fn nominate(
        &mut self,
        problem: &P,
        candidate: (P::State, Id),
        estimate: Option<P::Cost>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<(), Halt> {
        if let Some(estimate) = checked_estimate(estimate)?.filter(|_| !problem.is_dead_end(&candidate.0)) {
            meter.reserve(&mut self.candidates, 1)?;
            meter.reserve_bytes(problem.heap_bytes(&candidate.0))?;
            let id =
                Id::try_from(self.candidates.len()).map_err(|_| Halt::stop(crate::StopReason::Capacity))?;
            self.ranking.push(id, estimate, Cost::zero(), meter)?;
            self.candidates.push(candidate);
        }
        Ok(())
    }

    /// Stores the best distinct candidates after the current layer, and drops the others.
    fn keep_best(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<(), Halt> {
        while self.kept.tree.len() - (self.layer.end as usize) < self.width {
            if self.chosen.is_none() {
                self.chosen = self.ranking.pop(meter)?;
            }
            let Some((id, estimate)) = self.chosen else { break };
            let (state, parent) = self.candidates[id as usize].clone();
            if let Place::New(opening) = self.kept.locate(problem, &state, &mut meter.memory)? {
                self.kept.insert(problem, opening, (state, parent, estimate), meter)?;
            }
            self.chosen = None;
        }
        self.ranking.clear(&mut meter.memory);
        meter.release_bytes(self.candidates.iter().map(|(state, _)| problem.heap_bytes(state)).sum());
        meter.set_stored(self.layer.end as usize + self.candidates.len());
        self.candidates.clear();
        Ok(())
    }
}
