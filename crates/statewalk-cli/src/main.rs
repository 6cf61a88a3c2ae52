//! The `statewalk` program: four puzzles, on the public API of `statewalk-app`.

#[cfg(feature = "cluster")]
mod codec;
mod draw;
mod flags;
mod grid;
mod read;
mod robot;
mod snake;
mod tiles;

use std::process::ExitCode;

use statewalk_app::Program;
use statewalk_app::clap::Command;

/// The examples of `--help`, for the program and for each command.
const EXAMPLES: &str = "\
  echo 867254301 | statewalk solve tiles
  statewalk generate robot --size 12 | statewalk solve robot
  statewalk solve snake level.txt --strategy bfs --json
  statewalk compare snake level.txt --html report.html
  statewalk solve --help";
const SOLVE: &str = "\
  statewalk solve snake level.txt
  statewalk solve robot floor.txt --strategy nearest --json
  echo 867254301 | statewalk solve tiles --cost-only
  statewalk solve tiles boards.txt --strategy anytime-astar --time-limit 2s
  statewalk solve grid maze.txt --moves 4
  statewalk solve grid matrix.csv --walls 1 --ends 23
  statewalk solve grid arena.map --from 1,11 --to 40,30
  statewalk solve grid arena.map --scenario arena.map.scen";
const COMPARE: &str = "\
  statewalk compare snake level.txt
  statewalk compare robot floor.txt --strategies astar,greedy,nearest --html report.html
  statewalk compare snake --sizes 10..500 --density 0.05 --summary --html growth.html
  statewalk compare tiles boards.txt --strategies idastar --heuristics manhattan,linear-conflict --csv";
const EXPLORE: &str = "\
  echo 123456780 | statewalk explore tiles
  statewalk explore robot floor.txt --max-expanded 1e6 --json
  statewalk explore tiles board.txt --max-depth 30 --memory-limit 1G --spill layers
  statewalk explore snake level.txt --dot | dot -Tsvg > states.svg";
const GENERATE: &str = "\
  statewalk generate robot --size 12 | statewalk solve robot
  statewalk generate tiles --size 4 --seed 7
  statewalk generate snake --size 20x40 --density 0.1 --output level.txt";

fn main() -> ExitCode {
    Program::new("statewalk")
        .app(snake::app())
        .app(robot::app())
        .app_with_compact_form(tiles::app(), tiles::narrowed, tiles::complete)
        .app(grid::app())
        .help(help)
        .run()
}

fn help(program: Command) -> Command {
    with_examples(program.version(env!("CARGO_PKG_VERSION")), EXAMPLES).mut_subcommands(|command| {
        match command.get_name() {
            "solve" => with_examples(command, SOLVE),
            "compare" => with_examples(command, COMPARE),
            "explore" => with_examples(command, EXPLORE),
            "generate" => with_examples(command, GENERATE),
            _ => command,
        }
    })
}

fn with_examples(command: Command, examples: &str) -> Command {
    let rest = command.get_after_help().map(|rest| format!("\n\n{rest}")).unwrap_or_default();
    command.after_help(format!("Examples:\n  {examples}{rest}"))
}
