//! Additive pattern databases: the tiles are split into groups, each with a table of the moves that its own
//! tiles need. No move counts in two tables, so their sum never overestimates.

mod abstraction;
mod estimates;
mod partition;
mod ranking;
mod shapes;
mod signs;
mod view;

use std::fmt;

use statewalk::table::{BuildError, DistanceTable};
use statewalk::{Limits, Progress, Stats};

use super::{Packing, Tiles};
use abstraction::Placements;
use signs::Signs;
use view::{Mirror, Table, View};

/// How much to spend on building [`Patterns`]. On the smallest boards the two are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatternSize {
    /// Tables that take a fraction of a second: groups of 5, 5 and 5 tiles on 4×4.
    Small,
    /// Tables that take seconds, and repay it on a large batch: groups of 6, 6 and 3 on 4×4.
    Large,
}

/// Additive pattern databases, the strongest heuristic for the tiles. It is consistent.
///
/// The tables know where the blank is shut in. Where the blank's home is on a diagonal of a square board, they are also
/// asked about the position's reflection in it, and the larger sum counts. Clones share the tables.
///
/// On up to 16 cells, IDA* is several times as fast with [`carrying`](statewalk::strategy::IdaStar::carrying). That
/// reads a copy of the tables in another order, which takes 3 MiB on 4×4, or 32 MiB for the large ones. The copy is left out
/// if it would pass the memory limit.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::tiles::{Goal, Layout, PatternSize, Patterns, Tiles};
///
/// let puzzle = |seed| Tiles::new(&Layout::generate(3, 4, Goal::BlankLast, seed)?, Goal::BlankLast);
/// let strategy = IdaStar::new(Patterns::build(&puzzle(0)?, PatternSize::Small)?).carrying();
/// for seed in 0..10 {
///     assert!(strategy.solve(&puzzle(seed)?)?.is_solved());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Patterns {
    table: Table,
    /// The goal tells the number of cells, so with the width it tells the size.
    board: (usize, u128),
    /// The board as it is, and its reflection if that keeps the goal.
    views: Vec<View>,
    signs: Option<Signs>,
}

impl Patterns {
    /// Builds the tables for every puzzle with the size and goal of `tiles`.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn build<W: Packing>(tiles: &Tiles<W>, size: PatternSize) -> Result<Self, BuildError> {
        Self::build_observed(tiles, size, &Limits::new(), |_| {})
    }

    /// As [`build`](Self::build), within `limits`. It calls `on_progress` about ten times a second.
    ///
    /// # Errors
    /// If a limit is reached, or memory runs out.
    pub fn build_observed<W: Packing>(
        tiles: &Tiles<W>,
        size: PatternSize,
        limits: &Limits,
        on_progress: impl FnMut(&Progress<u32>),
    ) -> Result<Self, BuildError> {
        Self::build_with(tiles, size, limits, |abstraction| {
            DistanceTable::build_observed(abstraction, limits, on_progress)
        })
    }

    /// As [`build`](Self::build), with the table that `table_of` makes of the
    /// [`Abstraction`](statewalk::table::Abstraction) that it is given: from a file, say, or on threads. The
    /// `limits` are for what is derived from that table.
    ///
    /// # Errors
    /// Those of `table_of`.
    pub fn build_with<W: Packing, E>(
        tiles: &Tiles<W>,
        size: PatternSize,
        limits: &Limits,
        table_of: impl FnOnce(&Placements) -> Result<Table, E>,
    ) -> Result<Self, E> {
        let (height, width, blank) = (tiles.height, tiles.width, tiles.goal.blank());
        let homes = partition::groups(height, width, blank, size);
        let placements = Placements::new(height, width, &homes, blank as u8);
        let keeps_home = |mirror: &Mirror| height == width && mirror.cell(blank, width) == blank;
        let mirror = [Mirror::MainDiagonal, Mirror::OtherDiagonal].into_iter().find(keeps_home);
        let view = |mirror| View::new(tiles, &placements, &homes, mirror);
        let views: Vec<_> = [Mirror::None].into_iter().chain(mirror).map(view).collect();
        let table = table_of(&placements)?;
        let signs = Signs::new((height, width), &placements, &table, &views, limits);
        Ok(Self { table, board: board_of(tiles), views, signs })
    }

    /// Whether `tiles` has the size and goal that the tables were built for. If not, every estimate is 0.
    #[inline]
    pub fn serves<W: Packing>(&self, tiles: &Tiles<W>) -> bool {
        self.board == board_of(tiles)
    }

    /// The work of building the tables.
    pub fn stats(&self) -> Stats {
        self.table.stats()
    }
}

#[inline(always)]
fn board_of<W: Packing>(tiles: &Tiles<W>) -> (usize, u128) {
    (tiles.width, tiles.goal.to_bits())
}

impl fmt::Debug for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patterns").field("table", &self.table).finish_non_exhaustive()
    }
}
