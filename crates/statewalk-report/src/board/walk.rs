//! The route of a walker from one state to the next.

use statewalk::prelude::*;

use super::{Cell, Piece, Role, Square, Squares};

/// The cells after `from` up to `to`, on a board of `size` with these `squares`. `before` and `after` are the pieces of
/// the two states. It is `None` if there is no route within the `expansions` that are left.
pub(super) fn route(
    (from, to): (Cell, Cell),
    (size, squares): (Cell, Squares<'_>),
    [before, after]: [&[Piece]; 2],
    expansions: &mut u64,
) -> Option<Vec<Cell>> {
    let covers =
        |pieces: &[Piece], cell| pieces.iter().any(|it| it.role != Role::Walker && it.cells.contains(&cell));
    let is_free = |cell @ (row, column): Cell| {
        row < size.0 && column < size.1 && squares(row, column) != Square::Wall && !covers(before, cell)
    };
    // A piece that has left `to` was pushed from the opposite side.
    let pushed = around(to)
        .iter()
        .position(|&cell| covers(before, to) && covers(after, cell) && !covers(before, cell));
    let behind = pushed.map(|way| around(to)[way ^ 1]);
    let has_arrived = |cell: &Cell| behind.map_or(around(to).contains(cell), |behind| behind == *cell);
    let floor =
        FnProblem::new(from, |&cell| around(cell).into_iter().filter(|&next| is_free(next)), has_arrived);
    let outcome = Bfs::new().solve_within(&floor, &Limits::new().expanded(*expansions)).ok()?;
    *expansions -= outcome.stats().expanded();
    Some(outcome.solution()?.states()[1..].iter().copied().chain([to]).collect())
}

/// Opposite sides differ in the last bit of their index. Beyond the top or the left edge, a cell is off every board.
fn around((row, column): Cell) -> [Cell; 4] {
    [(-1, 0), (1, 0), (0, -1), (0, 1)]
        .map(|(down, right)| (row.wrapping_add_signed(down), column.wrapping_add_signed(right)))
}
