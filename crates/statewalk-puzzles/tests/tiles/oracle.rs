//! The tiles against the `pathfinding` crate on a model of their own, with every plan replayed on that model.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewalk::prelude::*;
use statewalk_puzzles::tiles::{
    Goal, Layout, LinearConflict, Manhattan, Packing, PatternSize, Patterns, Tiles,
};
use statewalk_puzzles::{Board, Direction};

use crate::GOALS;

const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Model {
    width: usize,
    tiles: Vec<u8>,
}

impl Model {
    fn solved((height, width): (usize, usize), goal: Goal) -> Self {
        let mut tiles: Vec<_> = (0..(height * width) as u8).collect();
        tiles.rotate_left(usize::from(goal == Goal::BlankLast));
        Self { width, tiles }
    }

    fn moved(&self, direction: Direction) -> Option<Self> {
        let blank = self.tiles.iter().position(|&tile| tile == 0)?;
        let to = match direction {
            Direction::Up => blank.checked_sub(self.width),
            Direction::Down => Some(blank + self.width).filter(|&to| to < self.tiles.len()),
            Direction::Left => (blank % self.width > 0).then(|| blank - 1),
            Direction::Right => Some(blank + 1).filter(|to| to % self.width > 0),
        }?;
        let mut next = self.clone();
        next.tiles.swap(blank, to);
        Some(next)
    }

    fn fewest_moves(&self, solved: &Self) -> Option<u32> {
        let neighbours =
            |model: &Self| DIRECTIONS.map(|direction| model.moved(direction)).into_iter().flatten();
        pathfinding::prelude::bfs_bidirectional(self, solved, neighbours, neighbours)
            .map(|path| path.len() as u32 - 1)
    }

    fn layout(&self) -> Layout {
        Layout::new(Board::new(self.tiles.len() / self.width, self.width, self.tiles.clone()).unwrap())
            .unwrap()
    }

    fn replayed(&self, plan: &[Direction]) -> Option<Self> {
        plan.iter().try_fold(self.clone(), |model, &direction| model.moved(direction))
    }
}

fn optimal_strategies<W: Packing>(tiles: &Tiles<W>) -> Vec<Box<dyn SearchStrategy<Tiles<W>>>> {
    let patterns = Patterns::build(tiles, PatternSize::Small).unwrap();
    vec![
        Box::new(BidirectionalBfs::new()),
        Box::new(AStar::new(Manhattan::to_goal(tiles))),
        Box::new(AStar::new(patterns.clone())),
        Box::new(IdaStar::new(LinearConflict::to_goal(tiles))),
        Box::new(IdaStar::new(patterns.clone()).check_cycles(false).carrying()),
        Box::new(AnytimeAStar::new(patterns.clone(), 2.0)),
        Box::new(BidirectionalAStar::new(Manhattan::to_goal(tiles), Manhattan::from_start(tiles))),
        Box::new(BidirectionalAStar::new(patterns, LinearConflict::from_start(tiles))),
    ]
}

fn check_plans<W: Packing>(tiles: &Tiles<W>, start: &Model, solved: &Model) -> Result<(), TestCaseError> {
    let fewest = start.fewest_moves(solved);
    for (number, strategy) in optimal_strategies(tiles).iter().enumerate() {
        let outcome = strategy.solve(tiles)?;
        prop_assert_eq!(
            (outcome.cost(), outcome.is_unsolvable()),
            (fewest, fewest.is_none()),
            "strategy {}",
            number
        );
        if let Some(solution) = outcome.solution() {
            prop_assert_eq!(start.replayed(solution.actions()), Some(solved.clone()), "strategy {}", number);
        }
    }
    Ok(())
}

/// Boards of up to eight cells, of either parity.
fn small_board() -> impl Strategy<Value = Model> {
    let sizes = vec![(1, 1), (1, 2), (1, 3), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2)];
    prop::sample::select(sizes).prop_flat_map(|(height, width)| {
        let tiles = Just((0..(height * width) as u8).collect::<Vec<_>>()).prop_shuffle();
        tiles.prop_map(move |tiles| Model { width, tiles })
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn small_boards_get_the_fewest_moves_or_are_unsolvable(start in small_board(), goal in prop::sample::select(&GOALS)) {
        let solved = Model::solved((start.tiles.len() / start.width, start.width), goal);
        prop_assert_eq!(start.layout().can_reach(goal), start.fewest_moves(&solved).is_some());
        check_plans(&Tiles::new(&start.layout(), goal)?, &start, &solved)?;
    }

    #[test]
    fn so_do_they_for_any_goal(
        (start, tiles) in small_board().prop_flat_map(|start| (Just(start.clone()), Just(start.tiles).prop_shuffle())),
    ) {
        let solved = Model { tiles, ..start };
        check_plans(&Tiles::new(&start.layout(), Goal::default())?.with_goal(&solved.layout())?, &start, &solved)?;
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn larger_boards_near_their_goal_get_the_fewest_moves(
        size in prop::sample::select(&[(3, 3), (2, 5), (5, 2), (3, 4), (4, 3), (4, 4), (5, 4), (5, 5)]),
        goal in prop::sample::select(&GOALS),
        walk in prop::collection::vec(prop::sample::select(&DIRECTIONS), 40),
    ) {
        let solved = Model::solved(size, goal);
        let start = walk.into_iter().fold(solved.clone(), |model, direction| model.moved(direction).unwrap_or(model));
        check_plans(&Tiles::wide(&start.layout(), goal), &start, &solved)?;
    }
}

#[test]
fn a_beam_solves_random_boards_of_the_largest_size() {
    let solved = Model::solved((5, 5), Goal::BlankLast);
    let patterns =
        Patterns::build(&Tiles::wide(&solved.layout(), Goal::BlankLast), PatternSize::Small).unwrap();
    for seed in 0..5 {
        let layout = Layout::generate(5, 5, Goal::BlankLast, seed).unwrap();
        let outcome = Beam::new(patterns.clone(), 200).solve(&Tiles::wide(&layout, Goal::BlankLast)).unwrap();
        let start = Model { width: 5, tiles: layout.board().cells().to_vec() };
        assert_eq!(start.replayed(outcome.solution().unwrap().actions()), Some(solved.clone()));
    }
}

#[test]
fn a_seed_gives_one_board_and_it_can_be_solved() {
    for (goal, seed) in GOALS.into_iter().flat_map(|goal| (0..10).map(move |seed| (goal, seed))) {
        let layout = Layout::generate(2, 3, goal, seed).unwrap();
        assert_eq!(layout, Layout::generate(2, 3, goal, seed).unwrap());
        let start = Model { width: 3, tiles: layout.board().cells().to_vec() };
        assert!(start.fewest_moves(&Model::solved((2, 3), goal)).is_some());
    }
}
