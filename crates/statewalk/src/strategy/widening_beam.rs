//! A beam that widens until it is complete: the complete anytime beam search of Zhang.

use std::sync::Arc;

use crate::engine::{BeamPass, ByTotalCost, Incumbent};
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Halt, PathOf, Verdict};
use crate::problem::{Dominance, NoDominance, SearchProblem, is_below, larger};
use crate::run::{Search, SearchStrategy};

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
explain_misfit!(WideningBeam<H, D>);

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P> for WideningBeam<H, D> {
    type Search = WideningBeamSearch<P, H, D>;

    fn begin(&self, _: &P) -> Self::Search {
        let pass = BeamPass::new(ByTotalCost, 1, self.dominance.clone());
        WideningBeamSearch {
            heuristic: Arc::clone(&self.heuristic),
            pass,
            best: Incumbent::none(),
            lower_bound: None,
        }
    }
}

pub struct WideningBeamSearch<P: SearchProblem, H, D> {
    heuristic: Arc<H>,
    pass: BeamPass<P, ByTotalCost, D>,
    best: Incumbent<P>,
    /// From the beams that have ended.
    lower_bound: Option<P::Cost>,
}

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> Search<P> for WideningBeamSearch<P, H, D> {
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

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.pass.partial_path(problem)
    }
}
