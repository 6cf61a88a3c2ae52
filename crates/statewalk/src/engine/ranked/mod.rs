//! Searches that store indices in place of states, for a problem whose ranking gives the states back.
//!
//! Such a search goes on from the state that an index gives, so a ranking that gives another would have it solve another
//! problem. Unless the ranking checks itself, a sample of the successors is checked, and a debug build checks all.

mod by_cost;
mod ranks;

pub(crate) use by_cost::RankedSearch;
pub(crate) use ranks::Ranks;

use super::index_check::CHECKED_IF_UNSOLVABLE;
use crate::engine::finish;
use crate::meter::Meter;
use crate::outcome::{Path, PathOf, Result};
use crate::problem::SearchProblem;
use crate::store::{Id, check_rank, state_at};

/// A release build checks the successors of so many states, and then of one state in so many.
const SAMPLED: u64 = 64;

/// Whether to check the successors of the state that is expanded after so many others.
#[inline(always)]
fn is_sampled<P: SearchProblem>(expanded: u64) -> bool {
    !P::IS_RANK_CHECKED && (cfg!(debug_assertions) || expanded < SAMPLED || expanded.is_multiple_of(SAMPLED))
}

/// Fails unless the ranking gives back each successor of the state at `index`.
#[cold]
#[inline(never)]
fn check_successors<P: SearchProblem>(problem: &P, index: Id) -> Result {
    let mut result = Ok(());
    problem.successors(&state_at(problem, index)?, |_, next, _| {
        if result.is_ok() {
            result = check_rank(problem, &next);
        }
    });
    result
}

/// Checks a search that has run out of states, since a false ranking usually makes a goal look out of reach.
fn check_exhausted<P: SearchProblem>(
    problem: &P,
    indices: impl Iterator<Item = Id>,
    meter: &mut Meter<'_, P::State>,
) -> Result {
    let most = if P::IS_RANK_CHECKED || cfg!(debug_assertions) { 0 } else { CHECKED_IF_UNSOLVABLE };
    for (done, index) in indices.take(most).enumerate() {
        meter.keep_watch(done)?;
        if !problem.is_dead_end(&state_at(problem, index)?) {
            check_successors(problem, index)?;
        }
    }
    finish(meter)
}

/// The path through the states at `indices`, which begin with a start.
fn path_through<P: SearchProblem>(problem: &P, indices: &[Id]) -> Result<PathOf<P>> {
    let mut states = Vec::new();
    states.try_reserve_exact(indices.len())?;
    indices.iter().try_for_each(|&index| state_at(problem, index).map(|state| states.push(state)))?;
    Path::through(problem, states).or_else(|broken| {
        indices.iter().rev().skip(1).try_for_each(|&index| check_successors(problem, index))?;
        Err(broken)
    })
}
