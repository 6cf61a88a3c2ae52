//! This process as one of a cluster.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use statewalk::explore::{Exploration, Layers};
use statewalk::heuristic::Zero;
use statewalk::{Limits, Outcome, StopReason};
use statewalk_cluster::{Cluster, ClusterError, Peers};

use super::flags::ClusterFlags;
use crate::definition::Definition;
use crate::error::{Error, Exit, Result};
use crate::limits::Budget;
use crate::portable::{Portable, Terms};
use crate::puzzle::{Puzzle, is_hopeless};
use crate::strategy::catalogue::Catalogue;
use crate::strategy::choice::Choice;
use crate::system::{console, interrupt};
use crate::threads::ThreadFlags;

const SECRET: &str = "STATEWALK_CLUSTER_SECRET";

pub(crate) struct Member {
    cluster: RefCell<Cluster>,
    instances: usize,
    /// Whether a search has ended with some process interrupted, which all then know.
    is_cancelled: Cell<bool>,
}

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Self {
        match error {
            ClusterError::Settings(_) | ClusterError::Search(_) => Self::new(error.to_string()),
            _ => Self::new(format!("the cluster failed: {error}")).with_exit(Exit::ClusterFailed),
        }
    }
}

fn peers(flags: &ClusterFlags) -> Result<Peers> {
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

impl Member {
    /// Refuses what a cluster cannot do, if one is asked for. It needs no input.
    pub(crate) fn check(flags: &ClusterFlags, catalogue: &Catalogue, threads: ThreadFlags) -> Result<()> {
        if flags.peers.is_empty() {
            Ok(())
        } else {
            flags.check(catalogue, threads).and(peers(flags).map(drop))
        }
    }

    /// Connects to the peers, if there are any, to work on a batch of so many `instances`.
    pub(crate) fn join(flags: &ClusterFlags, instances: usize) -> Result<Option<Self>> {
        if flags.peers.is_empty() {
            return Ok(None);
        }
        let cluster = peers(flags)?.connect()?;
        if cluster.rank() > 0 {
            console::withhold_results();
        }
        Ok(Some(Self { cluster: cluster.into(), instances, is_cancelled: false.into() }))
    }

    /// Whether to leave the rest of a batch undone. A member goes on until all have heard of its interrupt.
    pub(crate) fn is_interrupted(member: Option<&Self>) -> bool {
        member.map_or_else(interrupt::has_happened, |member| member.is_cancelled.get())
    }

    /// The outcome, and the time of the setup. Whatever this process makes of the instance, it takes part, so
    /// that all come to one answer.
    pub(crate) fn solve<P: Puzzle>(
        &self,
        definition: &Definition<P>,
        problem: &P,
        choice: &Choice,
        budget: &Budget,
    ) -> Result<(Outcome<P>, Duration)> {
        let began = Instant::now();
        // No table is worth building for a start that is known to lead nowhere.
        let is_worth_it = !is_hopeless(problem);
        let heuristic =
            is_worth_it.then(|| definition.strategies.heuristic(problem, choice, budget)).flatten();
        let setup = began.elapsed();
        let (heuristic, limits) = match heuristic.transpose() {
            Ok(heuristic) => (heuristic, budget.limits_after(setup)),
            Err(error) => {
                (Some(Box::new(Zero::new()) as _), already_reached(error.stop_reason().ok_or(error)?))
            }
        };
        let heading = self.heading(definition.catalogue(), &choice.to_string());
        let terms = Terms { heading, label: choice.strategy, limits };
        let outcome =
            portable(definition).solve(&mut self.cluster.borrow_mut(), problem, terms, heuristic)?;
        self.note(outcome.stop_reason());
        Ok((outcome, setup))
    }

    pub(crate) fn layers<P: Puzzle>(
        &self,
        definition: &Definition<P>,
        problem: &P,
        budget: &Budget,
    ) -> Result<Exploration<Layers>> {
        let heading = self.heading(definition.catalogue(), "");
        let terms = Terms { heading, label: "exploring", limits: budget.limits() };
        let (mut cluster, is_undirected) = (self.cluster.borrow_mut(), definition.counter.is_undirected());
        let exploration = portable(definition).layers(&mut cluster, problem, terms, is_undirected)?;
        self.note(exploration.stop_reason());
        Ok(exploration)
    }

    fn heading(&self, catalogue: &Catalogue, choice: &str) -> String {
        format!("{} of {}: {choice}\n", catalogue.puzzle, self.instances)
    }

    /// An interrupt of any process counts as this one's own.
    fn note(&self, stop_reason: Option<StopReason>) {
        if stop_reason == Some(StopReason::Cancelled) {
            self.is_cancelled.set(true);
            interrupt::token().cancel();
        }
    }
}

/// Limits at which a search stops at once, for `reason`.
fn already_reached(reason: StopReason) -> Limits {
    match reason {
        StopReason::Cancelled => Limits::new().cancel_token(interrupt::token()),
        StopReason::Time => Limits::new().time(Duration::ZERO),
        _ => Limits::new().memory(0),
    }
}

fn portable<P: Puzzle>(definition: &Definition<P>) -> &dyn Portable<P> {
    definition.portable.as_deref().expect("the flags were checked against the catalogue")
}
