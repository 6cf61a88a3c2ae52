//! The exchange of messages in one job's rounds, within its time limit.

use std::time::{Duration, Instant};

use statewalk::{Limits, Stats, StopReason};

use super::ending::{Break, break_of, stopped};
use crate::net::{Ending, Exchange, Message, Status};

pub(super) struct Session<'a> {
    exchange: &'a mut Exchange,
    limits: &'a Limits,
    /// When the time limit began to count.
    began: Instant,
    timeout: Duration,
    /// This process's work, and the sum over all as of the last round.
    pub(super) own_work: Stats,
    pub(super) total_work: [u64; 4],
}

impl<'a> Session<'a> {
    pub(super) fn begin(exchange: &'a mut Exchange, limits: &'a Limits) -> Self {
        // The others may still be preparing, so the first round is as patient as connecting.
        let timeout = exchange.peers.connect_timeout.max(exchange.peers.stall_timeout);
        exchange.begin_job();
        Self {
            exchange,
            limits,
            began: Instant::now(),
            timeout,
            own_work: Stats::default(),
            total_work: [0; 4],
        }
    }

    /// Starts the clock of the limits, which it returns, once all processes have agreed on the job.
    pub(super) fn begin_search(&mut self) -> &'a Limits {
        (self.began, self.timeout) = (Instant::now(), self.exchange.peers.stall_timeout);
        self.limits
    }

    /// A round in which every process gets the same `bytes` from this one.
    pub(super) fn tell_all(&mut self, bytes: &[u8]) -> Result<Vec<Message>, Break> {
        self.round(Status::default(), std::iter::repeat(bytes.to_vec()))
    }

    /// Tells the others of `ending`, and returns the ending that counts.
    pub(super) fn announce(&mut self, ending: Ending) -> Break {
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
