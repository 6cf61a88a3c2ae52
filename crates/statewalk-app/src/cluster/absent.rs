//! What stands in for a member of a cluster in a build without one.

use std::time::Duration;

use statewalk::Outcome;
use statewalk::explore::{Exploration, Layers};

use super::flags::ClusterFlags;
use crate::definition::Definition;
use crate::error::Result;
use crate::limits::Budget;
use crate::puzzle::Puzzle;
use crate::strategy::catalogue::Catalogue;
use crate::strategy::choice::Choice;
use crate::system::interrupt;
use crate::threads::ThreadFlags;

/// There is none.
pub(crate) enum Member {}

impl Member {
    pub(crate) fn check(flags: &ClusterFlags, catalogue: &Catalogue, threads: ThreadFlags) -> Result<()> {
        if flags.peers.is_empty() { Ok(()) } else { flags.check(catalogue, threads) }
    }

    pub(crate) fn join(_: &ClusterFlags, _: usize) -> Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn is_interrupted(_: Option<&Self>) -> bool {
        interrupt::has_happened()
    }

    pub(crate) fn solve<P: Puzzle>(
        &self,
        _: &Definition<P>,
        _: &P,
        _: &Choice,
        _: &Budget,
    ) -> Result<(Outcome<P>, Duration)> {
        match *self {}
    }

    pub(crate) fn layers<P: Puzzle>(
        &self,
        _: &Definition<P>,
        _: &P,
        _: &Budget,
    ) -> Result<Exploration<Layers>> {
        match *self {}
    }
}
