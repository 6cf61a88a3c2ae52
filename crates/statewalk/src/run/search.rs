//! A resumable search.

use crate::meter::Meter;
use crate::outcome::{Halt, PathOf, Verdict};
use crate::problem::SearchProblem;
use crate::run::{Known, TablesOf};

/// A search in progress, which the driver runs in slices.
pub trait Search<P: SearchProblem> {
    /// Works until it has a verdict, or `meter` halts it. After a halt it is called again with the same
    /// problem, and must go on where it left off. It is not called after a fault or a final verdict, except
    /// after a solution that came with the token cancelled. It should then give that solution again.
    ///
    /// # Errors
    /// The meter's [`Halt`], or a [`SearchError`](crate::SearchError) turned into one by `?`.
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt>;

    /// Hears of a plan or a bound to beat, before it has done any work. The default ignores it, which is slower but
    /// right. If the token is cancelled meanwhile, it is called again.
    ///
    /// # Errors
    /// As [`Known::ceiling`].
    fn beat(&mut self, _problem: &P, _known: &mut Known<P>) -> Result<(), Halt> {
        Ok(())
    }

    /// Whether it has met the memory limit, and goes on looking for better plans without a proof.
    fn proof_needs_memory(&self) -> bool {
        false
    }

    /// A cost that no solution is below. Progress reports ask for it, so keep it quick.
    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    /// The path to the most promising state so far.
    fn partial_path(&self, _problem: &P) -> Option<PathOf<P>> {
        None
    }

    /// The path to the reachable state that is nearest to a goal. It is asked after [`Verdict::Unsolvable`].
    #[doc(hidden)]
    fn nearest_path(&self, _problem: &P) -> Option<PathOf<P>> {
        None
    }

    /// Leaves its tables for the next [`begin_in`](crate::SearchStrategy::begin_in). It may come at any point of the
    /// search, and is the last call.
    fn release(&mut self, _problem: &P, _tables: &mut TablesOf<P>) {}
}

impl<P: SearchProblem> Search<P> for Box<dyn Search<P> + '_> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        (**self).advance(problem, meter)
    }

    fn beat(&mut self, problem: &P, known: &mut Known<P>) -> Result<(), Halt> {
        (**self).beat(problem, known)
    }

    fn proof_needs_memory(&self) -> bool {
        (**self).proof_needs_memory()
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        (**self).lower_bound()
    }

    fn partial_path(&self, problem: &P) -> Option<PathOf<P>> {
        (**self).partial_path(problem)
    }

    fn nearest_path(&self, problem: &P) -> Option<PathOf<P>> {
        (**self).nearest_path(problem)
    }

    fn release(&mut self, problem: &P, tables: &mut TablesOf<P>) {
        (**self).release(problem, tables);
    }
}
