//! The encryption of a connection: Noise's pattern NNpsk0, with the cluster's secret as the pre-shared key.
//!
//! After the handshake, a *frame* is two Noise messages: a length, and so many bytes. The length has a tag of its own, so
//! an altered one is refused at once, and nobody waits for bytes that were never sent.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sha2::{Digest, Sha256};
use snow::{Builder, HandshakeState, StatelessTransportState};

const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
pub(super) const KEY_LEN: usize = 32;
pub(super) const TAG_LEN: usize = 16;
pub(super) const FRAME_HEADER_LEN: usize = size_of::<u16>() + TAG_LEN;
/// With its tag, this fills the longest Noise message.
pub(super) const MAX_FRAME_LEN: usize = u16::MAX as usize - TAG_LEN;

/// The start of a handshake. It succeeds only if both sides have the same `secret` and `prologue`.
pub(super) fn handshake(
    secret: &[u8],
    prologue: &[u8],
    is_caller: bool,
) -> Result<HandshakeState, snow::Error> {
    let key = Sha256::digest(secret).into();
    let builder = Builder::new(PATTERN.parse()?).prologue(prologue)?.psk(0, &key)?;
    if is_caller { builder.build_initiator() } else { builder.build_responder() }
}

/// The keys of one connection. Each direction numbers its messages, so none can be dropped, repeated or moved.
pub(super) struct Cipher {
    keys: StatelessTransportState,
    sent: AtomicU64,
    received: AtomicU64,
}

impl Cipher {
    pub(super) fn new(finished: HandshakeState) -> Result<Self, snow::Error> {
        Ok(Self { keys: finished.into_stateless_transport_mode()?, sent: 0.into(), received: 0.into() })
    }

    /// Appends the next message, which holds up to [`MAX_FRAME_LEN`] `bytes`, to `out`.
    pub(super) fn encrypt(&self, bytes: &[u8], out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + bytes.len() + TAG_LEN, 0);
        let written = self.keys.write_message(self.sent.fetch_add(1, Relaxed), bytes, &mut out[start..]);
        written.expect("the bytes fit a message");
    }

    /// Appends the contents of `message` to `out`, or returns `None` if it is not the next that the peer sent.
    pub(super) fn decrypt(&self, message: &[u8], out: &mut Vec<u8>) -> Option<()> {
        let start = out.len();
        out.resize(start + message.len(), 0);
        let len =
            self.keys.read_message(self.received.fetch_add(1, Relaxed), message, &mut out[start..]).ok();
        out.truncate(start + len.unwrap_or(0));
        len.map(drop)
    }

    pub(super) fn frame(&self, bytes: &[u8]) -> Vec<u8> {
        let mut frame = Vec::with_capacity(FRAME_HEADER_LEN + bytes.len() + TAG_LEN);
        self.encrypt(&(bytes.len() as u16).to_le_bytes(), &mut frame);
        self.encrypt(bytes, &mut frame);
        frame
    }

    /// The length of the rest of the frame that begins with `header`.
    pub(super) fn rest_of_frame(&self, header: &[u8]) -> Option<usize> {
        let mut len = Vec::new();
        self.decrypt(header, &mut len)?;
        Some(usize::from(u16::from_le_bytes(len.try_into().ok()?)) + TAG_LEN)
    }
}
