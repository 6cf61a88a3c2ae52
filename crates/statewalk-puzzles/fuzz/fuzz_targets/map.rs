//! Feeds any bytes to the parser of maps and mazes.

#![no_main]

use statewalk_puzzles::grid::Maze;
use statewalk_puzzles_fuzz::{assert_reads_back, parse};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(maze) = parse(bytes, Maze::parse) {
        assert_reads_back(maze.map());
    }
});
