//! The best plan so far, of a search that goes on until none can be better.

use crate::outcome::{Guarantee, Path, PathOf, Result, SearchError, Solution, Verdict};
use crate::problem::{SearchProblem, smaller};

pub(crate) struct Incumbent<P: SearchProblem> {
    best: Option<PathOf<P>>,
}

impl<P: SearchProblem> Incumbent<P> {
    pub(crate) fn none() -> Self {
        Self { best: None }
    }

    #[inline(always)]
    pub(crate) fn cost(&self) -> Option<P::Cost> {
        self.best.as_ref().map(Path::cost)
    }

    pub(crate) fn plan(&self) -> Option<&PathOf<P>> {
        self.best.as_ref()
    }

    /// Takes a better plan.
    pub(crate) fn improve(&mut self, mut path: PathOf<P>) -> Verdict<P> {
        path.overestimate = path.overestimate.or_else(|| self.best.take()?.overestimate);
        Verdict::Improved(Solution::new(self.best.insert(path).clone(), Guarantee::None))
    }

    /// The bound on all plans, from the one on those that are not yet ruled out.
    pub(crate) fn bound(&self, of_the_rest: Option<P::Cost>) -> Option<P::Cost> {
        of_the_rest.map(|bound| self.cost().map_or(bound, |cost| smaller(bound, cost)))
    }

    /// The verdict once no other plan can be better.
    pub(crate) fn prove(&self, has_overflowed: bool) -> Result<Verdict<P>> {
        match self.best.clone() {
            Some(path) => Ok(Verdict::solved(path, Guarantee::Cheapest)),
            None if has_overflowed => Err(SearchError::CostOverflow.into()),
            None => Ok(Verdict::Unsolvable),
        }
    }
}
