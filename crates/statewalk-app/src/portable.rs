//! A puzzle's searches on a cluster, behind types that ask nothing more of the puzzle, and exist without the feature.
#![cfg_attr(not(feature = "cluster"), allow(dead_code))]

use statewalk::explore::{Exploration, Layers};
use statewalk::{Limits, Outcome};
#[cfg(feature = "cluster")]
pub(crate) use statewalk_cluster::Cluster;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::strategy::erased::{AnyDominance, AnyHeuristic};

#[cfg(not(feature = "cluster"))]
pub(crate) enum Cluster {}

/// An instance, what else the processes must agree on, and this one's limits.
pub(crate) struct Terms<'a, P: Puzzle> {
    pub(crate) problem: &'a P,
    pub(crate) dominance: Option<AnyDominance<P>>,
    pub(crate) heading: String,
    /// What the progress line calls the search.
    pub(crate) label: &'a str,
    pub(crate) limits: Limits,
}

type Run<P, With, Found> = Box<dyn Fn(&mut Cluster, Terms<'_, P>, With) -> Result<Found>>;

pub(crate) struct Portable<P: Puzzle> {
    /// By A* with a heuristic, and else by BFS.
    pub(crate) solve: Run<P, Option<AnyHeuristic<P>>, Outcome<P>>,
    /// It is told whether the puzzle is undirected.
    pub(crate) layers: Run<P, bool, Exploration<Layers>>,
}
