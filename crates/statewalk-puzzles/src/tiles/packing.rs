//! A whole board in one integer, so that copying, comparing and hashing a state take an instruction or two.

use std::fmt::Debug;
use std::hash::Hash;

/// The integers that hold a board: `u64` for up to 16 cells, and `u128` for up to 25.
pub trait Packing: sealed::Fields + Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl Packing for u64 {}
impl Packing for u128 {}

mod sealed {
    pub trait Fields {
        const MAX_CELLS: usize;
        const EMPTY: Self;

        fn field(self, cell: usize) -> u8;
        fn toggled(self, cell: usize, tile: u8) -> Self;
        fn filled_from_before(self, blank: usize, distance: usize) -> Self;
        fn filled_from_after(self, blank: usize, distance: usize) -> Self;
        fn closed(self, blank: usize) -> Self;
        fn opened(self, blank: usize) -> Self;
        fn first_zero_field(self) -> usize;
        fn widened(self) -> u128;
        fn narrowed(bits: u128) -> Self;
    }

    macro_rules! fields {
        ($word:ty, bits: $bits:expr) => {
            impl Fields for $word {
                const MAX_CELLS: usize = <$word>::BITS as usize / $bits;
                const EMPTY: Self = 0;

                #[inline(always)]
                fn field(self, cell: usize) -> u8 {
                    self.wrapping_shr((cell * $bits) as u32) as u8 & ((1 << $bits) - 1)
                }

                #[inline(always)]
                fn toggled(self, cell: usize, tile: u8) -> Self {
                    self ^ <$word>::from(tile).wrapping_shl((cell * $bits) as u32)
                }

                #[inline(always)]
                fn filled_from_before(self, blank: usize, distance: usize) -> Self {
                    let shift = (distance * $bits) as u32;
                    let moved = self.wrapping_shl(shift) & Self::EMPTY.toggled(blank, (1 << $bits) - 1);
                    self ^ moved ^ moved.wrapping_shr(shift)
                }

                #[inline(always)]
                fn filled_from_after(self, blank: usize, distance: usize) -> Self {
                    let shift = (distance * $bits) as u32;
                    let moved = self.wrapping_shr(shift) & Self::EMPTY.toggled(blank, (1 << $bits) - 1);
                    self ^ moved ^ moved.wrapping_shl(shift)
                }

                #[inline(always)]
                fn closed(self, blank: usize) -> Self {
                    let after = self & <$word>::MAX.wrapping_shl((blank * $bits) as u32);
                    self ^ after ^ after >> $bits
                }

                #[inline(always)]
                fn opened(self, blank: usize) -> Self {
                    let after = self & <$word>::MAX.wrapping_shl((blank * $bits) as u32);
                    self ^ after ^ after << $bits
                }

                #[inline(always)]
                fn first_zero_field(self) -> usize {
                    const ONES: $word = (<$word>::MAX >> (<$word>::BITS % $bits)) / ((1 << $bits) - 1);
                    // Subtracting 1 from each field first sets a top bit that was clear in the first zero field.
                    (self.wrapping_sub(ONES) & !self & (ONES << ($bits - 1))).trailing_zeros() as usize
                        / $bits
                }

                fn widened(self) -> u128 {
                    self.into()
                }

                fn narrowed(bits: u128) -> Self {
                    bits as Self
                }
            }
        };
    }

    fields!(u64, bits: 4);
    fields!(u128, bits: 5);
}

/// The tile on each cell. [`Tiles::layout`](super::Tiles::layout) unpacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<W = u64>(W);

impl<W: Packing> Position<W> {
    pub(super) const MAX_CELLS: usize = W::MAX_CELLS;

    pub(super) fn of(tiles: &[u8]) -> Self {
        Self(tiles.iter().enumerate().fold(W::EMPTY, |bits, (cell, &tile)| bits.toggled(cell, tile)))
    }

    /// The position as a number, to send or store it.
    pub fn to_bits(self) -> u128 {
        self.0.widened()
    }

    /// The position that [`to_bits`](Self::to_bits) gave. Other numbers give meaningless positions.
    pub fn from_bits(bits: u128) -> Self {
        Self(W::narrowed(bits))
    }

    #[inline(always)]
    pub(super) fn tile(self, cell: usize) -> u8 {
        self.0.field(cell)
    }

    /// This position with `tile` on the empty `cell`.
    #[inline(always)]
    pub(super) fn with(self, cell: usize, tile: u8) -> Self {
        Self(self.0.toggled(cell, tile))
    }

    /// The tiles in reading order, with those after `blank` moved up by a cell.
    #[inline(always)]
    pub(super) fn without(self, blank: usize) -> Self {
        Self(self.0.closed(blank))
    }

    /// The reverse of `without`.
    #[inline(always)]
    pub(super) fn with_blank(self, blank: usize) -> Self {
        Self(self.0.opened(blank))
    }

    /// The cell of the blank, in reading order.
    #[inline(always)]
    pub(super) fn blank(self) -> usize {
        self.0.first_zero_field()
    }

    /// The position after the tile that lies `distance` cells before `blank` slides there.
    #[inline(always)]
    pub(super) fn slide_from_before(self, blank: usize, distance: usize) -> Self {
        Self(self.0.filled_from_before(blank, distance))
    }

    /// The position after the tile that lies `distance` cells after `blank` slides there.
    #[inline(always)]
    pub(super) fn slide_from_after(self, blank: usize, distance: usize) -> Self {
        Self(self.0.filled_from_after(blank, distance))
    }
}
