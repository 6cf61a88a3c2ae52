//! Connecting every process to every other: each calls the lower ranks, and is called by the higher.

use std::collections::VecDeque;
use std::io;
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use super::cipher::Cipher;
use super::handshake::{Handshake, Progress};
use crate::error::ClusterError;
use crate::peers::Peers;

const POLL_INTERVAL: Duration = Duration::from_millis(2);
const CALL_INTERVAL: Duration = Duration::from_millis(100);
/// How long one call to a host that does not answer may hold up the others.
const CALL_TIMEOUT: Duration = Duration::from_secs(1);
/// Beyond this many unfinished handshakes with callers, the oldest is dropped. A real peer calls again.
const MAX_CALLERS: usize = 128;

/// A proved connection with its keys.
pub(crate) struct Proved(pub(super) TcpStream, pub(super) Cipher);

/// A connection to each rank but our own.
pub(crate) fn connect(peers: &Peers, listener: &TcpListener) -> Result<Vec<Option<Proved>>, ClusterError> {
    listener.set_nonblocking(true).map_err(|cause| ClusterError::system("listen", cause))?;
    let mut mesh = Mesh::new(peers);
    let (began, mut last_calls) = (Instant::now(), None::<Instant>);
    while let Some(missing) = mesh.first_missing() {
        let Some(time_left) = peers.connect_timeout.checked_sub(began.elapsed()) else {
            return Err(mesh.give_up_on(missing));
        };
        if last_calls.is_none_or(|last| last.elapsed() >= CALL_INTERVAL) {
            mesh.call(missing, time_left.min(CALL_TIMEOUT));
            last_calls = Some(Instant::now());
        }
        mesh.accept(listener);
        mesh.poll()?;
        if mesh.first_missing() == Some(missing) {
            std::thread::sleep(POLL_INTERVAL);
        } else {
            last_calls = None;
        }
    }
    Ok(mesh.streams)
}

struct Mesh<'a> {
    peers: &'a Peers,
    streams: Vec<Option<Proved>>,
    /// Lower ranks are called one at a time.
    call: Option<Handshake>,
    callers: VecDeque<Handshake>,
    /// What became of the last call that failed.
    call_failure: Option<io::Error>,
    has_refused_a_secret: bool,
}

impl<'a> Mesh<'a> {
    fn new(peers: &'a Peers) -> Self {
        let streams = peers.addresses.iter().map(|_| None).collect();
        Self {
            peers,
            streams,
            call: None,
            callers: VecDeque::new(),
            call_failure: None,
            has_refused_a_secret: false,
        }
    }

    fn first_missing(&self) -> Option<usize> {
        (0..self.streams.len()).find(|&rank| rank != self.peers.rank && self.streams[rank].is_none())
    }

    fn call(&mut self, rank: usize, timeout: Duration) {
        if rank < self.peers.rank && self.call.is_none() {
            let call = dial(&self.peers.addresses[rank], timeout)
                .and_then(|stream| Handshake::begin(stream, Some(rank)));
            (self.call, self.call_failure) =
                call.map_or_else(|error| (None, Some(error)), |call| (Some(call), None));
        }
    }

    fn accept(&mut self, listener: &TcpListener) {
        // A few at a time, so that a flood cannot push out a caller before it has been heard.
        for stream in listener.incoming().map_while(Result::ok).take(MAX_CALLERS / 16) {
            self.callers.extend(Handshake::begin(stream, None));
            if self.callers.len() > MAX_CALLERS {
                self.callers.pop_front();
            }
        }
    }

    fn poll(&mut self) -> Result<(), ClusterError> {
        for mut handshake in std::mem::take(&mut self.callers).into_iter().chain(self.call.take()) {
            match (handshake.poll(self.peers), handshake.called) {
                (Ok(Progress::Waiting), None) => self.callers.push_back(handshake),
                (Ok(Progress::Waiting), Some(_)) => self.call = Some(handshake),
                // A rank that calls again has been restarted, and its old connection is dead.
                (Ok(Progress::Proved(rank, cipher)), _) => {
                    self.streams[rank] = Some(Proved(handshake.stream, cipher))
                }
                (Ok(Progress::Mismatch(error)), _) => return Err(error),
                (Ok(Progress::OtherSecret), Some(rank)) => {
                    return Err(ClusterError::Mismatch {
                        rank,
                        difference: "it has another secret, or the traffic was altered".to_owned(),
                    });
                }
                // A caller without the secret is a stranger, and must not be able to end the run.
                (Ok(Progress::OtherSecret), None) => self.has_refused_a_secret = true,
                (Err(error), Some(_)) => self.call_failure = Some(error),
                (Err(_), None) => {}
            }
        }
        Ok(())
    }

    fn give_up_on(&self, rank: usize) -> ClusterError {
        let detail = match &self.call_failure {
            Some(failure) if rank < self.peers.rank => format!(": {failure}"),
            _ if self.has_refused_a_secret => {
                "; a process with another secret, or whose traffic was altered, was turned away".to_owned()
            }
            _ => String::new(),
        };
        let (address, waited) = (self.peers.addresses[rank].clone(), self.peers.connect_timeout);
        ClusterError::Missing { rank, address, waited, detail }
    }
}

/// The name is looked up each time, since a host that is starting may not have one yet.
fn dial(address: &str, timeout: Duration) -> io::Result<TcpStream> {
    let mut failure = io::Error::other("its name has no address");
    for address in address.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, timeout.max(POLL_INTERVAL)) {
            // Calling a closed local port can connect a socket to itself.
            Ok(stream) if stream.local_addr()? == address => {
                failure = io::ErrorKind::ConnectionRefused.into()
            }
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}
