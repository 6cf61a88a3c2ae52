//! Sets of cells as bits, so that a state is small and owns no heap.

use std::fmt;

/// The number of a cell of the floor.
pub(crate) type Spot = u8;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spots([u64; 4]);

impl Spots {
    pub(crate) const CAPACITY: usize = 256;

    pub(crate) fn has(&self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 == 1
    }

    /// With `spot` if it was without, and the other way round.
    pub(crate) fn toggled(mut self, spot: Spot) -> Self {
        self.0[usize::from(spot / 64)] ^= 1 << (spot % 64);
        self
    }

    /// From the lowest.
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Spot> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let spot = 64 * word as Spot + self.0[word].trailing_zeros() as Spot;
            self = self.toggled(spot);
            Some(spot)
        })
    }
}

/// Each spot must come once.
impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        spots.into_iter().fold(Self::default(), Self::toggled)
    }
}

impl fmt::Debug for Spots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
