//! The first round of a job, in which the processes check that they are about to search the same thing.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use statewalk::{Cost, SearchProblem};

use super::ending::Break;
use super::mail::put_state;
use super::session::Session;
use super::space::Space;
use crate::codec::Codec;
use crate::error::ClusterError;

/// How many states near the start are compared, at most.
const SAMPLE_LEN: usize = 64;

/// `name` is the kind of search, and `description` the hash of the user's.
pub(super) fn agree<P: SearchProblem>(
    session: &mut Session<'_>,
    space: &Space<'_, P, impl Codec<P>>,
    name: &str,
    description: &[u8; 32],
) -> Result<(), Break> {
    let terms = [&Sha256::digest(name)[..], description, &sample(space)?].concat();
    let messages = session.tell_all(&terms)?;
    let Some(rank) = messages.iter().position(|message| message.bytes != terms) else { return Ok(()) };
    let difference =
        match messages[rank].bytes.chunks(32).zip(terms.chunks(32)).position(|(theirs, ours)| theirs != ours)
        {
            Some(0) => "it runs another kind of search",
            Some(1) => "it was given another problem, or other options",
            _ => "its problem has other states or steps, or another dominance",
        };
    Err(Break::Failed(ClusterError::Mismatch { rank, difference: difference.to_owned() }))
}

/// A hash of the starts and the steps nearest to them, in any order. It also tries the codec on them.
fn sample<P: SearchProblem>(space: &Space<'_, P, impl Codec<P>>) -> Result<[u8; 32], Break> {
    let (mut hasher, mut seen, mut queue) = (Sha256::new(), HashSet::new(), Vec::new());
    let mut found = Vec::new();
    space.problem.starts(|start| found.push((start, None)));
    for next in 0.. {
        let mut steps = Vec::new();
        for (state, cost) in found.drain(..) {
            let mut bytes = Vec::new();
            if space.decode(space.encode(&state, &mut bytes))? != state {
                return Err(Break::BadCodec);
            }
            steps.push((bytes, cost, space.problem.is_goal(&state), space.key(&state)));
        }
        steps.sort_unstable();
        let mut record = (steps.len() as u64).to_le_bytes().to_vec();
        for (bytes, cost, is_goal, key) in steps {
            record.extend(key.into_iter().flatten());
            put_state(&mut record, &bytes);
            record.extend(cost.unwrap_or(u32::MAX).to_le_bytes().into_iter().chain([u8::from(is_goal)]));
            // A search may end at a goal, so what lies beyond one need not be fit to ask for.
            if queue.len() < SAMPLE_LEN && !is_goal && seen.insert(bytes.clone()) {
                queue.push(bytes);
            }
        }
        hasher.update(record);
        let Some(bytes) = queue.get(next) else { break };
        space
            .problem
            .successors(&space.decode(bytes)?, |_, state, cost| found.push((state, cost.as_small_integer())));
    }
    Ok(hasher.finalize().into())
}
