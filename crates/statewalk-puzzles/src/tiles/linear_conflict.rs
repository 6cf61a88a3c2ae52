//! The Manhattan distance, plus the detours of tiles that block each other in their own row or column.

use std::sync::LazyLock;

use statewalk::Heuristic;

use super::manhattan::SLOTS;
use super::{MAX_SIDE, Manhattan, Packing, Position, Tiles};
use crate::direction::Direction;

/// A line's key has a digit for each cell: 0, or for a tile that belongs in the line, its place there from 1.
const BASE: usize = MAX_SIDE + 1;
const KEYS: usize = BASE.pow(MAX_SIDE as u32);

/// The extra moves of a line, by its key.
static DETOURS: LazyLock<[u8; KEYS]> = LazyLock::new(|| std::array::from_fn(detours));

/// Tiles cannot pass each other within a line. So all but a longest run that is in order must step out and back.
fn detours(key: usize) -> u8 {
    let places = (0..MAX_SIDE as u32).map(|cell| key / BASE.pow(cell) % BASE).filter(|&place| place != 0);
    let (mut tiles, mut longest_up_to) = (0, [0; BASE]);
    for place in places {
        tiles += 1;
        let run = longest_up_to[place - 1] + 1;
        longest_up_to[place..].iter_mut().for_each(|longest| *longest = run.max(*longest));
    }
    2 * (tiles - longest_up_to[MAX_SIDE])
}

/// [`Manhattan`], plus two moves for each tile that must leave its row or column to let others pass.
///
/// A row 3 2 1 that should read 1 2 3 adds 4: three pairs are in conflict, but one tile may stay. It is
/// consistent, estimates incrementally, and needs no time to build.
#[derive(Clone, Debug)]
pub struct LinearConflict {
    manhattan: Manhattan,
    rows: Lines,
    columns: Lines,
    detours: &'static [u8; KEYS],
}

impl LinearConflict {
    /// The estimate to the goal. It serves every puzzle with the size and goal of `tiles`.
    pub fn to_goal<W: Packing>(tiles: &Tiles<W>) -> Self {
        Self::to(tiles, tiles.goal, Manhattan::to_goal(tiles))
    }

    /// The estimate from the start of `tiles`, for searching backwards.
    pub fn from_start<W: Packing>(tiles: &Tiles<W>) -> Self {
        Self::to(tiles, tiles.start, Manhattan::from_start(tiles))
    }

    fn to<W: Packing>(tiles: &Tiles<W>, target: Position<W>, manhattan: Manhattan) -> Self {
        Self {
            manhattan,
            rows: Lines::new(target, (tiles.height, tiles.width), (tiles.width, 1)),
            columns: Lines::new(target, (tiles.width, 1), (tiles.height, tiles.width)),
            detours: &DETOURS,
        }
    }

    #[inline(always)]
    fn detours(&self, key: usize) -> u32 {
        self.detours.get(key).map_or(0, |&moves| moves.into())
    }
}

impl<W: Packing> Heuristic<Tiles<W>> for LinearConflict {
    fn estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> u32 {
        let detours = |lines: &Lines| -> u32 {
            (0..lines.count).map(|line| self.detours(lines.key(*position, line * lines.spacing))).sum()
        };
        self.manhattan.estimate(tiles, position) + detours(&self.rows) + detours(&self.columns)
    }

    /// A tile keeps its order in the line that it slides along. Of the lines across, only its own can change.
    #[inline(always)]
    fn estimate_child(
        &self,
        tiles: &Tiles<W>,
        parent: &Position<W>,
        parent_estimate: u32,
        direction: &Direction,
        child: &Position<W>,
    ) -> Option<u32> {
        let estimate = self.manhattan.estimate_child(tiles, parent, parent_estimate, direction, child)?;
        let (from, to) = (child.blank(), parent.blank());
        let tile = parent.tile(from);
        let lines =
            if matches!(direction, Direction::Up | Direction::Down) { &self.rows } else { &self.columns };
        let before = lines.key(*parent, lines.home_line[usize::from(tile) % SLOTS].into());
        let after = before + lines.term(tile, to) - lines.term(tile, from);
        Some(estimate + self.detours(after) - self.detours(before))
    }
}

/// All the rows, or all the columns.
#[derive(Clone, Debug)]
struct Lines {
    count: usize,
    /// In cells, from one line to the next.
    spacing: usize,
    len: usize,
    /// In cells, along a line.
    stride: usize,
    /// By tile: the first cell of the line that it belongs in.
    home_line: [u8; SLOTS],
    /// By tile, then by cell: what it adds to the key of that cell's line.
    terms: [[u16; SLOTS]; SLOTS],
}

impl Lines {
    fn new<W: Packing>(
        target: Position<W>,
        (count, spacing): (usize, usize),
        (len, stride): (usize, usize),
    ) -> Self {
        let (mut home_line, mut terms) = ([0; SLOTS], [[0; SLOTS]; SLOTS]);
        for first in (0..count).map(|line| line * spacing) {
            let tiles = (0..len).map(|place| (place, usize::from(target.tile(first + place * stride))));
            for (home, tile) in tiles.filter(|&(_, tile)| tile != 0) {
                home_line[tile] = first as u8;
                for place in 0..len {
                    terms[tile][first + place * stride] = ((home + 1) * BASE.pow(place as u32)) as u16;
                }
            }
        }
        Self { count, spacing, len, stride, home_line, terms }
    }

    #[inline(always)]
    fn term(&self, tile: u8, cell: usize) -> usize {
        self.terms[usize::from(tile) % SLOTS][cell % SLOTS].into()
    }

    /// The key of the line that begins on the cell `first`.
    #[inline(always)]
    fn key<W: Packing>(&self, position: Position<W>, first: usize) -> usize {
        let cells = (0..self.len).map(|place| first + place * self.stride);
        cells.map(|cell| self.term(position.tile(cell), cell)).sum()
    }
}
