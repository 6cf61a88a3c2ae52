//! One job, from its first round to its last.
//!
//! Whatever befalls a process, it sends one message in each round until a round in which some process announces
//! an ending, or the closing round. All see that same round, so all return the same result. The exception is a
//! process that reaches its time limit or is cancelled while a peer is silent: it announces that, and leaves.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use statewalk::{
    Limits, Observer, Outcome, SearchError, SearchProblem, SolutionOf, Stats, StopReason, toolkit,
};

use super::agreement::agree;
use super::rounds::Rounds;
use super::{Break, Part, Space};
use crate::codec::Codec;
use crate::error::ClusterError;
use crate::job::Job;
use crate::net::{Ending, Exchange, Message, Status};

/// The reasons that can travel. When processes stop for different ones, the last counts.
const REASONS: [StopReason; 5] = [
    StopReason::Expansions,
    StopReason::Time,
    StopReason::Capacity,
    StopReason::Memory,
    StopReason::Cancelled,
];
/// Any other fault travels as its text.
const FAULTS: [SearchError; 4] = [
    SearchError::BrokenPath,
    SearchError::CostOverflow,
    SearchError::InvalidEstimate,
    SearchError::InvalidCost,
];

pub(crate) struct Session<'a> {
    exchange: &'a mut Exchange,
    limits: &'a Limits,
    /// When the time limit began to count.
    began: Instant,
    timeout: Duration,
    /// This process's work, and the sum over all as of the last round.
    pub(super) own_work: Stats,
    total_work: [u64; 4],
}

impl Session<'_> {
    /// Runs `job` to the end. `begin` makes this process's part of it, which is returned too if it was made.
    pub(crate) fn run<P: SearchProblem, T: Part<P>>(
        exchange: &mut Exchange,
        job: Job<'_, P, impl Codec<P>>,
        begin: impl FnOnce(&P) -> T,
    ) -> Result<(Outcome<P>, Option<T>), ClusterError> {
        let Job { description, factory, codec, dominance, limits, mut observer } = job;
        let (began, peers, mut part) = (Instant::now(), &exchange.peers, None);
        let (rank, ranks) = (peers.rank, peers.addresses.len());
        // The others may still be preparing, so the first round is as patient as connecting.
        let timeout = peers.connect_timeout.max(peers.stall_timeout);
        exchange.begin_job();
        let mut session = Session {
            exchange,
            limits: &limits,
            began,
            timeout,
            own_work: Stats::default(),
            total_work: [0; 4],
        };
        let search = AssertUnwindSafe(|| {
            let problem = factory();
            let space =
                Space { problem: &problem, codec: &codec, dominance: dominance.as_deref(), rank, ranks };
            session.search(&space, part.insert(begin(&problem)), &description, &mut observer)
        });
        let result = match catch_unwind(search) {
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
        &mut self,
        space: &Space<'_, P, impl Codec<P>>,
        part: &mut impl Part<P>,
        description: &[u8; 32],
        observer: &mut Observer<'_, P>,
    ) -> Result<Result<Option<SolutionOf<P>>, Ending>, Break> {
        agree(self, space, part.name(), description)?;
        (self.began, self.timeout) = (Instant::now(), self.exchange.peers.stall_timeout);
        let limits = self.limits;
        let mut rounds = Rounds::new(self, space, part);
        let result = toolkit::drive(&mut rounds, space.problem, limits, observer);
        rounds.failure.map_or(Ok(()), Err)?;
        Ok(match result {
            Ok(outcome) => {
                self.own_work = outcome.stats();
                outcome
                    .stop_reason()
                    .map_or_else(|| Ok(outcome.into_solution()), |reason| Err(stopped(reason)))
            }
            Err(fault) => {
                Err(place(&FAULTS, &fault)
                    .map_or_else(|| Ending::OtherFault(fault.to_string()), Ending::Fault))
            }
        })
    }

    /// A round in which every process gets the same `bytes` from this one.
    pub(super) fn tell_all(&mut self, bytes: &[u8]) -> Result<Vec<Message>, Break> {
        self.round(Status::default(), std::iter::repeat(bytes.to_vec()))
    }

    /// Tells the others of `ending`, and returns the ending that counts.
    fn announce(&mut self, ending: Ending) -> Break {
        match self.round(Status { ending: Some(ending), ..Status::default() }, std::iter::repeat(Vec::new()))
        {
            Err(known_to_all) => known_to_all,
            Ok(_) => unreachable!("this process's own ending is among the messages"),
        }
    }

    /// Sends `status` to all, and each rank its `bytes`. Returns the message from each rank.
    pub(super) fn round(
        &mut self,
        status: Status,
        bytes: impl Iterator<Item = Vec<u8>>,
    ) -> Result<Vec<Message>, Break> {
        let own = self.own_work;
        let status =
            Status { work: [own.expanded(), own.generated(), own.stored(), own.peak_bytes()], ..status };
        self.exchange.send(&status, bytes).map_err(Break::Failed)?;
        let must_stop = || self.limits.stop_reason_after(self.began.elapsed());
        let messages = match self.exchange.receive(self.timeout, must_stop).map_err(Break::Failed)? {
            Ok(messages) => messages,
            Err(reason) => return Err(self.leave(status, reason)),
        };
        self.total_work =
            std::array::from_fn(|count| messages.iter().map(|message| message.status.work[count]).sum());
        let endings =
            (0..).zip(&messages).filter_map(|(rank, message)| Some((message.status.ending.clone()?, rank)));
        endings.max().map_or(Ok(messages), |(ending, rank)| Err(break_of(ending, rank)))
    }

    /// Stops without waiting. A peer that wakes finds the ending in this round's `status`, or in the next.
    fn leave(&mut self, status: Status, reason: StopReason) -> Break {
        let ending = status.ending.unwrap_or(stopped(reason));
        let last = Status { ending: Some(ending.clone()), work: status.work, ..Status::default() };
        let sent = self.exchange.send(&last, std::iter::repeat(Vec::new()));
        sent.map_or_else(Break::Failed, |()| break_of(ending, self.exchange.peers.rank))
    }
}

fn place<T: PartialEq>(list: &[T], item: &T) -> Option<u8> {
    list.iter().position(|listed| listed == item).map(|place| place as u8)
}

fn stopped(reason: StopReason) -> Ending {
    Ending::Stopped(place(&REASONS, &reason).unwrap_or(0))
}

/// What an ending that `rank` has announced means.
fn break_of(ending: Ending, rank: usize) -> Break {
    match ending {
        Ending::Stopped(reason) => Break::Stopped(REASONS[usize::from(reason)]),
        Ending::Fault(fault) => Break::Failed(FAULTS[usize::from(fault)].clone().into()),
        Ending::OtherFault(text) => Break::Failed(SearchError::Unsuitable(text).into()),
        Ending::BadCodec => Break::Failed(ClusterError::Codec),
        Ending::Panicked(message) => Break::Failed(ClusterError::Panicked { rank, message }),
    }
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
    text.unwrap_or("it gave no message").to_owned()
}
