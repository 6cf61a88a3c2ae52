//! Seeded properties of all the parsers: no panic, no misread slip, and printing reads back.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use statewalk_puzzles::grid::{Legend, Map, Maze, Scenario, Terrain};
use statewalk_puzzles::robot::{Robot, Square};
use statewalk_puzzles::snake::Snake;
use statewalk_puzzles::tiles::Layout;
use statewalk_puzzles::{Board, Cell};

/// Pieces of every form, which random bytes would seldom put together.
const PIECES: &[&str] = &[
    "0",
    "1",
    "00",
    "2",
    "10",
    "0.0",
    ".",
    "#",
    "-",
    "d",
    "B",
    "_",
    "@",
    "1230",
    "[",
    "]",
    "[[",
    "]]",
    "{",
    "}",
    "(",
    ")",
    "[0,0]",
    ",",
    ";",
    "|",
    " ",
    "\t",
    "\n",
    "\r",
    "\"",
    "'",
    "//",
    "/*",
    "*/",
    "# note",
    "grid = ",
    "vec!",
    "...",
    ":",
    "height ",
    "x",
    "é",
    "“",
    "\u{200B}",
    "\u{1B}",
    "1: ",
    "2: ",
    "A B C",
    "<br>",
    "&quot;",
    "\\n",
    "\\n\"",
    "np.int64(",
    "array([",
    ">>> ",
    "... ",
    "Output\n",
    "0,0;0,0\n",
    "0 a.map 3 2 0 0 2 1 ",
];

fn boards<T: Clone + std::fmt::Debug + 'static>(values: &'static [T]) -> impl Strategy<Value = Board<T>> {
    (1..12_usize, 1..12_usize).prop_flat_map(move |(height, width)| {
        vec(select(values), height * width).prop_map(move |cells| Board::new(height, width, cells).unwrap())
    })
}

fn snakes() -> impl Strategy<Value = Snake> {
    boards(&[false, true]).prop_filter_map("too narrow", |walls| {
        let is_wall = |cell: Cell| cell > Cell::new(0, 1) && walls.get(cell) == Some(&true);
        Snake::new(Board::from_fn(walls.height(), walls.width(), is_wall).unwrap()).ok()
    })
}

fn layouts() -> impl Strategy<Value = Layout> {
    let shuffled = |(height, width): (usize, usize)| {
        let tiles: Vec<u8> = (0..).take(height * width).collect();
        Just(tiles).prop_shuffle().prop_map(move |tiles| Board::new(height, width, tiles).unwrap())
    };
    (1..=5_usize, 1..=5_usize)
        .prop_flat_map(shuffled)
        .prop_filter_map("too small", |board| Layout::new(board).ok())
}

/// Runs every parser, and checks that an error points into the text and is safe to print.
fn parse_as_everything(text: &str) {
    let errors = [
        Snake::parse(text).err(),
        Robot::parse(text).err(),
        Layout::parse_all(text).err(),
        Map::parse(text).err(),
        Maze::parse_with(text, &Legend::new().walls("1é|").ends('d', 'B')).err(),
        Scenario::parse(text).err(),
    ];
    for error in errors.into_iter().flatten() {
        assert!(error.line().is_none_or(|line| (1..=text.len()).contains(&line)), "{error}");
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_bytes_cause_a_panic(bytes in vec(any::<u8>(), 0..100)) {
        parse_as_everything(&String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn no_jumble_of_syntax_causes_a_panic(pieces in vec(select(PIECES), 0..24)) {
        parse_as_everything(&pieces.concat());
    }

    #[test]
    fn a_printed_snake_reads_back(snake in snakes()) {
        let parsed = Snake::parse(&snake.to_string()).unwrap();
        prop_assert_eq!((parsed.value().walls(), parsed.notes()), (snake.walls(), &[][..]));
    }

    #[test]
    fn a_printed_robot_reads_back(floor in boards(&[Square::Clean, Square::Dirty, Square::Wall]), at: Index) {
        let at = at.index(floor.cells().len());
        let origin = Cell::new(at / floor.width(), at % floor.width());
        if floor.get(origin) != Some(&Square::Wall) {
            let read: Robot = Robot::new(floor.clone(), origin).unwrap().to_string().parse().unwrap();
            prop_assert_eq!((read.floor(), read.origin()), (&floor, origin));
        }
    }

    #[test]
    fn a_printed_layout_reads_back(layout in layouts()) {
        let read: Layout = layout.to_string().parse().unwrap();
        prop_assert_eq!(read.board(), layout.board());
    }

    #[test]
    fn a_printed_map_reads_back(terrain in boards(&[Terrain::Ground, Terrain::Water, Terrain::Blocked])) {
        let read: Map = Map::new(terrain.clone()).to_string().parse().unwrap();
        prop_assert_eq!(read.terrain(), &terrain);
    }

    #[test]
    fn one_or_two_wrong_cells_are_always_an_error(
        snake in snakes(),
        slips in vec((any::<Index>(), select(&['O', 'l', 'x', '2', '?', '*', '=', '~', '/', '-', 'é'][..])), 1..=2),
        (before, separator, after) in select(&[("", "", ""), ("", " ", ""), ("", ",", ""), ("[", ", ", "],")][..]),
    ) {
        prop_assume!(snake.walls().width() > 2);
        let mut cells: Vec<String> = snake.walls().cells().iter().map(|&wall| u8::from(wall).to_string()).collect();
        for (at, slip) in slips {
            *at.get_mut(&mut cells) = slip.to_string();
        }
        let rows = cells.chunks(snake.walls().width()).map(|row| format!("{before}{}{after}\n", row.join(separator)));
        let rows: String = rows.collect();
        let text = if before.is_empty() { rows } else { format!("grid = [{rows}]") };
        // These open a comment.
        prop_assume!(!text.contains("//") && !text.contains("/*"));
        prop_assert!(Snake::parse(&text).is_err(), "{}", text);
    }
}
