//! A seed gives the same puzzle in every release, and that text still opens. The expected texts are those of 1.0.0,
//! so a change in `rand` must be worked around, and never copied here.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use statewalk_puzzles::PuzzleError;
use statewalk_puzzles::grid::Map;
use statewalk_puzzles::robot::Robot;
use statewalk_puzzles::snake::Snake;
use statewalk_puzzles::tiles::{Goal, Layout};

#[track_caller]
fn assert_is<T: Display + FromStr<Err: Debug>>(generated: Result<T, PuzzleError>, text: &str) {
    assert_eq!(generated.unwrap().to_string(), text);
    assert_eq!(text.parse::<T>().unwrap().to_string(), text);
}

#[test]
fn small_puzzles_are_those_of_the_first_release() {
    assert_is(Snake::generate(4, 9, 0.2, 5), "000000001\n000001100\n000100110\n100000000\n");
    assert_is(Robot::generate(4, 7, 0.2, 2), "-d----B\n--dd---\nd------\n--d--d-\n");
    assert_is(
        Layout::generate(4, 4, Goal::BlankLast, 7),
        " 1  6  8  0\n12  3 11 14\n 2 13  4  7\n 9 10  5 15\n",
    );
    assert_is(Layout::generate(2, 3, Goal::BlankFirst, 1), "4 5 3\n1 0 2\n");
    let map = "type octile\nheight 4\nwidth 9\nmap\n.@@@@..@.\n@...@@...\n.......@.\n..@.@....\n";
    assert_is(Map::generate(4, 9, 0.3, 3), map);
}

/// A shuffle may draw its numbers in another way for a long list.
#[test]
fn large_puzzles_are_those_of_the_first_release() {
    let checksum =
        |text: String| text.bytes().fold(0_u64, |sum, byte| (sum * 257 + u64::from(byte)) % 1_000_000_007);
    let texts = [
        Snake::generate(300, 300, 0.2, u64::MAX).unwrap().to_string(),
        Robot::generate(300, 300, 0.2, u64::MAX).unwrap().to_string(),
        Map::generate(300, 300, 0.2, u64::MAX).unwrap().to_string(),
    ];
    assert_eq!(texts.map(checksum), [422_545_371, 615_479_398, 926_101_468]);
}
