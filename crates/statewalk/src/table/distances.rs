//! The table, its building, and its use as a heuristic.

use std::sync::Arc;

use super::abstraction::Abstraction;
use super::dijkstra::Dijkstra;
use super::entries::Entries;
use super::sample::{self, FullCheck};
use super::steps::{StepCost, Unit};
use super::sweep::Sweep;
use crate::heuristic::Heuristic;
use crate::index::Ranking;
use crate::meter::{Limits, Meter};
use crate::outcome::{Result, SearchError, Stats, StopReason};
use crate::problem::{Cost, SearchProblem};
use crate::run::{Driver, Progress};

const MOST_UNPACKED_BYTES: usize = 1 << 16;

/// The distance to a goal from every state of an [`Abstraction`], whose ranking is `R` and whose steps cost `C`.
///
/// If steps count 1, an entry takes four bits if no distance is above 14, and otherwise eight. Distances stop at 254: in
/// a table that reaches it, every other state gets 254 too. If steps have costs, an entry takes a byte, two past 255
/// different distances, and four past 65,535. Clones share the entries.
#[derive(Clone)]
pub struct DistanceTable<R, C: StepCost = Unit> {
    ranking: R,
    pub(super) entries: Arc<Entries>,
    /// The different distances in rising order, if steps have costs.
    costs: Arc<[C::Distance]>,
    /// Every entry's distance if there are few and none is missing, and otherwise nothing. Such a table stays in the
    /// processor's cache either way, so unpacking an entry would be most of a look-up.
    unpacked: Arc<[C::Distance]>,
    pub(super) fingerprint: u64,
    pub(super) stats: Stats,
}

/// Why a [`DistanceTable`] was not built. Part of a table is of no use, since a missing entry would say that no goal
/// can be reached.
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

impl<R: Ranking, C: StepCost> DistanceTable<R, C> {
    /// Searches all of `abstraction` backwards from its goals. If steps count 1, it takes no memory but the table's,
    /// and half as much again for a moment if that widens. Steps with costs also need a queue.
    ///
    /// # Errors
    /// If a goal or a predecessor is not an item of the ranking, the abstraction is found not to be undirected as it
    /// says, a cost is invalid or overflows, or memory runs out.
    pub fn build(abstraction: &impl Abstraction<C, Ranking = R>) -> Result<Self, BuildError> {
        Self::build_observed(abstraction, &Limits::new(), |_| {})
    }

    /// As [`build`](Self::build), within `limits`. It calls `on_progress` about ten times a second:
    /// [`Stats::stored`] is the number of entries so far, and the lower bound is the distance that is done.
    ///
    /// # Errors
    /// Also if a limit is reached.
    pub fn build_observed(
        abstraction: &impl Abstraction<C, Ranking = R>,
        limits: &Limits,
        on_progress: impl FnMut(&Progress<u32>),
    ) -> Result<Self, BuildError> {
        let mut block = 0..0;
        Self::build_by(abstraction, limits, on_progress, |sweep, meter| {
            sweep.scan::<_, _, false>(abstraction, &mut block, meter)
        })
    }

    /// Builds with a `pass` as [`Sweep::advance`] takes it.
    pub(crate) fn build_by(
        abstraction: &impl Abstraction<C, Ranking = R>,
        limits: &Limits,
        mut on_progress: impl FnMut(&Progress<u32>),
        mut pass: impl FnMut(&Sweep, &mut Meter<'_, usize>) -> Result,
    ) -> Result<Self, BuildError> {
        sample::check(abstraction)?;
        let (mut driver, mut check) = (Driver::default(), FullCheck::default());
        let mut builders = (Sweep::default(), Dijkstra::<C>::new());
        let ending = driver.drive(
            limits,
            (&mut builders, None),
            |(sweep, dijkstra), meter| {
                match C::IS_UNIT {
                    true => sweep.advance(abstraction, meter, &mut pass)?,
                    false => dijkstra.advance(abstraction, meter)?,
                }
                if cfg!(debug_assertions) { check.advance(abstraction, meter) } else { Ok(()) }
            },
            Some(|(sweep, dijkstra): &mut (Sweep, Dijkstra<C>), stats| {
                let lower_bound =
                    dijkstra.costs.last().map_or(Some(sweep.depth()), |cost| cost.as_small_integer());
                on_progress(&Progress { stats, lower_bound });
            }),
        )?;
        ending.map_or(Ok(()), |reason| Err(BuildError::Stopped(reason)))?;
        let (sweep, Dijkstra { entries, costs, .. }) = builders;
        let (entries, fingerprint) =
            (if C::IS_UNIT { sweep.finish() } else { entries }, sample::fingerprint(abstraction));
        let fingerprint = sample::versioned(fingerprint, abstraction.version()).unwrap_or(fingerprint);
        Ok(Self { stats: driver.stats, ..Self::new(abstraction.ranking(), entries, costs, fingerprint) })
    }

    pub(super) fn new(ranking: &R, entries: Entries, costs: Vec<C::Distance>, fingerprint: u64) -> Self {
        let is_small = entries.len.saturating_mul(size_of::<C::Distance>()) <= MOST_UNPACKED_BYTES;
        let unpacked =
            (0..if is_small { entries.len } else { 0 }).map(|index| C::decode(entries.code(index), &costs));
        let unpacked = unpacked.collect::<Option<_>>().unwrap_or_default();
        let (ranking, entries, costs) = (ranking.clone(), Arc::new(entries), costs.into());
        Self { ranking, entries, costs, unpacked, fingerprint, stats: Stats::default() }
    }

    /// The distance from `state` to a goal, or `None` if it cannot reach one.
    #[inline(always)]
    pub fn get(&self, state: &R::Item) -> Option<C::Distance> {
        self.at(self.ranking.rank(state))
    }

    /// As [`get`](Self::get), for the state that has `index`.
    #[inline(always)]
    pub fn at(&self, index: usize) -> Option<C::Distance> {
        match self.unpacked.get(index) {
            Some(&distance) => Some(distance),
            None => self.unpack(index),
        }
    }

    #[inline(always)]
    fn unpack(&self, index: usize) -> Option<C::Distance> {
        let code = if C::IS_UNIT { self.entries.small_code(index)?.into() } else { self.entries.code(index) };
        C::decode(code, &self.costs)
    }

    /// With no ranking to do, this call keeps a search's inner loop small enough to be unrolled. After a costly ranking
    /// it would only keep the cache misses of several tables from overlapping.
    #[cold]
    #[inline(never)]
    fn unpack_out_of_line<T: From<C::Distance>>(&self, index: usize) -> Option<T> {
        self.unpack(index).map(T::from)
    }

    /// The heuristic that looks a real state up under the abstract state that `mapping` gives. It shares the table,
    /// so one table serves any number of problems and of mappings, such as one for each symmetry of a puzzle.
    ///
    /// It is admissible and consistent if each real goal maps to a goal, and each real step either leaves the abstract
    /// state as it is, or maps to one step that costs no more.
    pub fn heuristic<P, M>(&self, mapping: M) -> TableHeuristic<R, M, C>
    where
        P: SearchProblem<Cost: From<C::Distance>>,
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

opaque_debug!(DistanceTable<R, C> { stats } for R, C: StepCost);

/// A [`DistanceTable`] with a mapping from real states, from [`DistanceTable::heuristic`].
#[derive(Clone)]
pub struct TableHeuristic<R, M, C: StepCost = Unit> {
    table: DistanceTable<R, C>,
    mapping: M,
}

impl<P, R, M, C: StepCost> Heuristic<P> for TableHeuristic<R, M, C>
where
    P: SearchProblem<Cost: From<C::Distance>>,
    R: Ranking,
    M: Fn(&P, &P::State) -> R::Item,
{
    /// With no entry, this is the highest cost in the table, or zero if steps count 1.
    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        self.try_estimate(problem, state)
            .unwrap_or_else(|| self.table.costs.last().map_or(Cost::zero(), |&cost| cost.into()))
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
            None => self.table.unpack_out_of_line(index)?,
        };
        Some(estimate)
    }
}

opaque_debug!(TableHeuristic<R, M, C> { table } for R, M, C: StepCost);
