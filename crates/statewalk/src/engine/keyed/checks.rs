//! The evidence for what a search on keys relies on: that keys give their states back, that steps can be undone, and that
//! saved layers are this problem's.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::engine::{finish, one_way, starts};
use crate::meter::{LONG_WORK, Meter};
use crate::outcome::{Halt, Result, SearchError};
use crate::problem::{SearchProblem, key_bound, name_of};
use crate::store::check_rank;
use crate::store::layers::{Cursor, LayerStore, SortedKeys};

/// A release build checks every state until there are this many, and then spends about one part in `SHARE` of its time.
const ALWAYS_CHECKED: u64 = 1024;
const SHARE: usize = 64;
/// The states of a layer whose steps are in its digest. This, and which they are, is part of the file's format.
const DIGESTED: u64 = 1024;

/// The state of a key that the search has stored.
#[inline(always)]
pub(super) fn state_of<P: SearchProblem>(problem: &P, key: u128) -> Result<P::State> {
    problem.key_state(key).ok_or_else(|| stateless(key))
}

#[cold]
fn stateless(key: u128) -> Halt {
    SearchError::FalseKey { state: format!("of the key {key}"), reason: "that key gives back nothing".into() }
        .into()
}

/// The key of `state`, if it is in range and gives `state` back.
pub(crate) fn check_key<P: SearchProblem>(problem: &P, state: &P::State) -> Result<u128> {
    let key = problem.state_key(state);
    let is_true = key <= key_bound(problem) && problem.key_state(key).as_ref() == Some(state);
    if is_true { Ok(key) } else { Err(false_key(problem, state)) }
}

#[cold]
#[inline(never)]
fn false_key<P: SearchProblem>(problem: &P, state: &P::State) -> Halt {
    if const { P::IS_RANKED }
        && let Err(false_ranking) = check_rank(problem, state)
    {
        return false_ranking;
    }
    let (key, bound) = (problem.state_key(state), key_bound(problem));
    let reason = if key > bound {
        format!("its key {key} is above the largest, {bound}")
    } else {
        let other = problem.key_state(key).as_ref().map_or_else(|| "nothing".to_owned(), name_of);
        format!("its key {key} gives back {other}")
    };
    SearchError::FalseKey { state: name_of(state), reason }.into()
}

/// Checks the keys of the successors of `state`, and their steps back if the search relies on those. Returns how many
/// expansions need no check after this one.
#[cold]
#[inline(never)]
pub(super) fn check_steps<P: SearchProblem>(
    problem: &P,
    state: &P::State,
    store: &LayerStore,
    meter: &mut Meter<'_, P::State>,
) -> Result<usize> {
    let mut successors = Vec::new();
    problem.successors(state, |_, next, _| successors.push(next));
    for (done, next) in successors.iter().enumerate() {
        meter.keep_watch(done)?;
        check_key(problem, next)?;
        if store.shape.is_undirected && !leads_to(problem, next, state) {
            return finish(meter).and(Err(one_way(state, next, false).into()));
        }
    }
    meter.add_work(successors.len());
    let is_full = cfg!(debug_assertions) || store.total < ALWAYS_CHECKED;
    Ok(if is_full { 0 } else { SHARE * (1 + successors.len()) })
}

pub(crate) fn leads_to<P: SearchProblem>(problem: &P, from: &P::State, to: &P::State) -> bool {
    let mut exists = false;
    problem.successors(from, |_, next, _| exists |= next == *to);
    exists
}

/// A hash of `key`. Such hashes are added up, so that the order in which a problem lists states does not matter.
fn mixed(key: u128, seed: u64) -> u64 {
    xxh3_64_with_seed(&key.to_le_bytes(), seed)
}

/// What a problem's layers depend on, short of its steps.
pub(super) fn fingerprint<P: SearchProblem>(
    problem: &P,
    version: &str,
    seeks_goal: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result<u64> {
    let mut sum = mixed(key_bound(problem), xxh3_64(version.as_bytes()) ^ u64::from(seeks_goal));
    starts(problem, meter, |start, _| {
        let is_goal = seeks_goal && problem.is_goal(&start);
        check_key(problem, &start).map(|key| sum = sum.wrapping_add(mixed(key, is_goal.into())))
    })?;
    Ok(sum)
}

/// A hash of the steps from states all over `layer`. Reading the layer also tests its checksums.
pub(super) fn layer_digest<P: SearchProblem>(
    problem: &P,
    layer: &SortedKeys,
    seeks_goal: bool,
    meter: &mut Meter<'_, P::State>,
) -> Result<u64> {
    let (mut cursor, mut keys, mut sum) = (Cursor::default(), Vec::new(), 0_u64);
    let (stride, mut next, mut work) = (layer.len.div_ceil(DIGESTED) as usize, 0, 0);
    let mut poll = |meter: &mut Meter<'_, P::State>| {
        work += LONG_WORK;
        meter.keep_watch(work - 1)
    };
    while layer.read(&mut cursor, &mut keys)? {
        while let Some(&key) = keys.get(next) {
            poll(meter)?;
            let (state, seed) = (state_of(problem, key)?, mixed(key, 0));
            if !(seeks_goal && problem.is_dead_end(&state)) {
                problem.successors(&state, |_, next, _| {
                    let is_goal = seeks_goal && problem.is_goal(&next);
                    sum = sum.wrapping_add(mixed(problem.state_key(&next), seed ^ u64::from(is_goal)));
                });
            }
            next += stride;
        }
        next -= keys.len();
        poll(meter)?;
    }
    finish(meter).map(|()| sum)
}
