//! The table, its building, and its use as a heuristic.

use std::fmt;
use std::sync::Arc;

use super::abstraction::Abstraction;
use super::entries::Entries;
use super::sample::{self, FullCheck};
use super::sweep::Sweep;
use crate::cost::Cost;
use crate::driver::{Driver, Observer, Progress};
use crate::halt::Halt;
use crate::heuristic::{BuildError, Heuristic};
use crate::index::Ranking;
use crate::limits::Limits;
use crate::meter::Meter;
use crate::problem::SearchProblem;
use crate::stats::Stats;

const MOST_UNPACKED: usize = 1 << 16;

/// The fewest steps to a goal from every state of an [`Abstraction`], whose ranking is `R`.
///
/// An entry takes four bits if no distance is above 14, and otherwise eight. Distances stop at 254: in a table that
/// reaches it, every other state gets 254 too. Clones share the entries.
#[derive(Clone)]
pub struct DistanceTable<R> {
    pub(super) ranking: R,
    pub(super) entries: Arc<Entries>,
    /// The distances at a byte each if there are few and none is missing, and otherwise nothing. Such a table stays in the
    /// processor's cache either way, so unpacking an entry would be most of a look-up.
    pub(super) unpacked: Arc<[u8]>,
    pub(super) fingerprint: u64,
    pub(super) stats: Stats,
}

impl<R: Ranking> DistanceTable<R> {
    /// Searches all of `abstraction` backwards from its goals. It takes no memory but the table's, and half as much
    /// again for a moment if that widens to eight bits.
    ///
    /// # Errors
    /// If a goal or a predecessor is not an item of the ranking, the abstraction is found not to be undirected as it
    /// says, or memory runs out.
    pub fn build(abstraction: &impl Abstraction<Ranking = R>) -> Result<Self, BuildError> {
        Self::build_observed(abstraction, &Limits::new(), |_| {})
    }

    /// As [`build`](Self::build), within `limits`. It calls `on_progress` about ten times a second:
    /// [`Stats::stored`] is the number of entries so far, and the lower bound is the distance that is done.
    ///
    /// # Errors
    /// Also if a limit is reached.
    pub fn build_observed(
        abstraction: &impl Abstraction<Ranking = R>,
        limits: &Limits,
        on_progress: impl FnMut(&Progress<u32>),
    ) -> Result<Self, BuildError> {
        let mut block = 0..0;
        Self::build_by(abstraction, limits, on_progress, |sweep, meter| {
            sweep.scan::<_, false>(abstraction, &mut block, meter)
        })
    }

    /// Builds with a `pass` as [`Sweep::advance`] takes it.
    pub(crate) fn build_by(
        abstraction: &impl Abstraction<Ranking = R>,
        limits: &Limits,
        on_progress: impl FnMut(&Progress<u32>),
        mut pass: impl FnMut(&Sweep, &mut Meter<'_, usize>) -> Result<(), Halt>,
    ) -> Result<Self, BuildError> {
        sample::check(abstraction)?;
        let (mut driver, mut sweep, mut check) = (Driver::default(), Sweep::default(), FullCheck::default());
        driver
            .drive(
                limits,
                &mut Observer::<Indices>::new().on_progress(on_progress),
                &mut sweep,
                |sweep, meter| {
                    sweep.advance(abstraction, meter, &mut pass)?;
                    if cfg!(debug_assertions) { check.advance(abstraction, meter) } else { Ok(()) }
                },
                |sweep| Some(sweep.depth()),
            )?
            .map_err(BuildError::Stopped)?;
        let fingerprint = sample::fingerprint(abstraction);
        let fingerprint = sample::versioned(fingerprint, abstraction.version()).unwrap_or(fingerprint);
        Ok(Self::new(abstraction.ranking(), sweep.finish(), fingerprint, driver.stats()))
    }

    pub(super) fn new(ranking: &R, entries: Entries, fingerprint: u64, stats: Stats) -> Self {
        let indices = 0..if entries.len <= MOST_UNPACKED { entries.len } else { 0 };
        let unpacked =
            indices.map(|index| entries.distance(index)).collect::<Option<_>>().unwrap_or_default();
        Self { ranking: ranking.clone(), entries: Arc::new(entries), unpacked, fingerprint, stats }
    }

    /// The fewest steps from `state` to a goal, or `None` if it cannot reach one.
    #[inline(always)]
    pub fn get(&self, state: &R::Item) -> Option<u8> {
        self.at(self.ranking.rank(state))
    }

    /// As [`get`](Self::get), for the state that has `index`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<u8> {
        match self.unpacked.get(index) {
            Some(&distance) => Some(distance),
            None => self.entries.distance(index),
        }
    }

    /// The heuristic that looks a real state up under the abstract state that `mapping` gives. It shares the table.
    ///
    /// It is admissible and consistent if each real goal maps to a goal, and each real step either leaves the abstract
    /// state as it is, or maps to one step and costs at least 1.
    pub fn heuristic<P, M>(&self, mapping: M) -> TableHeuristic<R, M>
    where
        P: SearchProblem<Cost: From<u8>>,
        M: Fn(&P, &P::State) -> R::Item,
    {
        TableHeuristic { table: self.clone(), mapping }
    }

    /// The work of building, which is none for a table that was loaded. [`Stats::stored`] is the number of states that
    /// have a distance.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<R> fmt::Debug for DistanceTable<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceTable").field("stats", &self.stats).finish_non_exhaustive()
    }
}

/// A [`DistanceTable`] with a mapping from real states, from [`DistanceTable::heuristic`].
#[derive(Clone)]
pub struct TableHeuristic<R, M> {
    table: DistanceTable<R>,
    mapping: M,
}

impl<P, R, M> Heuristic<P> for TableHeuristic<R, M>
where
    P: SearchProblem<Cost: From<u8>>,
    R: Ranking,
    M: Fn(&P, &P::State) -> R::Item,
{
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.try_estimate(problem, state).unwrap_or_else(Cost::zero)
    }

    #[inline(always)]
    fn try_estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let index = self.table.ranking.rank(&(self.mapping)(problem, state));
        if !R::IS_PLAIN {
            return self.table.at(index).map(P::Cost::from);
        }
        // Each arm makes a cost, and only the second can fail, so that the first is followed by no test.
        let estimate = match self.table.unpacked.get(index) {
            Some(&distance) => distance.into(),
            None => unpack(&self.table.entries, index)?,
        };
        Some(estimate)
    }
}

/// With no ranking to do, this call keeps a search's inner loop small enough to be unrolled. After a costly ranking it
/// would only keep the cache misses of several tables from overlapping.
#[cold]
#[inline(never)]
fn unpack<C: From<u8>>(entries: &Entries, index: usize) -> Option<C> {
    entries.distance(index).map(C::from)
}

impl<R, M> fmt::Debug for TableHeuristic<R, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableHeuristic").field("table", &self.table).finish_non_exhaustive()
    }
}

/// Tells the driver the types of a sweep's states and distances. There is no such value.
enum Indices {}

impl SearchProblem for Indices {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> usize {
        match *self {}
    }

    fn is_goal(&self, _: &usize) -> bool {
        match *self {}
    }

    fn successors(&self, _: &usize, _: impl FnMut((), usize, u32)) {}
}
