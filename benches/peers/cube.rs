//! Rubik's cube against loops written for it alone, with the moves of `examples/cube`.

#[path = "../../examples/cube/corners.rs"]
mod corners;
#[path = "../../examples/cube/turn.rs"]
#[allow(dead_code, reason = "the corners need only part of it")]
mod turn;

use std::hint::black_box;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::heuristic::Max;
use statewalk::prelude::*;
use statewalk::table::{DistanceTable, FnAbstraction};
use statewalk_benches::hand_cube::{self, HandPocket};

use self::corners::Corners;
use self::turn::Turn;
use crate::race::{Track, cost};

pub fn race(track: &Track) {
    corner_table(track);
    pocket_cubes(track);
}

/// Both sides answer with the sum of a sample of their entries.
fn corner_table(track: &Track) {
    let corners = Corners::<18>::new(8).expect("eight corners can be numbered");
    let sample = || (0..corners.places.len() * corners.twists.len()).step_by(101);
    let by_hand = || {
        let table = hand_cube::corner_table(&corners.places, &corners.twists);
        sample().map(|index| f64::from(table[index / 2] >> (index % 2 * 4) & 15)).sum()
    };
    let ours = || {
        let abstraction = corners.abstraction().expect("so can their states");
        let table = DistanceTable::build(&abstraction).expect("the abstraction has no fault");
        sample().filter_map(|index| table.at(index)).map(f64::from).sum()
    };
    track.race("By hand: the cube's corner table", ("a loop of its own", &by_hand), &ours, None);
}

/// The ranks of the corners' places and of their twists.
type Ranks = (u16, u16);

struct Pocket<'a> {
    corners: &'a Corners<9>,
    start: Ranks,
}

impl SearchProblem for Pocket<'_> {
    type State = Ranks;
    type Action = Turn;
    type Cost = u32;

    fn start(&self) -> Ranks {
        self.start
    }

    fn is_goal(&self, &ranks: &Ranks) -> bool {
        ranks == (0, 0)
    }

    fn undoes(&self, turn: &Turn, previous: &Turn) -> bool {
        turn.face() == previous.face()
    }

    #[inline]
    fn successors(&self, &(places, twists): &Ranks, mut emit: impl FnMut(Turn, Ranks, u32)) {
        let (places, twists) =
            (&self.corners.places[usize::from(places)], &self.corners.twists[usize::from(twists)]);
        for face in 0..3 {
            for turn in (1..4).map(|quarters| Turn::new(face, quarters)) {
                emit(turn, (places[turn.number()], twists[turn.number()]), 1);
            }
        }
    }
}

fn pocket_cubes(track: &Track) {
    let corners = &Corners::<9>::new(7).expect("seven corners can be numbered");
    let moves = [&corners.places[..], &corners.twists[..]];
    let [places, twists] = moves.map(|moves| {
        let abstraction = FnAbstraction::new("", ..moves.len(), [0], |rank| moves[rank].map(usize::from));
        DistanceTable::build(&abstraction).expect("the abstraction has no fault")
    });
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let starts: Vec<Ranks> =
        (0..200).map(|_| (rng.random_range(0..5040), rng.random_range(0..729))).collect();

    let distances = [&places, &twists].map(|table| (0..).map_while(|index| table.at(index)).collect());
    let hand = HandPocket { moves, distances };
    let by_hand = || starts.iter().map(|&start| black_box(hand.solve(start)).len() as f64).sum();

    let tables = Max::new(
        places.heuristic(|_: &Pocket, ranks| ranks.0.into()),
        twists.heuristic(|_: &Pocket, ranks| ranks.1.into()),
    );
    let strategy = IdaStar::new(tables).check_cycles(false);
    let ours = || starts.iter().map(|&start| cost(&strategy, &Pocket { corners, start })).sum();
    track.race("By hand: 2×2×2 cubes, IDA*", ("a loop of its own", &by_hand), &ours, None);
}
