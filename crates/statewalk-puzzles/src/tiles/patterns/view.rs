//! Looks a position up in the tables, as it is or in a mirror.

use std::ops::Range;
use std::sync::Arc;

use statewalk::table::DistanceTable;

use super::abstraction::{Group, Placements};
use super::ranking::MAX_TILES;
use super::shapes::{NOWHERE, Placement};
use crate::direction::Direction;
use crate::tiles::manhattan::SLOTS;
use crate::tiles::{Packing, Position, Tiles};

pub(super) type Table = DistanceTable<Range<usize>>;

/// The table, and the second lowest bit of each entry.
///
/// A move takes a group exactly one nearer or one further, and those two numbers differ in that bit. So a search that
/// knows the parent's entry needs only the bits, which are small enough to stay in the processor's cache.
#[derive(Clone)]
pub(super) struct Distances {
    pub(super) table: Table,
    second_bits: Arc<[u8]>,
}

impl Distances {
    pub(super) fn new(table: Table, len: usize) -> Self {
        let bit = |index| table.at(index).map_or(0, |moves| moves >> 1 & 1);
        let byte = |byte| (0..8).fold(0, |bits, place| bits | bit(8 * byte + place) << place);
        Self { second_bits: (0..len.div_ceil(8)).map(byte).collect(), table }
    }

    /// Whether the entry at `index` is below a neighbour's, which holds `moves` but for a multiple of 4.
    #[inline(always)]
    fn is_nearer(&self, index: usize, moves: u32) -> Option<bool> {
        let bit = u32::from(*self.second_bits.get(index / 8)?) >> (index % 8);
        Some((bit ^ moves.wrapping_add(1) >> 1) & 1 == 1)
    }
}

/// Fills up a small group. No board has this tile, so it lies [`NOWHERE`].
const NO_TILE: u8 = SLOTS as u8 - 1;

/// The cell of each tile.
pub(super) struct Whereabouts([u8; SLOTS]);

impl Whereabouts {
    #[inline(always)]
    pub(super) fn of<W: Packing>(position: Position<W>, cells: usize) -> Self {
        let mut whereabouts = Self([NOWHERE; SLOTS]);
        for cell in 0..cells {
            whereabouts.0[usize::from(position.tile(cell)) % SLOTS] = cell as u8;
        }
        whereabouts
    }
}

/// A group's placement, above the two lowest bits of the moves that it needs.
#[derive(Clone, Copy)]
pub(super) struct Reading(pub(super) u32);

impl Reading {
    #[inline(always)]
    fn new(Placement { shape, order }: Placement, moves: u32) -> Self {
        Self(shape << 12 | u32::from(order) << 2 | moves & 3)
    }

    #[inline(always)]
    fn placement(self) -> Placement {
        Placement { shape: self.0 >> 12, order: (self.0 >> 2 & 0x3ff) as u16 }
    }
}

/// How a square board can be reflected, or not.
#[derive(Clone, Copy)]
pub(super) enum Mirror {
    None,
    MainDiagonal,
    OtherDiagonal,
}

impl Mirror {
    pub(super) fn cell(self, cell: usize, side: usize) -> usize {
        let transposed = cell % side * side + cell / side;
        match self {
            Self::None => cell,
            Self::MainDiagonal => transposed,
            Self::OtherDiagonal => side * side - 1 - transposed,
        }
    }

    /// What each of [`Direction::ALL`] becomes.
    fn directions(self) -> [Direction; 4] {
        use Direction::{Down, Left, Right, Up};
        match self {
            Self::None => [Up, Down, Left, Right],
            Self::MainDiagonal => [Left, Right, Up, Down],
            Self::OtherDiagonal => [Right, Left, Down, Up],
        }
    }
}

/// A way to look at the board under which the goal stays the goal, once the tiles are renamed.
#[derive(Clone)]
pub(super) struct View {
    /// Where each cell appears.
    cells: [u8; SLOTS],
    directions: [Direction; 4],
    /// Each group, with the tiles that stand for its members.
    groups: Vec<(Group, [u8; MAX_TILES])>,
    /// By tile: its group, and which member it is.
    roles: [(u8, u8); SLOTS],
}

impl View {
    /// `homes` lists the home cells of each group. `mirror` must keep the blank's home.
    pub(super) fn new<W: Packing>(
        tiles: &Tiles<W>,
        placements: &Placements,
        homes: &[Vec<u8>],
        mirror: Mirror,
    ) -> Self {
        let groups = placements.groups.iter().map(|group| (group.clone(), [NO_TILE; MAX_TILES])).collect();
        let mut view =
            Self { cells: [NOWHERE; SLOTS], directions: mirror.directions(), groups, roles: [(0, 0); SLOTS] };
        (0..tiles.height * tiles.width)
            .for_each(|cell| view.cells[cell] = mirror.cell(cell, tiles.width) as u8);
        for (group, homes) in homes.iter().enumerate() {
            for (member, &home) in homes.iter().enumerate() {
                let tile = tiles.goal.tile(mirror.cell(home.into(), tiles.width));
                view.groups[group].1[member] = tile;
                view.roles[usize::from(tile)] = (group as u8, member as u8);
            }
        }
        view
    }

    pub(super) fn groups(&self) -> Range<usize> {
        0..self.groups.len()
    }

    #[inline(always)]
    pub(super) fn group_of(&self, tile: u8) -> usize {
        self.roles[usize::from(tile) % SLOTS].0.into()
    }

    /// The reading of `group` and the moves that it needs, or `None` if it cannot get home.
    #[inline(always)]
    pub(super) fn read(
        &self,
        distances: &Distances,
        group: usize,
        whereabouts: &Whereabouts,
    ) -> Option<(Reading, u32)> {
        let (Group { shapes, first_state }, tiles) = self.groups.get(group)?;
        let cell_of = |tile: u8| self.cells[usize::from(whereabouts.0[usize::from(tile) % SLOTS]) % SLOTS];
        let placement = shapes.place(std::array::from_fn(|member| cell_of(tiles[member])), cell_of(0))?;
        let moves = distances.table.at(first_state + shapes.number(placement))?.into();
        Some((Reading::new(placement, moves), moves))
    }

    /// The reading of the group of `tile` once the blank has gone in `direction` to its cell, and what that adds to the
    /// moves. For every other group the blank stays within its region, so nothing changes.
    #[inline(always)]
    pub(super) fn slide(
        &self,
        distances: &Distances,
        before: Reading,
        tile: u8,
        direction: Direction,
    ) -> Option<(Reading, i32)> {
        let (group, member) = self.roles[usize::from(tile) % SLOTS];
        let (Group { shapes, first_state }, _) = self.groups.get(usize::from(group))?;
        let placement =
            shapes.slide(before.placement(), member.into(), self.directions[direction as usize])?;
        let change =
            1 - 2 * i32::from(distances.is_nearer(first_state + shapes.number(placement), before.0)?);
        Some((Reading::new(placement, before.0.wrapping_add_signed(change)), change))
    }
}
