//! Cuts a board into square blocks, so that a picture's size does not grow with the board's.

use super::Cell;
use super::scene::{Kind, Scene};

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

/// How many cells of each kind each block has.
#[derive(Clone)]
pub(crate) struct Ground {
    blocks: Blocks,
    counts: Vec<[u32; 4]>,
}

impl Ground {
    pub(crate) fn of(scene: &Scene, blocks: Blocks) -> Self {
        let mut counts = vec![[0; 4]; blocks.count()];
        for (cell, &kind) in scene.cells().zip(&scene.squares) {
            counts[blocks.holding(cell)][kind as usize] += 1;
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
        counts[from as usize] -= 1;
        counts[to as usize] += 1;
    }
}

fn shade(counts: [u32; 4], kind: Kind) -> u8 {
    (u32::from(SHADES) * counts[kind as usize]).div_ceil(counts.iter().sum()) as u8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square::{Floor, Wall};

    #[test]
    fn a_block_at_the_edge_counts_only_the_cells_that_it_has() {
        let rows = [[Floor, Floor, Wall], [Floor, Wall, Wall], [Wall, Floor, Floor]];
        let scene = Scene::of(&|board| board.squares(3, 3, |row, column| rows[row][column])).unwrap();
        assert_eq!(Ground::of(&scene, Blocks::covering(&scene, 2)).shades(Kind::Wall), [4, 15, 8, 0]);
    }
}
