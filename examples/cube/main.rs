//! Rubik's cube as a whole program: the fewest turns for each scramble, by Korf's method.
//!
//! ```text
//! cargo run --release --example cube -- solve examples/cube/scrambles.txt
//! ```
//!
//! IDA* is led by three tables: one for the corners, and one for each half of the edges. The first run builds them,
//! and later ones find them in the cache.

mod corners;
mod edges;
mod parse;
mod rules;
mod turn;

use std::process::ExitCode;

use statewalk::Heuristic;
use statewalk::heuristic::Max;
use statewalk_app::{App, Choice, Error, NamedHeuristic, Setup};

use crate::rules::{CORNERS, Cube, Scrambled};

fn main() -> ExitCode {
    let tables =
        NamedHeuristic::shared("pdb", tables).about("The most that the corners or either six edges need");
    App::batch("cube", parse::split, parse::scramble)
        .about("Solve Rubik's cube in the fewest turns")
        .named_heuristic(tables.threads())
        .few_cycles()
        .undirected()
        .default_choice(|_, _| Choice::new("idastar"))
        .run()
}

fn tables(setup: &Setup<'_>) -> Result<impl Heuristic<Scrambled> + use<>, Error> {
    let corners = setup.table(&CORNERS.abstraction()?)?.heuristic(|_, cube: &Cube| cube.corners);
    let first = setup.table(&edges::abstraction(0)?)?.heuristic(|_, cube: &Cube| cube.edges[0]);
    let second = setup.table(&edges::abstraction(6)?)?.heuristic(|_, cube: &Cube| cube.edges[1]);
    // A turn moves pieces of all three, so their sum would overestimate.
    Ok(Max::new(corners, Max::new(first, second)))
}

#[cfg(test)]
mod tests {
    use statewalk::check::Checker;
    use statewalk::explore;
    use statewalk::prelude::*;
    use statewalk::table::{DistanceTable, FnAbstraction};

    use super::*;
    use crate::corners::Corners;
    use crate::turn::Turn;

    #[test]
    fn the_turns_are_those_of_the_real_cube() {
        let solved = Scrambled(Cube::solved());
        let depths: Vec<_> =
            explore::breadth_first(&solved).map(|it| it.unwrap().1).take_while(|&it| it < 4).collect();
        assert_eq!(depths.chunk_by(PartialEq::eq).map(<[_]>::len).collect::<Vec<_>>(), [1, 18, 243, 3240]);
        for (turns, order) in [("R U", 105), ("R U'", 63), ("R U R' U'", 6), ("R U2 D' B D'", 1260)] {
            let is_solved = |times| parse::scramble(&turns.repeat(times)).unwrap().0 == Cube::solved();
            assert_eq!(
                (1..=order).find(|&times| order % times == 0 && is_solved(times)),
                Some(order),
                "{turns}"
            );
        }
        let superflip = parse::scramble("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2").unwrap().0;
        assert_eq!(
            superflip,
            Cube { edges: Cube::solved().edges.map(|(places, _)| (places, 63)), ..Cube::solved() }
        );
    }

    #[test]
    fn the_rule_and_a_table_of_edges_pass_the_checker_and_solve_a_sample() {
        let table = DistanceTable::build(&edges::abstraction::<3>(0).unwrap()).unwrap();
        let three = table
            .heuristic(|_, Cube { edges: [([a, b, c, ..], flips), _], .. }: &Cube| ([*a, *b, *c], flips % 8));
        let sample = parse::scramble(parse::split(include_str!("scrambles.txt"))[1]).unwrap();
        let near = Scrambled(Cube::solved());
        Checker::new(&near).max_states(4000).heuristic(three.clone()).run().assert_ok();
        assert_eq!(IdaStar::new(three).solve(&sample).unwrap().cost(), Some(4));
    }

    #[test]
    fn two_small_tables_solve_the_pocket_cube_in_the_fewest_turns() {
        let Corners { places, twists } = &Corners::<9>::new(7).unwrap();
        let table = |moves: &[[u16; 9]]| {
            let turns = |rank: usize| moves[rank].map(usize::from);
            DistanceTable::build(&FnAbstraction::new("", 0..moves.len(), [0], turns).undirected()).unwrap()
        };
        let (by_places, by_twists) = (table(places), table(twists));
        for start in [(1, 0), (0, 5), (1234, 567), (5039, 728)] {
            let turns = |&(p, t): &(usize, usize)| {
                (0..9).map(move |turn| {
                    (Turn::numbered(turn), (places[p][turn].into(), twists[t][turn].into()), 1_u32)
                })
            };
            let cube = FnProblem::with_actions(start, turns, |&at| at == (0, 0));
            let cube = BothEnds::new(
                cube.with_undoes(|turn, previous| turn.is_redundant_after(*previous)),
                [(0, 0)],
            );
            let tables =
                Max::new(by_places.heuristic(|_, &(p, _): &_| p), by_twists.heuristic(|_, &(_, t): &_| t));
            let outcome = IdaStar::new(tables).check_cycles(false).solve(&cube).unwrap();
            assert!(outcome.is_solved());
            assert_eq!(outcome.cost(), BidirectionalBfs::new().solve(&cube).unwrap().cost());
        }
    }
}
