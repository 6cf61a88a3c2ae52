//! statewalk's searches across machines, for more states than one machine holds.
//!
//! Every process runs the same program with its own rank. Each keeps the states whose hash falls to it, and
//! all get the same result. All traffic is encrypted and authenticated.
//!
//! ```
//! use statewalk::prelude::*;
//! use statewalk_cluster::{Codec, Job, Peers};
//!
//! struct Number;
//!
//! impl<P: SearchProblem<State = u64>> Codec<P> for Number {
//!     fn encode(&self, _: &P, state: &u64, out: &mut Vec<u8>) {
//!         out.extend(state.to_le_bytes());
//!     }
//!
//!     fn decode(&self, _: &P, bytes: &[u8]) -> Option<u64> {
//!         bytes.try_into().ok().map(u64::from_le_bytes)
//!     }
//! }
//!
//! // A cluster of one. With more, list every host's address, and give each process its place in the list.
//! let mut cluster = Peers::new(["127.0.0.1:0"], 0, "a long random secret")?.connect()?;
//! let problem = || FnProblem::new(1_u64, |&n| [n + 1, n * 2], |&n| n == 1000);
//! let outcome = cluster.bfs(Job::new("from 1 to 1000", problem, Number))?;
//! assert_eq!(outcome.cost(), Some(14));
//! # Ok::<(), statewalk_cluster::ClusterError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Join the other processes | [`Peers`] |
//! | Say what to search, and within what limits | [`Job`], with a [`Codec`] for its states |
//! | Count layers, or solve by BFS or A* | [`Cluster`] |

mod cluster;
mod codec;
mod error;
mod job;
mod net;
mod peers;
mod rule;
mod search;

pub use cluster::Cluster;
pub use codec::{Codec, PortableCost};
pub use error::ClusterError;
pub use job::Job;
pub use peers::Peers;
