//! Floors to test on, and the replay that every plan gets.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use statewalk::prelude::*;
use statewalk_puzzles::robot::{Robot, Square};
use statewalk_puzzles::{Board, Cell};

use crate::oracle::distances_from;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// From rows of `B`, `d`, `#` and `-`.
pub(crate) fn drawn(rows: &[&str]) -> Robot {
    let (text, width) = (rows.concat(), rows[0].len());
    let squares = text.chars().map(|letter| match letter {
        'd' => Square::Dirty,
        '#' => Square::Wall,
        _ => Square::Clean,
    });
    let origin = text.find('B').unwrap();
    Robot::new(
        Board::new(rows.len(), width, squares.collect()).unwrap(),
        Cell::new(origin / width, origin % width),
    )
    .unwrap()
}

/// Any small floor: with walls or none, dirt out of reach or under the robot, and any cost of cleaning.
pub(crate) fn any_floor(max_side: usize, max_dirt: usize) -> impl Strategy<Value = Robot> {
    let shape = (1..=max_side, 1..=max_side, 0..=max_dirt, prop_oneof![Just(0.0), 0.0..0.3], 0..3_u32);
    (shape, any::<u64>()).prop_map(|((height, width, dirt, walls, clean_cost), seed)| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let area = height * width;
        let mut squares: Vec<_> =
            (0..area).map(|_| if rng.random_bool(walls) { Square::Wall } else { Square::Clean }).collect();
        let origin = rng.random_range(0..area);
        squares[origin] = Square::Clean;
        (0..dirt).for_each(|_| squares[rng.random_range(0..area)] = Square::Dirty);
        let floor = Board::new(height, width, squares).unwrap();
        Robot::new(floor, Cell::new(origin / width, origin % width)).unwrap().with_clean_cost(clean_cost)
    })
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Layout {
    Open,
    Rubble,
    /// One route between any two cells.
    Maze,
    Streets,
    Clusters,
    Lattice,
}

pub(crate) const LAYOUTS: [Layout; 6] =
    [Layout::Open, Layout::Rubble, Layout::Maze, Layout::Streets, Layout::Clusters, Layout::Lattice];

/// A square floor with up to `dirt` dirty cells, all in reach. Cleaning is free, so a cost counts moves.
pub(crate) fn laid_out(layout: Layout, side: usize, dirt: usize, seed: u64) -> Robot {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let origin = Cell::new(side / 14 * 6, side / 14 * 6);
    let opens_up: Vec<bool> = (0..side * side).map(|_| rng.random()).collect();
    let goes_up =
        |row: usize, column: usize| row > 0 && (column == 0 || opens_up[row % side * side + column % side]);
    let walls = Board::from_fn(side, side, |cell| {
        let (row, column) = (cell.row(), cell.column());
        let is_wall = match (layout, row % 2, column % 2) {
            (Layout::Rubble, ..) => row != origin.row() && rng.random_bool(0.25),
            (Layout::Streets, ..) => row % 6 != 0 && column % 6 != 0,
            (Layout::Maze, 1, 1) => true,
            (Layout::Maze, 1, 0) => !goes_up(row + 1, column),
            (Layout::Maze, 0, 1) => goes_up(row, column + 1),
            _ => false,
        };
        if is_wall { Square::Wall } else { Square::Clean }
    })
    .unwrap();
    let centres: Vec<_> = (0..7).map(|_| (rng.random_range(0..side), rng.random_range(0..side))).collect();
    let mut cells: Vec<_> = distances_from(&walls, (origin.row(), origin.column())).into_keys().collect();
    cells.retain(|&(row, column)| match layout {
        Layout::Clusters => {
            centres.iter().any(|centre| row.abs_diff(centre.0).max(column.abs_diff(centre.1)) < 3)
        }
        Layout::Lattice => row % 3 == 1 && column % 3 == 1,
        _ => true,
    });
    cells.shuffle(&mut rng);
    let mut squares = walls.cells().to_vec();
    cells.iter().take(dirt).for_each(|(row, column)| squares[row * side + column] = Square::Dirty);
    Robot::new(Board::new(side, side, squares).unwrap(), origin).unwrap().with_clean_cost(0)
}

/// The outcome's solution, once its actions have been replayed by the rules.
#[track_caller]
pub(crate) fn replayed<'a>(robot: &Robot, outcome: &'a Outcome<Robot>) -> &'a SolutionOf<Robot> {
    let solution = outcome.solution().expect("a solution");
    let path = statewalk::verify(robot, solution.actions()).unwrap();
    assert_eq!(path.cost(), solution.cost());
    assert!(path.states() == solution.states(), "the states are not those that the actions lead to");
    solution
}
