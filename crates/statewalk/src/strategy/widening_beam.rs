//! A beam that widens until it is complete: the complete anytime beam search of Zhang.

use std::sync::Arc;

use crate::engine::{BeamPass, Incumbent};
use crate::heuristic::Heuristic;
use crate::meter::{Memory, Meter};
use crate::outcome::{Halt, PathOf, Result, StopReason, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem, is_below, larger};
use crate::run::{Known, Search, SearchStrategy};

/// Beam searches of width 1, 2, 4 and so on, until one drops no state that could lead to a better plan. Each keeps,
/// of each layer, the states with the lowest cost plus estimate. While a proof is far off, a third of the work goes to narrower
/// beams that look for better plans near the best.
///
/// [`Observer::on_solution`](crate::Observer::on_solution) sees each better plan, and an outcome that a limit has
/// stopped keeps the best, with a bound. It also maximises a [`Reward`](crate::Reward).
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest) if it finishes, for a heuristic that never overestimates.
/// - **Time and memory:** time for the last width times the depth, and about as much again for the narrower beams.
///   Memory for the width alone, unless a state can be reached in different numbers of steps: then it stores every
///   layer. On an endless problem a beam may never end.
/// - **At a memory limit** it goes on, if it has a plan, with the widest beam that fits from one state after another of that plan.
///   It stops when that no longer finds better plans. The outcome says that a
///   [proof needs memory](crate::Answer::proof_needs_memory).
/// - **Choose it** for scheduling, routing and packing: many paths lead to each state, all plans have about as many
///   steps, and a good one is wanted soon.
///
/// ```
/// use statewalk::prelude::*;
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 3, 5)].into_iter().filter(|step| step.0 <= 10);
/// let problem = FnProblem::weighted(0, steps, |&n| n == 10);
/// assert_eq!(WideningBeam::new(|_: &_, n: &u32| 10 - n).solve(&problem)?.cost(), Some(17));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WideningBeam<H, D = NoDominance> {
    dominance: D,
    heuristic: Arc<H>,
}

impl<H> WideningBeam<H> {
    /// The beam guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { dominance: NoDominance, heuristic: Arc::new(heuristic) }
    }
}

pruned_by!(WideningBeam<H> { heuristic });

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P> for WideningBeam<H, D> {
    type Search = WideningBeamSearch<P, H, D>;

    fn begin(&self, _: &P) -> Self::Search {
        WideningBeamSearch::new(Arc::clone(&self.heuristic), self.dominance.clone())
    }
}

/// Narrower beams are over too soon for it to matter how they spend their time.
const MIN_WIDTH_TO_IMPROVE: usize = 256;
/// Between two widenings, the beams on the best plan are this many times narrower than the last.
const NARROWER_ON_PLAN: usize = 16;
/// Its multiples, modulo one, are evenly spread however many there are.
const GOLDEN_FRACTION: f64 = 0.618_033_988_749_895;

pub struct WideningBeamSearch<P: SearchProblem, H, D> {
    pub(crate) pass: BeamPass<P, Arc<H>, D>,
    best: Incumbent<P>,
    /// From the beams that have ended.
    lower_bound: Option<P::Cost>,
    /// The width of the last beam that ran from the starts to its end.
    finished_width: usize,
    /// The memory limit that the beam has outgrown.
    outgrown_limit: Option<usize>,
    /// While it goes on with narrower beams: how many have begun on the best plan since that last improved.
    fruitless: Option<usize>,
    /// Whether the beams that fit have all been tried on the best plan, so that only more memory can help.
    is_exhausted: bool,
    /// How many beams have begun on the best plan.
    tries: usize,
    /// How many more states such beams may keep before the next widening.
    allowance: usize,
}

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> WideningBeamSearch<P, H, D> {
    pub(crate) fn new(heuristic: Arc<H>, dominance: D) -> Self {
        let pass = BeamPass::new(heuristic, dominance, 1, false);
        Self {
            pass,
            best: Incumbent::none(),
            lower_bound: None,
            finished_width: 0,
            outgrown_limit: None,
            fruitless: None,
            is_exhausted: false,
            tries: 0,
            allowance: 0,
        }
    }

    fn raise_bound(&mut self, bound: Option<P::Cost>) {
        self.lower_bound = self.lower_bound.into_iter().chain(bound).reduce(larger);
    }

    fn widen(&mut self, problem: &P, memory: &mut Memory) {
        self.fruitless = None;
        self.pass.restart(problem, (2 * self.finished_width).max(1), memory);
    }

    /// After a beam from the starts: half of its work, if nearly all of that was in full layers, since a proof is then far off.
    fn allowance_on_plan(&self) -> usize {
        let (kept, in_full_layers) = self.pass.kept;
        let is_far_off = self.pass.width >= MIN_WIDTH_TO_IMPROVE && in_full_layers > kept - kept / 16;
        if is_far_off && self.best.plan().is_some() { kept / 2 } else { 0 }
    }

    /// Begins a beam that follows the best plan for some steps, and so has its whole width for the rest. Every other one also
    /// favours that plan's steps, and so finds the plans that differ from it in a few places.
    fn restart_on_plan(&mut self, problem: &P, width: usize, memory: &mut Memory) {
        self.pass.restart(problem, width, memory);
        self.tries += 1;
        if let Some(plan) = self.best.plan() {
            let steps = (self.tries as f64 * GOLDEN_FRACTION).fract() * plan.actions().len() as f64;
            let (prefix, rest) = (&plan.states()[..=steps as usize], &plan.states()[steps as usize..]);
            self.pass.follow(problem, prefix, if self.tries % 2 == 1 { rest } else { &[] });
        }
    }

    /// The same at a memory limit. It stops once as many beams as the plan has states have found nothing.
    fn fit_on_plan(&mut self, problem: &P, width: usize, memory: &mut Memory) -> Result {
        if self.fruitless >= self.best.plan().map(|plan| plan.states().len()) {
            self.is_exhausted = true;
            self.widen(problem, memory);
            return Err(Halt::stop(StopReason::Memory));
        }
        self.fruitless = self.fruitless.map(|count| count + 1);
        self.restart_on_plan(problem, width, memory);
        Ok(())
    }
}

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> Search<P> for WideningBeamSearch<P, H, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if self.outgrown_limit.take_if(|limit| *limit < meter.memory.limit()).is_some()
            && self.fruitless.is_some()
        {
            self.widen(problem, &mut meter.memory);
        }
        loop {
            let found = self.pass.find_better(problem, meter);
            self.raise_bound(self.pass.start_estimate());
            let (width, is_from_starts) = (self.pass.width, self.pass.is_from_starts());
            match found {
                Ok(Some(path)) => {
                    self.pass.lower_ceiling(path.cost());
                    (self.fruitless, self.is_exhausted) = (self.fruitless.and(Some(0)), false);
                    return Ok(self.best.improve(path));
                }
                Ok(None) => {
                    if is_from_starts {
                        // A better plan would have to pass through a state that the beam dropped.
                        self.raise_bound(self.pass.least_dropped);
                        (self.finished_width, self.allowance) = (width, self.allowance_on_plan());
                    } else {
                        self.allowance = self.allowance.saturating_sub(self.pass.kept.0.max(1));
                    }
                    let (ceiling, is_complete) =
                        (self.pass.ceiling(), is_from_starts && self.pass.least_dropped.is_none());
                    if is_complete || self.lower_bound.is_some_and(|bound| !is_below(bound, ceiling)) {
                        return self.best.prove(ceiling.is_none() && self.pass.has_overflowed());
                    } else if self.fruitless.is_some() {
                        self.fit_on_plan(problem, width, &mut meter.memory)?;
                    } else if self.allowance > 0 {
                        let narrower = self.finished_width / NARROWER_ON_PLAN;
                        self.restart_on_plan(problem, narrower, &mut meter.memory);
                    } else {
                        (self.outgrown_limit, self.is_exhausted) = (None, false);
                        self.widen(problem, &mut meter.memory);
                    }
                }
                Err(halt) if halt.stop_reason() == Some(StopReason::Memory) && self.best.plan().is_some() => {
                    self.outgrown_limit = Some(meter.memory.limit());
                    let narrower = width - width.div_ceil(4);
                    if narrower == 0 || self.is_exhausted {
                        return Err(halt);
                    }
                    self.fruitless.get_or_insert(0);
                    if is_from_starts && narrower > self.finished_width {
                        self.pass.restart(problem, narrower, &mut meter.memory);
                    } else {
                        let width = if is_from_starts { self.finished_width } else { narrower };
                        self.fit_on_plan(problem, width, &mut meter.memory)?;
                    }
                }
                Err(halt) => return Err(halt),
            }
        }
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result {
        let ceiling = known.ceiling(problem, &self.pass.guide.heuristic)?;
        self.pass.lower_ceiling(ceiling);
        known.plan().into_iter().for_each(|plan| drop(self.best.improve(plan.clone())));
        Ok(())
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.best.bound(self.lower_bound)
    }

    fn proof_needs_memory(&self) -> bool {
        self.outgrown_limit.is_some()
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.pass.partial_path(problem)
    }
}
