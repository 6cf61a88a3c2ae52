//! Breadth-first search with its layers in files.

use std::path::PathBuf;

use super::Bfs;
use crate::engine::keyed::KeyedBfs;
use crate::meter::Meter;
use crate::outcome::{Guarantee, Result, Verdict};
use crate::problem::SearchProblem;
use crate::run::{Search, SearchStrategy};
use crate::store::layers::Spill;

impl Bfs {
    /// Keeps the layers in a file in `folder`, so that the memory limit holds for a space of any size, and a search that was
    /// stopped or killed goes on from its last whole layer. It is as [`Explorer::spill`](crate::explore::Explorer::spill), and
    /// `version` must also change with the goal. Needs the `files` feature.
    pub fn spill(self, folder: impl Into<PathBuf>, version: impl Into<String>) -> SpilledBfs {
        SpilledBfs(Spill { folder: folder.into(), version: version.into() })
    }
}

/// The strategy of [`Bfs::spill`], for a problem with a [ranking](SearchProblem::indexed_by) or a
/// [key](SearchProblem::keyed_by).
#[derive(Clone, Debug)]
pub struct SpilledBfs(Spill);

impl<P: SearchProblem> SearchStrategy<P> for SpilledBfs {
    type Search = KeyedBfs;

    fn begin(&self, problem: &P) -> KeyedBfs {
        KeyedBfs::new(problem, Some(self.0.clone()))
    }
}

impl<P: SearchProblem> Search<P> for KeyedBfs {
    fn advance(&mut self, problem: &P, meter: &mut Meter<'_, P::State>) -> Result<Verdict<P>> {
        if const { P::KEY_BITS == 0 } {
            return Err(Spill::needs_keys().into());
        }
        Ok(Verdict::of(self.find_plan(problem, meter)?, Guarantee::FewestSteps))
    }
}
