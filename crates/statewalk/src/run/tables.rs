//! The tables that one search leaves for the next.

use std::any::Any;
use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use crate::engine::{BestFirst, BreadthFirst};
use crate::meter::Memory;
use crate::problem::{Cost, SearchProblem};
use crate::run::{Driver, Search};

/// The empty tables of an earlier search, which a [`Searcher`](crate::Searcher) hands to
/// [`begin_in`](crate::SearchStrategy::begin_in). They hold one strategy's at a time, and name no problem: `S`, `A`
/// and `C` are the state, the action and the cost.
pub struct Tables<S, A, C> {
    held: Held<S, A, C>,
    /// The account of what is held.
    pub(crate) memory: Memory,
    /// Whether they will be reused, so that an array over a dense index repays at once.
    pub(super) is_reused: bool,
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
    pub(crate) fn new(is_reused: bool) -> Self {
        Self { held: Held::Nothing, memory: Memory::default(), is_reused, dense_len: None }
    }

    /// Takes what a strategy of your own [put](Self::put) here, if that was a `T`.
    pub fn take<T: Any>(&mut self) -> Option<T> {
        let own = if let Held::Own(own) = self.take_held() { own.downcast().ok() } else { None };
        own.map(|own| *own).or_else(|| self.forget())
    }

    /// Leaves `tables` for the next search. All the vectors that grew through the meter count as part of them.
    pub fn put<T: Any + Send>(&mut self, tables: T) {
        self.held = Held::Own(Box::new(tables));
    }

    /// The driver for a search that has just begun in these tables. Its account starts with those that it took.
    #[inline]
    pub(crate) fn driver(&mut self) -> Driver {
        if !matches!(self.take_held(), Held::Nothing) {
            self.forget::<()>();
        }
        Driver::holding(std::mem::take(&mut self.memory))
    }

    /// Takes the tables back from a search that is over.
    #[inline]
    pub(crate) fn end<P: SearchProblem<State = S, Action = A, Cost = C>>(
        &mut self,
        search: &mut impl Search<P>,
        problem: &P,
        driver: &Driver,
    ) {
        self.memory = driver.memory;
        search.release(problem, self);
        self.memory =
            if matches!(self.held, Held::Nothing) { Memory::default() } else { self.memory.of_tables() };
    }

    #[inline]
    fn take_held(&mut self) -> Held<S, A, C> {
        std::mem::replace(&mut self.held, Held::Nothing)
    }

    /// Clears the account of tables that were dropped.
    fn forget<T>(&mut self) -> Option<T> {
        (self.memory, self.dense_len) = (Memory::default(), None);
        None
    }
}

/// The pair of methods that lend an engine's tables and take them back. `$part` is what depends on the dense index.
macro_rules! lend {
    ($engine:ident, $lend:ident, $take_back:ident, $($part:ident).+) => {
        #[inline(always)]
        pub(crate) fn $lend(&mut self, problem: &impl SearchProblem<State = S, Action = A, Cost = C>) -> Lent<$engine<S, A, C>> {
            let held = if let Held::$engine(engine) = self.take_held() { Some(engine) } else { self.forget() };
            let mut engine = held.unwrap_or_else(|| Box::new($engine::new(problem)));
            if self.is_reused && self.dense_len != problem.dense_len() {
                engine.$($part).+.fit(problem, &mut self.memory);
                self.dense_len = problem.dense_len();
            }
            Lent(Some(engine))
        }

        /// It clears them now and not before the next query, so that each query pays for its own size.
        #[inline]
        pub(crate) fn $take_back(&mut self, lent: &mut Lent<$engine<S, A, C>>, problem: &impl SearchProblem<State = S>, is_pruned: bool) {
            lent.clear(problem, is_pruned, &mut self.memory);
            self.held = lent.0.take().map_or(Held::Nothing, Held::$engine);
        }
    };
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Tables<S, A, C> {
    lend!(BestFirst, lend_best_first, take_back_best_first, table.registry);
    lend!(BreadthFirst, lend_breadth_first, take_back_breadth_first, queue);
}

opaque_debug!(Tables<S, A, C> for S, A, C);

/// The tables of a search, until it releases them. They are boxed, so that lending copies nothing.
pub(crate) struct Lent<T>(Option<Box<T>>);

impl<T> Deref for Lent<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.as_ref().expect("a search is not used after its release")
    }
}

impl<T> DerefMut for Lent<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0.as_mut().expect("a search is not used after its release")
    }
}
