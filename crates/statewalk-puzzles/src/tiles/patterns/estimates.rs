//! The tables as a heuristic: from a position alone, from its parent's estimate, and from its parent's readings.

use statewalk::Heuristic;
use statewalk::heuristic::Carrying;

use super::Patterns;
use super::view::{Reading, View, Whereabouts};
use crate::direction::Direction;
use crate::tiles::packing::Fields;
use crate::tiles::{Packing, Position, Tiles};

/// The [`Reading`] of each group in one view, and the moves that they need. It is public only as what [`Patterns`]
/// carries.
#[derive(Clone, Copy, Debug)]
pub struct Readings<W: Packing> {
    groups: <W as Fields>::WordPerGroup,
    sum: u32,
}

impl<W: Packing> Readings<W> {
    /// For a view or a puzzle that is not there. No group has such a reading, so it never slides.
    fn none() -> Self {
        let mut groups = W::WordPerGroup::default();
        groups.as_mut().fill(u32::MAX);
        Self { groups, sum: 0 }
    }
}

impl Patterns {
    #[inline(always)]
    fn read<W: Packing>(&self, view: &View, whereabouts: &Whereabouts) -> Option<Readings<W>> {
        let mut readings = Readings::<W>::none();
        for (group, word) in view.groups().zip(readings.groups.as_mut()) {
            let (reading, moves) = view.read(&self.distances, group, whereabouts)?;
            (*word, readings.sum) = (reading.0, readings.sum + moves);
        }
        Some(readings)
    }

    #[inline(always)]
    fn slide<W: Packing>(
        &self,
        view: &View,
        before: &Readings<W>,
        tile: u8,
        direction: Direction,
    ) -> Readings<W> {
        let (group, mut groups) = (view.group_of(tile), before.groups);
        let old = Reading(before.groups.as_ref().get(group).copied().unwrap_or(u32::MAX));
        let (new, change) = view.slide(&self.distances, old, tile, direction).unwrap_or((old, 0));
        // Each word is chosen, and none is indexed, so that they can stay in registers.
        for (other, word) in groups.as_mut().iter_mut().enumerate() {
            *word = std::hint::select_unpredictable(other == group, new.0, *word);
        }
        Readings { groups, sum: before.sum.wrapping_add_signed(change) }
    }

    /// What sliding `tile` adds to the sum of `view`.
    #[inline(always)]
    fn change(&self, view: &View, before: &Whereabouts, tile: u8, direction: Direction) -> Option<i32> {
        let (old, _) = view.read(&self.distances, view.group_of(tile), before)?;
        Some(view.slide(&self.distances, old, tile, direction)?.1)
    }
}

impl<W: Packing> Heuristic<Tiles<W>> for Patterns {
    #[inline]
    fn estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> u32 {
        self.try_estimate(tiles, position).unwrap_or(0)
    }

    #[inline]
    fn try_estimate(&self, tiles: &Tiles<W>, position: &Position<W>) -> Option<u32> {
        Some(self.estimate_with_data(tiles, position)?.0)
    }

    #[inline]
    fn estimate_child(
        &self,
        tiles: &Tiles<W>,
        parent: &Position<W>,
        parent_estimate: u32,
        &direction: &Direction,
        child: &Position<W>,
    ) -> Option<u32> {
        if !self.serves(tiles) {
            return Some(0);
        }
        let (before, tile) =
            (Whereabouts::of(*parent, tiles.height * tiles.width), child.tile(parent.blank()));
        let change = self.change(&self.direct, &before, tile, direction)?;
        match &self.reflected {
            // Only where the two sums part ways does it matter which was the larger.
            Some(view) if self.change(view, &before, tile, direction)? != change => {
                self.try_estimate(tiles, child)
            }
            _ => Some(parent_estimate.saturating_add_signed(change)),
        }
    }
}

/// A move then costs one look-up in each view, and no ranking.
impl<W: Packing> Carrying<Tiles<W>> for Patterns {
    type Data = [Readings<W>; 2];

    #[inline]
    fn estimate_with_data(&self, tiles: &Tiles<W>, position: &Position<W>) -> Option<(u32, Self::Data)> {
        if !self.serves(tiles) {
            return Some((0, [Readings::none(); 2]));
        }
        let whereabouts = Whereabouts::of(*position, tiles.height * tiles.width);
        let direct = self.read(&self.direct, &whereabouts)?;
        let reflected = match &self.reflected {
            Some(view) => self.read(view, &whereabouts)?,
            None => Readings::none(),
        };
        Some((direct.sum.max(reflected.sum), [direct, reflected]))
    }

    #[inline(always)]
    fn estimate_from_data(
        &self,
        _tiles: &Tiles<W>,
        parent: &Position<W>,
        [direct, reflected]: &Self::Data,
        &direction: &Direction,
        child: &Position<W>,
    ) -> Option<(u32, Self::Data)> {
        let tile = child.tile(parent.blank());
        let direct = self.slide(&self.direct, direct, tile, direction);
        let reflected = match &self.reflected {
            Some(view) => self.slide(view, reflected, tile, direction),
            None => *reflected,
        };
        Some((direct.sum.max(reflected.sum), [direct, reflected]))
    }
}
