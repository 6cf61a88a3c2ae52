//! Runs statewalk and its peers side by side, and prints the ratios as a Markdown table.
//!
//! `cargo bench --bench peers [-- WORD...]` runs the rows whose names hold one of the words. With `--once`,
//! only statewalk runs, once for each row, which suits a profiler.

mod cube;
mod everyday;
mod games;
mod graph;
mod grid;
mod indexed;
mod longest_path;
mod memory;
mod race;
mod snake;
mod tiles;
mod tours;
mod untuned;

use race::Track;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if memory::serve_as_child(&arguments) {
        return;
    }
    // `cargo test --all-targets` also runs this program, unoptimised and without the flag.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let track = Track::open(&arguments);
    snake::race(&track);
    tiles::race(&track);
    cube::race(&track);
    grid::race(&track);
    games::race(&track);
    graph::race(&track);
    everyday::race(&track);
    untuned::race(&track);
    indexed::race(&track);
    tours::race(&track);
    longest_path::race(&track);
    memory::report(&track);
}
