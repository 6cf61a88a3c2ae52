//! The tables of a search, apart from its heuristic and from the type of its problem, so that they can be kept for
//! the next.

use std::borrow::BorrowMut;
use std::marker::PhantomData;

use crate::halt::Halt;
use crate::heuristic::Heuristic;
use crate::memory::Memory;
use crate::meter::Meter;
use crate::path::Path;
use crate::problem::SearchProblem;
use crate::search::{Search, Verdict};

/// As `Search`, but it is lent the heuristic.
pub trait Tables<P: SearchProblem> {
    fn advance(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        meter: &mut Meter<'_, P::State>,
    ) -> Result<Verdict<P>, Halt>;

    fn lower_bound(&self) -> Option<P::Cost> {
        None
    }

    fn partial_path(&self, _problem: &P) -> Option<Path<P>> {
        None
    }

    fn nearest_path(&self, _problem: &P) -> Option<Path<P>> {
        None
    }

    /// Forgets the search and keeps the room, in a time that depends on that search alone. `searched` is its
    /// problem, unless that is gone.
    fn clear(&mut self, searched: Option<&P>, memory: &mut Memory);

    /// Suits empty tables to the dense index of `problem`. Since they are kept, an array repays at once.
    fn fit(&mut self, problem: &P, memory: &mut Memory);
}

/// Tables `T` with their heuristic. `B` owns or borrows them.
pub struct Guided<T, H, B = T> {
    pub(crate) tables: B,
    pub(crate) heuristic: H,
    kind: PhantomData<T>,
}

impl<T, H, B> Guided<T, H, B> {
    pub(crate) fn new(tables: B, heuristic: H) -> Self {
        Self { tables, heuristic, kind: PhantomData }
    }
}

impl<P: SearchProblem, T: Tables<P>, H: Heuristic<P>, B: BorrowMut<T>> Search<P> for Guided<T, H, B> {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>, Halt> {
        self.tables.borrow_mut().advance(problem, &self.heuristic, meter)
    }

    fn lower_bound(&self) -> Option<P::Cost> {
        self.tables.borrow().lower_bound()
    }

    fn partial_path(&self, problem: &P) -> Option<Path<P>> {
        self.tables.borrow().partial_path(problem)
    }

    fn nearest_path(&self, problem: &P) -> Option<Path<P>> {
        self.tables.borrow().nearest_path(problem)
    }
}
