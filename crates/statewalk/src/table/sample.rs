//! What is learnt of an abstraction from a sample of its states: its fingerprint, and its faults.

use xxhash_rust::xxh3::Xxh3Default;

use super::abstraction::Abstraction;
use crate::error::SearchError;
use crate::index::Ranking;

/// The states in a fingerprint. This, and which they are, is part of the file's format.
const FINGERPRINTED: usize = 4096;
const CHECKED: usize = 256;
/// Looking for the step back takes a listing for each step.
const CHECKED_STEPS: usize = 64;

/// Every index, or `count` of them. Multiples of the golden ratio spread evenly, and fall in step with no radix.
fn spread(size: usize, count: usize) -> impl Iterator<Item = usize> {
    (0..size.min(count)).map(move |number| {
        let fraction = (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        if size <= count { number } else { ((u128::from(fraction) * size as u128) >> 64) as usize }
    })
}

/// As docs/tables.md defines it. The order in which goals and steps are listed does not change it.
pub(super) fn fingerprint<A: Abstraction>(abstraction: &A) -> u64 {
    let (ranking, name) = (abstraction.ranking(), abstraction.name());
    let mut hasher = Xxh3Default::new();
    hasher.update(&(name.len() as u64).to_le_bytes());
    hasher.update(name.as_bytes());
    hasher.update(&(ranking.size() as u64).to_le_bytes());
    add_set(&mut hasher, abstraction.goals().into_iter().map(|goal| ranking.rank(&goal)).collect());
    for index in spread(ranking.size(), FINGERPRINTED) {
        let states = abstraction.predecessors(ranking.unrank(index));
        add_set(&mut hasher, states.into_iter().map(|state| ranking.rank(&state)).collect());
    }
    hasher.digest()
}

fn add_set(hasher: &mut Xxh3Default, mut indices: Vec<usize>) {
    indices.sort_unstable();
    indices.dedup();
    for number in [indices.len()].into_iter().chain(indices) {
        hasher.update(&(number as u64).to_le_bytes());
    }
}

/// Looks for the faults that would fill a table with wrong distances.
pub(super) fn check<A: Abstraction>(abstraction: &A) -> Result<(), SearchError> {
    let ranking = abstraction.ranking();
    let rank =
        |state| Some(ranking.rank(&state)).filter(|&it| it < ranking.size() && ranking.unrank(it) == state);
    if abstraction.goals().into_iter().any(|goal| rank(goal).is_none()) {
        return Err(fault(abstraction, "a goal is not an item of the ranking"));
    }
    for index in spread(ranking.size(), CHECKED) {
        if ranking.rank(&ranking.unrank(index)) != index {
            return Err(fault(abstraction, &format!("`rank` does not undo `unrank` for the index {index}")));
        }
        for state in abstraction.predecessors(ranking.unrank(index)).into_iter().take(CHECKED_STEPS) {
            let before = rank(state).ok_or_else(|| stray(abstraction, index))?;
            let leads_back = || {
                let mut states = abstraction.predecessors(ranking.unrank(before)).into_iter();
                states.any(|state| ranking.rank(&state) == index)
            };
            if abstraction.is_undirected() && !leads_back() {
                let cause = format!(
                    "the step from the index {before} to {index} has no step back, so it is not undirected"
                );
                return Err(fault(abstraction, &cause));
            }
        }
    }
    Ok(())
}

/// The fault of a predecessor of `index` that has no index.
#[cold]
pub(super) fn stray(abstraction: &impl Abstraction, index: usize) -> SearchError {
    fault(abstraction, &format!("a predecessor of the index {index} is not an item of the ranking"))
}

fn fault(abstraction: &impl Abstraction, cause: &str) -> SearchError {
    SearchError::Unsuitable(format!("in the abstraction {:?}, {cause}", abstraction.name()))
}
