//! The best paths to a goal within a sample.

use std::collections::VecDeque;

use crate::explore::cheapest_first;
use crate::problem::{Cost, SearchProblem, is_same_sum};

/// For each of `len` states, the cost of the best path to one of `goals` over `(from, to, cost)` steps.
///
/// # Errors
/// A state on a cycle that earns a reward.
pub(super) fn to_goals<C: Cost>(
    len: usize,
    steps: impl Iterator<Item = (usize, usize, C)>,
    goals: Vec<usize>,
) -> Result<Vec<Option<C>>, usize> {
    let mut into = vec![Vec::new(); len];
    steps.for_each(|(from, to, cost)| into[to].push((from, cost)));
    let (backward, mut distances) = (TowardsStarts { goals, into }, vec![None; len]);
    if C::IS_REWARD {
        return backward.best_rewards();
    }
    // The only error left is an overflow, and no estimate can be above a cost that overflows.
    for (state, cost) in cheapest_first(&backward).flatten() {
        distances[state] = Some(cost);
    }
    Ok(distances)
}

impl<C: Cost> TowardsStarts<C> {
    /// By the method of Bellman and Ford, with a queue.
    fn best_rewards(&self) -> Result<Vec<Option<C>>, usize> {
        let len = self.into.len();
        let (mut best, mut next, mut is_queued) = (vec![None; len], vec![None; len], vec![false; len]);
        let (mut queue, mut taken): (VecDeque<_>, usize) = (self.goals.iter().copied().collect(), 0);
        self.goals.iter().for_each(|&goal| (best[goal], is_queued[goal]) = (Some(C::zero()), true));
        while let Some(to) = queue.pop_front() {
            is_queued[to] = false;
            for &(from, step) in &self.into[to] {
                let Some(sum) = best[to].and_then(|rest: C| step.with_estimate(rest)) else { continue };
                if best[from].is_none_or(|known| sum.precedes(known) && !is_same_sum(sum, known)) {
                    (best[from], next[from]) = (Some(sum), Some(to));
                    if !std::mem::replace(&mut is_queued[from], true) {
                        queue.push_back(from);
                    }
                }
            }
            // A best path of more steps than there are states has a cycle. Looking so seldom costs little.
            taken += 1;
            let way = std::iter::successors(Some(to), |&state| next[state]);
            if let Some(on_cycle) =
                way.take(if taken % len == 0 || queue.is_empty() { len + 1 } else { 0 }).nth(len)
            {
                return Err(on_cycle);
            }
        }
        Ok(best)
    }
}

/// The sample with its steps turned round.
struct TowardsStarts<C> {
    goals: Vec<usize>,
    into: Vec<Vec<(usize, C)>>,
}

impl<C: Cost> SearchProblem for TowardsStarts<C> {
    type State = usize;
    type Action = ();
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn starts(&self, emit: impl FnMut(usize)) {
        self.goals.iter().copied().for_each(emit);
    }

    fn is_goal(&self, _: &usize) -> bool {
        false
    }

    fn successors(&self, &state: &usize, mut emit: impl FnMut((), usize, C)) {
        self.into[state].iter().for_each(|&(from, cost)| emit((), from, cost));
    }
}
