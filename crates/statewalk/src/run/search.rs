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

    /// Takes the tables that an earlier search has [released](Self::release), in place of its own empty ones. A
    /// [`Searcher`](crate::Searcher) calls this first. The default reuses nothing.
    fn reuse(&mut self, _problem: &P, tables: &mut TablesOf<P>) {
        tables.discard();
    }

    /// Leaves its tables for the next search. It may come at any point of the search, and is the last call.
    fn release(&mut self, _problem: &P, _tables: &mut TablesOf<P>) {}
}

/// A search with only the methods that the driver calls. A trait object of the search itself would have a program
/// compile the others too.
pub(crate) struct Running<'a, T>(pub(crate) &'a mut T);

/// Implements the listed methods of `Search` by those of the search at `$inner`.
macro_rules! forward_search {
    ($self:ident => $inner:expr; $($method:ident),+) => { $(forward_search!($method of $self => $inner);)+ };
    (advance of $($to:tt)+) => { forward_search!([&mut] advance(problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt>, $($to)+); };
    (beat of $($to:tt)+) => { forward_search!([&mut] beat(problem: &P, known: &mut Known<P>) -> Result<(), Halt>, $($to)+); };
    (proof_needs_memory of $($to:tt)+) => { forward_search!([&] proof_needs_memory() -> bool, $($to)+); };
    (lower_bound of $($to:tt)+) => { forward_search!([&] lower_bound() -> Option<P::Cost>, $($to)+); };
    (reuse of $($to:tt)+) => { forward_search!([&mut] reuse(problem: &P, tables: &mut TablesOf<P>) -> (), $($to)+); };
    (release of $($to:tt)+) => { forward_search!([&mut] release(problem: &P, tables: &mut TablesOf<P>) -> (), $($to)+); };
    ($path:ident of $($to:tt)+) => { forward_search!([&] $path(problem: &P) -> Option<PathOf<P>>, $($to)+); };
    ([$($borrow:tt)+] $method:ident($($argument:ident: $type:ty),*) -> $result:ty, $self:ident => $inner:expr) => {
        #[inline]
        fn $method($($borrow)+ $self, $($argument: $type),*) -> $result {
            $inner.$method($($argument),*)
        }
    };
}

impl<P: SearchProblem, T: Search<P>> Search<P> for Running<'_, T> {
    forward_search!(self => self.0; advance, proof_needs_memory, lower_bound, partial_path, nearest_path);

    // It is never called, and the default would have a program compile the dropping of every kind of table.
    fn reuse(&mut self, _: &P, _: &mut TablesOf<P>) {}
}

impl<P: SearchProblem> Search<P> for Box<dyn Search<P> + '_> {
    forward_search!(self => **self; advance, beat, reuse, release);
    forward_search!(self => **self; proof_needs_memory, lower_bound, partial_path, nearest_path);
}
