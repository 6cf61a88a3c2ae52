//! The directions of a step.

use std::f64::consts::SQRT_2;
use std::fmt;

/// The bits of north, east, south and west in a set of directions.
pub(super) const STRAIGHT: u8 = 0b0101_0101;

/// The directions that a mover may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// North, east, south and west.
    Four,
    /// Those and the diagonals.
    #[default]
    Eight,
}

/// A step to a neighbouring cell. North is up. There will never be more, so a `match` needs no wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compass {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
}

impl Compass {
    /// All eight, clockwise from north.
    pub const ALL: [Self; 8] = {
        use Compass::*;
        [North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// The change in row and in column.
    #[inline(always)]
    pub(super) fn offset(self) -> (i16, i16) {
        [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)][self as usize]
    }

    /// The direction that leads back.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        self.turned(4)
    }

    /// The direction so many `eighths` of a turn clockwise.
    #[inline(always)]
    pub(super) fn turned(self, eighths: usize) -> Self {
        Self::ALL[(self as usize + eighths) % 8]
    }

    /// Its bit in a set of directions.
    #[inline(always)]
    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The cost of the step on plain ground.
    #[inline(always)]
    pub(super) fn length(self) -> f64 {
        [1.0, SQRT_2][self as usize % 2]
    }
}

/// As `N`, `NE`, `E` and so on.
impl fmt::Display for Compass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["N", "NE", "E", "SE", "S", "SW", "W", "NW"][*self as usize])
    }
}
