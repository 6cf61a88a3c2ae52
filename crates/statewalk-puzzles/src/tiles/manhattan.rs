//! The Manhattan distance of the tiles.

use std::array::from_fn;

use statewalk::Heuristic;

use super::{Packing, Position, Tiles};
use crate::direction::Direction;

/// A power of two above the number of cells, so that a remainder replaces the bounds check.
pub(super) const SLOTS: usize = 32;

/// The sum of each tile's distance from its place. It is consistent, and estimates incrementally.
#[derive(Clone, Debug)]
pub struct Manhattan {
    /// By tile, then by cell. The blank counts nothing.
    distance: [[u8; SLOTS]; SLOTS],
    /// What a move adds: by its direction, then by the blank's cell, then by the tile that slides there.
    change: [[[i8; SLOTS]; SLOTS]; 4],
}

impl Manhattan {
    /// The distance to the goal. It serves every puzzle with the size and goal of `tiles`.
    pub fn to_goal<W: Packing>(tiles: &Tiles<W>) -> Self {
        Self::to(tiles, tiles.goal)
    }

    /// The distance from the start of `tiles`, for searching backwards.
    pub fn from_start<W: Packing>(tiles: &Tiles<W>) -> Self {
        Self::to(tiles, tiles.start)
    }

    fn to<W: Packing>(tiles: &Tiles<W>, target: Position<W>) -> Self {
        let (cells, width) = (tiles.height * tiles.width, tiles.width);
        let mut distance = [[0; SLOTS]; SLOTS];
        for home in (0..cells).filter(|&home| target.tile(home) != 0) {
            for (cell, distance) in distance[usize::from(target.tile(home))][..cells].iter_mut().enumerate() {
                *distance =
                    ((cell / width).abs_diff(home / width) + (cell % width).abs_diff(home % width)) as u8;
            }
        }
        let change_by = |direction, blank: usize, tile: usize| {
            let from = match direction {
                Direction::Up => blank.wrapping_sub(width),
                Direction::Down => blank + width,
                Direction::Left => blank.wrapping_sub(1),
                Direction::Right => blank + 1,
            };
            distance[tile][blank] as i8 - distance[tile][from % SLOTS] as i8
        };
        let change = Direction::ALL.map(|way| from_fn(|blank| from_fn(|tile| change_by(way, blank, tile))));
        Self { distance, change }
    }

    #[inline(always)]
    fn of_tile(&self, tile: u8, cell: usize) -> u32 {
        self.distance[usize::from(tile) % SLOTS][cell % SLOTS].into()
    }
}

impl<W: Packing> Heuristic<Tiles<W>> for Manhattan {
    #[inline]
    fn estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> u32 {
        (0..tiles.height * tiles.width).map(|cell| self.of_tile(position.tile(cell), cell)).sum()
    }

    #[inline(always)]
    fn estimate_child(
        &self,
        _tiles: &Tiles<W>,
        parent: &Position<W>,
        parent_estimate: u32,
        direction: &Direction,
        child: &Position<W>,
    ) -> Option<u32> {
        let blank = parent.blank();
        let change = self.change[*direction as usize][blank % SLOTS][usize::from(child.tile(blank)) % SLOTS];
        Some(parent_estimate.wrapping_add_signed(change.into()))
    }
}
