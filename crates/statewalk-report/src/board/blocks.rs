//! Cuts a board into square blocks, so that a picture's size does not grow with the board's.

use super::Cell;
use super::scene::{Kind, Roughness, Scene};

/// A block that is partly covered gets one of this many opacities.
pub(crate) const SHADES: u8 = 15;

/// Squares of `scale` cells a side that cover a board, numbered in reading order.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Blocks {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) scale: usize,
}

impl Blocks {
    /// The smallest blocks of which a board takes no more than `most` a side.
    pub(crate) fn covering(scene: &Scene, most: usize) -> Self {
        let cells = Self { columns: scene.width, rows: scene.height, scale: 1 };
        cells.merged(cells.columns.max(cells.rows).div_ceil(most))
    }

    /// Blocks that are `factor` of these a side.
    pub(crate) fn merged(self, factor: usize) -> Self {
        let (columns, rows) = (self.columns.div_ceil(factor), self.rows.div_ceil(factor));
        Self { columns, rows, scale: self.scale * factor }
    }

    pub(crate) fn count(self) -> usize {
        self.columns * self.rows
    }

    /// The number of the block that holds a cell.
    pub(crate) fn holding(self, (row, column): Cell) -> usize {
        row / self.scale * self.columns + column / self.scale
    }

    /// The top left cell of a block.
    pub(crate) fn corner(self, block: usize) -> Cell {
        (block / self.columns * self.scale, block % self.columns * self.scale)
    }
}

/// All rough squares, as a kind to ask [`Ground`] about.
pub(crate) const ROUGH: Kind = Kind::Rough(Roughness::Most);

/// The parts of a cell. A rough one is so many parts rough as its roughness says, and the rest floor.
const PARTS: u32 = Roughness::Most as u32;

/// How many parts of each kind each block has.
#[derive(Clone)]
pub(crate) struct Ground {
    blocks: Blocks,
    counts: Vec<[u32; 5]>,
}

impl Ground {
    pub(crate) fn of(scene: &Scene, blocks: Blocks) -> Self {
        let mut counts = vec![[0; 5]; blocks.count()];
        for (cell, &kind) in scene.cells().zip(&scene.squares) {
            let counts = &mut counts[blocks.holding(cell)];
            parts(kind).into_iter().for_each(|(slot, parts)| counts[slot] += parts);
        }
        Self { blocks, counts }
    }

    /// How much of the block that holds `cell` is of `kind`, from 0 to [`SHADES`]. Any at all is above 0.
    pub(crate) fn shade_at(&self, cell: Cell, kind: Kind) -> u8 {
        shade(self.counts[self.blocks.holding(cell)], kind)
    }

    /// The same for every block.
    pub(crate) fn shades(&self, kind: Kind) -> Vec<u8> {
        self.counts.iter().map(|&counts| shade(counts, kind)).collect()
    }

    pub(crate) fn change(&mut self, cell: Cell, from: Kind, to: Kind) {
        let counts = &mut self.counts[self.blocks.holding(cell)];
        parts(from).into_iter().for_each(|(slot, parts)| counts[slot] -= parts);
        parts(to).into_iter().for_each(|(slot, parts)| counts[slot] += parts);
    }
}

/// The place of `kind` among a block's counts and its parts of a cell, and then the same for the floor that is left.
fn parts(kind: Kind) -> [(usize, u32); 2] {
    let (slot, parts) = match kind {
        Kind::Floor => (0, PARTS),
        Kind::Wall => (1, PARTS),
        Kind::Water => (2, PARTS),
        Kind::Item => (3, PARTS),
        Kind::Rough(roughness) => (4, roughness as u32),
    };
    [(slot, parts), (0, PARTS - parts)]
}

fn shade(counts: [u32; 5], kind: Kind) -> u8 {
    let (part, all) = (counts[parts(kind)[0].0], counts.iter().sum::<u32>());
    (u64::from(SHADES) * u64::from(part)).div_ceil(all.into()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square::{Floor, Rough, Wall};

    #[test]
    fn a_block_at_the_edge_counts_only_the_cells_that_it_has() {
        let rows = [[Floor, Floor, Wall], [Floor, Wall, Wall], [Wall, Floor, Floor]];
        let scene = Scene::of(&|board| board.squares(3, 3, |row, column| rows[row][column])).unwrap();
        assert_eq!(Ground::of(&scene, Blocks::covering(&scene, 2)).shades(Kind::Wall), [4, 15, 8, 0]);
    }

    #[test]
    fn a_rough_square_is_the_darker_the_more_it_costs() {
        let costs = [0, 1, 2, 5, 9, 200];
        let scene = Scene::of(&|board| board.squares(1, 6, |_, column| Rough(costs[column]))).unwrap();
        assert_eq!(Ground::of(&scene, Blocks::covering(&scene, 6)).shades(ROUGH), [0, 0, 2, 8, 15, 15]);
    }
}
