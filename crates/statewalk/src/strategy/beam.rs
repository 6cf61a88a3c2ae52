//! Beam search.

use std::sync::Arc;

use crate::engine::BeamPass;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::outcome::{Guarantee, PathOf, Result, SearchError, Verdict, refuse_rewards};
use crate::problem::{Dominance, NoDominance, SearchProblem};
use crate::run::{Search, SearchStrategy};

/// Breadth-first search that keeps, of each layer, only the states with the smallest estimates.
///
/// - **Guarantee:** [`None`](Guarantee::None). It may drop every path to a goal, and then it stops as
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
pub struct Beam<H, D = NoDominance> {
    dominance: D,
    heuristic: Arc<H>,
    width: usize,
}

impl<H> Beam<H> {
    /// Keeps `width` states of each layer. With 0, searching is an [`Unsuitable`](SearchError::Unsuitable) error.
    pub fn new(heuristic: H, width: usize) -> Self {
        Self { dominance: NoDominance, heuristic: Arc::new(heuristic), width }
    }
}

pruned_by!(Beam<H> { heuristic, width });

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P> + Clone> SearchStrategy<P> for Beam<H, D> {
    type Search = BeamSearch<P, H, D>;

    fn begin(&self, _: &P) -> Self::Search {
        let (heuristic, dominance) = (Arc::clone(&self.heuristic), self.dominance.clone());
        BeamSearch(BeamPass::new(heuristic, dominance, self.width, true))
    }
}

pub struct BeamSearch<P: SearchProblem, H, D>(BeamPass<P, Arc<H>, D>);

impl<P: SearchProblem, H: Heuristic<P>, D: Dominance<P>> Search<P> for BeamSearch<P, H, D> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        refuse_rewards::<P::Cost>()?;
        if self.0.width == 0 {
            return Err(SearchError::Unsuitable("the width of a beam must be at least 1".into()).into());
        }
        Ok(match self.0.find_better(problem, meter)? {
            Some(path) => Verdict::solved(path, Guarantee::None),
            None if self.0.depth > 0 => Verdict::Incomplete,
            // Every start is a dead end.
            None => Verdict::Unsolvable,
        })
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        self.0.partial_path(problem)
    }
}
