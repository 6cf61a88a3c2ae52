//! The check of a dominance or a symmetry.

use indexmap::IndexMap;

use super::sample::Sample;
use super::{FaultKind, Gap};
use crate::problem::{Dominance, SearchProblem, is_cheaper};

/// Each state is compared with at most this many earlier states of its key, since all pairs could be billions.
const PAIRS_PER_STATE: usize = 200;

pub(super) fn check<P: SearchProblem>(rule: &impl Dominance<P>, sample: &Sample<'_, P>) {
    let Sample { problem, to_goal, .. } = sample;
    let (fewest_steps, is_known) = (sample.fewest_steps(), sample.whole_futures());
    let mut by_key = IndexMap::<_, Vec<usize>, foldhash::fast::FixedState>::default();
    let mut has_applied = false;
    for (index, state) in sample.states.iter().enumerate() {
        let earlier = by_key.entry(rule.key(problem, state)).or_default();
        let pairs =
            earlier.iter().rev().take(PAIRS_PER_STATE).flat_map(|&other| [(other, index), (index, other)]);
        // A state whose future leaves the sample may have a better path than any that was seen.
        for (good, bad) in pairs.filter(|&(good, _)| is_known[good]) {
            let Some(cost) = to_goal[bad] else { continue };
            let is_worse = to_goal[good].is_none_or(|own| is_cheaper(cost, own))
                || fewest_steps[good] > fewest_steps[bad];
            let (state, other) = (&sample.states[good], &sample.states[bad]);
            let applies = (is_worse || !has_applied) && rule.dominates(problem, state, other);
            has_applied |= applies;
            if is_worse && applies {
                sample.add_costs(FaultKind::FalseDominance, state, Some(other), [to_goal[good], Some(cost)]);
            }
        }
        earlier.push(index);
    }

    sample.require(has_applied, Gap::Dominance);
}
