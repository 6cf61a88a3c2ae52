//! The tables as a heuristic: from a position alone, from its parent's estimate, and from its parent's readings.

use statewalk::Heuristic;
use statewalk::heuristic::Carrying;

use super::Patterns;
use super::signs::Reading;
use super::view::Whereabouts;
use crate::direction::Direction;
use crate::tiles::{Packing, Position, Tiles};

/// What each view says of a position. It is public only as what [`Patterns`] carries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Readings {
    /// Zeros where there are no signs to go by.
    readings: [Reading; 2],
    sums: [u32; 2],
}

impl Readings {
    #[inline(always)]
    fn with_estimate(self) -> (u32, Self) {
        (self.sums[0].max(self.sums[1]), self)
    }
}

impl Patterns {
    /// The moves that all groups need, in each view.
    #[inline(always)]
    fn sums<W: Packing>(&self, tiles: &Tiles<W>, position: Position<W>) -> Option<[u32; 2]> {
        let mut sums = [0; 2];
        if self.serves(tiles) {
            let whereabouts = Whereabouts::of(position, tiles.height * tiles.width);
            for (view, sum) in self.views.iter().zip(&mut sums) {
                for group in view.groups() {
                    *sum += view.moves(&self.table, group, &whereabouts)?;
                }
            }
        }
        Some(sums)
    }

    /// What the move from `parent` to `child` adds to each of those. Only the group of its tile is looked up: for the
    /// others, the blank stays within its region.
    #[inline(never)]
    fn changes<W: Packing>(
        &self,
        tiles: &Tiles<W>,
        parent: Position<W>,
        child: Position<W>,
    ) -> Option<[i32; 2]> {
        let mut changes = [0; 2];
        if self.serves(tiles) {
            let (before, tile) =
                (Whereabouts::of(parent, tiles.height * tiles.width), child.tile(parent.blank()));
            let after = before.after_sliding(tile);
            for (view, change) in self.views.iter().zip(&mut changes) {
                let moves = |whereabouts| view.moves(&self.table, view.group_of(tile), whereabouts);
                *change = moves(&after)? as i32 - moves(&before)? as i32;
            }
        }
        Some(changes)
    }
}

impl<W: Packing> Heuristic<Tiles<W>> for Patterns {
    #[inline]
    fn estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> u32 {
        self.try_estimate(tiles, position).unwrap_or(0)
    }

    #[inline]
    fn try_estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> Option<u32> {
        self.sums(tiles, *position).map(|[direct, reflected]| direct.max(reflected))
    }

    #[inline]
    fn estimate_child(
        &self,
        tiles: &Tiles<W>,
        parent: &Position<W>,
        parent_estimate: u32,
        _: &Direction,
        child: &Position<W>,
    ) -> Option<u32> {
        match self.changes(tiles, *parent, *child)? {
            // Only where the two sums part ways does it matter which was the larger.
            [direct, reflected] if self.views.len() > 1 && direct != reflected => {
                self.try_estimate(tiles, child)
            }
            [direct, _] => Some(parent_estimate.saturating_add_signed(direct)),
        }
    }
}

/// On up to 16 cells, a move then costs one look-up in each view, and no ranking.
impl<W: Packing> Carrying<Tiles<W>> for Patterns {
    type Data = Readings;

    fn estimate_with_data(&self, tiles: &Tiles<W>, position: &Position<W>) -> Option<(u32, Readings)> {
        let (cells, mut readings) = (tiles.height * tiles.width, [0; 2]);
        if let Some(signs) = self.signs.as_ref().filter(|_| self.serves(tiles)) {
            let whereabouts = Whereabouts::of(*position, cells);
            readings = [0, 1].map(|view| signs.read(view, &whereabouts, cells).unwrap_or(0));
        }
        Some(Readings { readings, sums: self.sums(tiles, *position)? }.with_estimate())
    }

    #[inline(always)]
    fn estimate_from_data(
        &self,
        tiles: &Tiles<W>,
        parent: &Position<W>,
        &Readings { mut readings, mut sums }: &Readings,
        _: &Direction,
        child: &Position<W>,
    ) -> Option<(u32, Readings)> {
        let mut changes = [0; 2];
        match &self.signs {
            Some(signs) if readings[0] != 0 => {
                let (tile, to) = (child.tile(parent.blank()), parent.blank());
                for view in 0..2 {
                    (readings[view], changes[view]) =
                        signs.slide(view, readings[view], tile, to).unwrap_or((0, 0));
                }
            }
            _ => changes = self.changes(tiles, *parent, *child)?,
        }
        (0..2).for_each(|view| sums[view] = sums[view].wrapping_add_signed(changes[view]));
        Some(Readings { readings, sums }.with_estimate())
    }
}
