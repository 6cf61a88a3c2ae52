//! The ends of a route, in the map's own terms of X and Y.

use statewalk_app::Error;
use statewalk_puzzles::Cell;
use statewalk_puzzles::grid::{Grid, Map};

/// As `Grid::new`, with errors in X and Y.
pub(super) fn between(map: &Map, from: Cell, to: Cell) -> Result<Grid, Error> {
    for (end, cell) in [("start", from), ("goal", to)] {
        if map.terrain().get(cell).is_none() {
            return Err(Error::new(format!("the {end} is at {}, {}", x_y(cell), but(map))));
        }
    }
    Grid::new(map, from, to).map_err(|_| Error::new(format!("the start at {} is blocked", x_y(from))))
}

pub(super) fn but(map: &Map) -> String {
    format!("but the map is {} wide and {} high", map.terrain().width(), map.terrain().height())
}

pub(super) fn x_y(cell: Cell) -> String {
    format!("{},{}", cell.column(), cell.row())
}

/// `X,Y`, where X is the column.
pub(super) fn cell(text: &str) -> Result<Cell, &'static str> {
    let cell = text
        .split_once(',')
        .and_then(|(x, y)| Some(Cell::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
    cell.ok_or("expected X,Y: the column and the row, from 0,0 at the top left")
}
