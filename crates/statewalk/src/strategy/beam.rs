//! Beam search.

use std::sync::Arc;

use super::pruned::Prunable;
use crate::dominance::{NoPruning, Pruner};
use crate::engine::{BeamPass, ByEstimate};
use crate::error::SearchError;
use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};
use crate::search_strategy::SearchStrategy;
use crate::solution::{Guarantee, Solution};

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
    type Search = BeamSearch<P, H, NoPruning>;

    fn begin(&self, problem: &P) -> Self::Search {
        self.begin_with(problem, || NoPruning)
    }
}

impl<P: SearchProblem, H: Heuristic<P>> Prunable<P> for Beam<H> {
    type Measure = P::Cost;
    type With<X: Pruner<P, P::Cost>> = BeamSearch<P, H, X>;

    fn begin_with<X: Pruner<P, P::Cost>>(&self, _: &P, pruner: impl Fn() -> X) -> Self::With<X> {
        BeamSearch {
            heuristic: Arc::clone(&self.heuristic),
            pass: BeamPass::new(ByEstimate, self.width, pruner),
        }
    }
}

pub struct BeamSearch<P: SearchProblem, H, X> {
    heuristic: Arc<H>,
    pass: BeamPass<P, ByEstimate, X>,
}

impl<P: SearchProblem, H: Heuristic<P>, X: Pruner<P, P::Cost>> Search<P> for BeamSearch<P, H, X> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        if self.pass.width == 0 {
            return Err(SearchError::Unsuitable("the width of a beam must be at least 1".into()).into());
        }
        Ok(match self.pass.find_better(problem, &*self.heuristic, meter)? {
            Some(path) => Verdict::Solved(Solution::new(path, Guarantee::None)),
            None if self.pass.has_states() => Verdict::Incomplete,
            // Every start is a dead end.
            None => Verdict::Unsolvable,
        })
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.pass.partial_path(problem)
    }
}
