//! All that calls the cluster's crate: the peers to connect to, and the jobs to run with them.

use std::rc::Rc;

use statewalk::{BothEnds, Inner, SearchProblem};
use statewalk_cluster::{ClusterError, Codec, Job, Peers, PortableCost};

use super::flags::ClusterFlags;
use crate::error::{Error, Exit, Result};
use crate::portable::{Portable, Terms};
use crate::puzzle::Puzzle;
use crate::system::progress;

const SECRET: &str = "STATEWALK_CLUSTER_SECRET";

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Self {
        match error {
            ClusterError::Settings(_) | ClusterError::Search(_) => Self::new(error.to_string()),
            _ => Self::new(format!("the cluster failed: {error}")).with_exit(Exit::ClusterFailed),
        }
    }
}

pub(super) fn peers(flags: &ClusterFlags) -> Result<Peers> {
    let rank = flags
        .rank
        .ok_or_else(|| Error::new("--peers needs --rank: this process's place in the list, from 0"))?;
    let secret = std::env::var_os(SECRET).filter(|secret| !secret.is_empty());
    let secret = secret
        .ok_or_else(|| Error::new(format!("--peers needs the same secret in every process's {SECRET}")))?;
    let peers =
        Peers::new(flags.peers.iter().map(|address| address.trim()), rank, secret.as_encoded_bytes())?;
    let peers = flags.connect_timeout.into_iter().fold(peers, Peers::connect_timeout);
    Ok(flags.stall_timeout.into_iter().fold(peers, Peers::stall_timeout))
}

pub(crate) fn portable<P: Puzzle + SearchProblem<Cost: PortableCost>>(
    codec: impl Codec<P> + 'static,
    describe: impl Fn(&P) -> String + 'static,
) -> Portable<P> {
    let solver = Rc::new(Jobs { codec, describe });
    let counter = Rc::clone(&solver);
    Portable {
        solve: Box::new(move |cluster, terms, heuristic| match heuristic {
            Some(heuristic) => Ok(cluster.astar(solver.job(terms), Inner(Inner(heuristic)))?),
            None => Ok(cluster.bfs(solver.job(terms))?),
        }),
        layers: Box::new(move |cluster, terms, is_undirected| {
            let job = counter.job(terms);
            Ok(if is_undirected { cluster.undirected_layers(job) } else { cluster.layers(job) }?)
        }),
    }
}

/// The arguments of `App::cluster`.
struct Jobs<C, D> {
    codec: C,
    describe: D,
}

impl<C, D> Jobs<C, D> {
    /// The wrapper marks the problem as undirected, which only `undirected_layers` relies on.
    fn job<'a, P: Puzzle>(&'a self, terms: Terms<'a, P>) -> Job<'a, BothEnds<&'a P>, &'a Self>
    where
        C: Codec<P>,
        D: Fn(&P) -> String,
    {
        let Terms { problem, dominance, heading, label, limits } = terms;
        let job = Job::new(heading + &(self.describe)(problem), move || BothEnds::new(problem, []), self);
        let job = job.limits(limits).on_progress(move |report| progress::show(label, report));
        dominance.into_iter().fold(job, |job, rule| job.pruned_by(Inner(Inner(rule))))
    }
}

impl<P: SearchProblem, C: Codec<P>, D> Codec<BothEnds<&P>> for &Jobs<C, D> {
    fn encode(&self, problem: &BothEnds<&P>, state: &P::State, out: &mut Vec<u8>) {
        self.codec.encode(problem, state, out);
    }

    fn decode(&self, problem: &BothEnds<&P>, bytes: &[u8]) -> Option<P::State> {
        self.codec.decode(problem, bytes)
    }
}
