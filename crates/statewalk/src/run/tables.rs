//! The tables that one search leaves for the next.

use std::any::Any;
use std::hash::Hash;

use crate::engine::{BestFirst, BreadthFirst};
use crate::meter::Memory;
use crate::problem::{Cost, Fits, Over, SearchProblem};
use crate::run::Search;

/// The empty tables of an earlier search, which a [`Searcher`](crate::Searcher) hands to
/// [`Search::reuse`]. They hold one strategy's at a time, and name no problem: `S`, `A`
/// and `C` are the state, the action and the cost.
pub struct Tables<S, A, C> {
    held: Held<S, A, C>,
    /// The account of what is held.
    pub(crate) memory: Memory,
    /// The bound on the dense index that they are fitted to.
    dense_len: Option<usize>,
}

/// The [`Tables`] for problem `P`.
pub type TablesOf<P> =
    Tables<<P as SearchProblem>::State, <P as SearchProblem>::Action, <P as SearchProblem>::Cost>;

enum Held<S, A, C> {
    Nothing,
    BestFirst(Box<BestFirst<S, A, C>>),
    BreadthFirst(Box<BreadthFirst<S, A, C>>),
    Own(Box<dyn Any + Send>),
}

impl<S, A, C> Tables<S, A, C> {
    pub(crate) fn new() -> Self {
        Self { held: Held::Nothing, memory: Memory::default(), dense_len: None }
    }

    /// Takes what a strategy of your own [put](Self::put) here, if that was a `T`.
    pub fn take<T: Any>(&mut self) -> Option<T> {
        let own = if let Held::Own(own) = self.take_held() { own.downcast().ok() } else { None };
        if own.is_none() {
            self.discard();
        }
        own.map(|own| *own)
    }

    /// Leaves `tables` for the next search. All the vectors that grew through the meter count as part of them.
    pub fn put<T: Any + Send>(&mut self, tables: T) {
        self.held = Held::Own(Box::new(tables));
    }

    /// Offers the tables to a search that has just begun. The account is then of those that it took.
    #[inline]
    pub(crate) fn lend<P: Fits<S, A, C>>(&mut self, search: &mut impl Search<P>, problem: &P) {
        search.reuse(problem, self);
        if !matches!(self.held, Held::Nothing) {
            self.discard();
        }
    }

    /// Drops what is held, and clears the account even if that is nothing, as after a search that panicked.
    pub(crate) fn discard(&mut self) {
        (self.held, self.memory) = (Held::Nothing, Memory::default());
    }

    /// Takes the tables back from a search that is over. The account must be that search's.
    #[inline]
    pub(crate) fn end<P: Fits<S, A, C>>(&mut self, search: &mut impl Search<P>, problem: &P) {
        search.release(problem, self);
        if matches!(self.held, Held::Nothing) {
            self.discard();
        }
        self.memory.keep_only_tables();
    }

    /// It spares a short query the call that would drop nothing.
    #[inline(always)]
    fn hold(&mut self, held: Held<S, A, C>) {
        match std::mem::replace(&mut self.held, held) {
            nothing @ Held::Nothing => std::mem::forget(nothing),
            earlier => drop(earlier),
        }
    }

    #[inline]
    fn take_held(&mut self) -> Held<S, A, C> {
        std::mem::replace(&mut self.held, Held::Nothing)
    }
}

/// The pair of methods that lend an engine's tables and take them back. `$part` is what depends on the dense index.
macro_rules! lend {
    ($engine:ident, $lend:ident, $take_back:ident, $($part:ident).+) => {
        #[inline(always)]
        pub(crate) fn $lend(&mut self, problem: &impl Fits<S, A, C>) -> Option<Box<$engine<S, A, C>>> {
            let is_fitted = matches!(self.held, Held::$engine(_)) && self.dense_len == problem.dense_len();
            let held = if let Held::$engine(engine) = self.take_held() { Some(engine) } else { self.discard(); None };
            let mut engine = held.unwrap_or_else(#[cold] #[inline(never)] || Box::new($engine::new(problem)));
            if !is_fitted {
                engine.$($part).+.fit(problem, &mut self.memory);
            }
            Some(engine)
        }

        /// It clears them now and not before the next query, so that each query pays for its own size.
        #[inline(always)]
        pub(crate) fn $take_back(&mut self, lent: Option<Box<$engine<S, A, C>>>, problem: &impl Over<S>, is_pruned: bool) {
            if let Some(mut engine) = lent {
                engine.clear(problem, is_pruned, &mut self.memory);
                self.hold(Held::$engine(engine));
                self.dense_len = problem.dense_len();
            }
        }
    };
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Tables<S, A, C> {
    lend!(BestFirst, lend_best_first, take_back_best_first, table.registry);
    lend!(BreadthFirst, lend_breadth_first, take_back_breadth_first, queue);
}

opaque_debug!(Tables<S, A, C> for S, A, C);
