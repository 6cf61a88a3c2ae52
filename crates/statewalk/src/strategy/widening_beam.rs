//! A beam that widens until it is complete: the complete anytime beam search of Zhang.

use std::sync::Arc;

use super::pruned::Prunable;
use crate::cost::larger;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BeamPass, ByTotalCost, Incumbent, is_below};
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;

/// Beam searches of width 1, 2, 4 and so on, until one drops no state that could lead to a better plan. Each keeps,
/// of each layer, the states with the lowest cost plus estimate.
///
/// [`Observer::on_solution`](crate::Observer::on_solution) sees each better plan, and an outcome that a limit has
/// stopped keeps the best, with a bound. It also maximises a [`Reward`](crate::Reward).
///
/// - **Guarantee:** [`Cheapest`](crate::Guarantee::Cheapest) if it finishes, for a heuristic that never overestimates.
/// - **Time and memory:** the last width times the depth, and about as much time again for the narrower beams. On an
///   endless problem a beam may never end.
/// - **Choose it** for scheduling, routing and packing: many paths lead to each state, all plans have about as many
///   steps, and a good one is wanted soon.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk::strategy::WideningBeam;
///
/// let steps = |&n: &u32| [(n + 1, 2), (n + 3, 5)].into_iter().filter(|step| step.0 <= 10);
/// let problem = FnProblem::weighted(0, steps, |&n| n == 10);
/// assert_eq!(WideningBeam::new(|_: &_, n: &u32| 10 - n).solve(&problem)?.cost(), Some(17));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WideningBeam<H> {
    heuristic: Arc<H>,
}

impl<H> WideningBeam<H> {
    /// The beam guided by `heuristic`.
    pub fn new(heuristic: H) -> Self {
        Self { heuristic: Arc::new(heuristic) }
    }
}

impl<P: SearchProblem, H: Heuristic<P>> SearchStrategy<P> for WideningBeam<H> {
    type Search = WideningBeamSearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for WideningBeam<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = WideningBeamSearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, _: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        let (heuristic, pass) = (Arc::clone(&self.heuristic), BeamPass::new(ByTotalCost, 1, pruner));
        WideningBeamSearch { heuristic, pass, best: Incumbent::none(), lower_bound: None }
    }
}

pub struct WideningBeamSearch<P: SearchProblem, H, X> {
    heuristic: Arc<H>,
    pass: BeamPass<P, ByTotalCost, X>,
    best: Incumbent<P>,
    /// From the beams that have ended.
    lower_bound: Option<P::Cost>,
}

impl<P: SearchProblem, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P> for WideningBeamSearch<P, H, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        let Self { heuristic, pass, best, lower_bound } = self;
        loop {
            if let Some(path) = pass.find_better(problem, &**heuristic, meter)? {
                pass.lower_ceiling(path.cost());
                return Ok(best.improve(path));
            }
            // A better plan would have to pass through a state that the beam dropped.
            *lower_bound =
                pass.least_dropped.map(|least| lower_bound.map_or(least, |bound| larger(bound, least)));
            if lower_bound.is_none_or(|bound| !is_below(bound, best.cost())) {
                return best.prove(pass.has_overflowed);
            }
            pass.widen(problem, meter);
        }
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.best.bound(self.lower_bound.into_iter().chain(self.pass.start_estimate).reduce(larger))
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.pass.partial_path(problem)
    }
}
