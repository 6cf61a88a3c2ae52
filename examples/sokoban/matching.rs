//! A lower bound on the pushes: the cheapest way to give each box a goal of its own.

use statewalk::Heuristic;

use crate::rules::{Level, Position};

pub(crate) const MAX_BOXES: usize = 63;

/// The cost of a pair with no way from the box to the goal. No sum of real costs comes near it.
const NEVER: i32 = 1 << 20;

/// For each spot and goal, the pushes of a lone box.
pub(crate) struct Matching(Vec<Vec<i32>>);

impl Matching {
    pub(crate) fn new(level: &Level) -> Self {
        let costs =
            |spot: usize| level.pushes.iter().map(move |to| to[spot].map_or(NEVER, |count| count as i32));
        Self((0..level.pushes[0].len()).map(|spot| costs(spot).collect()).collect())
    }
}

impl Heuristic<Level> for Matching {
    fn estimate(&self, _: &Level, position: &Position) -> u32 {
        let (mut rows, mut count) = ([&[][..]; MAX_BOXES], 0);
        for spot in position.boxes.iter() {
            (rows[count], count) = (&self.0[usize::from(spot)][..], count + 1);
        }
        cheapest_assignment(&rows[..count]) as u32
    }

    fn try_estimate(&self, level: &Level, position: &Position) -> Option<u32> {
        Some(self.estimate(level, position)).filter(|&pushes| pushes < NEVER as u32)
    }
}

/// The Hungarian method, on a square matrix. Each row in turn takes the cheapest path that ends in a free column.
fn cheapest_assignment(costs: &[&[i32]]) -> i32 {
    // A path begins in an extra column, which the new row owns.
    let (size, extra) = (costs.len(), costs.len());
    let (mut row_price, mut column_price) = ([0; MAX_BOXES], [0; MAX_BOXES + 1]);
    let mut owner = [None::<u8>; MAX_BOXES + 1];
    for new_row in 0..size {
        let (mut slack, mut came_from) = ([i32::MAX; MAX_BOXES], [0_u8; MAX_BOXES]);
        let (mut is_reached, mut column) = ([false; MAX_BOXES + 1], extra);
        owner[extra] = Some(new_row as u8);
        while let Some(row) = owner[column].map(usize::from) {
            is_reached[column] = true;
            let mut nearest = (i32::MAX, 0);
            for next in (0..size).filter(|&next| !is_reached[next]) {
                let cost = costs[row][next] - row_price[row] - column_price[next];
                if cost < slack[next] {
                    (slack[next], came_from[next]) = (cost, column as u8);
                }
                nearest = nearest.min((slack[next], next));
            }
            for other in 0..=size {
                match owner[other].filter(|_| is_reached[other]) {
                    Some(row) => {
                        row_price[usize::from(row)] += nearest.0;
                        column_price[other] -= nearest.0;
                    }
                    None => slack[other] -= nearest.0,
                }
            }
            column = nearest.1;
        }
        while column != extra {
            let before = usize::from(came_from[column]);
            (owner[column], column) = (owner[before], before);
        }
    }
    -column_price[extra]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_brute_force(costs: &[&[i32]], taken: u32) -> i32 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + by_brute_force(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn the_assignment_is_the_cheapest_of_all() {
        let mut seed = 1_u32;
        let mut cost = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            if seed >> 30 == 0 { NEVER } else { (seed >> 16) as i32 % 20 }
        };
        for size in (1..=6).cycle().take(300) {
            let cells: Vec<_> = (0..size * size).map(|_| cost()).collect();
            let rows: Vec<_> = cells.chunks(size).collect();
            assert_eq!(cheapest_assignment(&rows), by_brute_force(&rows, 0), "{rows:?}");
        }
    }
}
