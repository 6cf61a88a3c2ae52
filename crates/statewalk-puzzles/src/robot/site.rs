//! All that never changes while the robot works: the floor, and the numbers of its dirty cells.

use std::collections::TryReserveError;
use std::sync::OnceLock;

use super::compass::Compass;
use super::floor::{Floor, Spot};
use super::spanning_tree::DirtDistances;
use super::{Square, State};
use crate::board::Board;
use crate::cell::Cell;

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
    pub(super) distances: OnceLock<DirtDistances>,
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
}
