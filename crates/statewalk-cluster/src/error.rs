//! The ways in which a cluster fails.

use std::time::Duration;

use statewalk::SearchError;

/// Why a cluster gave no result. Reaching a limit is no error, and gives a stopped outcome as usual.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ClusterError {
    /// The addresses, the rank or the secret cannot be used. The text says why.
    #[error("{0}")]
    Settings(String),
    /// The system refused this process something, such as its address. The text says what.
    #[error("{0}")]
    System(String),
    /// A peer did not join in time.
    #[error("rank {rank} at {address} did not join within {waited:?}{detail}")]
    #[non_exhaustive]
    Missing {
        /// The peer's rank.
        rank: usize,
        /// Its address, as listed.
        address: String,
        /// How long it was waited for.
        waited: Duration,
        /// What else is known, as a clause to append.
        detail: String,
    },
    /// A peer has another secret, version, list of peers, problem or options.
    #[error("rank {rank} does not match this process: {difference}")]
    #[non_exhaustive]
    Mismatch {
        /// The peer's rank.
        rank: usize,
        /// What differs, in words.
        difference: String,
    },
    /// A peer's connection ended.
    #[error("rank {rank} was lost: its process ended, or the connection broke")]
    #[non_exhaustive]
    Lost {
        /// The peer's rank.
        rank: usize,
    },
    /// What came from a peer is not what it sent.
    #[error("the traffic from rank {rank} was altered or damaged in transit")]
    #[non_exhaustive]
    Altered {
        /// The peer's rank.
        rank: usize,
    },
    /// A process has more than 64 MiB for another in one round. It takes one state, or one state's successors, of that size.
    #[error(
        "rank {rank} has a message above the limit of 64 MiB: a state, or the successors of one, encode to too many bytes"
    )]
    #[non_exhaustive]
    TooLong {
        /// The sender's rank.
        rank: usize,
    },
    /// A peer is connected, but has stopped answering.
    #[error("rank {rank} has not answered for {waited:?}: it is frozen, overloaded or cut off")]
    #[non_exhaustive]
    Stalled {
        /// The peer's rank.
        rank: usize,
        /// How long it was waited for.
        waited: Duration,
    },
    /// The factory, the problem, the heuristic or the codec panicked.
    #[error("rank {rank} panicked: {message}")]
    #[non_exhaustive]
    Panicked {
        /// Where it happened.
        rank: usize,
        /// The panic's message.
        message: String,
    },
    /// The codec does not decode what it encoded.
    #[error("the codec does not give back the states or costs that it encoded")]
    Codec,
    /// The problem has a fault, which some process met.
    #[error(transparent)]
    Search(#[from] SearchError),
}

impl ClusterError {
    pub(crate) fn system(action: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        Self::System(format!("cannot {action}: {cause}"))
    }
}
