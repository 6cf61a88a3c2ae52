//! The forms of a board combine freely: seeded boards in seeded spellings each give the board.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use statewalk_puzzles::grid::Map;
use statewalk_puzzles::input;
use statewalk_puzzles::robot::Robot;
use statewalk_puzzles::snake::Snake;
use statewalk_puzzles::tiles::{Goal, Layout};

const SEPARATORS: &[&str] = &[" ", "  ", ",", ", ", "\t", " | "];

/// What stands around a row, between two rows, and around them all. A `$` is the row's number.
const FORMS: &[(&str, &str, &str)] = &[
    ("~", "\n", "~"),
    ("  ~ ", "\n\n", "```text\n~\n```"),
    ("> ~", "\n", "~"),
    ("Row $: ~", "\n", "~"),
    ("~ // a row", "\n", "~"),
    ("~<br>", "\n", "<pre>~</pre>"),
    ("\"~\\n\" +", "\n", "String grid =\n~"),
    ("~", "\n", "let grid = r#\"\n~\n\"#;"),
    ("- [~]", "\n", "grid:\n~"),
    ("[~]", ",", "Input: grid = [~]"),
    ("[~]", ",\n...  ", ">>> grid = np.array([~], dtype=int)"),
    ("\\[~\\]", ",", "\\[~\\]"),
    ("“~”", ", ", "{“grid”: [~]}"),
    ("new int[]{~}", ", // a row\n", "int[][] grid = {~};"),
    ("vec![~]", ",\n", "let grid = vec![\n~,\n];\nsolve(&grid);"),
];

/// An `H` is the height, and a `W` the width.
const ABOVE: &[&str] =
    &["", "Level one\n\n", "# the first level\n", "Niveau d’été\n", "HxW\n", "rows: H\ncols: W\n", "n = H\n"];
const BELOW: &[&str] = &["", "\n", "\n\nOutput: 11\n", "\nSample Output\n-1\n", "\n,,,\n", "\nThanks!"];

/// Each row as its cells.
fn rows(printed: &str) -> Vec<Vec<String>> {
    let cells = |row: &str| {
        if row.contains(' ') {
            row.split_whitespace().map(String::from).collect()
        } else {
            row.chars().map(String::from).collect()
        }
    };
    printed.lines().map(cells).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_spelled_board_gives_the_board(
        (height, width, seed) in (3..=5_usize, 3..=5_usize, any::<u64>()),
        (separator, (row, between, whole)) in (select(SEPARATORS), select(FORMS)),
        (above, below) in (select(ABOVE), select(BELOW)),
        (line_end, is_wide) in (select(&["\n", "\r\n", "\r"][..]), any::<bool>()),
    ) {
        let spell = |printed: &str| {
            let numbered = rows(printed).into_iter().zip(1_usize..);
            let rows: Vec<_> = numbered
                .map(|(cells, number)| row.replace('$', &number.to_string()).replace('~', &cells.join(separator)))
                .collect();
            let above = above.replace('H', &height.to_string()).replace('W', &width.to_string());
            let text = format!("\u{FEFF}{above}{}{below}", whole.replace('~', &rows.join(between)));
            let text = text.replace('\n', line_end);
            let bytes = if is_wide { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
            input::read(&bytes[..]).unwrap()
        };
        let snake = Snake::generate(height, width, 0.3, seed).unwrap().to_string();
        prop_assert_eq!(spell(&snake).parse::<Snake>().map(|read| read.to_string()), Ok(snake));
        let robot = Robot::generate(height, width, 0.3, seed).unwrap().to_string();
        prop_assert_eq!(spell(&robot).parse::<Robot>().map(|read| read.to_string()), Ok(robot));
        let layout = Layout::generate(height, width, Goal::BlankLast, seed).unwrap().to_string();
        prop_assert_eq!(spell(&layout).parse::<Layout>().map(|read| read.to_string()), Ok(layout));
        let map = Map::generate(height, width, 0.3, seed).unwrap().to_string();
        let terrain = map.split_once("map\n").unwrap().1;
        prop_assert_eq!(spell(terrain).parse::<Map>().map(|read| read.to_string()), Ok(map));
    }
}
