//! A resumable search, and what it finds.

use std::fmt;

use crate::detached::Like;
use crate::halt::Halt;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::solution::Solution;

/// A search in progress, which the driver runs in slices.
pub trait Search<P: SearchProblem> {
    /// Works until it has a verdict, or `meter` halts it. After a halt it is called again with the same
    /// problem, and must go on where it left off. It is not called after a fault or a final verdict, except
    /// after a solution that came with the token cancelled. It should then give that solution again.
    ///
    /// # Errors
    /// The meter's [`Halt`], or a [`SearchError`](crate::SearchError) turned into one by `?`.
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt>;

    /// A cost that no solution is below. Progress reports ask for it, so keep it quick.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// The path to the most promising state so far.
    fn partial_path(&self, _problem: &P) -> Option<Path<P>> {
        None
    }

    /// The path to the reachable state that is nearest to a goal. It is asked after [`Verdict::Unsolvable`].
    #[doc(hidden)]
    fn nearest_path(&self, _problem: &P) -> Option<Path<P>> {
        None
    }
}

impl<P: SearchProblem> Search<P> for Box<dyn Search<P> + '_> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        (**self).advance(problem, meter)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        (**self).lower_bound()
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        (**self).partial_path(problem)
    }

    fn nearest_path(&self, problem: &P) -> Option<Path<P>> {
        (**self).nearest_path(problem)
    }
}

/// What a [`Search`] has found.
#[non_exhaustive]
pub enum Verdict<P: SearchProblem> {
    /// Its final answer.
    Solved(Solution<P>),
    /// A solution better than any before. The search goes on, and the driver keeps this one in case it stops.
    Improved(Solution<P>),
    /// It has proved that there is no solution.
    Unsolvable,
    /// It has nothing left to try, and has proved nothing.
    Incomplete,
}

impl<P: SearchProblem> Verdict<P> {
    pub(crate) fn recast<Q: Like<P>>(self) -> Verdict<Q> {
        match self {
            Self::Solved(solution) => Verdict::Solved(solution.recast()),
            Self::Improved(solution) => Verdict::Improved(solution.recast()),
            Self::Unsolvable => Verdict::Unsolvable,
            Self::Incomplete => Verdict::Incomplete,
        }
    }
}

impl<P: SearchProblem<State: fmt::Debug, Action: fmt::Debug, Cost: fmt::Debug>> fmt::Debug for Verdict<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(solution) => f.debug_tuple("Solved").field(solution).finish(),
            Self::Improved(solution) => f.debug_tuple("Improved").field(solution).finish(),
            Self::Unsolvable => f.write_str("Unsolvable"),
            Self::Incomplete => f.write_str("Incomplete"),
        }
    }
}
