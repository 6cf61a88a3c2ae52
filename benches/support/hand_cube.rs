//! The two loops that someone would write for Rubik's cube alone, on tables of moves: the rank after each turn.

const UNSEEN: u8 = 15;

/// The distance of each pair of ranks from (0, 0), at four bits each. It sweeps the table once for each distance,
/// from the unseen side once a tenth is seen.
pub fn corner_table(places: &[[u16; 18]], twists: &[[u16; 18]]) -> Vec<u8> {
    let len = places.len() * twists.len();
    let (mut table, mut seen) = (vec![0xff_u8; len.div_ceil(2)], 1);
    let get = |table: &[u8], index: usize| table[index / 2] >> (index % 2 * 4) & 15;
    let set =
        |table: &mut [u8], index: usize, depth: u8| table[index / 2] ^= (UNSEEN ^ depth) << (index % 2 * 4);
    set(&mut table, 0, 0);
    for depth in 0.. {
        if seen == len {
            break;
        }
        let from_unseen = seen > len / 10;
        for (place, after_place) in places.iter().enumerate() {
            for (twist, after_twist) in twists.iter().enumerate() {
                let index = place * twists.len() + twist;
                let next = |turn: usize| {
                    usize::from(after_place[turn]) * twists.len() + usize::from(after_twist[turn])
                };
                if from_unseen {
                    if get(&table, index) == UNSEEN && (0..18).any(|turn| get(&table, next(turn)) == depth) {
                        set(&mut table, index, depth + 1);
                        seen += 1;
                    }
                } else if get(&table, index) == depth {
                    for next in (0..18).map(next) {
                        if get(&table, next) == UNSEEN {
                            set(&mut table, next, depth + 1);
                            seen += 1;
                        }
                    }
                }
            }
        }
    }
    table
}

/// IDA* for the 2×2×2 cube as a recursion, with a table of distances for the places and one for the twists.
#[derive(Debug)]
pub struct HandPocket<'a> {
    /// For the places, and for the twists.
    pub moves: [&'a [[u16; 9]]; 2],
    /// In the same order.
    pub distances: [Vec<u8>; 2],
}

impl HandPocket<'_> {
    /// The numbers of the fewest turns, the last first.
    pub fn solve(&self, start: (u16, u16)) -> Vec<u8> {
        let mut plan = Vec::new();
        let mut bound = self.estimate(start);
        while !self.search(start, bound, usize::MAX, &mut plan) {
            bound += 1;
        }
        plan
    }

    fn estimate(&self, (places, twists): (u16, u16)) -> u8 {
        self.distances[0][usize::from(places)].max(self.distances[1][usize::from(twists)])
    }

    fn search(&self, (places, twists): (u16, u16), left: u8, last_face: usize, plan: &mut Vec<u8>) -> bool {
        if left == 0 {
            return true;
        }
        let (places, twists) = (&self.moves[0][usize::from(places)], &self.moves[1][usize::from(twists)]);
        for face in (0..3).filter(|&face| face != last_face) {
            for turn in 3 * face..3 * face + 3 {
                let next = (places[turn], twists[turn]);
                if self.estimate(next) < left && self.search(next, left - 1, face, plan) {
                    plan.push(turn as u8);
                    return true;
                }
            }
        }
        false
    }
}
