//! Builds the general strategies, by family. A family is compiled only for a puzzle that declares what it needs, and a
//! strategy that only minimises is not compiled for a reward.

use std::sync::Arc;

use statewalk::dominance::NoDominance;
use statewalk::parallel::{ParallelAStar, ParallelBfs, ParallelIdaStar};
use statewalk::prelude::*;

use super::choice::Choice;
use super::context::Setup;
use super::erased::{AnyDominance, AnyHeuristic, Boxed, SyncHeuristic, boxed};
use super::options::{DEFAULT_WEIGHT, DEFAULT_WIDTH};
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::threads;

/// What a strategy is built from.
pub(crate) struct Parts<'a, P: Puzzle> {
    pub(crate) problem: &'a P,
    pub(crate) choice: &'a Choice,
    pub(crate) guide: Option<&'a dyn Guide<P>>,
    pub(crate) dominance: Option<AnyDominance<P>>,
    pub(crate) checks_cycles: bool,
    pub(crate) setup: Setup<'a>,
}

/// A [`NamedHeuristic`](crate::NamedHeuristic) of any type.
pub(crate) trait Guide<P: Puzzle> {
    /// The chosen strategy, if it is compiled for this heuristic. A* and IDA* are, since they do the longest searches.
    fn specialised(&self, parts: &Parts<'_, P>) -> Option<Result<Boxed<P>>>;

    fn forward(&self, parts: &Parts<'_, P>) -> Result<AnyHeuristic<P>>;

    fn for_threads(&self, parts: &Parts<'_, P>) -> Result<SyncHeuristic<P>>;

    fn backward(&self, problem: &P) -> AnyHeuristic<P>;
}

impl<P: Puzzle> Parts<'_, P> {
    fn guide(&self) -> &dyn Guide<P> {
        self.guide.expect("the choice of an informed strategy has a heuristic")
    }
}

pub(super) fn blind<P: Puzzle>(parts: &Parts<'_, P>) -> Result<Boxed<P>> {
    match parts.choice.strategy {
        "iddfs" => Ok(boxed(Iddfs::new().check_cycles(parts.checks_cycles))),
        name => Ok(prunable_blind(name, NoDominance)),
    }
}

pub(super) fn informed<P: Puzzle>(parts: &Parts<'_, P>) -> Result<Boxed<P>> {
    match parts.choice.strategy {
        // Even a few cycles would trap a search that has no limit on its depth, so this always looks for them.
        "branch-and-bound" => Ok(boxed(BranchAndBound::new(parts.guide().forward(parts)?))),
        _ => prunable_informed(parts, NoDominance),
    }
}

pub(super) fn pruned<P: Puzzle>(
    parts: &Parts<'_, P>,
    rule: Arc<impl Dominance<P> + 'static>,
) -> Result<Boxed<P>> {
    match parts.choice.strategy {
        "astar" => Ok(boxed(AStar::new(parts.guide().forward(parts)?).pruned_by(rule))),
        _ if parts.guide.is_some() => prunable_informed(parts, rule),
        name => Ok(prunable_blind(name, rule)),
    }
}

fn prunable_blind<P: Puzzle>(name: &str, rule: impl Dominance<P> + 'static) -> Boxed<P> {
    match name {
        "bfs" => boxed(Bfs::new().pruned_by(rule)),
        "dfs" => boxed(Dfs::new().pruned_by(rule)),
        "zero-one-bfs" if const { !P::Cost::IS_REWARD } => boxed(ZeroOneBfs::new().pruned_by(rule)),
        "dijkstra" if const { !P::Cost::IS_REWARD } => boxed(Dijkstra::new().pruned_by(rule)),
        _ => unreachable!("the catalogue does not offer {name}"),
    }
}

fn prunable_informed<P: Puzzle>(parts: &Parts<'_, P>, rule: impl Dominance<P> + 'static) -> Result<Boxed<P>> {
    let (heuristic, options) = (parts.guide().forward(parts)?, parts.choice.options);
    let (weight, reopens) = (options.weight.unwrap_or(DEFAULT_WEIGHT), !options.no_reopen);
    Ok(match parts.choice.strategy {
        "widening-beam" => boxed(WideningBeam::new(heuristic).pruned_by(rule)),
        name if P::Cost::IS_REWARD => unreachable!("the catalogue does not offer {name}"),
        "greedy" => boxed(Greedy::new(heuristic).pruned_by(rule)),
        "weighted-astar" => boxed(WeightedAStar::new(heuristic, weight).reopen(reopens).pruned_by(rule)),
        "anytime-astar" => boxed(AnytimeAStar::new(heuristic, weight).pruned_by(rule)),
        "beam" => boxed(Beam::new(heuristic, options.width.unwrap_or(DEFAULT_WIDTH)).pruned_by(rule)),
        name => unreachable!("{name} is of another family"),
    })
}

pub(crate) fn bidirectional<P: Puzzle + Reversible>(parts: &Parts<'_, P>) -> Result<Boxed<P>> {
    Ok(match parts.guide {
        Some(guide) => boxed(BidirectionalAStar::new(guide.forward(parts)?, guide.backward(parts.problem))),
        None => boxed(BidirectionalBfs::new()),
    })
}

pub(crate) fn threaded<P>(parts: &Parts<'_, P>) -> Result<Boxed<P>>
where
    P: Puzzle + SearchProblem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
{
    let (threads, heuristic) = (threads::started(), || parts.guide().for_threads(parts));
    Ok(match (parts.choice.strategy, parts.dominance.clone()) {
        ("bfs", None) => boxed(ParallelBfs::new(threads)),
        ("bfs", Some(rule)) => boxed(ParallelBfs::new(threads).pruned_by(rule)),
        (name, _) if P::Cost::IS_REWARD => unreachable!("the catalogue does not offer {name} on threads"),
        ("astar", None) => boxed(ParallelAStar::new(heuristic()?, threads)),
        ("astar", Some(rule)) => boxed(ParallelAStar::new(heuristic()?, threads).pruned_by(rule)),
        _ => boxed(ParallelIdaStar::new(heuristic()?, threads).check_cycles(parts.checks_cycles)),
    })
}
