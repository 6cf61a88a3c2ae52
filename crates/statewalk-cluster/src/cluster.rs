//! The searches that connected processes can run.

use std::fmt;
use std::net::TcpListener;

use statewalk::explore::{Exploration, Layers};
use statewalk::toolkit::LayerQueue;
use statewalk::{Heuristic, Outcome, SearchProblem, Undirected};

use crate::codec::{Codec, PortableCost};
use crate::error::ClusterError;
use crate::job::Job;
use crate::net::{self, Exchange};
use crate::peers::Peers;
use crate::search::{self, BestFirst, Place, Wave};

/// This process's connections to all the others, from [`Peers::connect`].
///
/// Every process must call the same methods, with the same jobs, in the same order. Each call does this
/// process's share on the calling thread, and returns the same result everywhere, with statistics that are
/// sums over all processes.
///
/// # Errors
/// A search fails if a peer has another job, panics, is lost or stalls, if a message is altered or too long, or if the
/// problem or its codec has a fault. After a lost or stalled peer or such a message, so does every later search.
pub struct Cluster {
    exchange: Exchange,
}

impl Peers {
    /// Listens at this process's address until it is connected to all the others. They may start in any order.
    /// A connection that does not prove the secret is dropped.
    ///
    /// # Errors
    /// If the address cannot be listened at, or a peer is missing or does not match.
    pub fn connect(&self) -> Result<Cluster, ClusterError> {
        let address = &self.addresses[self.rank];
        let refusal =
            |cause| ClusterError::system(format_args!("listen at {address} as rank {}", self.rank), cause);
        self.connect_on(TcpListener::bind(address).map_err(refusal)?)
    }

    /// As [`connect`](Self::connect), on a listener of your own: for a port that the system chose, or an
    /// address other than the one at which the peers reach this process.
    ///
    /// # Errors
    /// If a peer is missing or does not match.
    pub fn connect_on(&self, listener: TcpListener) -> Result<Cluster, ClusterError> {
        Ok(Cluster { exchange: Exchange::new(self, net::connect(self, &listener)?)? })
    }
}

impl Cluster {
    /// This process's place in the list of peers.
    pub fn rank(&self) -> usize {
        self.exchange.peers.rank
    }

    /// Counts the states at each number of steps from the starts. It keeps every state.
    ///
    /// # Errors
    /// See [`Cluster`].
    pub fn layers<P: SearchProblem>(
        &mut self,
        job: Job<'_, P, impl Codec<P>>,
    ) -> Result<Exploration<Layers>, ClusterError> {
        self.count(job, |problem| Wave::new("layers", LayerQueue::new(problem)))
    }

    /// As [`layers`](Self::layers), but it keeps only the last three layers.
    ///
    /// # Errors
    /// See [`Cluster`].
    pub fn undirected_layers<P: Undirected>(
        &mut self,
        job: Job<'_, P, impl Codec<P>>,
    ) -> Result<Exploration<Layers>, ClusterError> {
        self.count(job, |problem| Wave::new("undirected layers", LayerQueue::new(problem).forgetting()))
    }

    /// Finds a plan of the [fewest steps](statewalk::Guarantee::FewestSteps), by breadth-first search.
    ///
    /// # Errors
    /// See [`Cluster`].
    pub fn bfs<P: SearchProblem>(
        &mut self,
        job: Job<'_, P, impl Codec<P>>,
    ) -> Result<Outcome<P>, ClusterError> {
        let begin = |problem: &P| Wave::<_, Option<Place>>::new("bfs", LayerQueue::new(problem));
        Ok(search::run(&mut self.exchange, job, begin)?.0)
    }

    /// Finds a [cheapest](statewalk::Guarantee::Cheapest) plan by A*, for any `heuristic` that never overestimates.
    ///
    /// The processes meet at least twice for each value of cost plus estimate. So it suits problems where many
    /// states share a value, as with small whole costs.
    ///
    /// # Errors
    /// See [`Cluster`].
    pub fn astar<P: SearchProblem<Cost: PortableCost>>(
        &mut self,
        job: Job<'_, P, impl Codec<P>>,
        heuristic: impl Heuristic<P>,
    ) -> Result<Outcome<P>, ClusterError> {
        Ok(search::run(&mut self.exchange, job, |problem| BestFirst::new(problem, heuristic))?.0)
    }

    fn count<P: SearchProblem>(
        &mut self,
        job: Job<'_, P, impl Codec<P>>,
        begin: impl FnOnce(&P) -> Wave<P::State, ()>,
    ) -> Result<Exploration<Layers>, ClusterError> {
        let (outcome, wave) = search::run(&mut self.exchange, job, begin)?;
        let layers = Layers::new(wave.map(|wave| wave.counts).unwrap_or_default());
        Ok(Exploration::new(layers, outcome.stop_reason(), outcome.stats()))
    }
}

impl fmt::Debug for Cluster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cluster").field("peers", &self.exchange.peers).finish_non_exhaustive()
    }
}
