//! The flags of a cluster, and what they ask of the other flags.

use std::time::Duration;

use crate::error::{Error, Result};
use crate::strategy::catalogue::{Catalogue, Strategy, Trait};
use crate::strategy::request::Request;
use crate::threads::ThreadFlags;
use crate::values;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Scaling")]
pub(crate) struct ClusterFlags {
    /// Share the search among these processes, which all get the same STATEWALK_CLUSTER_SECRET of 16 bytes or more
    #[arg(long, value_name = "HOST:PORT,...", value_delimiter = ',')]
    pub(super) peers: Vec<String>,
    /// This process's place in --peers, from 0; rank 0 prints the result
    #[arg(long, value_name = "I", requires = "peers", allow_hyphen_values = true)]
    pub(super) rank: Option<usize>,
    /// How long to wait for the peers to start [default: 30s]
    #[arg(long, value_name = "TIME", requires = "peers", value_parser = values::duration, allow_hyphen_values = true)]
    pub(super) connect_timeout: Option<Duration>,
    /// How long to wait for a peer that stops answering [default: 30s]
    #[arg(long, value_name = "TIME", requires = "peers", value_parser = values::duration, allow_hyphen_values = true)]
    pub(super) stall_timeout: Option<Duration>,
}

impl ClusterFlags {
    pub(crate) const IDS: [&str; 4] = ["peers", "rank", "connect_timeout", "stall_timeout"];

    /// Refuses what a cluster cannot do. It needs no input.
    pub(super) fn check(&self, catalogue: &Catalogue, threads: ThreadFlags) -> Result {
        if !catalogue.is_clustered {
            return Err(Error::new(format!(
                "--peers needs a build of {} for clusters; if its package offers one, install it with \
                 `--features cluster`",
                catalogue.puzzle
            )));
        } else if threads.are_several() {
            return Err(Error::new(
                "--threads does not apply with --peers; start a process for each core instead",
            ));
        }
        Ok(())
    }

    /// `request`, with a strategy that a cluster has: the informed one, if there is a choice.
    pub(crate) fn narrow(&self, request: Request, catalogue: &Catalogue) -> Result<Request> {
        let is_clustered = |strategy: &Strategy| strategy.is(Trait::Clustered);
        if self.peers.is_empty() {
            return Ok(request);
        }
        match request.strategy {
            None => {
                let strategy = catalogue.strategies().copied().filter(is_clustered);
                Ok(Request { strategy: strategy.max_by_key(Strategy::takes_heuristic), ..request })
            }
            Some(strategy) if is_clustered(&strategy) => Ok(request),
            Some(Strategy { name, .. }) => Err(Error::new(format!(
                "--peers does not apply to {name}; it needs {}",
                catalogue.listed(&is_clustered, "or")
            ))),
        }
    }
}
