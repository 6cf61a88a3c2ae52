//! A cell in the form that a search stores.

use crate::cell::Cell;

/// Where the mover is: a [`Cell`], packed small.
// From the top: 16 bits of row, 16 of column, and 32 of index in reading order. One addition moves all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point(u64);

impl Point {
    /// Also gives the difference between two points, from that of their rows and of their columns.
    pub(super) fn at(row: i64, column: i64, width: usize) -> Self {
        Self(((row << 48) + (column << 32) + row * width as i64 + column) as u64)
    }

    /// The cell.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new((self.0 >> 48) as usize, usize::from((self.0 >> 32) as u16))
    }

    /// The point as a number, to send or store it.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The point that [`to_bits`](Self::to_bits) gave. Other numbers give meaningless points.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The place of its cell in reading order.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as u32 as usize
    }

    /// The point after so many `times` the difference `step`.
    #[inline(always)]
    pub(super) fn plus(self, step: Self, times: usize) -> Self {
        Self(self.0.wrapping_add(step.0.wrapping_mul(times as u64)))
    }

    /// The rows down and the columns right from here to `other`.
    #[inline(always)]
    pub(super) fn offset_to(self, other: Self) -> (i32, i32) {
        let (from, to) = (self.cell(), other.cell());
        (to.row() as i32 - from.row() as i32, to.column() as i32 - from.column() as i32)
    }
}
