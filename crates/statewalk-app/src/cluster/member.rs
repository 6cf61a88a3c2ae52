//! This process as one of a cluster.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use statewalk::explore::{Exploration, Layers};
use statewalk::heuristic::Zero;
use statewalk::{Limits, Outcome, StopReason};

use super::flags::ClusterFlags;
use crate::definition::Definition;
use crate::error::Result;
use crate::limits::Budget;
use crate::portable::{Cluster, Portable, Terms};
use crate::puzzle::{Puzzle, is_hopeless};
use crate::strategy::catalogue::Catalogue;
use crate::strategy::choice::Choice;
use crate::system::interrupt;
use crate::threads::ThreadFlags;

pub(crate) struct Member {
    cluster: RefCell<Cluster>,
    instances: usize,
    /// Whether a search has ended with some process interrupted, which all then know.
    is_cancelled: Cell<bool>,
}

impl Member {
    /// Refuses what a cluster cannot do, if one is asked for. It needs no input.
    pub(crate) fn check(flags: &ClusterFlags, catalogue: &Catalogue, threads: ThreadFlags) -> Result {
        if !flags.peers.is_empty() {
            flags.check(catalogue, threads)?;
            #[cfg(feature = "cluster")]
            drop(super::peers::peers(flags)?);
        }
        Ok(())
    }

    /// Connects to the peers, if there are any, to work on a batch of so many `instances`.
    #[cfg_attr(not(feature = "cluster"), allow(unused_variables))]
    pub(crate) fn join(flags: &ClusterFlags, instances: usize) -> Result<Option<Self>> {
        #[cfg(feature = "cluster")]
        if !flags.peers.is_empty() {
            let cluster = super::peers::peers(flags)?.connect()?;
            if cluster.rank() > 0 {
                crate::system::console::withhold_results();
            }
            return Ok(Some(Self { cluster: cluster.into(), instances, is_cancelled: false.into() }));
        }
        Ok(None)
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
        let (began, parts) = (Instant::now(), definition.strategies.parts(problem, choice, budget));
        // No table is worth building for a start that is known to lead nowhere.
        let heuristic = parts.guide.filter(|_| !is_hopeless(problem)).map(|guide| guide.forward(&parts));
        budget.end_setup();
        let setup = began.elapsed();
        let (heuristic, limits) = match heuristic.transpose() {
            Ok(heuristic) => (heuristic, budget.limits_after(setup)),
            Err(error) => {
                (Some(Box::new(Zero::new()) as _), already_reached(error.stop_reason().ok_or(error)?))
            }
        };
        let heading = self.heading(definition.catalogue(), &choice.to_string());
        let terms = Terms { problem, dominance: parts.dominance, heading, label: choice.strategy, limits };
        let outcome = (portable(definition).solve)(&mut self.cluster.borrow_mut(), terms, heuristic)?;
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
        let terms = Terms { problem, dominance: None, heading, label: "exploring", limits: budget.limits() };
        let (mut cluster, is_undirected) =
            (self.cluster.borrow_mut(), definition.counter.undirected.is_some());
        let exploration = (portable(definition).layers)(&mut cluster, terms, is_undirected)?;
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

fn portable<P: Puzzle>(definition: &Definition<P>) -> &Portable<P> {
    definition.portable.as_ref().expect("the flags were checked against the catalogue")
}
