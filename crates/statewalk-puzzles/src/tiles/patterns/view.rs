//! Looks a position up in the tables, as it is or in a mirror.

use std::ops::Range;

use statewalk::table::DistanceTable;

use super::abstraction::{Group, Placements};
use super::ranking::MAX_TILES;
use super::shapes::NOWHERE;
use crate::tiles::manhattan::SLOTS;
use crate::tiles::{Packing, Position, Tiles};

pub(super) type Table = DistanceTable<Range<usize>>;

/// Fills up a small group. No board has this tile, so it lies [`NOWHERE`].
const NO_TILE: u8 = SLOTS as u8 - 1;

/// The cell of each tile.
#[derive(Clone, Copy)]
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

    #[inline(always)]
    pub(super) fn cell(&self, tile: u8) -> u8 {
        self.0[usize::from(tile) % SLOTS]
    }

    #[inline(always)]
    pub(super) fn after_sliding(mut self, tile: u8) -> Self {
        self.0.swap(0, usize::from(tile) % SLOTS);
        self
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
}

/// A way to look at the board under which the goal stays the goal, once the tiles are renamed.
#[derive(Clone)]
pub(super) struct View {
    /// Where each cell appears.
    cells: [u8; SLOTS],
    /// Each group, with the tiles that stand for its members.
    groups: Vec<(Group, [u8; MAX_TILES])>,
    /// By tile.
    group_of: [u8; SLOTS],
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
        let mut view = Self { cells: [NOWHERE; SLOTS], groups, group_of: [0; SLOTS] };
        (0..tiles.height * tiles.width)
            .for_each(|cell| view.cells[cell] = mirror.cell(cell, tiles.width) as u8);
        for (group, homes) in homes.iter().enumerate() {
            for (member, &home) in homes.iter().enumerate() {
                let tile = tiles.goal.tile(mirror.cell(home.into(), tiles.width));
                view.groups[group].1[member] = tile;
                view.group_of[usize::from(tile)] = group as u8;
            }
        }
        view
    }

    pub(super) fn groups(&self) -> Range<usize> {
        0..self.groups.len()
    }

    #[inline(always)]
    pub(super) fn group_of(&self, tile: u8) -> usize {
        self.group_of[usize::from(tile) % SLOTS].into()
    }

    /// The tiles that stand for the members of `group`.
    pub(super) fn tiles_of(&self, group: usize) -> &[u8] {
        let (Group { shapes, .. }, tiles) = &self.groups[group];
        &tiles[..shapes.tiles]
    }

    /// Where `cell` appears.
    #[inline(always)]
    pub(super) fn cell(&self, cell: usize) -> u8 {
        self.cells[cell % SLOTS]
    }

    /// The moves that `group` needs, or `None` if it cannot get home.
    #[inline(always)]
    pub(super) fn moves(&self, table: &Table, group: usize, whereabouts: &Whereabouts) -> Option<u32> {
        let (Group { shapes, first_state }, tiles) = self.groups.get(group)?;
        let cell_of = |tile: u8| self.cell(whereabouts.cell(tile).into());
        let placement = shapes.place(std::array::from_fn(|member| cell_of(tiles[member])), cell_of(0))?;
        table.at(first_state + shapes.number(placement)).map(u32::from)
    }
}
