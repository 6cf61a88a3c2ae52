//! Pattern databases: the exact costs of a simpler problem, as estimates for the real one.

mod build;
mod table;

use std::fmt;
use std::sync::Arc;

use super::Heuristic;
use crate::driver::{Driver, Observer};
use crate::error::SearchError;
use crate::limits::Limits;
use crate::problem::{Reversible, SearchProblem};
use crate::stats::Stats;
use crate::stop_reason::StopReason;
use build::Builder;
use table::Table;

/// The cheapest cost to a goal from every state of an *abstraction*: a smaller problem that forgets part of
/// the real one. [`heuristic`](Self::heuristic) turns it into estimates for the real problem.
///
/// Those estimates are admissible and consistent if each real goal maps to an abstract goal, and each real
/// step either maps to an abstract step that costs no more, or leaves the abstract state as it is.
///
/// Give the abstraction a [dense index](SearchProblem::dense_len) if you can. The table then takes a byte
/// for each index, or four once building has met more than 255 different costs. Otherwise it is a hash table.
/// Clones share the table. If every step costs 1, a [`DistanceTable`](crate::table::DistanceTable) is smaller and can
/// be saved.
///
/// ```
/// use statewalk::heuristic::PatternDatabase;
/// use statewalk::prelude::*;
///
/// /// Bring a dial with this many marks to 0, turning it 7 marks either way.
/// struct Dial { marks: u32, start: u32 }
///
/// impl SearchProblem for Dial {
///     type State = u32;
///     type Action = ();
///     type Cost = u32;
///
///     fn start(&self) -> u32 { self.start }
///     fn is_goal(&self, &mark: &u32) -> bool { mark == 0 }
///     fn successors(&self, &mark: &u32, mut emit: impl FnMut((), u32, u32)) {
///         emit((), (mark + 7) % self.marks, 1);
///         emit((), (mark + self.marks - 7) % self.marks, 1);
///     }
/// }
///
/// impl Reversible for Dial {
///     fn goals(&self, mut emit: impl FnMut(u32)) { emit(0) }
///     fn predecessors(&self, mark: &u32, emit: impl FnMut((), u32, u32)) { self.successors(mark, emit) }
/// }
///
/// // The abstraction sees only the last two digits.
/// let database = PatternDatabase::build(Dial { marks: 100, start: 0 })?;
/// assert_eq!(database.get(&5), Some(15));
///
/// let strategy = AStar::new(database.heuristic(|_: &Dial, mark: &u32| mark % 100));
/// assert_eq!(strategy.solve(&Dial { marks: 1000, start: 105 })?.cost(), Some(15));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PatternDatabase<A: SearchProblem>(Arc<Built<A>>);

struct Built<A: SearchProblem> {
    abstraction: A,
    table: Table<A::State, A::Cost>,
    highest: A::Cost,
    stats: Stats,
}

impl<A: Reversible> PatternDatabase<A> {
    /// Searches all of `abstraction` backwards from its goals. Its start plays no part.
    ///
    /// # Errors
    /// If a cost is invalid or overflows, a dense index is out of range, or memory runs out.
    pub fn build(abstraction: A) -> Result<Self, BuildError> {
        Self::build_within(abstraction, &Limits::new())
    }

    /// As [`build`](Self::build), within `limits`.
    ///
    /// # Errors
    /// Also if a limit is reached.
    pub fn build_within(abstraction: A, limits: &Limits) -> Result<Self, BuildError> {
        Self::build_observed(abstraction, limits, &mut Observer::new())
    }

    /// As [`build_within`](Self::build_within), and tells `observer` of the progress and of each expansion.
    ///
    /// # Errors
    /// As [`build_within`](Self::build_within).
    pub fn build_observed(
        abstraction: A,
        limits: &Limits,
        observer: &mut Observer<'_, A>,
    ) -> Result<Self, BuildError> {
        let (mut driver, mut builder) = (Driver::default(), Builder::new());
        driver
            .drive(
                limits,
                observer,
                &mut builder,
                |builder, meter| builder.advance(&abstraction, meter),
                |_| None,
            )?
            .map_err(BuildError::Stopped)?;
        let (table, highest) = builder.finish();
        Ok(Self(Arc::new(Built { abstraction, table, highest, stats: driver.stats() })))
    }
}

impl<A: SearchProblem> PatternDatabase<A> {
    /// The heuristic that looks a real state up under the abstract state that `mapping` gives.
    ///
    /// It shares the table. So one table serves any number of problems, and any number of mappings, such as
    /// one for each symmetry of a puzzle.
    pub fn heuristic<P, M>(&self, mapping: M) -> PatternHeuristic<A, M>
    where
        P: SearchProblem<Cost = A::Cost>,
        M: Fn(&P, &P::State) -> A::State,
    {
        PatternHeuristic { database: self.clone(), mapping }
    }

    /// The cheapest cost from the abstract `state` to a goal, or `None` if it cannot reach one.
    #[inline]
    pub fn get(&self, state: &A::State) -> Option<A::Cost> {
        self.0.table.get(&self.0.abstraction, state)
    }

    /// The problem that the table was built from.
    #[inline]
    pub fn abstraction(&self) -> &A {
        &self.0.abstraction
    }

    /// The work of building. [`Stats::stored`] is the number of entries.
    pub fn stats(&self) -> Stats {
        self.0.stats
    }
}

impl<A: SearchProblem> Clone for PatternDatabase<A> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<A: SearchProblem> fmt::Debug for PatternDatabase<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("stats", &self.0.stats).finish_non_exhaustive()
    }
}

/// A [`PatternDatabase`] with a mapping from real states, from [`PatternDatabase::heuristic`].
///
/// A state whose abstraction has no entry is one from which no goal can be reached.
pub struct PatternHeuristic<A: SearchProblem, M> {
    database: PatternDatabase<A>,
    mapping: M,
}

impl<P, A, M> Heuristic<P> for PatternHeuristic<A, M>
where
    P: SearchProblem<Cost = A::Cost>,
    A: SearchProblem,
    M: Fn(&P, &P::State) -> A::State,
{
    /// With no entry, this is the highest cost in the table.
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.try_estimate(problem, state).unwrap_or(self.database.0.highest)
    }

    #[inline]
    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.database.get(&(self.mapping)(problem, state))
    }
}

impl<A: SearchProblem, M: Clone> Clone for PatternHeuristic<A, M> {
    fn clone(&self) -> Self {
        Self { database: self.database.clone(), mapping: self.mapping.clone() }
    }
}

impl<A: SearchProblem, M> fmt::Debug for PatternHeuristic<A, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternHeuristic").field("database", &self.database).finish_non_exhaustive()
    }
}

/// Why a [`PatternDatabase`] was not built. Part of a table is of no use, since a missing entry would say
/// that no goal can be reached.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A limit was reached, or memory ran out.
    #[error("the pattern database is unfinished: {0}")]
    Stopped(StopReason),
    /// The abstraction has a fault.
    #[error(transparent)]
    Search(#[from] SearchError),
}
