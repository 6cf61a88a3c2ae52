//! How two processes prove to each other that they know the secret, and check that they belong together.
//!
//! 1. Each sends a challenge: a fixed word and a random nonce.
//! 2. The caller sends its card, and an HMAC of both challenges and the card.
//! 3. If that is right, the listener answers with its own card and HMAC. If not, it sends zeros, so a stranger
//!    gets nothing to test guesses against.
//!
//! Nothing here blocks, so a silent stranger holds up nobody.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::error::ClusterError;
use crate::peers::Peers;

const WORD: &[u8; 16] = b"statewalk-peer-1";
const CHALLENGE_LEN: usize = WORD.len() + 32;
/// A card is the sender's rank and its number of peers, two bytes each, and its version, padded with zeros.
const CARD_LEN: usize = 36;
const PROOF_LEN: usize = CARD_LEN + 32;
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Signed with each card, so that a proof cannot be sent back to its maker.
#[derive(Clone, Copy)]
enum Role {
    Listener,
    Caller,
}

pub(super) struct Handshake {
    pub(super) stream: TcpStream,
    /// The rank that we called, or `None` if we were called.
    pub(super) called: Option<usize>,
    challenge: [u8; CHALLENGE_LEN],
    /// Both sides receive a challenge and then a proof.
    received: [u8; CHALLENGE_LEN + PROOF_LEN],
    received_len: usize,
}

pub(super) enum Progress {
    Waiting,
    /// The other side is this rank.
    Proved(usize),
    /// It speaks the protocol, but has another secret.
    OtherSecret,
    /// It knows the secret, but cannot be worked with.
    Mismatch(ClusterError),
}

impl Handshake {
    pub(super) fn begin(mut stream: TcpStream, called: Option<usize>) -> io::Result<Self> {
        let mut challenge = [0; CHALLENGE_LEN];
        challenge[..WORD.len()].copy_from_slice(WORD);
        getrandom::fill(&mut challenge[WORD.len()..])?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        // These few bytes always fit a new socket's buffer, as do the proofs.
        stream.write_all(&challenge)?;
        Ok(Self { stream, called, challenge, received: [0; CHALLENGE_LEN + PROOF_LEN], received_len: 0 })
    }

    /// Goes on as far as the bytes that have arrived allow.
    ///
    /// # Errors
    /// If the connection ends, or the other side is some other program.
    pub(super) fn poll(&mut self, peers: &Peers) -> io::Result<Progress> {
        if self.received_len < CHALLENGE_LEN {
            if !self.receive_up_to(CHALLENGE_LEN)? {
                return Ok(Progress::Waiting);
            }
            if !self.received.starts_with(WORD) {
                return Err(io::Error::other("another program answers there"));
            }
            if self.called.is_some() {
                self.prove(peers, Role::Caller)?;
            }
        }
        if !self.receive_up_to(CHALLENGE_LEN + PROOF_LEN)? {
            return Ok(Progress::Waiting);
        }
        let their_role = if self.called.is_some() { Role::Listener } else { Role::Caller };
        let (their_challenge, proof) = self.received.split_at(CHALLENGE_LEN);
        let (card, tag) = proof.split_at(CARD_LEN);
        let is_proved =
            sign(peers, their_role, [their_challenge, &self.challenge, card]).verify_slice(tag).is_ok();
        let progress = if is_proved { self.read_card(peers, card) } else { Progress::OtherSecret };
        match self.called {
            Some(_) => {}
            None if is_proved => self.prove(peers, Role::Listener)?,
            None => self.stream.write_all(&[0; PROOF_LEN])?,
        }
        Ok(progress)
    }

    /// Never reads past `len`, since what follows the handshake is timely's.
    fn receive_up_to(&mut self, len: usize) -> io::Result<bool> {
        match self.stream.read(&mut self.received[self.received_len..len]) {
            Ok(0) => return Err(io::Error::other("it closed the connection")),
            Ok(count) => self.received_len += count,
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            Err(error) => return Err(error),
        }
        Ok(self.received_len == len)
    }

    fn prove(&mut self, peers: &Peers, role: Role) -> io::Result<()> {
        let mut proof =
            [peers.rank, peers.addresses.len()].map(|number| (number as u16).to_le_bytes()).concat();
        proof.extend(VERSION.bytes());
        proof.resize(CARD_LEN, 0);
        let tag = sign(peers, role, [&self.challenge, &self.received[..CHALLENGE_LEN], &proof]).finalize();
        proof.extend(tag.into_bytes());
        self.stream.write_all(&proof)
    }

    fn read_card(&self, peers: &Peers, card: &[u8]) -> Progress {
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
            return Progress::Proved(rank);
        };
        Progress::Mismatch(ClusterError::Mismatch { rank, difference })
    }
}

/// `parts` are the signer's challenge, the other's, and the signer's card. Their lengths are fixed.
fn sign(peers: &Peers, role: Role, parts: [&[u8]; 3]) -> Hmac<Sha256> {
    let mut mac = Hmac::new_from_slice(&peers.secret).expect("HMAC takes a key of any length");
    Mac::update(&mut mac, &[role as u8]);
    parts.iter().for_each(|part| Mac::update(&mut mac, part));
    mac
}
