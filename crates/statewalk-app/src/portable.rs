//! A puzzle's searches on a cluster, behind a trait that asks nothing more of its type.

use statewalk::explore::{Exploration, Layers};
use statewalk::{Limits, Outcome, ScalarCost, SearchProblem};
use statewalk_cluster::{Cluster, ClusterError, Codec, Job, PortableCost};

use crate::counting::KnownUndirected;
use crate::puzzle::Puzzle;
use crate::strategy::heuristic::Erased;
use crate::system::progress;

/// What the processes must agree on besides the instance, and this one's limits.
pub(crate) struct Terms<'a> {
    pub(crate) heading: String,
    /// What the progress line calls the search.
    pub(crate) label: &'a str,
    pub(crate) limits: Limits,
}

pub(crate) trait Portable<P: SearchProblem> {
    /// By A* with a `heuristic`, and else by BFS.
    fn solve(
        &self,
        cluster: &mut Cluster,
        problem: &P,
        terms: Terms<'_>,
        heuristic: Option<Erased<P>>,
    ) -> Result<Outcome<P>, ClusterError>;

    fn layers(
        &self,
        cluster: &mut Cluster,
        problem: &P,
        terms: Terms<'_>,
        is_undirected: bool,
    ) -> Result<Exploration<Layers>, ClusterError>;
}

/// The arguments of `App::cluster`.
pub(crate) struct Shipping<C, D> {
    pub(crate) codec: C,
    pub(crate) describe: D,
}

impl<P, C, D> Portable<P> for Shipping<C, D>
where
    P: Puzzle + SearchProblem<Cost: PortableCost> + Clone,
    C: Codec<P>,
    D: Fn(&P) -> String,
{
    fn solve(
        &self,
        cluster: &mut Cluster,
        problem: &P,
        terms: Terms<'_>,
        heuristic: Option<Erased<P>>,
    ) -> Result<Outcome<P>, ClusterError> {
        let job = job(terms, (self.describe)(problem), || problem.clone(), Lent(&self.codec));
        match heuristic {
            Some(heuristic) => cluster.astar(job, heuristic),
            None => cluster.bfs(job),
        }
    }

    fn layers(
        &self,
        cluster: &mut Cluster,
        problem: &P,
        terms: Terms<'_>,
        is_undirected: bool,
    ) -> Result<Exploration<Layers>, ClusterError> {
        let description = (self.describe)(problem);
        if is_undirected {
            cluster.undirected_layers(job(
                terms,
                description,
                || KnownUndirected(problem),
                Inner(&self.codec),
            ))
        } else {
            cluster.layers(job(terms, description, || problem.clone(), Lent(&self.codec)))
        }
    }
}

fn job<'a, P: SearchProblem<Cost: ScalarCost>, C: Codec<P>>(
    terms: Terms<'a>,
    description: String,
    make: impl Fn() -> P + 'a,
    codec: C,
) -> Job<'a, P, C> {
    Job::new(terms.heading + &description, make, codec)
        .limits(terms.limits)
        .on_progress(move |report| progress::show(terms.label, report))
}

/// A borrowed codec.
struct Lent<'a, C>(&'a C);

impl<P: SearchProblem, C: Codec<P>> Codec<P> for Lent<'_, C> {
    fn encode(&self, problem: &P, state: &P::State, out: &mut Vec<u8>) {
        self.0.encode(problem, state, out);
    }

    fn decode(&self, problem: &P, bytes: &[u8]) -> Option<P::State> {
        self.0.decode(problem, bytes)
    }
}

/// The codec of the problem inside a [`KnownUndirected`].
struct Inner<'a, C>(&'a C);

impl<P: SearchProblem, C: Codec<P>> Codec<KnownUndirected<'_, P>> for Inner<'_, C> {
    fn encode(&self, problem: &KnownUndirected<'_, P>, state: &P::State, out: &mut Vec<u8>) {
        self.0.encode(problem.0, state, out);
    }

    fn decode(&self, problem: &KnownUndirected<'_, P>, bytes: &[u8]) -> Option<P::State> {
        self.0.decode(problem.0, bytes)
    }
}
