//! The best paths to a goal within a sample.

use std::collections::VecDeque;

use crate::explore::cheapest_first;
use crate::problem::{Cost, FnProblem, is_less};

/// The cost of the best path from each state, or else a state on a cycle that earns a reward.
pub(super) type Distances<C> = Result<Vec<Option<C>>, usize>;

/// The distances from `len` states to one of `goals`, over `(from, to, cost)` steps.
pub(super) fn to_goals<C: Cost>(
    len: usize,
    steps: impl Iterator<Item = (usize, usize, C)>,
    goals: Vec<usize>,
) -> Distances<C> {
    let mut into = vec![Vec::new(); len];
    steps.for_each(|(from, to, cost)| into[to].push((from, cost)));
    if C::IS_REWARD { best_rewards(&into, &goals) } else { Ok(least_costs(&into, goals)) }
}

/// By Dijkstra's algorithm, which is compiled once for each cost, since this names no iterator.
fn least_costs<C: Cost>(into: &[Vec<(usize, C)>], goals: Vec<usize>) -> Vec<Option<C>> {
    let backward =
        FnProblem::weighted(0, |&to: &usize| into[to].iter().copied(), |_| false).with_starts(goals);
    let mut distances = vec![None; into.len()];
    // The only error left is an overflow, and no estimate can be above a cost that overflows.
    for (state, cost) in cheapest_first(&backward).flatten() {
        distances[state] = Some(cost);
    }
    distances
}

/// By the method of Bellman and Ford, with a queue. `into` has the steps into each state.
fn best_rewards<C: Cost>(into: &[Vec<(usize, C)>], goals: &[usize]) -> Distances<C> {
    let len = into.len();
    let (mut best, mut next, mut is_queued) = (vec![None; len], vec![None; len], vec![false; len]);
    let (mut queue, mut taken): (VecDeque<_>, usize) = (goals.iter().copied().collect(), 0);
    goals.iter().for_each(|&goal| (best[goal], is_queued[goal]) = (Some(C::zero()), true));
    while let Some(to) = queue.pop_front() {
        is_queued[to] = false;
        for &(from, step) in &into[to] {
            let Some(sum) = best[to].and_then(|rest: C| step.with_estimate(rest)) else { continue };
            if best[from].is_none_or(|known| is_less(sum, known)) {
                (best[from], next[from]) = (Some(sum), Some(to));
                if !std::mem::replace(&mut is_queued[from], true) {
                    queue.push_back(from);
                }
            }
        }
        // A best path of more steps than there are states has a cycle. Checking so seldom costs little.
        taken += 1;
        let path = std::iter::successors(Some(to), |&state| next[state]);
        if let Some(on_cycle) =
            path.take(if taken % len == 0 || queue.is_empty() { len + 1 } else { 0 }).nth(len)
        {
            return Err(on_cycle);
        }
    }
    Ok(best)
}
