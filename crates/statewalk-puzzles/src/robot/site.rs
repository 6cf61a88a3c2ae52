//! All that never changes while the robot works: the floor, and the numbers of its dirty cells.

use std::collections::TryReserveError;
use std::sync::OnceLock;

use super::compass::Compass;
use super::flood::Flood;
use super::floor::{Floor, Spot, Square};
use super::state::State;
use crate::board::Board;
use crate::cell::Cell;

/// The most distances that are stored for a floor with walls, at four bytes each.
const MAX_TABLE_LEN: usize = 4 << 20;

pub(super) struct Site {
    pub(super) floor: Floor,
    pub(super) origin: Spot,
    pub(super) compass: Compass,
    /// The dirty cells by number: those in reach in the compass's order, then the others in reading order.
    pub(super) dirt: Vec<Spot>,
    reachable_dirt: usize,
    /// For each 64 ranks of the compass, the number of their first dirt and a bit for each dirty one.
    numbering: Vec<(u32, u64)>,
    pub(super) start: State,
    distances: OnceLock<Vec<u32>>,
}

impl Site {
    pub(super) fn new(board: Board<Square>, origin: Cell) -> Result<Self, TryReserveError> {
        let (floor, origin) = (Floor::new(board), Spot::from(origin));
        let compass = Compass::new(&floor, origin)?;

        let mut dirt = Vec::new();
        dirt.try_reserve_exact(
            floor.board.cells().iter().filter(|&&square| square == Square::Dirty).count(),
        )?;
        dirt.extend(floor.squares().filter(|&(_, square)| square == Square::Dirty).map(|(spot, _)| spot));
        dirt.sort_unstable_by_key(|&spot| (compass.rank(&floor, spot).unwrap_or(usize::MAX), spot));

        let (mut numbering, mut reachable_dirt) = (vec![(0, 0_u64); floor.area().div_ceil(64)], 0);
        for rank in dirt.iter().map_while(|&spot| compass.rank(&floor, spot)) {
            let (first, bits) = &mut numbering[rank / 64];
            *first = reachable_dirt as u32 - bits.count_ones();
            *bits |= 1 << (rank % 64);
            reachable_dirt += 1;
        }
        let start = State::all_dirty(origin, dirt.len());
        Ok(Self {
            floor,
            origin,
            compass,
            dirt,
            reachable_dirt,
            numbering,
            start,
            distances: OnceLock::new(),
        })
    }

    /// The number of the dirt that `spot` has before any cleaning.
    #[inline]
    pub(super) fn dirt_number(&self, spot: Spot) -> Option<usize> {
        if self.floor.square(spot) != Square::Dirty {
            return None;
        }
        let Some(rank) = self.compass.rank(&self.floor, spot) else {
            return Some(self.reachable_dirt + self.dirt[self.reachable_dirt..].binary_search(&spot).ok()?);
        };
        let (first, bits) = self.numbering[rank / 64];
        Some((first + (bits & ((1 << (rank % 64)) - 1)).count_ones()) as usize)
    }

    #[inline]
    pub(super) fn is_dirty(&self, state: &State, spot: Spot) -> bool {
        self.dirt_number(spot).is_some_and(|number| state.has_dirt(number))
    }

    /// The dirt with the lowest number that is left in `state`.
    #[inline]
    pub(super) fn first_dirt(&self, state: &State) -> Option<Spot> {
        state.dirt_numbers().next().map(|number| self.dirt[number])
    }

    #[inline]
    pub(super) fn unreachable_dirt(&self) -> Option<Spot> {
        self.dirt.get(self.reachable_dirt).copied()
    }

    /// The distance from each cell to each dirt, or nothing where Manhattan distances stand in.
    #[inline]
    pub(super) fn dirt_distances(&self) -> &[u32] {
        self.distances.get_or_init(|| self.measure_distances())
    }

    fn measure_distances(&self) -> Vec<u32> {
        let (floor, count) = (&self.floor, self.dirt.len());
        let len = floor.area().saturating_mul(count);
        if floor.is_open || len == 0 || len > MAX_TABLE_LEN {
            return Vec::new();
        }
        // No route is as long as the area, so that stands for "out of reach".
        let (mut table, mut flood) = (vec![floor.area() as u32; len], Flood::default());
        for (number, &dirt) in self.dirt.iter().enumerate() {
            flood.restart(floor, dirt, None);
            while let Some((spot, distance)) = flood.next(floor) {
                table[floor.index(spot) * count + number] = distance;
            }
        }
        table
    }
}
