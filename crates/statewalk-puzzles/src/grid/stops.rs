//! Where a straight run must stop, as a bit for each cell and direction, so that a run crosses 64 cells at a time.

use std::collections::TryReserveError;

use super::compass::Compass::{self, East, North, South, West};
use crate::cell::Cell;

const WORD: usize = u64::BITS as usize;

/// Whether a run along `heading` comes round a corner in a cell with these `exits`: the cell on the side that is
/// `turn` eighths clockwise is open, and the one behind that is not. No other cheapest way from behind leads there.
#[inline(always)]
pub(super) fn is_forced(exits: u8, heading: Compass, turn: usize) -> bool {
    let behind = heading.turned(if turn < 4 { turn + 1 } else { turn - 1 });
    exits & (heading.turned(turn).bit() | behind.bit()) == heading.turned(turn).bit()
}

/// Whether a run along `heading` may have to turn in a cell with these `exits`.
#[inline(always)]
pub(super) fn is_jump_point(exits: u8, heading: Compass) -> bool {
    is_forced(exits, heading, 2) | is_forced(exits, heading, 6)
}

#[inline(always)]
fn is_stop(exits: u8, heading: Compass) -> bool {
    is_jump_point(exits, heading) | (exits & heading.bit() == 0)
}

/// The jump points and dead ends of a map.
#[derive(Clone)]
pub(super) struct Stops {
    /// For north, east, south and west.
    planes: [Plane; 4],
}

/// The stops of one heading. A line is a row or a column, whichever the heading runs along.
#[derive(Clone)]
struct Plane {
    lines: usize,
    /// The first word of every line, then the second, since a sweep looks at one line after another.
    words: Vec<u64>,
}

impl Stops {
    /// The size for a map of this `height` and `width`.
    pub(super) fn bytes(height: usize, width: usize) -> usize {
        2 * (height * width.div_ceil(WORD) + width * height.div_ceil(WORD)) * size_of::<u64>()
    }

    /// The stops of the map whose rows of this `width` have these `exits`.
    pub(super) fn new(exits: &[u8], width: usize) -> Result<Self, TryReserveError> {
        let (north, south) =
            (Plane::of_columns(exits, width, North)?, Plane::of_columns(exits, width, South)?);
        Ok(Self {
            planes: [north, Plane::of_rows(exits, width, East)?, south, Plane::of_rows(exits, width, West)?],
        })
    }

    /// Takes in that `cell` now has these `exits`.
    pub(super) fn update(&mut self, cell: Cell, exits: u8) {
        for (plane, heading) in self.planes.iter_mut().zip([North, East, South, West]) {
            let (line, place) = line_and_place(cell, heading);
            let word = &mut plane.words[place / WORD * plane.lines + line];
            *word = *word & !(1 << (place % WORD)) | u64::from(is_stop(exits, heading)) << (place % WORD);
        }
    }

    /// The steps from `cell` to the next stop. The first step must be open; then there is a stop, at the latest at
    /// the edge of the map.
    #[inline(always)]
    pub(super) fn run(&self, cell: Cell, heading: Compass) -> usize {
        let (Plane { lines, words }, (line, place)) =
            (&self.planes[heading as usize / 2], line_and_place(cell, heading));
        let mut block = place / WORD;
        if matches!(heading, East | South) {
            let mut word = words[block * lines + line] & (!1 << (place % WORD));
            while word == 0 {
                block += 1;
                word = words[block * lines + line];
            }
            block * WORD + word.trailing_zeros() as usize - place
        } else {
            let mut word = words[block * lines + line] & !(!0 << (place % WORD));
            while word == 0 {
                block -= 1;
                word = words[block * lines + line];
            }
            place - (block * WORD + word.ilog2() as usize)
        }
    }
}

#[inline(always)]
fn line_and_place(cell: Cell, heading: Compass) -> (usize, usize) {
    if matches!(heading, East | West) { (cell.row(), cell.column()) } else { (cell.column(), cell.row()) }
}

// The two ways to fill a plane are inlined for each heading, and work on arrays of bytes, so that the compiler tests
// many cells at once.
impl Plane {
    fn empty(lines: usize, length: usize) -> Result<Self, TryReserveError> {
        let (mut words, len) = (Vec::new(), lines * length.div_ceil(WORD));
        words.try_reserve_exact(len)?;
        words.resize(len, 0);
        Ok(Self { lines, words })
    }

    #[inline(always)]
    fn of_rows(exits: &[u8], width: usize, heading: Compass) -> Result<Self, TryReserveError> {
        /// Multiplying by this gathers the low bits of eight bytes in the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut plane = Self::empty(exits.len() / width, width)?;
        let mut flags = vec![0; width.next_multiple_of(WORD)];
        for (row, exits) in exits.chunks_exact(width).enumerate() {
            flags.iter_mut().zip(exits).for_each(|(flag, &exits)| *flag = is_stop(exits, heading).into());
            for (block, eights) in flags.as_chunks::<8>().0.as_chunks::<8>().0.iter().enumerate() {
                let bytes = eights.map(|eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56) as u8);
                plane.words[block * plane.lines + row] = u64::from_le_bytes(bytes);
            }
        }
        Ok(plane)
    }

    #[inline(always)]
    fn of_columns(exits: &[u8], width: usize, heading: Compass) -> Result<Self, TryReserveError> {
        let mut plane = Self::empty(width, exits.len() / width)?;
        let mut bytes = vec![0_u8; width];
        for (band, eight_rows) in exits.chunks(8 * width).enumerate() {
            bytes.fill(0);
            for (row, exits) in eight_rows.chunks_exact(width).enumerate() {
                for (byte, &exits) in bytes.iter_mut().zip(exits) {
                    *byte |= if is_stop(exits, heading) { 1 << row } else { 0 };
                }
            }
            for (word, &byte) in plane.words[band / 8 * width..].iter_mut().zip(&bytes) {
                *word |= u64::from(byte) << (band % 8 * 8);
            }
        }
        Ok(plane)
    }
}
