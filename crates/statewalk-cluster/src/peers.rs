//! Who is in a cluster, and how long to wait for them.

use std::fmt;
use std::time::Duration;

use crate::error::ClusterError;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const MIN_SECRET_BYTES: usize = 16;

/// The processes of a cluster, and this one's place among them.
#[derive(Clone)]
#[must_use]
pub struct Peers {
    pub(crate) addresses: Vec<String>,
    pub(crate) rank: usize,
    pub(crate) secret: Vec<u8>,
    pub(crate) connect_timeout: Duration,
    pub(crate) stall_timeout: Duration,
}

impl Peers {
    /// The most processes. Each has a connection and two threads for every other.
    pub const MAX: usize = 256;

    /// The processes at `addresses`, each a `HOST:PORT`, of which this is number `rank`, from 0.
    ///
    /// All traffic is encrypted and authenticated, with keys that only peers who know `secret` can agree on. Make it
    /// random: whoever can read the traffic can test guesses at it.
    ///
    /// # Errors
    /// If an address is malformed or listed twice, there are more than [`MAX`](Self::MAX), `rank` is not a
    /// place in the list, or `secret` has fewer than 16 bytes.
    pub fn new(
        addresses: impl IntoIterator<Item = impl Into<String>>,
        rank: usize,
        secret: impl AsRef<[u8]>,
    ) -> Result<Self, ClusterError> {
        let peers = Self {
            addresses: addresses.into_iter().map(Into::into).collect(),
            rank,
            secret: secret.as_ref().to_vec(),
            connect_timeout: DEFAULT_TIMEOUT,
            stall_timeout: DEFAULT_TIMEOUT,
        };
        peers.fault().map_or(Ok(peers), |fault| Err(ClusterError::Settings(fault)))
    }

    /// How long to wait for the others to join, and to begin each job. It is 30 seconds by default.
    pub fn connect_timeout(mut self, timeout: Duration) -> Self {
        self.connect_timeout = timeout;
        self
    }

    /// How long to wait for a silent peer during a search. It is 30 seconds by default. A peer that is
    /// working is silent only for as long as a few expansions, or the doubling of its table, take.
    pub fn stall_timeout(mut self, timeout: Duration) -> Self {
        self.stall_timeout = timeout;
        self
    }

    fn fault(&self) -> Option<String> {
        let (count, rank) = (self.addresses.len(), self.rank);
        if !(1..=Self::MAX).contains(&count) {
            return Some(format!("a cluster has 1 to {} peers, not {count}", Self::MAX));
        }
        for (index, address) in self.addresses.iter().enumerate() {
            let port =
                address.rsplit_once(':').filter(|(host, _)| !host.is_empty()).map(|(_, port)| port.parse());
            match port {
                Some(Ok(0_u16)) if count > 1 => {
                    return Some(format!("no peer can be reached at port 0: {address}"));
                }
                Some(Ok(_)) if self.addresses[..index].contains(address) => {
                    return Some(format!("the peer {address} is listed twice"));
                }
                Some(Ok(_)) => {}
                _ => return Some(format!("the peer '{address}' is not HOST:PORT")),
            }
        }
        if rank >= count {
            return Some(format!("there is no rank {rank}: the peers listed have ranks 0 to {}", count - 1));
        }
        (self.secret.len() < MIN_SECRET_BYTES).then(|| {
            format!("the cluster's secret is too short: it needs at least {MIN_SECRET_BYTES} bytes, as from `openssl rand -hex 32`")
        })
    }
}

/// Without the secret.
impl fmt::Debug for Peers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Peers")
            .field("addresses", &self.addresses)
            .field("rank", &self.rank)
            .finish_non_exhaustive()
    }
}
