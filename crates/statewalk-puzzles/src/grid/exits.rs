//! The steps that the terrain allows from each cell, as a set of directions in one byte.

use super::compass::{Compass, STRAIGHT};
use super::terrain::Terrain;
use crate::board::Board;
use crate::cell::Cell;

/// Works on whole rows, one direction at a time, so that the compiler can compare many cells at once.
pub(super) fn fill_exits(exits: &mut [u8], terrain: &Board<Terrain>) {
    let width = terrain.width();
    let edge = vec![Terrain::Blocked; width];
    // The rows above, at and below the one in hand, with a blocked cell at either end.
    let mut window = [(); 3].map(|()| vec![Terrain::Blocked; width + 2]);
    window[2][1..=width].copy_from_slice(&terrain.cells()[..width]);
    for (exits, below) in exits.chunks_exact_mut(width).zip(terrain.rows().skip(1).chain([&edge[..]])) {
        window.rotate_left(1);
        window[2][1..=width].copy_from_slice(below);
        let kinds = &window[1][1..];
        for direction in Compass::ALL {
            let ((down, right), bit) = (direction.offset(), direction.bit());
            let neighbours = &window[(1 + down) as usize][(1 + right) as usize..];
            for ((alike, kind), neighbour) in exits.iter_mut().zip(kinds).zip(neighbours) {
                *alike |= if kind == neighbour { bit } else { 0 };
            }
        }
        for (alike, &kind) in exits.iter_mut().zip(kinds) {
            *alike = open(kind, *alike);
        }
    }
}

/// The exits of one cell, or `None` off the board.
pub(super) fn exits_of(cell: Cell, terrain: &Board<Terrain>) -> Option<u8> {
    let kind = terrain.get(cell)?;
    let alike =
        Compass::ALL.into_iter().filter(|&direction| terrain.get(beside(cell, direction)) == Some(kind));
    Some(open(*kind, alike.map(Compass::bit).sum()))
}

/// The neighbour of `cell`, which may be off the board.
pub(super) fn beside(cell: Cell, direction: Compass) -> Cell {
    let (down, right) = direction.offset();
    Cell::new(cell.row().wrapping_add_signed(down.into()), cell.column().wrapping_add_signed(right.into()))
}

/// The exits of a cell of this `kind`, given the directions in which its neighbours are `alike`.
#[inline(always)]
fn open(kind: Terrain, alike: u8) -> u8 {
    // A diagonal needs the directions on both its sides.
    let allowed = STRAIGHT | (alike.rotate_left(1) & alike.rotate_right(1));
    alike & if kind == Terrain::Blocked { 0 } else { allowed }
}
