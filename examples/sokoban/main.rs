//! Sokoban as a whole program: the fewest pushes for each level of an XSB or SLC file.
//!
//! ```text
//! cargo run --release --example sokoban -- solve examples/sokoban/levels.xsb
//! cargo run --release --example sokoban -- compare examples/sokoban/levels.xsb --html page.html
//! ```

mod matching;
mod parse;
mod rules;
mod spots;
mod text;

use std::process::ExitCode;

use statewalk_app::{App, Board, NamedHeuristic, Square};

use crate::matching::Matching;
use crate::rules::{Level, Position, Push};

fn main() -> ExitCode {
    let matching = NamedHeuristic::built("matching", |level, _| Ok(Matching::new(level)))
        .about("The fewest pushes if each box had a goal of its own and nothing in its way");
    App::batch("sokoban", text::split, parse::level)
        .about("Push every box onto a goal, in the fewest pushes")
        .named_heuristic(matching.threads())
        .name_actions(Push::to_string)
        .board(draw)
        .run()
}

fn draw(level: &Level, position: &Position, board: &mut Board) {
    let (height, width) = (level.walls.len(), level.walls[0].len());
    board.squares(
        height,
        width,
        |row, column| if level.walls[row][column] { Square::Wall } else { Square::Floor },
    );
    level.goals.iter().for_each(|spot| board.goal([level.cell(spot)]));
    position.boxes.iter().for_each(|spot| board.piece([level.cell(spot)]));
    // A plan holds no walks between its pushes, so the player is a tile, which leaves no trail.
    board.tile('@', [level.cell(position.player)]);
}

#[cfg(test)]
mod tests {
    use statewalk::check::Checker;
    use statewalk::prelude::*;

    use super::*;

    fn samples() -> Vec<Level> {
        text::split(include_str!("levels.xsb")).into_iter().map(|text| parse::level(text).unwrap()).collect()
    }

    #[test]
    fn the_matching_never_overestimates_and_finds_the_pushes_that_bfs_finds() {
        assert_eq!(samples().len(), 5);
        for (number, level) in (1..).zip(samples()) {
            let report = Checker::new(&level).max_states(5000).heuristic(Matching::new(&level)).run();
            // The last level's goal lies beyond those states, so there only an inconsistency could show.
            assert!(report.faults().is_empty() && report.is_ok() == (number < 5), "{report}");
            let pushes = AStar::new(Matching::new(&level)).solve(&level).unwrap().cost();
            assert!(pushes.is_some());
            assert_eq!(pushes, Bfs::new().solve(&level).unwrap().cost());
        }
    }

    #[test]
    fn a_push_is_named_by_the_cell_that_the_box_leaves() {
        let level = parse::level("######\n#@$ .#\n######").unwrap();
        let solution = Bfs::new().solve(&level).unwrap().into_solution().unwrap();
        assert_eq!(
            solution.actions().iter().map(Push::to_string).collect::<Vec<_>>(),
            ["1,2 RIGHT", "1,3 RIGHT"]
        );
    }

    #[test]
    fn a_box_in_a_corner_or_behind_a_wall_has_no_plan() {
        for text in ["#####\n#$ @#\n#  .#\n#####", "#######\n#@.# $#\n#######"] {
            let level = parse::level(text).unwrap();
            assert!(AStar::new(Matching::new(&level)).solve(&level).unwrap().is_unsolvable());
        }
    }
}
