//! Rounds on a timely dataflow. In each, every process sends one message to every process, and waits for its own.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use statewalk::StopReason;
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::allocator::{Allocator, ProcessBuilder};
use timely::dataflow::InputHandleVec;
use timely::dataflow::channels::pact;
use timely::dataflow::operators::generic::operator::Operator;
use timely::worker::Worker;

use super::connect::Proved;
use super::link::{Connection, Link, MAX_STATE_BYTES};
use crate::error::ClusterError;
use crate::peers::Peers;

/// How often a waiting process looks for a lost peer.
const WATCH_INTERVAL: Duration = Duration::from_millis(20);
/// How long a process that leaves waits for its last messages to be taken.
const PARTING_GRACE: Duration = Duration::from_secs(2);
/// How long a process that must stop waits for the others, so that all end with the same statistics.
const STOPPING_GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Message {
    /// The count of jobs so far. A process that left a job early has messages of it still to come.
    job: u64,
    pub(crate) status: Status,
    /// The states for the receiver.
    #[serde(with = "serde_bytes")]
    pub(crate) bytes: Vec<u8>,
}

/// What a process tells all the others in a round. All read the same status, and so decide the same.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) ending: Option<Ending>,
    /// Its statistics so far.
    pub(crate) work: [u64; 4],
    /// Whether it has posted states, or has more to expand at this depth.
    pub(crate) is_busy: bool,
    pub(crate) has_goal: bool,
    pub(crate) has_overflowed: bool,
    /// Its part of the next layer.
    pub(crate) next_layer: u64,
    /// The lowest priority in its frontier, encoded.
    pub(crate) lowest: Option<Vec<u8>>,
}

/// Why a process cannot go on. Of several, the greatest counts. Numbers are places in the session's lists.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Ending {
    Stopped(u8),
    Fault(u8),
    OtherFault(String),
    BadCodec,
    Panicked(String),
}

/// The receiver's rank, the sender's, and the message.
type Addressed = (usize, usize, Message);
/// The messages that have arrived from each rank, oldest first.
type Arrivals = Rc<RefCell<Vec<VecDeque<Message>>>>;

pub(crate) struct Exchange {
    pub(crate) peers: Peers,
    connections: Vec<Option<Arc<Connection>>>,
    arrivals: Arrivals,
    job: u64,
    /// How long it has waited in rounds that it left, since the last that it finished.
    waited: Duration,
    /// `Err` once a connection has failed or a peer has stalled, which is for good.
    dataflow: Result<Dataflow, ClusterError>,
}

/// The fields drop in order, and timely's threads end only once the worker is gone.
struct Dataflow {
    input: InputHandleVec<u64, Addressed>,
    worker: Worker,
    _threads: CommsGuard,
}

impl Exchange {
    pub(crate) fn new(peers: &Peers, sockets: Vec<Option<Proved>>) -> Result<Self, ClusterError> {
        let refusal = |cause| ClusterError::system("set up the connections", cause);
        let connections =
            (0..).zip(sockets).map(|(rank, it)| it.map(|it| Connection::new(rank, it)).transpose());
        let connections = connections.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
        let links = connections.iter().map(|connection| connection.as_ref().map(Link::new)).collect();
        let arrivals = Arrivals::new(RefCell::new(vec![VecDeque::new(); connections.len()]));
        let dataflow = Dataflow::new(links, peers.rank, Rc::clone(&arrivals)).map_err(refusal)?;
        Ok(Self {
            peers: peers.clone(),
            connections,
            arrivals,
            job: 0,
            waited: Duration::ZERO,
            dataflow: Ok(dataflow),
        })
    }

    pub(crate) fn begin_job(&mut self) {
        self.job += 1;
    }

    /// Sends `status` to all, and each rank its `bytes`.
    pub(crate) fn send(
        &mut self,
        status: &Status,
        bytes: impl Iterator<Item = Vec<u8>>,
    ) -> Result<(), ClusterError> {
        let Dataflow { input, worker, .. } = self.dataflow.as_mut().map_err(|error| error.clone())?;
        for (rank, bytes) in (0..self.connections.len()).zip(bytes) {
            if bytes.len() > MAX_STATE_BYTES && rank != self.peers.rank {
                return Err(self.fail(ClusterError::TooLong { rank: self.peers.rank }));
            }
            input.send((rank, self.peers.rank, Message { job: self.job, status: status.clone(), bytes }));
        }
        input.advance_to(input.time() + 1);
        worker.step();
        Ok(())
    }

    /// Waits for the next message from each rank. It gives up soon after `must_stop` has given a reason.
    pub(crate) fn receive(
        &mut self,
        timeout: Duration,
        must_stop: impl Fn() -> Option<StopReason>,
    ) -> Result<Result<Vec<Message>, StopReason>, ClusterError> {
        let Dataflow { worker, .. } = self.dataflow.as_mut().map_err(|error| error.clone())?;
        let (began, mut stopping_since) = (Instant::now(), None);
        let failure = loop {
            let is_awaited =
                |&rank: &usize| self.arrivals.borrow()[rank].back().is_none_or(|last| last.job < self.job);
            let has_ended =
                |&rank: &usize| self.connections[rank].as_ref().is_some_and(|link| link.has_ended());
            let awaited = || (0..self.connections.len()).filter(is_awaited);
            // Looked at before the step, which takes in whatever has come by then.
            let (ended, is_late) = (awaited().find(has_ended), self.waited + began.elapsed() > timeout);
            worker.step();
            match (awaited().next(), ended.filter(is_awaited)) {
                (None, _) => {
                    self.waited = Duration::ZERO;
                    let next = |from: &mut VecDeque<Message>| {
                        std::iter::from_fn(|| from.pop_front()).find(|message| message.job == self.job)
                    };
                    return Ok(Ok(self.arrivals.borrow_mut().iter_mut().filter_map(next).collect()));
                }
                (_, Some(rank)) => {
                    break self.connections[rank]
                        .as_ref()
                        .map_or(ClusterError::Lost { rank }, |it| it.failure());
                }
                (Some(rank), _) if is_late => break ClusterError::Stalled { rank, waited: timeout },
                _ => {}
            }
            if let Some(reason) = must_stop()
                && stopping_since.get_or_insert_with(Instant::now).elapsed() > STOPPING_GRACE
            {
                self.waited += began.elapsed();
                return Ok(Err(reason));
            }
            worker.step_or_park(Some(WATCH_INTERVAL));
        };
        Err(self.fail(failure))
    }

    /// Ends all connections for good, so that the peers do not wait.
    fn fail(&mut self, failure: ClusterError) -> ClusterError {
        self.close_within(Duration::ZERO);
        self.dataflow = Err(failure.clone());
        failure
    }

    fn close_within(&self, grace: Duration) {
        self.connections.iter().flatten().for_each(|connection| connection.close_within(grace));
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.close_within(Duration::ZERO);
            let lost = ClusterError::Lost { rank: self.peers.rank };
            // Dropped during a panic, timely would pass it on to its threads, and then panic again.
            std::mem::forget(std::mem::replace(&mut self.dataflow, Err(lost)));
        }
        // A peer that is known to be silent gets no second grace, only time for the messages to leave.
        self.close_within(if self.waited.is_zero() { PARTING_GRACE } else { 5 * WATCH_INTERVAL });
    }
}

impl Dataflow {
    fn new(links: Vec<Option<Link>>, rank: usize, arrivals: Arrivals) -> std::io::Result<Self> {
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) = initialize_networking_from_sockets(local, links, rank, 1, hooks)?;
        let allocator = Allocator::Tcp(builders.remove(0).build());
        // Without a clock, a worker spins where it should sleep, and starves the threads that it waits for.
        let mut worker = Worker::new(timely::WorkerConfig::default(), allocator, Some(Instant::now()));
        let mut input = InputHandleVec::new();
        worker.dataflow(|scope| {
            let to_receiver = pact::Exchange::new(|&(receiver, ..): &Addressed| receiver as u64);
            input.to_stream(scope).sink(to_receiver, "Messages", move |(messages, _)| {
                messages.for_each(|_, batch: &mut Vec<Addressed>| {
                    batch
                        .drain(..)
                        .for_each(|(_, sender, message)| arrivals.borrow_mut()[sender].push_back(message));
                });
            });
        });
        Ok(Self { input, worker, _threads: threads })
    }
}
