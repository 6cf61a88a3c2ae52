//! A socket as timely gets it: one that never fails.
//!
//! timely's threads panic when a socket breaks, and then bring down the worker. So a link hands over whole
//! messages only, turns any failure into timely's own clean goodbye, and raises a flag for us to act on. It encrypts all
//! that timely writes, and hands over nothing that the peer did not send.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::networking::MessageHeader;

use super::cipher::{Cipher, FRAME_HEADER_LEN, MAX_FRAME_LEN};
use super::connect::Proved;
use crate::error::ClusterError;

/// How often a blocked read or write looks whether it should give up.
const PATIENCE: Duration = Duration::from_millis(100);
/// The most bytes of states in one message.
pub(super) const MAX_STATE_BYTES: usize = 64 << 20;
/// The rest is for the message's status.
const MAX_MESSAGE_BYTES: usize = MAX_STATE_BYTES + (1 << 20);
/// Where timely's header has the message's length, in eight big-endian bytes.
const LENGTH_AT: usize = 32;

/// What the handles of one connection share.
pub(super) struct Connection {
    rank: usize,
    socket: TcpStream,
    cipher: Cipher,
    has_ended: AtomicBool,
    failure: OnceLock<ClusterError>,
    give_up_at: OnceLock<Instant>,
}

impl Connection {
    pub(super) fn new(rank: usize, Proved(socket, cipher): Proved) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        Ok(Arc::new(Self {
            rank,
            socket,
            cipher,
            has_ended: AtomicBool::new(false),
            failure: OnceLock::new(),
            give_up_at: OnceLock::new(),
        }))
    }

    /// Whether timely has been given all the messages that will ever arrive.
    pub(super) fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Acquire)
    }

    /// Why it [has ended](Self::has_ended).
    pub(super) fn failure(&self) -> ClusterError {
        self.failure.get().cloned().unwrap_or(ClusterError::Lost { rank: self.rank })
    }

    /// Stops waiting for the peer after `grace`.
    pub(super) fn close_within(&self, grace: Duration) {
        self.give_up_at.get_or_init(|| Instant::now() + grace);
        if grace.is_zero() {
            let _ = self.socket.shutdown(Shutdown::Both);
        }
    }

    fn send_frame(&self, bytes: &[u8]) -> Option<()> {
        let (frame, mut sent) = (self.cipher.frame(bytes), 0);
        while sent < frame.len() {
            sent += self.persist(|mut socket| socket.write(&frame[sent..]))?;
        }
        Some(())
    }

    /// Appends the contents of the next frame to `out`.
    fn receive_frame(&self, out: &mut Vec<u8>) -> Result<(), ClusterError> {
        let altered = || ClusterError::Altered { rank: self.rank };
        let len = self.cipher.rest_of_frame(&self.receive(FRAME_HEADER_LEN)?).ok_or_else(altered)?;
        self.cipher.decrypt(&self.receive(len)?, out).ok_or_else(altered)
    }

    fn receive(&self, len: usize) -> Result<Vec<u8>, ClusterError> {
        let (mut bytes, mut received) = (vec![0; len], 0);
        while received < len {
            let count = self.persist(|mut socket| socket.read(&mut bytes[received..]));
            received += count.ok_or(ClusterError::Lost { rank: self.rank })?;
        }
        Ok(bytes)
    }

    /// The bytes that `transfer` moved, or `None` if the connection is over.
    fn persist(&self, mut transfer: impl FnMut(&TcpStream) -> io::Result<usize>) -> Option<usize> {
        while self.give_up_at.get().is_none_or(|&deadline| Instant::now() < deadline) {
            match transfer(&self.socket).map_err(|error| error.kind()) {
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                result => return result.ok().filter(|&count| count > 0),
            }
        }
        None
    }
}

pub(super) struct Link {
    connection: Arc<Connection>,
    buffer: Vec<u8>,
    /// The buffer's bytes up to here have been handed over.
    handed: usize,
    /// The end of the message that is being handed over.
    message_end: usize,
    is_last_message: bool,
}

impl Link {
    pub(super) fn new(connection: &Arc<Connection>) -> Self {
        Self {
            connection: Arc::clone(connection),
            buffer: Vec::new(),
            handed: 0,
            message_end: 0,
            is_last_message: false,
        }
    }

    /// Reads until the buffer holds a whole message, and returns its header.
    fn await_message(&mut self) -> Result<MessageHeader, ClusterError> {
        loop {
            let pending = &self.buffer[self.handed..];
            let length =
                pending.get(LENGTH_AT..).and_then(<[u8]>::first_chunk).copied().map(u64::from_be_bytes);
            if length.is_some_and(|length| length > MAX_MESSAGE_BYTES as u64) {
                return Err(ClusterError::TooLong { rank: self.connection.rank });
            } else if let Some(header) = MessageHeader::try_read(pending) {
                return Ok(header);
            }
            self.buffer.drain(..std::mem::take(&mut self.handed));
            self.connection.receive_frame(&mut self.buffer)?;
        }
    }

    fn forge_goodbye(&mut self, failure: ClusterError) -> MessageHeader {
        self.connection.failure.get_or_init(|| failure);
        let goodbye =
            MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };
        (self.buffer, self.handed) = (Vec::new(), 0);
        goodbye.write_to(&mut self.buffer).expect("a vector takes any bytes");
        goodbye
    }
}

impl Read for Link {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.handed == self.message_end {
            if self.is_last_message {
                self.connection.has_ended.store(true, Ordering::Release);
                return Ok(0);
            }
            let header = self.await_message().unwrap_or_else(|failure| self.forge_goodbye(failure));
            (self.message_end, self.is_last_message) =
                (self.handed + header.required_bytes(), header.length == 0);
        }
        let count = (&self.buffer[self.handed..self.message_end]).read(out)?;
        self.handed += count;
        Ok(count)
    }
}

/// What cannot be sent is dropped. The reading side reports the loss.
impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(MAX_FRAME_LEN)];
        if self.connection.send_frame(bytes).is_none() {
            // Nothing may follow a gap.
            let _ = self.connection.socket.shutdown(Shutdown::Write);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::new(&self.connection))
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.connection.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        let _ = self.connection.socket.shutdown(how);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;
    use crate::net::connect;
    use crate::peers::Peers;

    #[test]
    fn a_message_that_is_too_long_is_refused_at_its_header() {
        for length in [MAX_MESSAGE_BYTES + 1, usize::MAX] {
            let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
            let addresses = listeners.each_ref().map(|it| it.local_addr().unwrap().to_string());
            let link = |rank: usize| {
                let peers = Peers::new(&addresses, rank, "known to the tests alone").unwrap();
                let proved = connect(&peers, &listeners[rank]).unwrap().swap_remove(1 - rank).unwrap();
                Link::new(&Connection::new(1 - rank, proved).unwrap())
            };
            let header =
                MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length, seqno: 0 };
            let mut receiver = std::thread::scope(|scope| {
                scope.spawn(|| header.write_to(&mut link(1)).unwrap());
                link(0)
            });
            let mut handed = Vec::new();
            receiver.read_to_end(&mut handed).unwrap();
            assert_eq!(MessageHeader::try_read(&handed).map(|goodbye| goodbye.length), Some(0));
            assert_eq!(receiver.connection.failure(), ClusterError::TooLong { rank: 1 });
        }
    }
}
