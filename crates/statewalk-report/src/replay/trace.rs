//! Records where and when a search expanded, in space that does not grow with the search.

use crate::board::Cell;
use crate::board::blocks::Blocks;

/// A block is at level 1 from its first expansion, and at level k + 1 once it has had 2^k for each cell.
const LEVELS: u8 = 12;

/// The moments at which the blocks of a board rose a level.
pub(super) struct Trace {
    blocks: Blocks,
    expanded: u64,
    tallies: Vec<Tally>,
    rises: Vec<Rise>,
}

#[derive(Clone, Copy)]
struct Tally {
    level: u8,
    until_next: u64,
}

struct Rise {
    expanded: u64,
    block: u32,
    from_level: u8,
}

impl Trace {
    pub(super) fn new(blocks: Blocks) -> Self {
        let tallies = vec![Tally { level: 0, until_next: 1 }; blocks.count()];
        Self { blocks, expanded: 0, tallies, rises: Vec::new() }
    }

    pub(super) fn expanded(&self) -> u64 {
        self.expanded
    }

    /// Counts one expansion, of a state that has something on each of `cells`.
    pub(super) fn expand(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.expanded += 1;
        cells.into_iter().for_each(|cell| self.visit(cell));
    }

    fn visit(&mut self, cell: Cell) {
        let block = self.blocks.holding(cell);
        let tally = &mut self.tallies[block];
        tally.until_next -= 1;
        if tally.until_next == 0 {
            self.rises.push(Rise { expanded: self.expanded, block: block as u32, from_level: tally.level });
            tally.level += 1;
            let area = (self.blocks.scale as u64).pow(2);
            tally.until_next = match tally.level {
                1 => 2 * area - 1,
                LEVELS => u64::MAX,
                level => area << (level - 1),
            };
        }
    }

    /// The rises of each tick. A tick fits a byte, and each has as much to show as the next.
    fn ticks(&self) -> impl Iterator<Item = &[Rise]> {
        self.rises.chunks(self.rises.len().div_ceil(u8::MAX.into()).max(1))
    }

    /// The count of expansions at the end of tick 1, 2 and so on.
    pub(super) fn clock(&self) -> Vec<u64> {
        self.ticks().filter_map(|rises| Some(rises.last()?.expanded)).collect()
    }

    /// For each level, and each of `blocks`, the first tick at which a part of it got there, or 0.
    pub(super) fn layers(&self, blocks: Blocks) -> Vec<u8> {
        let levels = self.tallies.iter().map(|tally| tally.level).max().unwrap_or(0);
        let mut layers = vec![0; usize::from(levels) * blocks.count()];
        for (tick, rises) in (1..=u8::MAX).zip(self.ticks()) {
            for rise in rises {
                let block = blocks.holding(self.blocks.corner(rise.block as usize));
                let first = &mut layers[usize::from(rise.from_level) * blocks.count() + block];
                *first = if *first == 0 { tick } else { *first };
            }
        }
        layers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAIR: Blocks = Blocks { columns: 2, rows: 1, scale: 1 };

    #[test]
    fn a_cell_rises_at_its_first_expansion_and_at_each_doubling() {
        let mut trace = Trace::new(PAIR);
        trace.expand([(0, 1)]);
        (0..5).for_each(|_| trace.expand([(0, 0)]));
        assert_eq!(trace.clock(), [1, 2, 3, 5]);
        assert_eq!(trace.layers(PAIR), [2, 1, 3, 0, 4, 0]);
        assert_eq!(trace.layers(PAIR.merged(2)), [1, 3, 4]);
    }

    #[test]
    fn a_long_search_keeps_every_cell_within_a_byte_of_ticks() {
        let blocks = Blocks { columns: 1021, rows: 1, scale: 1 };
        let mut trace = Trace::new(blocks);
        (0..1021).for_each(|column| trace.expand([(0, column)]));
        assert!(trace.layers(blocks).is_sorted() && !trace.layers(blocks).contains(&0));
        assert_eq!(trace.clock().last(), Some(&1021));
    }
}
