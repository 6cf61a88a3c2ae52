//! Numbers for where a group of tiles lies: one for the set of its cells, and one for the tiles' order on them.
//! They are the library's ranks, kept in tables since a search asks for them at every move.

use statewalk::index::{Combinations, Permutations, Ranking};

/// The most tiles in a group.
pub(super) const MAX_TILES: usize = 6;

/// For each tile of a group, its *slot*: how many of the group lie before it. Zeros fill it up.
pub(super) type Order = [u8; MAX_TILES];

/// The cells whose bits are set, in reading order.
pub(super) fn cells_in(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// Every set of `tiles` among `cells`, by rank.
pub(super) fn sets(tiles: usize, cells: usize) -> impl Iterator<Item = u32> {
    all(Combinations::new(cells, tiles).expect("a group fits its board")).map(|set| set as u32)
}

/// Every order of `tiles` tiles, by rank.
pub(super) fn orders(tiles: usize) -> impl Iterator<Item = Order> {
    all(Permutations::padded(tiles, tiles).expect("no group is larger than an order"))
}

fn all<R: Ranking>(ranking: R) -> impl Iterator<Item = R::Item> {
    (0..ranking.size()).map(move |rank| ranking.unrank(rank))
}

/// A set is looked up in two halves of this many cells, which keeps the tables small.
const HALF: usize = 13;
/// The last slot follows from the others, so a key leaves it out.
const ORDER_KEYS: usize = MAX_TILES.pow(MAX_TILES as u32 - 1);

/// The inverses of [`sets`] and [`orders`].
pub(super) struct Ranks {
    /// By the upper half: the rank of the first set that has it.
    upper: [u32; 1 << HALF],
    /// By the lower half: its rank among those with as many cells.
    lower: [u16; 1 << HALF],
    orders: [u16; ORDER_KEYS],
}

impl Ranks {
    pub(super) fn new(tiles: usize, cells: usize) -> Box<Self> {
        let mut ranks =
            Box::new(Self { upper: [u32::MAX; 1 << HALF], lower: [0; 1 << HALF], orders: [0; ORDER_KEYS] });
        for (rank, set) in (0..).zip(sets(tiles, cells)) {
            let (upper, lower) = halves(set);
            ranks.upper[upper] = ranks.upper[upper].min(rank);
            ranks.lower[lower] = (rank - ranks.upper[upper]) as u16;
        }
        (0..).zip(orders(tiles)).for_each(|(rank, order)| ranks.orders[key(order)] = rank);
        ranks
    }

    #[inline(always)]
    pub(super) fn of_set(&self, set: u32) -> usize {
        let (upper, lower) = halves(set);
        self.upper[upper].wrapping_add(self.lower[lower].into()) as usize
    }

    #[inline(always)]
    pub(super) fn of_order(&self, order: Order) -> u16 {
        self.orders.get(key(order)).copied().unwrap_or(0)
    }
}

/// Bits above both halves are ignored.
#[inline(always)]
fn halves(set: u32) -> (usize, usize) {
    ((set as usize >> HALF) % (1 << HALF), set as usize % (1 << HALF))
}

#[inline(always)]
fn key(order: Order) -> usize {
    order[..MAX_TILES - 1].iter().fold(0, |key, &slot| key * MAX_TILES + usize::from(slot))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_count_the_sets_and_the_orders_as_they_are_listed() {
        for (tiles, count) in (1..=MAX_TILES).zip([25, 300, 2300, 12_650, 53_130, 177_100]) {
            let ranks = Ranks::new(tiles, 25);
            assert!(sets(tiles, 25).map(|set| ranks.of_set(set)).eq(0..count));
            assert!(orders(tiles).map(|order| ranks.of_order(order)).eq(0..(1..=tiles as u16).product()));
        }
    }
}
