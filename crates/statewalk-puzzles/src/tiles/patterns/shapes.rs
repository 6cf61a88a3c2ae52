//! The moves of a group of tiles on a board whose other tiles move for nothing.
//!
//! The blank then roams freely in its region: the cells that the group does not wall off from it. A *shape*
//! is the set of the group's cells together with that region. A move changes the shape and the tiles' order
//! independently, so two small tables give every move of millions of states.

use std::sync::Arc;

use super::ranking::{MAX_TILES, Order, Ranks, cells_in, orders, sets};

/// The cell of the members that a small group lacks. It is off every board, and [`Ranks`] ignores it.
pub(super) const NOWHERE: u8 = 27;

/// The *placements* of any group with a given number of tiles: each order with each shape, numbered from 0. Most
/// moves keep the order, so the shapes count fastest. Clones share the lists.
#[derive(Clone)]
pub(super) struct Shapes {
    ranks: Arc<Ranks>,
    /// By the rank of a set.
    sets: Arc<[Set]>,
    /// By shape, and one more: where its moves begin.
    first_move: Arc<[u32]>,
    moves: Arc<[Move]>,
    /// By shape: the group's cells and the blank's region, with a bit for each cell.
    pub(super) outlines: Arc<[(u32, u32)]>,
    /// By the rank of an order, the slot that a tile leaves and the slot that it takes: the rank of the order after.
    orders: Arc<[[u16; 64]]>,
    pub(super) tiles: usize,
    count: u32,
}

/// A shape and the rank of an order.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) shape: u32,
    pub(super) order: u16,
}

/// The shapes of one set of cells, which have consecutive numbers. It fills half a cache line.
#[repr(align(32))]
struct Set {
    first_shape: u32,
    /// By cell: its slot if it is in the set, and otherwise the number of its region.
    labels: [u8; NOWHERE as usize + 1],
}

impl Set {
    #[inline(always)]
    fn label(&self, cell: u8) -> u8 {
        self.labels[usize::from(cell.min(NOWHERE))]
    }
}

/// The shape that a move leads to, above six bits for the slots that its tile leaves and takes.
#[derive(Clone, Copy)]
struct Move(u32);

impl Shapes {
    pub(super) fn new(height: usize, width: usize, tiles: usize) -> Self {
        let (frame, ranks) = (Frame::new(height, width), Ranks::new(tiles, height * width));
        let (mut all_sets, mut outlines) = (Vec::new(), Vec::new());
        for cells in sets(tiles, height * width) {
            let mut set = Set { first_shape: outlines.len() as u32, labels: Default::default() };
            cells_in(cells).zip(0..).for_each(|(cell, slot)| set.labels[cell] = slot);
            for (region, number) in frame.regions(cells).zip(0..) {
                cells_in(region).for_each(|cell| set.labels[cell] = number);
                outlines.push((cells, region));
            }
            all_sets.push(set);
        }
        let (mut first_move, mut moves) = (vec![0], Vec::new());
        for &(cells, region) in &outlines {
            for (from, slot) in cells_in(cells).zip(0..) {
                for to in cells_in(frame.neighbours(1 << from) & region) {
                    let after = &all_sets[ranks.of_set(cells ^ (1 << from) ^ (1 << to))];
                    let shape = after.first_shape + u32::from(after.labels[from]);
                    moves.push(Move(shape << 6 | slot << 3 | u32::from(after.labels[to])));
                }
            }
            first_move.push(moves.len() as u32);
        }
        Self {
            sets: all_sets.into(),
            first_move: first_move.into(),
            moves: moves.into(),
            orders: orders(tiles).map(|order| reorderings(order, tiles, &ranks)).collect(),
            ranks: ranks.into(),
            tiles,
            count: outlines.len() as u32,
            outlines: outlines.into(),
        }
    }

    pub(super) fn placements(&self) -> usize {
        self.orders.len() * self.count as usize
    }

    /// The placement with the group's members on `cells`. It is meaningless if two share a cell.
    #[inline(always)]
    pub(super) fn place(&self, cells: [u8; MAX_TILES], blank: u8) -> Option<Placement> {
        let set = self.sets.get(self.ranks.of_set(cells.iter().fold(0, |set, &cell| set | 1 << cell)))?;
        let order = self.ranks.of_order(std::array::from_fn(|member| set.label(cells[member])));
        Some(Placement { shape: set.first_shape + u32::from(set.label(blank)), order })
    }

    #[inline(always)]
    pub(super) fn number(&self, Placement { shape, order }: Placement) -> usize {
        (u32::from(order) * self.count + shape) as usize
    }

    /// The placement after each move.
    #[inline(always)]
    pub(super) fn moves(&self, placement: u32) -> impl Iterator<Item = u32> {
        let count = self.count;
        let (shape, reordered) = ((placement % count) as usize, &self.orders[(placement / count) as usize]);
        let moves = &self.moves[self.first_move[shape] as usize..self.first_move[shape + 1] as usize];
        moves.iter().map(move |&Move(bits)| u32::from(reordered[bits as usize % 64]) * count + (bits >> 6))
    }
}

/// What `order` becomes when the tile in each slot takes each other slot.
fn reorderings(order: Order, tiles: usize, ranks: &Ranks) -> [u16; 64] {
    let mut reordered = [0; 64];
    for (from, to) in (0..tiles as u8).flat_map(|from| (0..tiles as u8).map(move |to| (from, to))) {
        let mut after = order;
        for slot in &mut after[..tiles] {
            let among_others = *slot - u8::from(*slot > from);
            *slot = if *slot == from { to } else { among_others + u8::from(among_others >= to) };
        }
        reordered[usize::from(from << 3 | to)] = ranks.of_order(after);
    }
    reordered
}

/// The board's edges, for working on sets of cells.
struct Frame {
    width: usize,
    all: u32,
    left_edge: u32,
}

impl Frame {
    fn new(height: usize, width: usize) -> Self {
        let left_edge = (0..height).map(|row| 1 << (row * width)).sum();
        Self { width, all: (1 << (height * width)) - 1, left_edge }
    }

    fn neighbours(&self, set: u32) -> u32 {
        let sideways = (set & !self.left_edge) >> 1 | (set << 1 & !self.left_edge);
        (sideways | set >> self.width | set << self.width) & self.all
    }

    /// The connected parts of what `walls` leaves free.
    fn regions(&self, walls: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !walls;
        std::iter::from_fn(move || {
            let (mut region, mut rim) = (0, 1 << cells_in(free).next()?);
            while rim != 0 {
                (region, free) = (region | rim, free & !rim);
                rim = self.neighbours(rim) & free;
            }
            Some(region)
        })
    }
}
