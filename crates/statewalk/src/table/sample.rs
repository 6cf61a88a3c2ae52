//! What is learnt of an abstraction from a sample of its states: its fingerprint, and its faults.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::abstraction::{Abstraction, steps_into};
use super::steps::StepCost;
use crate::index::Ranking;
use crate::meter::Meter;
use crate::outcome::{Result, SearchError};
use crate::problem::Cost;

/// The states in a fingerprint. This, and which they are, is part of the file's format.
const FINGERPRINTED: usize = 4096;
const CHECKED: usize = 256;
/// Looking for the step back takes a listing for each step.
const CHECKED_STEPS: usize = 64;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

type Checked = Result<(), SearchError>;

/// Every index, or `count` of them. Multiples of the golden ratio spread evenly, and fall in step with no radix.
fn spread(size: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..size.min(count)).map(move |number| {
        let fraction = (number as u64).wrapping_mul(GOLDEN_RATIO);
        if size <= count { number } else { ((u128::from(fraction) * size as u128) >> 64) as usize }
    })
}

/// The `fingerprint` of a file that is trusted under `version`, if there is one.
pub(super) fn versioned(fingerprint: u64, version: Option<&str>) -> Option<u64> {
    Some(xxh3_64(&[&fingerprint.to_le_bytes(), version?.as_bytes()].concat()))
}

/// As docs/tables.md defines it. The order in which goals and steps are listed does not change it.
pub(super) fn fingerprint<C: StepCost, A: Abstraction<C>>(abstraction: &A) -> u64 {
    let (ranking, name) = (abstraction.ranking(), abstraction.name());
    let mut hasher = Xxh3Default::new();
    hasher.update(&(name.len() as u64).to_le_bytes());
    hasher.update(name.as_bytes());
    hasher.update(&(ranking.size() as u64).to_le_bytes());
    add_set(&mut hasher, abstraction.goals().into_iter().map(|goal| (ranking.rank(&goal), None)).collect());
    for index in spread(ranking.size(), FINGERPRINTED) {
        let steps = steps_into(abstraction, index)
            .map(|(before, cost)| (before, (!C::IS_UNIT).then(|| cost.sort_key())));
        add_set(&mut hasher, steps.collect());
    }
    hasher.digest()
}

fn add_set(hasher: &mut Xxh3Default, mut steps: Vec<(usize, Option<u64>)>) {
    steps.sort_unstable();
    steps.dedup();
    for (number, cost) in [(steps.len(), None)].into_iter().chain(steps) {
        [number as u64].into_iter().chain(cost).for_each(|word| hasher.update(&word.to_le_bytes()));
    }
}

/// Looks for the faults that would fill a table with wrong distances.
pub(super) fn check<C: StepCost, A: Abstraction<C>>(abstraction: &A) -> Checked {
    let ranking = abstraction.ranking();
    if abstraction.goals().into_iter().any(|goal| checked_rank(ranking, &goal).is_none()) {
        return Err(fault(abstraction, "a goal is not an item of the ranking"));
    }
    spread(ranking.size(), CHECKED).try_for_each(|index| {
        check_state(abstraction, index, CHECKED_STEPS, |before| check_step_back(abstraction, before, index))
    })
}

/// The same check on every state, which a debug build makes. It can go on after a pause.
#[derive(Default)]
pub(super) struct FullCheck {
    next: usize,
    /// Each step adds its hash and subtracts that of the step back. A sum of zero saves looking for the steps back.
    imbalance: u64,
}

impl FullCheck {
    pub(super) fn advance<C: StepCost>(
        &mut self,
        abstraction: &impl Abstraction<C>,
        meter: &mut Meter<'_, usize>,
    ) -> Result {
        let size = abstraction.ranking().size();
        while self.next < size
            || (self.next - size < size && self.imbalance != 0 && abstraction.is_undirected())
        {
            meter.tick()?;
            let (index, is_second_pass) = (self.next % size, self.next >= size);
            check_state(abstraction, index, usize::MAX, |before| {
                if is_second_pass {
                    return check_step_back(abstraction, before, index);
                }
                self.imbalance =
                    self.imbalance.wrapping_add(hash(before, index)).wrapping_sub(hash(index, before));
                Ok(())
            })?;
            self.next += 1;
        }
        Ok(())
    }
}

fn hash(from: usize, to: usize) -> u64 {
    let mixed = (from as u64).wrapping_mul(GOLDEN_RATIO).wrapping_add(to as u64).wrapping_mul(GOLDEN_RATIO);
    (mixed ^ mixed >> 32).wrapping_mul(mixed | 1)
}

/// Checks the ranking on one state and on its first `steps` predecessors, whose indices it gives to `visit`.
fn check_state<C: StepCost, A: Abstraction<C>>(
    abstraction: &A,
    index: usize,
    steps: usize,
    mut visit: impl FnMut(usize) -> Checked,
) -> Checked {
    let (ranking, state) = (abstraction.ranking(), abstraction.ranking().unrank(index));
    if ranking.rank(&state) != index {
        return Err(fault(abstraction, &format!("`rank` does not undo `unrank` for the index {index}")));
    }
    for (before, _) in abstraction.predecessors(state).into_iter().map(C::split).take(steps) {
        visit(checked_rank(ranking, &before).ok_or_else(|| stray(abstraction, index))?)?;
    }
    Ok(())
}

fn checked_rank<R: Ranking>(ranking: &R, state: &R::Item) -> Option<usize> {
    let index = ranking.rank(state);
    (index < ranking.size() && ranking.unrank(index) == *state).then_some(index)
}

fn check_step_back<C: StepCost>(abstraction: &impl Abstraction<C>, from: usize, to: usize) -> Checked {
    if !abstraction.is_undirected() || steps_into(abstraction, from).any(|(other, _)| other == to) {
        return Ok(());
    }
    let cause = format!("the step from the index {from} to {to} has no step back, so it is not undirected");
    Err(fault(abstraction, &cause))
}

/// The fault of a predecessor of `index` that has no index.
#[cold]
pub(super) fn stray<C: StepCost>(abstraction: &impl Abstraction<C>, index: usize) -> SearchError {
    fault(abstraction, &format!("a predecessor of the index {index} is not an item of the ranking"))
}

fn fault<C: StepCost>(abstraction: &impl Abstraction<C>, cause: &str) -> SearchError {
    SearchError::Unsuitable(format!("in the abstraction {:?}, {cause}", abstraction.name()))
}
