//! Fills a table whose steps have costs, by Dijkstra's algorithm from the goals, with one bucket for each cost.
//!
//! Unlike a search it stores no states and no parents, so it needs little memory beyond the table.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::abstraction::{Abstraction, steps_into};
use super::entries::{Entries, WIDE};
use super::sample::stray;
use super::steps::StepCost;
use crate::index::Ranking;
use crate::meter::Meter;
use crate::outcome::{Result, SearchError, refuse_rewards};
use crate::problem::{Cost, smaller};

/// The index of a state, and that of the state to which its step leads.
type Reached = (usize, usize);

pub(super) struct Dijkstra<C: StepCost> {
    pub(super) entries: Entries,
    /// The different costs, in rising order.
    pub(super) costs: Vec<C::Distance>,
    buckets: BTreeMap<Ordered<C::Distance>, Vec<Reached>>,
    /// States whose cost overflowed. That is a fault unless a cheaper path from them turns up.
    overflowed: Vec<usize>,
    settled: usize,
}

impl<D: Cost, C: StepCost<Distance = D>> Dijkstra<C> {
    /// What the map holds for a bucket, in nodes that may be half empty.
    const BUCKET_BYTES: usize = 2 * size_of::<(D, Vec<Reached>)>();

    pub(super) fn new() -> Self {
        let (entries, costs, buckets, overflowed) = Default::default();
        Self { entries, costs, buckets, overflowed, settled: 0 }
    }

    /// Works until the table is whole. It can go on after a pause, but not after a stop.
    pub(super) fn advance(
        &mut self,
        abstraction: &impl Abstraction<C>,
        meter: &mut Meter<'_, usize>,
    ) -> Result {
        if self.costs.is_empty() {
            refuse_rewards::<D>()?;
            self.entries = Entries::empty(abstraction.ranking().size(), WIDE, &mut meter.memory)?;
            self.costs.push(D::zero());
            for goal in abstraction.goals().into_iter().map(|goal| abstraction.ranking().rank(&goal)) {
                self.push(D::zero(), (goal, goal), meter)?;
            }
        }
        while let Some(mut bucket) = self.buckets.first_entry() {
            let Some(&(index, next)) = bucket.get().last() else {
                meter.release_bytes(Self::BUCKET_BYTES + bucket.remove().capacity() * size_of::<Reached>());
                continue;
            };
            let (cost, is_new) = (bucket.key().0, self.entries.code(index) == 0);
            if is_new { meter.expand(&index) } else { meter.tick() }?;
            bucket.get_mut().pop();
            if is_new {
                self.settle((index, next), cost, meter)?;
                self.expand(abstraction, index, cost, meter)?;
            }
        }
        if self.overflowed.iter().any(|&index| self.entries.code(index) == 0) {
            return Err(SearchError::CostOverflow.into());
        }
        Ok(())
    }

    fn settle(&mut self, (index, next): Reached, cost: D, meter: &mut Meter<'_, usize>) -> Result {
        if self.costs.last().is_some_and(|highest| highest.precedes(cost)) {
            meter.memory.push(&mut self.costs, cost)?;
            self.entries.add_code(next, &mut meter.memory)?;
        }
        self.entries.fill(index, self.costs.len() as u32);
        self.settled += 1;
        meter.set_stored(self.settled);
        Ok(())
    }

    fn expand(
        &mut self,
        abstraction: &impl Abstraction<C>,
        index: usize,
        cost: D,
        meter: &mut Meter<'_, usize>,
    ) -> Result {
        for (before, step) in steps_into(abstraction, index) {
            meter.add_generated(1);
            match cost.checked_add(step) {
                _ if before >= self.entries.len => return Err(stray(abstraction, index).into()),
                _ if !step.is_valid() => return Err(SearchError::InvalidCost.into()),
                _ if self.entries.code(before) != 0 => {}
                Some(sum) => self.push(sum, (before, index), meter)?,
                None => meter.memory.push(&mut self.overflowed, before)?,
            }
        }
        Ok(())
    }

    fn push(&mut self, cost: D, reached: Reached, meter: &mut Meter<'_, usize>) -> Result {
        let bucket = self.buckets.entry(Ordered(cost)).or_default();
        if bucket.capacity() == 0 {
            // Where costs all differ there is a bucket for each state, so it starts with a capacity of one.
            meter.reserve_bytes(Self::BUCKET_BYTES + size_of::<Reached>())?;
            bucket.try_reserve_exact(1)?;
        }
        meter.memory.push(bucket, reached)
    }
}

/// The cost of each code of a saved table, from one step of the abstraction for each. So no cost needs a form in bytes.
pub(super) fn costs_of<C: StepCost>(
    entries: &Entries,
    abstraction: &impl Abstraction<C>,
) -> Option<Vec<C::Distance>> {
    let mut costs = vec![C::Distance::zero()];
    for (&next, code) in entries.witnesses.iter().zip(2..) {
        let next = usize::try_from(u64::from_le(next)).ok()?;
        let rest = C::decode(entries.code(next), &costs)?;
        let steps = steps_into(abstraction, next).filter(|&(before, _)| entries.code(before) == code);
        costs.push(steps.filter_map(|(_, step)| rest.checked_add(step)).reduce(smaller)?);
    }
    Some(costs)
}

/// A valid cost, in the order of [`Cost::precedes`].
struct Ordered<C>(C);

impl<C: Cost> PartialEq for Ordered<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Ordered<C> {}

impl<C: Cost> PartialOrd for Ordered<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Ordered<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.precedes(self.0).cmp(&self.0.precedes(other.0))
    }
}
