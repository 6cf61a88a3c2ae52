//! A map: its terrain and costs, and what is derived from them, kept in step through edits.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::compass::Compass;
use super::exits::{beside, exits_of, fill_exits};
use super::stops::Stops;
use super::terrain::Terrain;
use crate::board::Board;
use crate::cell::Cell;
use crate::error::PuzzleError;
use crate::random::{scatter, seeded};

/// The highest cost of a cell, which is the highest that a map's text can hold.
const MAX_COST: u8 = 9;

/// Terrain, prepared once for any number of queries. Clones share it, and so does each [`Grid`](super::Grid).
///
/// An edit takes constant time. If the map is shared, the edit first copies it, so a query keeps the map as it was.
///
/// ```
/// use statewalk::prelude::*;
/// use statewalk_puzzles::grid::{Grid, Map, Terrain};
/// use statewalk_puzzles::{Board, Cell};
///
/// let mut map = Map::new(Board::from_fn(2, 3, |_| Terrain::Ground)?);
/// map.set_terrain(Cell::new(0, 1), Terrain::Blocked)?;
/// map.set_ground(Cell::new(1, 1), 5)?;
/// let grid = Grid::new(&map, Cell::new(0, 0), Cell::new(0, 2))?;
/// assert_eq!(AStar::new(Grid::octile).solve(&grid)?.cost(), Some(8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Map {
    terrain: Arc<Board<Terrain>>,
    /// For each cell, a bit for each direction that is open.
    pub(super) exits: Arc<[u8]>,
    /// The cost of entering each cell. It is empty until one costs more than 1.
    costs: Arc<[u8]>,
    /// How many cells cost more than 1.
    dear_cells: usize,
    /// Made by the first jump point search. After a change of terrain, no weak pointer leads here any more, which
    /// tells a search that what it remembers of the map is out of date.
    pub(super) stops: Arc<OnceLock<Stops>>,
}

impl Map {
    /// The map of `terrain`, on which each cell costs 1 to enter.
    pub fn new(terrain: Board<Terrain>) -> Self {
        Self::with_costs(terrain, Arc::default())
    }

    /// `costs` is empty, or has a cost for each cell, which is above 1 only for ground.
    pub(super) fn with_costs(terrain: Board<Terrain>, costs: Arc<[u8]>) -> Self {
        let mut exits: Arc<[u8]> = std::iter::repeat_n(0, terrain.cells().len()).collect();
        fill_exits(Arc::make_mut(&mut exits), &terrain);
        let dear_cells = costs.iter().filter(|&&cost| cost > 1).count();
        Self { exits, terrain: Arc::new(terrain), costs, dear_cells, stops: Arc::default() }
    }

    /// Ground on which `density` of the cells are blocked, but never the top left or the bottom right one.
    /// A seed always gives the same map.
    ///
    /// # Errors
    /// If a side is 0 or too long, or the density is not from 0 to 1.
    pub fn generate(height: usize, width: usize, density: f64, seed: u64) -> Result<Self, PuzzleError> {
        let is_corner = |cell: Cell| cell == Cell::new(0, 0) || cell == Cell::new(height - 1, width - 1);
        let blocked = scatter((height, width), density, &mut seeded(seed), is_corner)?;
        let terrain =
            blocked.cells().iter().map(|&blocked| if blocked { Terrain::Blocked } else { Terrain::Ground });
        Board::new(height, width, terrain.collect()).map(Self::new)
    }

    /// What covers each cell.
    pub fn terrain(&self) -> &Board<Terrain> {
        &self.terrain
    }

    /// The cost of a straight step into `cell`, or `None` if it is blocked or off the map.
    pub fn cost(&self, cell: Cell) -> Option<u8> {
        let is_open = *self.terrain.get(cell)? != Terrain::Blocked;
        is_open.then(|| self.costs().map_or(1, |costs| costs[self.index(cell)]))
    }

    /// Whether any cell costs more than 1.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.dear_cells > 0
    }

    /// Covers `cell` with `terrain`, and takes away any cost above 1.
    ///
    /// # Errors
    /// If the cell is off the map.
    pub fn set_terrain(&mut self, cell: Cell, terrain: Terrain) -> Result<(), PuzzleError> {
        self.set(cell, terrain, 1)
    }

    /// Makes `cell` ground that costs `cost` to enter, or √2 times that by a diagonal.
    ///
    /// # Errors
    /// If the cell is off the map, or the cost is not from 1 to 9.
    pub fn set_ground(&mut self, cell: Cell, cost: u8) -> Result<(), PuzzleError> {
        if !(1..=MAX_COST).contains(&cost) {
            return Err(PuzzleError::CostOutOfRange { cost, highest: MAX_COST });
        }
        self.set(cell, Terrain::Ground, cost)
    }

    /// The cost of each cell in reading order, unless all are 1.
    #[inline(always)]
    pub(super) fn costs(&self) -> Option<&[u8]> {
        self.has_costs().then(|| &*self.costs)
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row() * self.terrain.width() + cell.column()
    }

    fn set(&mut self, cell: Cell, terrain: Terrain, cost: u8) -> Result<(), PuzzleError> {
        let old_terrain = *self.terrain.get(cell).ok_or(PuzzleError::OffBoard(cell))?;
        let (index, old_cost) = (self.index(cell), self.cost(cell).unwrap_or(1));
        if cost != old_cost {
            if self.costs.is_empty() {
                self.costs = std::iter::repeat_n(1, self.exits.len()).collect();
            }
            Arc::make_mut(&mut self.costs)[index] = cost;
            self.dear_cells = self.dear_cells + usize::from(cost > 1) - usize::from(old_cost > 1);
        }
        if terrain != old_terrain {
            Arc::make_mut(&mut self.terrain).cells_mut()[index] = terrain;
            self.update_around(cell);
        }
        Ok(())
    }

    /// A cell's terrain bears on its own exits and its neighbours', and on no others.
    fn update_around(&mut self, changed: Cell) {
        let (exits, mut stops) = (Arc::make_mut(&mut self.exits), Arc::make_mut(&mut self.stops).get_mut());
        for cell in Compass::ALL.map(|direction| beside(changed, direction)).into_iter().chain([changed]) {
            let Some(open) = exits_of(cell, &self.terrain) else { continue };
            exits[cell.row() * self.terrain.width() + cell.column()] = open;
            stops.iter_mut().for_each(|stops| stops.update(cell, open));
        }
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.terrain == other.terrain && self.costs() == other.costs()
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map").field("terrain", &self.terrain).field("costs", &self.costs()).finish()
    }
}
