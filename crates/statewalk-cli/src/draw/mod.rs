//! How each of our puzzles puts a state on a board, for the page and the pictures.

use statewalk::Reversible;
use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::{Grid, Point, Terrain};
use statewalk_puzzles::robot::{self, Robot};
use statewalk_puzzles::snake::{Pose, Snake};
use statewalk_puzzles::tiles::{Packing, Position, Tiles};
use statewalk_report::{Board, Colour, Square};

pub(crate) fn snake(snake: &Snake, pose: &Pose, board: &mut Board) {
    let (height, width) = (snake.walls().height(), snake.walls().width());
    board.squares(height, width, |row, column| match snake.walls().get(Cell::new(row, column)) {
        Some(false) => Square::Floor,
        _ => Square::Wall,
    });
    board.goal([(height - 1, width - 2), (height - 1, width - 1)]);
    board.mover(snake.cells(*pose).map(place));
}

pub(crate) fn robot(robot: &Robot, state: &robot::State, board: &mut Board) {
    board.squares(robot.floor().height(), robot.floor().width(), |row, column| {
        let cell = Cell::new(row, column);
        match robot.floor().get(cell) {
            Some(robot::Square::Dirty) if robot.is_dirty(state, cell) => Square::Item("dirt"),
            Some(robot::Square::Dirty | robot::Square::Clean) => Square::Floor,
            _ => Square::Wall,
        }
    });
    board.mover([place(state.cell())]);
}

pub(crate) fn grid(grid: &Grid, point: &Point, board: &mut Board) {
    let terrain = grid.map().terrain();
    board.squares(terrain.height(), terrain.width(), |row, column| {
        let cell = Cell::new(row, column);
        match (terrain.get(cell), grid.map().cost(cell)) {
            (Some(Terrain::Ground), Some(cost @ 2..)) => Square::Rough(cost),
            (Some(Terrain::Ground), _) => Square::Floor,
            (Some(Terrain::Water), _) => Square::Water,
            _ => Square::Wall,
        }
    });
    board.goal([place(grid.destination())]);
    board.mover([place(point.cell())]);
}

/// A tile has the colour of the row that it belongs in.
pub(crate) fn tiles<W: Packing>(tiles: &Tiles<W>, position: &Position<W>, board: &mut Board) {
    let layout = tiles.layout(*position).expect("the position is one of this puzzle's");
    const COLOURS: [Colour; 5] = [Colour::Red, Colour::Yellow, Colour::Green, Colour::Blue, Colour::Purple];
    let (width, mut goal) = (layout.board().width(), None);
    tiles.goals(|position| goal = tiles.layout(position));
    board.squares(layout.board().height(), width, |_, _| Square::Floor);
    for (index, tile) in layout.board().cells().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
        let home = goal.iter().flat_map(|goal| goal.board().cells()).position(|other| other == tile);
        board.coloured_tile(
            tile,
            COLOURS[home.unwrap_or(0) / width % COLOURS.len()],
            [(index / width, index % width)],
        );
    }
}

fn place(cell: Cell) -> (usize, usize) {
    (cell.row(), cell.column())
}
