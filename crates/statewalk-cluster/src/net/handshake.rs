//! How two processes prove to each other that they know the secret, agree on keys, and check that they belong together.
//!
//! 1. Each sends a fixed word, and the caller adds Noise's first message.
//! 2. If that is right, the listener answers with Noise's second message, which holds its card. If not, it sends zeros,
//!    so a stranger gets nothing to test guesses against.
//! 3. The caller sends its card under the new keys. Only this proves the caller, since a first message can be replayed.
//!
//! Nothing here blocks, so a silent stranger holds up nobody.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use snow::HandshakeState;

use super::cipher::{self, Cipher, KEY_LEN, TAG_LEN};
use crate::error::ClusterError;
use crate::peers::Peers;

/// Its last byte is the protocol's version.
const WORD: &[u8; 16] = b"statewalk-peer-2";
/// A card is the sender's rank and its number of peers, two bytes each, and its version, padded with zeros.
const CARD_LEN: usize = 36;
const CALL_LEN: usize = KEY_LEN + TAG_LEN;
const ANSWER_LEN: usize = KEY_LEN + CARD_LEN + TAG_LEN;
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) struct Handshake {
    pub(super) stream: TcpStream,
    /// The rank that we called, or `None` if we were called.
    pub(super) called: Option<usize>,
    awaited: Awaited,
    /// What has arrived of the awaited message.
    received: Vec<u8>,
}

enum Awaited {
    Word,
    Call,
    Answer(Box<HandshakeState>),
    Card(Cipher),
}

pub(super) enum Progress {
    Waiting,
    /// The other side is this rank.
    Proved(usize, Cipher),
    /// It speaks the protocol, but has another secret, or its message was altered.
    OtherSecret,
    /// It knows the secret, but cannot be worked with.
    Mismatch(ClusterError),
}

impl Handshake {
    pub(super) fn begin(mut stream: TcpStream, called: Option<usize>) -> io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        // These few bytes always fit a new socket's buffer, as do the later messages.
        stream.write_all(WORD)?;
        Ok(Self { stream, called, awaited: Awaited::Word, received: Vec::new() })
    }

    /// Takes in the next message, if it has arrived, and answers it.
    ///
    /// # Errors
    /// If the connection ends, or the other side is some other program.
    pub(super) fn poll(&mut self, peers: &Peers) -> io::Result<Progress> {
        let Some(message) = self.receive()? else { return Ok(Progress::Waiting) };
        let (mut reply, mut their_card) = ([0; ANSWER_LEN], Vec::new());
        self.awaited = match std::mem::replace(&mut self.awaited, Awaited::Word) {
            Awaited::Word if message != WORD => {
                let is_ours = message.starts_with(&WORD[..WORD.len() - 1]);
                let other = if is_ours { "another version" } else { "another program" };
                return Err(io::Error::other(format!("{other} answers there")));
            }
            Awaited::Word if self.called.is_none() => Awaited::Call,
            Awaited::Word => {
                let mut noise = cipher::handshake(&peers.secret, WORD, true).map_err(io::Error::other)?;
                noise.write_message(&[], &mut reply).map_err(io::Error::other)?;
                self.stream.write_all(&reply[..CALL_LEN])?;
                Awaited::Answer(Box::new(noise))
            }
            Awaited::Call => {
                let mut noise = cipher::handshake(&peers.secret, WORD, false).map_err(io::Error::other)?;
                if noise.read_message(&message, &mut [0; CALL_LEN]).is_err() {
                    return self.stream.write_all(&reply).map(|()| Progress::OtherSecret);
                }
                noise.write_message(&card(peers), &mut reply).map_err(io::Error::other)?;
                self.stream.write_all(&reply)?;
                Awaited::Card(Cipher::new(noise).map_err(io::Error::other)?)
            }
            Awaited::Answer(mut noise) => {
                their_card.resize(ANSWER_LEN, 0);
                if noise.read_message(&message, &mut their_card).is_err() {
                    return Ok(Progress::OtherSecret);
                }
                let (cipher, mut own_card) = (Cipher::new(*noise).map_err(io::Error::other)?, Vec::new());
                cipher.encrypt(&card(peers), &mut own_card);
                self.stream.write_all(&own_card)?;
                return Ok(self.read_card(peers, &their_card[..CARD_LEN], cipher));
            }
            Awaited::Card(cipher) => {
                let card = cipher.decrypt(&message, &mut their_card);
                return Ok(
                    card.map_or(Progress::OtherSecret, |()| self.read_card(peers, &their_card, cipher))
                );
            }
        };
        Ok(Progress::Waiting)
    }

    /// The awaited message, once it is whole. It never reads further, since what follows the handshake is the link's.
    fn receive(&mut self) -> io::Result<Option<Vec<u8>>> {
        let len = match self.awaited {
            Awaited::Word => WORD.len(),
            Awaited::Call => CALL_LEN,
            Awaited::Answer(_) => ANSWER_LEN,
            Awaited::Card(_) => CARD_LEN + TAG_LEN,
        };
        match (&self.stream).take((len - self.received.len()) as u64).read_to_end(&mut self.received) {
            _ if self.received.len() == len => Ok(Some(std::mem::take(&mut self.received))),
            Ok(_) => Err(io::Error::other("it closed the connection")),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn read_card(&self, peers: &Peers, card: &[u8], cipher: Cipher) -> Progress {
        let [rank, count] = [0, 2].map(|at| usize::from(u16::from_le_bytes([card[at], card[at + 1]])));
        let version = String::from_utf8_lossy(&card[4..]).replace('\0', "");
        let is_expected = self.called.map_or(rank > peers.rank && rank < count, |called| called == rank);
        let difference = if version != VERSION {
            format!("it runs version {version}, not {VERSION}")
        } else if count != peers.addresses.len() {
            format!("it lists {count} peers, not {}", peers.addresses.len())
        } else if !is_expected {
            "it lists the peers in another order".to_owned()
        } else {
            return Progress::Proved(rank, cipher);
        };
        Progress::Mismatch(ClusterError::Mismatch { rank, difference })
    }
}

fn card(peers: &Peers) -> Vec<u8> {
    let mut card = [peers.rank, peers.addresses.len()].map(|number| (number as u16).to_le_bytes()).concat();
    card.extend(VERSION.bytes());
    card.resize(CARD_LEN, 0);
    card
}
