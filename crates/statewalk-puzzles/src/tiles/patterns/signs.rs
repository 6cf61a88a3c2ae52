//! Whether a move takes a group nearer home or further, on boards of up to 16 cells.
//!
//! It is always one or the other, by one move, so a search that knows the parent's entry needs one bit of the child's.
//! The bits are indexed by the cells of the group's tiles as they are, four bits each, which a move changes by one XOR.
//! Ranking them, as the table itself does, would take longer than all the rest of an expansion.

use std::sync::Arc;

use statewalk::Limits;
use statewalk::table::Abstraction;

use super::abstraction::{Group, Placements};
use super::ranking::{cells_in, orders};
use super::shapes::Placement;
use super::view::{Table, View, Whereabouts};
use crate::tiles::manhattan::SLOTS;

const CELL_BITS: usize = 4;
const CELLS: usize = 1 << CELL_BITS;
/// In a [`Reading`], the groups' bits lie above the cells of 15 tiles.
const FIRST_FLAG: usize = 60;

/// A byte for each way to put a group's tiles, with a bit for each place of the blank. Clones share them.
///
/// The bit is the second lowest of a sum: the entry, and the tiles' rows and columns. A move changes both parts by one,
/// so it flips the bit exactly if they change the same way.
#[derive(Clone)]
pub(super) struct Signs {
    bytes: Arc<Vec<u8>>,
    /// By cell: which bit stands for the blank there. Two neighbours share one, since the blank moves between them freely.
    dominoes: [u8; CELLS],
    views: Vec<Roles>,
}

/// What one [`View`] makes of each cell and each tile.
#[derive(Clone)]
struct Roles {
    cells: [u8; CELLS],
    tiles: [Role; CELLS],
}

/// Where a tile and its group are, in a [`Reading`] and in the bytes.
#[derive(Clone, Copy, Default)]
struct Role {
    tile_shift: u8,
    group_shift: u8,
    flag_shift: u8,
    group_mask: u32,
    first_byte: u32,
}

/// A position in one view: the cell of each tile, group by group, and the bit of each group.
pub(super) type Reading = u64;

impl Signs {
    /// `None` for a larger board, or if they do not fit beside the `table`.
    pub(super) fn new(
        (height, width): (usize, usize),
        placements: &Placements,
        table: &Table,
        views: &[View],
        limits: &Limits,
    ) -> Option<Self> {
        let len_of = |group: &Group| 1 << (CELL_BITS * group.shapes.tiles);
        let len = placements.groups.iter().map(len_of).sum();
        if height * width > CELLS || !limits.allows_bytes(len + placements.ranking().len()) {
            return None;
        }
        // Cells are paired along a line that snakes through the rows.
        let along = |row: usize, column| {
            row * width + if row.is_multiple_of(2) { column } else { width - 1 - column }
        };
        let dominoes = std::array::from_fn(|cell| (along(cell / width, cell % width) / 2 % 8) as u8);
        let mut bytes = vec![0; len];
        let no_roles = |view: &View| Roles {
            cells: std::array::from_fn(|cell| view.cell(cell) % CELLS as u8),
            tiles: Default::default(),
        };
        let mut roles: Vec<_> = views.iter().map(no_roles).collect();
        let (mut first_byte, mut group_shift) = (0, 0);
        for (number, group) in placements.groups.iter().enumerate() {
            fill(&mut bytes[first_byte..][..len_of(group)], group, table, width, &dominoes);
            for (view, roles) in views.iter().zip(&mut roles) {
                for (member, &tile) in view.tiles_of(number).iter().enumerate() {
                    roles.tiles[usize::from(tile)] = Role {
                        tile_shift: (group_shift + CELL_BITS * member) as u8,
                        group_shift: group_shift as u8,
                        flag_shift: (FIRST_FLAG + number) as u8,
                        group_mask: len_of(group) as u32 - 1,
                        first_byte: first_byte as u32,
                    };
                }
            }
            (first_byte, group_shift) =
                (first_byte + len_of(group), group_shift + CELL_BITS * group.shapes.tiles);
        }
        Some(Self { bytes: Arc::new(bytes), dominoes, views: roles })
    }

    /// How the `view` with this number reads a position of so many `cells`.
    pub(super) fn read(&self, view: usize, whereabouts: &Whereabouts, cells: usize) -> Option<Reading> {
        let roles = self.views.get(view)?;
        let cell_of = |tile: usize| roles.cells[usize::from(whereabouts.cell(tile as u8)) % CELLS];
        let tiles = || roles.tiles.iter().enumerate().take(cells).skip(1);
        let placed = tiles().map(|(tile, role)| u64::from(cell_of(tile)) << role.tile_shift).sum();
        tiles().try_fold(placed, |reading, (_, role)| {
            Some(reading | self.bit(role, placed, cell_of(0).into())? << role.flag_shift)
        })
    }

    /// The reading once `tile` has slid to the cell `to`, and what that adds to the moves.
    #[inline(always)]
    pub(super) fn slide(&self, view: usize, before: Reading, tile: u8, to: usize) -> Option<(Reading, i32)> {
        let roles = self.views.get(view)?;
        let role = &roles.tiles[usize::from(tile) % CELLS];
        let (from, to) = ((before >> role.tile_shift) % CELLS as u64, u64::from(roles.cells[to % CELLS]));
        let moved = before ^ (from ^ to) << role.tile_shift;
        let flips = (self.bit(role, moved, from)? ^ before >> role.flag_shift) & 1;
        let is_nearer = flips ^ u64::from(from < to);
        Some((moved ^ flips << role.flag_shift, 1 - 2 * is_nearer as i32))
    }

    #[inline(always)]
    fn bit(&self, role: &Role, reading: Reading, blank: u64) -> Option<u64> {
        let index = role.first_byte + ((reading >> role.group_shift) as u32 & role.group_mask);
        Some(u64::from(*self.bytes.get(index as usize)?) >> self.dominoes[blank as usize % CELLS] & 1)
    }
}

fn fill(
    bytes: &mut [u8],
    Group { shapes, first_state }: &Group,
    table: &Table,
    width: usize,
    dominoes: &[u8; CELLS],
) {
    let orders: Vec<_> = orders(shapes.tiles).collect();
    for (&(set, region), shape) in shapes.outlines.iter().zip(0..) {
        let mut slots = [0; SLOTS];
        cells_in(set).enumerate().for_each(|(slot, cell)| slots[slot] = cell);
        let rows_and_columns: usize = cells_in(set).map(|cell| cell / width + cell % width).sum();
        let blanks = cells_in(region).fold(0, |blanks, cell| blanks | 1 << dominoes[cell]);
        for (members, order) in orders.iter().zip(0..) {
            let moves = table.at(first_state + shapes.number(Placement { shape, order })).unwrap_or(0);
            // The members that a small group lacks fall beyond the mask.
            let index = members
                .iter()
                .rev()
                .fold(0, |index, &slot| index << CELL_BITS | slots[usize::from(slot) % SLOTS]);
            bytes[index & (bytes.len() - 1)] |=
                blanks * ((usize::from(moves) + rows_and_columns) >> 1 & 1) as u8;
        }
    }
}
