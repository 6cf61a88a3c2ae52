//! Numbers the positions that moves can reach on a small board, with no gaps, so that a search of them all fits a bitmap.

use statewalk::index::{Permutations, Ranking};

use super::{Packing, Position};

/// The next size, of 15 cells, would take a bitmap of 245 GB.
const MAX_CELLS: usize = 12;
/// The order of the last two tiles follows from the parity, which no move changes.
const MAX_RANKED: usize = MAX_CELLS - 3;

/// A number has the order of the tiles, and then the cell of the blank. So a sideways move changes it by 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reachable {
    orders: Permutations<MAX_RANKED>,
    cells: usize,
    /// For each cell of the blank, a bit that says whether the order is odd.
    is_odd: u32,
}

impl Reachable {
    /// The positions that can be reached from `start`, unless the board is too large or too small.
    pub(super) fn from(start: &[u8], width: usize) -> Option<Self> {
        let cells = Some(start.len()).filter(|cells| (4..=MAX_CELLS).contains(cells))?;
        let blank = start.iter().position(|&tile| tile == 0)?;
        // A vertical move takes a tile past `width - 1` others.
        let passed = |cell: usize| (cell / width * (width - 1)) as u32;
        let at_start = parity(start.iter().filter_map(|tile| tile.checked_sub(1))) + passed(blank);
        let is_odd = (0..cells).map(|cell| ((at_start + passed(cell)) % 2) << cell).sum();
        Some(Self { orders: Permutations::padded(cells - 1, cells - 3).ok()?, cells, is_odd })
    }

    pub(super) fn size(&self) -> usize {
        self.orders.size() * self.cells
    }

    #[inline(always)]
    pub(super) fn rank<W: Packing>(&self, position: Position<W>) -> usize {
        let blank = position.blank();
        let order = position.without(blank);
        self.orders.rank(&std::array::from_fn(|at| order.tile(at).wrapping_sub(1))) * self.cells + blank
    }

    #[inline(always)]
    pub(super) fn unrank<W: Packing>(&self, number: usize) -> Position<W> {
        let (number, cells, ranked) = (number as u32, self.cells as u32, self.cells - 3);
        let (order, blank) = (self.orders.unrank((number / cells) as usize), number % cells);
        let (mut position, mut rest, mut smaller) = (Position::of(&[]), (1_u32 << (cells - 1)) - 1, 0);
        for (at, &tile) in order.iter().enumerate().take(ranked) {
            position = position.with(at, tile + 1);
            rest ^= 1 << tile;
            smaller ^= rest & ((1 << tile) - 1);
        }
        let mut last = [rest.trailing_zeros() as u8 + 1, (u32::BITS - rest.leading_zeros()) as u8];
        let swap = (last[0] ^ last[1]) * ((smaller.count_ones() ^ self.is_odd >> blank) % 2) as u8;
        last = last.map(|tile| tile ^ swap);
        position.with(ranked, last[0]).with(ranked + 1, last[1]).with_blank(blank as usize)
    }
}

/// The number of pairs in `order` that are the wrong way round, modulo 2.
fn parity(order: impl Iterator<Item = u8>) -> u32 {
    order.fold((0_u32, 0), |(seen, odd), tile| (seen | 1 << tile, (odd + (seen >> tile).count_ones()) % 2)).1
}
