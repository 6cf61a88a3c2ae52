//! One job, from its first round to its last.
//!
//! Whatever befalls a process, it sends one message in each round until a round in which some process announces
//! an ending, or the closing round. All see that same round, so all return the same result. The exception is a
//! process that reaches its time limit or is cancelled while a peer is silent: it announces that, and leaves.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use statewalk::{Observer, Outcome, SearchProblem, SolutionOf, Stats, toolkit};

use super::agreement::agree;
use super::ending::{Break, failed, stopped};
use super::part::Part;
use super::rounds::Rounds;
use super::session::Session;
use super::space::Space;
use crate::codec::Codec;
use crate::error::ClusterError;
use crate::job::Job;
use crate::net::{Ending, Exchange};

/// Runs `job` to the end. `begin` makes this process's part of it, which is returned too if it was made.
pub(crate) fn run<P: SearchProblem, T: Part<P>>(
    exchange: &mut Exchange,
    job: Job<'_, P, impl Codec<P>>,
    begin: impl FnOnce(&P) -> T,
) -> Result<(Outcome<P>, Option<T>), ClusterError> {
    let Job { description, factory, codec, dominance, limits, mut observer } = job;
    let (began, mut part) = (Instant::now(), None);
    let (rank, ranks) = (exchange.peers.rank, exchange.peers.addresses.len());
    let mut session = Session::begin(exchange, &limits);
    let searching = AssertUnwindSafe(|| {
        let problem = factory();
        let space = Space { problem: &problem, codec: &codec, dominance: dominance.as_deref(), rank, ranks };
        search(&mut session, &space, part.insert(begin(&problem)), &description, &mut observer)
    });
    let result = match catch_unwind(searching) {
        Ok(Ok(Ok(solution))) => session.tell_all(&[]).map(|_| solution),
        Ok(Ok(Err(ending))) => Err(session.announce(ending)),
        Ok(Err(Break::BadCodec)) => Err(session.announce(Ending::BadCodec)),
        Ok(Err(known_to_all)) => Err(known_to_all),
        Err(panic) => Err(session.announce(Ending::Panicked(message_of(&*panic)))),
    };
    let [expanded, generated, stored, peak_bytes] = session.total_work;
    let stats = Stats::new(expanded, generated, stored, peak_bytes, began.elapsed());
    let outcome = match result {
        Ok(Some(solution)) => statewalk::Answer::solved(solution, stats),
        Ok(None) => statewalk::Answer::unsolvable(stats),
        Err(Break::Stopped(reason)) => {
            statewalk::Answer::stopped(reason, part.as_ref().and_then(T::lower_bound), stats)
        }
        Err(Break::Failed(error)) => return Err(error),
        Err(Break::Halt(_) | Break::BadCodec) => unreachable!("a round breaks only with what all know"),
    };
    Ok((outcome, part))
}

/// The solution, none if there is none, or the ending that this process must announce.
fn search<P: SearchProblem>(
    session: &mut Session<'_>,
    space: &Space<'_, P, impl Codec<P>>,
    part: &mut impl Part<P>,
    description: &[u8; 32],
    observer: &mut Observer<'_, P>,
) -> Result<Result<Option<SolutionOf<P>>, Ending>, Break> {
    agree(session, space, part.name(), description)?;
    let limits = session.begin_search();
    let mut rounds = Rounds::new(session, space, part);
    let result = toolkit::drive(&mut rounds, space.problem, limits, observer);
    rounds.failure.map_or(Ok(()), Err)?;
    Ok(match result {
        Ok(outcome) => {
            session.own_work = outcome.stats();
            outcome.stop_reason().map_or_else(|| Ok(outcome.into_solution()), |reason| Err(stopped(reason)))
        }
        Err(fault) => Err(failed(&fault)),
    })
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or("it gave no message").to_owned()
}
